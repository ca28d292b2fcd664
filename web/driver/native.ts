// The command line, for the tests and the benchmark to set the page against.

import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export class Native {
  readonly program: string;

  /** `MAZEWALK` names the program. Otherwise it is the one that cargo has built with that profile. */
  constructor(profile: "debug" | "release") {
    this.program = process.env.MAZEWALK ?? fileURLToPath(new URL(`../../target/${profile}/mazewalk`, import.meta.url));
  }

  /** Its standard output. `words` are separated by spaces. */
  run(words: string, input = "", cwd?: string): string {
    const ran = spawnSync(this.program, words.split(" "), { input, cwd, encoding: "utf8", maxBuffer: 1 << 28 });
    if (ran.error) throw new Error(`cannot run ${this.program}: build it with cargo first`, { cause: ran.error });
    if (ran.status !== 0 && ran.status !== 1) throw new Error(`mazewalk ${words}: ${ran.stderr}`);
    return ran.stdout;
  }
}
