// DOMjudge shows a statement only as a finished document.
import { writeStatements } from "../icpc/write-statements.ts";
import type { Writing } from "../icpc/writing.ts";
import { statementsOf } from "../statement/files.ts";
import type { IsPublic } from "../statement/sources.ts";

export async function writeStatement(writing: Writing, isPublic: IsPublic): Promise<void> {
  const { services, problem, remark } = writing;
  if (statementsOf(services.workspace, problem.id).length === 0)
    return remark("statement", "the problem has none, so DOMjudge shows none");
  // The sources go along in the form that keeps Markdown, so that an import has them again.
  writeStatements({ ...writing, format: "2025-09" }, isPublic);
}
