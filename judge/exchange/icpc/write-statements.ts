import { join } from "node:path";
import { addNew } from "../../core/collections.ts";
import { readBytes, readText } from "../../store/files.ts";
import type { FileBody } from "../draft.ts";
import { asLatex, remarkOnFaults, texHeading } from "../statement/as-latex.ts";
import { statementsOf } from "../statement/files.ts";
import { StatementFolder } from "../statement/folder.ts";
import { placeholdersIn } from "../statement/placeholders.ts";
import { readStatementFile } from "../statement/read.ts";
import { bodyOf, referredFiles, type IsPublic, type Publishing } from "../statement/sources.ts";
import { ignoredPart } from "./format.ts";
import { BAD_NAME, type Writing } from "./writing.ts";

/** The format has its own word for the place of the samples. */
function withSamplesPlaced(text: string, kind: "md" | "tex"): string {
  return placeholdersIn({ text, kind, file: "", language: "en" })
    .filter(({ name }) => name === "samples")
    .reduceRight(
      (sofar, { start, end }) =>
        sofar.slice(0, start) +
        (kind === "md" ? "{{remainingsamples}}" : "\\remainingsamples{}") +
        sofar.slice(end),
      text,
    );
}

/** Legacy's tools lack the commands that place samples, and show all of those last. */
function withSampleCommands(body: FileBody, referred: ReadonlyMap<string, FileBody>): FileBody {
  const bytesOf = (each: FileBody): Buffer => (typeof each === "string" ? readBytes(each) : each);
  const texts = [body, ...[...referred].flatMap(([name, each]) => (name.endsWith(".tex") ? [each] : []))];
  const definitions = ["\\nextsample", "\\remainingsamples"]
    .filter((command) => texts.some((each) => bytesOf(each).includes(command)))
    .map((command) => `\\providecommand{${command}}{}\n`);
  return definitions.length > 0 ? Buffer.concat([Buffer.from(definitions.join("")), bytesOf(body)]) : body;
}

/** Returns the languages that the package has statements in. */
export function writeStatements(writing: Writing, isPublic: IsPublic): string[] {
  const { services, problem, format, files, remark, used } = writing;
  const { workspace } = services;
  const publishing: Publishing = { workspace, problem, isPublic, remark };
  const source = workspace.problemFolder(problem.id);
  const isLegacy = format === "legacy";
  const folder = isLegacy ? "problem_statement" : "statement";
  const languages = new Set<string>();
  const places = new Set<string>();
  const all = statementsOf(workspace, problem.id);
  for (const statement of all) {
    const { file, language, kind } = statement;
    const place = `${folder}/problem.${language}.${kind === "md" && isLegacy ? "tex" : kind}`;
    if (!isPublic(file) || !addNew(places, place)) continue;
    const referred = referredFiles(publishing, statement, withSamplesPlaced);
    for (const each of [file, ...referred.keys()]) used.add(join(source, each));
    let body = bodyOf(publishing, statement, withSamplesPlaced);
    const hasSvg =
      kind === "tex" &&
      /^[^%\n]*\\(includegraphics|illustration)\b.*\.svg\}/im.test(readText(join(source, file)));
    if (hasSvg || (kind === "md" && isLegacy)) {
      const cause = hasSvg
        ? "TeX shows no SVG, so the statement is written anew"
        : "legacy has no Markdown, so the statement is turned into LaTeX";
      remark(folder, `${cause}; look it over`);
      body = Buffer.from(asLatex(publishing, statement, referred));
    } else if (kind === "md" && file.startsWith("statement.")) {
      remarkOnFaults(readStatementFile(new StatementFolder(workspace, problem), problem, statement), remark);
      // The system that shows a statement puts the title above it.
      body = Buffer.from(
        (typeof body === "string" ? readText(body) : body.toString()).replace(/^# .*\n+/, ""),
      );
    }
    for (const [name, each] of referred) {
      if (ignoredPart(name) !== undefined) remark(workspace.show(join(source, name)), BAD_NAME);
      files.set(`${folder}/${name}`, each);
    }
    files.set(place, isLegacy && kind !== "pdf" ? withSampleCommands(body, referred) : body);
    languages.add(language);
  }
  if (languages.size > 0) return [...languages].toSorted();
  remark(folder, "the format needs a statement, and the problem has none, so it is empty");
  files.set(
    `${folder}/problem.en.${isLegacy ? "tex" : "md"}`,
    Buffer.from(isLegacy ? texHeading(problem.title) : ""),
  );
  return ["en"];
}
