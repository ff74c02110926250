import { memoised } from "../core/collections.ts";
import type { Random } from "../core/random.ts";
import { formatNumber } from "../core/units.ts";
import { allItems, sizeNames, type Description, type Field } from "./description.ts";
import { clamp, ExpressionError, max, min, type Scope } from "./expression.ts";
import type { Range } from "./range.ts";
import { Lookaheads, type Requirement } from "./requirements.ts";
import { anyStyle, type Pattern, type SizeTarget, type Style } from "./style.ts";
import type { Value } from "./value.ts";

/** No input of the kind that was asked for can be drawn. */
export class DrawError extends Error {}

/** A dead end, from which other choices may lead out. */
export class DeadEnd extends DrawError {}

export class TooLargeError extends DrawError {}

const ATTEMPTS = 60;
const MOST_CHARACTERS = 100_000_000;
export const CHARACTERS_PER_NUMBER = 4;

/** What can be worked out once for all draws from a description. */
interface Plan {
  readonly sizes: readonly string[];
  readonly lookaheads: Lookaheads;
  readonly edgeCounts: ReadonlySet<string>;
  readonly mostCharacters: number;
}

/** The state of one attempt to draw an input. */
export class Drawing {
  readonly scope: Scope = new Map();
  readonly style: Style;
  readonly random: Random;
  /** How many repeats enclose what is being drawn. */
  depth = 0;
  readonly #plan: Plan;
  #characters = 0;

  constructor(plan: Plan, style: Style, random: Random) {
    this.#plan = plan;
    this.style = style;
    this.random = random;
  }

  items(description: Description): Value {
    return description.map((item) => {
      if (item.requirements) this.require(item.requirements);
      return { item, data: item.draw(this) };
    });
  }

  require(requirements: readonly Requirement[]): void {
    for (const { slack, reason } of requirements)
      if (slack.evaluate(this.scope) < 0n) throw new DeadEnd(reason);
  }

  /** Counts towards the most that an input may hold. */
  spend(characters: number): void {
    const { mostCharacters } = this.#plan;
    if ((this.#characters += characters) <= mostCharacters) return;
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
    const { aims, sizeCap } = this.style;
    const aim = aims?.get(key);
    if (aim === undefined) return undefined;
    return clamp(isSize && sizeCap !== undefined ? min(aim, BigInt(sizeCap)) : aim, low, high);
  }

  /** Undefined if the number of this name is not a size. */
  namedSize(name: string, low: bigint, high: bigint): bigint | undefined {
    if (!this.#plan.sizes.includes(name)) return undefined;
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
    const isSize = field.type.usableAs === "word" || this.#plan.sizes.includes(field.name);
    const aimed = this.#aimed(field, ends[0], ends[1], isSize);
    return this.#plan.lookaheads.adjust(field, aimed ?? wanted, ends, this.scope);
  }
}

export const planOf = memoised((description: Description): Plan => {
  const edgeCounts = new Set(allItems(description).flatMap((item) => item.edgeCounts ?? []));
  const lookaheads = new Lookaheads();
  lookaheads.addBlock(description);
  return { sizes: sizeNames(description), lookaheads, edgeCounts, mostCharacters: MOST_CHARACTERS };
});

export type Draw = (style: Style, random: Random) => Value;

/** Seeds to values. A style that leads nowhere gives way to others; if none works, a `DrawError` says why. */
export function drawer(description: Description, mostCharacters = MOST_CHARACTERS): Draw {
  const plan = { ...planOf(description), mostCharacters };
  return (style, random) => {
    let reason: string | undefined;
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const { sizeCap, fallback } = style;
      const other = (): Style =>
        attempt === 3 && fallback ? { ...fallback, sizeCap } : anyStyle(random, sizeCap);
      const drawing = new Drawing(plan, attempt < 3 ? style : other(), random);
      try {
        return drawing.items(description);
      } catch (error) {
        if (!(error instanceof DeadEnd || error instanceof ExpressionError)) throw error;
        reason ??= error.message;
      }
    }
    throw new DrawError(reason);
  };
}
