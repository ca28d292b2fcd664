// Runs the engine off the page's thread.

import * as files from "../../pkg/files";
import * as puzzles from "../../pkg/puzzles";
import * as solving from "../../pkg/solving";
import { messageOf } from "../words";
import type { Message, Order } from "./protocol";

let ready: Promise<typeof solving.call>;

addEventListener("message", async ({ data: order }: MessageEvent<Order>) => {
  if ("module" in order) {
    const bindings = { files, puzzles, solving }[order.name];
    ready = bindings.default({ module_or_path: order.module }).then(() => bindings.call);
    return;
  }
  let message: Message<unknown>;
  try {
    const call = await ready;
    message = { output: call(order.call, order.seconds) };
  } catch (error) {
    // The engine refuses with a string. Anything else unwound it from the middle of its work.
    message = { error: messageOf(error), crashed: typeof error !== "string" };
  }
  postMessage(message);
});
