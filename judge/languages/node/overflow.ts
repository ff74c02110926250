// This tells why Node's stack ran out. Its error is the same for each cause, but only a recursion leaves a long trace.

/** `inside` is in a function of Node's own, such as JSON.stringify. `unclear` takes a longer trace to settle. */
export type Overflow = "recursion" | "arguments" | "inside" | "unclear";

const USUAL_FRAMES = 10;
/** This many frames are sure to fit in what is kept of stderr. */
export const MORE_FRAMES = 100;

/** Where the error was not caught, the line of code and a caret stand above it. */
const REPORT = /(?:^(.*)\n[ \t]*\^+\n+)?^.*Maximum call stack size exceeded\n((?: +at .*\n)*)/m;
const STARTS_PROGRAM = /^ +at (Module\._compile|ModuleJob\.run) /m;
/** This matches a call whose arguments are spread, or are on a later line. */
const MAY_SPREAD = /\(\s*\.\.\.|,\s*\.\.\.[^[\]{}]*\)|\b(apply|construct)\(|[(,]\s*$/;

/** `mostFrames` is the limit that the trace was cut to. */
export function overflowIn(stderr: string, mostFrames = USUAL_FRAMES): Overflow {
  const error = stderr.lastIndexOf("Maximum call stack size exceeded");
  // The search starts a few lines above the error, since it is slow on much text.
  const above = stderr.slice(0, error).split("\n").slice(-4).join("\n");
  const [, code, trace = ""] = REPORT.exec(above + stderr.slice(error)) ?? [];
  const frames = trace.split("\n").slice(0, -1);
  if (frames.length === 0) return "unclear";
  const maySpread = code === undefined || MAY_SPREAD.test(code);
  if (frames.length >= mostFrames && !STARTS_PROGRAM.test(trace)) {
    const hasNoRepeat = new Set(frames).size === frames.length;
    return (maySpread || hasNoRepeat) && mostFrames < MORE_FRAMES ? "unclear" : "recursion";
  }
  const isInNode = /<anonymous>\)?$|\bnode:/.test(frames[0]);
  return isInNode && !(code !== undefined && maySpread) ? "inside" : "arguments";
}

export const ON_OVERFLOW: Readonly<Record<Overflow, string>> = {
  recursion: "To be safe there, use a loop in place of the recursion.",
  arguments:
    "A call was given a long array as its arguments, as in Math.max(...a), push(...a) or apply, and each takes room on the stack. Use a loop or reduce.",
  inside:
    "The stack ran out inside Node, as it does on data or code that is deeply nested, or in a regular expression on a long text. Do that step with a loop.",
  unclear:
    "Use a loop in place of any deep recursion, and of any call that spreads a long array, such as Math.max(...a).",
};
