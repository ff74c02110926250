// Adds the code of a notebook, or of an answer that was typed into Moodle or Canvas, to a student's files.
import { dirname, extname, join, relative } from "node:path";
import { sumOf } from "../../../core/collections.ts";
import { formatSize } from "../../../core/units.ts";
import type { Language } from "../../../program/language.ts";
import { isNotebook, type FileNames, type HandedFile } from "../handed-file.ts";
import type { NoProgram } from "./cell.ts";
import { withMade } from "./copies.ts";
import { labelOf } from "./labels.ts";
import { readNotebook } from "./notebook.ts";
import { SourceMaker, withParts } from "./sources.ts";

/** Other programs come before a text. In an assignment it may still hold another exercise, so it is its own part. */
function withItselfAsPart(file: HandedFile, { path }: FileNames): HandedFile {
  const own = join(dirname(path), relative(dirname(path), file.path).replace(/\.html?(?=[./])/i, " code"));
  return file.parts || own === file.path ? file : withParts(file, [{ ...file, path: own }]);
}

/** Gives a script its parts, if comments such as "Exercise 2" name each of them. */
export function cutAtComments(file: HandedFile, languages: readonly Language[]): HandedFile {
  const cell = { code: file.text ?? "", ending: extname(file.path), place: "block 1", line: 1, notes: [] };
  const parts = new SourceMaker(file, languages).sourcesOf([cell]).at(0)?.parts ?? [];
  return withParts(file, parts.every(({ heading = "" }) => labelOf(heading)?.isNamed) ? parts : []);
}

export async function withCodeOf(
  text: string,
  from: FileNames,
  files: readonly HandedFile[],
  languages: readonly Language[],
  mostBytes: number,
): Promise<HandedFile[] | NoProgram> {
  const isText = !isNotebook(from.shown);
  const cells = isText
    ? (await import("./typed-text.ts")).readTypedText(text, languages)
    : readNotebook(text, languages);
  if ("why" in cells) return cells;
  const size = sumOf(cells, ({ code }) => code.length);
  if (size > mostBytes)
    return {
      why: `is too large: it has ${formatSize(size)} of code, and the limit is ${formatSize(mostBytes)}`,
      isBroken: true,
    };
  const made = new SourceMaker(from, languages).sourcesOf(cells);
  if (made.length === 0)
    return {
      why: isText ? "holds no code in a language that the judge knows" : "has no cell with code to run",
    };
  const isBesideOthers = isText && files.some(({ isSource }) => isSource);
  return withMade(
    files,
    isBesideOthers ? made.map((file) => withItselfAsPart(file, from)) : made,
    cells,
    languages,
  );
}
