// Students hand in a notebook with the script that it was exported to, and paste a file into the text box too.
import { extname } from "node:path";
import { factsOf, isAskedFor } from "../../../program/entry.ts";
import type { Language } from "../../../program/language.ts";
import { stemOf } from "../../../store/paths.ts";
import { isNotebook, type HandedFile } from "../handed-file.ts";
import { PYTHON_ENDING, type Cell } from "./cell.ts";
import { withoutLineMagics } from "./ipython.ts";
import { linesOf } from "./statements.ts";

/** An export has Markdown as comments or as strings, and does nothing where the notebook had a magic. */
const NO_CODE = /^(?:pass|r?"\s*")?$/;

function linesIn(code: string, ending: string): string[] {
  return linesOf(ending === PYTHON_ENDING ? withoutLineMagics(code) : code, ending)
    .filter(({ bare }) => !NO_CODE.test(bare.trim()))
    .map(({ text }) => text.trimEnd());
}

/** An export turns a cell that is timed into a string or a comment. */
const EXPORTED_MAGIC =
  /^get_ipython\(\)\.run_(?:cell|line)_magic\('(?:time|capture)'|^# Commented out IPython magic/m;

function isCopy({ path, text = "" }: HandedFile, cells: readonly Cell[]): boolean {
  const ending = extname(path);
  const own = cells.flatMap((cell) =>
    cell.ending === ending && !cell.file ? linesIn(cell.code, ending) : [],
  );
  const lines = linesIn(text, ending);
  if (own.length > 0 && EXPORTED_MAGIC.test(text)) return lines.every((line) => own.includes(line));
  return own.length > 0 && own.join("\n") === lines.join("\n");
}

/**
 * Adds what was made of a notebook or a text to the files. Of a notebook and its export, the notebook is kept, since the
 * export may call on IPython. Of a file and a text, the file is.
 */
export function withMade(
  files: readonly HandedFile[],
  made: readonly HandedFile[],
  cells: readonly Cell[],
  languages: readonly Language[],
): HandedFile[] {
  // A file that a notebook writes may have been handed in as well.
  const fresh = made.filter(({ path }) => !files.some((file) => file.path === path && !file.madeFrom));
  const copies = files.filter((file) => file.isSource && !file.madeFrom && isCopy(file, cells));
  if (copies.length === 0) return [...files, ...fresh];
  const whole = fresh.find(({ shown, madeFrom }) => shown === madeFrom && isNotebook(shown));
  const facts = files.map(({ path, text = "" }) => factsOf(path, text, languages));
  const [copy] = copies;
  if (!whole || isAskedFor(copy.path, facts)) return [...files];
  // --file may ask for the export's name.
  const formerly = stemOf(copy.path) === stemOf(whole.shown) ? whole.formerly : (copy.formerly ?? copy.path);
  return [
    ...files.filter((file) => !copies.includes(file)),
    ...fresh.map((file) => (file === whole ? { ...file, formerly } : file)),
  ];
}
