// This gathers all that a statement says of the names of one layout.
import type { Variables } from "../describe/variables.ts";
import type { Setting } from "../describe/writing.ts";
import { show } from "../formula/arithmetic.ts";
import { sentencesOf, type Sentence } from "../formula/sentence.ts";
import { isFormula, type Notation } from "../formula/tokens.ts";
import type { Passage, Statement } from "../statement.ts";
import { SPAN, type Fact } from "./fact.ts";
import { readLegend } from "./legend.ts";
import { phrasesFor } from "./phrases.ts";
import { readFacts, type SentenceFacts } from "./read-facts.ts";
import type { Remainder } from "./reading.ts";
import { widestBounds } from "./subtasks.ts";
import type { PhraseName } from "./table.ts";

/** A longer section is no statement's, and to read it would take seconds. */
const MOST_SENTENCES = 300;

export interface Stated extends Setting {
  readonly facts: readonly Fact[];
  /** These are the sentences about the input, in order. */
  readonly sentences: readonly (SentenceFacts & { readonly words: string })[];
  readonly hasMarks: boolean;
}

export function notationOf({ input, constraints }: Statement): Notation {
  const text = [...input, ...constraints].map((passage) => passage.text).join("\n");
  const compared = Array.from(
    text.matchAll(/(?<=(?:[≤≦]|<=) ?)[a-zA-Z]+(?:, ?[a-zA-Z]+)*(?= ?(?:[≤≦]|<=))/g),
    ([names]) => names.split(/, ?/),
  ).flat();
  const isMath = (code: string): boolean =>
    isFormula(code) || (/^`[a-z]`$/.test(code) && compared.includes(code[1]));
  return {
    codeIsMath: text.match(/`[^`]+`/g)?.some(isMath),
    names: new Set(compared.filter((name) => /^[A-Z]{2,3}$/.test(name))),
  };
}

export function sentencesIn(passages: readonly Passage[], notation: Notation): Sentence[] {
  return passages
    .slice(0, MOST_SENTENCES)
    .flatMap(({ kind, text }) =>
      kind === "text" ? text : text.replace(/^[a-z]( [a-z])*$/gim, "$$$&$$").split("\n"),
    )
    .flatMap((text) => sentencesOf(text, notation))
    .slice(0, MOST_SENTENCES);
}

function quotedIn(sentences: readonly Sentence[]): string[] {
  const literals = sentences.flatMap(({ marks, marked }) => marks.in(marked).map(({ literal }) => literal));
  return [...new Set(literals.filter((literal): literal is string => literal?.length === 1))];
}

/** A sentence may look like a gloss, and yet be nothing but rules. */
function readRemainder(remainder: Remainder, variables: Variables): SentenceFacts {
  const { isUnderstood, marked, sentence } = remainder;
  const strict =
    isUnderstood && marked === sentence.marked && readFacts({ ...remainder, isUnderstood: false }, variables);
  return strict && strict.isWhole ? strict : readFacts(remainder, variables);
}

export function statedIn(
  statement: Statement,
  remainders: readonly Remainder[],
  variables: Variables,
): Stated {
  const notation = { ...notationOf(statement), names: new Set(variables.all.map(({ name }) => name)) };
  const legend = sentencesIn(
    statement.legend.filter(({ kind }) => kind === "text"),
    notation,
  );
  const constraints = sentencesIn(statement.constraints, notation).map((sentence) => ({
    sentence,
    marked: sentence.marked,
    about: [],
    isUnderstood: false,
  }));
  const read = (): Stated["sentences"] => [
    ...[...constraints, ...remainders].map((each) => ({
      ...readRemainder(each, variables),
      words: each.sentence.words,
    })),
    ...readLegend(legend, variables),
  ];
  // What |S| means depends on whether S is a string, and any sentence may say that.
  const first = read().flatMap(({ facts }) => facts);
  const compared = first.flatMap((fact) =>
    fact.kind === "compare" ? [fact.left, fact.right].map(show) : [],
  );
  for (const fact of first) {
    if (!(fact.kind === "type" && fact.type === "word") && !(fact.kind === "among" && fact.ofChars)) continue;
    for (const variable of variables.called(fact.name))
      variable.isCalledWord ||=
        !variable.isCount &&
        !compared.includes(fact.name) &&
        (fact.kind === "type" || variable.slot.kind !== "list");
  }
  const told = read();
  const subtasks = sentencesIn(statement.subtasks ?? [], notation);
  // No one subtask may allow all the widest bounds at once, so their rows stay unread.
  const widest = widestBounds(
    subtasks,
    told.flatMap(({ facts }) => facts),
    variables,
  );
  const sentences = [
    ...told,
    ...widest.map((fact) => ({ facts: [fact], isWhole: false, words: fact.words })),
  ];
  const own = [...constraints, ...remainders].map(({ sentence }) => sentence);
  const tells = (name: PhraseName): boolean =>
    [...own, ...legend].some(({ marked }) => phrasesFor(marked).has(name, marked));
  return {
    facts: sentences.flatMap(({ facts }) => facts),
    sentences,
    quoted: [quotedIn(own), quotedIn([...own, ...legend])],
    choices: own
      .filter(({ marked }) => !phrasesFor(marked).has("example", marked))
      .map(({ marks, marked }) => [...new Set(marks.in(marked).flatMap(({ literal }) => literal ?? []))])
      .filter((words) => words.length > 1 && words.every((word) => /^\S+$/.test(word) && !SPAN.test(word))),
    hasGraph: tells("graph"),
    hasMarks: tells("mark"),
  };
}
