// From a sheet's bytes to its cells, however a spreadsheet has saved it again.
import { isUtf8 } from "node:buffer";
import { CsvError, parse } from "csv-parse/sync";
import { cleanBytes } from "../../../core/clean-text.ts";
import { least } from "../../../core/collections.ts";
import { UsageError } from "../../../core/errors.ts";
import { keyOf } from "./names.ts";
import type { Table } from "./sheet.ts";

const WORKBOOK_STARTS = ["504b0304", "d0cf11e0"];

/** Excel's plain "CSV" is in the machine's code page, and does not say which. The commonest is taken. */
export function textOf(raw: Buffer, file: string): { text: string; encoding: string } {
  if (WORKBOOK_STARTS.includes(raw.toString("hex", 0, 4)))
    throw new UsageError(
      `${file} is a workbook or a zip, and no CSV.\nGive the sheet as it was downloaded, or save it as CSV UTF-8.`,
    );
  const bytes = cleanBytes(raw, file);
  const encoding = isUtf8(bytes) ? "utf-8" : "windows-1252";
  // Without `stream`, some versions of Node read windows-1252 as Latin-1.
  return { text: new TextDecoder(encoding).decode(bytes, { stream: true }), encoding };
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
