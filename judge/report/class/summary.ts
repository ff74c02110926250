// What every report of a class says.
import { sum } from "../../core/collections.ts";
import { decidingCase } from "../../core/results.ts";
import { formatCount } from "../../core/units.ts";
import { hasFailed } from "../../core/verdict.ts";
import { NOT_HANDED_IN } from "../../workflows/class/assign.ts";
import type { Submission } from "../../workflows/class/mark.ts";
import type { AssignedResult, AssignmentResult, ClassResult } from "../../workflows/class/results.ts";
import { stack } from "../text.ts";

export const MOST_FAILING = 5;

export const NEAR_LIMIT = "near the limit";

export function nameOf({ student, late }: Pick<Submission, "student" | "late">): string {
  return late ? `${student} (late)` : student;
}

/** Rounds to two places. One failure among many cases must not be rounded up to full marks. */
export function formatMark(score: number | null): string {
  if (score === null) return "";
  const near = Number(score.toFixed(2));
  return String(near > score && Number.isInteger(near) ? Number((near - 0.01).toFixed(2)) : near);
}

export function passedOf({ cases }: Submission): number {
  return cases.filter(({ verdict }) => verdict === "AC").length;
}

function causeOf({ verdict, message, cases }: Submission): string {
  const failure = decidingCase({ verdict, cases });
  const lines = message.split("\n");
  if (verdict === "CE")
    return (
      /(undefined reference to|multiple definition of) [^;\n]*|.*error.*/i.exec(message)?.[0] ?? lines[0]
    ).trim();
  return failure && verdict !== "JE" ? `first on ${failure.name}` : lines[0];
}

function cautionsOn({ verdict, caveat, nearLimit, counterexample }: Submission): string[] {
  return stack(
    caveat && "check the choice of file",
    nearLimit && NEAR_LIMIT,
    verdict === "AC" && counterexample && "fails a new input",
  );
}

/** The note is one line. It names a secret case, but holds none of its data. */
export function noteOn(submission: Submission): string {
  return [causeOf(submission), ...cautionsOn(submission)].filter(Boolean).join(", ");
}

/** The notes on one student's row of an assignment. The `brief` ones are only those that ask the teacher to look. */
export function notesOn(problems: readonly AssignedResult[], row: number, brief?: "brief"): string[] {
  return problems.flatMap(({ label, submissions }) => {
    const own = submissions[row];
    const isUnjudged = own.file === null && own.message !== NOT_HANDED_IN;
    const note = brief
      ? [
          isUnjudged &&
            causeOf(own)
              .split(/[:,.] /)[0]
              .replace(/\.$/, ""),
          ...cautionsOn(own),
        ]
          .filter(Boolean)
          .join(", ")
      : noteOn(own);
    return note === "" ? [] : `${label}: ${note}`;
  });
}

/** How many students' programs were run at all. */
export function runCount({ submissions }: ClassResult): number {
  return submissions.filter(({ cases }) => cases.some(({ wallMs }) => wallMs > 0)).length;
}

function describeMean(rows: readonly { readonly score: number | null }[], points: number | null): string {
  const scores = rows.flatMap(({ score }) => score ?? []);
  const mean = formatMark(sum(scores) / scores.length);
  return scores.length > 0 ? ` The mean score is ${mean}${points === null ? "" : ` of ${points}`}.` : "";
}

export function describeAssignment({ totals, points, problems }: AssignmentResult): string {
  const full = totals.filter(({ score }) => score === points).length;
  const unsure = totals.filter((_, row) => notesOn(problems, row, "brief").length > 0).length;
  const advice =
    unsure > 0 ? ` Read the notes on ${formatCount(unsure, "row")} before you give the marks.` : "";
  return `${formatCount(totals.length, "student")}: ${full} with full marks.${describeMean(totals, points)}${advice}`;
}

export function describeClass({ submissions, points }: ClassResult): string {
  const count = (has: (verdict: Submission["verdict"]) => boolean): number =>
    submissions.filter(({ verdict }) => has(verdict)).length;
  const tallies = [
    [count((verdict) => verdict === "AC"), "passed every case"],
    [count((verdict) => hasFailed({ verdict }) && verdict !== "JE"), "failed"],
    [count((verdict) => verdict === "SKIP"), "had nothing to judge"],
    [count((verdict) => verdict === "JE"), "could not be marked"],
  ].flatMap(([number, words]) => (number === 0 ? [] : `${number} ${words}`));
  const close = submissions.filter(({ nearLimit }) => nearLimit).length;
  const caution =
    close > 0
      ? ` ${formatCount(close, "mark")} could be different on another machine: see "${NEAR_LIMIT}".`
      : "";
  return `${formatCount(submissions.length, "student")}: ${tallies.join(", ")}.${describeMean(submissions, points)}${caution}`;
}
