// A term is a bound or a condition as it is shown: its structure, with each number as a person writes it.
import { constantValue, type Formula } from "../model/expression.ts";
import { abs, printNumber } from "../model/integers.ts";
import { literal } from "../model/operators.ts";
import { parseExpression } from "../model/parse-expression.ts";

/** A number or a name has no operands, and is its own operator. */
export interface Term {
  readonly operator: string;
  readonly operands: readonly Term[];
  /** A constant has its value here, in plain digits. */
  readonly digits?: string;
}

export const term = (operator: string, ...operands: Term[]): Term => ({ operator, operands });

const raised = (base: number, exponent: number): Term =>
  term("^", term(String(base)), exponent < 0 ? term("-", term(String(-exponent))) : term(String(exponent)));

/** Below these, the digits are as easy to read as a power. */
const LEAST_BESIDE_TEN = 6;
const LEAST_OF_TWO = 20;
const MOST_BESIDE = 99n;

function scientific(digits: string, exponent: number): Term {
  if (digits === "1") return raised(10, exponent);
  return term("*", term(digits.replace(/^(.)(?=.)/, "$1.")), raised(10, exponent));
}

function besidePower(value: bigint, base: number, exponent: number, most: bigint): Term | undefined {
  const rest = value - BigInt(base) ** BigInt(exponent);
  if (abs(rest) > most) return undefined;
  const power = raised(base, exponent);
  return rest === 0n ? power : term(rest > 0n ? "+" : "-", power, term(String(abs(rest))));
}

function wholeNumber(digits: string): Term {
  const [value, first, exponent] = [BigInt(digits), digits.replace(/0+$/, ""), digits.length - 1];
  if (exponent >= (first.length === 1 ? 4 : 7) && first.length <= 3) return scientific(first, exponent);
  const tens = digits.startsWith("9") ? exponent + 1 : exponent;
  const twos = (value + 1n).toString(2).length - 1;
  return (
    (tens >= LEAST_BESIDE_TEN ? besidePower(value, 10, tens, MOST_BESIDE) : undefined) ??
    (twos >= LEAST_OF_TWO ? besidePower(value, 2, twos, 1n) : undefined) ??
    term(digits)
  );
}

function negated(positive: Term): Term {
  const [first, second] = positive.operands;
  if (positive.operator === "*") return term("*", term("-", first), second);
  if (!["+", "-"].includes(positive.operator)) return term("-", positive);
  return term(positive.operator === "+" ? "-" : "+", term("-", first), second);
}

const digitsOf = (value: bigint, decimals: number): string =>
  decimals === 0 ? String(value) : printNumber(value, decimals).replace(/\.?0+$/, "");

/** The value counts in units of its last decimal. */
export function numberTerm(value: bigint, decimals = 0): Term {
  const size = digitsOf(abs(value), decimals);
  const [, zeros, rest] = /^0\.(0{3,})([1-9])$/.exec(size) ?? [];
  const positive = rest
    ? scientific(rest, -zeros.length - 1)
    : size.includes(".")
      ? term(size)
      : wholeNumber(size);
  return { ...(value < 0n ? negated(positive) : positive), digits: digitsOf(value, decimals) };
}

/** A constant such as 3^20 stays as the setter wrote it. Any other is worked out. */
function isPowerWritten({ operator, operands }: Formula): boolean {
  return operator === "^" || (["+", "-", "*"].includes(operator) && operands.some(isPowerWritten));
}

function fromFormula(formula: Formula, decimals: number): Term {
  const { operator, operands } = formula;
  if (/^\d/.test(operator)) return numberTerm(literal(operator, decimals), decimals);
  // Between reals, a quotient is rounded only far down.
  const shown = operator === "/" && decimals === 0 ? "floor" : operator;
  return term(shown, ...operands.map((operand) => fromFormula(operand, decimals)));
}

export interface Reading {
  readonly decimals: number;
  readonly isCondition?: boolean;
  readonly isWord: (name: string) => boolean;
}

/** The text has been read once already, when the problem was loaded. So any name in it is taken on trust. */
export function termOf(text: string, { decimals, isCondition, isWord }: Reading): Term {
  const names = (text.match(/[a-z_]\w*/gi) ?? []).filter((name) => !isCondition || name !== "not");
  const formula = parseExpression(
    text,
    {
      known: new Map(names.map((name) => [name, 0])),
      derive: (call) => (["len", "sum", "prev", "count", "nodes"].includes(call) ? 0 : undefined),
      holdWord: isWord,
    },
    decimals,
    isCondition,
  );
  const value = isCondition ? undefined : constantValue(formula);
  if (value === undefined) return fromFormula(formula, decimals);
  const plain = numberTerm(value, decimals);
  return isPowerWritten(formula) ? { ...fromFormula(formula, decimals), digits: plain.digits } : plain;
}
