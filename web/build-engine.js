// Compiles engine/ to WebAssembly, and writes the modules with their bindings to pkg/.

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

const TARGET = "wasm32-unknown-unknown";
const CONDA_RUST = "1.96.0";

const web = fileURLToPath(new URL(".", import.meta.url));
const build = join(web, "target");

/**
 * @param {string} program
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} env
 * @returns {boolean} whether it succeeded
 */
function run(program, args, env = process.env) {
  return spawnSync(program, args, { cwd: web, env, stdio: "inherit" }).status === 0;
}

/** @returns {NodeJS.ProcessEnv} an environment whose cargo can build for the target */
function toolchain() {
  const library = spawnSync("rustc", ["--print", "target-libdir", "--target", TARGET], { encoding: "utf8" });
  if (library.status === 0 && existsSync(library.stdout.trim())) return process.env;

  const conda = join(build, "toolchain");
  if (!existsSync(join(conda, "lib", "rustlib", TARGET))) {
    if (run("rustup", ["target", "add", TARGET])) return process.env;
    console.error(`rustup could not add ${TARGET}, so a toolchain from conda-forge goes into ${conda}`);
    const packages = [`rust=${CONDA_RUST}`, `rust-std-${TARGET}=${CONDA_RUST}`];
    if (!run("micromamba", ["create", "--yes", "--quiet", "--prefix", conda, "-c", "conda-forge", ...packages])) {
      console.error(`error: the page needs Rust's ${TARGET} target: add it with rustup, or install micromamba`);
      process.exit(1);
    }
  }
  return { ...process.env, PATH: join(conda, "bin") + delimiter + process.env.PATH };
}

/** The stack is that of a native main thread, and not the target's 1 MiB. */
const OWN_FLAGS = ["-Ctarget-feature=+simd128", "-Clink-arg=-zstack-size=8388608"];

/**
 * @param {NodeJS.ProcessEnv} env
 * @param {string[]} args
 */
function cargo(env, ...args) {
  if (!run("cargo", args, env)) process.exit(1);
}

const env = toolchain();
// Cargo takes flags from one source only, and from this one before any other. So the user's go into it too.
const usersFlags = env.CARGO_ENCODED_RUSTFLAGS?.split("\x1f") ?? env.RUSTFLAGS?.split(/\s+/) ?? [];
const flagged = { ...env, CARGO_ENCODED_RUSTFLAGS: [...usersFlags, ...OWN_FLAGS].filter(Boolean).join("\x1f") };

const common = ["--locked", "--target-dir", build];
cargo(flagged, "build", ...common, "-p", "mazewalk-web", "--examples", "--profile", "web", "--target", TARGET);
for (const name of ["solving", "puzzles", "files"]) {
  const module = join(build, TARGET, "web", "examples", `${name}.wasm`);
  cargo(
    env,
    "run",
    ...common,
    "-p",
    "mazewalk-web-bindgen",
    "--example",
    "bindgen",
    "--profile",
    "tool",
    module,
    "pkg",
  );
}
