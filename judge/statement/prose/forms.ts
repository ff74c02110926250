// Queries of several forms are shown, as in `1 l r`, or told, as in "if t = 1, two integers l and r follow".
import { LITERAL, TERM } from "../formula/sentence.ts";
import { has } from "./language.ts";
import { slotName } from "./mentions.ts";
import { isWithin, type Section, type Span } from "./section.ts";

export interface Form extends Span {
  readonly keyword: string;
  /** A form that is shown has these after its keyword. */
  readonly names?: readonly string[];
  /** A form that is told has a name for its keyword, and words that run to `end`. */
  readonly field?: string;
}

const KEYWORD = String.raw`(?<![\w)])(?:[\d+?!*-]|\b[A-Z]{2,}|${LITERAL}|${TERM})`;
const SHOWN = new RegExp(String.raw`${KEYWORD}(?: ${TERM})+|${LITERAL}|^\d(?= *[:—–-])`, "gm");
const NAME = /^<?([a-zA-Z]\w{0,7}?)(?:_\{?[ijk]\}?)?>?$/;

function shownForms(section: Section): Form[] {
  const wordAt = (at: number): string => {
    const piece = section.pieces.get(at);
    return piece?.literal ?? (piece?.term && slotName(piece.term)) ?? piece?.words ?? section.plain[at];
  };
  const forms = section.matches(SHOWN).flatMap(({ start, end }) => {
    const text = Array.from({ length: end - start }, (_, at) => wordAt(start + at)).join("");
    const [keyword, ...rest] = text.trim().split(/ +/);
    const names = rest.flatMap((word) => NAME.exec(word)?.[1] ?? []);
    const term = section.pieces.get(start)?.term;
    if (term?.kind === "name" && (!/^([A-Z]|[a-zA-Z]{2,})$/.test(keyword) || section.bounded.has(keyword)))
      return [];
    const opens = /^\W*$/.test(section.before(start));
    return names.length === rest.length && (opens || names.length > 0) ? { start, end, keyword, names } : [];
  });
  return forms.some(({ names }) => names.length > 0) ? forms : [];
}

function toldForms(section: Section): Form[] {
  const { language, plain } = section;
  const conditions = section.matches(language.condition).flatMap(({ countAt = -1 }) => {
    const { sides, signs } = section.pieces.get(countAt)?.chain ?? {};
    const [field, value] = sides && signs?.join("") === "=" ? [slotName(sides[0][0]), sides[1][0]] : [];
    return field && value?.kind === "number" ? { start: countAt, keyword: value.text, field } : [];
  });
  const forms = conditions
    .filter(({ field }) => field === conditions[0].field)
    .map((form, at, all) => ({
      ...form,
      end: Math.min(section.sentenceAt(form.start).end, all.at(at + 1)?.start ?? Infinity),
    }));
  const heads = language.heads.flatMap((pattern) => section.matches(pattern));
  const hasMore = (form: Form): boolean =>
    heads.some(
      ({ start, end }) => isWithin(start, form) && has(/^[\s:]*[\ue000-\uefff]/, plain.slice(end, form.end)),
    );
  return forms.some(hasMore) ? forms : [];
}

export function formsOf(section: Section): Form[] {
  const distinct = (forms: Form[]): Form[] =>
    forms.filter((form) => form === forms.find(({ keyword }) => keyword === form.keyword));
  return [shownForms(section), toldForms(section)].map(distinct).find((forms) => forms.length > 1) ?? [];
}
