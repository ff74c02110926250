// What every report of a class says.
import { sumOf } from "../../core/collections.ts";
import { decidingCase } from "../../core/results.ts";
import { formatCount } from "../../core/units.ts";
import { hasFailed } from "../../core/verdict.ts";
import type { Submission } from "../../workflows/class/mark.ts";
import type { AssignedResult, ClassResult } from "../../workflows/class/results.ts";

export const MOST_FAILING = 5;

export const NEAR_LIMIT = "near the limit";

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

/** The note is one line. It names a secret case, but holds none of its data. */
export function noteOn(submission: Submission): string {
  return [
    causeOf(submission),
    submission.caveat && "check the choice of file",
    submission.nearLimit && NEAR_LIMIT,
  ]
    .filter(Boolean)
    .join(", ");
}

/** The notes on one student's row of an assignment. */
export function notesOn(problems: readonly AssignedResult[], row: number): string[] {
  return problems.flatMap(({ label, submissions }) => {
    const note = noteOn(submissions[row]);
    return note === "" ? [] : `${label}: ${note}`;
  });
}

/** How many students' programs were run at all. */
export function runCount({ submissions }: ClassResult): number {
  return submissions.filter(({ cases }) => cases.some(({ wallMs }) => wallMs > 0)).length;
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
  const marked = submissions.filter(({ score }) => score !== null);
  const mean = formatMark(sumOf(marked, ({ score }) => score ?? 0) / marked.length);
  const average =
    marked.length > 0 ? ` The mean score is ${mean}${points === null ? "" : ` of ${points}`}.` : "";
  const close = submissions.filter(({ nearLimit }) => nearLimit).length;
  const caution =
    close > 0
      ? ` ${formatCount(close, "mark")} could be different on another machine: see "${NEAR_LIMIT}".`
      : "";
  return `${formatCount(submissions.length, "student")}: ${tallies.join(", ")}.${average}${caution}`;
}
