// Reads an exception that nothing caught, as .NET or Mono prints it.
import { relative } from "node:path";
import { shorten } from "../../core/visible.ts";
import { sourceCalled, type Program } from "../../program/program.ts";
import type { CrashReader } from "../../program/symptoms.ts";

const UNHANDLED = /^(?:Unhandled exception\. |Unhandled Exception:\n|Process terminated\.\s)(.+)/m;
/** An exception may only carry another, which follows an arrow. */
const INNER = /^.* ---> (.+)/m;
const FRAME = /^ +at ([^\s(]+) ?\(.*?\)(?: \[0x\w+\])?(?: in (.+?):(?:line )?(\d+))? *$/gm;
const LIBRARY = /^(System|Microsoft|Mono|Interop)\./;

/** In .NET, all such checks in a method share one throw, so the line that it gives is not that of the check. */
const FALSE_LINE = /(System\.(?:IndexOutOfRange|Overflow)Exception: .*\n +at .*?\)) in .*:line \d+$/gm;

function nameOf({ name, sources, base = "/" }: Program, path: string): string {
  return sources.length > 1 ? relative(base, path) : name;
}

/** Finds the innermost frame that is the user's. */
function placeIn(program: Program, trace: string): string {
  for (const [, method, file, line] of trace.replace(FALSE_LINE, "$1").matchAll(FRAME)) {
    const path = file && sourceCalled(program, file);
    if (path) return ` (${nameOf(program, path)}:${line})`;
    if (LIBRARY.test(method)) continue;
    // The compiler gives names of its own to a local function and to the top-level statements.
    const local = /g__(\w+)\|/.exec(method)?.[1];
    return ` (in ${local ?? (method.includes("<Main>$") ? "the top-level statements" : method)})`;
  }
  return "";
}

export const crashReader: CrashReader = {
  // A trace names the copies that the compiler was given.
  readable: (program, stderr) =>
    stderr.replace(FALSE_LINE, "$1").replace(FRAME, (frame: string, _, file?: string) => {
      const path = file && sourceCalled(program, file);
      return path ? frame.replace(file, () => nameOf(program, path)) : frame;
    }),
  cause(program, { stderr }) {
    const found = UNHANDLED.exec(stderr);
    if (!found) return undefined;
    const trace = stderr.slice(found.index);
    const isCarrier = /^System\.(TypeInitialization|Aggregate)Exception/.test(found[1]);
    return shorten((isCarrier && INNER.exec(trace)?.[1]) || found[1], 200) + placeIn(program, trace);
  },
};
