import { quote } from "../core/visible.ts";
import type { Scope } from "./expression.ts";
import type { Range } from "./range.ts";

const TAB = 9;
const NEWLINE = 10;
const SPACE = 32;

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

/** Is told of each number, and each word's length, with the range that it lies in. */
export type Observer = (range: Range, value: bigint, scope: Scope) => void;

function isBlank(byte: number | undefined): boolean {
  return byte === SPACE || byte === TAB;
}

/**
 * Reads lines of tokens with one space between them. It forgives spaces at the end of a line and
 * blank lines at the end of the text, and can give the text back without them.
 */
export class Reader {
  readonly bytes: Buffer;
  readonly observe: Observer | undefined;
  offset = 0;
  /** Where the last token starts. */
  tokenStart = 0;
  #line = 1;
  #lineStart = 0;
  /** Pairs of offsets. */
  readonly #cuts: number[] = [];
  #missingLines = 0;

  constructor(bytes: Buffer, observe?: Observer) {
    this.bytes = bytes;
    this.observe = observe;
  }

  /** Returns a function that brings the reader back to here. */
  bookmark(): () => void {
    const state = [this.offset, this.#line, this.#lineStart, this.#cuts.length, this.#missingLines];
    return () => ([this.offset, this.#line, this.#lineStart, this.#cuts.length, this.#missingLines] = state);
  }

  error(message: string, offset = this.tokenStart): InvalidInput {
    const column = this.bytes.toString("utf8", this.#lineStart, Math.max(offset, this.#lineStart)).length + 1;
    return new InvalidInput(message, offset, this.#line, column);
  }

  #afterBlanks(): number {
    let offset = this.offset;
    while (isBlank(this.bytes[offset])) offset++;
    return offset;
  }

  #tokenEnd(from: number): number {
    const { bytes } = this;
    let end = from;
    while (end < bytes.length && bytes[end] !== NEWLINE && !isBlank(bytes[end])) end++;
    return end;
  }

  atLineEnd(): boolean {
    const offset = this.#afterBlanks();
    return offset >= this.bytes.length || this.bytes[offset] === NEWLINE;
  }

  atTextEnd(): boolean {
    let offset = this.offset;
    while (isBlank(this.bytes[offset]) || this.bytes[offset] === NEWLINE) offset++;
    return offset >= this.bytes.length;
  }

  peekToken(): string {
    const start = this.#afterBlanks();
    return this.bytes.toString("utf8", start, Math.min(this.#tokenEnd(start), start + 200));
  }

  /** Moves past the next token, which is then `tokenStart..offset`. False at the end of the line. */
  nextToken(): boolean {
    const start = this.#afterBlanks();
    this.tokenStart = start;
    if (start >= this.bytes.length || this.bytes[start] === NEWLINE) return false;
    const first = this.offset === this.#lineStart;
    if (start !== this.offset + (first ? 0 : 1) || this.bytes[this.offset] === TAB) {
      const found = quote(this.bytes.toString("utf8", this.offset, start));
      throw this.error(
        `found ${found}; expected ${first ? "no space at the start of the line" : "one space"}`,
        this.offset,
      );
    }
    this.offset = this.#tokenEnd(start);
    return true;
  }

  /** Takes the rest of the line as one token, spaces included. */
  restOfLine(): void {
    this.tokenStart =
      this.offset + (this.offset > this.#lineStart && this.bytes[this.offset] === SPACE ? 1 : 0);
    const end = this.bytes.indexOf(NEWLINE, this.tokenStart);
    this.offset = end < 0 ? this.bytes.length : end;
  }

  token(): string {
    return this.bytes.toString("utf8", this.tokenStart, this.offset);
  }

  /** An error for a token that is not there. */
  missing(expected: string): InvalidInput {
    const onThisLine = this.offset === this.#lineStart ? "an empty line" : "the end of the line";
    const found = this.atTextEnd() ? "the end of the input" : onThisLine;
    return this.error(`found ${found}; expected ${expected}`, this.offset);
  }

  endLine(): void {
    const end = this.#afterBlanks();
    if (!this.atLineEnd())
      throw this.error(`found ${quote(this.peekToken())}; expected the end of the line`, end);
    if (end > this.offset) this.#cuts.push(this.offset, end);
    if (end >= this.bytes.length) this.#missingLines++;
    this.#lineStart = this.offset = Math.min(end + 1, this.bytes.length);
    this.#line++;
  }

  endText(): void {
    if (this.atTextEnd()) {
      if (this.offset < this.bytes.length) this.#cuts.push(this.offset, this.bytes.length);
      return;
    }
    while (this.atLineEnd()) this.endLine();
    throw this.error(`found ${quote(this.peekToken())}; expected the end of the input`, this.#afterBlanks());
  }

  /** The text without what was forgiven; undefined if nothing was. */
  tidied(): Buffer | undefined {
    if (this.#cuts.length === 0 && this.#missingLines === 0) return undefined;
    const tidy = Buffer.allocUnsafe(this.bytes.length + this.#missingLines);
    const kept = [0, ...this.#cuts, this.bytes.length];
    let length = 0;
    for (let index = 0; index < kept.length; index += 2)
      length += this.bytes.copy(tidy, length, kept[index], kept[index + 1]);
    return tidy.fill(NEWLINE, length).subarray(0, length + this.#missingLines);
  }
}
