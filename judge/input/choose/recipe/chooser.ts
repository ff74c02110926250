// Recipes to inputs. The ordinary drawing keeps to the bounds, and a recipe makes its choices.
import { ascending } from "../../../core/collections.ts";
import { Random } from "../../../core/random.ts";
import { drawer } from "../../draw.ts";
import { DrawError } from "../../model/dead-ends.ts";
import { allItems, sizeNames, type Description } from "../../model/description.ts";
import { clamp, max, min } from "../../model/integers.ts";
import { printInput } from "../../model/print.ts";
import type { Scalar, Value } from "../../model/value.ts";
import { SHAPES, type Style } from "../style.ts";
import { Variety } from "../varied/chooser.ts";
import type { Needs, Recipe } from "./recipe.ts";
import { valueIn, type Sequence } from "./sequence.ts";

/** Larger inputs would take longer to make than a search has. */
const MOST_CHARACTERS = 16_000_000;
/** Under a cap on sizes, there are at most so many tests, since a sum would not hold them down. */
const FEW_TESTS = 2n;

/** What all draws from one description share. */
interface RecipePlan {
  /** The fields, choices and sizes that have been met, each with its turn. */
  readonly turns: Readonly<Record<keyof Needs, Map<unknown, number>>>;
  /** The sizes that count tests, which are rounds with sizes of their own. */
  readonly testCounts: ReadonlySet<unknown>;
  readonly wordFields: number;
}

class RecipeVariety extends Variety {
  readonly #recipe: Recipe;
  readonly #plan: RecipePlan;
  readonly #random: Random;
  readonly #cap: number | undefined;
  readonly #drawn = new Map<unknown, number>();
  /** The place in the list that is being drawn. */
  #element: { at: number; count: number } | undefined;
  /** A field that recurs is not told how often. The largest size stands in for that. */
  #largestSize = 1;
  #words = 0;

  constructor(recipe: Recipe, plan: RecipePlan, random: Random, cap: number | undefined) {
    super(random, []);
    this.#recipe = recipe;
    this.#plan = plan;
    this.#random = random;
    this.#cap = cap;
  }

  #entry<K extends keyof Needs>(kind: K, key: unknown): Recipe[K][number] {
    const turns = this.#plan.turns[kind];
    const turn = turns.get(key) ?? turns.set(key, turns.size).size - 1;
    return this.#recipe[kind][turn % this.#recipe[kind].length];
  }

  #next(sequence: Sequence, key: unknown, low: bigint, high: bigint): bigint {
    const drawn = this.#drawn.get(key) ?? 0;
    this.#drawn.set(key, drawn + 1);
    const { at = drawn, count = this.#largestSize } = this.#element ?? {};
    return valueIn(sequence, { at, count, low, high, random: this.#random });
  }

  #indexes(key: unknown, count: number, among: number): number[] {
    const sequence = this.#entry("values", key);
    const [high, random] = [BigInt(among - 1), this.#random];
    return Array.from({ length: count }, (_, at) =>
      Number(valueIn(sequence, { at, count, low: 0n, high, random })),
    );
  }

  override size(key: unknown, low: bigint, high: bigint): bigint {
    if (this.#plan.testCounts.has(key))
      return clamp(this.#cap ? FEW_TESTS : BigInt(Math.round(Number(high) ** this.#recipe.tests)), low, high);
    const size = low + BigInt(Math.round(Number(high - low) * this.#entry("sizes", key)));
    this.#largestSize = Math.max(this.#largestSize, Number(size));
    return size;
  }

  /** Numbers shrink with the sizes, since a loop may run up to one. */
  override number(field: { readonly decimals: number }, low: bigint, high: bigint): bigint {
    if (low >= high) return low;
    const sequence = this.#entry("values", field);
    if (!this.#cap) return this.#next(sequence, field, low, high);
    const [centre, reach] = [clamp(0n, low, high), BigInt(this.#cap ** 2) * 10n ** BigInt(field.decimals)];
    return this.#next(sequence, field, max(low, centre - reach), min(high, centre + reach));
  }

  override distinctNumbers(
    _field: unknown,
    count: number,
    low: bigint,
    high: bigint,
    excluded?: bigint,
  ): bigint[] {
    const stride = (high - low + 1n) / BigInt(count + 1) || 1n;
    const spread = Array.from({ length: count + 1 }, (_, at) => low + BigInt(at) * stride);
    return spread.filter((value) => value !== excluded).slice(0, count);
  }

  /** In the order that the sequence's own values have. */
  override ordered<T extends Scalar>(field: unknown, values: T[]): T[] {
    const keys = this.#indexes(field, values.length, values.length ** 2);
    const places = [...keys.keys()].toSorted((a, b) => keys[a] - keys[b]);
    for (const [rank, value] of values.toSorted(ascending).entries()) values[places[rank]] = value;
    return values;
  }

  override elements<T extends Scalar>(count: number, draw: () => T): T[] {
    const values = Array.from({ length: count }, (_, at) => ((this.#element = { at, count }), draw()));
    this.#element = undefined;
    return values;
  }

  override choice(choices: readonly unknown[]): number {
    return Number(this.#next(this.#entry("choices", choices), choices, 0n, BigInt(choices.length - 1)));
  }

  override word(chars: string, length: number): string {
    const key = `word ${this.#words++ % this.#plan.wordFields}`;
    return this.#indexes(key, length, chars.length)
      .map((index) => chars[index])
      .join("");
  }

  override rows(chars: string, height: number, width: number): string[] {
    const cells = this.word(chars, height * width);
    return Array.from({ length: height }, (_, row) => cells.slice(row * width, (row + 1) * width));
  }
}

function recipePlanOf(description: Description): RecipePlan {
  const items = allItems(description);
  const hasOwnSizes = (block: Description): boolean =>
    sizeNames(block).length > 0 || allItems(block).some(({ sizes }) => sizes?.some(({ varies }) => varies));
  const counts = items.flatMap(({ blocks, sizes = [] }) => (blocks?.some(hasOwnSizes) ? sizes : []));
  const words = items.flatMap(({ fields = [] }) => fields).filter(({ type }) => type.usableAs === "word");
  return {
    turns: { values: new Map(), choices: new Map(), sizes: new Map() },
    testCounts: new Set(counts.flatMap<unknown>((range) => (range.varies ? [range] : range.high.names))),
    wordFields: Math.max(1, words.length),
  };
}

/** Undefined if it is too large, or leads nowhere. The caller checks that it is valid. */
type PrintedValue = { value: Value; text: string } | undefined;

export interface RecipeDrawer {
  /** Whether `Recipe.tests` makes any difference. */
  readonly hasTests: boolean;
  needs(): Needs;
  /** With no cap, at the bounds. */
  draw(recipe: Recipe, sizeCap?: number): PrintedValue;
  drawStyle(style: Style): PrintedValue;
}

export function recipeDrawer(description: Description, seed: number): RecipeDrawer {
  const plan = recipePlanOf(description);
  const { values, choices, sizes } = plan.turns;
  const draw = drawer(description, MOST_CHARACTERS);

  function drawStyle(style: Style): PrintedValue {
    try {
      const value = draw(style, new Random(seed));
      return { value, text: printInput(value) };
    } catch (error) {
      if (error instanceof DrawError) return undefined;
      throw error;
    }
  }

  return {
    hasTests: plan.testCounts.size > 0,
    needs: () => ({ values: values.size, choices: choices.size, sizes: sizes.size }),
    drawStyle,
    draw(recipe, sizeCap) {
      const { tree, edges } = recipe;
      const variety = new RecipeVariety(recipe, plan, new Random(seed, 1), sizeCap);
      return drawStyle({ sizes: ["any"], shape: { ...SHAPES[0], tree }, edges, sizeCap, variety });
    },
  };
}
