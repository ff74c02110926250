// Moodle's grading worksheet. Its headers are in the teacher's language, so where they are not English, the cells tell the columns.
import { UsageError } from "../../../core/errors.ts";
import { quote } from "../../../core/visible.ts";
import { GROUP_WORD } from "../moodle.ts";
import { columnCalled, numberIn, textIn, type Row, type Sheet, type Table } from "./sheet.ts";

/** Some languages put no space before the number. */
const IDENTIFIER = /^\s*\p{L}[^\d@]*(\d+)\s*$/u;
const STATUS = /^(status|statut|stato|stav|estado|estat|durum|tila|статус|状态|狀態|ステータス)$/i;
const GROUP = new RegExp(`^(${GROUP_WORD}|grup|группа)$`, "i");
const NO =
  /^(no|non|nein|nee|nej|nei|ne|nie|nem|não|nu|ei|ez|hayır|tidak|không|нет|ні|не|όχι|לא|لا|否|いいえ|아니[오요])$/i;

const isNumber = (cell: string): boolean => !Number.isNaN(numberIn(cell));

/** It has one number all the way down, the marks before it, and words after it. All three follow the status. */
function maximumColumn(students: Table, statusAt = 1): number | undefined {
  const [first] = students;
  const at = first.findLastIndex(
    (_, column) =>
      column > statusAt + 1 &&
      column + 2 < first.length &&
      students.some((cells) => cells[column - 1].trim() === "" || isNumber(cells[column - 1])) &&
      students.every(
        (cells) => numberIn(cells[column]) === numberIn(first[column]) && /\p{L}/u.test(cells[column + 1]),
      ),
  );
  return at < 0 ? undefined : at;
}

/** Gives undefined for a table that is not Moodle's. */
export function moodleSheet(table: Table, file: string): Sheet | undefined {
  const [header] = table;
  const idAt = columnCalled(table, /^identifier$/i) ?? 0;
  const found = table.flatMap((cells, at) => {
    const id = at > 0 && IDENTIFIER.exec(cells[idAt])?.[1];
    return id ? { cells, at, id } : [];
  });
  if (found.length === 0 || found.length < (table.length - 1) / 2) return undefined;
  const statusAt = columnCalled(table, STATUS);
  const englishAt = columnCalled(table, /^grade$/i);
  const maximumAt =
    columnCalled(table, /^maximum grade$/i) ??
    maximumColumn(
      found.map(({ cells }) => cells),
      statusAt,
    );
  if (maximumAt === undefined)
    throw new UsageError(
      `${file} has no "Maximum grade". Its assignment is marked on a scale, or not at all, or it is not Moodle's grading worksheet.\n` +
        `In the assignment's settings, set the grade's type to "Point". Then download the worksheet again.`,
    );
  const column = englishAt ?? maximumAt - 1;
  const isNameless = column === 2 || statusAt === 1;
  const nameAt = columnCalled(table, /^full name$/i) ?? (isNameless ? undefined : 1);
  const lockAt = columnCalled(table, /^grade can be changed$/i);
  const mayHaveGroups = englishAt === undefined && column > 2 && statusAt !== column - 1;
  const groupAt = columnCalled(table, GROUP) ?? (mayHaveGroups ? column - 1 : undefined);
  const rows = found.map(({ cells, at, id }): Row => {
    const maximum = numberIn(cells[maximumAt]);
    if (!(maximum > 0))
      throw new UsageError(
        `In ${file}, the maximum grade of ${quote(cells[idAt])} is ${quote(cells[maximumAt])}, so no mark can be scaled to it.\nDownload the worksheet again.`,
      );
    // The state of a marking workflow may stand before it.
    const canBeChanged = lockAt === undefined ? cells.slice(maximumAt + 1, maximumAt + 3) : [cells[lockAt]];
    return {
      at,
      id,
      name: nameAt === undefined ? undefined : textIn(cells[nameAt]),
      identifier: cells[idAt].trim(),
      aliases: [
        cells[idAt],
        ...(nameAt === undefined ? [] : cells.slice(nameAt + 1, statusAt ?? groupAt ?? column)),
      ],
      group: groupAt === undefined ? undefined : textIn(cells[groupAt]),
      maximum,
      lock: canBeChanged.some((cell) => NO.test(cell.trim()))
        ? "Moodle does not let it be changed"
        : undefined,
    };
  });
  // Moodle reads a point in every language. In English it would read 7,5 as 7.
  const hasComma = englishAt === undefined && /,\d+$/.test(found[0].cells[maximumAt].trim());
  // A typed answer is never the last column, and at most the fourth after the maximum.
  const commentsAt =
    columnCalled(table, /^feedback comments$/i) ?? Math.min(header.length - 1, maximumAt + 5);
  return {
    system: "moodle",
    table,
    column,
    rows,
    decimalSign: hasComma ? "," : ".",
    isImported: (at) => at === column || at >= commentsAt,
  };
}
