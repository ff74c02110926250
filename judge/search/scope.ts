// The part of a problem's inputs that a search draws from.
import { UsageError } from "../core/errors.ts";
import { globMatcher, suggestName } from "../core/names.ts";
import { ValueError } from "../core/schema.ts";
import { quote } from "../core/visible.ts";
import type { FileServices } from "../grade/services.ts";
import { largestSize } from "../input/bounds.ts";
import type { WrittenBound } from "../input/model/narrowing.ts";
import { conditionsIn, narrow } from "../input/narrow.ts";
import { allows } from "../input/parse.ts";
import { caseNames } from "../problem/groups.ts";
import { hasUncheckedGroup, type DrawnGroup, type Problem } from "../problem/problem.ts";
import { YamlFile } from "../problem/yaml-file.ts";
import { hashValue } from "../store/hash.ts";

export interface SearchScope {
  /** Each is a text such as N=1..8, or G={degree: 2}. */
  readonly with?: readonly string[];
  readonly require?: readonly string[];
  readonly subtask?: string;
}

function withinSubtask(problem: Problem, typed: string): Problem {
  const { subtasks, input, file } = problem;
  const subtask = subtasks.find(({ name }) => name === typed);
  if (!subtask)
    throw new UsageError(
      `There is no subtask called ${quote(typed)}.\n${suggestName(
        typed,
        subtasks.map(({ name }) => name),
      )}`,
      { file },
    );
  if (subtask.description) return { ...problem, input: subtask.description };
  if (subtask.bounds) return problem;
  const groups = problem.groups.filter((group) => caseNames(group).some(globMatcher(subtask.globs)));
  if (!input && groups.length > 0) return { ...problem, groups };
  throw new UsageError(
    `The subtask ${quote(typed)} only names its cases, so its bounds are not known.\nGive it a with or a require, or use --with.`,
    subtask.place,
  );
}

/** Brackets alone are the characters of a string, so keys must start with a name, and a list must have a comma. */
function boundIn(text: string): WrittenBound {
  if (!/^\{\s*"?\w+"?\s*:|^\[\s*"?[\w.-]+"?\s*,.*\]\s*$/.test(text)) return text;
  return new YamlFile(text.replace(/^(\{\s*\w+:)(?=\S)/, "$1 "), "--with").data() as WrittenBound;
}

function withinBounds(problem: Problem, typed: string): Problem {
  const [, name, bounds] = /^\s*([^=]*?)\s*=\s*(\S.*)$/.exec(typed) ?? [];
  if (!name)
    throw new UsageError(`--with takes a name and its bounds, as in N=1..8, and not ${quote(typed)}.`);
  if (!problem.input)
    throw new UsageError(
      `--with narrows the bounds of input, and ${problem.id} has no input.\nWrite it with: judge infer ${problem.id}`,
      {
        file: problem.file,
      },
    );
  try {
    return { ...problem, input: narrow(problem.input, { with: { [name]: boundIn(bounds) } }) };
  } catch (error) {
    throw error instanceof ValueError || error instanceof UsageError
      ? new UsageError(`--with ${typed}: ${error.message}`)
      : error;
  }
}

/** The problem as the search sees it. Its stored cases need not be valid in that. */
export function withinScope(
  problem: Problem,
  { with: bounds = [], require = [], subtask }: SearchScope,
): Problem {
  const bounded = bounds.reduce(
    withinBounds,
    subtask === undefined ? problem : withinSubtask(problem, subtask),
  );
  const narrowed =
    bounded.input && require.length > 0 ? { ...bounded, input: narrow(bounded.input, { require }) } : bounded;
  const ofSubtask = problem.subtasks.find(({ name }) => name === subtask)?.bounds;
  return narrowed === problem
    ? problem
    : { ...narrowed, inputHash: hashValue([problem.inputHash, subtask, ofSubtask, bounds, require]) };
}

function checkedGroups({ groups }: Problem): DrawnGroup[] {
  return groups.filter((group): group is DrawnGroup => group.isChecked && "description" in group);
}

/** Where some groups go without answers, the reference is a brute force. The largest of the others shows what it can do. */
function answerableGroup(problem: Problem): DrawnGroup | undefined {
  const checked = checkedGroups(problem);
  const largest = checked.toSorted((a, b) => largestSize(a.description) - largestSize(b.description)).at(-1);
  const isWhole = checked.some(
    ({ bounds }) => Object.keys(bounds.with ?? {}).length + conditionsIn(bounds).length === 0,
  );
  return hasUncheckedGroup(problem) && !isWhole ? largest : undefined;
}

/** Keeps these bounds, and gives each other name those within which a brute force can answer. */
export function answerableScope(
  services: FileServices,
  problem: Problem,
  given: readonly string[] = [],
): SearchScope {
  const { name: group, bounds = {} } = answerableGroup(problem) ?? {};
  const isGiven = (name: string): boolean => given.some((each) => each.split("=")[0].trim() === name);
  const kept = Object.entries(bounds.with ?? {})
    .filter(([name]) => !isGiven(name))
    .map(([name, bound]) => `${name}=${typeof bound === "string" ? bound : JSON.stringify(bound)}`);
  const require = conditionsIn(bounds).filter((condition) => !condition.match(/\w+/g)?.some(isGiven));
  const message = `The search keeps to ${[...kept, ...require].join(", ")}, as the group "${group}" does, since larger ones go without answers.`;
  if (kept.length + require.length > 0) services.emit({ kind: "notice", message });
  return { with: [...kept, ...given], require };
}

/** Whether the reference is a brute force, and no group asks it for an input such as this. */
export function isBeyondBruteForce(problem: Problem, input: Buffer): boolean {
  return (
    hasUncheckedGroup(problem) &&
    !checkedGroups(problem).some(({ description }) => allows(description, input))
  );
}
