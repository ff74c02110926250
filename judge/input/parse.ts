import type { Description, Value } from "./model/description.ts";
import { Parser } from "./model/parser.ts";
import { printInput } from "./model/print.ts";
import { InvalidInput, type RangeListener } from "./model/reader.ts";
import { TextReader } from "./model/text-reader.ts";

/** It throws an `InvalidInput` where the text breaks the description. */
export function parseInput(description: Description, bytes: Buffer): Value {
  return new Parser(new TextReader(bytes), true).whole(description);
}

/** It keeps no value, unlike `parseInput`. If the text has stray spaces or blank lines, it returns the clean one. */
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

/** A text that would need tidying does not count as valid. */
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

/** It finds where an input ends in a longer text. There is no answer if it could as well end a line sooner. */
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
