import { stringify } from "csv-stringify/sync";
import { harmless } from "../../core/visible.ts";
import type { ClassResult } from "../../workflows/class/grade-class.ts";
import { formatMark, noteOn, passedOf } from "./summary.ts";

/** The byte-order mark tells Excel that it is UTF-8. A cell that would be taken for a formula gets a ' in front. */
export function renderCsv({ submissions }: ClassResult): string {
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
    each.score === null ? "" : Number(formatMark(each.score)),
    passedOf(each),
    count,
    each.late && "late",
    noteOn(each),
    ...subtasks.map((_, at) => (each.score === null ? "" : (each.subtasks?.[at].score ?? 0))),
  ]);
  return stringify([header, ...rows], {
    bom: true,
    escape_formulas: true,
    record_delimiter: "windows",
    // Where a spreadsheet splits at semicolons, the rest of a name would start a cell of its own.
    quoted_match: /[;\t\n]/,
    cast: { string: harmless },
  });
}
