// This tells a project's work from its tests, its drafts and the files of its tools, by what is usual in each language.
import { basename, dirname } from "node:path";
import { stemOf } from "../../store/paths.ts";
import type { Language } from "../language.ts";

export interface Telltale {
  readonly sign: Pick<RegExp, "test">;
  /** Of the languages whose signs some code has, the lowest counts, since a higher one's signs may be in it too. */
  readonly rank: number;
  /** It is the ending of a language whose code is valid in this one too. */
  readonly includes?: string;
}

/** These say what is usual in one language's projects, beyond what this file looks for in all. */
export interface Conventions {
  /** This matches the name of a file that says how to build. Its text is read, and it is never run. */
  readonly buildFile?: RegExp;
  /** This matches the name of a source that only serves a tool. */
  readonly toolFile?: RegExp;
  /** This matches the name by which a build finds a source that no other imports. */
  readonly fixedName?: RegExp;
  /** This matches the import of a library for tests. */
  readonly testLibrary?: RegExp;
  /** This matches a source that reads input. */
  readonly reading?: RegExp;
  /** This matches a source that prints. */
  readonly printing?: RegExp;
  /** This tells code that has no file's name. */
  readonly telltale?: Telltale;
  /** A build writes to these folders, beside the file whose name matches. */
  readonly outputs?: readonly (readonly [RegExp, readonly string[]])[];
  /** This matches the end of a path, from the slash after a folder that a tool made. */
  readonly madeByTool?: RegExp;
  /** Within such a folder, this matches the paths that are the tool's even if the student's work lies there too. */
  readonly toolPaths?: RegExp;
}

type ConventionPattern = Exclude<keyof Conventions, "outputs" | "telltale">;

export function isUsualIn(languages: readonly Language[], pattern: ConventionPattern, text: string): boolean {
  return languages.some(({ conventions }) => conventions?.[pattern]?.test(text));
}

const MAKEFILE = /^(gnu)?makefile$/i;

export function isBuildFile(path: string, languages: readonly Language[]): boolean {
  return MAKEFILE.test(basename(path)) || isUsualIn(languages, "buildFile", basename(path));
}

const MAIN_CLASS = /main[-.]?class(?:name)?(?:\.set)?\W+(?:[\w$]+\.)*([\w$]+)/gi;

/** Joins the texts of a project's build files, less their comment lines. */
export function buildTextOf(texts: ReadonlyMap<string, string>, languages: readonly Language[]): string {
  return [...texts]
    .flatMap(([path, text]) => (isBuildFile(path, languages) ? text.replace(/^[ \t]*#.*/gm, "") : []))
    .join("\n");
}

/** Tells whether a build file names a folder, or a source, its object file or its class. */
export function namedInBuild(
  texts: ReadonlyMap<string, string>,
  languages: readonly Language[],
): (path: string) => boolean {
  const text = buildTextOf(texts, languages);
  const words = new Set(text.split(/-I|[^\p{L}\p{N}_.+-]+/u));
  const classes = new Set(Array.from(text.matchAll(MAIN_CLASS), ([, name]) => name));
  return (path) => words.has(basename(path)) || words.has(`${stemOf(path)}.o`) || classes.has(stemOf(path));
}

const OLD = String.raw`(.*[ _.(-])?(old|backups?|bak|drafts?|unused)\d*\)?|(old|backup)[ _.-].*`;
const SIDE_FOLDER = new RegExp(
  `^(${OLD}|archive[ds]?|scratch|te?mp|trash|(.*[ _.-])?(unit)?tests?|__tests__|testing|specs?|bench(es|marks?)|examples|docs?|third.?party|vendor)$`,
  "i",
);
const OLD_FILE = new RegExp(`^(${OLD})$`, "i");
const TEST_FILE = /^(tests?_|Test[A-Z])|[_.-](test|spec)s?$|.Tests?$/;
/** One editor writes the first to run the lines that are selected, and Jupyter keeps the second. */
const EDITOR_FILE = /^tempCodeRunnerFile\.|-checkpoint\.ipynb\b/;
/** This code was typed into a page, perhaps only to say something of the file that was handed in. */
const TYPED = /\.html?(\.\w+$|\/)/i;
const GREETING = /Hello,? world|Hello and welcome|Hi, \{name\}|Happy developing/i;
const READING =
  /\binput\s*\(|stdin|System\.in\b|scanf|\bcin\b|\bf?get(s|c|char|line)\s*\(|\bread\w*\s*\(|readline|\bopen\(0/i;
const PRINTING = /print|cout|puts|console\.log|stdout/;

export const CPP_SIGNS = /\bstd::|\busing namespace\b|#\s*include\s*<(bits\/|\w+>)/;

/** Says whether a source has any sign that it reads input. */
export function mayRead(languages: readonly Language[], text = ""): boolean {
  return READING.test(text) || isUsualIn(languages, "reading", text);
}

export function mayPrint(languages: readonly Language[], text = ""): boolean {
  return PRINTING.test(text) || isUsualIn(languages, "printing", text);
}

/** Counts the signs that a source is not the work itself, but a test, a draft, a tool's or an editor's. */
export function sideFileSigns(path: string, languages: readonly Language[], text = ""): number {
  // The source that is made of a notebook has two endings.
  const stem = stemOf(path).replace(/\.ipynb$/i, "");
  const signs = [
    ...dirname(path)
      .split("/")
      .map((name) => SIDE_FOLDER.test(name)),
    OLD_FILE.test(stem),
    TYPED.test(path),
    TEST_FILE.test(stem) || (isUsualIn(languages, "testLibrary", text) && !mayRead(languages, text)),
    EDITOR_FILE.test(basename(path)) || isUsualIn(languages, "toolFile", basename(path)),
    // This is what a new project starts with.
    GREETING.test(text) && !mayRead(languages, text),
  ];
  return signs.filter(Boolean).length;
}
