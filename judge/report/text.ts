import type { ChalkInstance } from "chalk";
import { formatPlace, type JudgeError } from "../core/errors.ts";
import type { Verdict } from "../core/verdict.ts";
import { harmless } from "../core/visible.ts";

const LABEL_WIDTH = 10;

/** What a report needs to know of the place where it will be read. */
export interface Look {
  readonly chalk: ChalkInstance;
  /** It is Infinity where there is no terminal, so that lines stay whole. */
  readonly columns: number;
  /** A path as it can be typed from where the user stands. */
  readonly path: (absolute: string) => string;
  /** Whether the judge was started by `npm run judge`. */
  readonly viaNpm: boolean;
  /** The command line that runs the judge with these words. */
  readonly command: (words: readonly string[]) => string;
}

type NestedLines = string | false | null | undefined | readonly NestedLines[];

/** The lines of all these parts, in order. A part that does not apply is false, null or undefined. */
export function stack(...parts: readonly NestedLines[]): string[] {
  return parts.flatMap((part) =>
    typeof part === "string" ? part : part ? part.flatMap((inner) => stack(inner)) : [],
  );
}

/** A user's text, on one line. */
export function inline(text: string): string {
  return harmless(text).replace(/[\n\t]/g, (space) => (space === "\n" ? "\\n" : " "));
}

function wrapLine(line: string, columns: number): string[] {
  // An indented line is code or a trace, whose columns matter.
  if (line.length <= columns || line.startsWith(" ")) return [line];
  const lines: string[] = [];
  for (const word of line.split(" ")) {
    const last = lines.length - 1;
    if (last >= 0 && lines[last].length + 1 + word.length <= columns) lines[last] += ` ${word}`;
    else lines.push(word);
  }
  return lines;
}

/** A user's text or a message, indented and wrapped between words. */
export function paragraph(text: string, look: Look, indent = ""): string[] {
  const lines = harmless(text).split("\n");
  return lines.flatMap((line) => wrapLine(line, look.columns - indent.length)).map((line) => indent + line);
}

export function dimParagraph(text: string, look: Look, indent = ""): string[] {
  return paragraph(text, look, indent).map((line) => look.chalk.dim(line));
}

export interface Cell {
  readonly text: string;
  readonly right?: boolean;
  readonly paint?: (text: string) => string;
}

/** A table's first row. `figures` are the titles that stand over numbers, and so at the right. */
export function headerRow(titles: readonly string[], figures: readonly string[], { chalk }: Look): Cell[] {
  return titles.map((text) => ({ text, right: figures.includes(text), paint: chalk.dim }));
}

/** Rows with their columns lined up, two spaces apart. */
export function table(rows: readonly (readonly (Cell | string)[])[], indent = "  "): string[] {
  const cells = rows.map((row) =>
    row.map((cell): Cell =>
      typeof cell === "string" ? { text: inline(cell) } : { ...cell, text: inline(cell.text) },
    ),
  );
  const widths: number[] = [];
  for (const row of cells)
    row.forEach(({ text }, column) => (widths[column] = Math.max(widths[column] ?? 0, text.length)));
  return cells.map((row) => {
    const texts = row.flatMap(({ text, right, paint }, column) => {
      const padding = " ".repeat(widths[column] - text.length);
      const painted = paint ? paint(text) : text;
      return widths[column] === 0 ? [] : [right ? padding + painted : painted + padding];
    });
    return (indent + texts.join("  ")).trimEnd();
  });
}

export function verdictPaint(verdict: Verdict, expected: boolean, { chalk }: Look): (text: string) => string {
  if (verdict === "SKIP") return chalk.dim;
  if (verdict === "JE") return chalk.magenta.bold;
  return !expected ? chalk.red.bold : verdict === "AC" ? chalk.green : chalk.yellow;
}

function labelled(label: string, paint: (text: string) => string, message: string, look: Look): string[] {
  const [first, ...rest] = paragraph(`${label} ${message}`, look);
  return [paint(label) + first.slice(label.length), ...rest];
}

export function renderWarning(message: string, look: Look): string[] {
  return labelled("warning:", look.chalk.yellow, message, look);
}

export function renderNote(message: string, look: Look): string[] {
  return labelled("note:", look.chalk.yellow, message, look);
}

export function renderError(error: JudgeError, look: Look): string[] {
  const place = error.file === undefined ? "" : `${formatPlace(error)}: `;
  return labelled("error:", look.chalk.red.bold, place + error.message, look);
}

/** Lines beside a label. */
export function block(label: string, lines: readonly string[], look: Look): string[] {
  return lines.map((line, index) =>
    `  ${look.chalk.dim((index === 0 ? label : "").padEnd(LABEL_WIDTH))}${line}`.trimEnd(),
  );
}
