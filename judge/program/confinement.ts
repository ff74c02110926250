import { realpathSync } from "node:fs";
import { dirname, extname, relative } from "node:path";
import { fileSource, isFolder } from "../store/files.ts";
import { isInside, stemOf } from "../store/paths.ts";
import { withoutComments } from "./comments.ts";
import type { Language } from "./language.ts";

/** Says why a build may not read this file, or gives undefined if it may. */
export type ReadGuard = (path: string) => string | undefined;

export const HEADERS: readonly string[] = ".h .hpp .hh .hxx .h++ .inc .inl .ipp .tcc .tpp .txx".split(" ");

/** Like the standard library, some others give their headers no ending. */
export function isBareHeader(path: string): boolean {
  if (extname(path) !== "") return false;
  const start = withoutComments(fileSource(path).read(0, 4096).toString());
  return /^\s*#\s*(include\s*["<]|pragma\s+once\b|ifndef\s)/.test(start);
}

/**
 * A sandboxed build may read installed packages, and source files in the workspace outside cases/, problems/ and other
 * solutions. A problem's own program may also read its folder and the solutions.
 */
export function readGuardFor(program: string, root: string, languages: readonly Language[]): ReadGuard {
  const sourceExtensions = new Set([...HEADERS, ...languages.flatMap(({ extensions }) => extensions)]);
  const [area, id] = relative(root, program).split("/");
  const beside = realpathSync.native(dirname(program));
  const own = `${beside}/${relative(dirname(program), program)}`;
  return (path) => {
    // A link counts as what it leads to.
    const real = realpathSync.native(path);
    const isSource = sourceExtensions.has(extname(real)) || sourceExtensions.has(extname(real).toLowerCase());
    const isHelper = isInside(beside, real) && relative(beside, real).startsWith("_") && area === "solutions";
    if (real === own || (isFolder(own) && isInside(own, real))) return undefined;
    if (isHelper && (isSource || extname(real) === ".json")) return undefined;
    const parts = relative(root, real).split("/");
    if (area === "problems" && parts[0] === area && parts[1] === id) return undefined;
    if (parts[0] === "cases" || parts[0] === "problems") return `it lies in ${parts[0]}/`;
    if (parts.includes("node_modules") && parts[0] !== "solutions") return undefined;
    if (parts[0] === "..") return "it lies outside the workspace";
    if (!(isSource || isBareHeader(real)) || parts[0].startsWith(".")) return "it is data, not source";
    const isShared = area === "problems" || parts.slice(1, 3).some((part) => part.startsWith("_"));
    return parts[0] === "solutions" && !isShared
      ? "it is another solution (a helper's name starts with _)"
      : undefined;
  };
}

/** Finds the refusal whose file an error names. */
export function refusalFor(error: string, refusals: readonly string[] = []): string | undefined {
  const words = new Set(error.split(/[^\p{L}\p{N}_+-]+/u));
  return refusals.find((each) =>
    words.has(stemOf(each.replace(/(\/(__init__|mod)\.\w+)? may not be read [^]*/, ""))),
  );
}

export function refusal(name: string, reason: string): string {
  return `${name} may not be read while building: ${reason}. If you trust this code, use --sandbox off.`;
}
