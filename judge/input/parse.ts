import type { Description, Value } from "./model/description.ts";
import { Parser } from "./model/parser.ts";
import { printInput } from "./model/print.ts";
import { InvalidInput, type RangeListener } from "./model/reader.ts";
import { TextReader } from "./model/text-reader.ts";

/** Text to a value. Throws an `InvalidInput` where the text breaks the description. */
export function parseInput(description: Description, bytes: Buffer): Value {
  return new Parser(new TextReader(bytes), true).whole(description);
}

/** As `parseInput`, but keeps no value. Returns the clean text if this one has stray spaces or blank lines. */
export function checkInput(
  description: Description,
  bytes: Buffer,
  observe?: RangeListener,
): Buffer | undefined {
  const reader = new TextReader(bytes, observe);
  new Parser(reader, false).whole(description);
  return reader.tidied();
}

export interface ValidInput {
  readonly value: Value;
  readonly text: string;
}

/** The value with its text, unless that breaks the description or would need tidying. */
export function validInput(description: Description, value: Value): ValidInput | undefined {
  const text = printInput(value);
  try {
    return checkInput(description, Buffer.from(text)) ? undefined : { value, text };
  } catch (error) {
    if (error instanceof InvalidInput) return undefined;
    throw error;
  }
}

export function allows(description: Description, bytes: Buffer): boolean {
  try {
    checkInput(description, bytes);
    return true;
  } catch (error) {
    if (error instanceof InvalidInput) return false;
    throw error;
  }
}

/** How many lines of a longer text are an input. Undefined where it could as well end a line sooner, or not at all. */
export function linesOfInput(description: Description, text: string): number | undefined {
  try {
    checkInput(description, Buffer.from(text));
    return undefined;
  } catch (error) {
    if (!(error instanceof InvalidInput)) throw error;
    const lines = text.split("\n", error.line - 1);
    const count = lines.findLastIndex((line) => line.trim() !== "") + 1;
    const endsAfter = (taken: number): boolean =>
      allows(description, Buffer.from(`${lines.slice(0, taken).join("\n")}\n`));
    return count > 0 && endsAfter(count) && !endsAfter(count - 1) ? count : undefined;
  }
}
