import { readSync } from "node:fs";
import { DECIMAL } from "../core/numbers.ts";

const NEWLINE = 10;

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
    const bytes: number[] = [];
    for (let byte; (byte = this.#peek()) >= 0 && holds(byte); this.#start++) bytes.push(byte);
    return Buffer.from(bytes).toString();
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

  /** From the next token to the end of its line. */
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
