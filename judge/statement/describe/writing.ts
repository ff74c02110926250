import type { WrittenItem } from "../../input/kinds/index.ts";
import { isCall, isSame, namesIn, plus, replaced, show, split, valueOf } from "../formula/arithmetic.ts";
import { call, named, number, type Term } from "../formula/term.ts";
import { INDEX, keyOf, type Fact } from "../phrases/fact.ts";
import { Bounds } from "./bounds.ts";
import { KnownFacts } from "./known-facts.ts";
import { isWord, type Extent, type Variable, type Variables } from "./variables.ts";

/** This is what the statement shows apart from its rules. */
export interface Setting {
  /** These are the characters that it quotes: in the input section, and then in the legend too. */
  readonly quoted: readonly (readonly string[])[];
  /** Each has the words that one sentence of the input section quotes, if it quotes several. */
  readonly choices: readonly (readonly string[])[];
  readonly hasGraph: boolean;
}

/** This is one attempt at the items. It keeps count of which facts have become rules, and of what was assumed. */
export class Writing {
  readonly variables: Variables;
  readonly facts: KnownFacts;
  readonly bounds: Bounds;
  readonly setting: Setting;
  readonly comments = new Map<WrittenItem, readonly string[]>();
  readonly assumed: string[] = [];
  /** A bound of these variables uses the number of the round. */
  readonly indexed = new Set<Variable>();
  /** The first pairs of nodes are edges. Later ones are mostly queries. */
  hasEdges = false;
  readonly #casesAre: string;
  /** These are the facts that have become rules, by their keys. */
  readonly #used = new Map<string, Fact>();
  readonly #said = new Map<Variable, readonly Fact[]>();
  /** These have come since the last item was finished. */
  #pending = { facts: new Set<Fact>(), assumed: [] as string[] };

  constructor(variables: Variables, facts: readonly Fact[], setting: Setting, casesAre: string) {
    this.variables = variables;
    this.facts = new KnownFacts(variables, facts);
    this.bounds = new Bounds(this.facts);
    this.setting = setting;
    this.#casesAre = casesAre;
  }

  /** The item in hand says these facts, of these variables. It is true if there are any facts. */
  say(facts: readonly Fact[], ...variables: Variable[]): boolean {
    for (const variable of variables)
      this.#said.set(variable, [...(this.#said.get(variable) ?? []), ...facts]);
    for (const fact of facts) {
      if (fact.isGuess) this.assume(fact.words);
      this.#used.set(keyOf(fact), fact);
      this.#pending.facts.add(fact);
    }
    return facts.length > 0;
  }

  isSaid(fact: Fact, variable?: Variable): boolean {
    return variable
      ? (this.#said.get(variable) ?? []).some((each) => keyOf(each) === keyOf(fact))
      : this.#used.has(keyOf(fact));
  }

  /** Whether the items lack something that this fact says of the input. */
  lacks(fact: Fact): boolean {
    if (this.isSaid(fact) || fact.kind === "type") return false;
    if (fact.kind === "distinct" || fact.kind === "permutation" || fact.kind === "sorted") return true;
    if (fact.kind === "graph") {
      const hasPairs = this.variables.all.some(
        ({ repeats, line }) => repeats.length > 0 && line.slots.length > 1,
      );
      const isOfOther =
        fact.isPassing && (!hasPairs || [...this.#used.values()].some(({ kind }) => kind === "graph"));
      return !isOfOther && !fact.property.endsWith("directed");
    }
    const isSumOfSome = fact.kind === "compare" && fact.sign === "<=" && isCall(fact.right, "sum", "total");
    return !fact.isPassing && !(isSumOfSome && (valueOf(fact.left) ?? 2n) <= 1n);
  }

  assume(what: string, how = `is taken from the ${this.#casesAre}`): void {
    const note = `${what} ${how}.`;
    if (this.assumed.includes(note)) return;
    this.assumed.push(note);
    this.#pending.assumed.push(note);
  }

  /** The item's comment has these words, and those of the facts that it says. */
  finish(item: WrittenItem, ...words: string[]): WrittenItem {
    const { facts, assumed } = this.#pending;
    this.#pending = { facts: new Set(), assumed: [] };
    const isTelling = (fact: Fact): boolean =>
      !fact.isGuess && (fact.kind !== "type" || fact.type === "real");
    const stated = this.facts.all.filter((fact) => facts.has(fact) && isTelling(fact));
    const lines = new Set([...words, ...stated.map((fact) => fact.words), ...assumed]);
    this.comments.set(
      item,
      [...lines].filter(
        (line) =>
          line !== "" &&
          ![...lines].some((other) => other !== line && line.endsWith(".") && other.includes(line)),
      ),
    );
    return item;
  }

  indexOf({ slot, repeats }: Variable): string {
    const free = ["i", "j", "k", "index"].filter((name) => !this.variables.has(name));
    return slot.kind === "list" ? free[repeats.length] : (repeats.at(-1)?.index ?? free[repeats.length - 1]);
  }

  /** The statement's subscript is the number of the round, shifted if it does not start at 1. */
  text(term: Term, variable: Variable): string {
    if (!namesIn(term).includes(INDEX)) return show(term);
    this.indexed.add(variable);
    const { first = 1 } = (variable.slot.kind === "list" ? variable.slot : variable.repeats.at(-1)) ?? {};
    const index = named(this.indexOf(variable));
    return show(
      replaced(term, (part) => {
        const { stem, offset } = split(part);
        return isSame(stem, named(INDEX)) ? plus(index, offset + BigInt(first - 1)) : undefined;
      }),
    );
  }

  range(ends: readonly Term[], variable: Variable): string {
    return [...new Set(ends.map((end) => this.text(end, variable)))].join("..");
  }

  /** An end that is not stated is the furthest that was seen. */
  ends(variable: Variable, quantity: Term, seen: readonly (string | undefined)[], decimals = 0): Term[] {
    const { low, high, said } = this.bounds.of(variable, quantity, decimals);
    this.say(said, variable);
    const [least, most] = seen.map((value) => (value === undefined ? undefined : number(value)));
    const what = isCall(quantity, "len") ? `the length of ${variable.name}` : variable.name;
    // "At most 100" allows 1, and a few samples are no sign that it does not.
    const isFromOne =
      !low &&
      high &&
      (this.#casesAre === "samples" || said.some(({ isGuess }) => isGuess)) &&
      (valueOf(least ?? number(2)) ?? 0n) > 1n;
    if (isFromOne)
      this.assume(
        `The lower bound of ${what}`,
        `is taken to be 1, since the ${this.#casesAre} have nothing less`,
      );
    else if (!low && !high) this.assume(`The range of ${what}`);
    else if (!low || !high) this.assume(`The ${low ? "upper" : "lower"} bound of ${what}`);
    return [low ?? (isFromOne ? undefined : least) ?? number(1), high ?? most ?? low ?? number(1)];
  }

  /** This is the length of a word or a list. The layout may give it. */
  length(variable: Variable, given: Term | undefined, seen: Extent): string {
    const quantity = call("len", named(variable.name));
    const extent = seen.most < 0 ? [] : [seen.least, seen.most].map(String);
    // A bound on the length of a list of words is taken for one on each word.
    if (!given && seen === variable.seen.sizes && isWord(variable)) {
      this.assume(`The number of words in ${variable.name}`);
      return [...new Set(extent)].join("..") || "1";
    }
    if (!given) return this.range(this.ends(variable, quantity, extent), variable);
    const isGiven = (side: Term): boolean => isSame(side, quantity) || isSame(side, given);
    const facts = this.facts.on(variable, "compare");
    this.say(
      facts.filter(({ sign, left, right }) => sign === "==" && isGiven(left) && isGiven(right)),
      variable,
    );
    return show(given);
  }
}
