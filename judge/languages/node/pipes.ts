// This tells how Node can lose or queue output when its stdout is a pipe.
import type { Pipes } from "../../program/abilities/running.ts";

/** Node's first use of its stream makes the pipe non-blocking. An exit or a direct write then does not wait for room. */
function mayLoseOutput(source: string): boolean {
  return (
    /\bprocess\.exit\(|\bwrite(File)?Sync\(/.test(source) && /\b(console\.log|process\.stdout)\b/.test(source)
  );
}

export const PIPES: Pipes = {
  mayLoseOutput,
  onLostOutput:
    "It prints over 64 KiB, and has process.exit() or fs.writeSync() beside console.log. On a judge that reads through a pipe, those can cut the output short.",
  onQueuedOutput: "Its memory grew large, as Node's does when a loop prints and never ends.",
};
