import type { Range } from "./range.ts";
import type { Scope } from "./scope.ts";

/** It says where an input breaks its description, what was found, and what was allowed. */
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

/** It is told of each number, and each length of a word, a list or a repeat, with the range that it lies in. */
export type RangeListener = (range: Range, value: bigint, scope: Scope) => void;

/** A reader gives an input as lines of tokens. */
export interface Reader {
  readonly bytes: Buffer;
  readonly observe: RangeListener | undefined;
  /** The last token is `tokenStart..offset`. */
  readonly tokenStart: number;
  readonly offset: number;
  /** The function that it returns brings the reader back to here. */
  bookmark(): () => void;
  error(message: string, offset?: number): InvalidInput;
  /** Some faults show only once their line has ended. */
  errorOnLastLine(message: string): InvalidInput;
  missing(expected: string): InvalidInput;
  atLineEnd(): boolean;
  atTextEnd(): boolean;
  peekToken(): string;
  /** It is false at the end of the line. */
  nextToken(): boolean;
  /** In a text, a word that may hold blanks runs on, and one that must be empty is not there. */
  nextWord(mayHoldBlanks: boolean, mustBeEmpty: boolean): boolean;
  token(): string;
  endLine(): void;
  endText(): void;
  /** While `read` runs, the separator ends a token too. It calls `skip` between two. */
  separatedBy<T>(separator: string, read: (skip: () => void) => T): T;
  /** While `read` runs, lines do not end. */
  onOneLine<T>(read: () => T): T;
}
