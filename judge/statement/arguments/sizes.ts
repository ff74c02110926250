// No count stands among the arguments. `n == nums.length` makes one, and gives it to every array of that length.
import { isNumber } from "../../core/json.ts";
import { elements, lengthOf } from "../../input/arguments/piece.ts";
import { isCall, isSame, namesIn, plus, replaced, split, valueOf } from "../formula/arithmetic.ts";
import type { Chain } from "../formula/parse.ts";
import { named, number, type Term } from "../formula/term.ts";
import { hasRows, lengthName, widthName, type Argument } from "./arguments.ts";
import { MATRIX, SIZES } from "./english.ts";

type Values = ReadonlyMap<string, bigint>;

/** These are a case's integers and sizes. Rows that differ in length have the width -1. */
function valuesIn(all: readonly Argument[], at: number): Values {
  const values = new Map<string, bigint>();
  for (const each of all) {
    const value = each.values[at];
    if (isNumber(value) && /^-?\d+$/.test(value.value)) values.set(each.name, BigInt(value.value));
    if (each.shape !== "value") values.set(lengthName(each), BigInt(lengthOf(value) ?? 0));
    const [width, ...others] = new Set(hasRows(each) ? elements(value).map(lengthOf) : []);
    if (width !== undefined) values.set(widthName(each), BigInt(others.length > 0 ? -1 : width));
  }
  return values;
}

/** A size shows the name that it is made of, if it is that name, a multiple of it, or a few more or less. */
function solved(term: Term, size: bigint): [string, bigint][] {
  const { stem, offset } = split(term);
  if (stem?.kind === "name") return [[stem.name, size - offset]];
  const [factor, name] = isCall(term, "*") ? term.operands : [];
  const by = factor && valueOf(factor);
  return by && name.kind === "name" ? [[name.name, size / by]] : [];
}

export class Sizes {
  /** These names stand for terms, which have only parameters and the counts that are left. */
  terms = new Map<string, Term>();
  /** These widths are the same in all rows. */
  readonly even = new Set<string>();
  readonly #all: readonly Argument[];
  readonly #cases: readonly Values[];
  readonly #own: readonly string[];

  constructor(all: readonly Argument[]) {
    this.#all = all;
    this.#cases = all[0].values.map((_, at) => valuesIn(all, at));
    this.#own = all.flatMap((each) => [
      ...(each.shape === "value" ? [] : [lengthName(each)]),
      ...(hasRows(each) ? [widthName(each)] : []),
    ]);
    for (const each of all)
      if (each.shape === "tuples") this.terms.set(widthName(each), number(each.columns.length));
  }

  of(name: string): Term {
    return this.terms.get(name) ?? named(name);
  }

  /** It gives the value of every count in one case. */
  values(at: number, terms = this.terms): Values {
    const own = this.#cases[at];
    const shown = [...terms].flatMap(([name, term]) => (own.has(name) ? solved(term, own.get(name)!) : []));
    return new Map([...shown.toReversed(), ...own]);
  }

  isEven(name: string): boolean {
    return this.#cases.every((values) => values.get(name) !== -1n);
  }

  #isFree(name: string): boolean {
    return (
      !this.#own.includes(name) &&
      !this.#all.some((each) => each.name === name || each.columns.some((column) => column.name === name))
    );
  }

  /** It takes the term for the name, if every case agrees. */
  #define(name: string, term: Term): boolean {
    if (namesIn(term).includes(name)) return false;
    const terms = new Map(
      [...this.terms].map(([each, old]) => [
        each,
        replaced(old, (part) => (isSame(part, named(name)) ? term : undefined)),
      ]),
    );
    terms.set(name, term);
    const holds = this.#cases.every((own, at) => {
      const values = this.values(at, terms);
      return [...terms].every(
        ([each, meant]) =>
          !own.has(each) || (own.get(each) !== -1n && valueOf(meant, values) === own.get(each)),
      );
    });
    if (holds) this.terms = terms;
    if (holds) for (const each of namesIn(term)) this.even.add(each);
    return holds;
  }

  equate(left: Term, right: Term): void {
    const [a, b] = [left, right].map((side) =>
      replaced(side, (part) =>
        part.kind === "name" && part.subscripts.length === 0 ? this.terms.get(part.name) : undefined,
      ),
    );
    if (isSame(a, b) && a.kind === "name" && this.isEven(a.name)) this.even.add(a.name);
    const ways = [
      [b, a],
      [a, b],
    ].flatMap(([side, other]) => {
      const { stem, offset } = split(side);
      return stem?.kind === "name" && stem.subscripts.length === 0
        ? { name: stem.name, term: plus(other, -offset) }
        : [];
    });
    const isCounted = (name: string): boolean =>
      [...this.terms.values()].flatMap(namesIn).includes(name) ||
      this.#all.some((each) => each.name === name && each.shape === "value");
    // The name that is left should be the statement's own, and the one that more sizes are made of.
    const sizes = ways.filter(({ name }) => this.#own.includes(name));
    const free = ways.filter(
      ({ name, term }) => this.#isFree(name) && term.kind === "name" && isCounted(term.name),
    );
    [...sizes, ...free].some(({ name, term }) => this.#define(name, term));
  }

  readChain({ sides, signs }: Chain): void {
    // In `m == n == grid.length`, the first two are known to be counts only after the last two.
    for (const [at, sign] of [...signs.entries(), ...signs.entries()])
      if (sign === "=" && sides[at + 1].length === 1)
        for (const left of sides[at]) this.equate(left, sides[at + 1][0]);
  }

  /** The legend has its say only on the sizes that the constraints leave open. */
  readLegend(text: string, termOf: (code: string) => Term | undefined): void {
    const arrays = (names: string): Argument[] =>
      this.#all.filter(({ name, shape }) => shape !== "value" && names.includes(`\`${name}\``));
    const give = (name: string, term?: Term): void => {
      if (term && namesIn(this.of(name)).some((each) => this.#own.includes(each)))
        this.equate(named(name), term);
    };
    for (const [, names, size] of text.matchAll(SIZES.length))
      for (const each of arrays(names)) give(lengthName(each), termOf(size));
    for (const [, names] of [...text.matchAll(SIZES.same), ...text.matchAll(SIZES.sameBefore)])
      for (const each of arrays(names).slice(1))
        this.equate(named(lengthName(arrays(names)[0])), named(lengthName(each)));
    const before = Array.from(text.matchAll(SIZES.matrixBefore), ([whole, names, rows, columns]) => [
      whole,
      rows,
      columns,
      names,
    ]);
    for (const [, rows, columns, names] of [...text.matchAll(SIZES.matrixAfter), ...before])
      for (const each of arrays(names).filter(hasRows)) {
        give(lengthName(each), termOf(rows));
        give(widthName(each), termOf(columns));
      }
  }

  /** It is missing where each row has a length of its own. `text` is the whole statement. */
  widthOf(each: Argument, text: string): Term | undefined {
    const name = widthName(each);
    const isStated = this.terms.has(name) || this.even.has(name) || each.shape === "cells";
    const isMatrix =
      text.includes(`${each.name}[0].length`) ||
      (each.shape === "rows" && MATRIX.test(text)) ||
      MATRIX.test(each.name);
    return isStated || (isMatrix && this.isEven(name)) ? this.of(name) : undefined;
  }
}
