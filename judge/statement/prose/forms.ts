// Queries of several forms are shown, as in `1 l r`, or told, as in "if t = 1, two integers l and r follow".
import { TERM, LITERAL } from "../formula/sentence.ts";
import type { Slot } from "../layout/layout.ts";
import { has } from "./language.ts";
import { mentionsIn, slotName } from "./mentions.ts";
import type { Section, Span } from "./section.ts";

export interface Form extends Span {
  readonly keyword: string;
  readonly names: readonly string[];
}

const SHOWN = new RegExp(
  String.raw`(?:(?<![\w)]) ?(?:[\d+?!*-]|\b[A-Z]{2,}|${LITERAL}|${TERM}))(?: ${TERM})+|${LITERAL}|^\d(?= *[:—–-])`,
  "gm",
);
const NAME = /^<?([a-zA-Z]\w{0,7}?)(?:_\{?[ijk]\}?)?>?$/;

function shownForms(section: Section): Form[] {
  const forms = section.matches(SHOWN).flatMap(({ start, end }) => {
    const [keyword, ...rest] = Array.from(section.plain.slice(start, end), (character, at) => {
      const piece = section.pieces.get(start + at);
      return piece?.literal ?? (piece?.term && slotName(piece.term)) ?? piece?.words ?? character;
    })
      .join("")
      .trim()
      .split(/ +/);
    const names = rest.flatMap((word) => NAME.exec(word)?.[1] ?? []);
    const opens = /^\W*$/.test(section.before(start));
    return names.length === rest.length && (opens || names.length > 0) ? { start, end, keyword, names } : [];
  });
  return forms.some(({ names }) => names.length > 0) ? forms : [];
}

function toldForms(section: Section): Form[] {
  return section.sentences.flatMap(({ start, end }) => {
    if (!has(section.language.condition, section.plain.slice(start, end))) return [];
    const [at, { chain } = {}] = [...section.pieces].find(([place]) => place >= start && place < end) ?? [];
    const value = chain?.signs.join("") === "=" ? chain.sides[1][0] : undefined;
    if (at === undefined || value?.kind !== "number") return [];
    const mentions = mentionsIn(section, { start: at + 1, end }).filter(
      ({ isAside, isIndex }) => !isAside && !isIndex,
    );
    const names = mentions
      .map(({ name }) => name)
      .filter(
        (name) =>
          !mentionsIn(section, { start: 0, end: at }).some(
            (each) =>
              each.name === name &&
              !each.isAside &&
              !has(section.language.condition, section.sentenceAt(each.at).marked),
          ),
      );
    return { start: at, end: at + 1, keyword: value.text, names: [...new Set(names)] };
  });
}

export function formsOf(section: Section): Form[] {
  const distinct = (forms: Form[]): Form[] =>
    forms.filter((form, at) => forms.findIndex(({ keyword }) => keyword === form.keyword) === at);
  return (
    [shownForms(section), toldForms(section)]
      .map(distinct)
      .find((forms) => forms.length > 1 && forms.some(({ names }) => names.length > 0)) ?? []
  );
}

export function slotsOf({ keyword, names }: Form): Slot[] {
  return [{ kind: "literal", text: keyword }, ...names.map((name) => ({ kind: "value" as const, name }))];
}
