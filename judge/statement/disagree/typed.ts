// This reads the bounds that a statement types for the names of `input`. It needs no case, since `input` says what each name is.
import type { Constraints } from "../../input/constraints.ts";
import type { Sign } from "../../input/wording/wording.ts";
import { tidied } from "../arguments/notation.ts";
import { Variables } from "../describe/variables.ts";
import { isCall, namesIn, partsOf, show } from "../formula/arithmetic.ts";
import { CHAIN, type Piece, type Sentence } from "../formula/sentence.ts";
import type { Term } from "../formula/term.ts";
import type { Part } from "../layout/layout.ts";
import type { Fact, FactOf } from "../phrases/fact.ts";
import { readFacts } from "../phrases/read-facts.ts";
import { notationOf, sentencesIn } from "../phrases/stated.ts";
import { patternFor } from "../sections/words.ts";
import type { Passage, Statement } from "../statement.ts";
import { inwards, levelOf, type End, type Level, type Limit } from "./limits.ts";

export interface Typed extends Limit {
  readonly level: Level;
  readonly sentence: string;
  /** This is the formula that says it, or else the sentence. */
  readonly words: string;
  /** It stands in the section on the input or the constraints, and not in the story. */
  readonly isInSection: boolean;
  /** Its formula gives both ends. That of a subtask seldom does. */
  readonly isWhole: boolean;
}

export interface TypedBounds {
  readonly typed: readonly Typed[];
  /** These are all the facts, with those that are no bounds. */
  readonly facts: readonly Fact[];
  /** The statement has these names of `input`, perhaps in another case. */
  readonly mentioned: ReadonlySet<string>;
}

type Name = Term & { kind: "name" };

const SIZES = ["length", "rows", "times", "edges", "points"];
const NOT_FOR_ALL = [patternFor("someTests"), patternFor("score")];
/** The parser stops before these, so the number that it read is not all of the bound. */
const CUT_SHORT = new RegExp(
  String.raw`${CHAIN} ?(?:[×·*^+!\\]|(?:hundred|thousand|million|billion|mil[jl]\w+)\b)`,
);
const OF_OUTPUT = /\b(print|output|return|answer)/i;

const sizeName = (name: string, key = "length"): string => `${name.replaceAll("_", "")}${key}`;

/** A function's statement writes `nums.length`, which becomes a name of its own. Each is given with its subject. */
function sizeNames({ ends }: Constraints): Map<string, string> {
  return new Map(
    ends.flatMap(({ name: subject }): [string, string][] => {
      const [name, key] = subject.split(".");
      if (key === "columns") return [[sizeName(name, key), subject]];
      return SIZES.includes(key) ? [[sizeName(name), subject]] : [];
    }),
  );
}

function withSizeNames({ kind, text }: Passage): Passage {
  const renamed = tidied(text).replace(/\b(\w+)(\[\w\])?\.length\b/g, (_, name: string, index?: string) =>
    sizeName(name, index ? "columns" : "length"),
  );
  return { kind, text: renamed };
}

function variablesOf({ signs, ends }: Constraints, sizes: readonly string[]): Variables {
  const partOf = ({ name, indices, outer }: Sign): Part => {
    const line: Part = {
      kind: "line",
      slots: [{ kind: outer === undefined ? "value" : "list", name }],
      words: "",
    };
    const isTests = outer === undefined && ends.some((each) => each.name === `${name}.sum`);
    return isTests || (outer ?? indices.length) > 0
      ? { kind: "repeat", of: [line], isTests, words: "" }
      : line;
  };
  const variables = new Variables(
    [...signs.values(), ...sizes.map((name) => ({ name, indices: [] }))].map(partOf),
  );
  for (const variable of variables.all) variable.isCalledWord = signs.get(variable.name)?.isWord;
  return variables;
}

const namesOfPiece = ({ term, chain }: Piece): Name[] =>
  (term ? [term] : (chain?.sides.flat() ?? [])).flatMap(partsOf).filter((part) => part.kind === "name");
const piecesOf = ({ marks, marked }: Sentence): Piece[] => marks.in(marked);
const bare = (name: string): string => name.replaceAll("_", "");
const spellingsOf = ({ name, subscripts }: Name): string[] =>
  [name, name + subscripts.map(show).join("")].map(bare);

class TypedReader {
  readonly facts: Fact[] = [];
  readonly mentioned = new Set<string>();
  readonly #constraints: Constraints;
  readonly #sizes: ReadonlyMap<string, string>;
  readonly #variables: Variables;
  readonly #spelt: ReadonlySet<string>;

  constructor(constraints: Constraints, sizes: ReadonlyMap<string, string>, sentences: readonly Sentence[]) {
    this.#constraints = constraints;
    this.#sizes = sizes;
    this.#variables = variablesOf(constraints, [...sizes.keys()]);
    this.#spelt = new Set(sentences.flatMap(piecesOf).flatMap(namesOfPiece).flatMap(spellingsOf));
    const lowered = new Set([...this.#spelt].map((name) => name.toLowerCase()));
    for (const name of constraints.signs.keys())
      if (lowered.has(bare(name).toLowerCase())) this.mentioned.add(name);
  }

  /** The reader of facts guesses freely at what a name means. Here it must be the same, or differ only in case. */
  #isSpelling(written: Name, name: string): boolean {
    const { indices = [] } = this.#constraints.signs.get(name) ?? {};
    if (spellingsOf(written).includes(bare(name))) return true;
    const isAlike = written.name.toLowerCase() === name.toLowerCase() && !this.#spelt.has(bare(name));
    return isAlike && written.subscripts.length > 0 === indices.length > 0;
  }

  #subjectOf(side: Term, written: readonly Name[]): string | undefined {
    const { signs, ends } = this.#constraints;
    const [name, other] = namesIn(side);
    const own = written.find((each) => this.#isSpelling(each, name ?? ""));
    if (!own || other !== undefined) return undefined;
    const sign = signs.get(name);
    const isOne = !sign || sign.outer === undefined || own.subscripts.length > 0;
    if (side.kind === "name") return sign?.isWord ? undefined : (this.#sizes.get(name) ?? name);
    if (!isCall(side, "len", "abs", "sum", "total") || !sign) return undefined;
    const [inner] = side.operands;
    if (isCall(side, "len", "abs")) {
      if (inner.kind !== "name") return undefined;
      return isOne ? (sign.isWord || side.operator === "abs" ? name : undefined) : `${name}.length`;
    }
    const isSummed = sign.isWord ? isCall(inner, "len") : inner.kind === "name";
    // The sum of a list is within one test.
    if (!isSummed || (sign.outer !== undefined && isCall(side, "total"))) return undefined;
    return ends.some((each) => each.name === `len(${name}).sum`) ? `len(${name}).sum` : `${name}.sum`;
  }

  #boundsOf(
    { left, right, sign }: FactOf<"compare">,
    written: readonly Name[],
  ): (Limit & { level: Level })[] {
    const sides: [Term, Term, End][] = [
      [left, right, "max"],
      [right, left, "min"],
    ];
    return (sign === "<" || sign === "<=" ? sides : []).flatMap(([own, other, end]) => {
      const [subject, level] = [this.#subjectOf(own, written), levelOf(other)];
      if (subject === undefined || !level) return [];
      const decimals = this.#constraints.ends.find(({ name }) => name === subject)?.ends.decimals ?? 0;
      const bound = { subject, end, level: inwards(level, end, sign === "<", decimals) };
      if (!isCall(own, "abs") || subject.endsWith(".length")) return [bound];
      if (end === "min" || level.name !== "") return [];
      return [bound, { subject, end: "min", level: { name: "", offset: -bound.level.offset } }];
    });
  }

  read(sentence: Sentence, isInSection: boolean): Typed[] {
    const { words, marked } = sentence;
    if (CUT_SHORT.test(marked) || NOT_FOR_ALL.some((pattern) => pattern.test(words))) return [];
    const pieces = piecesOf(sentence);
    const factsIn = (text: string, isUnderstood: boolean): readonly Fact[] =>
      readFacts({ sentence, marked: text, about: [], isUnderstood }, this.#variables).facts;
    const facts = factsIn(marked, false);
    this.facts.push(...facts);
    const written = pieces.flatMap(namesOfPiece);
    const boundsIn = (some: readonly Fact[]): (Limit & { level: Level })[] =>
      some.flatMap((fact) => (fact.kind === "compare" ? this.#boundsOf(fact, written) : []));
    const chains = Array.from(marked.matchAll(new RegExp(CHAIN, "g")), ({ 0: mark, index }) => ({
      words: sentence.marks.words(mark),
      bounds: boundsIn(factsIn(mark, true)),
      hasBothEnds: (sentence.marks.in(mark)[0].chain?.signs.length ?? 0) > 1,
      isAside: /\( ?$/.test(marked.slice(0, index)),
      isOfOutput: !isInSection && OF_OUTPUT.test(marked.slice(0, index)),
    }));
    // A formula with both ends, in brackets after its name, holds whatever the words around it say.
    const asides = chains.flatMap(({ bounds, isAside, hasBothEnds }) =>
      isAside && hasBothEnds && !/\b(if|when|unless)\b/i.test(marked) ? bounds : [],
    );
    const keyOf = ({ subject, end, level }: Limit): string =>
      `${subject} ${end} ${level?.name} ${level?.offset}`;
    return [...new Map([...boundsIn(facts), ...asides].map((each) => [keyOf(each), each]))].flatMap(
      ([key, bound]) => {
        const chain = chains.find(({ bounds }) => bounds.some((each) => keyOf(each) === key));
        // "A has from 1 to 50 elements" bounds no element.
        const isOfList =
          this.#constraints.signs.get(bound.subject)?.outer !== undefined &&
          written.every(({ subscripts }) => subscripts.length === 0);
        if (chain ? chain.isOfOutput : isOfList) return [];
        return {
          ...bound,
          sentence: words,
          words: chain?.words ?? words,
          isInSection,
          isWhole: chain?.hasBothEnds ?? false,
        };
      },
    );
  }
}

export function typedBounds(
  statement: Statement,
  constraints: Constraints,
  isFunction: boolean,
): TypedBounds {
  const sizes = isFunction ? sizeNames(constraints) : new Map<string, string>();
  const notation = {
    ...notationOf(statement),
    names: new Set([...constraints.signs.keys(), ...sizes.keys()]),
  };
  // The rows of a table in the story are subtasks as a rule.
  const legend = statement.legend.filter(({ kind, text }) => kind === "text" && !text.includes(" | "));
  const [inSections, inLegend] = [[...statement.input, ...statement.constraints], legend].map((passages) =>
    sentencesIn(isFunction ? passages.map(withSizeNames) : passages, notation),
  );
  const reader = new TypedReader(constraints, sizes, [...inSections, ...inLegend]);
  const typed = [
    ...inSections.flatMap((sentence) => reader.read(sentence, true)),
    ...inLegend.flatMap((sentence) => reader.read(sentence, false)),
  ];
  return { typed, facts: reader.facts, mentioned: reader.mentioned };
}
