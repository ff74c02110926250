// A comparison becomes a bound of the last variable in it. Earlier ones get what it implies, if they have nothing else.
import { addNew, memoised } from "../../core/collections.ts";
import { isCall, isSame, namesIn, negated, plus, show, split, valueOf } from "../formula/arithmetic.ts";
import { call, named, number, type Term } from "../formula/term.ts";
import { INDEX, type FactOf } from "../phrases/fact.ts";
import type { KnownFacts } from "./known-facts.ts";
import { isPlural, type Variable } from "./variables.ts";

export type Side = "low" | "high";

/** The quantity lies on this side of the term. A strict one does not reach it. */
interface Limit {
  readonly side: Side;
  readonly term: Term;
  readonly isStrict: boolean;
}

const other = (side: Side): Side => (side === "low" ? "high" : "low");
const holds = (term: Term, quantity: Term): boolean =>
  !isCall(term, "prev") &&
  (isSame(term, quantity) || (term.kind === "call" && term.operands.some((each) => holds(each, quantity))));

/** Bounds are worked out in integers, so a division has to round the right way. */
function inclusive({ side, term, isStrict }: Limit, decimals: number): Term {
  if (decimals > 0) {
    if (!isStrict) return term;
    const value = term.kind === "number" ? Number(term.text) : Number(valueOf(term) ?? NaN);
    const step = (side === "low" ? 1 : -1) / 10 ** decimals;
    if (Math.abs(value) * 10 ** decimals < 1e15) return number((value + step).toFixed(decimals));
    return call(side === "low" ? "+" : "-", term, number(Math.abs(step).toFixed(decimals)));
  }
  const below = isCall(term, "/") ? term.operands[1] : undefined;
  if (!isCall(term, "/") || !below || isStrict === (side === "low"))
    return plus(term, isStrict ? (side === "low" ? 1 : -1) : 0);
  const rounded = call("/", plus(term.operands[0], -1), below);
  return side === "low" ? plus(rounded, 1) : rounded;
}

export class Bounds {
  readonly #facts: KnownFacts;

  constructor(facts: KnownFacts) {
    this.#facts = facts;
  }

  /** Where several forms have the name, that of the place's own form is meant. */
  #variableOf(term: Term | undefined, place: Variable): Variable | undefined {
    const all =
      term?.kind === "name" || isCall(term, "len") ? this.#facts.variables.called(namesIn(term)[0]) : [];
    return all.find(({ blocks }) => blocks.at(-1) === place.blocks.at(-1)) ?? all.at(0);
  }

  #isPositive(term: Term): boolean {
    const [variable] = term.kind === "name" ? this.#facts.variables.called(term.name) : [];
    const least = variable ? this.constant(variable, term, "low") : valueOf(term);
    return least !== undefined
      ? least > 0n
      : isCall(term, "*") && term.operands.every((each) => this.#isPositive(each));
  }

  /** It moves all else to the other side, as far as that can be done exactly. */
  #isolated(holder: Term, limit: Limit, quantity: Term, isDeep: boolean): Limit[] {
    if (isSame(holder, quantity)) return [limit];
    if (holder.kind !== "call" || holds(limit.term, quantity)) return [];
    const [own, ...twice] = holder.operands.filter((operand) => holds(operand, quantity));
    const rest = holder.operands.find((operand) => operand !== own);
    const go = (changed: Partial<Limit>): Limit[] =>
      this.#isolated(own, { ...limit, ...changed }, quantity, isDeep);
    const { side, term } = limit;
    if (!own || twice.length > 0) return [];
    if (holder.operator === "abs")
      return side === "high" ? [...go({}), ...go({ side: "low", term: negated(term) })] : [];
    if (!rest || isCall(term, "/")) return [];
    const moved = (sign: string): Term =>
      valueOf(rest) === undefined
        ? call(sign, term, rest)
        : plus(term, BigInt(`${sign}1`) * (valueOf(rest) as bigint));
    if (holder.operator === "+") return go({ term: moved("-") });
    if (holder.operator === "-")
      return own === holder.operands[0]
        ? go({ term: moved("+") })
        : go({ side: other(side), term: call("-", rest, term) });
    return holder.operator === "*" &&
      isDeep &&
      (side === "high" || (valueOf(term) ?? 2n) > 1n) &&
      this.#isPositive(rest)
      ? go({ term: call("/", term, rest) })
      : [];
  }

  #limits(fact: FactOf<"compare">, quantity: Term, isDeep = true): Limit[] {
    const { left, sign, right } = fact;
    if (sign === "!=") return [];
    const [holder, term, side] = holds(left, quantity)
      ? ([left, right, "high"] as const)
      : ([right, left, "low"] as const);
    const limits = (sign === "==" ? (["low", "high"] as const) : [side]).map((each) =>
      this.#isolated(holder, { side: each, term, isStrict: sign === "<" }, quantity, isDeep),
    );
    return limits.every((each) => each.length > 0) ? limits.flat() : [];
  }

  /** It writes a term as it can stand in a bound of the variable, if it can. */
  sayable(term: Term, place: Variable, side?: Side): Term | undefined {
    const meaning = (name: string): string | undefined =>
      name === place.name ? undefined : this.#facts.variables.meaningAfter(place, name);
    const { stem, offset } = split(term);
    if (isCall(stem, "prev")) {
      // The first round must be free, so the one before it gets a value that bounds nothing.
      const end = this.constant(place, named(place.name), side ?? "low");
      const isOfRound =
        place.slot.kind === "value" &&
        this.#facts.variables
          .called(namesIn(stem)[0])
          .some(({ blocks }) => blocks.at(-1) === place.repeats.at(-1)?.of);
      if (end === undefined || !isOfRound) return undefined;
      const start = side === "high" ? end + 1n : end - 1n;
      return plus(call("prev", ...stem.operands, ...(start === 0n ? [] : [number(start)])), offset);
    }
    if (side && stem?.kind === "name" && meaning(stem.name) === "several" && !isPlural(place))
      return plus(call(side === "low" ? "max" : "min", stem), offset);
    return isKnown(term, (name) => (name === INDEX && isPlural(place) ? "one" : meaning(name)))
      ? term
      : undefined;
  }

  /** These bounds follow from those of other variables. */
  #implied(
    variable: Variable,
    quantity: Term,
    side: Side,
    accept: (term: Term) => Term | undefined,
    visited: Set<string>,
  ): Term[] {
    if (!addNew(visited, show(quantity))) return [];
    return this.#facts.on(variable, "compare").flatMap((fact) => {
      if (fact.isGuess && !isSame(fact.left, quantity)) return [];
      const limits = this.#limits(fact, quantity, false).filter((limit) => limit.side === side);
      const isSummed = (term: Term): boolean =>
        isSame(term, quantity) || (isCall(term, "+", "*", "sum", "total") && term.operands.some(isSummed));
      const [part, whole] =
        fact.sign === "==" && isSummed(fact.right) ? [fact.right, fact.left] : [fact.left, fact.right];
      // A part of a sum or a product is no greater than the whole, where nothing is negative.
      if (
        side === "high" &&
        fact.sign !== "!=" &&
        part.kind === "call" &&
        isSummed(part) &&
        !variable.seen.least?.startsWith("-")
      )
        limits.push({ side, term: whole, isStrict: false });
      return limits.flatMap((limit) => {
        const term = inclusive(limit, variable.seen.decimals);
        const own = accept(term);
        const { stem, offset } = split(term);
        const next = this.#variableOf(stem, variable);
        if (own || !stem || !next) return own ?? [];
        return this.#implied(next, stem, side, accept, visited).map((each) => plus(each, offset));
      });
    });
  }

  /** Where a count has no bound of its own, there are no more rounds than what they add up to. */
  #sumsOver(count: Term): Term[] {
    const isInRounds = (name: string): boolean =>
      this.#facts.variables.called(name).some(({ repeats }) => isSame(repeats.at(-1)?.times, count));
    return this.#facts
      .ofKind("compare")
      .filter(
        ({ left, sign, right }) =>
          sign === "<=" &&
          isCall(left, "sum", "total") &&
          namesIn(left).every(isInRounds) &&
          valueOf(right) !== undefined,
      )
      .map(({ right }) => right);
  }

  constant(variable: Variable, quantity: Term, side: Side): bigint | undefined {
    const terms = this.#implied(
      variable,
      quantity,
      side,
      (term) => (valueOf(term) === undefined ? undefined : term),
      new Set(),
    );
    return terms.length > 0 ? valueOf(call(side === "low" ? "max" : "min", ...terms)) : undefined;
  }

  /** It leaves out what another of the terms makes needless. */
  #tightest(terms: readonly Term[], side: Side, place: Variable): Term {
    const reach = memoised((term: Term): bigint | undefined => {
      const { stem, offset } = split(term);
      const variable = this.#variableOf(stem, place);
      const value = stem ? variable && this.constant(variable, stem, side) : 0n;
      return value === undefined ? undefined : value + offset;
    });
    const isNeedless = (term: Term, beside: Term): boolean => {
      if (term.kind === "number" && beside.kind === "number" && (term.text + beside.text).includes("."))
        return (Number(term.text) - Number(beside.text)) * (side === "low" ? 1 : -1) <= 0;
      const [a, b] = [split(term), split(beside)];
      const [own, others] = isSame(a.stem, b.stem)
        ? [a.offset, b.offset]
        : a.stem
          ? []
          : [a.offset, reach(beside)];
      return (
        isSame(term, beside) ||
        (own !== undefined && others !== undefined && (side === "low" ? own <= others : own >= others))
      );
    };
    const kept = terms.reduce<Term[]>(
      (list, term) =>
        list.some((each) => isNeedless(term, each))
          ? list
          : [...list.filter((each) => !isNeedless(each, term)), term],
      [],
    );
    return kept.length === 1 ? kept[0] : call(side === "low" ? "max" : "min", ...kept);
  }

  /** The quantity is the variable, its length or its sum. It also gives the facts that the bounds say in full. */
  of(
    variable: Variable,
    quantity: Term = named(variable.name),
    decimals = 0,
  ): { low?: Term; high?: Term; said: FactOf<"compare">[] } {
    const all = this.#facts.on(variable, "compare").flatMap((fact) => {
      const limits = this.#limits(fact, quantity).map((limit) => ({
        side: limit.side,
        term: this.sayable(inclusive(limit, decimals), variable, limit.side),
      }));
      return limits.length > 0 && limits.every(({ term }) => term) ? { fact, limits } : [];
    });
    // One equality says all, and so does the first guess that holds.
    const [equality, guess] = [
      all.findLast(({ fact }) => fact.sign === "=="),
      all.find(({ fact }) => fact.isGuess),
    ];
    const found = all.filter(
      (each) => each === equality || each === guess || (each.fact.sign !== "==" && !each.fact.isGuess),
    );
    const [low, high] = (["low", "high"] as const).map((side) => {
      const stated = found.flatMap(({ limits }) =>
        limits.flatMap((limit) => (limit.side === side ? (limit.term ?? []) : [])),
      );
      const terms =
        stated.length > 0
          ? stated
          : this.#implied(variable, quantity, side, (term) => this.sayable(term, variable), new Set());
      if (terms.length === 0 && side === "high") terms.push(...this.#sumsOver(quantity));
      return terms.length > 0 ? this.#tightest(terms, side, variable) : undefined;
    });
    return { low, high, said: found.map(({ fact }) => fact) };
  }
}

/** Whether each name is one value there, or several of which the term takes the sum or an end. */
export function isKnown(term: Term, meaning: (name: string) => string | undefined): boolean {
  if (term.kind !== "call") return term.kind === "number" || meaning(term.name) === "one";
  const [only, ...others] = term.operands;
  if (only?.kind === "name" && others.length === 0 && /^(sum|min|max|len)$/.test(term.operator))
    return term.operator === "len" ? meaning(only.name) !== undefined : meaning(only.name) === "several";
  return (
    !/^(sum|total|tuple|set|prev)$/.test(term.operator) &&
    term.operands.every((operand) => isKnown(operand, meaning))
  );
}
