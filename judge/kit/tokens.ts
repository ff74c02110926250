import { readSync } from "node:fs";
import { DECIMAL } from "../core/numbers.ts";

const NEWLINE = 10;
/** Half of what a string can hold. A solution may print a line that never ends. */
const MOST_MIB = 256;

/** Reads a file or a pipe token by token, never further than it is asked to, so it suits a dialogue too. */
export class Tokens {
  readonly #descriptor: number;
  readonly #complain: (message: string) => never;
  readonly #chunk = Buffer.allocUnsafe(1 << 16);
  #start = 0;
  #end = 0;

  /** `complain` is called when the text is not what was asked for. */
  constructor(descriptor: number, complain: (message: string) => never) {
    this.#descriptor = descriptor;
    this.#complain = complain;
  }

  #peek(): number {
    if (this.#start === this.#end) [this.#start, this.#end] = [0, readSync(this.#descriptor, this.#chunk)];
    return this.#start < this.#end ? this.#chunk[this.#start] : -1;
  }

  #takeWhile(holds: (byte: number) => boolean): string {
    const parts: Buffer[] = [];
    for (let length = 0; this.#peek() >= 0;) {
      const from = this.#start;
      while (this.#start < this.#end && holds(this.#chunk[this.#start])) this.#start++;
      const goesOn = this.#start === this.#end;
      if (!goesOn && length === 0) return this.#chunk.toString("utf8", from, this.#start);
      parts.push(Buffer.from(this.#chunk.subarray(from, this.#start)));
      length += this.#start - from;
      if (length > MOST_MIB * 2 ** 20) this.#complain(`a token or a line is longer than ${MOST_MIB} MiB`);
      if (!goesOn) break;
    }
    return Buffer.concat(parts).toString();
  }

  /** Whether only whitespace is left. */
  atEnd(): boolean {
    for (let byte; (byte = this.#peek()) >= 0 && byte <= 32;) this.#start++;
    return this.#peek() < 0;
  }

  /** Complains unless only whitespace is left. */
  end(): void {
    if (!this.atEnd()) this.#complain(`expected the end, got "${this.word().slice(0, 40)}"`);
  }

  /** The next token; with `allowed`, one of those. */
  word(...allowed: string[]): string {
    if (this.atEnd()) this.#complain("it ended too early");
    const token = this.#takeWhile((byte) => byte > 32);
    return allowed.length === 0 || allowed.includes(token)
      ? token
      : this.#complain(`expected ${allowed.join(" or ")}, got "${token.slice(0, 40)}"`);
  }

  /** Reads from the next token to the end of its line. */
  line(): string {
    if (this.atEnd()) this.#complain("it ended too early");
    return this.#takeWhile((byte) => byte !== NEWLINE).trimEnd();
  }

  #bounded<T extends number | bigint>(
    form: RegExp,
    kind: string,
    convert: (token: string) => T,
    low?: T,
    high?: T,
  ): T {
    const token = this.word();
    const value = form.test(token)
      ? convert(token)
      : this.#complain(`expected ${kind}, got "${token.slice(0, 40)}"`);
    const shown = token.slice(0, 40);
    if (low !== undefined && value < low) return this.#complain(`${shown} is less than ${low}`);
    if (high !== undefined && value > high) return this.#complain(`${shown} is more than ${high}`);
    return value;
  }

  int(low: number = Number.MIN_SAFE_INTEGER, high: number = Number.MAX_SAFE_INTEGER): number {
    return this.#bounded(/^-?\d+$/, "an integer", Number, low, high);
  }

  bigint(low?: bigint, high?: bigint): bigint {
    return this.#bounded(/^-?\d+$/, "an integer", BigInt, low, high);
  }

  real(low: number = -Number.MAX_VALUE, high: number = Number.MAX_VALUE): number {
    return this.#bounded(DECIMAL, "a number", Number, low, high);
  }

  ints(count: number, low?: number, high?: number): number[] {
    return Array.from({ length: count }, () => this.int(low, high));
  }

  words(count: number): string[] {
    return Array.from({ length: count }, () => this.word());
  }
}
