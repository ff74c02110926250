// A package that DOMjudge imports as it is. It is legacy's layout, with what DOMjudge reads in its own way.
import { UsageError } from "../../core/errors.ts";
import { MIB } from "../../core/units.ts";
import { isSample } from "../../grade/test-case.ts";
import type { Contest } from "../../problem/contest.ts";
import { givesMoreThanInput } from "../../problem/rules.ts";
import { filesAt } from "../../program/entry.ts";
import { readBytes } from "../../store/files.ts";
import { forgivesFailure } from "../../verdict/grader.ts";
import { sizeOf } from "../draft.ts";
import { NO_SCORES, WHOLE_SCORE, withOneSubtask, withScores } from "../icpc/checker-scores.ts";
import { passFailGroups, type PlannedGroup } from "../icpc/plan-groups.ts";
import { isScoring } from "../icpc/plan-legacy.ts";
import { DOMJUDGE_FILE } from "../icpc/read-domjudge.ts";
import { creditKeys } from "../icpc/write-credits.ts";
import { writeData } from "../icpc/write-data.ts";
import { writeGenerators } from "../icpc/write-generators.ts";
import type { OutputValidator } from "../icpc/write-output-validator.ts";
import { publicityOf, remarkOnUnused, writeAttachments } from "../icpc/write-public.ts";
import type { Validators } from "../icpc/write-validators.ts";
import { putYaml, type Writing } from "../icpc/writing.ts";
import { ATTACHMENTS } from "../private-files.ts";
import { collectRemarks } from "../remarks.ts";
import { TIME_LIMIT_FILE } from "../source-tree.ts";
import { domjudgeId, oneLine } from "./names.ts";
import { scoredGroups } from "./plan-scores.ts";
import { writeStatement } from "./write-statement.ts";
import { writeSubmissions } from "./write-submissions.ts";
import { markAnswers, writeValidator } from "./write-validator.ts";

/** A problem's place in a contest. */
export interface Seat {
  readonly id: string;
  readonly label: string;
  readonly points: number | undefined;
  readonly scoring: Contest["scoring"];
}

interface Plan {
  readonly writing: Writing;
  readonly groups: readonly PlannedGroup[];
  readonly isScored: boolean;
  /** Whether a failed sample decides the verdict. */
  readonly countsSamples: boolean;
}

/** No group has arguments, since the validator's script finds its own. */
const NO_ARGUMENTS: Validators = { isCustom: false, argumentsOf: () => ({ input: {}, output: [] }) };

function passFailPlan(writing: Writing): Plan {
  if (writing.problem.subtasks.some(({ grader }) => grader?.tool))
    writing.remark(
      "subtasks",
      "DOMjudge runs no grader program, and accepts a solution that passes every case",
    );
  if (writing.problem.subtasks.some(({ grader }) => grader?.args.includes("ignore_sample")))
    writing.remark("subtasks", "a grader ignores the samples, and there a solution must pass those too");
  return { writing, groups: passFailGroups(writing, NO_ARGUMENTS), isScored: false, countsSamples: true };
}

/** As in a class, the samples earn nothing, and every other case earns the same. */
function withEqualParts(writing: Writing): Writing {
  const { cases, remark } = writing;
  const others = cases.filter((each) => !isSample(each));
  const isPassFail = writing.problem.subtasks.length > 0;
  if (!isPassFail) remark("subtasks", "there are none, so each case but the samples earns an equal part");
  return withOneSubtask(
    { ...writing, scores: NO_SCORES },
    { points: WHOLE_SCORE, scoring: isPassFail ? "all" : "sum" },
    others.length > 0 ? others : cases,
  );
}

/** DOMjudge 10 takes only problems with scores into a contest with scores, and only the others into any other. */
async function planOf(given: Writing, seat: Seat | undefined): Promise<Plan> {
  const { problem, remark } = given;
  // What is said of scores counts only if they are kept.
  const onScores = collectRemarks();
  const passOn = (): void => onScores.remarks.forEach(({ what, why }) => remark(what, why));
  const found = await withScores({ ...given, remark: onScores.remark });
  const hasScores = isScoring(found);
  if (seat ? seat.scoring === "icpc" : !hasScores) {
    if (hasScores) remark("scores", "a contest with scoring: icpc has none, so only the verdict counts");
    else passOn();
    return passFailPlan(given);
  }
  const scored = hasScores ? found : withEqualParts(found);
  const planned = scoredGroups(scored, seat && (seat.points ?? WHOLE_SCORE));
  if (typeof planned === "string") {
    if (seat)
      throw new UsageError(
        `DOMjudge would score ${problem.id} otherwise: ${planned}.\nChange its subtasks, or give the contest scoring: icpc.`,
        { file: problem.file },
      );
    remark("scores", `only the verdict counts, since DOMjudge would score otherwise: ${planned}`);
    return passFailPlan(given);
  }
  passOn();
  if (!seat)
    remark(
      "scores",
      "DOMjudge 8 and 9 give only the verdict; version 10 scores it, and takes it only into a contest with scores",
    );
  return { writing: { ...scored, remark }, ...planned, isScored: true };
}

function putSettings({ writing, isScored }: Plan, validator: OutputValidator, seat: Seat | undefined): void {
  const { problem, cases, files, remark } = writing;
  const { id, title, source, limits, checking } = problem;
  const kinds = [
    checking.kind === "interactive" ? "interactive" : [],
    checking.passes > 1 ? "multi-pass" : [],
  ].flat();
  if (checking.passes > 1) remark("passes", "DOMjudge judges several passes only from version 9");
  putYaml(writing, "problem.yaml", {
    name: oneLine(title),
    // Version 9 reads the kinds from the type, which must be one text. Version 8 reads them from the validation.
    type: [isScored ? "scoring" : "pass-fail", ...kinds].join(" "),
    validation: validator.isCustom ? ["custom", ...kinds.slice(0, 1)].join(" ") : "default",
    validator_flags: validator.isCustom
      ? undefined
      : validator.argumentsOf(cases[0].rules).join(" ") || undefined,
    ...creditKeys(problem, "legacy", remark),
    source,
    limits: {
      memory: Math.ceil(limits.memoryBytes / MIB),
      output: Math.ceil(limits.outputBytes / MIB),
      validation_passes: checking.passes > 1 ? checking.passes : undefined,
    },
  });
  // Only version 10 reads a time limit from problem.yaml.
  const seconds = limits.timeMs / 1000;
  files.set(TIME_LIMIT_FILE, Buffer.from(`${seconds}\n`));
  // None of these can hold a quote, a backslash or a dollar, which would be more than text there.
  const settings = Object.entries({
    externalid: seat?.id ?? domjudgeId(id),
    "short-name": seat?.label,
    timelimit: seconds,
    points: seat?.scoring === "points" ? Math.round(seat.points ?? WHOLE_SCORE) : undefined,
  }).flatMap(([key, value]) => (value === undefined ? [] : `${key} = "${value}"\n`));
  files.set(DOMJUDGE_FILE, Buffer.from(settings.join("")));
}

function remarkOnDifferences({ services, problem, files, remark }: Writing): void {
  for (const [path, body] of files)
    if (path.startsWith(`${ATTACHMENTS}/`) && sizeOf(body) < 2) {
      const text = String(typeof body === "string" ? readBytes(body) : body);
      if (text === "" || text === "0") remark(path, "DOMjudge takes it for empty, and leaves it out");
    }
  if (problem.subtasks.some(({ grader }) => grader && !grader.tool && forgivesFailure(grader.args)))
    remark("subtasks", "a grader forgives some failures, and DOMjudge's verdict forgives none");
  for (const { name, timeMultiplier = 1 } of services.languages)
    if (timeMultiplier !== 1)
      remark("timeMultiplier", `a package has none, so give ${name} the time factor ${timeMultiplier} there`);
}

/** Fills `files` with the package. Returns the paths of its submissions. */
export async function writeForDomjudge(
  given: Omit<Writing, "scores" | "format">,
  seat: Seat | undefined,
): Promise<string[]> {
  const { problem, cases, used } = given;
  if (cases.some(({ rules }) => givesMoreThanInput(rules)))
    throw new UsageError(
      "DOMjudge gives a solution only its input, and these cases give it arguments or files.\nPut those in the input, or export it with --format 2025-09 for another judge.",
      { file: problem.file },
    );
  const plan = await planOf({ ...given, format: "legacy", scores: NO_SCORES }, seat);
  const { writing, groups } = plan;
  const validator = await writeValidator(
    writing,
    groups.some(({ worth }) => worth),
  );
  putSettings(plan, validator, seat);
  // DOMjudge validates no inputs, so nothing is lost with these.
  for (const { path } of new Set(cases.flatMap(({ rules }) => rules.validators)))
    for (const file of filesAt(path)) used.add(file);
  const isPublic = publicityOf(writing);
  await writeAttachments(writing, isPublic);
  await writeStatement(writing, isPublic, seat?.label);
  const unworthed = groups.map((group) => ({ ...group, worth: undefined }));
  const placed = await writeData(writing, unworthed, NO_ARGUMENTS, true);
  if (validator.isCustom) markAnswers(writing, validator, groups, placed);
  // Whether a solution does what is expected of it goes by the problem's own subtasks.
  const submissions = await writeSubmissions(
    { ...writing, problem, cases },
    placed.filter(({ path }) => plan.countsSamples || !path.startsWith("sample/")),
  );
  writeGenerators(writing);
  remarkOnDifferences(writing);
  remarkOnUnused(writing);
  return submissions;
}
