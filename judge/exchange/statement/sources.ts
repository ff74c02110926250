// A problem's statements as they leave the workspace: with their placeholders filled, and with the files that they refer to.
import { extname, isAbsolute, join } from "node:path";
import { addNew } from "../../core/collections.ts";
import type { Problem } from "../../problem/problem.ts";
import type { Workspace } from "../../problem/workspace.ts";
import { isFile, readText } from "../../store/files.ts";
import type { FileBody } from "../draft.ts";
import type { Remarker } from "../remarks.ts";
import { asLatex } from "./as-latex.ts";
import { printedStatementsOf, type StatementFile } from "./files.ts";
import { withoutComments } from "./placeholders/find.ts";
import { filledSource } from "./read.ts";
import { ReferenceReader } from "./references.ts";

/** Whether a file beside problem.yaml may go where contestants see it. A refusal is remarked on. */
export type IsPublic = (file: string) => boolean;

export interface Publishing {
  readonly workspace: Workspace;
  readonly problem: Problem;
  readonly isPublic: IsPublic;
  readonly remark: Remarker;
}

/** `edit` changes a source's text. A file that nothing changes goes out as it lies. */
export function bodyOf(
  { workspace, problem }: Publishing,
  { file, kind, language }: StatementFile,
  edit: (text: string, kind: "md" | "tex") => string,
): FileBody {
  const path = join(workspace.problemFolder(problem.id), file);
  if (kind === "pdf") return path;
  const written = readText(path, workspace.show(path));
  const text = edit(
    filledSource({ text: written, file: workspace.show(path), kind, language }, problem).text,
    kind,
  );
  return text === written ? path : Buffer.from(text);
}

/** Gives what a statement refers to, and what those files refer to in turn, by their names in the problem's folder. */
export function referredFiles(
  publishing: Publishing,
  statement: StatementFile,
  edit: Parameters<typeof bodyOf>[2],
): Map<string, FileBody> {
  const { workspace, problem, isPublic, remark } = publishing;
  const source = workspace.problemFolder(problem.id);
  const reader = new ReferenceReader();
  const files = new Map<string, FileBody>();
  const seen = new Set([statement.file]);
  const waiting: [file: string, isTex?: boolean][] = [[statement.file]];
  for (const [from, isFromTex] of waiting)
    for (const { typed, paths, isTex } of reader.referencesIn(
      from,
      () => readText(join(source, from)),
      isFromTex,
    )) {
      const file = paths.find(
        (path) => !/^\.\.\/|\0/.test(path) && !isAbsolute(path) && isFile(join(source, path)),
      );
      if (file === undefined) {
        // A formula such as a[i](x) looks like a link.
        if (extname(from) !== ".md" || /\.[a-z]|\//i.test(typed))
          remark(typed, `${from} refers to it, but it is no file in the problem's folder`);
      } else if (addNew(seen, file) && isPublic(file)) {
        files.set(
          file,
          isTex ? bodyOf(publishing, { ...statement, file, kind: "tex" }, edit) : join(source, file),
        );
        waiting.push([file, isTex]);
      }
    }
  return files;
}

/**
 * Gives the statements for contestants' own hands. Markdown loses its comments. LaTeX has many more ways to hide a
 * text, so it is written anew from what it shows.
 */
export function publicStatementFiles(publishing: Publishing): Map<string, FileBody> {
  const { workspace, problem, isPublic } = publishing;
  const all = printedStatementsOf(workspace, problem.id).filter(({ file }) => isPublic(file));
  return new Map(
    all.flatMap((statement) => {
      const isTex = statement.kind === "tex";
      const files = isTex
        ? new Map<string, FileBody>()
        : referredFiles(publishing, statement, withoutComments);
      const body = isTex
        ? Buffer.from(asLatex(publishing, statement, files))
        : bodyOf(publishing, statement, withoutComments);
      return [...files.set(statement.file, body)];
    }),
  );
}
