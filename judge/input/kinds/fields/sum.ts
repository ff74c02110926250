// `sum` on a list bounds what its numbers add up to.
import { ascending } from "../../../core/collections.ts";
import type { KeyPath } from "../../../core/schema.ts";
import type { Chooser } from "../../model/chooser.ts";
import { constant, derive, type Expression } from "../../model/expression.ts";
import { clamp, floorDivide, max, min, total } from "../../model/integers.ts";
import { nearestPassing } from "../../model/lookaheads.ts";
import type { Range } from "../../model/range.ts";
import { atMost, notEmpty, type Requirement } from "../../model/requirements.ts";
import type { Scope } from "../../model/scope.ts";
import { allowsNumber } from "./number-spec.ts";
import type { NumberType } from "./number.ts";

export interface SumSpec {
  readonly range: Range;
  readonly each: NumberType;
  readonly distinct: boolean;
  readonly path: KeyPath;
}

function extremeSum({ each, distinct }: SumSpec, end: "low" | "high", count: Expression): Expression {
  const parts = [count, each.range[end], each.spec.step?.size ?? constant(1n), each.valueCount];
  return derive("", parts, (wanted, value, step, available) => {
    const length = max(0n, distinct ? min(wanted, available) : wanted);
    const spread = distinct ? (step * length * (length - 1n)) / 2n : 0n;
    return length * value + (end === "low" ? spread : -spread);
  });
}

export function sumRequirements(spec: SumSpec, length: Range, name: string): Requirement[] {
  const { range, path } = spec;
  const atBest = (end: "low" | "high"): Expression =>
    derive(
      "",
      [extremeSum(spec, end, length.low), extremeSum(spec, end, length.high)],
      end === "low" ? min : max,
    );
  return [
    ...notEmpty(range, `the sum of ${name}`),
    atMost(atBest("low"), range.high, `${name} adds up to more than ${range.high.text}`, path),
    atMost(range.low, atBest("high"), `${name} adds up to less than ${range.low.text}`, path),
  ];
}

/** The count moves as little as the sum needs, within the length's own ends. */
export function countForSum(spec: SumSpec, wanted: bigint, length: Range, scope: Scope): bigint {
  const [least, most] = spec.range.ends(scope);
  const sumOf = (end: "low" | "high", count: bigint): bigint =>
    extremeSum(spec, end, constant(count)).evaluate(scope);
  const checks = [
    (count: bigint) => sumOf("low", count) <= most,
    (count: bigint) => sumOf("high", count) >= least,
  ];
  return checks.reduce((count, passes) => nearestPassing(count, length.ends(scope), passes), wanted);
}

/** Lowering evenly keeps the ranks' proportions. Otherwise the first keep all that they can. */
function lowered(
  ranks: readonly bigint[],
  target: bigint,
  order: readonly number[],
  evenly: boolean,
): bigint[] {
  const before = total(ranks);
  const result = ranks.map((rank) => (evenly ? (rank * target) / before : 0n));
  let left = target - total(result);
  for (const at of order) {
    const more = min(left, evenly ? min(1n, ranks[at] - result[at]) : ranks[at]);
    result[at] += more;
    left -= more;
  }
  return result;
}

/**
 * It changes the numbers until their sum is within its bounds, if that can be. Without a chooser, it changes the
 * last ones.
 */
export function withSum(
  values: bigint[],
  spec: SumSpec,
  scope: Scope,
  chooser?: Chooser,
): bigint[] | undefined {
  const { each, distinct } = spec;
  if (spec.range.contains(total(values), scope)) return values;
  const [low, high] = each.range.ends(scope);
  const step = each.spec.step?.size.evaluate(scope) ?? 1n;
  const count = BigInt(values.length);
  // Distinct numbers in order, less their places, are numbers that may be equal.
  const places = distinct
    ? [...values.keys()].toSorted((a, b) => ascending(values[a], values[b]))
    : [...values.keys()];
  const offset = (at: number): bigint => (distinct ? BigInt(at) : 0n);
  const top = (high - low) / step - offset(values.length - 1);
  const ranks = places.map((place, at) => clamp((values[place] - low) / step - offset(at), 0n, top));
  const base = extremeSum(spec, "low", constant(count)).evaluate(scope);
  const [fewest, most] = spec.range.ends(scope).map((end) => end - base);
  const ends = [max(0n, -floorDivide(-fewest, step)), min(count * top, floorDivide(most, step))] as const;
  if (ends[0] > ends[1]) return undefined;

  const target = chooser?.total(total(ranks), ...ends) ?? clamp(total(ranks), ...ends);
  const evenly = chooser?.spreadsEvenly() ?? false;
  const order = chooser?.random.shuffle([...ranks.keys()]) ?? [...ranks.keys()];
  const mirrored = (some: readonly bigint[]): bigint[] => some.map((rank) => top - rank);
  const moved =
    target === total(ranks)
      ? ranks
      : target < total(ranks)
        ? lowered(ranks, target, order, evenly)
        : mirrored(lowered(mirrored(ranks), count * top - target, order, evenly));
  const result = [...values];
  for (const [at, rank] of (distinct ? moved.toSorted(ascending) : moved).entries())
    result[places[at]] = low + (rank + offset(at)) * step;
  return avoiding(result, spec, step, scope);
}

/** A number that it may not have trades one step with another. */
function avoiding(
  values: bigint[],
  { each, distinct }: SumSpec,
  step: bigint,
  scope: Scope,
): bigint[] | undefined {
  const excluded = each.spec.not?.evaluate(scope);
  for (const [at, value] of values.entries()) {
    if (value !== excluded) continue;
    const fits = (other: bigint): boolean => allowsNumber(each.spec, other, scope);
    const trades = [1, 2, 3, -1].flatMap((distance) =>
      [step, -step].map((change) => ({ change, other: (at + distance + values.length) % values.length })),
    );
    const trade = trades.find(
      ({ change, other }) => other !== at && fits(value + change) && fits(values[other] - change),
    );
    if (!trade || distinct) return undefined;
    values[at] += trade.change;
    values[trade.other] -= trade.change;
  }
  return values;
}
