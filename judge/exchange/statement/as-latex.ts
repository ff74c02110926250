// A statement written anew as LaTeX, with just what it shows.
import { join } from "node:path";
import { formatPlace, JudgeError } from "../../core/errors.ts";
import type { Problem } from "../../problem/problem.ts";
import type { Workspace } from "../../problem/workspace.ts";
import {
  escapeTex,
  latexOf,
  plainText,
  withoutTitle,
  type Image,
  type Reading,
  type TexPicture,
} from "../../statement/index.ts";
import type { FileBody } from "../draft.ts";
import { ignoredPart } from "../icpc/format.ts";
import type { Remarker } from "../remarks.ts";
import type { StatementFile } from "./files.ts";
import { StatementFolder } from "./folder.ts";
import { loadPicture } from "./pictures.ts";
import { readStatementFile } from "./read.ts";
import { Typst } from "./typst.ts";

const TEX_PICTURE = /\.(png|jpe?g|pdf)$/i;

export function texHeading(title: string): string {
  const line = title.replace(/\s+/g, " ").trim();
  return `${escapeTex(line) === line ? "" : `%% plainproblemname: ${line}\n`}\\problemname{${escapeTex(line)}}\n\n`;
}

/** Another system shows the statement, and may take what the judge does not. */
export function remarkOnFaults({ faults }: Reading, remark: Remarker): void {
  for (const { place, message } of faults) remark(formatPlace(place), message.split("\n")[0]);
}

/** A PNG has its width at a fixed place. */
function texPicture(name: string, bytes: Buffer): TexPicture {
  if (!/\.png$/i.test(name)) return { name, pixels: undefined };
  return { name, pixels: bytes.length >= 20 ? bytes.readUInt32BE(16) : 0 };
}

/** It adds the pictures to `files`. One that TeX cannot take as it is gets another name or form there. */
export function asLatex(
  { workspace, problem, remark }: { workspace: Workspace; problem: Problem; remark: Remarker },
  statement: StatementFile,
  files: Map<string, FileBody>,
): string {
  const folder = new StatementFolder(workspace, problem);
  const reading = readStatementFile(folder, problem, statement);
  remarkOnFaults(reading, remark);
  let count = 0;
  const placed = (image: Image): TexPicture => {
    const file = image.typed.includes(":") ? undefined : folder.find(image.paths, image.place);
    if (file !== undefined && ignoredPart(file) === undefined && TEX_PICTURE.test(file)) {
      files.set(file, join(workspace.problemFolder(problem.id), file));
      return texPicture(file, folder.bytes(file));
    }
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
  const { title, body } = withoutTitle(reading.nodes);
  const own = title && statement.language !== "en" ? plainText(title) : problem.title;
  return `${texHeading(own)}${latexOf(body, pictureFor)}\n`;
}
