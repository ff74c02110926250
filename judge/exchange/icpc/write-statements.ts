import { extname, isAbsolute, join } from "node:path";
import { addNew } from "../../core/collections.ts";
import { isFile, namesIn, readText } from "../../store/files.ts";
import { ReferenceReader } from "../statement-references.ts";
import { ignoredPart, STATEMENT_NAME } from "./format.ts";
import { escapeTex, texFrom } from "./tex.ts";
import { BAD_NAME, type Writing } from "./writing.ts";

/** Whether a file beside problem.yaml may go where contestants see it. A refusal is remarked on. */
export type IsPublic = (file: string) => boolean;

const OWN_NAME = /^statement(?:\.([a-z]{2,3}(?:-[A-Z]{2})?))?\.(md)$/;

/** A file such as problem.sol.tex has a statement's name, but names no language. */
function statementCalled(file: string): { language: string; kind: string } | undefined {
  const [, language = "en", kind] = OWN_NAME.exec(file) ?? STATEMENT_NAME.exec(file) ?? [];
  const names = new Intl.DisplayNames("en", { type: "language", fallback: "none" });
  return kind !== undefined && names.of(language) ? { language, kind } : undefined;
}

/** Copies what a statement refers to, and what those files refer to in turn. */
function putReferred(writing: Writing, folder: string, statement: string, isPublic: IsPublic): void {
  const { services, problem, files, remark } = writing;
  const source = services.workspace.problemFolder(problem.id);
  const reader = new ReferenceReader();
  const seen = new Set([statement]);
  const waiting: [file: string, isTex?: boolean][] = [[statement]];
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
        if (ignoredPart(file) !== undefined) remark(services.workspace.show(join(source, file)), BAD_NAME);
        files.set(`${folder}/${file}`, join(source, file));
        waiting.push([file, isTex]);
      }
    }
}

/** Returns the languages that the package has statements in. */
export function writeStatements(writing: Writing, isPublic: IsPublic): string[] {
  const { services, problem, format, files, remark } = writing;
  const source = services.workspace.problemFolder(problem.id);
  const folder = format === "legacy" ? "problem_statement" : "statement";
  const languages = new Set<string>();
  const putMarkdown = (language: string, text: string): void => {
    const isTex = format === "legacy";
    const title = problem.title.replaceAll("\n", " ");
    const heading = `${escapeTex(title) === title ? "" : `%% plainproblemname: ${title}\n`}\\problemname{${escapeTex(title)}}\n\n`;
    if (isTex)
      remark(folder, "legacy has no Markdown, so the statement is turned into plain LaTeX; look it over");
    files.set(
      `${folder}/problem.${language}.${isTex ? "tex" : "md"}`,
      Buffer.from(isTex ? heading + texFrom(text) : text),
    );
  };
  const places = new Set<string>();
  // Where two would go to one place, statement.md counts.
  for (const file of namesIn(source).toSorted().toReversed()) {
    const path = join(source, file);
    const { language = "", kind } = statementCalled(file) ?? {};
    const place = `${folder}/problem.${language}.${kind === "md" && format === "legacy" ? "tex" : kind}`;
    if (kind === undefined || !isFile(path) || !isPublic(file) || !addNew(places, place)) continue;
    // The system that shows a statement puts the title above it.
    if (kind === "md")
      putMarkdown(language, readText(path).replace(OWN_NAME.test(file) ? /^# .*\n+/ : "", ""));
    else files.set(place, path);
    writing.used.add(path);
    languages.add(language);
    putReferred(writing, folder, file, isPublic);
  }
  if (languages.size > 0) return [...languages].toSorted();
  remark(folder, "the format needs a statement, and the problem has none, so it is empty");
  putMarkdown("en", "");
  return ["en"];
}
