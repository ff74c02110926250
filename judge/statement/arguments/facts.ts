// A fact names a variable, and forgets its subscripts. So a rule on `s[i]` or on a whole matrix may come out as another.
import { namesOf } from "../describe/known-facts.ts";
import type { Variables } from "../describe/variables.ts";
import { isCall, isSame, namesIn, partsOf, replaced, split, valueOf } from "../formula/arithmetic.ts";
import { number } from "../formula/term.ts";
import { termOf } from "../phrases/chains.ts";
import { INDEX, type Fact } from "../phrases/fact.ts";
import { phrasesFor } from "../phrases/phrases.ts";
import type { Remainder } from "../phrases/reading.ts";
import { statedIn, type Stated } from "../phrases/stated.ts";
import type { Statement } from "../statement.ts";
import type { Argument } from "./arguments.ts";
import { CHARACTERS, OF_STRINGS } from "./english.ts";

const isLink = ({ kind }: Fact): boolean => /^(distinct|sorted|permutation)$/.test(kind);

/** The sentence speaks of single characters of this argument. */
function isOfCharacters({ name, type, shape }: Argument, words: string): boolean {
  const element = new RegExp(String.raw`\b${name}(\[[^\]]*\]){${type.depth + 1}}(?!\.length)`);
  return type.base === "string" && (shape === "cells" || element.test(words));
}

function isMeant(fact: Fact, argument: Argument, others: readonly Fact[]): boolean {
  const { name, shape, type, columns } = argument;
  const { words } = fact;
  const term = fact.kind === "among" ? undefined : termOf(fact);
  // Copied text has x_{i+1} as xi+1.
  if (fact.kind === "compare" && isSame(split(fact.left).stem, split(fact.right).stem)) return false;
  if (shape === "tuples") {
    const isOwn = (each: Fact): boolean =>
      each.kind === "sorted" && columns.some((column) => column.name === each.name);
    return !isOwn(fact) || others.filter(isOwn).length === 1;
  }
  if (!namesOf(fact).includes(name)) return true;
  if (type.base === "string" && isLink(fact) && (isOfCharacters(argument, words) || CHARACTERS.test(words)))
    return false;
  if (term && isOfCharacters(argument, words))
    return !namesIn(replaced(term, (part) => (isCall(part, "len") ? number(0) : undefined))).includes(name);
  if (shape !== "rows") return true;
  if (term && namesIn(term).includes(INDEX)) return false;
  // A row is a list, so only what is said of one row can be a rule.
  const isOfRow = new RegExp(
    String.raw`(?:(?:of|in) ${name}\[\w\](?!\[)|\b${name}\[\w\] (?!(?:is|are) (?:unique|distinct)))`,
  ).test(words);
  const isSummed =
    term && partsOf(term).some((part) => isCall(part, "sum") && !isCall(part.operands[0], "len"));
  return isOfRow || !(isLink(fact) || isSummed);
}

/** The legend's numbers are mostly those of the task. */
function isOfInput(fact: Fact): boolean {
  if (fact.kind === "among") return fact.ofChars === true || /\bbinary\b/i.test(fact.words);
  if (fact.kind === "compare")
    return fact.sign === "!=" && [fact.left, fact.right].every((side) => valueOf(side) === undefined);
  return fact.kind !== "count" && fact.kind !== "type";
}

export function statedOf(
  statement: Statement,
  remainders: readonly Remainder[],
  all: readonly Argument[],
  variables: Variables,
): Stated {
  const slotsOf = ({ name, columns }: Argument) =>
    [name, ...columns.map((column) => column.name)].flatMap((each) => variables.called(each));
  const words = new Set(all.filter(({ type }) => type.base === "string").flatMap(slotsOf));
  for (const variable of words) variable.isCalledWord = true;
  const stated = statedIn({ ...statement, legend: [], input: [], constraints: [] }, remainders, variables);
  // The signature knows best: an integer may well be said to consist of digits.
  for (const variable of variables.all) variable.isCalledWord = words.has(variable);
  const sentences = stated.sentences.map((sentence, at) => {
    const read = remainders[at].isUnderstood ? sentence.facts.filter(isOfInput) : sentence.facts;
    const meant = read.filter((fact) => all.every((argument) => isMeant(fact, argument, read)));
    const facts = meant.map((fact) =>
      fact.kind === "among" && all.some((each) => each.name === fact.name && isOfCharacters(each, fact.words))
        ? { ...fact, ofChars: true }
        : fact,
    );
    return {
      ...sentence,
      facts,
      isWhole:
        sentence.isWhole &&
        meant.length === read.length &&
        !(
          words.size > 0 &&
          OF_STRINGS.test(remainders[at].isUnderstood ? remainders[at].marked : sentence.words)
        ),
    };
  });
  const truths = all
    .filter(({ type }) => type.base === "boolean")
    .flatMap(slotsOf)
    .map(({ name }): Fact => ({ kind: "among", name, values: ["true", "false"], words: "" }));
  const hasGraph = statement.legend.some(({ text }) => phrasesFor(text).has("graph", text));
  return {
    ...stated,
    sentences,
    facts: [...truths, ...sentences.flatMap(({ facts }) => facts)],
    hasGraph: stated.hasGraph || hasGraph,
    hasMarks: false,
  };
}
