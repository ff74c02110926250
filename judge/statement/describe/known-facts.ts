import { isCall, namesIn, valueOf } from "../formula/arithmetic.ts";
import { termOf } from "../phrases/chains.ts";
import { keyOf, type Fact, type FactOf, type Rule } from "../phrases/fact.ts";
import type { Variable, Variables } from "./variables.ts";

export function namesOf(rule: Rule): readonly string[] {
  if ("name" in rule) return [rule.name];
  const term = termOf(rule);
  return rule.kind === "distinct" ? rule.names : term ? namesIn(term) : [];
}

/** It hands out the facts, and keeps count of which have become rules and of what was taken from the cases. */
export class KnownFacts {
  readonly variables: Variables;
  readonly all: readonly Fact[];
  readonly used = new Set<Fact>();
  readonly assumed: string[] = [];
  readonly casesAre: string;
  /** These have been used or assumed since the last item was finished. */
  #pending = { facts: new Set<Fact>(), assumed: [] as string[] };

  constructor(variables: Variables, facts: readonly Fact[], casesAre: string) {
    this.variables = variables;
    const keys = facts.map(
      (fact) => keyOf(fact) + (variables.all.some(({ line }) => line.words === fact.words) ? fact.words : ""),
    );
    this.all = facts.filter((_, at) => keys.indexOf(keys[at]) === at);
    this.casesAre = casesAre;
  }

  ofKind<K extends Rule["kind"]>(kind: K): FactOf<K>[] {
    return this.all.filter((fact): fact is FactOf<K> => fact.kind === kind);
  }

  holdsFor(fact: Fact, { name, form, line }: Variable): boolean {
    if (!namesOf(fact).includes(name)) return false;
    // Prose may use one name for several things, and bounds each in the sentence that brings it in.
    const isOwn = (variable: Variable): boolean => variable.line.words === fact.words;
    if (line.words !== fact.words && this.variables.called(name).some(isOwn)) return false;
    if (fact.form === undefined || !form) return true;
    return this.variables.all.some((each) => each.form?.word === fact.form)
      ? form.word === fact.form
      : String(form.place) === fact.form;
  }

  on<K extends Rule["kind"]>(variable: Variable, kind: K): FactOf<K>[] {
    return this.ofKind(kind).filter((fact) => this.holdsFor(fact, variable));
  }

  /** It is true if there are any. */
  use(...facts: readonly Fact[]): boolean {
    for (const fact of facts) {
      if (fact.isGuess && !this.used.has(fact)) this.assume(fact.words);
      this.used.add(fact);
      this.#pending.facts.add(fact);
    }
    return facts.length > 0;
  }

  /** Some facts narrow nothing, so they need no rule. */
  isSaid(fact: Fact): boolean {
    const hasPairs = this.variables.all.some(
      ({ repeats, line }) => repeats.length > 0 && line.slots.length > 1,
    );
    if (
      fact.kind === "compare" &&
      isCall(fact.right, "sum", "total") &&
      (valueOf(fact.left) ?? 2n) <= 1n &&
      fact.sign === "<="
    )
      return true;
    const hasGraph = [...this.used].some(({ kind }) => kind === "graph");
    if (
      fact.isPassing &&
      fact.kind !== "distinct" &&
      fact.kind !== "permutation" &&
      (fact.kind !== "graph" || !hasPairs || hasGraph)
    )
      return true;
    return (
      [...this.used].some((each) => keyOf(each) === keyOf(fact)) ||
      fact.kind === "type" ||
      (fact.kind === "graph" && fact.property.endsWith("directed"))
    );
  }

  assume(what: string): void {
    const note = `${what} is not stated, and is taken from the ${this.casesAre}.`;
    if (this.assumed.includes(note)) return;
    this.assumed.push(note);
    this.#pending.assumed.push(note);
  }

  /** It gives the comment of the item that has just been made, and starts the next. */
  comment(words: readonly string[]): string[] {
    const { facts, assumed } = this.#pending;
    this.#pending = { facts: new Set(), assumed: [] };
    const stated = this.all.filter(
      (fact) => facts.has(fact) && !fact.isGuess && !(fact.kind === "type" && fact.type !== "real"),
    );
    return [...new Set([...words, ...stated.map((fact) => fact.words), ...assumed])].filter(
      (line) => line !== "",
    );
  }
}
