// Canvas's gradebook export, which has a column for every assignment of the course.
import { least } from "../../../core/collections.ts";
import { UsageError } from "../../../core/errors.ts";
import { endingsOf, keyOf } from "./names.ts";
import { columnCalled, numberIn, textIn, type Row, type Sheet, type Table } from "./sheet.ts";

/** What may tell the assignment's column. */
export interface ColumnHints {
  /** It is what the teacher typed. */
  readonly column?: string;
  /** They are the title and the id of what is graded. */
  readonly titles: readonly string[];
  /** It is the name of the folder or the zip, without its ending. */
  readonly handIns: string;
}

interface Assignment {
  readonly at: number;
  readonly header: string;
  readonly title: string;
  readonly id?: string;
  /** Most students have a mark in it. */
  readonly isMarked: boolean;
}

/** Canvas's importer passes over these, too. */
const TOTAL = /(Current|Final|Override) (Score|Points|Grade)/;
const LOCKS: Readonly<Record<string, string>> = {
  EX: "Canvas has them as excused",
  "N/A": "Canvas has not given them this assignment",
};

function assignmentsOf([headers, ...rows]: Table, points: readonly string[], start: number): Assignment[] {
  return headers.flatMap((cell, at) => {
    const header = cell.trim();
    const [, title = header, id] = /^(.*) \((\d+)\)$/s.exec(header) ?? [];
    const hasPoints = !Number.isNaN(numberIn(points[at])) || (id !== undefined && points[at].trim() === "");
    const marks = rows.slice(rows.indexOf(points) + 1).map((cells) => numberIn(cells[at]));
    const isMarked = marks.filter((mark) => !Number.isNaN(mark)).length > marks.length / 2;
    return at >= start && hasPoints && !TOTAL.test(header) ? { at, header, title, id, isMarked } : [];
  });
}

function typedColumns(all: readonly Assignment[], typed: string): Assignment[] {
  const tests = [
    ({ header }: Assignment) => header === typed,
    ({ title }: Assignment) => title.toLowerCase() === typed.toLowerCase(),
    ({ id }: Assignment) => id === typed,
  ];
  return tests.map((test) => all.filter(test)).find(({ length }) => length > 0) ?? [];
}

/** A title that is only like another is no ground: the marks would replace those of another assignment. */
function hintedColumns(all: readonly Assignment[], { titles, handIns }: ColumnHints): readonly Assignment[] {
  const plain = (title: string): string => keyOf(title.replace(/(?<=\d)\D(?=\d)/g, "x"));
  const byTitle = all.filter(({ title }) => titles.map(plain).includes(plain(title)));
  // Canvas calls its zip Course-Title_submissions.
  const endings = endingsOf(handIns.replace(/[\s_-]*submissions[\s\d()-]*$/i, ""));
  const byZip = least(
    all.filter(({ title }) => endings.includes(keyOf(title))),
    ({ title }) => -keyOf(title).length,
  );
  const hinted = [...new Set([...byTitle, ...byZip])];
  const isSibling = ({ title }: Assignment): boolean =>
    /\d/.test(title) &&
    titles.some((each) => keyOf(each).replace(/\d+/g, "0") === keyOf(title).replace(/\d+/g, "0"));
  // The only column may be last week's.
  return hinted.length > 0 || all.length > 1
    ? hinted
    : all.filter((each) => !each.isMarked && !isSibling(each));
}

function chosenColumn(all: readonly Assignment[], hints: ColumnHints, file: string): Assignment {
  if (all.length === 0)
    throw new UsageError(
      `${file} has no column for an assignment.\nPublish the assignment, and export the gradebook again.`,
    );
  const { column } = hints;
  const fitting = column === undefined ? hintedColumns(all, hints) : typedColumns(all, column.trim());
  if (fitting.length === 1) return fitting[0];
  const cause =
    fitting.length > 1
      ? "has several columns that may be this assignment's"
      : `has no column called "${column ?? hints.titles[0]}"`;
  const choices = (fitting.length > 1 ? fitting : all).map(({ header }) => `"${header}"`);
  throw new UsageError(`${file} ${cause}.\nGive --column with one of these: ${choices.join(", ")}.`);
}

/** Gives undefined for a table that is not Canvas's. Canvas does not translate its headers. */
export function canvasSheet(table: Table, file: string, hints: ColumnHints): Sheet | undefined {
  const [idAt, sectionAt] = [/^ID$/i, /^Section$/i].map((name) => columnCalled(table, name));
  const nameAts = [/^Student( Name)?$/i, /^LastName$/i, /^FirstName$/i].flatMap(
    (name) => columnCalled(table, name) ?? [],
  );
  if (idAt === undefined || sectionAt === undefined || nameAts.length === 0) return undefined;
  if (
    idAt !== nameAts.length ||
    table[0].slice(idAt, sectionAt).some((header) => !/\bID$|^Root Account$/i.test(header.trim())) ||
    sectionAt < idAt
  )
    throw new UsageError(
      `The columns of ${file} have been moved, and Canvas would not take it.\nExport the gradebook again, or put the student, the ids and the section first.`,
    );
  const points = table.find(
    (cells) => cells[idAt].trim() === "" && /points possible/i.test(cells[nameAts[0]]),
  );
  if (!points)
    throw new UsageError(
      `${file} has no row "Points Possible", so no mark can be scaled.\nExport the gradebook again, and leave that row in.`,
    );
  const start = sectionAt + 1;
  const { at: column, header } = chosenColumn(assignmentsOf(table, points, start), hints, file);
  const maximum = numberIn(points[column]);
  if (!(maximum > 0))
    throw new UsageError(
      `In ${file}, "${header}" is worth no points, so every mark would be 0.\nGive it points in Canvas, and export the gradebook again.`,
    );
  // Canvas writes two places. Its import would read 1,000 as 1, and change the assignment's points to that.
  if (/^[1-9]\d{0,2}[.,]000$/.test(points[column].trim()))
    throw new UsageError(
      `In ${file}, the points of "${header}" are ${points[column].trim()}, which can be read in two ways.\nWrite them with two decimal places, or export the gradebook again.`,
    );
  const rows = table.flatMap((cells, at): Row | [] =>
    at === 0 || cells[idAt].trim() === ""
      ? []
      : {
          at,
          id: cells[idAt].trim().replace(/\.0+$/, ""),
          name: nameAts.map((place) => textIn(cells[place])).join(", "),
          aliases: cells.slice(idAt, sectionAt),
          maximum,
          lock: LOCKS[cells[column].trim().toUpperCase()],
        },
  );
  if (table.some((cells) => cells[column].startsWith("Manual Posting (")))
    throw new UsageError(
      `Canvas imports no marks for "${header}" while it is anonymous.\nEnter them in SpeedGrader: without --worksheet, --csv lists them by anonymous id.`,
    );
  return { system: "canvas", table, column, rows, decimalSign: ".", isImported: (at) => at >= start };
}
