// The legend tells the task, and only now and then something of the input.
import { isPlural, type Variables } from "../describe/variables.ts";
import { isCall, partsOf } from "../formula/arithmetic.ts";
import type { Sentence } from "../formula/sentence.ts";
import type { Fact } from "./fact.ts";
import { phrasesFor } from "./phrases.ts";
import { readFacts, type SentenceFacts } from "./read-facts.ts";

/** "You are given a tree" and "a permutation P" are about the input. Bounds there are mostly those of the task. */
function isOfInput(fact: Fact, variables: Variables): boolean {
  if (fact.kind === "type") return fact.type === "word";
  if (fact.kind === "compare") return fact.sign === "==" && isCall(fact.left, "len");
  if (fact.kind === "condition") return isCall(fact.term, "prime");
  if (fact.kind === "multiple") return true;
  if (fact.kind === "distinct") return fact.names.every((name) => variables.called(name).some(isPlural));
  return (
    fact.kind === "graph" ||
    fact.kind === "permutation" ||
    fact.kind === "sorted" ||
    (fact.kind === "among" && fact.ofChars === true)
  );
}

/** It gives nothing for a sentence that does not speak of the input. */
function readSentence(
  sentence: Sentence,
  isOfSetting: boolean,
  variables: Variables,
): SentenceFacts | undefined {
  const { marked } = sentence;
  const phrases = phrasesFor(marked);
  const asRule = (): SentenceFacts =>
    readFacts({ sentence, marked, about: [], isUnderstood: false }, variables);
  if (phrases.has("consequence", marked)) return undefined;
  if (phrases.has("promise", marked)) return asRule();
  const lists = sentence.marks
    .terms(marked)
    .flatMap((term) =>
      term.kind === "name" && term.subscripts.length > 0 ? variables.called(term.name) : [],
    );
  if (phrases.has("parent", marked) && lists.some(isPlural))
    return { facts: [{ kind: "graph", property: "tree", words: sentence.words }], isWhole: true };
  const [given] = phrases.all("given").flatMap((phrase) => Array.from(marked.matchAll(phrase)));
  if (!given && (isOfSetting || phrases.has("remark", marked)) && !phrases.has("task", marked)) {
    // It counts only if it is a rule and nothing else, or tells which way the edges go.
    const { facts, isWhole } = asRule();
    const kept = facts.filter(
      (fact) => isWhole || (fact.kind === "graph" && fact.property.endsWith("directed")),
    );
    return { facts: kept.map((fact) => ({ ...fact, isPassing: fact.kind === "graph" })), isWhole: true };
  }
  if (!given || phrases.has("task", marked.slice(0, given.index + 1))) return undefined;
  const [what] = (given.groups?.what ?? "").split(phrases.all("task")[0]);
  // Other verbs also bring in things that the input does not hold.
  const isGiven = given.groups?.given !== undefined;
  const several = variables.all.filter(isPlural);
  // A list that the input lacks may be what is meant.
  const isOfOther = sentence.marks
    .in(what)
    .flatMap(({ term, chain }) => term ?? chain?.sides.flat() ?? [])
    .flatMap(partsOf)
    .some((part) => part.kind === "name" && part.subscripts.length > 0 && !variables.has(part.name));
  const about = isGiven && !isOfOther && several.length === 1 ? [several[0].name] : [];
  const { facts, isFree } = readFacts(
    { sentence, marked: what, about, isUnderstood: true },
    variables,
    "property",
  );
  return {
    facts: facts.filter((fact) => isOfInput(fact, variables)).map((fact) => ({ ...fact, isPassing: true })),
    isWhole: isFree || !isGiven,
  };
}

/** It gives the sentences that speak of the input. The setting is what comes before the first word of the task. */
export function readLegend(
  legend: readonly Sentence[],
  variables: Variables,
): (SentenceFacts & { words: string })[] {
  const task = legend.findIndex(({ marked }) => phrasesFor(marked).has("task", marked));
  return legend.flatMap((sentence, at) => {
    const read = readSentence(sentence, task < 0 || at < task, variables);
    return read ? { ...read, words: sentence.words } : [];
  });
}
