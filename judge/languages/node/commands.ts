// These commands start Node, with the flags that its version needs.
import { UsageError } from "../../core/errors.ts";
import { THIS_NODE } from "../../program/language.ts";

// On Node 20, a hot loop that is optimised in the background is now and then several times slower. Later versions
// must not get the flag: with their Maglev compiler, it makes some nested loops ten times slower every time.
const OSR_FLAG = "--no-concurrent-osr";
export const OSR_FLAGS = process.versions.node.startsWith("20.") ? [OSR_FLAG] : [];

export const PLAIN_RUN = [THIS_NODE, "{flags}", "{build}/{main}"];

export const RUN = [
  THIS_NODE,
  "--stack-size={stackKiB}",
  // V8 sizes its heap by the machine, and would let garbage grow far past the limit.
  "--max-old-space-size={memoryMiB}",
  "--max-semi-space-size={youngMiB}",
  ...OSR_FLAGS,
  "{flags}",
  "{build}/{main}",
];

export function withNodeFlags(command: readonly string[], flags: readonly string[]): string[] {
  const at = command.findIndex((word) => word === THIS_NODE || /(^|\/)node$/.test(word));
  if (at < 0) throw new UsageError(`This needs Node, and judge.yaml runs the solution with ${command[0]}.`);
  return command.toSpliced(at + 1, 0, ...flags);
}

/** Another machine wrote the command for its own Node, which may need a flag that harms this one. */
export function forThisNode(command: readonly string[]): readonly string[] {
  const isForOlderNode = command.includes(THIS_NODE) && OSR_FLAGS.length === 0;
  return isForOlderNode ? command.filter((word) => word !== OSR_FLAG) : command;
}
