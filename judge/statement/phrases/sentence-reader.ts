// A phrase that is found is blanked. What is left at the end tells whether the sentence was read in full.
import { isSeveral, isWord, type Variable, type Variables } from "../describe/variables.ts";
import { isCall, namesIn } from "../formula/arithmetic.ts";
import { TERM, type Marks } from "../formula/sentence.ts";
import { call, named, number, type Term } from "../formula/term.ts";
import { phrasesFor, USED, type Phrases } from "./phrases.ts";
import type { Remainder } from "./reading.ts";
import { Resolver } from "./resolve.ts";
import type { PhraseName } from "./table.ts";

export type Groups = Readonly<Record<string, string | undefined>>;

export interface Found {
  readonly groups: Groups;
  readonly start: number;
  readonly end: number;
}

/** A phrase can be about only some variables. */
export type Wanted = "any" | "number" | "word" | "digits" | "several";

const FITS: Readonly<Record<Wanted, (variable: Variable) => boolean>> = {
  any: () => true,
  number: (variable) => !isWord(variable),
  word: isWord,
  digits: (variable) => !variable.isCount,
  several: isSeveral,
};

/** A subject's words are blanked only at the end, since several phrases may share it. */
interface Mention {
  readonly start: number;
  readonly end: number;
  readonly terms: readonly Term[];
}

export class SentenceReader {
  text: string;
  readonly marks: Marks;
  readonly phrases: Phrases;
  readonly resolver: Resolver;
  readonly #remainder: Remainder;
  readonly #subjects: Mention[] = [];

  constructor(remainder: Remainder, variables: Variables) {
    this.#remainder = remainder;
    this.marks = remainder.sentence.marks;
    this.phrases = phrasesFor(remainder.sentence.marked);
    const marked = remainder.marked.replace(/ +/g, " ").trim();
    this.text = this.phrases.table.hasSpaces ? marked : marked.replaceAll(" ", "");
    const terms = this.marks.in(marked).flatMap(({ term, chain }) => term ?? chain?.sides.flat() ?? []);
    this.resolver = new Resolver(variables, terms);
  }

  /** Where `read` declines, the words stay. */
  take(name: PhraseName, read: (found: Found) => boolean): void {
    for (const phrase of this.phrases.all(name))
      for (const match of Array.from(this.text.matchAll(phrase))) {
        const [start, end] = [match.index, match.index + match[0].length];
        if (read({ groups: match.groups ?? {}, start, end })) this.blank(start, end);
      }
  }

  blank(start: number, end: number): void {
    this.text = this.text.slice(0, start) + USED.repeat(end - start) + this.text.slice(end);
  }

  /** It puts marks in the place of a phrase. */
  rewrite(name: PhraseName, replacement: (groups: Groups, words: string) => string | undefined): void {
    for (const phrase of this.phrases.all(name))
      this.text = this.text.replace(phrase, (words, ...rest: unknown[]) => {
        const groups = rest.at(-1);
        return replacement(typeof groups === "object" ? (groups as Groups) : {}, words) ?? words;
      });
  }

  /** The text is a formula, or a number in words. */
  termOf(text: string): Term {
    const isSaid = (words: string): boolean => new RegExp(`^(${words})$`, "i").test(text);
    return this.marks.terms(text).at(0) ?? number(this.phrases.table.numbers.findIndex(isSaid));
  }

  /** The text lists formulas and quoted words. */
  valuesIn(text: string): Term[] {
    return this.marks.in(text).map(({ term, literal = "" }) => term ?? call("literal", number(literal)));
  }

  variablesIn(term: Term): Variable[] {
    return this.resolver
      .terms(term)
      .flatMap(namesIn)
      .flatMap((name) => this.resolver.variables.called(name));
  }

  #mentions(): Mention[] {
    const { all } = this.resolver.variables;
    const spans = (phrases: readonly RegExp[], terms: (words: string) => Term[]): Mention[] =>
      phrases.flatMap((phrase) =>
        Array.from(this.text.matchAll(phrase), ({ index, 0: words }) => ({
          start: index,
          end: index + words.length,
          terms: terms(words),
        })),
      );
    const rounds = [
      ...new Set(
        all
          .filter(({ slot, repeats }) => slot.kind === "value" && repeats.length > 0)
          .map(({ line }) => line),
      ),
    ];
    const columns = rounds
      .filter(({ slots }) => slots.length > 1)
      .map(({ slots }) => slots.flatMap((slot) => (slot.kind === "value" ? slot.name : [])));
    const [pair, ...others] = columns
      .map((names) => (names.length > 2 ? names.filter((name) => /^[xyz]$/i.test(name)) : names))
      .filter((names) => names.length > 1);
    const isOfInput = (term: Term): boolean => this.variablesIn(term).length > 0;
    const lists = spans([new RegExp(`${TERM}(?:(?:${this.phrases.table.and})${TERM})*`, "g")], (words) =>
      this.marks.terms(words).filter(isOfInput),
    );
    // In "K is 2 and N is 3", the 2 is no part of the second subject.
    const firstName = ({ start, end }: Mention): number =>
      start +
      this.text
        .slice(start, end)
        .split("")
        .findIndex((char) => this.marks.terms(char).some(isOfInput));
    return [
      ...lists.map((list) => ({ ...list, start: firstName(list) })),
      ...spans(this.phrases.all("everything"), () =>
        this.#remainder.isUnderstood ? [] : all.filter(FITS.number).map(({ name }) => named(name)),
      ),
      ...spans(this.phrases.all("points"), () =>
        pair && others.length === 0 ? [call("tuple", ...pair.map((name) => named(name)))] : [],
      ),
    ].filter(({ terms }) => terms.length > 0);
  }

  #isOnly(names: readonly PhraseName[], start: number, end: number): boolean {
    const rest = names.reduce((text, name) => this.phrases.without(name, text), this.text.slice(start, end));
    return !/[\p{L}\p{N}]/u.test(rest);
  }

  /** It finds what a phrase is about: the name that it stands before, or else the nearest one that it follows. */
  subjectOf({ groups, start, end }: Found, wanted: Wanted): Term[] {
    if (groups.of) return this.marks.terms(groups.of);
    const fits = (term: Term): boolean => {
      const variables = this.variablesIn(term);
      return isCall(term, "len") ? wanted === "any" || wanted === "number" : variables.every(FITS[wanted]);
    };
    const mentions = this.#mentions().filter(
      ({ terms }) => terms.every(fits) || (wanted === "several" && terms.length > 1),
    );
    const isFree = this.#remainder.isUnderstood;
    const next = mentions.find(
      (each) =>
        each.start >= end &&
        /^[^,.;()、。]*$/.test(this.text.slice(end, each.start)) &&
        this.#isOnly(["noun"], end, each.start),
    );
    const earlier = mentions
      .filter((each) => each.end <= start)
      .toSorted((a, b) => b.end - a.end)
      .at(0);
    const later = mentions.find(
      (each) => each.start >= end && this.#isOnly(["filler", "noun"], end, each.start),
    );
    const isNear =
      earlier &&
      (!isFree ||
        this.#isOnly(["filler", "noun"], earlier.end, start) ||
        /^ [a-z]+ $/.test(this.text.slice(earlier.end, start)));
    const inside = mentions.find(
      (each) => each.start >= start && each.end <= end && isCall(each.terms[0], "tuple"),
    );
    const mention = inside ?? next ?? (isNear ? earlier : later);
    if (mention) this.#subjects.push(mention);
    if (mention) return [...mention.terms];
    const own = this.#remainder.about.map((name) => named(name)).filter(fits);
    const all = this.resolver.variables.all.filter(isWord);
    // The grid, or the only string, needs no name.
    return own.length === 0 && (wanted === "word" || wanted === "digits") && all.length === 1
      ? [named(all[0].name)]
      : own;
  }

  /** These are the words that no phrase has used. */
  rest(): string {
    const { text } = this;
    for (const { start, end } of this.#subjects) this.blank(start, end);
    const rest = this.text;
    this.text = text;
    return rest;
  }
}
