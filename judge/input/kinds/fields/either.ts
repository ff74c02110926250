// A choice may mix ranges and words, as [1..100, skip] and [-1, 1..N] do.
import { ValueError } from "../../../core/schema.ts";
import { quote } from "../../../core/visible.ts";
import type { Context } from "../../model/context.ts";
import type { ScalarType } from "../../model/description.ts";
import type { Drawing } from "../../model/drawing.ts";
import { constant, derive } from "../../model/expression.ts";
import { abs, max, min, total } from "../../model/integers.ts";
import { withValues, type Narrowing } from "../../model/narrowing.ts";
import { Range } from "../../model/range.ts";
import { atMost } from "../../model/requirements.ts";
import type { Scope } from "../../model/scope.ts";
import type { Pattern } from "../../model/shapes.ts";
import { spelt } from "../../model/trait-collector.ts";
import type { Scalar } from "../../model/value.ts";
import type { Editing } from "../../model/walk.ts";
import { pastEnds, within, type Loosening } from "../loosening.ts";
import { describeChoice } from "./choice.ts";
import { meetNumber } from "./narrow-number.ts";
import { allowsNumber } from "./number-spec.ts";
import { describeNumber, isNumberType, numberType, type NumberType } from "./number.ts";
import { tokenAsNumber } from "./read-number.ts";

export const RANGE = /^[^.].*\.\.[^.]/;
export const INTEGER = /^(0|-?[1-9]\d*)$/;

/** An entry with two dots that is no range, such as "a..z", is a word like any other. */
function rangeIn(entry: string, decimals: number, context: Context): NumberType | undefined {
  if (!RANGE.test(entry)) return undefined;
  try {
    return describeNumber({ range: entry, decimals }, context);
  } catch (error) {
    if (!(error instanceof ValueError)) throw error;
    if (/\d/.test(entry))
      context.whole.warn?.(context.path, `${quote(entry)} is taken as a word. ${error.message}`);
    return undefined;
  }
}

export function describeEither(entries: readonly string[], context: Context, decimals = 0): ScalarType {
  const ranges = entries.map((entry) => rangeIn(entry, decimals, context));
  if (!ranges.some(Boolean)) return describeChoice(entries, context);
  const numbers = entries.map(
    (range, at) =>
      ranges[at] ?? (INTEGER.test(range) ? describeNumber({ range, decimals }, context) : undefined),
  );
  const words = entries.filter((_, at) => !numbers[at]);
  if (words.some((word) => !/^\S+$/.test(word)))
    throw context.error("A word in a choice cannot hold spaces.");
  return eitherType(
    numbers.filter((number) => number !== undefined),
    words,
  );
}

export function loosenEither(entries: readonly string[], name: string, decimals: number): Loosening[] {
  const ranges = entries.flatMap((entry, at) =>
    entry.includes("..")
      ? within(pastEnds(entry, name, true, decimals), (changed) => entries.with(at, changed))
      : [],
  );
  const numbers = entries.map(Number);
  const other = numbers.every(Number.isSafeInteger) ? String(Math.max(...numbers) + 1) : `${entries[0]}x`;
  return [...ranges, { rule: `${name} none of ${entries.join(", ")}`, changed: [...entries, other] }];
}

function narrowEither(
  numbers: readonly NumberType[],
  words: readonly string[],
  narrowing: Narrowing,
): ScalarType {
  const { entries } = narrowing;
  const isWord = (entry: string): boolean => !RANGE.test(entry) && !INTEGER.test(entry);
  const kept = narrowing.among(entries.filter(isWord), words);
  const cuts = entries
    .filter((entry) => !isWord(entry))
    .flatMap((entry) => {
      const part = narrowing.to(entry);
      const holder = numbers.find(({ spec }) => part.fits(spec.range, spec.decimals));
      return (holder ? [holder] : numbers).map((number) => () => number.narrow(part) as NumberType);
    });
  const narrowed = withValues([...cuts, ...kept.map(() => () => undefined)], (cut) => cut()).filter(
    (number) => number !== undefined,
  );
  if (narrowed.length > 0) return eitherType(narrowed, kept);
  if (kept.length === 0) throw narrowing.noValue(`${narrowing.name} has no value left.`);
  return describeChoice(kept, narrowing.context);
}

/** A list of ranges makes a choice of a number. */
export function narrowScalar(type: ScalarType, narrowing: Narrowing): ScalarType {
  const { implied } = narrowing.pass;
  if (implied) return type.meet?.(implied, narrowing) ?? type;
  if (!isNumberType(type) || !Array.isArray(narrowing.written)) return type.narrow(narrowing);
  return eitherType(
    withValues(narrowing.entries, (entry) => type.narrow(narrowing.to(entry)) as NumberType),
    [],
  );
}

function eitherType(numbers: readonly NumberType[], words: readonly string[]): ScalarType {
  const [first] = numbers;
  const { decimals } = first.spec;
  const counts = numbers.map(({ valueCount }) => valueCount);
  const valueCount = derive(
    "",
    counts,
    (...each) => total(each.map((count) => max(0n, count))) + BigInt(words.length),
  );
  const [lows, highs] = [numbers.map(({ range }) => range.low), numbers.map(({ range }) => range.high)];
  const text = (ends: typeof lows): string => ends.map((end) => end.text).join(" or ");
  const hull = new Range(
    derive(text(lows), lows, (...ends) => ends.reduce(min)),
    derive(text(highs), highs, (...ends) => ends.reduce(max)),
  );
  const all = [...numbers, ...words];
  const filled = (scope: Scope): NumberType[] =>
    numbers.filter((number) => number.valueCount.evaluate(scope) > 0n);

  function nearest(value: bigint, scope: Scope): Scalar {
    const near = filled(scope).map((number) => number.repair?.(value, scope) ?? value);
    return near.toSorted((a, b) => Number(abs(a - value) - abs(b - value)))[0] ?? words[0] ?? value;
  }

  function drawElement(drawing: Drawing, pattern: Pattern): Scalar {
    const { scope, chooser } = drawing;
    const ranges = filled(scope);
    if (ranges.length > 0 && (pattern === "greatest" || pattern === "least"))
      return nearest(hull[pattern === "least" ? "low" : "high"].evaluate(scope), scope);
    const parts = [...ranges, ...words];
    const part = parts[chooser.choice(all, parts.length)];
    return typeof part === "string" ? part : part.drawElement(drawing, pattern);
  }

  const nudge = (value: Scalar, editing: Editing): Scalar =>
    typeof value === "bigint" && editing.drawing.random.chance(0.7)
      ? value + editing.drawing.random.pick([-1n, 1n])
      : drawElement(editing.drawing, "random");

  return {
    // With no word it is a number like any other, for later bounds to use.
    ...(words.length === 0 && { usableAs: decimals, range: hull }),
    mixes: { numbers, words },
    valueCount,
    alphabet: first.alphabet + words.join(""),
    namedRanges: (name, subject) => numbers.flatMap((number) => number.namedRanges(name, subject)),
    requirements: (name) => [atMost(constant(1n), valueCount, `${name} has no value`)],
    narrow: (narrowing) => narrowEither(numbers, words, narrowing),
    meet: (implied, narrowing) =>
      words.length > 0
        ? eitherType(numbers, words)
        : eitherType(
            withValues(numbers, ({ spec }) => numberType(meetNumber(spec, implied, narrowing))),
            words,
          ),
    read({ reader, scope }, label) {
      const allowed = (): string =>
        [...numbers.map(({ range }) => range.show(scope, decimals)), ...words].join(", ");
      if (!reader.nextToken()) throw reader.missing(`${label()}, one of ${allowed()}`);
      const value = tokenAsNumber(reader, decimals);
      const number =
        value === undefined ? undefined : numbers.find(({ spec }) => allowsNumber(spec, value, scope));
      if (number && value !== undefined) {
        reader.observe?.(number.range, value, scope);
        return value;
      }
      if (words.includes(reader.token())) return reader.token();
      throw reader.error(`${label()} is ${quote(reader.token())}; allowed: ${allowed()}`);
    },
    draw(drawing, field) {
      const { scope } = drawing;
      const pattern = drawing.startScalar();
      if (words.length > 0) return drawElement(drawing, pattern);
      const ends = hull.ends(scope);
      const wanted = drawing.namedSize(field.name, ...ends) ?? BigInt(drawElement(drawing, pattern));
      return nearest(drawing.lookAhead(field, wanted, ends), scope);
    },
    drawElement,
    *every(listing) {
      for (const number of numbers) yield* number.every(listing);
      yield* words;
    },
    addTraits(value, traits) {
      if (typeof value === "string") return traits.add("value", `is-${spelt(value)}`);
      const number = numbers.find(({ spec }) => allowsNumber(spec, value, traits.scope));
      if (number?.range.varies) number.addTraits?.(value, traits);
      else traits.add("value", `is-${spelt(first.print(value).replace("-", "minus"))}`);
    },
    print: (value) => (typeof value === "string" ? value : first.print(value)),
    measure(value, size) {
      if (typeof value === "bigint") return first.measure(value, size);
      size.count++;
      size.complexity += BigInt(words.indexOf(value) + 1) << 64n;
    },
    *simplify(value) {
      if (typeof value === "bigint") return yield* first.simplify?.(value) ?? [];
      for (const simpler of [0n, ...words.slice(0, words.indexOf(value))]) yield () => simpler;
    },
    nudge,
    edit: (value, editing) =>
      typeof value === "bigint" && editing.drawing.random.chance(0.5)
        ? (editing.drawing.random.pick(numbers).edit?.(value, editing) ?? value)
        : nudge(value, editing),
    halfway: (a, b, either) =>
      typeof a === "bigint" && typeof b === "bigint" ? (first.halfway?.(a, b, either) ?? a) : either(a, b),
    cut(value, cut, isOwn) {
      if (typeof value === "string") return value;
      return (
        (numbers.find(({ range }) => range.high.names.includes(cut.name)) ?? first).cut?.(
          value,
          cut,
          isOwn,
        ) ?? value
      );
    },
    repair: (value, scope) => (typeof value === "string" ? value : nearest(value, scope)),
  };
}
