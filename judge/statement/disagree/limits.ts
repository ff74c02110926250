// A bound of the statement and one of `input` take the same form here, so that they can be compared.
import type { Constraints } from "../../input/constraints.ts";
import { floorDivide } from "../../input/model/integers.ts";
import { literal } from "../../input/model/operators.ts";
import { numberTerm, type Term as InputTerm } from "../../input/wording/term.ts";
import { isCall, partsOf, split, valueOf } from "../formula/arithmetic.ts";
import type { Term } from "../formula/term.ts";

/** No real of `input` has more decimals. */
const DECIMALS = 30;
export const ONE = 10n ** BigInt(DECIMALS);

export type End = "min" | "max";

/** It is a name plus a constant, which counts in units of the last decimal. A constant alone has an empty name. */
export interface Level {
  readonly name: string;
  readonly offset: bigint;
}

/** `subject` is what a placeholder calls it. A level that is missing has some other form. */
export interface Limit {
  readonly subject: string;
  readonly end: End;
  readonly level: Level | undefined;
}

export function scaled(text: string): bigint | undefined {
  const [, sign, digits] = /^(-?)(\d{1,999}(?:\.\d{1,30})?(?:e\d{1,3})?)$/.exec(text) ?? [];
  return digits ? literal(digits, DECIMALS) * (sign ? -1n : 1n) : undefined;
}

export function showLevel({ name, offset }: Level): string {
  const digits = (value: bigint): string => numberTerm(value, DECIMALS).digits ?? "";
  if (name === "" || offset === 0n) return name || digits(offset);
  return offset < 0n ? `${name} - ${digits(-offset)}` : `${name} + ${digits(offset)}`;
}

export const isSameLevel = (a: Level | undefined, b: Level | undefined): boolean =>
  a !== undefined && a.name === b?.name && a.offset === b.offset;

/** It is above 0 where the level allows more than the other, at that end. */
export const slackOf = (level: Level, other: Level, end: End): bigint =>
  end === "max" ? level.offset - other.offset : other.offset - level.offset;

/** It gives the last value within the level that has no more decimals. */
export function inwards({ name, offset }: Level, end: End, isStrict: boolean, decimals: number): Level {
  const [unit, sign] = [10n ** BigInt(DECIMALS - decimals), end === "max" ? 1n : -1n];
  return { name, offset: sign * floorDivide(sign * offset - BigInt(isStrict), unit) * unit };
}

export function levelOf(term: Term): Level | undefined {
  if (partsOf(term).some((part) => isCall(part, "/"))) return undefined;
  const constant = scaled(term.kind === "number" ? term.text : String(valueOf(term)));
  if (constant !== undefined) return { name: "", offset: constant };
  const { stem, offset } = split(term);
  return stem?.kind === "name" ? { name: stem.name, offset: offset * ONE } : undefined;
}

function levelInInput({ operator, operands, digits }: InputTerm): Level | undefined {
  if (digits !== undefined) {
    const offset = scaled(digits);
    return offset === undefined ? undefined : { name: "", offset };
  }
  if (operands.length === 0) return /^\w+$/.test(operator) ? { name: operator, offset: 0n } : undefined;
  const [a, b] = operands.map(levelInInput);
  if (!a || b?.name !== "" || (operator !== "+" && operator !== "-")) return undefined;
  return { name: a.name, offset: operator === "+" ? a.offset + b.offset : a.offset - b.offset };
}

/** A statement gives each of several ranges by itself, so their outermost ends are not compared. */
export function limitsOfInput({ ends }: Constraints): Limit[] {
  return ends.flatMap(({ name: subject, ends: { low, high, hasGaps } }) =>
    (["min", "max"] as const).flatMap((end) => {
      const term = end === "min" ? low : high;
      return term ? { subject, end, level: hasGaps ? undefined : levelInInput(term) } : [];
    }),
  );
}

/** It says whether the limits lead to the wanted one, as a < b and b ≤ 9 lead to a ≤ 8. */
export function implies(limits: readonly Limit[], subject: string, end: End, wanted: Level): boolean {
  // Each step says that `from` is at most `to` plus `by`.
  const steps = limits.flatMap(({ subject: own, end: side, level }) => {
    if (!level) return [];
    return side === "max"
      ? { from: own, to: level.name, by: level.offset }
      : { from: level.name, to: own, by: -level.offset };
  });
  const [start, goal, most] =
    end === "max" ? [subject, wanted.name, wanted.offset] : [wanted.name, subject, -wanted.offset];
  const least = new Map([[start, 0n]]);
  // Limits that contradict each other would go on improving for ever.
  for (let round = 0, hasChanged = true; hasChanged && round <= steps.length; round++) {
    hasChanged = false;
    for (const { from, to, by } of steps) {
      const [sofar, known] = [least.get(from), least.get(to)];
      // A way on through the constants would blame one wrong bound on two names.
      if (
        sofar === undefined ||
        (from === "" && start !== "") ||
        (known !== undefined && known <= sofar + by)
      )
        continue;
      least.set(to, sofar + by);
      hasChanged = true;
    }
  }
  return (least.get(goal) ?? most + 1n) <= most;
}
