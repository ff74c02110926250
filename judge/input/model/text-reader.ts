import { quote } from "../../core/visible.ts";
import { InvalidInput, type RangeListener, type Reader } from "./reader.ts";

const TAB = 9;
const NEWLINE = 10;
const SPACE = 32;

function isBlank(byte: number | undefined): boolean {
  return byte === SPACE || byte === TAB;
}

/**
 * Tokens have one space between them. It forgives spaces at the end of a line and blank lines at the end of the
 * text, and can give the text back without them.
 */
export class TextReader implements Reader {
  readonly bytes: Buffer;
  readonly observe: RangeListener | undefined;
  offset = 0;
  tokenStart = 0;
  #line = 1;
  #lineStart = 0;
  /** What was forgiven lies between each pair of these offsets. */
  readonly #cuts: number[] = [];
  #missingLines = 0;
  #separator: Buffer | undefined;
  #afterSeparator = -1;
  #joinsLines = false;

  constructor(bytes: Buffer, observe?: RangeListener) {
    this.bytes = bytes;
    this.observe = observe;
  }

  bookmark(): () => void {
    const state = [this.offset, this.#line, this.#lineStart, this.#cuts.length, this.#missingLines];
    return () => ([this.offset, this.#line, this.#lineStart, this.#cuts.length, this.#missingLines] = state);
  }

  error(message: string, offset = this.tokenStart): InvalidInput {
    const column = this.bytes.toString("utf8", this.#lineStart, Math.max(offset, this.#lineStart)).length + 1;
    return new InvalidInput(message, offset, this.#line, column);
  }

  errorOnLastLine(message: string): InvalidInput {
    return new InvalidInput(message, this.offset, Math.max(1, this.#line - (this.#joinsLines ? 0 : 1)), 1);
  }

  #afterBlanks(): number {
    let offset = this.offset;
    while (isBlank(this.bytes[offset])) offset++;
    return offset;
  }

  #isSeparatorAt(offset: number): boolean {
    return this.#separator?.every((byte, at) => this.bytes[offset + at] === byte) ?? false;
  }

  #tokenEnd(from: number, takesBlanks = false): number {
    const { bytes } = this;
    const separates = this.#separator !== undefined;
    let end = from;
    for (; end < bytes.length && bytes[end] !== NEWLINE && (takesBlanks || !isBlank(bytes[end])); end++)
      // A first character is never the separator, so that a minus sign can be both.
      if (separates && end > from && this.#isSeparatorAt(end)) break;
    return end;
  }

  /** No space comes before the next token. */
  #isAtStart(): boolean {
    return this.offset === this.#lineStart || this.offset === this.#afterSeparator;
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

  nextToken(): boolean {
    const start = this.#afterBlanks();
    this.tokenStart = start;
    if (start >= this.bytes.length || this.bytes[start] === NEWLINE) return false;
    const first = this.#isAtStart();
    if (start !== this.offset + (first ? 0 : 1) || this.bytes[this.offset] === TAB) {
      const found = quote(this.bytes.toString("utf8", this.offset, start));
      const place = this.offset === this.#lineStart ? "at the start of the line" : "after the separator";
      throw this.error(`found ${found}; expected ${first ? `no space ${place}` : "one space"}`, this.offset);
    }
    this.offset = this.#tokenEnd(start);
    return true;
  }

  nextWord(mayHoldBlanks: boolean, mustBeEmpty: boolean): boolean {
    if (!mayHoldBlanks) return !mustBeEmpty && this.nextToken();
    this.tokenStart = this.offset + (!this.#isAtStart() && this.bytes[this.offset] === SPACE ? 1 : 0);
    this.offset = this.#tokenEnd(this.tokenStart, true);
    return true;
  }

  token(): string {
    return this.bytes.toString("utf8", this.tokenStart, this.offset);
  }

  missing(expected: string): InvalidInput {
    const onThisLine = this.offset === this.#lineStart ? "an empty line" : "the end of the line";
    const found = this.atTextEnd() ? "the end of the input" : onThisLine;
    return this.error(`found ${found}; expected ${expected}`, this.offset);
  }

  endLine(): void {
    if (this.#joinsLines) return;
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

  separatedBy<T>(separator: string, read: (skip: () => void) => T): T {
    const bytes = (this.#separator = Buffer.from(separator));
    try {
      return read(() => {
        const found = this.bytes.toString("utf8", this.offset, this.offset + bytes.length);
        if (found !== separator)
          throw this.error(`found ${quote(found)}; expected ${quote(separator)}`, this.offset);
        this.#afterSeparator = this.offset += bytes.length;
      });
    } finally {
      [this.#separator, this.#afterSeparator] = [undefined, -1];
    }
  }

  onOneLine<T>(read: () => T): T {
    const before = this.#joinsLines;
    this.#joinsLines = true;
    try {
      return read();
    } finally {
      this.#joinsLines = before;
    }
  }

  /** It gives the text without what was forgiven, if anything was. */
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
