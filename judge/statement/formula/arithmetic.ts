import { call, number, type Term } from "./term.ts";

/** A greater power is no bound of a number that a program holds. */
const MOST_EXPONENT = 2000n;

const OPERATIONS: Readonly<Record<string, (values: bigint[]) => bigint | undefined>> = {
  "+": ([a, b]) => a + b,
  "-": ([a, b]) => (b === undefined ? -a : a - b),
  "*": ([a, b]) => a * b,
  "/": ([a, b]) => (b > 0n && a >= 0n ? a / b : undefined),
  "^": ([a, b]) => (b >= 0n && b <= MOST_EXPONENT && a < 1n << 64n && a > -(1n << 64n) ? a ** b : undefined),
  floor: ([a]) => a,
  min: (values) => values.reduce((a, b) => (a < b ? a : b)),
  max: (values) => values.reduce((a, b) => (a > b ? a : b)),
};

/** It has no value where the term is no integer, or uses a name that is not known. */
export function valueOf(term: Term, known?: ReadonlyMap<string, bigint>): bigint | undefined {
  if (term.kind === "number") return /^-?\d+$/.test(term.text) ? BigInt(term.text) : undefined;
  if (term.kind === "name") return known?.get(term.name);
  const values = term.operands.map((operand) => valueOf(operand, known));
  return values.every((value) => value !== undefined) ? OPERATIONS[term.operator]?.(values) : undefined;
}

export function isCall(term: Term | undefined, ...operators: string[]): term is Term & { kind: "call" } {
  return term?.kind === "call" && operators.includes(term.operator);
}

/** A term is its stem plus a constant. A constant has no stem. */
export function split(term: Term): { stem?: Term; offset: bigint } {
  const value = valueOf(term);
  if (value !== undefined) return { offset: value };
  if (!isCall(term, "+", "-") || term.operands.length < 2) return { stem: term, offset: 0n };
  const last = valueOf(term.operands[1]);
  if (last === undefined) return { stem: term, offset: 0n };
  const { stem, offset } = split(term.operands[0]);
  return { stem, offset: offset + (term.operator === "+" ? last : -last) };
}

export function plus(term: Term, more: bigint | number): Term {
  if (BigInt(more) === 0n) return term;
  const { stem, offset } = split(term);
  const total = offset + BigInt(more);
  // A person writes 2^60-1, and not its digits.
  if (!stem && (String(total).length < 7 || (term.kind === "number" && offset % 100_000n !== 0n)))
    return number(total);
  if (!stem && isCall(term, "+", "-") && term.operands[1]?.kind === "number")
    return plus(term.operands[0], total - (valueOf(term.operands[0]) as bigint));
  const [base, rest] = stem ? [stem, total] : [term, BigInt(more)];
  return rest === 0n ? base : call(rest < 0n ? "-" : "+", base, number(rest < 0n ? -rest : rest));
}

export function negated(term: Term): Term {
  if (term.kind === "number") return number(term.text.startsWith("-") ? term.text.slice(1) : `-${term.text}`);
  return isCall(term, "-") && term.operands.length === 1 ? term.operands[0] : call("-", term);
}

/** It gives the term, and all that lies in it but subscripts. */
export function partsOf(term: Term): Term[] {
  return [term, ...(term.kind === "call" ? term.operands.flatMap(partsOf) : [])];
}

/** Whether it has a division that may leave a remainder. One of N(N-1) by 2 leaves none. */
export function divides(term: Term): boolean {
  if (term.kind !== "call" || term.operator === "floor" || namesIn(term).length === 0) return false;
  const [above, below] = term.operands;
  const isEven =
    isCall(above, "*") && above.operands.every((each) => split(each).stem) && valueOf(below ?? above) === 2n;
  return (term.operator === "/" && !isEven) || term.operands.some(divides);
}

export function namesIn(term: Term): string[] {
  return partsOf(term).flatMap((part) => (part.kind === "name" ? part.name : []));
}

/** `replacement` is asked from the outside in, and what it gives is not looked into. */
export function replaced(term: Term, replacement: (part: Term) => Term | undefined): Term {
  return (
    replacement(term) ??
    (term.kind === "call"
      ? call(term.operator, ...term.operands.map((each) => replaced(each, replacement)))
      : term)
  );
}

const RANKS = [["or"], ["and"], ["<", "<=", "==", "!="], ["+", "-"], ["*", "/", "%"], ["^"]];

function shown(term: Term, least: number): string {
  const bracketed = (text: string, rank: number): string => (rank < least ? `(${text})` : text);
  const value = term.kind === "number" ? term.text : String(valueOf(term) ?? "");
  const round = /^-?[1-9]\d?0{5,}$/.test(value);
  if (round || term.kind === "number" || /^-?\d{1,6}$/.test(value)) {
    const text = round ? value.replace(/0+$/, (zeros) => `e${zeros.length}`) : value;
    return bracketed(text, text.startsWith("-") ? 3 : RANKS.length);
  }
  if (term.kind === "name")
    return term.name + (term.subscripts.length > 0 ? `_{${term.subscripts.map(show).join(",")}}` : "");
  const { operator, operands } = term;
  // Division rounds down as it is.
  if (operator === "floor") return shown(operands[0], least);
  if (operator === "not") return bracketed(`not ${shown(operands[0], 2)}`, 1);
  if (operator === "-" && operands.length === 1) return bracketed(`-${shown(operands[0], RANKS.length)}`, 3);
  const rank = RANKS.findIndex((operators) => operators.includes(operator));
  if (rank < 0) return `${operator}(${operands.map(show).join(", ")})`;
  const texts = operands.map((each, at) => shown(each, at === 0 && operator !== "^" ? rank : rank + 1));
  return bracketed(texts.join(rank < 3 ? ` ${operator} ` : operator), rank);
}

/** It writes a term as a bound or a condition of `input`. */
export function show(term: Term): string {
  return shown(term, 0);
}

export function isSame(a: Term | undefined, b: Term | undefined): boolean {
  if (a?.kind === "name" && b?.kind === "name" && a.name !== b.name) return false;
  return a !== undefined && b !== undefined && show(a) === show(b);
}
