import { basename, dirname, join, relative } from "node:path";
import { memoised } from "../core/collections.ts";
import { isFile, readText } from "../store/files.ts";
import { stemOf } from "../store/paths.ts";
import { listFiles } from "../store/walk.ts";
import { languageOf, type Language } from "./languages.ts";

/** What a path holds, taken as a program. */
export interface Entry {
  readonly language: Language;
  readonly main: string;
  /** Every file that it could start at. With more than one, `main` is only the first of them. */
  readonly starts: readonly string[];
  /** All that a folder holds; for a lone file, itself. */
  readonly files: readonly string[];
}

const MAIN_NAMES = ["main", "__main__", "index", "solution"];
const STARTS_HERE = /\b(int|void|fn|func)\s+main\s*\(|__main__/;
const IMPORTING = /\b(import|from|require\w*|include|mod|source|load)\b/;

function filesAt(path: string): string[] {
  if (isFile(path)) return [path];
  return listFiles(path)
    .filter((file) => !file.includes("node_modules/"))
    .toSorted()
    .map((file) => join(path, file));
}

/** Those that are no helper, and that no other source names. */
function neverImported(sources: readonly string[], folder: string): string[] {
  const wordsOf = memoised((file: string) =>
    readText(file)
      .split("\n")
      .filter((line) => IMPORTING.test(line))
      .flatMap((line) => line.split(/[^\p{L}\p{N}_-]+/u)),
  );
  return sources.filter((file) => {
    const name =
      MAIN_NAMES.includes(stemOf(file)) || stemOf(file) === "__init__"
        ? basename(dirname(file))
        : stemOf(file);
    const isHelper = /(^|\/)_/.test(relative(folder, file));
    return !isHelper && sources.every((other) => other === file || !wordsOf(other).includes(name));
  });
}

/** The files that a folder may start at: by their names, by defining `main`, or by being nobody's import. */
function startsIn(folder: string, sources: readonly string[]): readonly string[] {
  if (sources.length <= 1) return sources;
  for (const name of [...MAIN_NAMES, basename(folder).toLowerCase()]) {
    const called = sources.filter((file) => dirname(file) === folder && stemOf(file).toLowerCase() === name);
    // Of main.ts and the main.js that was made from it, either will do.
    if (called.length > 0)
      return called.every((file) => /\.[cm]?[jt]s$/.test(file)) ? called.slice(0, 1) : called;
  }
  const defining = sources.filter((file) => STARTS_HERE.test(readText(file)));
  if (defining.length === 1) return defining;
  const candidates = defining.length > 0 ? defining : sources;
  const roots = neverImported(sources, folder).filter((file) => candidates.includes(file));
  return roots.length > 0 ? roots : candidates;
}

/** A source file, or a folder of them. Undefined if it is in no known language. */
export function entryAt(path: string, languages: readonly Language[]): Entry | undefined {
  const files = filesAt(path);
  const starts = startsIn(
    path,
    files.filter((file) => languageOf(file, languages)),
  );
  const [main] = starts;
  const language = main === undefined ? undefined : languageOf(main, languages);
  return language && { language, main, starts, files };
}
