import * as z from "zod/mini";
import { addNew, ascending } from "../../core/collections.ts";
import { flag } from "../../core/schema.ts";
import { formatNumber } from "../../core/units.ts";
import { quote } from "../../core/visible.ts";
import type { FieldType, ScalarType } from "../description.ts";
import { CHARACTERS_PER_NUMBER, DeadEnd } from "../draw.ts";
import { editEach, isCut, resized, without, type Edits } from "../edit.ts";
import { derive, estimate, max, min } from "../expression.ts";
import type { Written } from "../keys.ts";
import type { Listing } from "../listing.ts";
import { arrange, distinctDraws, drawMany, setKey } from "../patterns.ts";
import type { Range } from "../range.ts";
import { atMost, validSize } from "../requirements.ts";
import type { Pattern } from "../style.ts";
import { surveyLength, surveyList } from "../survey.ts";
import type { Scalar } from "../value.ts";
import { edited } from "../variety/sequences.ts";

export const listKeys = () =>
  ({
    distinct: z.optional(flag("No two are equal.")),
    sorted: z.optional(z.union([flag("In ascending order."), z.enum(["ascending", "descending"])])),
  }) as const;

type WrittenList = Written<typeof listKeys>;

export function* simplifyList<T extends Scalar>(each: ScalarType<T>, values: readonly T[]): Edits<T[]> {
  yield* each.simplifyElements?.(values) ?? [];
  yield* editEach(values, (value) => each.simplify?.(value));
}

/** The number at `at` has a copy after it. That and all greater numbers go up by one, as in a longer permutation. */
function withRoomForCopy(values: readonly Scalar[], at: number): Scalar[] {
  return values.map((value, index) =>
    typeof value === "bigint" && index !== at && value >= BigInt(values[at]) ? value + 1n : value,
  );
}

function* everyList(
  listing: Listing,
  each: ScalarType,
  length: Range,
  distinct: boolean,
  sorted?: Pattern,
): Generator<Scalar[]> {
  for (const count of listing.lengths(length)) {
    const choices = arrange(
      count > 0 ? listing.choices(each.every(listing)).filter((value) => value !== "") : [],
      sorted,
    );
    if (distinct && count > choices.length) return;
    const allows = (start: readonly number[]): boolean => {
      const last = start[start.length - 1];
      if (sorted && last < (start.at(-2) ?? 0)) return false;
      const leavesEnough = !sorted || choices.length - last > count - start.length;
      return !distinct || (start.indexOf(last) === start.length - 1 && leavesEnough);
    };
    for (const picks of listing.sequences(choices.length, count, distinct || sorted ? allows : undefined))
      yield picks.map((pick) => choices[pick]);
  }
}

export function listType(each: ScalarType, length: Range, written: WrittenList): FieldType<Scalar[]> {
  const { distinct = false } = written;
  const sorted = written.sorted === true ? "ascending" : written.sorted || undefined;
  const available = derive("", [each.valueCount], (count) => max(0n, count));
  return {
    length,
    takesRestOfLine: length.varies || each.takesRestOfLine,
    mistake: each.takesRestOfLine ? "Words in a list cannot hold spaces." : undefined,
    namedRanges: (name) => each.namedRanges(name, `an element of ${name}`),
    requirements(name) {
      const needed = distinct ? length.low : derive("", [length.low], (count) => (count > 0n ? 1n : 0n));
      const reason = `${name} has too few ${distinct ? "distinct " : ""}values for its length`;
      return [...validSize(length, name), atMost(needed, available, reason)];
    },
    narrow: (narrowing) => listType(each.narrow(narrowing), length, written),
    read(parser, name) {
      const { reader, scope } = parser;
      const [fewest, most] = length.ends(scope).map(Number);
      const values: Scalar[] = [];
      const seen = new Set<number | string>();
      let count = 0;
      let previous: Scalar | undefined;
      const label = (): string => `element ${formatNumber(count + 1)} of ${name()}`;
      for (; count < most && (count < fewest || !reader.atLineEnd()); count++) {
        if (reader.atLineEnd()) throw reader.missing(`${label()}, whose length is ${length.show(scope)}`);
        const value = each.read(parser, label);
        const order = previous === undefined ? undefined : ascending(previous, value);
        if (sorted && order === (sorted === "ascending" ? 1 : -1)) {
          throw reader.error(
            `${label()} is ${quote(reader.token())}, which is out of order; allowed: ${sorted} order`,
          );
        }
        if (distinct && (sorted ? order === 0 : !addNew(seen, setKey(value))))
          throw reader.error(`${label()} is ${quote(reader.token())} again; allowed: each value once`);
        if (parser.keep) values.push(value);
        previous = value;
      }
      return values;
    },
    draw(drawing) {
      const choices = available.evaluate(drawing.scope);
      const most = distinct || (choices === 0n && !each.length) ? choices : undefined;
      const wanted = BigInt(drawing.length(length));
      const count = Number(min(wanted, most ?? wanted));
      const pattern = drawing.style.shape.values;
      drawing.spend(count * CHARACTERS_PER_NUMBER);
      if (count === 0) return [];
      const { variety } = drawing.style;
      const drawOne = (): Scalar => each.drawElement(drawing, "random");
      const values =
        each.drawElements?.(drawing, count, distinct) ??
        (distinct
          ? distinctDraws(count, drawOne)
          : (variety?.elements(count, drawOne) ??
            drawMany(count, pattern, drawing.random, (inner) => each.drawElement(drawing, inner))));
      if (values.length < count) throw new DeadEnd("a list has too few distinct values for its length");
      return variety && distinct && !sorted
        ? variety.ordered(each, values)
        : arrange(values, sorted ?? pattern);
    },
    every: (listing) => everyList(listing, each, length, distinct, sorted),
    survey(values, survey) {
      surveyLength(survey, values.length, length);
      const isFull = BigInt(values.length) === estimate(length.high, survey.highest);
      surveyList(survey, values, each.length ? undefined : each.range, isFull);
    },
    print: (values) => values.map((value) => each.print(value)).join(" "),
    measure: (values, size) => values.forEach((value) => each.measure(value, size)),
    simplify: (values) => simplifyList(each, values),
    walk: (values, walk, name) => values.map((value) => walk.at(each, value, name)),
    edit(values, { drawing }) {
      const fresh = length.varies ? () => each.drawElement(drawing, "random") : undefined;
      return edited(values, drawing.random, fresh, ascending);
    },
    cut(values, cut) {
      const left = isCut(length.high, cut) ? without(values, cut) : values;
      if (distinct && left.length > values.length)
        return withRoomForCopy(left, Math.min(cut.start, values.length - 1));
      // Words, and numbers that must stay distinct, are left to `repair`.
      return distinct || each.length ? left : left.map((value) => each.cut?.(value, cut, false) ?? value);
    },
    repair(values, scope) {
      const kept = resized(values, length, scope);
      const repaired = kept.map((value) => each.repair?.(value, scope) ?? value);
      if (distinct && each.withRank && repaired.some((value, index) => value !== kept[index])) {
        // Clamping would make equals. Ranks keep the order, as a shorter permutation should.
        const order = kept.map((_, index) => index).toSorted((a, b) => ascending(kept[a], kept[b]));
        for (const [rank, index] of order.entries()) repaired[index] = each.withRank(rank, scope);
      }
      return arrange(repaired, sorted);
    },
  };
}
