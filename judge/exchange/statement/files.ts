// Which files beside problem.yaml are statements.
import { join } from "node:path";
import { groupBy } from "../../core/collections.ts";
import type { Workspace } from "../../problem/workspace.ts";
import { isFile, namesIn } from "../../store/files.ts";
import { STATEMENT_NAME } from "../icpc/format.ts";

export interface StatementFile {
  /** This is its name in the problem's folder. */
  readonly file: string;
  readonly language: string;
  readonly kind: "md" | "tex" | "pdf";
}

const OWN_NAME = /^statement(?:\.([a-z]{2,3}(?:-[A-Z]{2})?))?\.(md|tex)$/;
const KINDS = ["tex", "md", "pdf"] as const;

/** Of those in one language, the one that counts comes first. Our own names come before a package's, and a PDF is last. */
export function statementsOf(workspace: Workspace, id: string): StatementFile[] {
  const folder = workspace.problemFolder(id);
  const languages = new Intl.DisplayNames("en", { type: "language", fallback: "none" });
  const all = namesIn(folder)
    .toSorted()
    .flatMap((file) => {
      const [, language = "en", ending] = OWN_NAME.exec(file) ?? STATEMENT_NAME.exec(file) ?? [];
      const kind = KINDS.find((each) => each === ending);
      // A file such as problem.sol.tex has a statement's name, but names no language.
      return kind && languages.of(language) && isFile(join(folder, file)) ? { file, language, kind } : [];
    });
  const rankOf = ({ file, kind }: StatementFile): number =>
    OWN_NAME.test(file) ? Number(kind === "tex") : 2 + KINDS.indexOf(kind);
  return all.toReversed().toSorted((a, b) => rankOf(a) - rankOf(b));
}

/** Gives the one that counts in each language. */
export function printedStatementsOf(workspace: Workspace, id: string): StatementFile[] {
  return Array.from(
    groupBy(statementsOf(workspace, id), ({ language }) => language).values(),
    ([first]) => first,
  );
}

/** With no language, it is the English one, or else the first that there is. */
export function statementIn(workspace: Workspace, id: string, language?: string): StatementFile | undefined {
  const all = statementsOf(workspace, id);
  const wanted = (language ?? "en").toLowerCase();
  return (
    all.find((each) => each.language.toLowerCase() === wanted) ??
    all.find((each) => each.language.split("-")[0] === wanted) ??
    (language === undefined ? all.at(0) : undefined)
  );
}
