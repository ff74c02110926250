// A project is a folder as its author keeps it: one program among tests, drafts and the files of build tools.
import { basename, dirname, relative } from "node:path";
import { least } from "../../core/collections.ts";
import { stemOf } from "../../store/paths.ts";
import { factsOf, isAskedFor } from "../entry.ts";
import type { Language } from "../language.ts";

export interface Project {
  readonly language: Language;
  readonly main: string;
  /** Its sources, headers and build files, by their paths. */
  readonly texts: ReadonlyMap<string, string>;
}

/** One way to build a project. */
export interface Plan {
  /** The sources beside the main one that the compiler is given. */
  readonly units: readonly string[];
  /** Files that the compiler must not even find. */
  readonly hidden?: readonly string[];
  /** In place of the language's own command. */
  readonly build?: readonly string[];
  /** The text of a script that is run in place of the main source, from beside it. */
  readonly launcher?: string;
  /** If no plan works, the author is shown this one's error. */
  readonly isLikeliest?: boolean;
}

/** What a language knows of projects. */
export interface Planner {
  /** The other sources that the main one needs. */
  readonly uses: (project: Project) => string[];
  /** They are tried in order. */
  readonly plans: (project: Project) => Plan[] | Promise<Plan[]>;
}

const BUILD_FILE =
  /^((gnu)?makefile|cmakelists\.txt|meson\.build|pom\.xml|build\.gradle(\.kts)?|manifest\.mf|project\.properties|cargo\.toml|package\.json|pyproject\.toml|.*\.(cbp|vcxproj|dev|pro))$/i;

export function isBuildFile(path: string): boolean {
  return BUILD_FILE.test(basename(path));
}

const MAIN_CLASS = /main[-.]?class(?:name)?(?:\.set)?\W+(?:[\w$]+\.)*([\w$]+)/gi;

/** The texts of its build files, less their comment lines. */
export function buildTextOf(texts: Project["texts"]): string {
  return [...texts]
    .flatMap(([path, text]) => (isBuildFile(path) ? text.replace(/^[ \t]*#.*/gm, "") : []))
    .join("\n");
}

/** Tells whether a build file names a folder, or a source, its object file or its class. */
export function namedInBuild(texts: Project["texts"]): (path: string) => boolean {
  const text = buildTextOf(texts);
  const words = new Set(text.split(/-I|[^\p{L}\p{N}_.+-]+/u));
  const classes = new Set(Array.from(text.matchAll(MAIN_CLASS), ([, name]) => name));
  return (path) => words.has(basename(path)) || words.has(`${stemOf(path)}.o`) || classes.has(stemOf(path));
}

const OLD = String.raw`(.*[ _.(-])?(old|backups?|bak|drafts?|unused)\d*\)?|(old|backup)[ _.-].*`;
const ASIDE_FOLDER = new RegExp(
  `^(${OLD}|archive[ds]?|scratch|te?mp|trash|(.*[ _.-])?(unit)?tests?|__tests__|testing|specs?|bench(es|marks?)|examples|docs?|third.?party|vendor)$`,
  "i",
);
const OLD_FILE = new RegExp(`^(${OLD})$`, "i");
const TEST_FILE = /^(tests?_|Test[A-Z])|[_.-](test|spec)s?$|.Tests?$/;
const TOOL_FILE =
  /^(setup\.py|conftest\.py|noxfile\.py|build\.rs|([gG]ulp|[gG]runt)file\.js|tempCodeRunnerFile\..*|.*\.(config|conf|setup)\.[cm]?[jt]s)$/;
const TEST_LIBRARY =
  /^[ \t]*(?:(?:import|from)\s+(?:static\s+)?(?:unittest|pytest|org\.junit|junit|org\.testng)\b|#\s*include\s*["<](?:.*\/)?(?:gtest|catch\w*|doctest|unity|check|criterion|cmocka)\.h)|["'](?:node:test|vitest|mocha|@jest\/globals)["']/m;
const GREETING = /Hello,? world|Hello and welcome|Hi, \{name\}|Happy developing/i;
const READING =
  /\binput\s*\(|stdin|System\.in\b|scanf|\bcin\b|\bf?get(s|c|char|line)\s*\(|\bread\w*\s*\(|readline|\bopen\(0/i;

/** Whether a source has any sign that it reads input. */
export function mayRead(text = ""): boolean {
  return READING.test(text);
}

/** How many signs there are that a source is not the work itself, but a test, a draft, a tool's or an editor's. */
export function asideness(path: string, text = ""): number {
  const signs = [
    ...dirname(path)
      .split("/")
      .map((name) => ASIDE_FOLDER.test(name)),
    OLD_FILE.test(stemOf(path)),
    TEST_FILE.test(stemOf(path)) || (TEST_LIBRARY.test(text) && !mayRead(text)),
    TOOL_FILE.test(basename(path)),
    // This is what a new project starts with.
    GREETING.test(text) && !mayRead(text),
  ];
  return signs.filter(Boolean).length;
}

/** Of files that could each serve `from`, those that it most probably means. */
export function nearest(files: readonly string[], from: string): string[] {
  const stepsTo = (file: string): number =>
    relative(dirname(from), dirname(file)).split("/").filter(Boolean).length;
  return least(least(files, asideness), stepsTo);
}

/** The main source, and all that is reached from it. */
export function reached(
  main: string,
  next: (file: string, found: ReadonlySet<string>) => string[],
): string[] {
  const found = new Set([main]);
  for (const file of found) for (const other of next(file, found)) found.add(other);
  return [...found];
}

/** The project's other sources with these endings. */
export function othersOf({ main, texts, language }: Project, endings = language.extensions): string[] {
  return [...texts.keys()].filter((path) => path !== main && endings.some((ending) => path.endsWith(ending)));
}

/** The other sources that the main one names, and those that these name. */
export function askedFor(project: Project): string[] {
  const { main, texts, language } = project;
  const others = [...texts.keys()];
  return reached(main, (file) => {
    const facts = [factsOf(file, texts.get(file) ?? "", [language])];
    return others.filter((other) => isAskedFor(other, facts));
  }).slice(1);
}
