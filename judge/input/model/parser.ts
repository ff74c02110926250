import { ExpressionError } from "./expression.ts";
import { InvalidInput, type Reader } from "./reader.ts";
import type { Scope } from "./scope.ts";
import type { Block } from "./value.ts";

export interface Readable<T = unknown> {
  read(parser: Parser): T;
}

/** A label is made only when a message needs it. */
export type Label = () => string;

/** A parser serves one reading of an input. */
export class Parser {
  readonly reader: Reader;
  readonly scope: Scope = new Map();
  /** Where the input is only checked, what is long need not be kept. */
  keep: boolean;
  /** Of the errors that were backed out of, this one got furthest. */
  furthest: InvalidInput | undefined;

  constructor(reader: Reader, keep: boolean) {
    this.reader = reader;
    this.keep = keep;
  }

  whole<I extends Readable>(description: readonly I[]): Block<I> {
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

  items<I extends Readable>(description: readonly I[]): Block<I> {
    return description.map((item) => ({ item, data: item.read(this) }));
  }

  /** What is needed later must be kept, even where the input is only checked. */
  keeping<T>(read: () => T): T {
    const { keep } = this;
    this.keep = true;
    try {
      return read();
    } finally {
      this.keep = keep;
    }
  }

  /** If the text does not fit, the reader goes back to where it was. */
  attempt<I extends Readable>(description: readonly I[]): Block<I> | undefined {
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
