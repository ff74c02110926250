// The phrases that state rules need a name to be about. So each sentence is given the names that the layout has.
import { replaced } from "../formula/arithmetic.ts";
import { named, type Term } from "../formula/term.ts";
import type { Remainder } from "../phrases/reading.ts";
import type { Outline } from "./clauses.ts";
import { has } from "./language.ts";
import type { Placed } from "./lines.ts";
import { slotName } from "./mentions.ts";
import type { Parse } from "./search.ts";
import { isWithin, overlap, type Section, type Span } from "./section.ts";

const stemOf = (noun: string): string => noun.toLowerCase().replace(/(ies|y|e?s|e)$/, "");

/** It gives the things that a noun stands for: those of the one clause that has it in their words. */
function meantBy(noun: string, at: number, section: Section, { placed, read }: Parse): Placed[] {
  const earlier = placed.filter(({ thing }) => thing.at <= section.sentenceAt(at).start || thing.at < at);
  const clauseOf = ({ thing }: Placed): Span => read.findLast(({ start }) => start < thing.at) ?? read[0];
  const called = earlier.filter(
    ({ thing }) => thing.noun && stemOf(thing.noun) === stemOf(noun) && !thing.type,
  );
  const told = earlier.filter((each) => {
    const { start, end } = clauseOf(each);
    const words = section.plain
      .slice(start, Math.min(end, at))
      .replace(/number of \w+/g, "")
      .toLowerCase();
    return (
      words.includes(stemOf(noun)) && earlier.filter((other) => clauseOf(other).start === start).length === 1
    );
  });
  const own = (called.length > 0 ? called : told).filter((each) => isWithin(at, clauseOf(each)));
  return called.length > 0
    ? own.length > 0 && own.length < called.length
      ? []
      : called
    : told.length === 1
      ? told
      : own;
}

/** A name that is used again for another thing has a new name in the layout, from there on. */
function renamed(term: Term, placed: readonly Placed[]): Term {
  return replaced(term, (part) => {
    if (part.kind !== "name") return undefined;
    const { slot, thing } =
      placed.findLast((each) => each.thing.name === slotName(part)) ??
      placed.findLast((each) => each.thing.name === part.name && each.slot.kind === "list") ??
      {};
    if (!slot || slot.name === thing?.name) return undefined;
    return thing?.name === part.name ? { ...part, name: slot.name } : named(slot.name);
  });
}

export function remaindersOf(
  section: Section,
  outline: Outline,
  parse: Parse,
): Omit<Remainder, "sentence">[] {
  const { language, plain, pieces } = section;
  const forms = parse.read.flatMap((clause) => clause.forms ?? []);
  const cues = parse.read.flatMap((clause) => clause.cues);
  const used = [
    ...cues,
    ...parse.placed.flatMap(({ thing }) => thing.used ?? []),
    ...outline.endings,
    ...outline.preambles,
    ...forms,
  ];
  return section.sentences.map((sentence) => {
    const { marks, start, end } = sentence;
    const own = parse.placed.filter(({ thing }) => isWithin(thing.at, sentence));
    const namesOf = (things: readonly Placed[]): string =>
      ` ${things.map(({ slot }) => marks.add({ term: named(slot.name), words: slot.name })).join(", ")} `;
    const characters = sentence.marked.split("").map((character, offset) => {
      const at = start + offset;
      const isBlank = plain[at] === " " && character !== " ";
      if (!isBlank && used.some((span) => isWithin(at, span))) return " ";
      const piece = pieces.get(at);
      const clauseEnd = Math.min(
        end,
        ...parse.read.map((clause) => (clause.start > at ? clause.start : end)),
      );
      const known = parse.placed.filter(({ thing }) => thing.at < clauseEnd);
      if (!piece || known.every(({ slot, thing }) => slot.name === (thing.name ?? slot.name)))
        return character;
      const { term, chain } = piece;
      const sides = chain?.sides.map((terms) => terms.map((each) => renamed(each, known)));
      return marks.add({
        ...piece,
        term: term && renamed(term, known),
        chain: chain && sides && { ...chain, sides },
      });
    });
    for (const at of new Set(
      own.filter(({ thing }) => thing.noun && !thing.isNamedHere).map(({ thing }) => thing.at),
    ))
      characters[at - start - 1] += namesOf(own.filter(({ thing }) => thing.at === at));
    for (const { start: from, end: to, groups } of section
      .matches(language.subject)
      .filter((each) => overlap(each, sentence))) {
      const things = used.some((span) => isWithin(to - 1, span))
        ? []
        : meantBy(groups.noun as string, from, section, parse);
      const { length } = groups.phrase as string;
      if (things.length > 0)
        characters.fill("", to - start - length, to - start)[to - start - 1] = namesOf(things);
    }
    const isUnderstood =
      own.length > 0 ||
      used.some((span) => overlap(span, sentence)) ||
      has(language.gloss, plain.slice(start, end));
    const form = forms.find((each) => overlap(each, sentence));
    return {
      marked: characters.join(""),
      about: form?.names ?? own.map(({ slot }) => slot.name),
      isUnderstood,
    };
  });
}
