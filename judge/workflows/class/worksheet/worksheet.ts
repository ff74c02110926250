// Marks go back in the learning system's own sheet. All that can be wrong with it is found before anything is judged.
import { basename } from "node:path";
import { UsageError } from "../../../core/errors.ts";
import { stemOf } from "../../../store/paths.ts";
import type { Student } from "../students.ts";
import { canvasSheet, type ColumnHints } from "./canvas-sheet.ts";
import { matchStudents, type Match } from "./match.ts";
import { moodleSheet } from "./moodle-sheet.ts";
import type { Sheet } from "./sheet.ts";
import { tableOf, textOf } from "./table.ts";

export interface Worksheet {
  readonly sheet: Sheet;
  readonly matches: readonly Match[];
  readonly warnings: readonly string[];
}

const MOST_SHOWN = 5;

/** Groups keep their names from one assignment to the next. Only the files' names tell: Course-Title-81, after "Grades-". */
function isOfAnotherAssignment(file: string, handIns: string): boolean {
  const form = /^([^-]+)-.+-(\d+)(?: ?\(\d+\))?$/;
  const [ofSheet, ofHandIns] = [stemOf(basename(file)).replace(/^[^-]*-/, ""), handIns].map((name) =>
    form.exec(name),
  );
  return ofSheet !== null && ofSheet[1] === ofHandIns?.[1] && ofSheet[2] !== ofHandIns[2];
}

function refuseStrangeSheet(file: string, handIns: string, matches: readonly Match[]): void {
  const advice = "Download the sheet of the assignment that these hand-ins are from.";
  if (matches.some(({ isGroup }) => isGroup) && isOfAnotherAssignment(file, handIns))
    throw new UsageError(
      `${file} is of another assignment than ${handIns}: the numbers that end their names differ.\n${advice}`,
    );
  const strangers = matches.filter(({ reason }) => reason !== undefined);
  const found = matches.length - strangers.length;
  if (found > 0 && found >= strangers.filter(({ hasOtherId }) => hasOtherId).length) return;
  throw new UsageError(
    [
      `${file} seems to be of another assignment or class: it has a row for ${found === 0 ? "none" : `only ${found}`} of the hand-ins.`,
      ...strangers.slice(0, MOST_SHOWN).map(({ student, reason }) => `${student}: ${reason}.`),
      advice,
    ].join("\n"),
  );
}

/** `file` is what the teacher called it. */
export function openWorksheet(
  bytes: Buffer,
  file: string,
  students: readonly Student[],
  hints: ColumnHints,
): Worksheet {
  const { text, encoding } = textOf(bytes, file);
  const table = tableOf(text, file);
  const sheet = canvasSheet(table, file, hints) ?? moodleSheet(table, file);
  if (!sheet)
    throw new UsageError(
      `${file} is neither Moodle's grading worksheet nor Canvas's gradebook export, or it has no students.\n` +
        `In Moodle, use the assignment's "Download grading worksheet". In Canvas, use "Export" in Grades.`,
    );
  if (sheet.system === "moodle" && hints.column !== undefined && hints.column !== table[0][sheet.column])
    throw new UsageError(
      `--column chooses among Canvas's assignments, and ${file} is from Moodle.\nLeave it out.`,
    );
  // An empty folder is no hand-in.
  const present = students.filter(({ uploads }) => uploads.some(({ path }) => !path.endsWith("/")));
  const matches = matchStudents(sheet, present);
  // In another code page, names that do not fit would be written back damaged too.
  const misread = matches.find(({ student, reason }) => reason !== undefined && /\P{ASCII}/u.test(student));
  if (encoding !== "utf-8" && misread)
    throw new UsageError(
      `${file} is not in UTF-8, and the name ${misread.student} cannot be read in it.\nSave it as CSV UTF-8, or give the sheet as it was downloaded.`,
    );
  refuseStrangeSheet(file, hints.handIns, matches);
  const warnings = [
    encoding === "utf-8"
      ? []
      : `${file} is not in UTF-8, and was read as ${encoding}.\nIf a name or a comment looks wrong, save it as CSV UTF-8.`,
    matches.flatMap(({ student, reason }) =>
      reason === undefined ? [] : `${student} gets no mark in ${file}: ${reason}.`,
    ),
  ].flat();
  return { sheet, matches, warnings };
}
