import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { packagePath } from "../src/paths.js";
import type { Settings } from "./settings.js";

/** CTranslate2 in a Python process. Its times are its own, so the pipe is not counted against it. */
export function startPeer({ python, converted, threads }: Settings) {
  const launcher = python ? [] : ["run", "--project", packagePath("training"), "--group", "peers", "python"];
  const script = [packagePath("training/peers/ctranslate2_peer.py"), "--threads", String(threads)];
  const child = spawn(python ?? "uv", [...launcher, ...script, ...(converted ? ["--converted", converted] : [])], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  // A peer that cannot start is reported by the missing answer.
  for (const emitter of [child, child.stdin]) emitter.on("error", () => undefined);
  const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
  return {
    async summarize(prose: string, beams: number) {
      child.stdin.write(`${JSON.stringify({ prose, beams })}\n`);
      const answer = await answers.next();
      if (answer.done)
        throw new Error("CTranslate2 did not answer. Install uv, or name a Python that has it with --python.");
      return JSON.parse(answer.value) as { prediction: string; ms: number };
    },
    stop: () => child.stdin.end(),
  };
}

export type Peer = ReturnType<typeof startPeer>;
