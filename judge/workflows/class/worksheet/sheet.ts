// A learning system's sheet of marks, as far as the judge must understand it.
import type { Layout } from "../owner.ts";

export type Table = readonly (readonly string[])[];

/** A student's row. */
export interface Row {
  /** Its place in the table. */
  readonly at: number;
  readonly id: string;
  /** Under Moodle's anonymous marking there is none. */
  readonly name?: string;
  /** Moodle's "Participant 11", in the teacher's language. */
  readonly identifier?: string;
  /** Other cells that may name the student, such as a login. */
  readonly aliases: readonly string[];
  /** It is set where Moodle's students hand in as groups. */
  readonly group?: string;
  readonly maximum: number;
  /** Why the cell of the mark must stay as it is. */
  readonly lock?: string;
}

export interface Sheet {
  readonly system: Exclude<Layout, "plain">;
  /** Its first row is the header. */
  readonly table: Table;
  /** It is the column of the marks. */
  readonly column: number;
  readonly rows: readonly Row[];
  readonly decimalSign: "." | ",";
  /** Whether the system's import stores what this column holds. */
  readonly isImported: (column: number) => boolean;
}

/** The last point or comma is the decimal sign, as it is to Canvas. Gives NaN for what is no number. */
export function numberIn(cell: string): number {
  const digits = cell.replace(/[\s'’]/g, "");
  return /^-?\d[\d.,]*$/.test(digits) ? Number(digits.replace(/[.,](?=.*[.,])/g, "").replace(",", ".")) : NaN;
}

/** Takes off what keeps a spreadsheet from reading a name as a formula: Moodle's ' and Canvas's ="…". */
export function textIn(cell: string): string {
  return cell.replace(/^'(?=\s*[=+@-])|^="(.*)"$/s, "$1").trim();
}

/** Gives undefined where no header matches. */
export function columnCalled([header]: Table, name: RegExp): number | undefined {
  const at = header.findIndex((cell) => name.test(cell.trim()));
  return at < 0 ? undefined : at;
}

export const SYSTEM_NAMES = { moodle: "Moodle", canvas: "Canvas" };

export function nameOf({ name, identifier, id }: Row): string {
  return name || (identifier ?? id);
}
