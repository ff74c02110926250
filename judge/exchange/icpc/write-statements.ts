import { join } from "node:path";
import { isFile, readText } from "../../store/files.ts";
import { listFiles } from "../../store/walk.ts";
import { STATEMENT_NAME } from "./format.ts";
import { escapeTex, texFrom } from "./tex.ts";
import type { Writing } from "./writing.ts";

/** Returns the languages that the package has statements in. */
export function writeStatements({ services, problem, format, files, remark }: Writing): string[] {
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
    languages.add(language);
  };
  for (const file of listFiles(source)) {
    const [, language = "en", kind] = STATEMENT_NAME.exec(file) ?? [];
    if (kind === "md") putMarkdown(language, readText(join(source, file)));
    else if (kind !== undefined) {
      files.set(`${folder}/problem.${language}.${kind}`, join(source, file));
      languages.add(language);
    } else if (/\.(png|jpe?g|svg|pdf|tex)$/i.test(file)) files.set(`${folder}/${file}`, join(source, file));
  }
  const own = join(source, "statement.md");
  // The system that shows a statement puts the title above it.
  if (isFile(own)) putMarkdown("en", readText(own).replace(/^# .*\n+/, ""));
  if (languages.size === 0) {
    remark(folder, "the format needs a statement, and the problem has none, so it is empty");
    putMarkdown("en", "");
  }
  return [...languages];
}
