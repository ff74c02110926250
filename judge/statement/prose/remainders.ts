// The phrases that state rules need a name to be about. So each sentence is given the names that the layout has.
import { replaced } from "../formula/arithmetic.ts";
import { call, named, type Term } from "../formula/term.ts";
import type { Layout } from "../layout/layout.ts";
import type { Remainder } from "../phrases/reading.ts";
import type { Outline } from "./clauses.ts";
import { has } from "./language.ts";
import type { Placed } from "./lines.ts";
import { slotName } from "./mentions.ts";
import { isWithin, overlap, type Section } from "./section.ts";
import { TESTS, type Parse } from "./steps.ts";
import { meantBy, unbounded } from "./subjects.ts";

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
  parse: Parse & { layout: Layout },
): Omit<Remainder, "sentence">[] {
  const { language, plain, pieces } = section;
  const forms = parse.read.flatMap((clause) => clause.forms ?? []);
  const cues = parse.read.flatMap((clause) => clause.cues);
  const mostTests = parse.layout.some((part) => part.kind === "repeat" && part.name === TESTS)
    ? language.mostTests.flatMap((pattern) => section.matches(pattern))
    : [];
  const used = [
    ...mostTests,
    ...cues,
    ...parse.placed.flatMap(({ thing }) => thing.used ?? []),
    ...outline.endings,
    ...outline.preambles,
    ...forms.map((form) => (form.field ? { start: form.start, end: form.start + 1 } : form)),
    ...section
      .matches(language.meaning)
      .filter(({ start }) => parse.placed.some(({ thing }) => isWithin(thing.at, section.sentenceAt(start)))),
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
    let isGuess = false;
    for (const match of language.subjects.flatMap((pattern) => section.matches(pattern))) {
      if (!overlap(match, sentence) || used.some((span) => isWithin(match.end - 1, span))) continue;
      const [things, to] = [meantBy(match, section, parse), match.end - start];
      const guessed = things.length > 0 || own.length > 0 ? [] : unbounded(match, section, parse);
      if (things.length > 0) characters.fill("", to - (match.groups.phrase as string).length, to);
      if (things.length + guessed.length > 0) characters[to - 1] += namesOf([...things, ...guessed]);
      isGuess ||= guessed.length > 0;
    }
    for (const { count } of mostTests.filter((match) => overlap(match, sentence))) {
      const chain = { sides: [[call("len", named(TESTS))], [count as Term]], signs: ["≤"] };
      characters.push(` ${marks.add({ chain, words: sentence.words })}`);
    }
    const hasBound = [...pieces].some(
      ([at, { chain }]) => chain && isWithin(at, sentence) && plain[at] === " ",
    );
    const isUnderstood =
      own.length > 0 ||
      hasBound ||
      used.some((span) => overlap(span, sentence)) ||
      (!isGuess && has(language.gloss, plain.slice(start, end)));
    return {
      marked: characters.join(""),
      about:
        new Set(own.map(({ thing }) => thing.noun && thing.at)).size > 1
          ? []
          : own.map(({ slot }) => slot.name),
      isUnderstood,
    };
  });
}
