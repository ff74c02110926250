import { groupBy } from "../../core/collections.ts";
import type { Random } from "../../core/random.ts";
import type { Description, Field } from "../model/description.ts";
import { estimate } from "../model/expression.ts";
import { allItems, sizeNames } from "../model/outline.ts";
import { multiTestStyles } from "./multi-test.ts";
import {
  anyStyle,
  extremeStyles,
  LEAST,
  MOST,
  styleOfCase,
  type NamedStyle,
  type Preference,
  type Style,
} from "./style.ts";

export function groupStyles(description: Description): (index: number, random: Random) => Style {
  const planned = multiTestStyles(description);
  const sizeCount = sizeNames(description).length;
  return (index, random) =>
    planned.length > 0 ? (planned[index]?.style ?? anyStyle(random)) : styleOfCase(index, sizeCount, random);
}

/** Where a number's bounds name an earlier one, as in l..N, 1..N-l+1 or 1..r, the two go far apart. */
function linkedEnds(fields: readonly Field[]): Preference[] {
  return fields.flatMap((second) =>
    fields.flatMap((first): Preference[] => {
      const { range } = second.type;
      if (!range || ![...range.low.names, ...range.high.names].includes(first.name)) return [];
      const widthAt = (value: bigint): bigint => {
        const scope = new Map(
          [...range.low.names, ...range.high.names].map((name) => [name, name === first.name ? value : 100n]),
        );
        return estimate(range.high, scope) - estimate(range.low, scope);
      };
      const comesLast = widthAt(50n) > widthAt(1n);
      return [
        [first, comesLast ? MOST : LEAST],
        [second, comesLast ? LEAST : MOST],
      ];
    }),
  );
}

/** Numbers with like upper bounds are ends, as l and r or x1 y1 x2 y2 are. Of an odd number, one is taken to be a value. */
function likeEnds(fields: readonly Field[]): Preference[] {
  const alike = groupBy(fields, ({ type }) => type.range?.high.names.join() || type.range?.high.text);
  return [...alike.values()].flatMap((group) => {
    const start = group.length % 2 === 1 && /^l/i.test(group[1]?.name ?? "") ? 1 : 0;
    const half = Math.floor(group.length / 2);
    const ends = group.slice(start, start + 2 * half);
    // In l1 r1 l2 r2 the ends take turns.
    const takeTurns = ends.every(({ name }, at) => name.toLowerCase().startsWith(at % 2 === 0 ? "l" : "r"));
    return ends.map((field, at): Preference => [
      field,
      (takeTurns ? at % 2 === 0 : at < half) ? LEAST : MOST,
    ]);
  });
}

/** Queries come all of one kind and in an even mix, each also with the widest range every time. */
function queryStyles(description: Description, largest: Style): NamedStyle[] {
  const repeated = allItems(
    allItems(description).flatMap((item) => (item.sums ? (item.blocks?.flat() ?? []) : [])),
  );
  const items = [...new Set(repeated)];
  const sizes = sizeNames(description);
  const widest = items.flatMap(({ fields = [] }) => {
    const numbers = fields.filter(
      ({ name, type }) => type.usableAs !== "word" && type.range?.varies && !sizes.includes(name),
    );
    const linked = linkedEnds(numbers);
    return linked.length > 0 ? linked : likeEnds(numbers);
  });
  const choices = items.flatMap(({ alternatives }) => (alternatives ? [alternatives] : []));
  const kinds = Array.from(
    { length: Math.max(0, ...choices.map(({ length }) => length)) },
    (_, kind) => kind,
  );
  const named = (why: string, preferences: readonly Preference[]): NamedStyle => ({
    why,
    style: { ...largest, preferences: new Map([...preferences, ...(largest.preferences ?? [])]) },
  });
  // The largest input is an even mix already.
  return [
    ...(widest.length > 0 ? [named("widest-ranges", widest)] : []),
    ...kinds.flatMap((kind) => {
      const preferences = choices.map((alternatives): Preference => [alternatives, BigInt(kind)]);
      const why = `only-kind-${kind + 1}`;
      return [
        named(why, preferences),
        ...(widest.length > 0 ? [named(`${why}-widest-ranges`, [...preferences, ...widest])] : []),
      ];
    }),
  ];
}

/**
 * These are the extremes at full size, with those of many tests and of queries, and the smallest input. With a
 * `sizeCap` added, a style gives the same shape in small.
 */
export function hardStyles(description: Description): NamedStyle[] {
  const multiTest = multiTestStyles(description);
  const [largest, ...others] =
    multiTest.length > 0 ? multiTest : extremeStyles(sizeNames(description).length);
  return [largest, ...queryStyles(description, largest.style), ...others];
}
