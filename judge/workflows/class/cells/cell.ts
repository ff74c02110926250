// A notebook and a typed text are both read as cells of code, with the words that stand before each.

export interface Cell {
  readonly code: string;
  /** The sources of its language have this ending. */
  readonly ending: string;
  /** This leads the student to it, as "cell 3" does. */
  readonly place: string;
  /** Its code starts at this line of that place. */
  readonly line: number;
  /** These are the Markdown cells, paragraphs and leading comments since the code before it. */
  readonly notes: readonly string[];
  /** The notebook writes it to this file, and does not run it. */
  readonly file?: string;
  /** It is added to the end of that file. */
  readonly appends?: boolean;
}

/** A file that cannot be read may have been the program. One that only holds none stands in no other's way. */
export interface NoProgram {
  /** It is the rest of a sentence. */
  readonly why: string;
  readonly isBroken?: boolean;
}

export const PYTHON_ENDING = ".py";

/** Takes off the indentation that all lines share. */
export function dedented(code: string): string {
  const indents = code.match(/^[ \t]*(?=\S)/gm) ?? [];
  let shared = indents.at(0) ?? "";
  for (const indent of indents) while (!indent.startsWith(shared)) shared = shared.slice(0, -1);
  return shared === "" ? code : code.replace(new RegExp(`^${shared}`, "gm"), "");
}

export function countLines(text: string): number {
  return text.split("\n").length - 1;
}
