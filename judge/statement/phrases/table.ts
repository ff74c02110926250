/**
 * Each phrase is a regular expression over a marked sentence. It may hold {term}, {terms}, {chain}, {chains}, {literal},
 * {number}, {numbers}, {values} and {used}. Its named groups are what the meaning needs, and `of` is a subject of its own.
 */
export type PhraseName =
  /** These say nothing that narrows the input. */
  | "aside"
  /** This is one too, if its term is an index. */
  | "ordinal"
  /** This stands for the character that its chain names, as "(i, j) such that S_{i,j} = `#`" does. */
  | "cell"
  /** These stand for a term, with `of`. */
  | "length"
  | "total"
  | "sum"
  | "absolute"
  | "product"
  /** These stand for a set of characters. A span has `low` and `high`. */
  | "span"
  | "letters"
  | "lowercase"
  | "uppercase"
  | "digits"
  | "spaces"
  /** These have chains: `a` and `b`, or `premise`. */
  | "either"
  | "if"
  /** What follows holds in one form of a query, which is `form`. */
  | "form"
  /** These have `low` and `high`, or `value`. With the group `size`, they are about a length. */
  | "between"
  | "atMost"
  | "atLeast"
  | "below"
  | "above"
  | "differs"
  | "equals"
  | "positive"
  | "nonNegative"
  | "nonZero"
  | "sameLength"
  /** Its `value` bounds the number of datasets. */
  | "mostDatasets"
  | "nonEmpty"
  | "noLeadingZero"
  | "even"
  | "odd"
  | "multiple"
  | "prime"
  | "coprime"
  | "decimals"
  | "real"
  | "integer"
  | "word"
  | "binary"
  /** These have `values`. `orValues` goes on from a chain such as T = 1. */
  | "madeOf"
  | "among"
  | "orValues"
  /** These have `values`, and `count`. With the group `atLeast`, `atMost`, `orMore` or `orFewer`, the count is a bound. */
  | "occurs"
  | "distinct"
  | "permutation"
  | "increasing"
  | "nonDecreasing"
  | "decreasing"
  | "nonIncreasing"
  | "tree"
  | "forest"
  | "connected"
  | "simple"
  | "noLoops"
  | "noRepeats"
  | "acyclic"
  | "directed"
  | "undirected"
  | "reachesLast"
  | "reachesAll"
  | "degree"
  /** As a subject, these are every number of the input, and the fields of a round. */
  | "everything"
  | "points"
  /** These may be left over from a sentence that was read in full. */
  | "filler"
  /** These may stand between an adjective and its name. */
  | "noun"
  /** These put a sentence in doubt, if no phrase has used them: it may deny its rules, or hold them of something else. */
  | "condition"
  /** These do so even where a phrase uses their words, as in "the positive A_i are distinct". */
  | "restriction"
  /** These tell of a rule, in a sentence that is otherwise free. */
  | "rule"
  /** These leave a sentence of the input section free: it leads to a block, or says what a name means. */
  | "gloss"
  /** The group `how` of a `thing` says what kind it is. Any word there is a rule, unless it is `plain`. */
  | "thing"
  | "plain"
  /** These tell of a rule, where the legend says what is given. */
  | "property"
  /** In the legend, these make a sentence one about the input. The group `what` of `given` says what it is. */
  | "promise"
  | "given"
  /** After the task has begun, a sentence that starts with this may still be a rule. */
  | "remark"
  /** With this, a promise only tells what follows from the constraints. */
  | "consequence"
  /** From here on, a sentence of the legend speaks of the task. */
  | "task"
  /** With these in the legend, pairs of numbers are edges, or a letter in a grid is one place. */
  | "example"
  | "graph"
  | "mark"
  /** With these in a sentence that was not read, the cases are asked whether this rule is meant. */
  | "ofDistinct"
  | "ofConnected"
  /** A list that stands beside this in the legend must form a tree. */
  | "parent"
  /** These name the lines of a block that stand for a test or a query. */
  | "placeholder";

export interface PhraseTable {
  /** A sentence with one of these is in this language. */
  readonly letters: RegExp;
  /** A phrase then matches whole words only. Otherwise a sentence loses its spaces first. */
  readonly hasSpaces: boolean;
  readonly and: string;
  readonly or: string;
  /** The words for 0, 1, 2 and so on. */
  readonly numbers: readonly string[];
  readonly macros: Readonly<Record<string, string>>;
  readonly phrases: Readonly<Record<PhraseName, readonly string[]>>;
}
