// A worker that takes one call at a time.
//
// A static host cannot give a page shared memory, so a busy worker cannot be told to stop: it can only be ended, and
// Chromium lets it compute for two more seconds. So a call with a time limit is left to run out instead.

import filesUrl from "../../pkg/files_bg.wasm?url";
import puzzlesUrl from "../../pkg/puzzles_bg.wasm?url";
import solvingUrl from "../../pkg/solving_bg.wasm?url";
import type { Input, Message, ModuleName, Name, Order, Output } from "./protocol";

/** How long an ended worker may go on using a core. */
const LINGER_MS = 2000;

/** How far past its time limit an abandoned call may run before its worker is ended after all. */
const OVERRUN_MS = 300;

export interface CallOptions<T> {
  signal?: AbortSignal;
  seconds?: number;
  onPartial?: (partial: T) => void;
  onProgress?: (progress: string) => void;
}

const modules = new Map<ModuleName, Promise<WebAssembly.Module>>();

/** Once, for all workers. Not as a stream, which depends on the type that the host gives the file. */
function compiled(name: ModuleName): Promise<WebAssembly.Module> {
  const load = async () => {
    const response = await fetch({ files: filesUrl, puzzles: puzzlesUrl, solving: solvingUrl }[name]).catch(
      () => undefined,
    );
    if (!response?.ok) throw new Error("the engine could not be loaded: check the connection, or reload the page");
    return WebAssembly.compile(await response.arrayBuffer());
  };
  const module = modules.get(name)?.catch(load) ?? load();
  modules.set(name, module);
  return module;
}

export class Lane {
  #worker?: Worker;
  #queue: Promise<unknown> = Promise.resolve();
  #endedAt = -Infinity;

  constructor(private readonly name: ModuleName) {}

  /** The milliseconds until the last worker that was ended is surely gone. */
  get lingerMs(): number {
    return Math.max(0, this.#endedAt + LINGER_MS - performance.now());
  }

  /** Once the signal is aborted, no callback is called, and the promise is rejected. */
  call<N extends Name>(name: N, input: Input<N>, options: CallOptions<Output<N>> = {}): Promise<Output<N>> {
    const turn = this.#queue.then(async () => {
      const module = await compiled(this.name);
      options.signal?.throwIfAborted();
      const output = await this.#run(module, { call: { [name]: input }, seconds: options.seconds }, options);
      options.signal?.throwIfAborted();
      return output;
    });
    this.#queue = turn.catch(() => {});
    return turn;
  }

  #run<T>(module: WebAssembly.Module, order: Order, options: CallOptions<T>): Promise<T> {
    const { signal, seconds, onPartial, onProgress } = options;
    const worker = this.#worker ?? this.#start(module);
    const finished = new AbortController();
    let overrun = 0;
    return new Promise<T>((resolve, reject) => {
      const end = (reason: unknown) => {
        worker.terminate();
        [this.#worker, this.#endedAt] = [undefined, performance.now()];
        reject(reason);
      };
      const abandon = () => {
        if (seconds === undefined) end(signal?.reason);
        else overrun = window.setTimeout(() => end(signal?.reason), 1000 * seconds + OVERRUN_MS);
      };
      const receive = ({ data }: MessageEvent<Message<T>>) => {
        if ("output" in data) resolve(data.output);
        else if ("error" in data) (data.crashed ? end : reject)(new Error(data.error));
        else if (signal?.aborted) return;
        else if ("partial" in data) onPartial?.(data.partial);
        else onProgress?.(data.progress);
      };
      signal?.addEventListener("abort", abandon, { signal: finished.signal });
      worker.addEventListener("message", receive, { signal: finished.signal });
      worker.addEventListener("error", () => end(new Error("the engine could not start")), { signal: finished.signal });
      worker.postMessage(order);
    }).finally(() => {
      finished.abort();
      clearTimeout(overrun);
    });
  }

  #start(module: WebAssembly.Module): Worker {
    this.#worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    this.#worker.postMessage({ name: this.name, module } satisfies Order);
    return this.#worker;
  }
}
