// Which of a student's files may be the program, by their names and texts.
import { dirname } from "node:path";
import { least } from "../../core/collections.ts";
import { globMatcher, listNames } from "../../core/names.ts";
import { sideFileSigns, mayPrint, mayRead, namedInBuild } from "../../program/projects/conventions.ts";
import { isInside } from "../../store/paths.ts";
import type { HandIn } from "./hand-in.ts";
import { namesOf, type FileNames, type HandedFile } from "./handed-file.ts";
import {
  filesUsedBy,
  onlyServes,
  programsCalledBy,
  programsIn,
  sourcesOf,
  textsOf,
  typeScriptOf,
  type ProgramRules,
} from "./programs.ts";

export interface ChoiceRules extends ProgramRules {
  /** What --file says. The first that matches a file counts. */
  readonly globs: readonly string[];
}

export interface PossibleProgram {
  readonly shown: string;
  /** The path among `files` that it starts at. */
  readonly main: string;
  readonly files: () => ReadonlyMap<string, Buffer>;
  /** The main source comes first, and then those that it uses. */
  readonly sources: () => HandedFile[];
  /** A build file of the project names it. */
  readonly isNamedInBuild: boolean;
  /** It was meant to solve something, whether or not it works. A note or a stub neither reads nor prints. */
  readonly isAttempt: boolean;
  /** Programs that it only calls, and that may be the real one. */
  readonly called: readonly PossibleProgram[];
}

export interface Shortlist {
  /** There is at least one. */
  readonly possiblePrograms: readonly PossibleProgram[];
  /** --file was given, and matches none of them. */
  readonly isUnasked: boolean;
}

/** A hand-in with more programs is a whole course's work, and each trial costs a build. */
export const MOST_TRIALS = 12;

export const ARCHIVE = /\.(rar|7z|tar|t?gz|bz2|xz)$/i;

export function whyNothing({ files, names }: HandIn): string {
  const empty = files.find(({ isSource }) => isSource);
  if (empty) return `${empty.shown} is empty.`;
  if (names.length === 0) return "No file was handed in.";
  const archive = names.find((name) => ARCHIVE.test(name));
  return archive
    ? `${archive} is an archive that is no zip, so it is not opened.`
    : `No file is in a language that the judge knows: ${listNames(names)}.`;
}

/** A test for the first glob that matches any of these names, in any letter case. */
function firstMatching(
  globs: readonly string[],
  all: readonly string[],
): (names: readonly string[]) => boolean {
  const matcher = globs
    .map((glob) => globMatcher([glob.normalize().toLowerCase()]))
    .find((each) => all.some((name) => each(name.toLowerCase())));
  return (names) => names.some((name) => matcher?.(name.toLowerCase()));
}

/** Those that the first matching glob names. A file's own name comes before one that Canvas may have changed. */
export function askedBy<File extends FileNames>(globs: readonly string[], files: readonly File[]): File[] {
  const matches = firstMatching(globs, files.flatMap(namesOf));
  const named = files.filter((file) => matches(namesOf(file)));
  return least(named, ({ shown, path }) => Number(!matches([shown, path])));
}

function filesFor(program: HandedFile, files: readonly HandedFile[]): Map<string, Buffer> {
  const isBeside = ({ shown }: HandedFile): number => Number(isInside(dirname(program.shown), shown));
  // An import of ./util.js would find what tsc once made, in place of util.ts as it is now.
  const sources = new Set<string | undefined>(
    /\.[cm]?ts$/.test(program.path) ? files.map(({ path }) => path) : [],
  );
  const kept = files.filter(({ path }) => !sources.has(typeScriptOf(path)));
  const folders = new Set(kept.map(({ path }) => dirname(path)));
  // Two zips may each have a file of one path. That which came with the program counts.
  return new Map(
    [...kept.toSorted((a, b) => isBeside(a) - isBeside(b)), program]
      .filter(({ path }) => !folders.has(path))
      .map(({ path, bytes }) => [path, bytes]),
  );
}

/** With `mayCall`, a program that only calls another may give way to it. */
export function possibleProgramsOf(
  programs: readonly HandedFile[],
  files: readonly HandedFile[],
  rules: ProgramRules,
  mayCall = false,
): PossibleProgram[] {
  const { languages, isFunction } = rules;
  const isNamed = namedInBuild(textsOf(files), languages);
  const possibleProgramOf = (program: HandedFile, called: readonly HandedFile[] = []): PossibleProgram => ({
    shown: program.shown,
    main: program.path,
    files: () => filesFor(program, files),
    sources: () => [...new Set([program, ...filesUsedBy(program, files, rules)])],
    isNamedInBuild: isNamed(program.path),
    isAttempt: isFunction || mayRead(languages, program.text) || mayPrint(languages, program.text),
    called: called.map((each) => possibleProgramOf(each)),
  });
  return programs.map((each) => possibleProgramOf(each, mayCall ? programsCalledBy(each, files, rules) : []));
}

/** What may be the program, or why there is nothing to judge. */
export function choose(handIn: HandIn, choiceRules: ChoiceRules): Shortlist | string {
  const { files, troubles } = handIn;
  const { globs, languages } = choiceRules;
  const sources = sourcesOf(files);
  const matches = firstMatching(globs, [...sources, ...troubles].flatMap(namesOf));
  const all = programsIn(files, choiceRules);
  const named = sources.filter(
    (file) => matches(namesOf(file)) && !onlyServes(file, all, files, choiceRules),
  );
  // A file's own name comes before one that Canvas may have changed.
  const asked = least(named, ({ shown, path }) => Number(!matches([shown, path])));
  const programs = asked.length > 0 ? programsIn(files, choiceRules, asked) : all;
  const rank = programs.length > 0 ? sideFileSigns(programs[0].shown, languages) : Infinity;
  // What cannot be read may have been the program.
  const trouble = troubles.find((each) =>
    asked.length > 0
      ? matches(namesOf(each)) && sideFileSigns(each.shown, languages) <= rank
      : matches(namesOf(each)) || sideFileSigns(each.shown, languages) <= rank,
  );
  if (trouble) return `${trouble.shown} ${trouble.why}.`;
  if (programs.length === 0) return whyNothing(handIn);
  const mayCall = asked.length === 0 && programs.length <= MOST_TRIALS;
  return {
    possiblePrograms: possibleProgramsOf(programs, files, choiceRules, mayCall),
    isUnasked: globs.length > 0 && asked.length === 0,
  };
}
