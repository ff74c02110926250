// What each row's cell becomes, and what the teacher is told of it.
import { UsageError } from "../../../core/errors.ts";
import type { Marks } from "../results.ts";
import { nameOf, numberIn, type Row, type Sheet } from "./sheet.ts";
import type { Worksheet } from "./worksheet.ts";
import { csvOf } from "./write.ts";

interface Listed {
  /** It is the name as the sheet has it. */
  readonly student: string;
  readonly id: string;
}

export interface WorksheetResult {
  readonly system: Sheet["system"];
  /** It is the header of the column that was filled. */
  readonly column: string;
  readonly maximum: number;
  /** `was` is another mark that the cell had. */
  readonly marks: readonly (Listed & {
    readonly mark: number;
    readonly was?: string;
    readonly unjudged?: true;
  })[];
  /** These handed in nothing. */
  readonly missing: readonly Listed[];
  /** These have a hand-in, and their cell is as it was. */
  readonly kept: readonly (Listed & { readonly reason: string })[];
  /** These hand-ins have no row. */
  readonly unmatched: readonly { readonly student: string; readonly reason: string }[];
}

export interface FilledWorksheet {
  readonly csv: string;
  readonly result: WorksheetResult;
}

const TEST_STUDENT = /^Student, Test$|^Test Student$/;

/** Both systems show two places, and Moodle passes over a mark that is out of range. Only a full score gives full marks. */
export function scaled(score: number, points: number, maximum: number): number {
  if (score >= points) return maximum;
  const hundredths = Math.min(
    Math.round((100 * maximum * score) / points),
    Math.ceil(100 * maximum - 1e-6) - 1,
  );
  return Math.max(0, hundredths) / 100;
}

function cellOf(mark: number, { decimalSign }: Sheet): string {
  return (Number(mark.toFixed(2)) === mark ? mark.toFixed(2) : String(mark)).replace(".", decimalSign);
}

/** Excel may have put a comma into a mark that stays, which Moodle in English would then cut short. */
function keptCell(cell: string, { system, decimalSign }: Sheet): string {
  return system === "moodle" && /^\d+,0*[1-9]\d*$/.test(cell) ? cell.replace(",", decimalSign) : cell;
}

/** `unjudged` are the students in whose hand-in no program was found. Their 0 does not replace a mark that a person gave. */
export function fillWorksheet(
  { sheet, matches }: Worksheet,
  { name, points, rows: scores }: Marks,
  unjudged: ReadonlySet<string>,
): FilledWorksheet {
  const { system, table, column, rows } = sheet;
  if (points === null)
    throw new UsageError(
      `Nothing says what full marks are in ${name}, so its scores cannot be scaled to the worksheet.\nGive it a subtask with points, or grade it as a contest with scoring: points.`,
    );
  if (scores.length > 1 && unjudged.size === scores.length)
    throw new UsageError(
      "No hand-in holds a program that could be judged, so every mark would be 0.\nSee that you have named the download of the hand-ins. Without --worksheet, each row says what is wrong.",
    );
  const scoreOf = new Map(scores.map(({ student, score }) => [student, score]));
  const listed = (row: Row): Listed => ({ student: nameOf(row), id: row.id });
  const filled = table.map((cells) => cells.with(column, keptCell(cells[column], sheet)));
  const marks: WorksheetResult["marks"][number][] = [];
  const kept: WorksheetResult["kept"][number][] = [];
  for (const { student, rows: own } of matches)
    for (const row of own) {
      const score = scoreOf.get(student) ?? null;
      const old = table[row.at][column].trim();
      const isUnjudged = unjudged.has(student) || undefined;
      if (row.lock !== undefined) kept.push({ ...listed(row), reason: row.lock });
      else if (score === null) kept.push({ ...listed(row), reason: "the judge failed" });
      else if (isUnjudged && old !== "")
        kept.push({ ...listed(row), reason: "nothing was judged, and there is a mark" });
      else {
        const mark = scaled(score, points, row.maximum);
        filled[row.at][column] = cellOf(mark, sheet);
        marks.push({
          ...listed(row),
          mark,
          was: old === "" || numberIn(old) === mark ? undefined : old,
          unjudged: isUnjudged,
        });
      }
    }
  const taken = new Set(matches.flatMap(({ rows: own, near = [] }) => [...own, ...near]));
  const result = {
    system,
    column: table[0][column],
    maximum: rows[0].maximum,
    marks,
    missing: rows
      .filter((row) => !taken.has(row) && !(system === "canvas" && TEST_STUDENT.test(nameOf(row))))
      .map(listed),
    kept,
    unmatched: matches.flatMap(({ student, reason }) => (reason === undefined ? [] : { student, reason })),
  };
  return { csv: csvOf(sheet, filled), result };
}
