// Which of a student's files are programs, and which only serve one.
import { basename } from "node:path";
import { groupBy } from "../../core/collections.ts";
import { factsOf, isAskedFor, MAIN_NAMES } from "../../program/entry.ts";
import { languageOf, type Language } from "../../program/languages.ts";
import { usedIn } from "../../program/projects/index.ts";
import { asideness, least } from "../../program/projects/project.ts";
import { stemOf } from "../../store/paths.ts";
import type { HandedFile } from "./hand-in.ts";

export interface Finding {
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
  { languages }: Finding,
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

/** Whether it cannot start by itself, and serves one of these programs. */
export function onlyServes(
  file: HandedFile,
  programs: readonly HandedFile[],
  files: readonly HandedFile[],
  finding: Finding,
): boolean {
  const { definesMain, isScript } = factsOf(file.path, file.text ?? "", finding.languages);
  if (finding.isFunction || definesMain || (isScript && runsWhenLoaded(file))) return false;
  return programs.some((program) => filesUsedBy(program, files, finding).includes(file));
}

/** Whether tsc made it from a TypeScript file among these. */
export function isTranslationOf(files: readonly HandedFile[], { path }: HandedFile): boolean {
  const name = basename(path).replace(/\.([cm]?)js$/, ".$1ts");
  return name !== basename(path) && files.some((other) => basename(other.path) === name);
}

/** People hand in a file and a zip of it too, and build tools copy sources. */
function withoutCopies(programs: readonly HandedFile[], files: readonly HandedFile[]): HandedFile[] {
  const namesakes = groupBy(
    files.filter(({ text }) => text !== undefined),
    ({ path }) => basename(path),
  );
  const areAllAlike = [...namesakes.values()].every((own) => own.every(({ text }) => text === own[0].text));
  const keyOf = ({ path, text }: HandedFile): string => `${areAllAlike ? basename(path) : path}\0${text}`;
  return [...groupBy(programs, keyOf).values()].map(
    (copies) => least(copies, ({ path }) => path.split("/").length)[0],
  );
}

/**
 * A source is a program if it could start, and no other imports it; or if it is named as a main file. Tests, drafts and
 * the like count only where there is nothing else. `among` are the sources to choose from.
 */
export function programsIn(
  files: readonly HandedFile[],
  { languages, isFunction }: Finding,
  among = sourcesOf(files),
): HandedFile[] {
  const sources = sourcesOf(files);
  const facts = new Map(sources.map((file) => [file, factsOf(file.path, file.text ?? "", languages)]));
  const ranks = new Map(
    sources.map((file) => [file, asideness(file.path, file.text) + Number(isTranslationOf(sources, file))]),
  );
  const rankOf = (file: HandedFile): number => ranks.get(file)!;
  const isHelper = (file: HandedFile): boolean => {
    const { path } = file;
    if (MAIN_NAMES.includes(stemOf(path)) && stemOf(path) !== "index") return false;
    const importers = sources.filter((other) => rankOf(other) <= rankOf(file));
    return (
      /^_(?!_main__)/.test(basename(path)) ||
      isAskedFor(
        path,
        importers.map((other) => facts.get(other)!),
      )
    );
  };
  const canStart = among.filter(
    (file) => isFunction || facts.get(file)!.definesMain || facts.get(file)!.isScript,
  );
  const programs = [canStart.filter((file) => !isHelper(file)), canStart, among].find(
    ({ length }) => length > 0,
  );
  return withoutCopies(least(programs ?? [], rankOf), files);
}
