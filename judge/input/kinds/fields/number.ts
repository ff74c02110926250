import * as z from "zod/mini";
import type { Random } from "../../../core/random.ts";
import { scalar, whole } from "../../../core/schema.ts";
import { distinctDraws, drawMany } from "../../choose/patterns.ts";
import type { Pattern } from "../../choose/style.ts";
import { anyMagnitude, relatedTo } from "../../choose/varied/numbers.ts";
import type { Context } from "../../describe.ts";
import { CHARACTERS_PER_NUMBER, type Drawing } from "../../draw.ts";
import { DeadEnd } from "../../model/dead-ends.ts";
import type { Field, FieldType, ScalarType } from "../../model/description.ts";
import { isCut, shifted, spansOf } from "../../model/edits.ts";
import { constant, constantValue, derive, type Expression, type Scope } from "../../model/expression.ts";
import { clamp, floorDivide, max, min } from "../../model/integers.ts";
import { printNumber } from "../../model/print.ts";
import type { Range } from "../../model/range.ts";
import { atMost, notEmpty } from "../../model/requirements.ts";
import { addNumberTraits } from "../../model/trait-collector.ts";
import type { Editing } from "../../model/walk.ts";
import type { Written } from "../keys.ts";
import { readNumber } from "./read-number.ts";
import { describeStep, onStep, steppedRange, type Step } from "./step.ts";

export interface NumberSpec {
  readonly range: Range;
  readonly decimals: number;
  /** A value that it never has. */
  readonly not?: Expression;
  /** With it, both ends of the range are on a step. */
  readonly step?: Step;
}

export interface NumberType extends ScalarType<bigint> {
  readonly spec: NumberSpec;
  readonly range: Range;
}

export const rangeKey = (): z.ZodMiniString =>
  scalar("Bounds such as 1..500, -1e18..1e18 or 1..N-1; or one value.");

export const numberKeys = () =>
  ({
    range: z.optional(rangeKey()),
    decimals: z.optional(whole("Makes it a real, with at most this many decimals.", 0, 30)),
    not: z.optional(scalar("A value that it never has, such as an earlier name.")),
    step: z.optional(scalar("It is its lower bound plus a multiple of this.")),
  }) as const;

type WrittenNumber = Written<typeof numberKeys> & { range: string; decimals: number };

export function describeNumber(written: WrittenNumber, context: Context): NumberType {
  const { decimals } = written;
  const not = written.not === undefined ? undefined : context.expression(written.not, decimals);
  const range = context.range(written.range, decimals);
  const step =
    written.step === undefined ? undefined : describeStep(written.step, range, decimals, context.at("step"));
  return numberType({ range: steppedRange(range, step, decimals), decimals, not, step });
}

export function isNumberType(type: FieldType): type is NumberType {
  return "spec" in type;
}

/** One number. Patterns that need several numbers to show, such as an order, draw at random. */
export function drawNumber(low: bigint, high: bigint, pattern: Pattern, random: Random): bigint {
  if (pattern === "greatest") return high;
  if (pattern === "least") return low;
  if (pattern === "ends") return clamp(random.pick([low, high]) + BigInt(random.int(-1, 1)), low, high);
  if (pattern !== "small" && pattern !== "few") return random.bigint(low, high);
  const centre = clamp(0n, low, high);
  const radius = pattern === "few" ? 2n : 9n;
  return random.bigint(max(low, centre - radius), min(high, centre + radius));
}

function drawDistinct(count: number, low: bigint, high: bigint, pattern: Pattern, random: Random): bigint[] {
  const shuffled = (first: bigint, length: number): bigint[] =>
    random.shuffle(Array.from({ length }, (_, index) => first + BigInt(index)));
  const lastStart = high - BigInt(count) + 1n;
  if (pattern === "greatest") return shuffled(lastStart, count);
  if (pattern === "least") return shuffled(low, count);
  if (pattern === "small") return shuffled(clamp(0n, low, lastStart), count);
  if (high - low < 2 * count) return shuffled(low, Number(high - low) + 1).slice(0, count);
  return distinctDraws(count, () => random.bigint(low, high));
}

/** A step aside, or a move to a bound, to a constant, or to what other numbers of the input make. */
function editNumber(value: bigint, spec: NumberSpec, { drawing, constants, numbers }: Editing): bigint {
  const { random, scope } = drawing;
  const [low, high] = spec.range.ends(scope);
  const one = 10n ** BigInt(spec.decimals);
  const fitting = (): bigint[] =>
    constants
      .filter((each) => typeof each === "bigint")
      .map((each) => each * one)
      .filter((each) => each >= low && each <= high);
  const moves = [
    () => value + random.bigint(1n, 5n) * random.pick([-1n, 1n, -one, one]),
    () => value + anyMagnitude(min(0n, low - value), max(0n, high - value), random),
    () => random.pick([low, low + 1n, high - 1n, high]),
    () => random.pick([0n, -value, 2n * value, value / 2n, value - (value % (10n * one))]),
    () => random.pick([0n, ...fitting()]) + random.pick([-1n, 0n, 0n, 1n]),
    () => random.pick(numbers),
    () => relatedTo(numbers, random),
  ];
  return random.pick(moves)();
}

export function numberType(spec: NumberSpec): NumberType {
  const { range, decimals, not, step } = spec;
  const fixed = decimals === 0 ? range.constantEnds() : undefined;
  const unit = step?.size ?? constant(1n);
  const valueCount = derive(
    "",
    [range.low, range.high, unit, ...(not ? [not] : [])],
    (low, high, size, excluded) =>
      floorDivide(high - low, size) +
      (not && excluded >= low && excluded <= high && (excluded - low) % size === 0n ? 0n : 1n),
  );
  const noValue = (name: string): string => `${name} has no value but ${not?.text}`;
  /** The nearest value that it can have, for one within its ends. */
  const allowed = (wanted: bigint, low: bigint, high: bigint, scope: Scope): bigint => {
    const value = onStep(wanted, step, scope);
    return !not || value !== not.evaluate(scope) ? value : value < high ? value + unit.evaluate(scope) : low;
  };
  const drawElement = ({ scope, style, random }: Drawing, pattern: Pattern): bigint => {
    const [low, high] = [range.low.evaluate(scope), range.high.evaluate(scope)];
    const value = style.variety?.number(spec, low, high) ?? drawNumber(low, high, pattern, random);
    return allowed(value, low, high, scope);
  };
  /** What a look ahead gave. It is rounded away from what was wanted, since that is where the room lies. */
  const settled = (value: bigint, wanted: bigint, { name }: Field, scope: Scope): bigint => {
    const result = step && onStep(value > wanted ? value + unit.evaluate(scope) - 1n : value, step, scope);
    if (not && (result ?? value) === not.evaluate(scope)) throw new DeadEnd(noValue(name));
    return result ?? value;
  };
  return {
    spec,
    usableAs: decimals,
    range,
    stride: step && constantValue(unit),
    alphabet: decimals > 0 ? "0123456789." : "0123456789",
    firstToken: fixed && {
      expected: [[...new Set([range.low.text, range.high.text])].join("..")],
      fits: (token) => /^-?\d+$/.test(token) && BigInt(token) >= fixed[0] && BigInt(token) <= fixed[1],
    },
    valueCount,
    namedRanges: (name, subject = name) => [[range, subject]],
    requirements: (name) => (not ? [atMost(constant(1n), valueCount, noValue(name))] : notEmpty(range, name)),
    narrow(narrowing) {
      const narrowed = steppedRange(narrowing.range(range, decimals), step, decimals);
      const [low, high] = narrowed.constantEnds() ?? [0n, 0n];
      if (step && low > high)
        throw narrowing.context.error(`No step of ${narrowing.name} lies in ${narrowing.text}.`);
      return numberType({ ...spec, range: narrowed });
    },
    read: (parser, label) => readNumber(parser, spec, label),
    draw(drawing, field) {
      const pattern = drawing.startScalar();
      const ends = range.ends(drawing.scope);
      const wanted = drawing.namedSize(field.name, ends[0], ends[1]) ?? drawElement(drawing, pattern);
      return settled(drawing.lookAhead(field, wanted, ends), wanted, field, drawing.scope);
    },
    drawNear(drawing, field, target, reach) {
      const { scope, random } = drawing;
      const ends = range.ends(scope);
      const centre = clamp(target, ends[0], ends[1]);
      const span = reach && reach * unit.evaluate(scope);
      const near = span ? random.bigint(max(ends[0], centre - span), min(ends[1], centre + span)) : centre;
      const wanted = allowed(near, ends[0], ends[1], scope);
      drawing.spend(CHARACTERS_PER_NUMBER);
      return settled(drawing.leavingRoom(field, wanted, ends), wanted, field, scope);
    },
    drawElement,
    drawElements({ scope, style, random }, count, distinct, [low, high] = range.ends(scope)) {
      const pattern = style.shape.values;
      const excluded = not?.evaluate(scope);
      if (style.variety && !distinct) return undefined;
      if (step) {
        if (!distinct) return undefined;
        const size = unit.evaluate(scope);
        const ranks = (high - low) / size;
        // One to spare, for the one that is left out.
        const drawn = drawDistinct(
          Number(min(BigInt(count) + (not ? 1n : 0n), ranks + 1n)),
          0n,
          ranks,
          pattern,
          random,
        );
        return drawn
          .map((rank) => low + rank * size)
          .filter((value) => value !== excluded)
          .slice(0, count);
      }
      if (style.variety && (not || high - low >= 2 * count))
        return style.variety.distinctNumbers(spec, count, low, high, excluded);
      if (not) return undefined;
      if (distinct) return drawDistinct(count, low, high, pattern, random);
      return drawMany(count, pattern, random, (inner) => drawNumber(low, high, inner, random));
    },
    *every(listing) {
      const excluded = not?.evaluate(listing.scope);
      for (const value of listing.numbers(range, unit.evaluate(listing.scope)))
        if (value !== excluded) yield value;
    },
    addTraits(value, traits) {
      addNumberTraits(traits, value, range);
      if (decimals === 0) return;
      if (value % 10n ** BigInt(decimals) === 0n) traits.add("value", "whole");
      if (value % 10n !== 0n) traits.add("value", "all-decimals");
    },
    print: (value) => printNumber(value, decimals),
    measure(value, size) {
      size.count++;
      size.complexity += value < 0n ? 1n - 2n * value : 2n * value;
    },
    /** Zero, then ever smaller steps towards it. Repair brings one that leaves its range back to the nearer end. */
    *simplify(value) {
      for (let less = value; less !== 0n; less /= 2n) yield () => value - less;
      if (value < 0n) yield () => -value;
    },
    *simplifyElements(values) {
      for (const { start, count } of spansOf(values.length)) {
        if (count === 1) break;
        const scaled = (halves: bigint): bigint[] =>
          values.map((value, at) => (at >= start && at < start + count ? (value * halves) / 2n : value));
        yield () => scaled(0n);
        yield () => scaled(1n);
      }
    },
    ...(range.varies && {
      nudge: (value, { drawing }) => value + drawing.random.pick([-1n, 1n]) * unit.evaluate(drawing.scope),
      edit: (value, editing) => editNumber(value, spec, editing),
    }),
    halfway(a, b, either) {
      const size = constantValue(unit) ?? 1n;
      const half = ((b - a) / size / 2n) * size;
      return either(a + half, b - half);
    },
    cut(value, cut, isOwn) {
      if (isOwn) return value - BigInt(cut.count);
      // A number that is bounded by the size is probably a position, counted from 1.
      const isPosition = isCut(range.high, cut) && value > cut.start && value < 2n ** 40n;
      return isPosition ? BigInt(shifted(Number(value) - 1, cut) + 1) : value;
    },
    repair: (value, scope) => onStep(clamp(value, ...range.ends(scope)), step, scope),
    withRank: (rank, scope) => range.low.evaluate(scope) + BigInt(rank) * unit.evaluate(scope),
  };
}
