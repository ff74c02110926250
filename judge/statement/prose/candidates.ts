// This finds a clause's heads, and weighs each name in it.
import { namesIn } from "../formula/arithmetic.ts";
import type { Clause } from "./clauses.ts";
import { has } from "./language.ts";
import { mentionsIn, type Mention } from "./mentions.ts";
import { apart, isWithin, overlap, type Match, type Section, type Span } from "./section.ts";

/** A head is a phrase such as "two integers". A word's head takes in the "of m characters" after it. */
export type Head = Match & { length?: Match };
/** The higher its strength, the likelier that the name is that of a thing on the line. */
export type Candidate = Mention & {
  strength: number;
  isInRun: boolean;
  isBounded?: boolean;
  extent?: Mention["series"];
};

export const hasCue = (at: number, { cues }: Clause, section: Section): boolean =>
  cues.length === 0 || cues.some(({ start }) => isWithin(start, section.sentenceAt(at)));

export function headsIn(section: Section, clause: Clause, others: readonly Span[]): Head[] {
  const heads: Head[] = [];
  const matches = section.language.heads.flatMap((pattern) => section.matches(pattern));
  for (const head of apart(
    matches.filter((each) => isWithin(each.start, clause) && !others.some((span) => overlap(span, each))),
  )) {
    const last = heads.at(-1);
    const isJoined = has(section.language.joins, section.before(head.start));
    const isNear = last && !section.plain.slice(last.end, head.start).includes("\n");
    if (
      isNear &&
      head.groups.character &&
      last.groups.word &&
      !(isJoined && /and *$/.test(section.before(head.start)))
    )
      last.length ??= head.groups.list || !head.count || head.start - last.end > 40 ? undefined : head;
    else if (
      isNear &&
      head.groups.word &&
      last.groups.character &&
      last.count &&
      head.start - last.end < 8 &&
      !isJoined
    )
      heads[heads.length - 1] = { ...head, length: last };
    else heads.push(head);
  }
  return heads;
}

export function candidatesIn(
  section: Section,
  clause: Clause,
  heads: readonly Head[],
  known: ReadonlySet<string>,
  others: readonly Span[],
): Candidate[] {
  const { language, plain } = section;
  const counts = heads.flatMap((head) => [head.countAt, head.length?.countAt]);
  const mentions = mentionsIn(section, clause).filter(
    ({ at, isIndex }) => !isIndex && !counts.includes(at) && !others.some((span) => isWithin(at, span)),
  );
  const opening = section.sentenceAt(
    heads.find(({ start }) => hasCue(start, clause, section))?.start ??
      clause.cues.at(-1)?.start ??
      clause.start,
  );
  const later = [...language.cues.map(([, pattern]) => pattern), ...language.heads].flatMap((pattern) =>
    section.matches(pattern),
  );
  const isCount = (name: string): boolean =>
    later.some(({ start, count }) => start >= clause.end && count && namesIn(count).includes(name));
  const isBoundedHere = (name: string, at: number): boolean =>
    section.pieces.get(at)?.chain !== undefined ||
    mentions.some((each) => each.isAside && each.name === name && each.at > at && each.at < at + 4);
  const candidates: Candidate[] = [];
  let runEnd = -1;
  for (const mention of mentions.filter(({ isAside }) => !isAside)) {
    const from = Math.max(runEnd, ...heads.map(({ end }) => (end <= mention.at ? end : -1)));
    const isInRun =
      from > mention.at ||
      (from >= 0 &&
        has(language.between, plain.slice(from, mention.at)) &&
        !plain.slice(from, mention.at).includes("\n"));
    const before = section.before(mention.at);
    if (isInRun) runEnd = mention.at + 1;
    const hasBound = isBoundedHere(mention.name, mention.at);
    // In "contains n, m and k", the names are as strong as each other.
    const last = candidates.at(-1);
    const isListed =
      last && !last.isInRun && has(language.between, plain.slice(last.at + 1, mention.at).replace("\n", "."));
    const isFirst = /^[\s,]*$/.test(
      plain.slice(
        Math.max(
          section.sentenceAt(mention.at).start,
          ...clause.cues.map(({ end }) => (end <= mention.at ? end : 0)),
        ),
        mention.at,
      ),
    );
    const strength = isInRun
      ? 5
      : isListed
        ? Math.max(last.strength, hasBound ? 3.5 : 0)
        : 1.5 +
          Number(section.bounded.has(mention.name.replace(/_.*/, "")) || isCount(mention.name)) +
          Number(hasBound) +
          Number(isFirst || has(language.joins, before) || /[,:] *$/.test(before)) -
          Number(has(language.refers, before)) -
          Number(!isWithin(mention.at, opening)) -
          2 * Number(/^[ijk]$/.test(mention.name) && !hasBound);
    candidates.push({ ...mention, strength, isInRun });
  }
  candidates.push(
    ...mentions
      .filter(({ isAside }) => isAside)
      .map((each) => ({
        ...each,
        isInRun: false,
        strength: /^[ijk]$/.test(each.name) && !each.isIndexed ? 0 : isWithin(each.at, opening) ? 2 : 1,
      })),
  );
  const isNew = ({ name, at, isInRun, isAside, strength }: Candidate): boolean =>
    !known.has(name) ||
    ((hasCue(at, clause, section) || isBoundedHere(name, at)) && (isInRun || (!isAside && strength > 4)));
  // "x_1" and "x_n" only speak of the list x.
  const isElement = ({ name, isInRun, at, strength }: Candidate): boolean =>
    !isInRun &&
    !(strength >= 3 && isWithin(at, opening)) &&
    name.includes("_") &&
    (known.has(name.split("_")[0]) ||
      mentions.some((each) => each.isIndexed && each.name === name.split("_")[0]));
  // And "x_i" may speak of x_1 and x_2.
  const placed = [...known, ...candidates.filter((each) => !isElement(each)).map(({ name }) => name)];
  const isFamily = ({ name, isInRun, at }: Candidate): boolean =>
    !isInRun && !isWithin(at, opening) && placed.some((each) => each.startsWith(`${name}_`));
  return candidates
    .filter((each) => isNew(each) && !isFamily(each) && !isElement(each) && each.strength > 0)
    .filter(
      (each, _, all) =>
        each ===
        (all.find(({ name, isInRun }) => isInRun && name === each.name) ??
          all.find(({ name }) => name === each.name)),
    )
    .map((each) => ({
      ...each,
      isIndexed: mentions.some(({ name, isIndexed }) => isIndexed && name === each.name),
      isBounded: section.bounded.has(each.name),
      isNumber: mentions.some(({ name, isNumber }) => isNumber && name === each.name),
      extent: each.series ?? mentions.find(({ name, series }) => series && name === each.name)?.series,
    }))
    .sort((a, b) => a.at - b.at);
}
