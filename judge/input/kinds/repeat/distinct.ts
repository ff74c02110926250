// Rounds that must differ are drawn here. One that clashes moves aside, ever further. Where that fails, few values are
// left, and those are listed.
import { LEAST, MOST } from "../../choose/style.ts";
import { DeadEnd } from "../../model/dead-ends.ts";
import type { Field, Value } from "../../model/description.ts";
import type { Drawing, FieldOverride } from "../../model/drawing.ts";
import { Listing, TooMany } from "../../model/listing.ts";
import { valueOf, type FieldValue } from "../../model/value.ts";
import { lineItem } from "../line.ts";
import type { Clash, RoundOrder } from "./order.ts";
import type { RepeatSpec } from "./rounds.ts";

const TRIES_BEFORE_LISTING = 14;
const MOST_TRIES = 60;

type Overrides = [string, FieldOverride][];

/** The round's fields that their bounds use come too. It gives nothing if a name is in no line. */
function fieldsFor(names: readonly string[], { body }: RepeatSpec): Field[] | undefined {
  const wanted = new Set(names);
  const fields = body
    .flatMap((item) => item.fields ?? [])
    .toReversed()
    .filter(({ name, type }) => {
      if (!wanted.has(name)) return false;
      for (const { slack } of type.requirements(name)) for (const used of slack.names) wanted.add(used);
      return true;
    });
  return names.every((name) => fields.some((field) => field.name === name)) ? fields.toReversed() : undefined;
}

export class DistinctRounds {
  readonly #drawing: Drawing;
  readonly #spec: RepeatSpec;
  readonly #order: RoundOrder;
  readonly #count: number;
  #reach = 1n;
  #listing: Listing | undefined;
  /** Each group has the values that it may not have had yet, shuffled. It has null where they are too many to list. */
  readonly #spare = new Map<Clash["names"], { fields: Field[]; rows: (readonly FieldValue[])[] } | null>();

  constructor(drawing: Drawing, spec: RepeatSpec, order: RoundOrder, count: number) {
    this.#drawing = drawing;
    this.#spec = spec;
    this.#order = order;
    this.#count = count;
  }

  /** It gives nothing once no other round can be found. */
  next(): Value | undefined {
    const { characters } = this.#drawing;
    const round = this.#drawing.items(this.#spec.body);
    const clash = this.#order.add(round);
    if (!clash) return round;
    this.#drawing.characters = characters;
    const { names } = clash;
    const fromList = this.#spare.get(names) && (this.#fromSpare(names) ?? this.#fromNewList(names));
    return fromList ?? (this.#spare.get(names) ? undefined : this.#movedAside(round, names));
  }

  #attempt(overrides: Overrides, isPlain: boolean): Value | Clash | undefined {
    const drawing = this.#drawing;
    const { characters, depth, chooser } = drawing;
    const other = isPlain ? chooser.plain() : chooser;
    try {
      const round = drawing.overriding(overrides, () => drawing.items(this.#spec.body), other);
      const clash = this.#order.add(round);
      if (clash) drawing.characters = characters;
      return clash ?? round;
    } catch (error) {
      if (!(error instanceof DeadEnd)) throw error;
      Object.assign(drawing, { characters, depth });
      return undefined;
    }
  }

  #movedAside(first: Value, group: readonly string[]): Value | undefined {
    const drawing = this.#drawing;
    const names = new Set(group);
    for (let tries = 1; tries <= MOST_TRIES; tries++) {
      // Under a bound such as 1..i, an end may be the only value that is left.
      const end = [LEAST, MOST].at(TRIES_BEFORE_LISTING - tries);
      const overrides = [...names].flatMap((name): Overrides => {
        const value = valueOf(first, name);
        if (value === undefined) return [];
        const isEnd = end !== undefined && tries <= TRIES_BEFORE_LISTING && typeof value === "bigint";
        return [[name, isEnd ? drawing.overrideNear(end, 0n) : drawing.overrideNear(value, this.#reach)]];
      });
      const result = this.#attempt(overrides, tries > 2 && overrides.length < names.size);
      if (result && !("kind" in result)) {
        this.#reach -= (this.#reach + 2n) / 4n;
        return result;
      }
      for (const name of result?.names ?? []) names.add(name);
      if (this.#reach < MOST) this.#reach *= 2n;
      if (tries !== TRIES_BEFORE_LISTING || this.#spare.has(group)) continue;
      const round = this.#fromNewList(group);
      if (round || this.#spare.get(group)) return round;
    }
    return undefined;
  }

  #fromSpare(group: readonly string[]): Value | undefined {
    const { fields = [], rows = [] } = this.#spare.get(group) ?? {};
    for (let row; (row = rows.pop());) {
      const values = row;
      const overrides = fields.map(({ name }, at): Overrides[number] => [
        name,
        this.#drawing.overrideNear(values[at], 0n),
      ]);
      // Only another group's clash, or a dead end in another field, is worth a second try.
      for (let tries = 0; tries < MOST_TRIES; tries++) {
        const result = this.#attempt(overrides, tries > 0);
        if (result && !("kind" in result)) return result;
        if (result?.names === group || (!result && tries > 1)) break;
      }
    }
    return undefined;
  }

  #fromNewList(group: readonly string[]): Value | undefined {
    const { scope, random } = this.#drawing;
    const fields = fieldsFor(group, this.#spec);
    this.#spare.set(group, null);
    if (!fields) return undefined;
    // One listing serves all rounds, so that its limit on steps is theirs together.
    const listing = (this.#listing ??= new Listing(2 * this.#count, scope));
    try {
      this.#spare.set(group, {
        fields,
        rows: random.shuffle(listing.choices(lineItem(fields).every(listing))),
      });
    } catch (error) {
      if (!(error instanceof TooMany)) throw error;
    }
    return this.#fromSpare(group);
  }
}
