import { UsageError } from "../../core/errors.ts";
import { MIB } from "../../core/units.ts";
import { TOOL_LIMITS } from "../../grade/tools.ts";
import type { Problem } from "../../problem/problem.ts";
import { judgeOf } from "../../problem/rules.ts";
import { hashValue } from "../../store/hash.ts";
import { TIME_LIMIT_FILE } from "../source-tree.ts";
import { withScores } from "./checker-scores.ts";
import { DEFAULT_PASSES, USUAL_VALIDATION_MS } from "./format.ts";
import { currentGroups, needsLegacy } from "./plan-current.ts";
import { passFailGroups } from "./plan-groups.ts";
import { isScoring, legacyGroups } from "./plan-legacy.ts";
import { creditKeys } from "./write-credits.ts";
import { ownFilesOf, writeData } from "./write-data.ts";
import { writeGenerators } from "./write-generators.ts";
import { publicityOf, remarkOnUnused, writePublicFiles } from "./write-public.ts";
import { writeShownSamples } from "./write-shown-samples.ts";
import { writeSubmissions } from "./write-submissions.ts";
import { writeValidators } from "./write-validators.ts";
import { legacyFlags, putYaml, type Writing } from "./writing.ts";

/** It is the same on every export, so that an archive takes a new package for an update. */
function uuidOf({ id, title, source }: Problem): string {
  return hashValue([id, title, source]).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, "$1-$2-8$3-8$4-$5");
}

function timeKeys({ problem, format, files, remark }: Writing): object {
  const { timeRule, limits } = problem;
  const seconds = limits.timeMs / 1000;
  if (timeRule) {
    if (format === "legacy") return { time_multiplier: timeRule.times };
    return {
      time_multipliers: { ac_to_time_limit: Math.max(1, timeRule.times) },
      time_resolution: timeRule.stepMs / 1000,
    };
  }
  // A limit must be a multiple of the resolution, which is otherwise a second.
  if (format !== "legacy")
    return { time_limit: seconds, time_resolution: Number.isInteger(seconds) ? undefined : seconds };
  files.set(TIME_LIMIT_FILE, Buffer.from(`${seconds}\n`));
  remark(
    "limits.time",
    `legacy states no time limit, so it is in ${TIME_LIMIT_FILE}; a tool that does not read that derives its own`,
  );
  return {};
}

function refuseWhatVersionLacks({ problem, format, cases }: Writing): void {
  const { file } = problem;
  if (format !== "legacy") {
    if (!needsLegacy(problem)) return;
    throw new UsageError(
      `Version ${format} has no graders, so scores would differ.\nExport it with --format legacy.`,
      { file },
    );
  }
  const lack =
    problem.checking.passes > 1
      ? "multi-pass problems"
      : cases.some((each) => (each.rules.args ?? []).length + ownFilesOf(problem, each).length > 0) &&
        "cases that give a solution arguments or files";
  const advice = needsLegacy(problem)
    ? "The newer version has no graders, so remove those."
    : "Export it without --format legacy.";
  if (lack) throw new UsageError(`The legacy format has no ${lack}.\n${advice}`, { file });
}

/** Fills `writing.files` with the package. Returns the paths of its submissions. */
export async function writePackage(given: Omit<Writing, "scores">): Promise<string[]> {
  const writing = await withScores(given);
  const { problem, format, cases, remark } = writing;
  const { title, source, limits, checking, subtasks } = problem;
  const isInteractive = checking.kind === "interactive";
  const isMultiPass = checking.passes > 1;
  refuseWhatVersionLacks(writing);
  const validators = await writeValidators(writing);
  const isPublic = publicityOf(writing);
  const languages = await writePublicFiles(writing, isPublic);
  const flags = cases.map(({ rules }) => validators.argumentsOf(rules).output);
  const hasSameFlags = format === "legacy" && flags.every((each) => each.join() === flags[0].join());
  const { judge } = judgeOf(checking);
  const toolMs = (judge.kind === "program" && judge.timeMs) || 0;
  const common = {
    uuid: uuidOf(problem),
    ...creditKeys(problem, format, remark),
    source,
    limits: {
      ...timeKeys(writing),
      memory: Math.ceil(limits.memoryBytes / MIB),
      output: Math.ceil(limits.outputBytes / MIB),
      validation_time: toolMs > USUAL_VALIDATION_MS ? Math.ceil(toolMs / 1000) : undefined,
      // The format counts the feedback folder too, where a script may keep the solution's output.
      validation_output: validators.isCustom
        ? Math.ceil((TOOL_LIMITS.outputBytes + limits.outputBytes) / MIB)
        : undefined,
      validation_passes: checking.passes > DEFAULT_PASSES ? checking.passes : undefined,
    },
  };
  const type = isScoring(writing) ? "scoring" : "pass-fail";
  const kinds = [isInteractive ? "interactive" : [], isMultiPass ? "multi-pass" : []].flat();
  putYaml(
    writing,
    "problem.yaml",
    format === "legacy"
      ? {
          name: title,
          type,
          ...common,
          validation: [
            validators.isCustom ? "custom" : "default",
            ...kinds,
            ...(type === "scoring" && writing.scores.mayScore ? ["score"] : []),
          ].join(" "),
          validator_flags: hasSameFlags ? legacyFlags(writing, flags[0]) : undefined,
        }
      : {
          problem_format_version: format,
          name:
            languages.join() === "en"
              ? title
              : Object.fromEntries(languages.map((language) => [language, title])),
          type: kinds.length > 0 ? [type, ...kinds] : type,
          ...common,
        },
  );
  if (subtasks.some(({ description }) => description && description !== problem.input))
    remark(
      "subtasks",
      "their cases keep to their bounds, but the package's validator checks only those of input",
    );
  const planScores = format === "legacy" ? legacyGroups : currentGroups;
  const groups = subtasks.length > 0 ? await planScores(writing) : passFailGroups(writing, validators);
  const placed = await writeData(writing, groups, validators, hasSameFlags);
  await writeShownSamples(writing, placed, isPublic);
  const submissions = await writeSubmissions(writing, { groups, cases: placed });
  writeGenerators(writing);
  remarkOnUnused(writing);
  return submissions;
}
