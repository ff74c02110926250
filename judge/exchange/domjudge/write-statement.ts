// DOMjudge shows a statement only as a finished document.
import { join } from "node:path";
import { listNames } from "../../core/names.ts";
import type { Services } from "../../grade/services.ts";
import type { Contest } from "../../problem/contest.ts";
import { writeStatements } from "../icpc/write-statements.ts";
import type { Writing } from "../icpc/writing.ts";
import type { Remarker } from "../remarks.ts";
import { statementIn } from "../statement/files.ts";
import { canPrintPdf, printBooklet, printStatement, type PrintOptions } from "../statement/print.ts";
import type { IsPublic } from "../statement/sources.ts";

function printableKind(what: string, remark: Remarker): PrintOptions["kind"] {
  if (canPrintPdf()) return "pdf";
  remark(
    what,
    "it is a page, since the PDF library is missing; get that with: npm install --include=optional",
  );
  return "html";
}

export async function writeStatement(writing: Writing, isPublic: IsPublic, label?: string): Promise<void> {
  const { services, problem, files, remark } = writing;
  const statement = statementIn(services.workspace, problem.id);
  if (!statement) return remark("statement", "the problem has none, so DOMjudge shows none");
  // The sources go along in the form that keeps Markdown, so that an import has them again.
  const languages = writeStatements({ ...writing, format: "2025-09" }, isPublic);
  const { file, language } = statement;
  if (!isPublic(file)) return;
  if (languages.length > 1) remark("statement", `DOMjudge shows only one, which is ${file}`);
  if (statement.kind === "pdf") {
    files.set("problem.pdf", join(services.workspace.problemFolder(problem.id), file));
    return;
  }
  const kind = printableKind("statement", remark);
  files.set(`problem.${kind}`, await printStatement(services, problem.id, { kind, language, label }));
}

/** Gives the booklet under the name that DOMjudge's script looks for, or nothing if it cannot be whole. */
export async function bookletFiles(
  services: Services,
  contest: Contest,
  remark: Remarker,
): Promise<[name: string, body: Buffer][]> {
  const lacking = contest.problems.filter(({ id }) => {
    const statement = statementIn(services.workspace, id);
    return !statement || (statement.kind === "pdf" && !canPrintPdf());
  });
  if (lacking.length > 0) {
    const names = listNames(lacking.map(({ id }) => id));
    remark("booklet", `there is none, for want of a statement that can be printed in ${names}`);
    return [];
  }
  const kind = printableKind("booklet", remark);
  return [
    [kind === "pdf" ? "problemset.pdf" : "contest.html", await printBooklet(services, contest, { kind })],
  ];
}
