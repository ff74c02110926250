import type { Random } from "../core/random.ts";
import { formatNumber } from "../core/units.ts";
import {
  allItems,
  sizeNames,
  type AtomType,
  type Description,
  type Field,
  type Item,
  type ListType,
  type OneOfItem,
  type Range,
  type RepeatItem,
} from "./description.ts";
import { drawEdges } from "./draw-graph.ts";
import { drawGrid } from "./draw-grid.ts";
import { arrange, distinctDraws, drawMany, drawNumber, drawNumbers, drawWord } from "./draw-values.ts";
import { clamp, ExpressionError, least, most, type Scope } from "./expression.ts";
import {
  canBeMet,
  nearestPassing,
  outlooksOf,
  requirementsOf,
  shareName,
  variety,
  type Requirement,
} from "./requirements.ts";
import { anyStyle, type Reach, type Shape, type Style } from "./style.ts";
import { bind, type Atom, type FieldValue, type Part, type Value } from "./value.ts";

/** No input of the kind that was asked for can be drawn. */
export class DrawError extends Error {}

/** A dead end, from which other choices may lead out. */
class DeadEnd extends DrawError {}

export class TooLargeError extends DrawError {}

const ATTEMPTS = 60;
/** In characters; a number counts as four. */
const MOST_WEIGHT = 100_000_000;
const NUMBER_WEIGHT = 4;

/** What can be worked out once for all draws from a description. */
interface Plan {
  readonly sizes: readonly string[];
  readonly outlooks: ReturnType<typeof outlooksOf>;
  readonly requirements: ReadonlyMap<Item | Field, readonly Requirement[]>;
  readonly edgeCounts: ReadonlySet<string>;
}

class Drawing {
  readonly #scope: Scope = new Map();
  readonly #plan: Plan;
  readonly #style: Style;
  readonly #random: Random;
  #weight = 0;
  /** How many repeats enclose what is being drawn. */
  #depth = 0;

  constructor(plan: Plan, style: Style, random: Random) {
    this.#plan = plan;
    this.#style = style;
    this.#random = random;
  }

  items(description: Description): Value {
    return description.map((item) => this.#item(item));
  }

  #require(subject: Item | Field): void {
    for (const { slack, reason } of this.#plan.requirements.get(subject) ?? []) {
      if (slack.evaluate(this.#scope) < 0n) throw new DeadEnd(reason);
    }
  }

  #spend(weight: number): void {
    if ((this.#weight += weight) <= MOST_WEIGHT) return;
    const [numbers, characters] = [MOST_WEIGHT / NUMBER_WEIGHT, MOST_WEIGHT].map(formatNumber);
    throw new TooLargeError(`it would have more than ${numbers} numbers or ${characters} characters`);
  }

  #size(low: bigint, high: bigint, reach: Reach, capFactor = 1): bigint {
    const { sizeCap } = this.#style;
    const top = sizeCap === undefined ? high : clamp(BigInt(sizeCap * capFactor), low, high);
    return reach === "least" ? low : reach === "most" ? top : this.#random.bigint(low, top);
  }

  #length({ low, high }: Range, reach = this.#style.sizes.at(-1) ?? "any"): number {
    const fewest = low.evaluate(this.#scope);
    const longest = high.evaluate(this.#scope);
    // Whatever is longer than this is refused as too large, and a number must stay finite.
    return Math.min(
      2 * MOST_WEIGHT,
      Number(low === high ? fewest : this.#size(most(0n, fewest), longest, reach)),
    );
  }

  /** Moves a wanted value as little as what comes later needs. */
  #lookAhead(field: Field, wanted: bigint, ends: readonly bigint[]): bigint {
    let value = wanted;
    for (const outlook of this.#plan.outlooks.get(field) ?? []) {
      value = nearestPassing(value, ends, (tried) => canBeMet(outlook, this.#scope.set(field.name, tried)));
    }
    return value;
  }

  #atom(type: AtomType, pattern: Shape["values"], length?: number): Atom {
    const scope = this.#scope;
    const random = this.#random;
    if (type.kind === "choice") return random.pick(type.words);
    if (type.kind === "word") {
      const size = length ?? Math.max(1, this.#length(type.length, pattern === "greatest" ? "most" : "any"));
      this.#spend(size);
      return drawWord(size, type.chars, pattern, random);
    }
    const low = type.range.low.evaluate(scope);
    const high = type.range.high.evaluate(scope);
    const value = drawNumber(low, high, pattern, random);
    return value !== type.not?.evaluate(scope) ? value : value < high ? value + 1n : low;
  }

  #list(type: ListType): Atom[] {
    const scope = this.#scope;
    const random = this.#random;
    const { each } = type;
    const room = type.distinct ? variety(each).evaluate(scope) : undefined;
    const wanted = BigInt(this.#length(type.length));
    const count = Number(room === undefined ? wanted : least(wanted, most(0n, room)));
    const pattern = this.#style.shape.values;
    this.#spend(count * NUMBER_WEIGHT);
    let atoms: Atom[];
    if (count === 0) atoms = [];
    else if (each.kind === "number" && !each.not) {
      const low = each.range.low.evaluate(scope);
      const high = each.range.high.evaluate(scope);
      atoms = drawNumbers({ count, low, high, distinct: type.distinct }, pattern, random);
    } else if (type.distinct) atoms = distinctDraws(count, () => this.#atom(each, "random"));
    else atoms = drawMany(count, pattern, random, (inner) => this.#atom(each, inner));
    if (atoms.length < count) throw new DeadEnd("a list has too few distinct values for its length");
    return arrange(atoms, type.sorted ?? pattern);
  }

  #field(field: Field): FieldValue {
    const { name, type } = field;
    this.#require(field);
    if (type.kind === "list") return this.#list(type);
    this.#spend(NUMBER_WEIGHT);
    // Queries that were all alike would test one thing many times.
    const pattern =
      this.#depth > 0 && this.#style.shape.values !== "greatest" && this.#random.chance(0.3)
        ? "random"
        : this.#style.shape.values;
    if (type.kind === "choice") return this.#atom(type, pattern);
    const range = type.kind === "word" ? type.length : type.range;
    const ends = [range.low.evaluate(this.#scope), range.high.evaluate(this.#scope)];
    const place = this.#plan.sizes.indexOf(name);
    const reach = this.#style.sizes[place] ?? this.#style.sizes.at(-1) ?? "any";
    if (type.kind === "word") {
      return this.#atom(
        type,
        pattern,
        Number(this.#lookAhead(field, BigInt(this.#length(range, reach)), ends)),
      );
    }
    const edgesPerNode = this.#plan.edgeCounts.has(name) ? 2 : 1;
    const wanted =
      place < 0 ? BigInt(this.#atom(type, pattern)) : this.#size(ends[0], ends[1], reach, edgesPerNode);
    const value = this.#lookAhead(field, wanted, ends);
    if (value === type.not?.evaluate(this.#scope))
      throw new DeadEnd(`${name} has no value but ${type.not.text}`);
    return value;
  }

  #repeat(item: RepeatItem): Part {
    const scope = this.#scope;
    const count = this.#length(item.times);
    this.#spend(count);
    const left = item.sums.map((sum) => sum.most.evaluate(scope));
    const rounds: Value[] = [];
    this.#depth++;
    while (rounds.length < count) {
      item.sums.forEach((sum, index) =>
        scope.set(shareName(sum), left[index] / BigInt(count - rounds.length)),
      );
      const round = this.items(item.body);
      const spent = item.sums.find((sum, index) => (left[index] -= sum.of.evaluate(scope)) < 0n);
      if (spent && rounds.length >= item.times.low.evaluate(scope)) break;
      if (spent) throw new DeadEnd(`the sum of ${spent.of.text} passes ${spent.most.text}`);
      rounds.push(round);
    }
    this.#depth--;
    return { kind: "repeat", item, rounds };
  }

  #oneOf(item: OneOfItem): Part {
    const depth = this.#depth;
    const first = this.#random.int(0, item.alternatives.length - 1);
    for (let step = 0; ; step++) {
      try {
        return {
          kind: "oneOf",
          item,
          chosen: this.items(item.alternatives[(first + step) % item.alternatives.length]),
        };
      } catch (error) {
        if (!(error instanceof DeadEnd) || step === item.alternatives.length - 1) throw error;
        this.#depth = depth;
      }
    }
  }

  #item(item: Item): Part {
    const scope = this.#scope;
    const random = this.#random;
    const { shape } = this.#style;
    if (item.kind === "line") {
      const values = item.fields.map((field) => {
        const value = this.#field(field);
        bind(scope, field.name, value);
        return value;
      });
      return { kind: "line", item, values };
    }
    this.#require(item);
    if (item.kind === "repeat") return this.#repeat(item);
    if (item.kind === "oneOf") return this.#oneOf(item);
    if (item.kind === "grid") {
      const height = Number(item.rows.evaluate(scope));
      const width = Number(item.columns.evaluate(scope));
      this.#spend(height * (width + 1));
      return { kind: "grid", item, rows: drawGrid(item, height, width, this.#style, random) };
    }
    const nodes = Number(item.nodes.evaluate(scope));
    const count = Number(item.edges.evaluate(scope));
    this.#spend(2 * count * NUMBER_WEIGHT);
    const { weight } = item;
    const weights = weight
      ? drawMany(count, shape.values, random, (pattern) => BigInt(this.#atom(weight, pattern)))
      : [];
    return { kind: "graph", item, weights, ...drawEdges(item, nodes, count, shape.tree, random) };
  }
}

function planFor(description: Description): Plan {
  const items = allItems(description);
  const subjects = items.flatMap((item): (Exclude<Item, { kind: "line" }> | Field)[] =>
    item.kind === "line" ? [...item.fields] : [item],
  );
  const graphs = items.filter((item) => item.kind === "graph");
  return {
    sizes: sizeNames(description),
    outlooks: outlooksOf(description),
    requirements: new Map(subjects.map((subject) => [subject, requirementsOf(subject)])),
    edgeCounts: new Set(
      graphs.flatMap(({ nodes, edges }) => edges.names.filter((name) => !nodes.names.includes(name))),
    ),
  };
}

export type Draw = (style: Style, random: Random) => Value;

/** Seeds to values. A style that leads nowhere gives way to others; if none works, a `DrawError` says why. */
export function drawer(description: Description): Draw {
  const plan = planFor(description);
  return (style, random) => {
    let reason: string | undefined;
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      try {
        return new Drawing(plan, attempt < 3 ? style : anyStyle(random, style.sizeCap), random).items(
          description,
        );
      } catch (error) {
        if (!(error instanceof DeadEnd || error instanceof ExpressionError)) throw error;
        reason ??= error.message;
      }
    }
    throw new DrawError(reason);
  };
}
