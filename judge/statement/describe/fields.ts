// This writes what one value may be: a number, a word, or one of a few.
import type { WrittenScalar } from "../../input/kinds/fields/index.ts";
import { isCall, isSame, namesIn, plus, show, valueOf } from "../formula/arithmetic.ts";
import { call, named, number, type Term } from "../formula/term.ts";
import { INDEX, type Fact } from "../phrases/fact.ts";
import { Bounds, withIndex } from "./bounds.ts";
import type { KnownFacts } from "./known-facts.ts";
import { isWord, type Extent, type Variable } from "./variables.ts";

export interface WordKeys {
  chars: string;
  length: string;
  count?: Record<string, string>;
}

const SPAN = /^([a-z]-[a-z]|[A-Z]-[A-Z]|\d-\d)+$/;
const CLASSES = { "a-z": /[a-z]/g, "A-Z": /[A-Z]/g, "0-9": /\d/g };
/** A few letters are marks, and more stand for all of their kind. */
const FEWEST_OF_A_CLASS = 6;
const MOST_DIGITS = 1000n;

/** A hyphen goes last, where it is itself. */
function charsOf(values: readonly string[]): string {
  return [...new Set(values)].toSorted((a, b) => Number(a === "-") - Number(b === "-")).join("");
}

export class Fields {
  readonly bounds: Bounds;
  /** These are the facts that each variable's field says in full. */
  readonly said = new Map<Variable, Set<Fact>>();
  readonly #facts: KnownFacts;
  /** These are the characters that the statement quotes: in its input section, and then in its legend too. */
  readonly #quoted: readonly (readonly string[])[];
  /** A bound of these variables uses the number of the round. */
  readonly indexed = new Set<Variable>();

  constructor(facts: KnownFacts, quoted: readonly (readonly string[])[]) {
    this.#facts = facts;
    this.#quoted = quoted;
    this.bounds = new Bounds(facts);
  }

  say(variable: Variable, facts: readonly Fact[]): boolean {
    this.said.set(variable, new Set([...(this.said.get(variable) ?? []), ...facts]));
    return this.#facts.use(...facts);
  }

  indexOf({ slot, repeats }: Variable): string {
    const free = ["i", "j", "k", "index"].filter((name) => !this.#facts.variables.has(name));
    return slot.kind === "list" ? free[repeats.length] : (repeats.at(-1)?.index ?? free[repeats.length - 1]);
  }

  #text(term: Term, variable: Variable): string {
    if (!namesIn(term).includes(INDEX)) return show(term);
    this.indexed.add(variable);
    const { slot, repeats } = variable;
    return show(
      withIndex(term, this.indexOf(variable), slot.kind === "list" ? slot.first : repeats.at(-1)?.first),
    );
  }

  /** An end that is not stated is the furthest that was seen. */
  #ends(
    variable: Variable,
    quantity: Term,
    seen: readonly (string | number | undefined)[],
    decimals = 0,
  ): Term[] {
    const { low, high, said } = this.bounds.of(variable, quantity, decimals);
    this.say(variable, said);
    const what = isCall(quantity, "len") ? `length of ${variable.name}` : variable.name;
    if (!low && !high) this.#facts.assume(`The range of ${isCall(quantity, "len") ? "the " : ""}${what}`);
    else if (!low || !high) this.#facts.assume(`The ${low ? "greatest" : "least"} ${what}`);
    const [least, most] = seen.map((value) =>
      value === undefined || (Math.abs(Number(value)) === Infinity && typeof value === "number")
        ? undefined
        : number(value),
    );
    // Small inputs are what a search needs most, and a count or a length of 1 is as good as always allowed.
    const floor = high && least && (valueOf(least) ?? 0n) > 1n ? number(1) : least;
    return [low ?? floor ?? high ?? number(1), high ?? most ?? low ?? number(1)];
  }

  #range(ends: readonly Term[], variable: Variable): string {
    const [low, high] = ends.map((end) => this.#text(end, variable));
    return low === high ? low : `${low}..${high}`;
  }

  /** This is the length of a word or a list, where the layout gives none. */
  length(variable: Variable, seen: Extent): string {
    const { slot, name } = variable;
    const quantity = call("len", named(name));
    if (!("length" in slot) || !slot.length)
      return this.#range(this.#ends(variable, quantity, [seen.least, seen.most]), variable);
    const { length } = slot;
    this.say(
      variable,
      this.#facts
        .on(variable, "compare")
        .filter(
          ({ sign, left, right }) =>
            sign === "==" && [left, right].every((side) => isSame(side, quantity) || isSame(side, length)),
        ),
    );
    return show(length);
  }

  #chars(variable: Variable): string {
    const stated = this.#facts.on(variable, "among");
    if (
      stated.length > 0 &&
      stated.every(({ values }) => values.every((value) => value.length === 1 || SPAN.test(value)))
    ) {
      const first = stated.filter(({ words }) => words === stated[0].words);
      this.say(variable, first);
      return charsOf(first.flatMap(({ values }) => values));
    }
    const seen = [...variable.seen.chars].toSorted();
    const quoted = this.#quoted.find((chars) => seen.every((char) => chars.includes(char)));
    if (quoted && (quoted === this.#quoted[0] || quoted.length === seen.length)) return charsOf(quoted);
    this.#facts.assume(`The alphabet of ${variable.name}`);
    const widened = Object.entries(CLASSES).filter(
      ([, chars]) => (seen.join("").match(chars)?.length ?? 0) >= FEWEST_OF_A_CLASS,
    );
    const rest = seen.filter((char) => widened.every(([, chars]) => char.search(chars) < 0));
    return charsOf([...widened.map(([span]) => span), ...rest]) || "a-z";
  }

  /** In a grid, the counts are those of all its rows. */
  counts(variable: Variable, most: string): Record<string, string> | undefined {
    const facts = this.#facts
      .on(variable, "count")
      .filter((fact) => [fact.least, fact.most].every((end) => !end || this.bounds.sayable(end, variable)));
    if (!this.say(variable, facts)) return undefined;
    return Object.fromEntries(
      facts.map(({ char, least, most: high }) => [
        char,
        isSame(least, high) ? show(least as Term) : `${least ? show(least) : 0}..${high ? show(high) : most}`,
      ]),
    );
  }

  word(variable: Variable): WordKeys {
    const { slot, seen } = variable;
    const stated = this.#facts.on(variable, "among");
    const isLetter =
      seen.lengths.most === 1 &&
      stated.length > 0 &&
      stated.every(({ ofChars }) => !ofChars) &&
      slot.kind !== "string";
    const { low, high } = this.bounds.of(variable, call("len", named(variable.name)));
    const isUnsized = slot.kind === "list" || (isLetter && !low && !high);
    if (isUnsized && !isLetter && slot.kind === "list")
      return {
        chars: this.#chars(variable),
        length: this.length({ ...variable, slot: { kind: "value", name: slot.name } }, seen.lengths),
      };
    return { chars: this.#chars(variable), length: isUnsized ? "1" : this.length(variable, seen.lengths) };
  }

  #choice(variable: Variable): string[] | undefined {
    const { slot, seen, name } = variable;
    const stated = this.#facts
      .on(variable, "among")
      .find(
        ({ ofChars, values }) =>
          (!ofChars || (slot.kind === "list" && seen.lengths.most === 1)) &&
          !values.some((value) => SPAN.test(value)),
      );
    if (slot.kind === "string") return undefined;
    if (
      stated &&
      (seen.lengths.most <= 1 || stated.values.some((value) => value.length > 1) || !isWord(variable))
    ) {
      this.say(variable, [stated]);
      return [...new Set(stated.values)];
    }
    const isUnstated = this.#facts.all.every(
      (fact) => fact.kind === "type" || !this.#facts.holdsFor(fact, variable),
    );
    if (
      !isWord(variable) ||
      !isUnstated ||
      !seen.words ||
      seen.count < 3 * seen.words.size ||
      seen.lengths.most < 2 ||
      slot.kind === "text"
    )
      return undefined;
    if (![...seen.words].every((word) => /^[a-z]+$/i.test(word))) return undefined;
    this.#facts.assume(`The choice of words for ${name}`);
    return [...seen.words].toSorted();
  }

  #number(variable: Variable): WrittenScalar {
    const { name, seen } = variable;
    const types = this.#facts.on(variable, "type");
    const stated = types.find((fact) => fact.decimals !== undefined)?.decimals;
    const isReal =
      seen.decimals > 0 ||
      (types.some(({ type }) => type === "real") && types.every(({ type }) => type !== "integer"));
    if (isReal && stated === undefined) this.#facts.assume(`The number of decimals of ${name}`);
    const decimals = stated ?? seen.decimals;
    const ends = this.#ends(variable, named(name), [seen.least, seen.most], decimals);
    const keys: { decimals?: number; step?: string; not?: string } = decimals > 0 ? { decimals } : {};
    const multiple = this.#facts.on(variable, "multiple").at(0);
    const [low, step] = [valueOf(ends[0]), multiple && valueOf(multiple.of)];
    if (multiple && low !== undefined && step) {
      ends[0] = plus(ends[0], (((BigInt(multiple.remainder) - low) % step) + step) % step);
      keys.step = String(step);
      this.say(variable, [multiple]);
    }
    for (const fact of this.#facts.on(variable, "compare")) {
      const sides = [fact.left, fact.right].filter((side) => !isSame(side, named(name)));
      const not = fact.sign === "!=" && sides.length === 1 && this.bounds.sayable(sides[0], variable);
      if (!not || keys.not) continue;
      keys.not = this.#text(not, variable);
      this.say(variable, [fact]);
    }
    const range = this.#range(ends, variable);
    return Object.keys(keys).length > 0 ? { range, ...keys } : range;
  }

  /** This is for "P_i = -1 or 1 ≤ P_i ≤ N". */
  #ranges(variable: Variable): string[] | undefined {
    const own = named(variable.name);
    const sides = (term: Term): Term[] => (isCall(term, "or") ? term.operands.flatMap(sides) : [term]);
    const rangeOf = (term: Term): Term[] | undefined => {
      if (isCall(term, "==") && isSame(term.operands[0], own)) return [term.operands[1], term.operands[1]];
      const [low, high] = isCall(term, "and") ? term.operands : [];
      if (
        !isCall(low, "<", "<=") ||
        !isCall(high, "<", "<=") ||
        !isSame(low.operands[1], own) ||
        !isSame(high.operands[0], own)
      )
        return undefined;
      return [
        plus(low.operands[0], Number(low.operator === "<")),
        plus(high.operands[1], -Number(high.operator === "<")),
      ];
    };
    for (const fact of this.#facts.on(variable, "condition")) {
      const ranges = sides(fact.term).map(rangeOf);
      if (
        !ranges.every((ends) => ends?.every((end) => this.bounds.sayable(end, variable))) ||
        this.bounds.of(variable).high
      )
        continue;
      this.say(variable, [fact]);
      return ranges.map((ends = []) => ends.map((end) => this.#text(end, variable)).join(".."));
    }
    return undefined;
  }

  /** A number of thousands of digits is a word. */
  #digits(variable: Variable): WrittenScalar | undefined {
    const facts = this.#facts.on(variable, "compare");
    const top = facts.find(
      ({ left, right }) =>
        isSame(left, named(variable.name)) && isCall(right, "^") && show(right.operands[0]) === "10",
    );
    const length = isCall(top?.right, "^") ? valueOf(top.right.operands[1]) : undefined;
    if (!top || length === undefined || length <= MOST_DIGITS) return undefined;
    const bottom = facts.find(({ left, sign }) => valueOf(left) === (sign === "<" ? 0n : 1n));
    // The power itself has one digit more, so a bound that allows it is not said in full.
    this.say(variable, [...(bottom ? [bottom] : []), ...(top.sign === "<" ? [top] : [])]);
    return { pattern: "[1-9][0-9]*", length: `1..${length}` };
  }

  /** This is the variable's value, or each of its elements. */
  scalar(variable: Variable): WrittenScalar {
    this.say(variable, this.#facts.on(variable, "type"));
    const only = variable.slot.kind === "value" ? variable.slot.only : undefined;
    if (only !== undefined) {
      this.say(variable, [...this.#facts.on(variable, "among"), ...this.bounds.of(variable).said]);
      return isWord(variable) || !/^-?\d+$/.test(only) ? [only] : only;
    }
    const special = this.#digits(variable) ?? this.#ranges(variable);
    if (special) return special;
    const choice = this.#choice(variable);
    if (choice && !isWord(variable) && choice.every((value) => /^-?\d+$/.test(value))) {
      const values = choice.map(BigInt).toSorted((a, b) => Number(a - b));
      const isSpan = values.every((value, at) => value === values[0] + BigInt(at));
      const rest = this.#facts
        .on(variable, "compare")
        .filter(({ left, right }) => [left, right].some((side) => valueOf(side) !== undefined));
      this.say(
        variable,
        this.bounds.of(variable).said.filter((fact) => rest.includes(fact)),
      );
      // With a range among them, they are numbers that a bound can use.
      return isSpan
        ? this.#range([values[0], values[values.length - 1]].map(number), variable)
        : values.map((value, at) => (at === 0 ? `${value}..${value}` : `${value}`));
    }
    if (choice || !isWord(variable)) return choice ?? this.#number(variable);
    const keys = this.word(variable);
    const count = this.counts(variable, keys.length.split("..").at(-1) as string);
    return count ? { ...keys, count } : keys;
  }
}
