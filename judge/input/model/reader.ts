import type { Range } from "./range.ts";
import type { Scope } from "./scope.ts";

/** The place where an input breaks its description, with what was found and what was allowed. */
export class InvalidInput extends Error {
  readonly offset: number;
  readonly line: number;
  readonly column: number;

  constructor(message: string, offset: number, line: number, column: number) {
    super(message);
    this.offset = offset;
    this.line = line;
    this.column = column;
  }
}

/** Is told of each number, and each length of a word, a list or a repeat, with the range that it lies in. */
export type RangeListener = (range: Range, value: bigint, scope: Scope) => void;

/** Gives an input as lines of tokens. */
export interface Reader {
  readonly bytes: Buffer;
  readonly observe: RangeListener | undefined;
  /** The last token is `tokenStart..offset`. */
  readonly tokenStart: number;
  readonly offset: number;
  /** Returns a function that brings the reader back to here. */
  bookmark(): () => void;
  error(message: string, offset?: number): InvalidInput;
  /** For what shows only once a line has ended. */
  errorOnLastLine(message: string): InvalidInput;
  /** An error for a token that is not there. */
  missing(expected: string): InvalidInput;
  atLineEnd(): boolean;
  atTextEnd(): boolean;
  peekToken(): string;
  /** Moves past the next token. False at the end of the line. */
  nextToken(): boolean;
  /** As `nextToken`, for a word. In a text, one that may hold blanks runs on, and one that must be empty is not there. */
  nextWord(mayHoldBlanks: boolean, mustBeEmpty: boolean): boolean;
  token(): string;
  endLine(): void;
  endText(): void;
  /** While `read` runs, the separator ends a token too. It calls `skip` between two. */
  separatedBy<T>(separator: string, read: (skip: () => void) => T): T;
  /** While `read` runs, lines do not end. */
  onOneLine<T>(read: () => T): T;
}
