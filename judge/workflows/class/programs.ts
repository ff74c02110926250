// Which of a student's files are programs, and which only serve one.
import { basename } from "node:path";
import { groupBy, least, memoised } from "../../core/collections.ts";
import { factsOf, isAskedFor, MAIN_NAMES } from "../../program/entry.ts";
import { languageOf, type Language } from "../../program/language.ts";
import { sideFileSigns, mayRead } from "../../program/projects/conventions.ts";
import { usedIn } from "../../program/projects/index.ts";
import { stemOf } from "../../store/paths.ts";
import type { HandedFile } from "./handed-file.ts";

export interface ProgramRules {
  readonly languages: readonly Language[];
  /** In a function problem, a program needs no main. */
  readonly isFunction: boolean;
}

export function sourcesOf(files: readonly HandedFile[], evenEmpty?: "even empty"): HandedFile[] {
  return files.filter(({ isSource, text }) => isSource && (evenEmpty ?? text?.trim()));
}

export function textsOf(files: readonly HandedFile[]): Map<string, string> {
  return new Map(files.flatMap(({ path, text }) => (text === undefined ? [] : [[path, text] as const])));
}

export function filesUsedBy(
  program: HandedFile,
  files: readonly HandedFile[],
  { languages }: ProgramRules,
): HandedFile[] {
  const used = usedIn({
    language: languageOf(program.path, languages)!,
    main: program.path,
    texts: textsOf(files),
  });
  return files.filter(({ path }) => used.includes(path));
}

const DOES_WORK =
  /^(?![\s#/*]|def |function |export |module\.|exports\.)(?:\w+\(\)|.*\b(?:input|print|console\.log|readFileSync)\()/m;

/** Whether a script reads, prints or calls something at its top level, as a module of definitions does not. */
export function runsWhenLoaded({ text = "" }: HandedFile): boolean {
  return DOES_WORK.test(text);
}

const DEFINITION = /^(?:def|class|function|export) +\w/m;
const CALL = /^(?![\s#/*@]|(?:def|class|function|export|import|from) ).*\(|^(?:if|for|while|try|with)\b/m;

/** A script that only defines things would do nothing if it were run. */
function onlyDefines({ text = "" }: HandedFile, { languages }: ProgramRules): boolean {
  return DEFINITION.test(text) && !CALL.test(text) && !mayRead(languages, text);
}

/** The programs that a small one, such as a demonstration, imports: they read input, and it does not. */
export function programsCalledBy(
  caller: HandedFile,
  files: readonly HandedFile[],
  programRules: ProgramRules,
): HandedFile[] {
  if (programRules.isFunction || mayRead(programRules.languages, caller.text)) return [];
  return filesUsedBy(caller, files, programRules).filter(
    ({ path, text = "", isSource }) =>
      isSource &&
      mayRead(programRules.languages, text) &&
      factsOf(path, text, programRules.languages).definesMain,
  );
}

/** Whether it cannot start by itself, and serves one of these programs. */
export function onlyServes(
  file: HandedFile,
  programs: readonly HandedFile[],
  files: readonly HandedFile[],
  programRules: ProgramRules,
): boolean {
  const { definesMain, isScript } = factsOf(file.path, file.text ?? "", programRules.languages);
  if (programRules.isFunction || definesMain || (isScript && runsWhenLoaded(file))) return false;
  return programs.some((program) => filesUsedBy(program, files, programRules).includes(file));
}

/** The TypeScript file from which tsc would make this one. */
export function typeScriptOf(path: string): string | undefined {
  return /\.[cm]?js$/.test(path) ? path.replace(/js$/, "ts") : undefined;
}

/** A browser, a file manager and Canvas add these to the name of a second copy. */
const COPY = /(?: ?\(\d+\)|(?: -)? copy|-\d)(?=\.\w+$)/i;

/** People hand in a file and a zip of it too, and build tools copy sources. */
function withoutCopies(programs: readonly HandedFile[], files: readonly HandedFile[]): HandedFile[] {
  const namesakes = groupBy(
    files.filter(({ text }) => text !== undefined),
    ({ path }) => basename(path),
  );
  const areAllAlike = [...namesakes.values()].every((own) => own.every(({ text }) => text === own[0].text));
  const keyOf = ({ path, text }: HandedFile): string =>
    `${(areAllAlike ? basename(path) : path).replace(COPY, "")}\0${text}`;
  return [...groupBy(programs, keyOf).values()].map(
    (copies) => least(copies, ({ path }) => path.split("/").length + Number(COPY.test(path)) / 2)[0],
  );
}

export function isMainName(path: string): boolean {
  return MAIN_NAMES.includes(stemOf(path).toLowerCase());
}

/** Following each of more programs through the project would take long. */
const MOST_FOLLOWED = 30;

/**
 * A source is a program if it could start, and no other uses it; or if it is named as a main file. Tests, drafts and
 * the like count only where there is nothing else. `among` are the sources to choose from.
 */
export function programsIn(
  files: readonly HandedFile[],
  programRules: ProgramRules,
  among = sourcesOf(files),
): HandedFile[] {
  const sources = sourcesOf(files);
  const names = new Set<string | undefined>(sources.map(({ path }) => basename(path)));
  const factsFor = memoised(({ path, text = "" }: HandedFile) => factsOf(path, text, programRules.languages));
  const rankOf = memoised(
    ({ path, text }: HandedFile) =>
      sideFileSigns(path, programRules.languages, text) + Number(names.has(typeScriptOf(basename(path)))),
  );
  // An unfinished program also only defines things. An earlier version of it must not take its place.
  const isModule = (file: HandedFile): boolean =>
    onlyDefines(file, programRules) &&
    !sources.some((other) => other !== file && stemOf(other.path).includes(stemOf(file.path)));
  const canStart = among.filter(
    (file) =>
      programRules.isFunction || factsFor(file).definesMain || (factsFor(file).isScript && !isModule(file)),
  );
  // Java names no file that it uses, and a class often has a main of its own, to try it out.
  const followed =
    canStart.length <= MOST_FOLLOWED ? canStart.filter((file) => !factsFor(file).isScript) : [];
  const usedBy = memoised((file: HandedFile) => filesUsedBy(file, files, programRules));
  const isHelper = (file: HandedFile): boolean => {
    const { path } = file;
    if (isMainName(path) && stemOf(path) !== "index") return false;
    const counts = (other: HandedFile): boolean => other !== file && rankOf(other) <= rankOf(file);
    return (
      /^_(?!_main__)/.test(basename(path)) ||
      isAskedFor(path, sources.filter(counts).map(factsFor)) ||
      followed.some((other) => counts(other) && usedBy(other).includes(file))
    );
  };
  const programs = [canStart.filter((file) => !isHelper(file)), canStart, among].find(
    ({ length }) => length > 0,
  );
  return withoutCopies(least(programs ?? [], rankOf), files);
}
