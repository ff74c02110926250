import type { Description } from "./model/description.ts";
import { ExpressionError, type Scope } from "./model/expression.ts";
import { printInput } from "./model/print.ts";
import { InvalidInput, type RangeListener, type Reader } from "./model/reader.ts";
import { TextReader } from "./model/text-reader.ts";
import type { Value } from "./model/value.ts";

/** A name, made only when a message needs it. */
export type Label = () => string;

/** The state of one reading of an input. */
export class Parser {
  readonly reader: Reader;
  readonly scope: Scope = new Map();
  /** False where the input is only checked, so that what is long need not be held. */
  keep: boolean;
  /** Of the errors that were backed out of, the one that got furthest. */
  furthest: InvalidInput | undefined;

  constructor(reader: Reader, keep: boolean) {
    this.reader = reader;
    this.keep = keep;
  }

  whole(description: Description): Value {
    try {
      const value = this.items(description);
      this.reader.endText();
      return value;
    } catch (error) {
      if (error instanceof ExpressionError)
        throw this.reader.error(`a bound cannot be worked out: ${error.message}`);
      if (!(error instanceof InvalidInput)) throw error;
      throw this.furthest && this.furthest.offset >= error.offset ? this.furthest : error;
    }
  }

  items(description: Description): Value {
    return description.map((item) => ({ item, data: item.read(this) }));
  }

  /** For what is needed later, even where the input is only checked. */
  keeping<T>(read: () => T): T {
    const { keep } = this;
    this.keep = true;
    try {
      return read();
    } finally {
      this.keep = keep;
    }
  }

  /** Undefined, with the reader where it was, if the text does not fit. */
  attempt(description: Description): Value | undefined {
    const rewind = this.reader.bookmark();
    try {
      return this.items(description);
    } catch (error) {
      if (!(error instanceof InvalidInput)) throw error;
      if (!this.furthest || error.offset > this.furthest.offset) this.furthest = error;
      rewind();
      return undefined;
    }
  }
}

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
