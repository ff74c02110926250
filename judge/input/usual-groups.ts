// Chooses a small and a large group for a description.
import { sumOf } from "../core/collections.ts";
import { Random } from "../core/random.ts";
import { ValueError } from "../core/schema.ts";
import { groupStyles } from "./choose/hard-styles.ts";
import { ShapedChooser } from "./choose/shaped.ts";
import { drawer, planOf } from "./draw.ts";
import type { WrittenItem } from "./kinds/index.ts";
import { DrawError, TooLargeError } from "./model/dead-ends.ts";
import type { Description } from "./model/description.ts";
import { CHARACTERS_PER_NUMBER } from "./model/drawing.ts";
import { estimate } from "./model/expression.ts";
import { max, min } from "./model/integers.ts";
import { allFields, allItems, sizeNames, type TypeOutline } from "./model/outline.ts";
import type { Range } from "./model/range.ts";
import type { Scope } from "./model/scope.ts";
import { narrow } from "./narrow.ts";

/** For each name, these are keys of `with`. The key "" is the plain value. */
type Bounds = Readonly<Record<string, Readonly<Record<string, string>>>>;

export interface WrittenGroup {
  readonly name: string;
  readonly count: number;
  readonly with?: Readonly<Record<string, string | Readonly<Record<string, string>>>>;
}

/** A range that `with` can narrow, by this name and key. */
interface Handle {
  readonly name: string;
  readonly key: string;
  readonly range: Range;
}

const SMALL_COUNT = 12;
const SMALL_SIZES = [8n, 30n, 200n];
const SMALL_VALUE = 10n;
/** A larger case takes many seconds to draw and to check. */
const MOST_NUMBERS = 5_000_000;
const TRIAL = { characters: 40_000, lookaheads: 20_000 };

function sizeHandles(description: Description): Handle[] {
  const sizes = sizeNames(description);
  const ofFields = allFields(description).flatMap(({ name, type: { range, length } }) => {
    if (range && sizes.includes(name)) return { name, key: "", range };
    return length?.varies ? { name, key: "length", range: length } : [];
  });
  const ofRepeats = allItems(description).flatMap(({ boundsName: name, sums, sizes: [range] = [] }) =>
    name && sums && range.varies ? { name, key: "times", range } : [],
  );
  return [...ofFields, ...ofRepeats];
}

function valueHandles(description: Description): Handle[] {
  const sizes = sizeNames(description);
  const ofFields = allFields(description).flatMap(({ name, type }) => {
    const { range, usableAs } = type.each ?? type;
    return range && usableAs === 0 && !sizes.includes(name)
      ? { name, key: type.each ? "each" : "", range }
      : [];
  });
  // These are a grid's numbers, and a graph's weights.
  const ofItems = allItems(description).flatMap(({ boundsName: name, sums, namedRanges = [] }) =>
    name && !sums && namedRanges.length === 1 ? { name, key: "", range: namedRanges[0][0] } : [],
  );
  return [...ofFields, ...ofItems];
}

function written(bounds: Bounds): WrittenGroup["with"] {
  const entries = Object.entries(bounds).map(([name, keys]) => [
    name,
    keys[""] ?? (keys.length ? keys : (keys.each ?? keys)),
  ]);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function narrowed(
  description: Description,
  bounds: Bounds,
  require?: readonly string[],
): Description | undefined {
  try {
    return narrow(description, { with: written(bounds), require }, { isGroup: true });
  } catch (error) {
    if (error instanceof ValueError) return undefined;
    throw error;
  }
}

/** Each size is as large as those before it let it be. */
function largestScope(description: Description): Scope {
  const { lookaheads } = planOf(description);
  const scope: Scope = new Map();
  for (const field of allFields(description)) {
    const range = field.type.range ?? field.type.length;
    if (!range) continue;
    const ends: [bigint, bigint] = [estimate(range.low, scope), estimate(range.high, scope)];
    scope.set(field.name, field.type.range ? lookaheads.room(field, ends, scope)[1] : ends[1]);
  }
  return scope;
}

/** Adds the range that `choose` gives for each handle in turn, where the description then stays fit. */
function tightened(
  description: Description,
  start: Bounds,
  handlesOf: (description: Description) => Handle[],
  choose: (handle: Handle, low: bigint, high: bigint) => string | undefined,
  isFit: (description: Description) => boolean = () => true,
): Bounds {
  let [bounds, current] = [start, narrowed(description, start) ?? description];
  for (const { name, key } of handlesOf(description)) {
    const handle = handlesOf(current).find((each) => each.name === name && each.key === key);
    if (!handle) continue;
    const scope = largestScope(current);
    const text = choose(handle, estimate(handle.range.low, scope), estimate(handle.range.high, scope));
    if (text === undefined) continue;
    const tried = { ...bounds, [name]: { ...bounds[name], [key]: text } };
    const result = narrowed(description, tried);
    if (result && isFit(result)) [bounds, current] = [tried, result];
  }
  return bounds;
}

/** Draws the cases as the small group would, and gives the error that stops that. */
function obstacleTo(description: Description): DrawError | undefined {
  const draw = drawer(description, TRIAL.characters, false, TRIAL.lookaheads);
  const styleOf = groupStyles(description);
  try {
    for (let at = 0; at < SMALL_COUNT; at++) {
      const random = new Random(at);
      draw(new ShapedChooser(styleOf(at, random), random));
    }
    return undefined;
  } catch (error) {
    if (error instanceof DrawError) return error;
    throw error;
  }
}

function smallValues({ range }: Handle, low: bigint, high: bigint): string | undefined {
  if (high - low <= 3n * SMALL_VALUE) return undefined;
  if (range.low.names.length > 0) return `${range.low.text}..${max(low, 0n) + SMALL_VALUE}`;
  if (low >= 0n) return `${low}..${low < SMALL_VALUE / 2n ? SMALL_VALUE : low + SMALL_VALUE}`;
  return high < 0n
    ? `${high - SMALL_VALUE}..${high}`
    : `${max(low, -SMALL_VALUE)}..${min(high, SMALL_VALUE)}`;
}

function smallSizes(description: Description, size: bigint): Bounds {
  const { edgeCounts } = planOf(description);
  return tightened(description, {}, sizeHandles, ({ name, range }, low, high) => {
    const most = max(edgeCounts.has(name) ? 2n * size : size, low + size / 2n);
    return high > most ? `${range.low.text}..${most}` : undefined;
  });
}

/** Where the smallest sizes leave no input, larger ones are tried. */
function smallBounds(description: Description, [size, ...larger] = SMALL_SIZES): Bounds | DrawError {
  const sizes = smallSizes(description, size);
  const obstacle = obstacleTo(narrowed(description, sizes) ?? description);
  if (!obstacle) return tightened(description, sizes, valueHandles, smallValues, (each) => !obstacleTo(each));
  return larger.length > 0 && written(sizes) ? smallBounds(description, larger) : obstacle;
}

export interface SmallInputs {
  readonly with: WrittenGroup["with"];
  readonly description: Description;
}

/** Gives the inputs of the small group, if there is one. */
export function smallInputsOf(whole: Description): SmallInputs | undefined {
  const bounds = smallBounds(whole);
  return bounds instanceof DrawError
    ? undefined
    : { with: written(bounds), description: narrowed(whole, bounds) ?? whole };
}

/** Says roughly how many numbers an input has, where its sizes are those of the scope. */
function numbersIn(block: Description, scope: Scope): number {
  const most = ({ high }: Range): number => Math.max(0, Number(estimate(high, scope)));
  const ofType = ({ length, each }: TypeOutline): number =>
    length ? most(length) * (each ? ofType(each) : 1 / CHARACTERS_PER_NUMBER) : 1;
  return sumOf(block, ({ fields, blocks, sums, sizes = [], edgeCounts }) => {
    if (fields) return sumOf(fields, ({ type }) => ofType(type));
    if (!blocks) return edgeCounts ? 2 * most(sizes[1]) : sizes.reduce((all, size) => all * most(size), 1);
    const round = Math.max(...blocks.map((each) => numbersIn(each, scope)));
    if (!sums) return round;
    const fullRounds = sums.map(
      (sum) => Number(estimate(sum.most, scope)) / Math.max(1, Number(estimate(sum.of, scope))),
    );
    return Math.max(most(sizes[0]), round * Math.min(most(sizes[0]), ...fullRounds));
  });
}

/** Gives the next lower of 1, 2, 5, 10, 20 and so on. */
function roundBelow(value: bigint): bigint {
  const unit = 10n ** BigInt(String(value - 1n).length - 1);
  return [5n * unit, 2n * unit].find((each) => each < value) ?? unit;
}

/** A statement may bound each of many tests, and not their sum. The number of tests then gives way first. */
function largeBounds(whole: Description, require: readonly string[]): Bounds | undefined {
  // As a group's own, a condition such as H*W <= 1e6 narrows the sizes that it names.
  const description = narrowed(whole, {}, require) ?? whole;
  const tests = description.find(
    ({ sums, blocks = [] }) => sums && allItems(blocks.flat()).some(({ sizes = [] }) => sizes.length > 0),
  );
  const counted = tests?.sizes?.[0].high.names ?? [];
  for (let [bounds, current]: [Bounds, Description | undefined] = [{}, description]; current;) {
    const scope = largestScope(current);
    if (numbersIn(current, scope) <= MOST_NUMBERS) return bounds;
    const open = sizeHandles(current)
      .map((handle) => ({ ...handle, high: estimate(handle.range.high, scope) }))
      .filter(({ range, high }) => high > 1n && roundBelow(high) >= estimate(range.low, scope))
      .toSorted((a, b) => Number(b.high - a.high));
    const chosen = open.find(({ name }) => counted.includes(name)) ?? open.at(0);
    if (!chosen) break;
    const { name, key, range, high } = chosen;
    const text = `${range.low.text}..${roundBelow(high)}`;
    if (bounds[name]?.[key] === text) break;
    bounds = { ...bounds, [name]: { ...bounds[name], [key]: text } };
    current = narrowed(description, bounds);
  }
  return undefined;
}

/** A group that could not be drawn is left out. No input of the largest size is drawn to find that out. */
export function groupsFor(
  description: Description,
  items: readonly WrittenItem[],
): Record<"small" | "large", WrittenGroup | undefined> {
  const [small, large] = [
    smallBounds(description),
    largeBounds(
      description,
      items.flatMap((item) => item.require ?? []),
    ),
  ];
  // An input that is too large for the trial may still be drawn.
  const isDrawn = large && (!(small instanceof DrawError) || small instanceof TooLargeError);
  // These counts cover the extremes and the special shapes.
  const count = allItems(description).some(({ sums = [] }) => sums.length > 0) ? 12 : 9;
  return {
    small:
      small instanceof DrawError ? undefined : { name: "small", count: SMALL_COUNT, with: written(small) },
    large: isDrawn ? { name: "large", count, with: written(large) } : undefined,
  };
}
