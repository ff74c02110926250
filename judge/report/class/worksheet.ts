// What became of a learning system's sheet. Every list is whole, since each name in it needs a look.
import { groupBy } from "../../core/collections.ts";
import { formatCount } from "../../core/units.ts";
import type { WorksheetResult } from "../../workflows/class/worksheet/fill.ts";
import { SYSTEM_NAMES } from "../../workflows/class/worksheet/sheet.ts";
import { inline, paragraph, stack, type Look } from "../text.ts";

/** `hasZip` says that there is feedback to upload too. */
export function renderWorksheet(result: WorksheetResult, look: Look, hasZip: boolean): string[] {
  const { system, column, maximum, marks, missing, kept, unmatched } = result;
  const list = (title: string, lines: readonly string[]): string[] =>
    lines.length === 0 ? [] : [title, ...lines.flatMap((line) => paragraph(inline(line), look, "  "))];
  const namesakes = groupBy([...marks, ...missing, ...kept], ({ student }) => student);
  const nameOf = ({ student, id }: { student: string; id?: string }): string =>
    id !== undefined && namesakes.get(student)!.length > 1 ? `${student} (${id})` : student;
  const withReason = (each: { student: string; reason: string }): string => `${nameOf(each)}: ${each.reason}`;
  return stack(
    "",
    paragraph(
      inline(
        `${SYSTEM_NAMES[system]}'s sheet has ${formatCount(marks.length, "mark")} out of ${maximum}, in the column "${column}".`,
      ),
      look,
    ),
    list("These handed in nothing, and got no mark:", missing.map(nameOf)),
    list("These got 0, since nothing was judged:", marks.filter(({ unjudged }) => unjudged).map(nameOf)),
    list(
      "These had another mark:",
      marks.flatMap((each) =>
        each.was === undefined ? [] : `${nameOf(each)}: ${each.was}, now ${each.mark}`,
      ),
    ),
    list("These cells are as they were:", kept.map(withReason)),
    list("These hand-ins have no row, so their marks are not in the sheet:", unmatched.map(withReason)),
    system === "moodle" &&
      hasZip &&
      paragraph(
        "Upload the sheet before the feedback, or Moodle takes it for out of date and passes over its marks.",
        look,
      ),
  );
}
