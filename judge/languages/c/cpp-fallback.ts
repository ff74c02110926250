import type { Entry } from "../../program/entry.ts";
import { CompileError, type BuildRequest, type Compiled } from "../../program/program.ts";
// C++ that was written for another standard or compiler gets a second try. Much of Polygon's was written for Windows.
import { readText } from "../../store/files.ts";

/** On Linux the standard headers declare these too, so that a program cannot have its own. */
const POSIX_NAMES =
  "access alarm brk dup fork index link nice pause pipe random rindex select sleep sync j0 j1 jn y0 y1 yn";
const POSIX_HEADERS = "unistd.h strings.h stdlib.h math.h";
/** Other versions of the library bring these in with any header. */
const IMPLIED_HEADERS =
  "algorithm cassert climits cmath cstdint cstdio cstdlib cstring ctime limits numeric string";
const OWN_BUILT_IN = /^\w[\w \t]*[ \t](__builtin_\w+)\s*\([^()]*\)\s*\{/gm;

/**
 * Puts lines before the source that make Linux's headers look like those of Windows. A POSIX name is hidden only if the
 * source declares it.
 */
function portable(source: string): string {
  const declares = (name: string): boolean =>
    new RegExp(String.raw`(\b(?!(return|else)\b)\w+[\s*&]+|>\s+|,\s*)${name}\b`).test(source);
  const hidden = POSIX_NAMES.split(" ").filter(declares);
  const including = (headers: string): string[] => headers.split(" ").map((name) => `#include <${name}>`);
  return [
    ...hidden.map((name) => `#define ${name} posix_${name}`),
    ...including(POSIX_HEADERS),
    ...hidden.map((name) => `#undef ${name}`),
    ...including(IMPLIED_HEADERS),
    ...Array.from(source.matchAll(OWN_BUILT_IN), ([, name]) => `#define ${name} own${name}`),
    "#line 1",
    source,
  ].join("\n");
}

/**
 * Builds a program as it is, and failing that under each fallback standard; if none helps, it keeps its first error. A
 * function is first built under `functionStandard`.
 */
export async function withCppFallback(
  request: BuildRequest,
  { main }: Entry,
  make: (request: BuildRequest) => Promise<Compiled>,
  functionStandard?: string,
): Promise<Compiled> {
  const { cppFallback = [], flags = [], edited } = request;
  const tried = (asked: BuildRequest): Promise<Compiled | CompileError> =>
    make(asked).catch((error: unknown) => (error instanceof CompileError ? error : Promise.reject(error)));
  const newer = request.signature && functionStandard;
  const underNewer = newer ? await tried({ ...request, flags: [...flags, newer] }) : undefined;
  if (underNewer && !(underNewer instanceof CompileError)) return underNewer;
  const first = await tried(request);
  if (!(first instanceof CompileError)) return first;
  for (const standard of cppFallback) {
    const portableSource = portable(edited?.[main] ?? readText(main));
    const again = await tried({
      ...request,
      flags: [...flags, `-std=${standard.replace("c++", "gnu++")}`, "-fpermissive"],
      edited: { ...edited, [main]: portableSource },
    });
    if (!(again instanceof CompileError)) return { ...again, portableSource };
  }
  // A compiler that lacks the newer standard complains only of its flag.
  throw newer && underNewer && !underNewer.message.includes(newer) ? underNewer : first;
}
