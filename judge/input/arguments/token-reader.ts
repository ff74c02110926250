import { quote } from "../../core/visible.ts";
import { InvalidInput, type RangeListener, type Reader } from "../model/reader.ts";

/** A line holds an array's elements, or one value. */
export interface TokenLine {
  readonly tokens: readonly string[];
  /** A message calls it this, as in intervals[3]. */
  readonly label: string;
  /** It comes from this line of the input. */
  readonly line: number;
}

/** These tokens are apart already, so they may be empty or hold spaces. */
export class TokenReader implements Reader {
  readonly bytes: Buffer;
  readonly observe: RangeListener | undefined;
  tokenStart = 0;
  offset = 0;
  readonly #lines: readonly TokenLine[];
  #line = 0;
  #taken = 0;

  constructor(lines: readonly TokenLine[], observe: RangeListener | undefined) {
    this.#lines = lines;
    this.bytes = Buffer.from(lines.map(({ tokens }) => tokens.join("")).join(""));
    this.observe = observe;
  }

  bookmark(): () => void {
    const state = [this.offset, this.#line, this.#taken];
    return () => ([this.offset, this.#line, this.#taken] = state);
  }

  #errorOn(at: number, message: string): InvalidInput {
    const { label = "", line = 1 } = this.#lines.at(Math.min(at, this.#lines.length - 1)) ?? {};
    const isNamed = message.includes(label);
    return new InvalidInput(isNamed ? message : `in ${label}, ${message}`, this.offset, line, 1);
  }

  error(message: string): InvalidInput {
    return this.#errorOn(this.#line, message);
  }

  errorOnLastLine(message: string): InvalidInput {
    return this.#errorOn(Math.max(0, this.#line - 1), message);
  }

  missing(expected: string): InvalidInput {
    return this.error(`${this.#lines[this.#line]?.label} is too short; expected ${expected}`);
  }

  #next(): string | undefined {
    return this.#lines[this.#line]?.tokens[this.#taken];
  }

  atLineEnd(): boolean {
    return this.#next() === undefined;
  }

  atTextEnd(): boolean {
    return this.#line >= this.#lines.length;
  }

  peekToken(): string {
    return this.#next() ?? "";
  }

  nextToken(): boolean {
    const token = this.#next();
    this.tokenStart = this.offset;
    if (token === undefined) return false;
    this.offset += Buffer.byteLength(token);
    this.#taken++;
    return true;
  }

  nextWord(): boolean {
    return this.nextToken();
  }

  token(): string {
    return this.#lines[this.#line].tokens[this.#taken - 1];
  }

  endLine(): void {
    if (!this.atLineEnd())
      throw this.error(
        `${this.#lines[this.#line].label} is too long; expected it to end before ${quote(this.peekToken())}`,
      );
    this.#line++;
    this.#taken = 0;
  }

  /** Each array's length is checked before it, so nothing can be left. */
  endText(): void {}

  separatedBy<T>(_separator: string, read: (skip: () => void) => T): T {
    return read(() => {});
  }

  onOneLine<T>(read: () => T): T {
    return read();
  }
}
