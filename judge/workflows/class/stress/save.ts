// Stores the offered inputs as cases, so that they count in the score.
import type { Content } from "../../../core/content.ts";
import { globMatcher } from "../../../core/names.ts";
import { warn } from "../../../grade/services.ts";
import { newCase } from "../../../grade/test-case.ts";
import { saveInSubtasks } from "../../../problem/add-to-subtasks.ts";
import type { Subtask } from "../../../problem/problem.ts";
import { freeNames, saveCases } from "../../../suite/save-cases.ts";
import { withSubtasks } from "../../../suite/subtasks.ts";
import { Scopes } from "../../audit/scopes.ts";
import { SAVED_STEM } from "./check.ts";
import type { CommonHunt } from "./common.ts";

/** Gives the scored subtasks whose bounds the input is known to keep to. */
function subtasksOf({ services, exercise }: CommonHunt, input: Content): Subtask[] {
  const scopes = new Scopes(exercise.problem, {}, exercise.cases);
  return scopes.holding(services.store.read(input)).flatMap(({ subtask }) => subtask ?? []);
}

export function costsMarks(common: CommonHunt, input: Content): boolean {
  return common.exercise.problem.subtasks.length === 0 || subtasksOf(common, input).length > 0;
}

/** It gives the path of each. It throws, and changes nothing, where a subtask would name a case that is outside its bounds. */
export function saveOffer(common: CommonHunt, inputs: readonly Content[]): string[] {
  const { services } = common;
  const { problem } = common.exercise;
  const nextName = freeNames(services, problem);
  const cases = inputs.map((input) => ({ name: nextName(SAVED_STEM), input }));
  const named = cases.map(({ name, input }) => newCase(problem, `cases/${name}`, input));
  withSubtasks(services, problem, named, false);
  const additions = new Map<string, string[]>();
  for (const { name, input } of named)
    for (const subtask of subtasksOf(common, input))
      if (subtask.globs.length > 0 && !globMatcher(subtask.globs)(name))
        additions.set(subtask.name, [...(additions.get(subtask.name) ?? []), name]);
  // A name without its case does no harm, so this comes first.
  if (additions.size > 0) saveInSubtasks(services.workspace.specFile(problem.id), problem.file, additions);
  const saved = saveCases(services, problem, cases);
  for (const { name, input } of saved)
    if (!costsMarks(common, input))
      warn(
        services,
        `${name} is within the known bounds of no subtask, so failing it may cost no points.\nAdd it to the cases of a subtask in ${problem.file}.`,
      );
  return saved.map(({ place }) => place.file ?? "");
}
