// `{{constraints}}` becomes a Markdown list, and `{{subtasks}}` a table.
import type { Constraints } from "../../../input/constraints.ts";
import { allOf, plainText, sentence } from "../../../input/wording/markdown.ts";
import type { Problem, Subtask } from "../../../problem/problem.ts";

export function constraintsList({ lines }: Constraints, { unread }: Problem): string[] {
  return [...lines, ...unread.map((text) => `- ${sentence(text)}`)];
}

const row = (cells: readonly string[]): string =>
  `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;

/** The globs name secret cases, so they are never shown. */
function boundsCell(subtask: Subtask, constraints: Constraints | undefined, inWords: boolean): string {
  const { bounds, globs, parts = [], scoring, grader } = subtask;
  const said = [
    (bounds && constraints?.narrower(bounds)) ?? "",
    globs.length > 0 && globs.every((glob) => glob.startsWith("sample/")) ? "Only samples" : "",
    parts.length > 0 ? `Made of ${allOf(parts.map(plainText))}` : "",
  ].filter((text) => text !== "");
  // Cases that are picked by name may keep to any bounds.
  const isKnown = bounds !== undefined || globs.every((glob) => /^\*+$/.test(glob));
  const all = said.join("; ") || (inWords && isKnown ? "No further constraints" : "—");
  return scoring === "sum" && !grader ? `${all} (each case scores by itself)` : all;
}

export function subtasksTable(
  constraints: Constraints | undefined,
  { subtasks }: Problem,
  inWords: boolean,
): string[] {
  const columns = subtasks.some(({ needs }) => needs.length > 0) ? 4 : 3;
  const rows = subtasks.map((subtask) => [
    plainText(subtask.name),
    String(subtask.points),
    boundsCell(subtask, constraints, inWords),
    subtask.needs.map(plainText).join(", "),
  ]);
  return [["Subtask", "Points", "Constraints", "Needs"], ["---", "---:", "---", "---"], ...rows].map(
    (cells) => row(cells.slice(0, columns)),
  );
}
