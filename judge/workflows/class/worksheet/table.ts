// From a sheet's bytes to its cells, however a spreadsheet has saved it again.
import { isUtf8 } from "node:buffer";
import { CsvError, parse } from "csv-parse/sync";
import { cleanBytes } from "../../../core/clean-text.ts";
import { least } from "../../../core/collections.ts";
import { UsageError } from "../../../core/errors.ts";
import { keyOf } from "./names.ts";
import type { Table } from "./sheet.ts";

/** Excel's plain "CSV" is in the machine's code page, and does not say which. The likelier comes first. */
const CODE_PAGES = [
  ...[1252, 1250, 1251, 1254, 1257, 1253, 1255, 1256, 874].map((number) => `windows-${number}`),
  "macintosh",
  "gbk",
  "shift_jis",
  "euc-kr",
  "big5",
];
/** What text in the wrong code page is full of: stray signs, words in two scripts, capitals within a word, and runs of accents. */
const ODD =
  /[^\p{L}\p{M}\0-\x7f\xa0’‘“”„–—…«»€]|[a-z][^\P{L}\p{sc=Latin}]|[^\P{L}\p{sc=Latin}][a-z]|\p{Ll}[^\P{Lu}A-Z]|[À-ž]{4}/gu;
const WORKBOOK_STARTS = ["504b0304", "d0cf11e0"];

export interface SheetText {
  readonly text: string;
  /** It is the code page that was taken, where another fits as well and gives other letters. */
  readonly guess?: string;
}

/** The code page is the one in which the most of the students' `names` can be read. */
export function textOf(raw: Buffer, file: string, names: readonly string[]): SheetText {
  if (WORKBOOK_STARTS.includes(raw.toString("hex", 0, 4)))
    throw new UsageError(
      `${file} is a workbook or a zip, and no CSV.\nGive the sheet as it was downloaded, or save it as CSV UTF-8.`,
    );
  const bytes = cleanBytes(raw, file);
  if (isUtf8(bytes)) return { text: bytes.toString() };
  // Without `stream`, some versions of Node read windows-1252 as Latin-1.
  const readings = CODE_PAGES.map((page) => ({
    page,
    text: new TextDecoder(page).decode(bytes, { stream: true }),
  }));
  const words = names
    .flatMap((name) => name.split(/[\s_-]/))
    .map(keyOf)
    .filter((word) => /\P{ASCII}/u.test(word));
  const named = least(readings, ({ text }) => {
    const letters = keyOf(text);
    return words.filter((word) => !letters.includes(word)).length;
  });
  const [best, ...others] = least(named, ({ text }) => text.match(ODD)?.length ?? 0);
  return { text: best.text, guess: others.some(({ text }) => text !== best.text) ? best.page : undefined };
}

const filledCells = (cells: readonly string[]): number => cells.filter((cell) => cell.trim() !== "").length;
/** Canvas's may have been cut down to the student, the id, the section and one assignment. */
const isHeader = (cells: readonly string[]): boolean =>
  filledCells(cells) >= (/^student$/i.test(cells[0]) ? 4 : 5);

/** Both importers need the header first, and every row as wide as it. So titles, empty rows and empty last columns go. */
export function tableOf(text: string, file: string): Table {
  const lines = text.split("\n", 10);
  const [delimiter] = least([",", ";", "\t"], (sign) => {
    // A student's row may have many commas between its semicolons, so the first line that can be a header decides.
    const at = lines.findIndex((line) =>
      isHeader(line.replace(/"([^"]*)"/g, (_, cell: string) => keyOf(cell)).split(sign)),
    );
    return at < 0 ? Infinity : at - lines[at].split(sign).length / text.length;
  });
  let records: string[][];
  try {
    records = parse(text, { delimiter, relax_column_count: true, relax_quotes: true });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new UsageError(`${file} is cut short, or is no CSV: a quote is not closed.\nDownload it again.`);
  }
  const start = records.findIndex(isHeader);
  if (start < 0) return [[]];
  const width = records[start].findLastIndex((cell) => cell.trim() !== "") + 1;
  const wide = records.findIndex((cells, at) => at > start && filledCells(cells.slice(width)) > 0);
  if (wide >= 0)
    throw new UsageError(
      `Row ${wide + 1} of ${file} has more cells than the header, so its mark could land in the wrong column.\nMend that row, or download the sheet again.`,
    );
  return records
    .slice(start)
    .filter((cells) => filledCells(cells) > 0)
    .map((cells) => Array.from({ length: width }, (_, at) => cells[at] ?? ""));
}
