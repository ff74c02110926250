// Reads the cells of a Jupyter notebook, in version 3 or 4 of its format. Its stored outputs are never looked at.
import { basename, isAbsolute, normalize, extname } from "node:path";
import { shorten } from "../../../core/visible.ts";
import type { Language } from "../../../program/language.ts";
import { PYTHON_ENDING, type Cell, type NoProgram } from "./cell.ts";
import { readCell } from "./ipython.ts";
import { endingCalled } from "./signs.ts";

/** Nothing in the file can be trusted to have its shape. */
function at(value: unknown, ...keys: string[]): unknown {
  return keys.reduce((each, key) => (each as Record<string, unknown> | null | undefined)?.[key], value);
}

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

function sourceOf(cell: unknown): string | undefined {
  const pieces = [at(cell, "source") ?? at(cell, "input") ?? ""].flat();
  if (!pieces.every((each) => typeof each === "string")) return undefined;
  return pieces.join("").replace(/\r\n?/g, "\n").replace(/\n?$/, "\n");
}

/** Colab often gives only a kernel's name. Version 3 has the language in each cell. */
function languageNames(notebook: unknown, cells: readonly unknown[]): string[] {
  const metadata = at(notebook, "metadata");
  const stated = [
    at(metadata, "kernelspec", "language"),
    at(metadata, "language_info", "name"),
    at(metadata, "language_info", "file_extension"),
    at(metadata, "kernel_info", "language"),
    at(metadata, "language"),
    ...cells.map((cell) => at(cell, "language")),
    // A kernel of Python may be called anything, and R's is called ir.
    at(metadata, "kernelspec", "name") === "ir" ? "R" : undefined,
  ];
  return stated.filter((name): name is string => typeof name === "string" && name !== "");
}

/** A file that is written elsewhere, as in Colab's /content, is taken to lie beside the notebook. */
function besideIt(file: string): string {
  const path = normalize(file.replaceAll("\\", "/"));
  return isAbsolute(path) || /^(\.\.|~)/.test(path) ? basename(path) : path;
}

export function readNotebook(json: string, languages: readonly Language[]): Cell[] | NoProgram {
  if (json.trim() === "") return { why: "is empty" };
  const broken = (why: string): NoProgram => ({
    why: `is no notebook that Jupyter could open: ${why}`,
    isBroken: true,
  });
  let notebook: unknown;
  try {
    notebook = JSON.parse(json);
  } catch (error) {
    return broken(`its JSON is broken (${(error as Error).message.replace(/\s+/g, " ")})`);
  }
  const lists = [notebook, ...listOf(at(notebook, "worksheets"))].map((each) => at(each, "cells"));
  if (!lists.some(Array.isArray)) return broken("it has no list of cells");
  const all = lists.flatMap(listOf);
  const names = languageNames(notebook, all);
  const ending =
    names.length === 0 ? PYTHON_ENDING : names.map((name) => endingCalled(name, languages)).find(Boolean);
  if (!ending)
    return { why: `is a notebook in ${shorten(names[0], 40)}, which is no language that the judge knows` };
  const cells: Cell[] = [];
  let notes: string[] = [];
  for (const [index, cell] of all.entries()) {
    const [source, type, place] = [sourceOf(cell), at(cell, "cell_type"), `cell ${index + 1}`];
    if (source === undefined) return broken(`the source of ${place} is no text`);
    if (type !== "code") {
      notes.push(type === "heading" ? `## ${source}` : source);
      continue;
    }
    const read = ending === PYTHON_ENDING ? readCell(source) : { code: source, line: 1, file: undefined };
    if (read.code.trim() === "") continue;
    const file = read.file === undefined ? undefined : besideIt(read.file);
    cells.push({ ...read, file, ending: file === undefined ? ending : extname(file), place, notes });
    notes = [];
  }
  return cells;
}
