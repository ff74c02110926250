// What a strong suite covers. docs/performance.md has what each signal adds.
import { isComparison } from "../../coverage/coverage.ts";
import type { Instrumented } from "../../program/instrumented.ts";
import { WHOLE_DOMAIN, type Facts } from "./candidates.ts";
import { ranked, type Weighted } from "./cover.ts";

/** With the stem of a case's name, which says why it is wanted. */
export type NamedInput = Pick<Facts, "text"> & Partial<Facts> & { readonly name: string };

interface Signal extends Weighted<Facts> {
  /** Takes the goal up to its first space. Some goals would say nothing to a person. */
  readonly nameOf?: (words: string, facts: Facts, describe: (feature: string) => string) => string;
}

const sizeOf = ({ text }: Facts): number => Math.floor(Math.log2(text.length + 1) / 1.5);
const traitsOf = ({ traits }: Facts): string[] => traits.map(({ name }) => name);
const withAnswer = (words: string, { answerKind }: Facts): string =>
  answerKind === "positive" ? words : `${words}-answer-${answerKind}`;

const SIGNALS: readonly Signal[] = [
  { weight: 1, goalsOf: traitsOf, nameOf: (trait) => trait },
  {
    weight: 1,
    goalsOf: (facts) => traitsOf(facts).map((trait) => `${trait} ${facts.answerKind}`),
    nameOf: withAnswer,
  },
  {
    weight: 1,
    goalsOf: (facts) => [`${facts.why} ${sizeOf(facts)} ${facts.answerKind}`],
  },
  {
    weight: 1,
    goalsOf: ({ answerKind, answerDetails }) => [answerKind, ...answerDetails],
    nameOf: (kind) => `answer-${kind}`,
  },
  {
    weight: 1,
    goalsOf: ({ features }) => features.filter((each) => !isComparison(each)),
    nameOf: (feature, _, describe) => describe(feature),
  },
  {
    weight: 1,
    goalsOf: ({ features }) => features.filter(isComparison),
    nameOf: (feature, _, describe) => describe(feature),
  },
  { weight: 1, goalsOf: ({ path }) => [path] },
  { weight: 1, goalsOf: ({ borders }) => borders, nameOf: (change) => `border-${change}` },
  {
    weight: 1,
    goalsOf: ({ borders, path }) => borders.map((border) => `${border} ${path}`),
    nameOf: (change) => `border-${change}`,
  },
];

const MOST_RANKED = 600;
/** Where inputs can be large, each hard shape comes first. Otherwise only the largest and the smallest do. */
const EXTREMES = { few: 2, most: 12, largeCharacters: 1000 };
const MOST_NAME_CHARACTERS = 60;

/** The hard shapes, and then each input that adds most to those before it. `stored` are cases already. */
export function mostTelling(
  all: readonly Facts[],
  stored: ReadonlySet<string>,
  instrumented: Instrumented | undefined,
): (Facts & NamedInput)[] {
  const sound = all.filter(({ ending }) => ending !== "crash" || all.length <= WHOLE_DOMAIN);
  const shapes = sound.filter(({ isExtreme }) => isExtreme);
  const areLarge = shapes.some(({ text }) => text.length > EXTREMES.largeCharacters);
  const extremes = shapes.slice(0, areLarge ? EXTREMES.most : EXTREMES.few);
  const telling = extremes.map((facts) => ({ ...facts, name: facts.why }));
  const describe = (feature: string): string => instrumented?.describe(Number(feature)).words ?? "";
  const isGiven = (facts: Facts): boolean => stored.has(facts.text) || extremes.includes(facts);
  for (const { item, goals } of ranked(
    sound.toSorted((a, b) => a.text.length - b.text.length),
    SIGNALS,
    isGiven,
  )) {
    const { signal, goal } = goals.find((each) => each.signal.nameOf) ?? goals[0];
    const name = signal.nameOf?.(String(goal).split(" ")[0], item, describe) ?? item.why;
    if (telling.push({ ...item, name: name.slice(0, MOST_NAME_CHARACTERS) }) === MOST_RANKED) break;
  }
  return telling;
}
