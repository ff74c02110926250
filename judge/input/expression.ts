import { suggestName } from "../core/names.ts";
import { quote } from "../core/visible.ts";

/** The numbers read so far, by name. A real is held in units of its last decimal; a word as its length. */
export type Scope = Map<string, bigint>;

export interface Expression {
  readonly text: string;
  readonly names: readonly string[];
  readonly evaluate: (scope: Scope) => bigint;
}

/** What an expression may name: numbers, with their decimals, and words, through `len`. */
export type Known = Map<string, number | "word">;

export class ExpressionError extends Error {}

type Evaluate = Expression["evaluate"];

const TOKEN = /\s*(\d[\d_]*(?:\.\d+)?(?:e[+-]?\d+)?|[a-z_]\w*|\*\*|\S)/giy;
const MOST_DIGITS = 10_000;
const MOST_TOKENS = 200;

export function min(a: bigint, b: bigint): bigint {
  return a < b ? a : b;
}

export function max(a: bigint, b: bigint): bigint {
  return a > b ? a : b;
}

export function clamp(value: bigint, low: bigint, high: bigint): bigint {
  return max(low, min(value, high));
}

function floorDivide(a: bigint, b: bigint): bigint {
  if (b === 0n) throw new ExpressionError("it divides by zero");
  return a / b - (a % b !== 0n && a < 0n !== b < 0n ? 1n : 0n);
}

function power(base: bigint, exponent: bigint): bigint {
  if (exponent < 0n) throw new ExpressionError("it has a negative exponent");
  if (Number(exponent) * String(base).length > MOST_DIGITS)
    throw new ExpressionError("a power in it is too large");
  return base ** exponent;
}

function literal(token: string, decimals: number): bigint {
  const [mantissa, exponent = "0"] = token.replaceAll("_", "").toLowerCase().split("e");
  const [whole, fraction = ""] = mantissa.split(".");
  const shift = Number(exponent) + decimals - fraction.length;
  if (Math.abs(shift) > MOST_DIGITS) throw new ExpressionError(`${token} has too many digits`);
  const digits = BigInt(whole + fraction);
  const unit = 10n ** BigInt(Math.abs(shift));
  if (shift >= 0) return digits * unit;
  if (digits % unit === 0n) return digits / unit;
  throw new ExpressionError(
    decimals === 0
      ? `${token} is not an integer. For a real, write { range: 0..1, decimals: 3 }`
      : `${token} has more than ${decimals} decimals`,
  );
}

class Parser {
  readonly names = new Set<string>();
  readonly #tokens: string[];
  readonly #known: Known;
  readonly #decimals: number;
  readonly #one: bigint;

  constructor(text: string, known: Known, decimals: number) {
    this.#tokens = Array.from(text.matchAll(TOKEN), (match) => match[1]);
    if (this.#tokens.length > MOST_TOKENS) throw new ExpressionError(`it has more than ${MOST_TOKENS} parts`);
    this.#known = known;
    this.#decimals = decimals;
    this.#one = 10n ** BigInt(decimals);
  }

  whole(): Evaluate {
    const value = this.#sum();
    if (this.#tokens.length > 0) throw new ExpressionError(`${quote(this.#tokens[0])} is out of place`);
    return value;
  }

  #take(...choices: string[]): string | undefined {
    return choices.includes(this.#tokens[0]) ? this.#tokens.shift() : undefined;
  }

  #expect(token: string): void {
    if (this.#take(token)) return;
    throw new ExpressionError(`"${token}" is missing. Inside { }, put quotes round a bound that has a comma`);
  }

  #sum(): Evaluate {
    let value = this.#product();
    for (let sign; (sign = this.#take("+", "-"));) {
      const [a, b] = [value, this.#product()];
      value = sign === "+" ? (scope) => a(scope) + b(scope) : (scope) => a(scope) - b(scope);
    }
    return value;
  }

  #product(): Evaluate {
    const one = this.#one;
    let value = this.#signed();
    for (let sign; (sign = this.#take("*", "×", "/"));) {
      const [a, b] = [value, this.#signed()];
      value =
        sign === "/"
          ? (scope) => floorDivide(a(scope) * one, b(scope))
          : (scope) => (a(scope) * b(scope)) / one;
    }
    return value;
  }

  #signed(): Evaluate {
    const one = this.#one;
    if (this.#take("-", "−")) {
      const value = this.#signed();
      return (scope) => -value(scope);
    }
    const base = this.#operand();
    if (!this.#take("^", "**")) return base;
    const exponent = this.#signed();
    return (scope) => (power(base(scope), exponent(scope) / one) * one) / power(one, exponent(scope) / one);
  }

  #operand(): Evaluate {
    const token = this.#tokens.shift();
    if (token === undefined) throw new ExpressionError("a number or a name is missing");
    if (/^\d/.test(token)) {
      const value = literal(token, this.#decimals);
      return () => value;
    }
    if (token !== "(" && !/^[a-z_]/i.test(token))
      throw new ExpressionError(`${quote(token)} is out of place`);
    if (token !== "(" && !this.#take("(")) return this.#name(token, false);
    const value = this.#bracketed(token);
    this.#expect(")");
    return value;
  }

  #bracketed(opener: string): Evaluate {
    if (opener === "(") return this.#sum();
    if (opener === "len") return this.#name(this.#tokens.shift() ?? "", true);
    if (opener !== "min" && opener !== "max") throw new ExpressionError(`the functions are min, max and len`);
    const pick = opener === "min" ? min : max;
    const values = [this.#sum()];
    while (this.#take(",")) values.push(this.#sum());
    return (scope) => values.map((value) => value(scope)).reduce(pick);
  }

  #name(name: string, asLength: boolean): Evaluate {
    const kind = this.#known.get(name);
    if (kind === undefined) {
      const advice =
        this.#known.size > 0 ? `. ${suggestName(name, [...this.#known.keys()]).replace(/\.$/, "")}` : "";
      throw new ExpressionError(`no number called ${quote(name)} comes before it${advice}`);
    }
    if (asLength !== (kind === "word")) {
      throw new ExpressionError(
        asLength ? `${name} is not a string` : `${name} is a string; write len(${name})`,
      );
    }
    const shift = this.#decimals - (kind === "word" ? 0 : kind);
    if (shift < 0) throw new ExpressionError(`${name} has more decimals than are allowed here`);
    this.names.add(name);
    const unit = 10n ** BigInt(shift);
    return shift === 0 ? (scope) => scope.get(name) ?? 0n : (scope) => (scope.get(name) ?? 0n) * unit;
  }
}

export function constant(value: bigint, text = String(value)): Expression {
  return { text, names: [], evaluate: () => value };
}

/** Integer arithmetic, or fixed-point where `decimals` is not 0. Division rounds down. */
export function parseExpression(text: string, known: Known, decimals = 0): Expression {
  const parser = new Parser(text, known, decimals);
  const evaluate = parser.whole();
  if (parser.names.size === 0) return constant(evaluate(new Map()), text.trim());
  return { text: text.trim(), names: [...parser.names], evaluate };
}

/** An expression worked out from others. */
export function derive(
  text: string,
  parts: readonly Expression[],
  combine: (...values: bigint[]) => bigint,
): Expression {
  const names = [...new Set(parts.flatMap((part) => part.names))];
  const evaluate: Evaluate = (scope) => combine(...parts.map((part) => part.evaluate(scope)));
  return names.length === 0 ? constant(evaluate(new Map()), text) : { text, names, evaluate };
}

export function minusOne(count: Expression): Expression {
  return derive(`${count.text}-1`, [count], (value) => value - 1n);
}

/** 0 where it cannot be worked out, as may happen in a scope that no input has. */
export function estimate(expression: Expression, scope: Scope): bigint {
  try {
    return expression.evaluate(scope);
  } catch (error) {
    if (error instanceof ExpressionError) return 0n;
    throw error;
  }
}
