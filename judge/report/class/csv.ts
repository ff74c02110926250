import { stringify } from "csv-stringify/sync";
import { harmless } from "../../core/visible.ts";
import type { AssignmentResult, ClassResult, GradeResult } from "../../workflows/class/results.ts";
import { formatMark, noteOn, notesOn, passedOf } from "./summary.ts";

const cellOf = (score: number | null): number | "" => (score === null ? "" : Number(formatMark(score)));

function problemRows({ submissions }: ClassResult): unknown[][] {
  const subtasks = submissions.find((each) => each.subtasks)?.subtasks?.map(({ name }) => name) ?? [];
  const header = [
    "student",
    "id",
    "file",
    "verdict",
    "score",
    "passed",
    "cases",
    "late",
    "note",
    ...subtasks.map((name) => `subtask ${name}`),
  ];
  const count = Math.max(...submissions.map(({ cases }) => cases.length));
  const rows = submissions.map((each) => [
    each.student,
    each.id,
    each.file,
    each.verdict,
    cellOf(each.score),
    passedOf(each),
    count,
    each.late && "late",
    noteOn(each),
    ...subtasks.map((_, at) => (each.score === null ? "" : (each.subtasks?.[at].score ?? 0))),
  ]);
  return [header, ...rows];
}

function assignmentRows({ problems, totals }: AssignmentResult): unknown[][] {
  const columns = problems.flatMap(({ problem }) =>
    ["score", "verdict", "file"].map((each) => `${problem} ${each}`),
  );
  const rows = totals.map(({ student, id, score, late, scores }, row) => [
    student,
    id,
    cellOf(score),
    late && "late",
    notesOn(problems, row).join("; "),
    ...problems.flatMap(({ submissions }, at) => [
      cellOf(scores[at]),
      submissions[row].verdict,
      submissions[row].file,
    ]),
  ]);
  return [["student", "id", "score", "late", "note", ...columns], ...rows];
}

/** The byte-order mark tells Excel that it is UTF-8. A cell that would be taken for a formula gets a ' in front. */
export function renderCsv(result: GradeResult): string {
  return stringify("contest" in result ? assignmentRows(result) : problemRows(result), {
    bom: true,
    escape_formulas: true,
    record_delimiter: "windows",
    // Where a spreadsheet splits at semicolons, the rest of a name would start a cell of its own.
    quoted_match: /[;\t\n]/,
    cast: { string: harmless },
  });
}
