// The compiler's own word on which files it read.
import { isAbsolute } from "node:path";
import type { FileSet } from "../core/content.ts";
import type { Store } from "../store/store.ts";

/** Files in a build's output: Makefile rules, and a path a line. */
export const READS_AS_RULES = "judge-reads.d";
export const READS_BY_LINE = "judge-reads.txt";

/** The absolute paths that were listed, and the other files. The paths are undefined if there is no list. */
export function listedReads(made: FileSet, store: Store): { reads: string[] | undefined; files: FileSet } {
  const { [READS_AS_RULES]: rules, [READS_BY_LINE]: lines, ...files } = made;
  const words = rules ? (store.text(rules).match(/(?:\\[^\n]|[^\s\\])+/g) ?? []) : [];
  const paths = [
    ...words.map((word) => word.replace(/\\([ #:])/g, "$1").replaceAll("$$", "$")),
    ...(lines ? store.text(lines).split("\n") : []),
  ];
  return { reads: (rules ?? lines) ? [...new Set(paths.filter(isAbsolute))] : undefined, files };
}
