// Which problem a command is for: the one that it names, or the one that a path or the current folder lies in.
import { existsSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import type { Command } from "commander";
import { COMMAND_NAMES } from "../core/commands.ts";
import { UsageError } from "../core/errors.ts";
import { listNames, nearestName } from "../core/names.ts";
import { idsStartingWith, typedId, wholeId } from "../problem/ids.ts";
import { AREAS, findRoot, openWorkspace, type Area, type WorkspaceLocation } from "../problem/workspace.ts";
import { filesAt, MAIN_NAMES } from "../program/entry.ts";
import { isFolder, namesIn, readBytes, realPlace } from "../store/files.ts";
import { stemOf } from "../store/paths.ts";
import { contestAt, contestTarget } from "./contest-target.ts";

/** What a command takes after its problem. */
export type Operands = "solutions" | "cases" | "nothing";

interface ProblemTarget {
  /** It is undefined where nothing names a problem. */
  readonly id: string | undefined;
  readonly words: readonly string[];
  /** The names of the stored cases whose inputs were among the words. */
  readonly cases?: readonly string[];
  /** The words are paths in no problem's folder, and so may be shared code. */
  readonly mayBeLibrary?: boolean;
  /** It is set where a path leads into another workspace than the current folder's. */
  readonly root?: string;
}

interface Location {
  readonly root: string;
  readonly area: Area;
  readonly id: string;
  /** The names on the way down from the problem's folder. */
  readonly below: readonly string[];
}

const CASE_FILE = /\.(in|ans|out|txt|zip|a)$|^[^.]*$/i;

function locate({ cwd, root: named }: WorkspaceLocation, typed: string): Location | undefined {
  const path = resolve(cwd, typed);
  const found = findRoot({ cwd: named === undefined ? path : cwd, root: named });
  if (!found) return undefined;
  for (const [root, place] of [
    [found, path],
    [realPlace(found), realPlace(path)],
  ]) {
    const [first, id, ...below] = relative(root, place).split("/");
    const area = AREAS.find((each) => each === first);
    if (area && id && (below.length > 0 || isFolder(place))) return { root, area, id, below };
  }
  return undefined;
}

export function liesInProblemOrContest(cwd: string): boolean {
  return (locate({ cwd }, ".") ?? contestAt({ cwd }, ".")) !== undefined;
}

function isMentionedIn(folder: string, path: string): boolean {
  return filesAt(folder).some((file) => file !== path && readBytes(file).includes(stemOf(path)));
}

/** What is left of a path that has named the problem. */
function operandOf(typed: string, { root, area, id, below }: Location, operands: Operands): string[] {
  if (below.length === 0 || operands === "nothing") return [];
  const folder = join(root, area, id);
  const path = join(folder, ...below);
  // The command then says that it is missing.
  if (!existsSync(path)) return [typed];
  if (operands === "cases")
    return CASE_FILE.test(below[below.length - 1]) && (area !== "solutions" || typed.includes("."))
      ? [typed]
      : [];
  if (area !== "solutions") return [];
  // A helper stands for all of the solutions, and a part of a folder for the folder's. Any other file is meant itself.
  if (below[0].startsWith("_")) return isMentionedIn(folder, path) ? [] : [typed];
  const own = join(folder, below[0]);
  return below.length > 1 && (MAIN_NAMES.includes(stemOf(path).toLowerCase()) || isMentionedIn(own, path))
    ? [own]
    : [typed];
}

function noProblem(where: WorkspaceLocation, cause: string, command?: string): UsageError {
  const ids = openWorkspace(where).problemIds();
  const advice =
    ids.length > 0 ? `Name its problem first: ${listNames(ids)}.` : "Make one with: judge new <id>";
  const toJudge =
    command && ids.includes(command) ? `\nTo judge the problem called ${command}: judge run ${command}` : "";
  return new UsageError(`${cause}\n${advice}${toJudge}`);
}

function isPath({ cwd }: WorkspaceLocation, word: string): boolean {
  return word.includes("/") || existsSync(resolve(cwd, word));
}

/** Says whether the word is the name of one of a problem's solutions, cases or programs, with or without its ending. */
function isNameIn({ root, id }: Pick<Location, "root" | "id">, word: string): boolean {
  return AREAS.flatMap((area) => namesIn(join(root, area, id))).some((name) =>
    [name, stemOf(name)].some((each) => each.normalize() === word.normalize()),
  );
}

/** `judge stres knight` is a slip of the hand, even where a problem's id starts with stres. */
function isMistypedCommand(
  where: WorkspaceLocation,
  [first, second]: readonly string[],
  chosen?: Location,
): boolean {
  if (second === undefined || nearestName(first, COMMAND_NAMES) === undefined) return false;
  const workspace = openWorkspace(where);
  const ids = idsStartingWith(workspace, first);
  if (ids.some((id) => isNameIn({ root: workspace.root, id }, second))) return false;
  const place = isPath(where, second) ? locate(where, second) : undefined;
  if (place) return !ids.includes(place.id);
  return (chosen !== undefined && isNameIn(chosen, second)) || idsStartingWith(workspace, second).length > 0;
}

/** Gives the target for words that are all paths outside the problems' folders. */
function libraryTarget(where: WorkspaceLocation, words: readonly string[]): ProblemTarget | undefined {
  const isOutside = (word: string): boolean => {
    const place = locate(where, word);
    // Code may also be shared from a folder such as solutions/_lib/.
    return !place || (place.id.startsWith("_") && !existsSync(join(place.root, "problems", place.id)));
  };
  if (
    words.length === 0 ||
    !words.every((word) => word !== "" && isPath(where, typedId(word)) && isOutside(word))
  )
    return undefined;
  const missing = words.find((word) => !existsSync(resolve(where.cwd, word)));
  const here = isOutside(".") ? undefined : locate(where, ".");
  // There it may be a mistyped solution, of which the problem has more to say.
  if (missing !== undefined && here) return undefined;
  const root = here || where.root !== undefined ? undefined : findRoot({ cwd: resolve(where.cwd, words[0]) });
  // In a workspace, solutions may still import what is gone.
  if (missing !== undefined && !(root ?? findRoot(where)))
    throw new UsageError(`There is no file or folder at ${resolve(where.cwd, missing)}.`);
  return { id: here?.id, words, mayBeLibrary: true, root: root === findRoot(where) ? undefined : root };
}

/**
 * A problem's id comes before a path, a path before the names in the current folder's problem, and those before the
 * start of an id. `input` is that of --input, and `hasCommand` says that a command's name was typed.
 */
function targetOf(
  where: WorkspaceLocation,
  words: readonly string[],
  operands: Operands,
  { input, hasCommand, mayTakeAll }: { input?: string; hasCommand: boolean; mayTakeAll: boolean },
): ProblemTarget {
  const [first, ...rest] = words;
  const home = findRoot(where);
  const id = first === undefined ? "" : typedId(first);
  if (home && /^[^./][^/]*$/.test(id) && existsSync(join(home, "problems", id))) return { id, words: rest };
  const library = mayTakeAll ? libraryTarget(where, words) : undefined;
  if (library) return library;

  const here = locate(where, ".");
  const places = words.map((word) => (isPath(where, word) ? locate(where, word) : undefined));
  // Cases are often taken from another problem's folder.
  const named = places.find(
    (place, at) =>
      place && !(here && operands === "cases" && operandOf(words[at], place, operands).length > 0),
  );
  const chosen = named ?? here ?? (input === undefined ? undefined : locate(where, input));
  const isFree = first !== undefined && !isPath(where, first) && !(chosen && isNameIn(chosen, first));
  if (home && isFree && (hasCommand || !isMistypedCommand(where, words, chosen))) {
    const whole = wholeId(openWorkspace(where), first);
    if (whole !== first) return { id: whole, words: rest };
  }
  if (!chosen || (operands === "nothing" && first !== undefined && !named)) {
    if (first === undefined || !isPath(where, id)) return { id: first, words: rest };
    throw noProblem(where, `${first} lies in no problem's folder.`);
  }
  return {
    id: chosen.id,
    words: words.flatMap((word, at) => {
      const place = places[at];
      return place?.id === chosen.id ? operandOf(word, place, operands) : word;
    }),
    cases: places.flatMap((place) => {
      const file = place?.area === "cases" && place.id === chosen.id ? place.below.join("/") : "";
      return /\.in$/i.test(file) ? `cases/${file.slice(0, -3)}` : [];
    }),
    root: home && realPlace(home) === realPlace(chosen.root) ? undefined : chosen.root,
  };
}

/** What a command on one problem gets: the id, the other words if it takes any, and its flags. */
export function argumentsOf(
  command: Command,
  operands: Operands,
  where: WorkspaceLocation,
): { all: unknown[]; root?: string } {
  const flags = command.opts<{ input?: string; inspect?: boolean; profile?: boolean; case?: string[] }>();
  const mayTakeAll = command.name() === "run" && !(flags.input ?? flags.inspect ?? flags.profile);
  const hasCommand = command.parent?.args[0] === command.name();
  const ignoresFolder = hasCommand || where.root !== undefined;
  if (mayTakeAll && ignoresFolder && command.args.length === 0) return { all: [undefined, [], flags] };

  const contest = contestTarget(command, where, mayTakeAll);
  if (contest)
    return {
      all: [contest.target, ...(operands === "nothing" ? [] : [contest.words]), flags],
      root: contest.root,
    };

  const {
    id,
    words,
    root,
    cases = [],
    mayBeLibrary,
  } = targetOf(where, command.args, operands, { input: flags.input, hasCommand, mayTakeAll });
  if (id === undefined && !mayTakeAll)
    throw noProblem(where, "No problem is named, and the current folder lies in none.", command.name());
  if (cases.length > 0 && operands === "solutions") flags.case = [...(flags.case ?? []), ...cases];
  return { all: operands === "nothing" ? [id, flags] : [id, words, flags, mayBeLibrary], root };
}
