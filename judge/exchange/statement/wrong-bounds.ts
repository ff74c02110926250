// An audit holds each of a problem's statements to `input`.
import { statSync } from "node:fs";
import { join } from "node:path";
import type { Problem } from "../../problem/problem.ts";
import type { Workspace } from "../../problem/workspace.ts";
import { wrongBounds, type WrongBound } from "../../statement/index.ts";
import { readBytes } from "../../store/files.ts";
import { MOST_STATEMENT_BYTES } from "../from-statement/file.ts";
import { statementsOf } from "./files.ts";
import { withoutPlaceholders } from "./placeholders/without.ts";

export function wrongBoundsOf(workspace: Workspace, problem: Problem): WrongBound[] {
  const { id, writtenInput: input, signature, checking } = problem;
  // An interactor's cases are not what the statement tells solutions about.
  if (!input || checking.kind === "interactive") return [];
  const subtasks = problem.subtasks.flatMap(({ bounds }) => bounds ?? []);
  const all = statementsOf(workspace, id);
  return all.flatMap(({ file, language, kind }, at) => {
    const path = join(workspace.problemFolder(id), file);
    const counts = all.findIndex((other) => other.language === language) === at;
    if (kind === "pdf" || !counts || statSync(path).size > MOST_STATEMENT_BYTES) return [];
    const unfilled = withoutPlaceholders({ text: readBytes(path).toString(), kind });
    return wrongBounds({ ...unfilled, file: workspace.show(path), kind }, { input, signature, subtasks });
  });
}
