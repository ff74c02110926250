import { memoised } from "../core/collections.ts";
import type { Random } from "../core/random.ts";
import { formatNumber } from "../core/units.ts";
import { anyStyle, SHAPES, type Pattern, type SizeTarget, type Style } from "./choose/style.ts";
import { backtrack } from "./model/backtrack.ts";
import { Conflict, DeadEnd, DrawError, TooLargeError } from "./model/dead-ends.ts";
import { allItems, sizeNames, type Description, type Field } from "./model/description.ts";
import { ExpressionError, type Scope } from "./model/expression.ts";
import { clamp, max, min } from "./model/integers.ts";
import { printInput } from "./model/print.ts";
import type { Range } from "./model/range.ts";
import { Lookaheads, type Requirement } from "./model/requirements.ts";
import type { FieldValue, Part, Value } from "./model/value.ts";

const ATTEMPTS = 60;
const MOST_TINY = 8;
const MOST_CHARACTERS = 100_000_000;
export const CHARACTERS_PER_NUMBER = 4;
/** Once so many characters were drawn in vain, smaller sizes are tried; and then none. */
const WASTE = { forSmaller: 1_500_000, most: 5_000_000 };

/** Draws a field in the place of its type. */
export type FieldOverride = (field: Field) => FieldValue;

/** What can be worked out once for all draws from a description. */
interface DrawPlan {
  readonly sizes: readonly string[];
  readonly lookaheads: Lookaheads;
  readonly edgeCounts: ReadonlySet<string>;
  readonly mostCharacters: number;
}

/** The state of one attempt to draw an input. */
export class Drawing {
  readonly scope: Scope = new Map();
  style: Style;
  readonly random: Random;
  /** How many repeats enclose what is being drawn. */
  depth = 0;
  /** By the names of fields. */
  overrides: ReadonlyMap<string, FieldOverride> | undefined;
  /** False where only the text is wanted, so that what is long need not be held. */
  keep = true;
  /** The size of the input so far. */
  characters = 0;
  /** The size of what a setback made it throw away. */
  wasted = 0;
  /** Why it first had to go back. */
  conflict: string | undefined;
  readonly #plan: DrawPlan;

  constructor(plan: DrawPlan, style: Style, random: Random) {
    this.#plan = plan;
    this.style = style;
    this.random = random;
  }

  items(description: Description): Value {
    const { depth, characters } = this;
    // Of its full length at once, since an array that grows takes room for 16 more.
    const parts: Part[] = Array(description.length);
    try {
      return this.fill(description, parts, 0);
    } catch (error) {
      if (!(error instanceof Conflict)) throw error;
      this.conflict ??= error.message;
      return backtrack(this, description, parts, error, { depth, characters });
    }
  }

  /** Draws the parts from `start` on. */
  fill(description: Description, parts: Part[], start: number): Value {
    for (let at = start; at < description.length; at++) {
      const item = description[at];
      if (item.requirements) this.require(item.requirements);
      parts[at] = { item, data: item.draw(this) };
    }
    return parts;
  }

  /** Runs `draw` with more wishes, and perhaps in another style. */
  overriding<T>(more: Iterable<readonly [string, FieldOverride]>, draw: () => T, otherStyle = this.style): T {
    const { overrides, style } = this;
    this.overrides = new Map([...(overrides ?? []), ...more]);
    this.style = otherStyle;
    try {
      return draw();
    } finally {
      this.overrides = overrides;
      this.style = style;
    }
  }

  /** A number within `reach` of the value. Anything else, given a reach, is drawn anew, and may be a little longer. */
  near(field: Field, value: FieldValue, reach: bigint): FieldValue {
    const { type } = field;
    if (typeof value === "bigint" && type.drawNear) return type.drawNear(this, field, value, reach);
    if (reach === 0n) return type.repair?.(value, this.scope) ?? value;
    const sizeCap = (typeof value === "bigint" ? 1 : value.length) + (reach.toString(2).length >> 1);
    return this.overriding([], () => type.draw(this, field), { sizes: ["any"], shape: SHAPES[0], sizeCap });
  }

  overrideNear(value: FieldValue, reach: bigint): FieldOverride {
    return (field) => this.near(field, value, reach);
  }

  require(requirements: readonly Requirement[]): void {
    for (const { slack, reason } of requirements)
      if (slack.evaluate(this.scope) < 0n) throw new DeadEnd(reason);
  }

  /** Counts towards the most that an input may hold. */
  spend(characters: number): void {
    const { mostCharacters } = this.#plan;
    if ((this.characters += characters) <= mostCharacters) return;
    const [numbers, most] = [mostCharacters / CHARACTERS_PER_NUMBER, mostCharacters].map(formatNumber);
    throw new TooLargeError(`it would have more than ${numbers} numbers or ${most} characters`);
  }

  /** Counts a field that is not a list, and picks the pattern for it. */
  startScalar(): Pattern {
    const { values } = this.style.shape;
    this.spend(CHARACTERS_PER_NUMBER);
    // Queries that were all alike would test one thing many times.
    return this.depth > 0 && values !== "greatest" && this.random.chance(0.3) ? "random" : values;
  }

  targetOf(name: string): SizeTarget {
    return this.style.sizes[this.#plan.sizes.indexOf(name)] ?? this.style.sizes.at(-1) ?? "any";
  }

  #size(key: string | Range, low: bigint, high: bigint, target: SizeTarget, capFactor = 1): bigint {
    const { sizeCap, variety } = this.style;
    const top = sizeCap === undefined ? high : clamp(BigInt(sizeCap * capFactor), low, high);
    if (target !== "any") return target === "least" ? low : top;
    return variety?.size(key, low, top) ?? this.random.bigint(low, top);
  }

  #aimed(key: Field | Range, low: bigint, high: bigint, isSize: boolean): bigint | undefined {
    const { preferences, sizeCap } = this.style;
    const preferred = preferences?.get(key);
    if (preferred === undefined) return undefined;
    return clamp(isSize && sizeCap !== undefined ? min(preferred, BigInt(sizeCap)) : preferred, low, high);
  }

  isSize(name: string): boolean {
    return this.#plan.sizes.includes(name);
  }

  /** Undefined if the number of this name is not a size. */
  namedSize(name: string, low: bigint, high: bigint): bigint | undefined {
    if (!this.isSize(name)) return undefined;
    return this.#size(name, low, high, this.targetOf(name), this.#plan.edgeCounts.has(name) ? 2 : 1);
  }

  length(range: Range, target = this.style.sizes.at(-1) ?? "any"): number {
    const [fewest, longest] = range.ends(this.scope);
    const low = max(0n, fewest);
    const length = range.varies
      ? (this.#aimed(range, low, longest, true) ?? this.#size(range, low, longest, target))
      : fewest;
    // Whatever is longer than this is refused as too large, and a number must stay finite.
    return Math.min(2 * MOST_CHARACTERS, Number(length));
  }

  lookAhead(field: Field, wanted: bigint, ends: readonly bigint[]): bigint {
    const aimed =
      this.style.preferences &&
      this.#aimed(field, ends[0], ends[1], field.type.usableAs === "word" || this.isSize(field.name));
    return this.leavingRoom(field, aimed ?? wanted, ends);
  }

  /** The value nearest to `wanted` that leaves room for what comes later. */
  leavingRoom(field: Field, wanted: bigint, ends: readonly bigint[]): bigint {
    return this.#plan.lookaheads.adjust(field, wanted, ends, this.scope);
  }
}

export const planOf = memoised((description: Description): DrawPlan => {
  const edgeCounts = new Set(allItems(description).flatMap((item) => item.edgeCounts ?? []));
  const lookaheads = new Lookaheads();
  lookaheads.addBlock(description);
  return { sizes: sizeNames(description), lookaheads, edgeCounts, mostCharacters: MOST_CHARACTERS };
});

/** `onConflict` hears why the input may not be in the style that was asked for. */
export type Draw<T = Value> = (style: Style, random: Random, onConflict?: (reason: string) => void) => T;

/** Seeds to values. A style that leads nowhere gives way to others; if none works, a `DrawError` says why. */
export function drawer(description: Description, mostCharacters = MOST_CHARACTERS, keep = true): Draw {
  const plan = { ...planOf(description), mostCharacters };
  return (style, random, onConflict) => {
    let reason: string | undefined;
    let { sizeCap } = style;
    for (let [attempt, wasted] = [0, 0]; attempt < ATTEMPTS && wasted < WASTE.most; attempt++) {
      const { fallback } = style;
      const other = (): Style =>
        attempt === 3 && fallback ? { ...fallback, sizeCap } : anyStyle(random, sizeCap);
      const drawing = new Drawing(plan, attempt < 3 ? style : other(), random);
      drawing.keep = keep;
      try {
        const value = drawing.items(description);
        if ((reason ??= drawing.conflict)) onConflict?.(reason);
        return value;
      } catch (error) {
        if (!(error instanceof DeadEnd || error instanceof ExpressionError)) throw error;
        reason ??= error.message;
        if (drawing.wasted === 0 || (wasted += drawing.wasted) < WASTE.forSmaller) continue;
        attempt = Math.max(attempt, 3);
        sizeCap = Math.max(MOST_TINY, Math.ceil(Math.sqrt(sizeCap ?? drawing.wasted)));
      }
    }
    throw new DrawError(reason);
  };
}

/** The text of what `drawer` gives, in far less time and memory where there are many rounds. */
export function textDrawer(description: Description): Draw<string> {
  const draw = drawer(description, MOST_CHARACTERS, false);
  return (style, random, onConflict) => printInput(draw(style, random, onConflict));
}
