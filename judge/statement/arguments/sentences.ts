// A function's statement has no section on its input. The constraints tell of it, and so do some sentences of the legend.
import { sentencesOf, type Sentence } from "../formula/sentence.ts";
import { phrasesFor } from "../phrases/phrases.ts";
import type { Remainder } from "../phrases/reading.ts";
import type { Passage } from "../statement.ts";
import type { Argument } from "./arguments.ts";
import { INTRODUCES, OF_A_TREE, SIZES, STATES, STRUCTURE, TASK } from "./english.ts";
import { asRead, rewritten, tidied } from "./notation.ts";

const MOST_PASSAGES = 150;
const MOST_CHARACTERS = 2000;
/** A sentence does not end inside code. */
const END = /(?<=[\w)`'"][.?])(?<!\b(?:e\.g|i\.e|etc)\.) +(?=[A-Z`])(?=(?:[^`]*`[^`]*`)*[^`]*$)/;

export function textsOf(passages: readonly Passage[]): string[] {
  return passages
    .slice(0, MOST_PASSAGES)
    .flatMap(({ kind, text }) => (kind === "text" ? text : text.split("\n")))
    .flatMap((text) => (text.length > MOST_CHARACTERS ? `${text.slice(0, 200)}…` : tidied(text).split(END)));
}

/** The sentences have the names of the layout, but keep the statement's own words. */
export function sentencesFor(text: string, all: readonly Argument[], words = asRead(text)): Sentence[] {
  const names = new Set(all.flatMap(({ name, shape }) => (shape === "tuples" ? [] : name)));
  return sentencesOf(rewritten(text, all), { names }).map((sentence) => ({ ...sentence, words }));
}

const remainderOf = (sentence: Sentence, isUnderstood: boolean): Remainder => ({
  sentence,
  marked: sentence.marked,
  about: [],
  isUnderstood,
});

function inLegend(text: string, all: readonly Argument[]): Remainder[] {
  const whole = sentencesFor(text, all);
  if (whole.some(({ marked }) => phrasesFor(marked).has("promise", marked)))
    return whole.map((sentence) => remainderOf(sentence, false));
  const [clause] = text.split(TASK);
  const isOfInput =
    STRUCTURE.test(clause) || all.some(({ name }) => new RegExp(`\\b${name}\\b`).test(clause));
  if (!isOfInput || !(INTRODUCES.test(clause) || STATES.test(clause))) return [];
  // The sizes have been taken, and any other comparison here only says what a value means.
  const rest = clause
    .replace(OF_A_TREE, "")
    .replace(SIZES.same, "$1")
    .replace(SIZES.sameBefore, "$1")
    .replace(/`\w+ ?[x×] ?\w+`/g, "")
    .replace(SIZES.length, "$1")
    .replace(/`[^`]*[=<>][^`]*`/g, "it");
  return sentencesFor(rest, all, asRead(text)).map((sentence) => remainderOf(sentence, true));
}

/** Those of the legend are free, but for their rules. */
export function remaindersOf(
  constraints: readonly string[],
  legend: readonly string[],
  all: readonly Argument[],
): Remainder[] {
  return [
    ...constraints.flatMap((text) => sentencesFor(text, all).map((each) => remainderOf(each, false))),
    ...legend.flatMap((text) => inLegend(text, all)),
  ];
}
