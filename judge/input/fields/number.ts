import * as z from "zod/mini";
import type { Random } from "../../core/random.ts";
import { scalar, whole } from "../../core/schema.ts";
import { quote } from "../../core/visible.ts";
import type { Context } from "../describe.ts";
import type { ScalarType } from "../description.ts";
import { DeadEnd, type Drawing } from "../draw.ts";
import { isCut, shifted, spansOf } from "../edit.ts";
import { clamp, constant, derive, max, min, type Expression } from "../expression.ts";
import type { Written } from "../keys.ts";
import type { Label, Parser } from "../parse.ts";
import { distinctDraws, drawMany } from "../patterns.ts";
import { printNumber } from "../print.ts";
import type { Range } from "../range.ts";
import type { Reader } from "../reader.ts";
import { atMost, notEmpty } from "../requirements.ts";
import type { Pattern } from "../style.ts";
import { surveyNumber } from "../survey.ts";
import { anyMagnitude, relatedTo } from "../variety/numbers.ts";
import type { Editing } from "../walk.ts";

export interface NumberSpec {
  readonly range: Range;
  readonly decimals: number;
  /** A value that it never has. */
  readonly not?: Expression;
}

const MINUS = 45;
const ZERO = 48;
const EXACT_DIGITS = 15;

export const rangeKey = (): z.ZodMiniString =>
  scalar("Bounds such as 1..500, -1e18..1e18 or 1..N-1; or one value.");

export const numberKeys = () =>
  ({
    range: z.optional(rangeKey()),
    decimals: z.optional(whole("Makes it a real, with at most this many decimals.", 0, 30)),
    not: z.optional(scalar("A value that it never has, such as an earlier name.")),
  }) as const;

type WrittenNumber = Written<typeof numberKeys> & { range: string; decimals: number };

export function describeNumber(written: WrittenNumber, context: Context): ScalarType<bigint> {
  const { decimals } = written;
  const not = written.not === undefined ? undefined : context.expression(written.not, decimals);
  return numberType({ range: context.range(written.range, decimals), decimals, not });
}

export function isNumberType(type: ScalarType): type is ScalarType<bigint> {
  return typeof type.usableAs === "number";
}

// The common case, a short integer, is read from the bytes with no string between.
function shortInteger({ bytes, tokenStart, offset }: Reader): number | undefined {
  const negative = bytes[tokenStart] === MINUS;
  const first = tokenStart + (negative ? 1 : 0);
  const digits = offset - first;
  if (digits === 0 || digits > EXACT_DIGITS || (bytes[first] === ZERO && (negative || digits > 1)))
    return undefined;
  let value = 0;
  for (let at = first; at < offset; at++) {
    const digit = bytes[at] - ZERO;
    if (digit < 0 || digit > 9) return undefined;
    value = value * 10 + digit;
  }
  return negative ? -value : value;
}

function tokenAsNumber(reader: Reader, decimals: number): bigint | undefined {
  const short = decimals === 0 ? shortInteger(reader) : undefined;
  if (short !== undefined) return BigInt(short);
  const match = /^(-?(?:0|[1-9]\d*))(?:\.(\d+))?$/.exec(reader.token());
  const fraction = match?.[2] ?? "";
  if (!match || fraction.length > decimals) return undefined;
  const value = BigInt(match[1] + fraction.padEnd(decimals, "0"));
  return value === 0n && match[1].startsWith("-") ? undefined : value;
}

export function readNumber({ reader, scope }: Parser, spec: NumberSpec, label: Label): bigint {
  const { range, decimals, not } = spec;
  const present = reader.nextToken();
  const value = present ? tokenAsNumber(reader, decimals) : undefined;
  if (value !== undefined && range.contains(value, scope) && value !== not?.evaluate(scope)) {
    reader.observe?.(range, value, scope);
    return value;
  }
  const allowed = range.show(scope, decimals) + (not ? `, but not ${not.text}` : "");
  if (!present) throw reader.missing(`${label()}, in ${allowed}`);
  if (value !== undefined)
    throw reader.error(`${label()} is ${quote(reader.token()).slice(1, -1)}; allowed: ${allowed}`);
  const form = decimals === 0 ? "a plain integer" : `a plain number with at most ${decimals} decimals`;
  throw reader.error(`${label()} is ${quote(reader.token())}; allowed: ${form} in ${allowed}`);
}

/** One number. Patterns that need several numbers to show, such as an order, draw at random. */
function drawNumber(low: bigint, high: bigint, pattern: Pattern, random: Random): bigint {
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

export function numberType(spec: NumberSpec): ScalarType<bigint> {
  const { range, decimals, not } = spec;
  const fixed = decimals === 0 ? range.constantEnds() : undefined;
  const valueCount = derive("", [range.low, range.high, ...(not ? [not] : [])], (low, high, excluded) =>
    not && excluded >= low && excluded <= high ? high - low : high - low + 1n,
  );
  const noValue = (name: string): string => `${name} has no value but ${not?.text}`;
  const drawElement = ({ scope, style, random }: Drawing, pattern: Pattern): bigint => {
    const [low, high] = range.ends(scope);
    const value = style.variety?.number(spec, low, high) ?? drawNumber(low, high, pattern, random);
    return value !== not?.evaluate(scope) ? value : value < high ? value + 1n : low;
  };
  return {
    usableAs: decimals,
    range,
    firstToken: fixed && {
      expected: [[...new Set([range.low.text, range.high.text])].join("..")],
      fits: (token) => /^-?\d+$/.test(token) && BigInt(token) >= fixed[0] && BigInt(token) <= fixed[1],
    },
    valueCount,
    namedRanges: (name, subject = name) => [[range, subject]],
    requirements: (name) => (not ? [atMost(constant(1n), valueCount, noValue(name))] : notEmpty(range, name)),
    narrow: (narrowing) => numberType({ ...spec, range: narrowing.range(range, decimals) }),
    read: (parser, label) => readNumber(parser, spec, label),
    draw(drawing, field) {
      const pattern = drawing.startScalar();
      const ends = range.ends(drawing.scope);
      const wanted = drawing.namedSize(field.name, ...ends) ?? drawElement(drawing, pattern);
      const value = drawing.lookAhead(field, wanted, ends);
      if (value === not?.evaluate(drawing.scope)) throw new DeadEnd(noValue(field.name));
      return value;
    },
    drawElement,
    drawElements({ scope, style, random }, count, distinct) {
      const [low, high] = range.ends(scope);
      if (style.variety && !distinct) return undefined;
      if (style.variety && (not || high - low >= 2 * count))
        return style.variety.distinctNumbers(spec, count, low, high, not?.evaluate(scope));
      if (not) return undefined;
      if (distinct) return drawDistinct(count, low, high, style.shape.values, random);
      return drawMany(count, style.shape.values, random, (pattern) => drawNumber(low, high, pattern, random));
    },
    *every(listing) {
      const excluded = not?.evaluate(listing.scope);
      for (const value of listing.numbers(range)) if (value !== excluded) yield value;
    },
    survey(value, survey) {
      surveyNumber(survey, value, range);
      if (decimals === 0) return;
      if (value % 10n ** BigInt(decimals) === 0n) survey.add("value", "whole");
      if (value % 10n !== 0n) survey.add("value", "all-decimals");
    },
    print: (value) => printNumber(value, decimals),
    measure(value, size) {
      size.count++;
      size.complexity += value < 0n ? 1n - 2n * value : 2n * value;
    },
    /** Zero, then ever smaller steps towards it. Repair brings one that leaves its range back to the nearer end. */
    *simplify(value) {
      for (let step = value; step !== 0n; step /= 2n) yield () => value - step;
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
      nudge: (value, { drawing }) => value + drawing.random.pick([-1n, 1n]),
      edit: (value, editing) => editNumber(value, spec, editing),
    }),
    halfway: (a, b, either) => either(a + (b - a) / 2n, b - (b - a) / 2n),
    cut(value, cut, isOwn) {
      if (isOwn) return value - BigInt(cut.count);
      // A number that is bounded by the size is probably a position, counted from 1.
      const isPosition = isCut(range.high, cut) && value > cut.start && value < 2n ** 40n;
      return isPosition ? BigInt(shifted(Number(value) - 1, cut) + 1) : value;
    },
    repair: (value, scope) => clamp(value, ...range.ends(scope)),
    withRank: (rank, scope) => range.low.evaluate(scope) + BigInt(rank),
  };
}
