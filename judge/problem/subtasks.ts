import { globMatcher, suggestName } from "../core/names.ts";
import { ValueError, type KeyPath } from "../core/schema.ts";
import { quote } from "../core/visible.ts";
import { planOf } from "../input/draw.ts";
import type { Description } from "../input/model/description.ts";
import { NoValue } from "../input/model/narrowing.ts";
import { narrow } from "../input/narrow.ts";
import { whyNoInput } from "../input/no-input.ts";
import { DEFAULT_GRADER_FLAGS } from "../verdict/grader.ts";
import { warnAt, type LoadContext } from "./load-context.ts";
import type { Subtask, SubtaskGrader } from "./problem.ts";
import type { Spec } from "./schema.ts";
import { toolOf } from "./tools.ts";

type WrittenSubtask = NonNullable<Spec["subtasks"]>[number];

export function refuseUnknownSubtask({ subtasks = [] }: Spec, used: readonly string[], path: KeyPath): void {
  const names = subtasks.map(({ name }) => name);
  const unknown = used.find((name) => !names.includes(name));
  if (unknown !== undefined)
    throw new ValueError(
      path,
      `There is no subtask called ${quote(unknown)}. ${suggestName(unknown, names)}`,
    );
}

function refuseCycles(subtasks: readonly Subtask[]): void {
  const cleared = new Set<string>();
  const visit = (name: string, way: readonly string[]): void => {
    const index = subtasks.findIndex((subtask) => subtask.name === name);
    if (way.includes(name)) {
      throw new ValueError(
        ["subtasks", index, "needs"],
        `These subtasks need each other in a cycle: ${[...way.slice(way.indexOf(name)), name].join(" → ")}.`,
      );
    }
    const { needs, parts = [] } = subtasks[index];
    if (!cleared.has(name)) for (const needed of [...needs, ...parts]) visit(needed, [...way, name]);
    cleared.add(name);
  };
  for (const { name } of subtasks) visit(name, []);
}

function graderOf(written: WrittenSubtask, path: KeyPath, context: LoadContext): SubtaskGrader | undefined {
  if (!written.grader) {
    if (written.of)
      throw new ValueError([...path, "of"], "of needs a grader, to make one result of several.");
    return undefined;
  }
  const clash = (["scoring", "weights"] as const).find((key) => written[key]);
  if (clash)
    throw new ValueError([...path, clash], `${clash} does not go with a grader, which does the scoring.`);
  const { run, args = [], scripts, onReject = "continue", acceptScore = 1, rejectScore = 0 } = written.grader;
  const unknown = run === undefined ? args.find((flag) => !DEFAULT_GRADER_FLAGS.includes(flag)) : undefined;
  if (unknown !== undefined)
    throw new ValueError(
      [...path, "grader", "args"],
      `The default grader has no flag ${quote(unknown)}. ${suggestName(unknown, DEFAULT_GRADER_FLAGS)}`,
    );
  const tool = run === undefined ? undefined : toolOf({ run, args, scripts }, [...path, "grader"], context);
  return { tool, args, onReject, acceptScore, rejectScore, range: written.grader.range };
}

/** The first glob that matches counts. */
function weigher({ weights, scoring }: WrittenSubtask, path: KeyPath): Subtask["weightOf"] {
  if (!weights) return undefined;
  if (scoring !== "sum") throw new ValueError([...path, "weights"], "weights needs scoring: sum.");
  const matchers = Object.entries(weights).map(([glob, weight]) => ({
    matches: globMatcher([glob]),
    weight,
  }));
  return (name) => matchers.find(({ matches }) => matches(name))?.weight ?? 1;
}

export const noInputMeets = (name: string, reason: string): string =>
  `No input meets the subtask ${quote(name)}: ${reason.replace(/\.$/, "")}.\nWiden its bounds, under with or require.`;

function descriptionOf(
  written: WrittenSubtask,
  input: Description,
  path: KeyPath,
  context: LoadContext,
): Description {
  let description: Description;
  try {
    description = narrow(input, written, { path, warn: (at, message) => warnAt(at, context, message) });
  } catch (error) {
    throw error instanceof NoValue
      ? new ValueError(error.path, noInputMeets(written.name, error.message))
      : error;
  }
  // The bounds only raise a doubt, since an input may lie between their ends, or have no rounds.
  const doubt = planOf(description).lookaheads.unmet();
  if (doubt && whyNoInput(description)) throw new ValueError(path, noInputMeets(written.name, doubt.reason));
  return description;
}

export function subtasksOf(context: LoadContext, input: Description | undefined): Subtask[] {
  const { spec, file } = context;
  const { subtasks: all = [] } = spec;
  const subtasks = all.map((written, index): Subtask => {
    const { name, points } = written;
    const path = ["subtasks", index];
    const [globs, needs, parts] = [written.cases, written.needs, written.of].map((each) =>
      [each ?? []].flat(),
    );
    if (all.findIndex((other) => other.name === name) < index)
      throw new ValueError(path, `There is a subtask called ${quote(name)} already.`);
    refuseUnknownSubtask(spec, needs, [...path, "needs"]);
    refuseUnknownSubtask(spec, parts, [...path, "of"]);
    const compound = all.find((other) => other.of && needs.includes(other.name));
    if (compound)
      throw new ValueError(
        [...path, "needs"],
        `${quote(compound.name)} is made of other subtasks. Name those.`,
      );
    const narrows = (["with", "require"] as const).find((key) => written[key]);
    const namesNone = globs.length + parts.length === 0;
    if (narrows && !input)
      throw new ValueError(
        [...path, narrows],
        `${narrows} narrows the bounds of input, and there is no input.\nThe command judge infer writes one.`,
      );
    const bounds = narrows || namesNone ? { with: written.with, require: written.require } : undefined;
    const description = bounds && input && descriptionOf(written, input, path, context);
    const grader = graderOf(written, path, context);
    // That says whether the cases after a failure can matter.
    const scoring = grader?.onReject === "continue" ? "sum" : (written.scoring ?? "all");
    const weightOf = weigher(written, path);
    const place = file.place(path);
    return { name, points, scoring, weightOf, needs, parts, grader, globs, bounds, description, place };
  });
  refuseCycles(subtasks);
  return subtasks;
}
