import { memoised } from "../../core/collections.ts";
import type { Term } from "../formula/term.ts";

export type GraphProperty =
  | "tree"
  | "connected"
  | "acyclic"
  | "noLoops"
  | "noRepeats"
  | "directed"
  | "undirected"
  | "reachesLast"
  | "reachesAll"
  | "degree";

/** In a rule, this name is the statement's subscript of the element, as in P_i < i. */
export const INDEX = "#";

/** A repeat of datasets that nothing counts has this name. */
export const DATASETS = "datasets";

/** A value such as a-z is a span of characters. */
export const SPAN = /^([a-z]-[a-z]|[A-Z]-[A-Z]|\d-\d)+$/;

export function isChars(value: string): boolean {
  return value.length === 1 || SPAN.test(value);
}

/**
 * Its names are those of the layout. The name of a list stands for each element. `total(x)` is the sum over all tests,
 * and `sum(x)` that within one.
 */
export type Rule =
  | {
      readonly kind: "compare";
      readonly sign: "<" | "<=" | "==" | "!=";
      readonly left: Term;
      readonly right: Term;
    }
  | { readonly kind: "condition"; readonly term: Term }
  /** A value may be a span of characters, such as a-z. With `ofChars`, the values are what a word is made of. */
  | {
      readonly kind: "among";
      readonly name: string;
      readonly values: readonly string[];
      readonly ofChars?: boolean;
    }
  | {
      readonly kind: "type";
      readonly name: string;
      readonly type: "integer" | "real" | "word";
      readonly decimals?: number;
    }
  | { readonly kind: "multiple"; readonly name: string; readonly of: Term; readonly remainder: number }
  /** With `inAnyOrder`, (a, b) and (b, a) count as the same. */
  | { readonly kind: "distinct"; readonly names: readonly string[]; readonly inAnyOrder?: boolean }
  | { readonly kind: "sorted"; readonly name: string; readonly isDescending: boolean }
  | { readonly kind: "permutation"; readonly name: string }
  | {
      readonly kind: "count";
      readonly name: string;
      readonly char: string;
      readonly least?: Term;
      readonly most?: Term;
      /** Where the word comes in several rows, they are counted one by one or all together. */
      readonly within?: "row" | "all";
    }
  | { readonly kind: "graph"; readonly property: GraphProperty; readonly most?: Term };

/** A fact is a rule, with where it came from. */
export type Fact = Rule & {
  readonly words: string;
  /** It holds only in the queries that start with this word, or have this place among the forms. */
  readonly form?: string;
  /** The statement does not say it, but all the cases keep to it. */
  readonly isGuess?: boolean;
  /** The legend says it in passing, and may mean something other than the input. */
  readonly isPassing?: boolean;
};

/** Two sentences may say the same. */
export const keyOf = memoised((fact: Fact): string => {
  const rule = { ...fact, words: undefined, isPassing: undefined };
  return JSON.stringify(fact.kind === "among" ? [fact.name, fact.form, fact.values.toSorted()] : rule);
});

export type FactOf<K extends Rule["kind"]> = Extract<Fact, { kind: K }>;
