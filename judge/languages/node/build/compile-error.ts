import type { BuildFailure, Message } from "esbuild";
import { shorten } from "../../../core/visible.ts";
import { CompileError } from "../../../program/program.ts";

/** The line counts from 1, and the column from 0. */
export interface SourcePosition {
  readonly line: number;
  readonly column: number;
  readonly text: string;
}

const MOST_ERRORS = 5;

export function errorAt(file: string, { line, column, text }: SourcePosition, message: string): CompileError {
  const from = column > 50 ? column - 30 : 0;
  const code = shorten(text.slice(from).replaceAll("\t", " "), 70);
  const [first, ...advice] = message.split("\n");
  const heading = `${file}:${line}:${column + 1}: ${first}`;
  return new CompileError([heading, `  ${code}`, `  ${" ".repeat(column - from)}^`, ...advice].join("\n"));
}

/** Finds where a source first has these words in quotes, or else gives its start. */
export function positionOfQuoted(source: string, words: string): SourcePosition {
  const offsets = ['"', "'", "`"].map((mark) => source.indexOf(mark + words)).filter((at) => at >= 0);
  const before = source.slice(0, offsets.length > 0 ? Math.min(...offsets) : 0).split("\n");
  return {
    line: before.length,
    column: before[before.length - 1].length,
    text: source.split("\n")[before.length - 1],
  };
}

/** Turns esbuild's complaints into a `CompileError`. `show` gives a file's name, from esbuild's name for it. */
export function rethrowComplaints(error: unknown, show: (file: string) => string): never {
  const { errors } = error as BuildFailure;
  if (!Array.isArray(errors)) throw error;
  const describe = ({ text, location }: Message): string => {
    if (!location) return text;
    const column = Buffer.from(location.lineText).toString("utf8", 0, location.column).length;
    return errorAt(show(location.file), { line: location.line, column, text: location.lineText }, text)
      .message;
  };
  throw new CompileError(errors.slice(0, MOST_ERRORS).map(describe).join("\n"));
}
