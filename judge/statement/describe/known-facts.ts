import { addNew, memoised } from "../../core/collections.ts";
import { namesIn } from "../formula/arithmetic.ts";
import { termOf } from "../phrases/chains.ts";
import { keyOf, type Fact, type FactOf, type Rule } from "../phrases/fact.ts";
import type { Variable, Variables } from "./variables.ts";

export const namesOf = memoised((rule: Rule): readonly string[] => {
  if ("name" in rule) return [rule.name];
  const term = termOf(rule);
  return rule.kind === "distinct" ? rule.names : term ? namesIn(term) : [];
});

/** It knows which facts are about which variable. */
export class KnownFacts {
  readonly variables: Variables;
  /** None says the same as another. */
  readonly all: readonly Fact[];

  readonly #about = memoised((variable: Variable) =>
    this.all.filter((fact) => this.holdsFor(fact, variable)),
  );

  constructor(variables: Variables, facts: readonly Fact[]) {
    this.variables = variables;
    const isOfLine = ({ words }: Fact): boolean => variables.all.some(({ line }) => line.words === words);
    const keys = facts.map((fact) => keyOf(fact) + (isOfLine(fact) ? fact.words : ""));
    const seen = new Set<string>();
    this.all = facts.filter((_, at) => addNew(seen, keys[at]));
  }

  ofKind<K extends Rule["kind"]>(...kinds: K[]): FactOf<K>[] {
    return this.all.filter((fact): fact is FactOf<K> => kinds.includes(fact.kind as K));
  }

  holdsFor(fact: Fact, { name, form, line }: Variable): boolean {
    if (!namesOf(fact).includes(name)) return false;
    // Prose may use one name for several things, and bounds each in the sentence that brings it in.
    const isOwn = (variable: Variable): boolean => variable.line.words === fact.words;
    if (line.words !== fact.words && this.variables.called(name).some(isOwn)) return false;
    if (fact.form === undefined || !form) return true;
    const isByWord = this.variables.all.some((each) => each.form?.word === fact.form);
    return fact.form === (isByWord ? form.word : String(form.place));
  }

  on<K extends Rule["kind"]>(variable: Variable, ...kinds: K[]): FactOf<K>[] {
    return this.#about(variable).filter((fact): fact is FactOf<K> => kinds.includes(fact.kind as K));
  }
}
