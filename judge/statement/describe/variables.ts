// A variable is a slot of the layout, with what the cases show of it.
import { namesIn } from "../formula/arithmetic.ts";
import type { Term } from "../formula/term.ts";
import {
  allParts,
  allSlots,
  type Layout,
  type Line,
  type Part,
  type Repeat,
  type Slot,
} from "../layout/layout.ts";
import type { Witness } from "../layout/match.ts";

const NUMBER = /^(?!-0(?:\.0*)?$)-?(?:0|[1-9]\d*)(?:\.(\d+))?$/;
/** More different words than this are no choice among a few. */
const MOST_WORDS = 8;

function isBelow(a: string, b: string): boolean {
  const gap = Number(a) - Number(b);
  return a.length > 15 && !gap && !(a + b).includes(".") ? BigInt(a) < BigInt(b) : gap < 0;
}

export class Extent {
  least = Infinity;
  most = -Infinity;

  add(value: number): void {
    this.least = Math.min(this.least, value);
    this.most = Math.max(this.most, value);
  }
}

export class Seen {
  count = 0;
  isNumeric = true;
  decimals = 0;
  least: string | undefined;
  most: string | undefined;
  readonly lengths = new Extent();
  /** This is how many tokens the slot took at once. */
  readonly sizes = new Extent();
  readonly chars = new Set<string>();
  /** It is missing once there are many. */
  words: Set<string> | undefined = new Set();

  add(token: string): void {
    this.count++;
    this.lengths.add(token.length);
    if (this.words && this.words.add(token).size > MOST_WORDS) this.words = undefined;
    const digits = this.isNumeric && token.length < 2000 ? NUMBER.exec(token) : null;
    // A long list of numbers has every digit, and to look again at each would be slow.
    if (!digits || this.count < 1000) for (const char of token) this.chars.add(char);
    this.isNumeric = digits !== null;
    if (!digits) return;
    this.decimals = Math.max(this.decimals, digits[1]?.length ?? 0);
    if (this.least === undefined || isBelow(token, this.least)) this.least = token;
    if (this.most === undefined || isBelow(this.most, token)) this.most = token;
  }
}

export interface Variable {
  readonly name: string;
  readonly slot: Exclude<Slot, { kind: "literal" }>;
  readonly line: Line;
  /** These are the rounds and the forms that it lies in, the outermost first. */
  readonly blocks: readonly Layout[];
  readonly repeats: readonly Repeat[];
  /** A query's form is known by its first word, and by its place among the forms. */
  readonly form?: { readonly word?: string; readonly place: number };
  readonly seen: Seen;
  /** It says how many there are of something. */
  readonly isCount: boolean;
  /** The statement treats it as a string, though the cases may have only digits there. */
  isCalledWord?: boolean;
}

export class Variables implements Witness {
  /** They are in the order of the input. */
  readonly all: Variable[] = [];
  readonly #bySlot = new Map<Slot, Variable>();
  readonly #rounds = new Map<Part, Extent>();

  readonly #counts: ReadonlySet<string>;
  /** The statement has these names for what the input does not hold, as `n` for the length of a string. */
  readonly aliases = new Map<string, Term>();

  constructor(layout: Layout) {
    const times = allParts(layout).flatMap((part) => (part.kind === "repeat" && part.times) || []);
    const lengths = allSlots(layout).flatMap((slot) => ("length" in slot && slot.length) || []);
    this.#counts = new Set([...times, ...lengths].flatMap(namesIn));
    this.#gather(layout, { blocks: [], repeats: [] });
  }

  #gather(layout: Layout, place: Pick<Variable, "blocks" | "repeats" | "form">): void {
    for (const part of layout) {
      if (part.kind === "repeat") {
        this.#rounds.set(part, new Extent());
        this.#gather(part.of, {
          ...place,
          blocks: [...place.blocks, part.of],
          repeats: [...place.repeats, part],
        });
      } else if (part.kind === "oneOf") {
        part.forms.forEach((block, at) => {
          const words = allSlots(block).map((slot) =>
            slot.kind === "value" ? slot.only : slot.kind === "literal" ? slot.text : undefined,
          );
          const form = { word: words.find((word) => word !== undefined), place: at + 1 };
          this.#gather(block, { ...place, blocks: [...place.blocks, block], form });
        });
      } else {
        for (const slot of part.slots) {
          if (slot.kind === "literal") continue;
          const variable = {
            ...place,
            name: slot.name,
            slot,
            line: part,
            seen: new Seen(),
            isCount: this.#counts.has(slot.name),
          };
          this.all.push(variable);
          this.#bySlot.set(slot, variable);
        }
      }
    }
  }

  tokens(slot: Slot, tokens: readonly string[]): void {
    const { seen } = this.of(slot);
    seen.sizes.add(tokens.length);
    for (const token of tokens) seen.add(token);
  }

  rounds(repeat: Part, count: number): void {
    this.roundsOf(repeat).add(count);
  }

  roundsOf(repeat: Part): Extent {
    return this.#rounds.get(repeat) as Extent;
  }

  of(slot: Slot): Variable {
    return this.#bySlot.get(slot) as Variable;
  }

  in(layout: Layout): Variable[] {
    return allSlots(layout).flatMap((slot) => (slot.kind === "literal" ? [] : this.of(slot)));
  }

  /** These are the nearest numbers on earlier lines, of which one may count the places that the variable names. */
  sizesBefore(variable: Variable): Variable[] {
    const isSize = (each: Variable): boolean =>
      each.slot.kind === "value" && !isWord(each) && each.line !== variable.line;
    const sizes = this.all.filter((each) => isSize(each) && this.meaningAfter(variable, each.name) === "one");
    return sizes.filter(({ blocks }) => blocks.length === sizes.at(-1)?.blocks.length);
  }

  called(name: string): Variable[] {
    return this.all.filter((variable) => variable.name === name);
  }

  /** A repeat that has no count may have a name too. */
  has(name: string): boolean {
    return (
      this.called(name).length > 0 || [...this.#rounds.keys()].some((part) => (part as Repeat).name === name)
    );
  }

  /** It says what a name stands for just after a variable: one value, several, or nothing that is known there. */
  meaningAfter(place: Variable, name: string, depth = place.blocks.length): "one" | "several" | undefined {
    const blocks = place.blocks.slice(0, depth);
    const isAround = (variable: Variable): boolean =>
      variable.blocks.every((block, at) => block === blocks[at]);
    const isEarlier = (variable: Variable): boolean => this.all.indexOf(variable) <= this.all.indexOf(place);
    const around = this.called(name).filter(isAround);
    const own = around.findLast(isEarlier);
    if (own) return own.slot.kind === "list" ? "several" : "one";
    if (around.length > 0) return undefined;
    const isColumn = (variable: Variable): boolean =>
      variable.slot.kind !== "list" &&
      variable.blocks.at(-1) === variable.repeats.at(-1)?.of &&
      variable.blocks.slice(0, -1).every((block, at) => block === blocks[at]);
    return this.called(name).some((variable) => isEarlier(variable) && isColumn(variable))
      ? "several"
      : undefined;
  }
}

export function isPlural({ slot, repeats }: Variable): boolean {
  return slot.kind === "list" || repeats.length > 0;
}

/** A rule such as "distinct" links the values within one test, and never those of several tests. */
export function isSeveral({ slot, repeats }: Variable): boolean {
  return slot.kind === "list" || repeats.some(({ isTests }) => !isTests);
}

/** Its rounds are rows, with nothing else in them. */
export function isRow({ line, repeats }: Variable): boolean {
  const round = repeats.at(-1)?.of;
  return round?.length === 1 && round[0] === line && line.slots.length === 1;
}

export function isTable(variable: Variable): boolean {
  return variable.slot.kind === "list" && isRow(variable);
}

export function isWord({ slot, seen, isCalledWord }: Variable): boolean {
  return slot.kind === "string" || slot.kind === "text" || !seen.isNumeric || isCalledWord === true;
}
