// This holds a problem's statements to `input`.
import { statSync } from "node:fs";
import { join } from "node:path";
import type { Problem } from "../../problem/problem.ts";
import type { Workspace } from "../../problem/workspace.ts";
import { wrongBounds, type WrongBound } from "../../statement/index.ts";
import { readText } from "../../store/files.ts";
import { MOST_STATEMENT_BYTES } from "../from-statement/file.ts";
import { printedStatementsOf, type StatementFile } from "./files.ts";
import { withoutPlaceholders } from "./placeholders/without.ts";

export function wrongBoundsIn(
  workspace: Workspace,
  problem: Problem,
  { file, kind }: StatementFile,
): WrongBound[] {
  const { id, writtenInput: input, signature, checking } = problem;
  const path = join(workspace.problemFolder(id), file);
  // An interactor's cases are not what the statement tells solutions about.
  if (
    !input ||
    checking.kind === "interactive" ||
    kind === "pdf" ||
    statSync(path).size > MOST_STATEMENT_BYTES
  )
    return [];
  const subtasks = problem.subtasks.flatMap(({ bounds }) => bounds ?? []);
  const unfilled = withoutPlaceholders({ text: readText(path, workspace.show(path)), kind });
  return wrongBounds({ ...unfilled, file: workspace.show(path), kind }, { input, signature, subtasks });
}

export function wrongBoundsOf(workspace: Workspace, problem: Problem): WrongBound[] {
  return printedStatementsOf(workspace, problem.id).flatMap((statement) =>
    wrongBoundsIn(workspace, problem, statement),
  );
}

export function describeWrongBound({ bound, inStatement, inInput }: WrongBound): string {
  return `This has ${inStatement} for {{${bound}}}, and input has ${inInput}.`;
}
