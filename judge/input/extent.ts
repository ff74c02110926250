import { allFields, allItems, sizeNames, type Description, type Range } from "./description.ts";
import { ExpressionError, type Scope } from "./expression.ts";
import { checkInput } from "./parse.ts";
import { rangeOf } from "./requirements.ts";

/** The most that any size in the description can be; 0 if it has none. */
export function largestSize(description: Description): number {
  const scope: Scope = new Map();
  const highest = ({ high }: Range): bigint => {
    try {
      return high.evaluate(scope);
    } catch (error) {
      if (error instanceof ExpressionError) return 0n;
      throw error;
    }
  };
  const sizes = sizeNames(description);
  const ranges = allItems(description).flatMap((item) => (item.kind === "repeat" ? [item.times] : []));
  let largest = 0;
  for (const field of allFields(description)) {
    const range = rangeOf(field);
    if (range) scope.set(field.name, highest(range));
    if (range && sizes.includes(field.name)) largest = Math.max(largest, Number(scope.get(field.name)));
    if ("length" in field.type) ranges.push(field.type.length);
  }
  return Math.max(
    largest,
    ...ranges.filter(({ low, high }) => low !== high).map((range) => Number(highest(range))),
  );
}

function namedRanges(description: Description): Map<Range, string> {
  const ranges = allFields(description).flatMap(({ name, type }): [Range, string][] => {
    const each = type.kind === "list" ? type.each : type;
    if (each.kind === "number") return [[each.range, type.kind === "list" ? `an element of ${name}` : name]];
    return each.kind === "word" ? [[each.length, `the length of ${name}`]] : [];
  });
  for (const item of allItems(description)) {
    if (item.kind === "graph" && item.weight) ranges.push([item.weight.range, `a weight of ${item.name}`]);
  }
  return new Map(ranges.filter(([{ low, high }]) => low !== high));
}

/** The bounds that none of these valid inputs reaches, each as "N = 500". */
export function unreachedBounds(description: Description, inputs: Iterable<Buffer>): string[] {
  const ranges = namedRanges(description);
  const open = new Map([...ranges.keys()].map((range) => [range, new Set([range.low, range.high])]));
  for (const input of inputs) {
    checkInput(description, input, (range, value, scope) => {
      const ends = open.get(range);
      for (const end of ends ?? []) if (end.evaluate(scope) === value) ends?.delete(end);
    });
  }
  return [...open].flatMap(([range, ends]) => [...ends].map((end) => `${ranges.get(range)} = ${end.text}`));
}
