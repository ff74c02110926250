// Where the answers to two close inputs differ, a boundary lies between them.
import { groupBy } from "../../core/collections.ts";
import type { Random } from "../../core/random.ts";
import type { Style } from "../choose/style.ts";
import { anyVariety, VariedChooser } from "../choose/varied/chooser.ts";
import { anyPlace } from "../choose/varied/sequences.ts";
import { planOf } from "../draw.ts";
import { cutBlock, repair } from "../model/blocks.ts";
import { DrawError } from "../model/dead-ends.ts";
import type { Description, Value } from "../model/description.ts";
import { Drawing } from "../model/drawing.ts";
import { isCut } from "../model/edits.ts";
import { ExpressionError } from "../model/expression.ts";
import { printInput } from "../model/print.ts";
import { SHAPES } from "../model/shapes.ts";
import type { Constants } from "../model/value.ts";
import { BLOCK, sitesOf, Walk, type Editing, type Site } from "../model/walk.ts";
import { validInput, type ValidInput } from "../parse.ts";

const ATTEMPTS = 6;
/** What an edit draws afresh stays this small. */
const SIZE_CAP = 5;
const MOST_NUMBERS = 32;
const STEPS = [1n, 1n, 1n, 2n, 3n, 10n];

/** A column has the sites of one field or item, each with its number. */
type SiteColumn = readonly (Site & { readonly index: number })[];

/** All that one of the block's sizes measures gets one element, row, round, node or edge more or fewer. */
function withSizeChanged(block: Value, sizes: readonly string[], { drawing }: Editing): Value {
  const { random, scope } = drawing;
  const fields = block.flatMap(({ item }) => item.fields ?? []).filter(({ name }) => sizes.includes(name));
  if (fields.length === 0) return block;
  const { name, type } = random.pick(fields);
  const size = Number(scope.get(name));
  const start = anyPlace(Math.max(1, size), random);
  const cut = { name, start, count: random.pick([-1, 1]) * Number(type.stride ?? 1) };
  const parts = cutBlock(block, cut);
  if (cut.count > 0 || size > 1) return parts;
  // There may have been nothing to copy.
  scope.set(name, BigInt(size - cut.count));
  const isEmpty = (at: number): boolean =>
    (block[at].item.sizes ?? []).some(({ high }) => isCut(high, cut)) &&
    printInput([block[at]]).trim() === "";
  const counted = block.map(({ item, data }) => ({ item, data: item.cut(data, cut) }));
  return counted.map((part, at) => (isEmpty(at) ? drawing.items([part.item])[0] : part));
}

function numbersOf(columns: readonly SiteColumn[], random: Random): bigint[] {
  return columns.flatMap((column) => {
    const values = column.map(({ data }) => data).filter((data) => typeof data === "bigint");
    if (values.length < 2) return values;
    const some =
      values.length > MOST_NUMBERS ? Array.from({ length: MOST_NUMBERS }, () => random.pick(values)) : values;
    return [...some, values.reduce((total, each) => total + each)];
  });
}

/** Two numbers take the same step or opposite ones, or all of one field or of the input take the same. */
function anySteps(columns: readonly SiteColumn[], random: Random): Map<number, bigint> {
  const step = random.pick(STEPS) * random.pick([-1n, 1n]);
  const one = (): number => random.pick(random.pick(columns)).index;
  if (random.chance(0.6))
    return new Map([
      [one(), step],
      [one(), random.chance(0.7) ? step : -step],
    ]);
  return new Map(
    (random.chance(0.5) ? columns.flat() : random.pick(columns)).map(({ index }) => [index, step]),
  );
}

/**
 * A neighbour is a valid input that is one small edit away. A few tries may find none. The smallest edits change one
 * number by one, or one character or choice, and nothing else.
 */
export function neighbourOf(
  description: Description,
  value: Value,
  random: Random,
  constants: Constants,
  edits: "any" | "smallest" = "any",
): ValidInput | undefined {
  const plan = planOf(description);
  const sites = sitesOf(value).map(({ node, data, name }, index) => ({ node, data, name, index }));
  // A field is picked first, so that a long list does not drown the number before it.
  const columns: SiteColumn[] = [...groupBy(sites, ({ node }) => node).values()];
  const free = columns.filter(([{ name, data }]) => typeof data !== "bigint" || !plan.sizes.includes(name));
  const nudgeable = free.filter(([{ node }]) => "nudge" in node);
  const numeric = nudgeable.filter(([{ data }]) => typeof data === "bigint");
  const editable = free.filter(([{ node }]) => "edit" in node || (node === BLOCK && plan.sizes.length > 0));
  const numbers = edits === "any" ? numbersOf(columns, random) : [];
  const style: Style = { sizes: ["any"], shape: SHAPES[0], sizeCap: SIZE_CAP };
  const chooser = new VariedChooser(style, random, anyVariety(random, constants));

  function editedOnce(): Value {
    const drawing = new Drawing(plan, chooser);
    const editing = { drawing, constants, numbers };
    if (edits === "any" && numeric.length > 0 && random.chance(0.15)) {
      const steps = anySteps(numeric, random);
      return new Walk(({ data }, index) =>
        typeof data === "bigint" ? data + (steps.get(index) ?? 0n) : data,
      ).block(value);
    }
    const isNudge = edits === "smallest" || (nudgeable.length > 0 && random.chance(0.2));
    const chosen = random.pick(random.pick(isNudge ? nudgeable : editable)).index;
    return new Walk(({ node, data }, index) => {
      if (index !== chosen) return data;
      if (node === BLOCK) return withSizeChanged(data as Value, plan.sizes, editing);
      return isNudge ? node.nudge?.(data, editing) : node.edit?.(data, editing);
    }, drawing.scope).block(value);
  }

  if ((edits === "any" ? editable : nudgeable).length === 0) return undefined;
  const text = printInput(value);
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    try {
      const input = validInput(description, edits === "any" ? repair(editedOnce(), new Map()) : editedOnce());
      if (input && input.text !== text) return input;
    } catch (error) {
      if (!(error instanceof DrawError || error instanceof ExpressionError)) throw error;
    }
  }
  return undefined;
}

/**
 * No input lies between two whose structures differ or that are one smallest edit apart, or where what lies halfway
 * is not valid.
 */
export function between(description: Description, a: Value, b: Value): ValidInput | undefined {
  const [ours, theirs] = [sitesOf(a), sitesOf(b)];
  if (ours.length !== theirs.length || ours.some(({ node }, index) => node !== theirs[index].node))
    return undefined;
  const ends = [printInput(a), printInput(b)];
  for (let takesOurs of [true, false]) {
    const either = <T>(our: T, their: T): T => (our === their || (takesOurs = !takesOurs) ? our : their);
    const walk = new Walk(
      ({ node, data }, index) => node.halfway?.(data, theirs[index].data, either) ?? data,
    );
    const input = validInput(description, walk.block(a));
    if (input && !ends.includes(input.text)) return input;
  }
  return undefined;
}
