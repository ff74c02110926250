import { join } from "node:path";
import { addNew } from "../../core/collections.ts";
import { formatPlace, JudgeError } from "../../core/errors.ts";
import {
  escapeTex,
  latexOf,
  plainText,
  withoutTitle,
  type Image,
  type TexPicture,
} from "../../statement/index.ts";
import { readText } from "../../store/files.ts";
import type { FileBody } from "../draft.ts";
import { statementsOf, type StatementFile } from "../statement/files.ts";
import { StatementFolder } from "../statement/folder.ts";
import { loadPicture } from "../statement/pictures.ts";
import { placeholdersIn } from "../statement/placeholders.ts";
import { readStatementFile } from "../statement/read.ts";
import { bodyOf, referredFiles, type IsPublic, type Publishing } from "../statement/sources.ts";
import { Typst } from "../statement/typst.ts";
import { ignoredPart } from "./format.ts";
import { BAD_NAME, type Writing } from "./writing.ts";

const TEX_PICTURE = /\.(png|jpe?g|pdf)$/i;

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

function texHeading(title: string): string {
  const line = title.replace(/\s+/g, " ").trim();
  return `${escapeTex(line) === line ? "" : `%% plainproblemname: ${line}\n`}\\problemname{${escapeTex(line)}}\n\n`;
}

/** A PNG has its width at a fixed place. */
function texPicture(name: string, bytes: Buffer): TexPicture {
  if (!/\.png$/i.test(name)) return { name, pixels: undefined };
  return { name, pixels: bytes.length >= 20 ? bytes.readUInt32BE(16) : 0 };
}

/** `files` holds what the statement refers to. A picture that TeX cannot take as it is gets another name or form there. */
function asLatex(
  { services, problem, remark }: Writing,
  statement: StatementFile,
  files: Map<string, FileBody>,
): string {
  const folder = new StatementFolder(services.workspace, problem);
  const { nodes, faults } = readStatementFile(folder, problem, statement);
  for (const { place, message } of faults) remark(formatPlace(place), message.split("\n")[0]);
  let count = 0;
  const placed = (image: Image): TexPicture => {
    const file = image.typed.includes(":") ? undefined : folder.find(image.paths, image.place);
    if (file !== undefined && ignoredPart(file) === undefined && TEX_PICTURE.test(file))
      return texPicture(file, folder.bytes(file));
    const picture = loadPicture(folder, image);
    const isTaken = TEX_PICTURE.test(`.${picture.format}`);
    const bytes = isTaken
      ? picture.bytes
      : new Typst(`Turning ${image.typed} into a picture for TeX`, "Or save it as PNG.").pictureAsPdf(
          picture,
          image.place,
        );
    const name = `picture-${statement.language}-${++count}.${isTaken ? picture.format.replace("jpeg", "jpg") : "pdf"}`;
    if (file !== undefined) files.delete(file);
    files.set(name, bytes);
    return texPicture(name, bytes);
  };
  const pictureFor = (image: Image): TexPicture | undefined => {
    try {
      return placed(image);
    } catch (error) {
      if (!(error instanceof JudgeError)) throw error;
      remark(formatPlace(image.place), `a picture is left out. ${error.message.split("\n")[0]}`);
      return undefined;
    }
  };
  const { title, body } = withoutTitle(nodes);
  const own = title && statement.language !== "en" ? plainText(title) : problem.title;
  return `${texHeading(own)}${latexOf(body, pictureFor)}\n`;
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
    if (kind === "md" && isLegacy) {
      remark(folder, "legacy has no Markdown, so the statement is turned into LaTeX; look it over");
      body = Buffer.from(asLatex(writing, statement, referred));
    } else if (kind === "md" && file.startsWith("statement.")) {
      // The system that shows a statement puts the title above it.
      body = Buffer.from(
        (typeof body === "string" ? readText(body) : body.toString()).replace(/^# .*\n+/, ""),
      );
    }
    for (const [name, each] of referred) {
      if (ignoredPart(name) !== undefined) remark(workspace.show(join(source, name)), BAD_NAME);
      files.set(`${folder}/${name}`, each);
    }
    files.set(place, body);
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
