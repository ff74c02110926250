// A sentence may speak of things by a noun, as in "each price is at most 100".
import type { Placed } from "./lines.ts";
import { isWithin, type Match, type Section, type Span } from "./section.ts";
import type { Parse } from "./steps.ts";

const stemOf = (noun: string): string => noun.toLowerCase().replace(/(ies|y|e?s|e)$/, "");
const ANY_NUMBER = /^(number|integer|valu|element|coordinat)$/;

/** It gives the things that were called so, or else those that stand alone in a clause that has the word. */
export function meantBy({ start: at, groups }: Match, section: Section, { placed, read }: Parse): Placed[] {
  const earlier = placed.filter(({ thing }) => thing.at <= at);
  const clauseOf = ({ thing }: Placed): Span => read.findLast(({ start }) => start < thing.at) ?? read[0];
  const own = earlier.filter((each) => isWithin(at, clauseOf(each)));
  if (!groups.noun) return own;
  const stem = stemOf(groups.noun);
  if (ANY_NUMBER.test(stem)) {
    const lists = earlier.filter(({ slot }) => slot.kind === "list");
    if (stem === "element" && lists.length === 1) return lists;
    // "All numbers" may be those of the whole input.
    const isOfLine = groups.all?.toLowerCase() !== "all" || lists.length === 1;
    return isOfLine && stem !== "coordinat" && own.length === 1 && own[0].thing.type ? own : [];
  }
  const isTold = (each: Placed): boolean => {
    const clause = clauseOf(each);
    const words = section.plain.slice(clause.start, Math.min(clause.end, at)).replace(/number of \w+/g, "");
    return (
      new RegExp(`${stem}(e|e?s|y|ies)?(?![a-z])`, "i").test(words) &&
      earlier.every((other) => other === each || clauseOf(other) !== clause)
    );
  };
  const isBounded = ({ slot, thing }: Placed): boolean =>
    slot.kind === "value" && section.bounded.has(thing.name ?? "") && groups.all?.toLowerCase() === "all";
  const called = earlier.filter(({ thing }) => stemOf(thing.noun ?? "") === stem);
  const meant = called.length > 0 ? called : earlier.filter((each) => isTold(each) && !isBounded(each));
  const isOfAll = groups.all !== undefined || (called.length > 0 && groups.noun.endsWith("s"));
  return meant.length === 1 || isOfAll ? meant : meant.filter((each) => own.includes(each));
}

/** In "all prices are between 1 and 100", a noun that nothing explains may stand for the numbers with no bound. */
export function unbounded({ start, end, groups }: Match, section: Section, { placed }: Parse): Placed[] {
  const hasBound = /[\ue000-\ue7ff]/.test(section.plain.slice(end, section.sentenceAt(start).end));
  if (!hasBound || !(groups.all || groups.noun?.endsWith("s"))) return [];
  return placed.filter(
    ({ thing }) => thing.type && thing.at <= start && !section.bounded.has(thing.name?.split("_")[0] ?? ""),
  );
}
