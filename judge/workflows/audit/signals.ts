// What a strong suite covers. docs/reference/performance.md has what each signal adds.
import { isComparison } from "../../coverage/coverage.ts";
import type { Instrumented } from "../../program/abilities/instrumenter.ts";
import { arithmeticOf } from "./arithmetic.ts";
import { ranked, type GoalSet } from "./cover.ts";
import type { Explored } from "./explore.ts";
import type { InputFacts } from "./input-log.ts";

/** An input with the stem of a case's name, which says why it is wanted. */
export type NamedInput = Pick<InputFacts, "text"> & Partial<InputFacts> & { readonly name: string };

interface Signal extends GoalSet<InputFacts> {
  /** Takes the goal up to its first space. Some goals would say nothing to a person. */
  readonly nameOf?: (
    words: string,
    facts: InputFacts,
    describe: (feature: string) => string,
  ) => string | undefined;
}

const LONG_TEXT = 40;
const sizeOf = ({ text }: InputFacts): number => Math.floor(Math.log2(text.length + 1) / 1.5);
const withAnswer = (words: string, { answerKind }: InputFacts): string =>
  ["positive", "text", "unsupported"].includes(answerKind) || answerKind.includes("-and-")
    ? words
    : `${words}-answer-${answerKind}`;

const byAnswer = (goals: readonly (string | number)[], { answerKind }: InputFacts): string[] =>
  goals.map((goal) => `${goal} ${answerKind}`);
const byLine: Signal["nameOf"] = (feature, _, describe) => describe(feature);

const OF_THE_INPUT: readonly Signal[] = [
  {
    goalsOf: (facts) =>
      byAnswer(
        facts.traits.map(({ name }) => name),
        facts,
      ),
    nameOf: withAnswer,
  },
  {
    goalsOf: (facts) => byAnswer(arithmeticOf(facts.text), facts),
    nameOf: (words) => (words.startsWith("number-") ? words : undefined),
  },
  { goalsOf: (facts) => byAnswer([`${facts.why} ${sizeOf(facts)}`], facts) },
];

const OF_THE_ANSWER: readonly Signal[] = [
  {
    goalsOf: ({ answerKind, answerDetails }) => [answerKind, ...answerDetails],
    nameOf: (kind) => (/token|-and-/.test(kind) ? undefined : `answer-${kind}`),
  },
  { goalsOf: ({ answer }) => [answer] },
];

const OF_THE_CODE: readonly Signal[] = [
  { goalsOf: ({ features }) => features.filter((each) => !isComparison(each)), nameOf: byLine },
  { goalsOf: (facts) => byAnswer(facts.features.filter(isComparison), facts), nameOf: byLine },
  { goalsOf: ({ path }) => [path] },
];

const OF_BORDERS: readonly Signal[] = [
  {
    goalsOf: ({ borders }) => borders,
    nameOf: (change) => `border-${change.includes("-and-") ? "answer-changes" : change}`,
  },
  { goalsOf: ({ borders, path }) => borders.map((border) => `${border} ${path}`) },
  // Among large numbers, a border also shows a type that is too narrow.
  {
    goalsOf: ({ borders, path, text }) =>
      borders.length > 0 ? [`${path} ${Math.min(LONG_TEXT, text.length) >> 2}`] : [],
  },
];

const SIGNALS = [...OF_THE_INPUT, ...OF_THE_ANSWER, ...OF_THE_CODE, ...OF_BORDERS];

const MOST_RANKED = 600;
/** Where inputs can be large, each hard shape comes first. Otherwise only the first few do. */
const EXTREMES = { few: 3, most: 12, largeCharacters: 1000 };
const MOST_NAME_CHARACTERS = 60;

/** The hard shapes, and then each input that adds most to those before it. `stored` are cases already. */
export function mostTelling(
  { facts: all, isWholeDomain }: Explored,
  stored: ReadonlySet<string>,
  instrumented: Instrumented | undefined,
): (InputFacts & NamedInput)[] {
  const sound = all.filter(({ ending }) => ending !== "crash" || isWholeDomain);
  const shapes = sound.filter(({ isExtreme }) => isExtreme);
  const areLarge = shapes.some(({ text }) => text.length > EXTREMES.largeCharacters);
  const extremes = shapes.slice(0, areLarge ? EXTREMES.most : EXTREMES.few);
  const telling = extremes.map((facts, at) => ({
    ...facts,
    name: at === 0 ? "extreme" : `extreme-${facts.why}`,
  }));
  const describe = (feature: string): string => instrumented?.describe(Number(feature)).words ?? "";
  const isGiven = (facts: InputFacts): boolean => stored.has(facts.text) || extremes.includes(facts);
  for (const { item, goals } of ranked(
    sound.toSorted((a, b) => a.text.length - b.text.length),
    SIGNALS,
    isGiven,
  )) {
    const names = goals.map(({ signal, goal }) =>
      signal.nameOf?.(String(goal).split(" ")[0], item, describe),
    );
    const name = names.find((each) => each !== undefined) ?? item.why;
    if (telling.push({ ...item, name: name.slice(0, MOST_NAME_CHARACTERS) }) === MOST_RANKED) break;
  }
  return telling;
}
