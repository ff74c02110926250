import { CHAIN, LITERAL, TERM } from "../formula/sentence.ts";
import { ENGLISH } from "./english.ts";
import { JAPANESE } from "./japanese.ts";
import type { PhraseName, PhraseTable } from "./table.ts";

/** The words that a phrase has used are blanked with this. */
export const USED = "\u2400";

export interface Phrases {
  readonly table: PhraseTable;
  /** Each is global, and knows no case. */
  all(name: PhraseName): readonly RegExp[];
  has(name: PhraseName, text: string): boolean;
  /** It gives the text without these phrases. */
  without(name: PhraseName, text: string): string;
}

function compiled(table: PhraseTable): Phrases {
  const number = `(?:${TERM}|${table.numbers.join("|")})`;
  const edge = table.hasSpaces ? "(?:(?<![a-z])|(?![a-z]))" : "";
  const several = (one: string): string => `${one}(?:(?:${table.and})${one})*`;
  const value = `(?:${LITERAL}|${TERM})`;
  const macros: Readonly<Record<string, string>> = {
    term: TERM,
    terms: several(TERM),
    chain: CHAIN,
    chains: several(CHAIN),
    literal: LITERAL,
    number,
    numbers: `${number}(?:(?:${table.and}|${table.or})${number})*`,
    values: `${value}(?:(?:${table.and}|${table.or})${value})*`,
    used: `[ ${USED}]*`,
    ...table.macros,
  };
  const expanded = (source: string): string =>
    source.replace(/\{([a-z]+)\}/g, (whole, name: string) =>
      name in macros ? expanded(macros[name]) : whole,
    );
  const cache = new Map<PhraseName, RegExp[]>();
  const all = (name: PhraseName): RegExp[] => {
    if (!cache.has(name))
      cache.set(
        name,
        table.phrases[name].map((source) => new RegExp(`${edge}(?:${expanded(source)})${edge}`, "dgi")),
      );
    return cache.get(name) as RegExp[];
  };
  return {
    table,
    all,
    has: (name, text) => {
      const plain = table.hasSpaces ? text : text.replaceAll(" ", "");
      return all(name).some((phrase) => plain.search(phrase) >= 0);
    },
    without: (name, text) =>
      all(name).reduce((rest, phrase) => rest.replace(phrase, (words) => USED.repeat(words.length)), text),
  };
}

const LANGUAGES = [JAPANESE, ENGLISH].map(compiled);

export function phrasesFor(text: string): Phrases {
  return LANGUAGES.find(({ table }) => table.letters.test(text)) ?? (LANGUAGES.at(-1) as Phrases);
}
