// Reads Go's panics and fatal errors.
import { relative } from "node:path";
import { shorten } from "../../core/visible.ts";
import { withoutBuild, type CrashReader } from "../../program/symptoms.ts";
import { withOwnNames } from "./names.ts";

/** It follows the program's own text, which may lack a line end. */
const CAUSE = /(?:panic|fatal error): .*/g;
const TRACE = /^goroutine \d+ /m;
const FRAME = /^\t(.+):(\d+)(?: .*)?$/gm;

/**
 * After much other text, the cause may lie in the part of stderr that is not kept. A long run of frames with their
 * addresses then shows it, since only the runtime's own failures print those.
 */
export const STACK_OVERFLOW =
  /fatal error: stack overflow|^(?![^]*fatal error: )[^]*?(?:\n\t.*\n.+){12}\n\t.* fp=0x/;

/** A stack lies in the heap, and overflows only where a larger one would not fit in the memory limit. */
export const OUT_OF_MEMORY = new RegExp(
  `fatal error: (runtime: )?(out of memory|cannot allocate memory)|${STACK_OVERFLOW.source}`,
);

const ADVICE: readonly (readonly [RegExp, string])[] = [
  [
    /all goroutines are asleep/,
    "Each goroutine waits for a channel, a lock or a WaitGroup that none will release.",
  ],
  [/makeslice: \w+ out of range/, "The size that make was given is negative, or far too large."],
];

export const GO_CRASHES: CrashReader = {
  readable: (_program, stderr) => withOwnNames(withoutBuild(stderr)),
  cause({ sources, base = "/" }, { stderr }) {
    const start = TRACE.exec(stderr)?.index;
    const cause = start === undefined ? undefined : stderr.slice(0, start).match(CAUSE)?.at(-1);
    if (cause === undefined) return undefined;
    const own = new Set(sources.map((path) => relative(base, path)));
    const frame = Array.from(withOwnNames(stderr.slice(start)).matchAll(FRAME)).find(([, file]) =>
      own.has(file),
    );
    const advice = ADVICE.find(([sign]) => sign.test(cause))?.[1];
    return shorten(cause, 200) + (frame ? ` (${frame[1]}:${frame[2]})` : "") + (advice ? `\n${advice}` : "");
  },
};
