import { basename, dirname, join, relative } from "node:path";
import { UnmarkedUtf16 } from "../core/clean-text.ts";
import { SCRIPTS } from "../problem/tools.ts";
import { isFile, readText } from "../store/files.ts";
import { stemOf } from "../store/paths.ts";
import { listFiles } from "../store/walk.ts";
import { withoutComments } from "./comments.ts";
import { languageOf, type Language } from "./language.ts";
import { CHECKTESTDATA, OWN_SCRIPTS } from "./tool-languages.ts";

/** An entry is what a path holds, taken as a program. */
export interface Entry {
  readonly language: Language;
  readonly main: string;
  /** It could start at any of these files. With more than one, `main` is only the first of them. */
  readonly starts: readonly string[];
  /** These are all the files of a folder, or the lone file itself. */
  readonly files: readonly string[];
  /** These sources are compiled with `main`. Without this, all those of its language are. */
  readonly units?: readonly string[];
  /** This is the text of a script that is run in place of `main`, from beside it. */
  readonly launcher?: string;
}

export const MAIN_NAMES = ["main", "__main__", "index", "solution"];
export const ENTRYPOINT_FILE = "entrypoint.txt";
const STARTS_HERE = /\b(int|int32_t|signed|auto|void|fn|func)\s+main\s*\(|^main\s*\(.*\)\s*\{|__main__/m;
const RELATIVE_PATH = /["'`](\.\.?\/[^"'`\n]+)/g;

/** Lists the file itself, or all that a folder holds but for installed packages. */
export function filesAt(path: string): string[] {
  if (isFile(path)) return [path];
  return listFiles(path)
    .filter((file) => !file.includes("node_modules/"))
    .toSorted()
    .map((file) => join(path, file));
}

/** A file that cannot be read as text is for the build to report. */
export function textOrNone(file: string): string {
  try {
    return readText(file);
  } catch (error) {
    if (error instanceof UnmarkedUtf16) return "";
    throw error;
  }
}

function firstLineOf(file: string): string {
  return isFile(file) ? textOrNone(file).split("\n", 1)[0] : "";
}

/** Gives the file that a folder's entrypoint.txt names. */
export function namedEntry(folder: string): string | undefined {
  const note = join(folder, ENTRYPOINT_FILE);
  return isFile(note) ? join(folder, textOrNone(note).trim()) : undefined;
}

interface SourceFacts {
  readonly file: string;
  /** These are the stems of the files that it may import. */
  readonly asksFor: readonly string[];
  readonly definesMain: boolean;
  readonly isScript: boolean;
}

/** Lists the paths that a source may be importing. */
export function importedPaths(text: string, language: Language | undefined): string[] {
  return [
    ...(language?.imports?.(text) ?? []),
    ...Array.from(text.matchAll(RELATIVE_PATH), ([, path]) => path),
  ];
}

export function factsOf(file: string, text: string, languages: readonly Language[]): SourceFacts {
  const language = languageOf(file, languages);
  const isScript = language?.run.some((word) => word.includes("{main}")) ?? false;
  const definesMain = (language?.mainFunction ?? STARTS_HERE).test(isScript ? text : withoutComments(text));
  return { file, asksFor: importedPaths(text, language).map(stemOf), definesMain, isScript };
}

export function isAskedFor(file: string, facts: readonly SourceFacts[]): boolean {
  const names = [stemOf(file), ...(stemOf(file) === "index" ? [basename(dirname(file))] : [])];
  return facts.some((other) => other.file !== file && names.some((name) => other.asksFor.includes(name)));
}

/**
 * Finds the files that a folder may start at: by their names, or else by being a program that no other file asks for.
 */
function startsIn(
  folder: string,
  sources: readonly string[],
  languages: readonly Language[],
): readonly string[] {
  if (sources.length <= 1) return sources;
  const named = namedEntry(folder);
  if (named !== undefined && sources.includes(named)) return [named];
  // Solution.cs may only hold a class that Program.cs calls.
  const mayStart = (file: string): boolean =>
    !languageOf(file, languages)?.mainFunction || factsOf(file, textOrNone(file), languages).definesMain;
  for (const name of [...MAIN_NAMES, basename(folder).toLowerCase()]) {
    const called = sources.filter(
      (file) => dirname(file) === folder && stemOf(file).toLowerCase() === name && mayStart(file),
    );
    // Of main.ts and the main.js that was made from it, either will do.
    if (called.length > 0)
      return called.every((file) => /\.[cm]?[jt]s$/.test(file)) ? called.slice(0, 1) : called;
  }
  const facts = sources.map((file) => factsOf(file, textOrNone(file), languages));
  const defining = facts.filter(({ definesMain }) => definesMain);
  // A script deeper down is more likely an unused part of a library.
  const scripts = facts.filter(
    ({ file, isScript }) => isScript && (defining.length === 0 || dirname(file) === folder),
  );
  const programs = [...new Set([...defining, ...scripts].map(({ file }) => file))];
  const roots = programs.filter(
    (file) => !/(^|\/)_/.test(relative(folder, file)) && !isAskedFor(file, facts),
  );
  return [roots, programs, sources].find((files) => files.length > 0) ?? sources;
}

/** Reads a source file, or a folder of them, as a program. It gives undefined for one in no known language. */
export function entryAt(
  path: string,
  languages: readonly Language[],
  firstLine = firstLineOf,
): Entry | undefined {
  const files = filesAt(path);
  const sources = files.filter((file) => languageOf(file, languages));
  const starts = startsIn(path, sources, languages);
  const [main] = starts;
  const language = main === undefined ? undefined : languageOf(main, languages, firstLine);
  return language && { language, main, starts, files };
}

/**
 * Does as `entryAt` does, for one of a problem's own programs. Its #! line is not heeded, since another runtime could
 * draw other cases.
 */
export function toolEntryAt(
  path: string,
  languages: readonly Language[],
  scripts = false,
): Entry | undefined {
  if (!scripts) return entryAt(path, languages, () => "") ?? entryAt(path, [CHECKTESTDATA]);
  const main = SCRIPTS.map((name) => join(path, name)).find(isFile);
  return main === undefined
    ? undefined
    : { language: OWN_SCRIPTS, main, starts: [main], files: filesAt(path) };
}
