import type { Variables } from "../describe/variables.ts";
import { isCall, namesIn, show } from "../formula/arithmetic.ts";
import type { Chain } from "../formula/parse.ts";
import { CHAIN, LITERAL, TERM } from "../formula/sentence.ts";
import type { Term } from "../formula/term.ts";
import { eitherOf, implied, membership, rulesOfChain, type Rules } from "./chains.ts";
import type { Fact, Rule } from "./fact.ts";
import { dropAsides, markWords } from "./mark-words.ts";
import { MEANINGS } from "./meanings.ts";
import type { Remainder } from "./reading.ts";
import { isOfAll } from "./scope.ts";
import { SentenceReader } from "./sentence-reader.ts";

function readChains(reader: SentenceReader, isOfLine: boolean): { premises: Rules; rules: Rules } {
  const { marks, resolver } = reader;
  const chainsIn = (text = ""): Chain[] => marks.in(text).flatMap(({ chain }) => chain ?? []);
  const rulesIn = (text?: string): Rules[] => chainsIn(text).map((chain) => rulesOfChain(chain, resolver));
  const [premises, rules]: Rules[] = [[], []];
  reader.take("if", ({ groups }) => {
    const more = rulesIn(groups.premise).flat();
    // With two premises, it is not known which rule goes with which.
    premises.push(...(premises.length > 0 && more.length > 0 ? [undefined] : more));
    return true;
  });
  reader.take(
    "either",
    ({ groups }) => rules.push(...eitherOf([...rulesIn(groups.a), ...rulesIn(groups.b)])) > 0,
  );
  reader.take("orValues", ({ groups }) => {
    const [{ sides, signs }] = chainsIn(groups.a);
    const more = reader.valuesIn(groups.values ?? "");
    return (
      signs.join() === "=" &&
      rules.push(...sides[0].flatMap((subject) => membership(subject, [...sides[1], ...more], resolver))) > 0
    );
  });
  const plain = rulesIn(reader.text).flat();
  // Beside other rules, as in "N ≤ 50 (K = 2)", a value is most likely a premise, unless the sentence brings it in.
  const isValue = (rule: Rules[number]): boolean => rule?.kind === "compare" && kindIn(rule) !== undefined;
  const isLoose =
    !isOfLine && premises.length === 0 && plain.some(isValue) && plain.some((rule) => rule && !isValue(rule));
  rules.push(...(isLoose ? [undefined] : plain));
  for (const { index } of reader.text.matchAll(new RegExp(CHAIN, "g"))) reader.blank(index, index + 1);
  return { premises, rules };
}

interface Kind {
  readonly name: string;
  readonly value: string;
}

/** A premise such as T_i = 1 may name a kind of query. */
function kindIn(premise: Rule | undefined): Kind | undefined {
  if (premise?.kind === "among" && premise.values.length === 1)
    return { name: premise.name, value: premise.values[0] };
  if (premise?.kind !== "compare" || premise.sign !== "==") return undefined;
  const { left, right } = premise;
  return left.kind === "name" && right.kind === "number" ? { name: left.name, value: right.text } : undefined;
}

/** These are the kinds of query that the sentence is about. Most sentences name none. */
function formsIn(reader: SentenceReader): (string | undefined)[] {
  const { and, or } = reader.phrases.table;
  let forms: string[] | undefined;
  reader.take("form", ({ groups }) => {
    // It is not known which rule goes with a second mention, so its words stay.
    if (forms) return false;
    const texts = (groups.form ?? groups.place ?? "").split(new RegExp(`${and}|${or}`));
    forms = texts.map((text) => reader.marks.in(text).at(0)?.literal ?? show(reader.termOf(text)));
    return true;
  });
  return forms ?? [undefined];
}

/** Whether nothing is left of the sentence but filler, and names that no phrase needed. */
function isBare(reader: SentenceReader, rules: Rules): boolean {
  const { phrases, marks, resolver } = reader;
  const isOfGraph = rules.some((rule) => rule?.kind === "graph");
  const isIdle = (term: Term): boolean =>
    term.kind === "name"
      ? resolver.isIndex(term) ||
        reader.variablesIn(term).length > 0 ||
        (isOfGraph && /^[A-Z]$/.test(term.name))
      : isCall(term, "tuple") && namesIn(term).length > 0;
  const left = phrases
    .without("filler", reader.rest())
    .replace(new RegExp(TERM, "g"), (mark) => (marks.terms(mark).every(isIdle) ? "" : "x"));
  return !new RegExp(`[\\p{L}\\p{N}\\p{Sm}%]|${LITERAL}`, "u").test(left);
}

export interface SentenceFacts {
  readonly facts: readonly Fact[];
  /** The facts hold where this field has this value. */
  readonly kind?: Kind;
  /** The facts are all that the sentence says of the input. */
  readonly isWhole: boolean;
}

/** `cue` is what tells of a rule in a sentence that is otherwise free. */
export function readFacts(
  remainder: Remainder,
  variables: Variables,
  cue: "rule" | "property" = "rule",
): SentenceFacts & { isFree: boolean } {
  const reader = new SentenceReader(remainder, variables);
  const { phrases, marks, resolver } = reader;
  let forms = formsIn(reader);
  dropAsides(reader, remainder.isUnderstood);
  const pieces = marks.in(reader.text);
  const isRestricted = phrases.has("restriction", reader.text);
  markWords(reader);
  const kinds = phrases
    .all("thing")
    .flatMap((phrase) =>
      Array.from(reader.text.matchAll(phrase), ({ indices }) => indices?.groups?.how ?? []),
    );
  const { premises: stated, rules } = readChains(reader, remainder.about.length > 0);
  const kind = stated.length === 1 ? kindIn(stated[0]) : undefined;
  const isOfForm =
    kind && variables.called(kind.name).some(({ slot }) => slot.kind === "value" && slot.only !== undefined);
  const premises = isOfForm ? [] : stated;
  if (isOfForm) forms = [kind.value];
  for (const [name, meaning] of MEANINGS)
    reader.take(name, (found) => {
      const meant = meaning(found, reader);
      rules.push(...(meant ?? []));
      return meant !== undefined;
    });
  const rest = reader.rest();
  // A bipartite graph is not just any graph.
  const isOfKind = kinds.some((span) => /\p{L}/u.test(phrases.without("plain", rest.slice(...span))));
  const isFree = remainder.isUnderstood && !isOfKind && !phrases.has(cue, rest);
  const narrows = rules.some((rule) => rule?.kind !== "type");
  const isInDoubt = (narrows && isRestricted) || (!remainder.isUnderstood && phrases.has("condition", rest));
  const isOfSome = narrows && !isOfAll(pieces, resolver);
  const all = isInDoubt
    ? [undefined]
    : implied(
        premises,
        rules.filter((rule) => premises.length === 0 || rule?.kind !== "type"),
      );
  const isEmpty = rules.length === 0 && remainder.isUnderstood;
  return {
    facts: all.flatMap((rule) =>
      rule ? forms.map((form) => ({ ...rule, words: remainder.sentence.words, form })) : [],
    ),
    isFree,
    kind: rules.length > 0 ? kind : undefined,
    isWhole: (isFree || isBare(reader, rules)) && !isOfSome && (isEmpty || !all.includes(undefined)),
  };
}
