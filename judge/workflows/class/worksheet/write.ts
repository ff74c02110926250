// A filled sheet, in the form that both imports take by default: UTF-8, with commas.
import { stringify } from "csv-stringify/sync";
import type { Sheet, Table } from "./sheet.ts";

/** A number, a telephone number, Moodle's "-" and Canvas's own ="…" around a name are none. */
const FORMULA = /^(?![+-][\d\s.,]*$|="[^"]*"$)\s*[=+@-]/;

/** Only a cell that the import does not store may change. It may hold what a student typed. */
function guarded(cell: string, system: Sheet["system"]): string {
  // Moodle's import loses its place in the file at a backslash before a quote, which is common in a typed program.
  const readable = system === "moodle" ? cell.replace(/\\(?="|$)/g, "\\ ") : cell;
  return FORMULA.test(readable) ? `'${readable}` : readable;
}

export function csvOf({ system, isImported }: Sheet, [header, ...rows]: Table): string {
  const cells = rows.map((row) => row.map((cell, at) => (isImported(at) ? cell : guarded(cell, system))));
  return stringify([header, ...cells], {
    // The mark tells Excel that it is UTF-8. Canvas would take it for a part of "LastName", and refuse the header.
    bom: header[0] !== "LastName",
    // Where a spreadsheet splits at semicolons, the rest of a name would start a cell of its own.
    quoted_match: /[;\t]/,
  });
}
