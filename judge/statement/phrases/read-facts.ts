import type { Variables } from "../describe/variables.ts";
import { isCall, partsOf, show } from "../formula/arithmetic.ts";
import type { Chain } from "../formula/parse.ts";
import { CHAIN, LITERAL, TERM } from "../formula/sentence.ts";
import { call } from "../formula/term.ts";
import { eitherOf, implied, isCharacter, membership, rulesOfChain, type Rules } from "./chains.ts";
import { SPAN, type Fact, type Rule } from "./fact.ts";
import { MEANINGS } from "./meanings.ts";
import type { Remainder } from "./reading.ts";
import { isOfAll } from "./scope.ts";
import { SentenceReader } from "./sentence-reader.ts";

const ALPHABETS = {
  letters: "a-zA-Z",
  lowercase: "a-z",
  uppercase: "A-Z",
  digits: "0-9",
  spaces: " ",
} as const;
const MEASURES = { length: "len", absolute: "abs", total: "total", sum: "sum" } as const;

/** Words that stand for a term or a set of characters become marks, as formulas have. */
function markWords(reader: SentenceReader): void {
  const { marks } = reader;
  for (const [name, operator] of Object.entries(MEASURES))
    reader.rewrite(name as keyof typeof MEASURES, ({ of = "" }, words) =>
      marks
        .terms(of)
        .map((term) => marks.add({ term: call(operator, term), words }))
        .join(","),
    );
  reader.rewrite("product", ({ of = "" }, words) =>
    marks.add({ term: call("*", ...marks.terms(of)), words }),
  );
  reader.rewrite("span", ({ low = "", high = "" }, words) => {
    const literal = marks
      .words(high ? `${low}-${high}` : low)
      .replace(/[`() ]/g, "")
      .replace("…", "-");
    return SPAN.test(literal) ? marks.add({ literal, words }) : undefined;
  });
  reader.rewrite("cell", (_, words) => {
    const [{ sides, signs }] = marks.in(words).flatMap(({ chain }) => chain ?? []);
    const [[cell], [value]] = sides;
    return signs.join() === "=" && isCall(value, "literal") && isCharacter(cell, reader.resolver)
      ? marks.add({ literal: show(value.operands[0]), words })
      : undefined;
  });
  for (const [name, literal] of Object.entries(ALPHABETS))
    reader.rewrite(name as keyof typeof ALPHABETS, (_, words) => marks.add({ literal, words }));
}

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
    const more = marks
      .in(groups.values ?? "")
      .map(({ term, literal = "" }) => term ?? call("literal", { kind: "number", text: literal }));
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
  reader.rewrite("aside", () => "");
  // "The K-th" picks one element. It stays as a word, so that K is not taken for the subject.
  reader.rewrite("ordinal", (_, words) =>
    remainder.isUnderstood ||
    marks
      .terms(words)
      .flatMap(partsOf)
      .some((term) => resolver.isIndex(term))
      ? ""
      : "nth",
  );
  const pieces = marks.in(reader.text);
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
  const isIdle = (mark: string): boolean =>
    marks
      .terms(mark)
      .every(
        (term) =>
          resolver.isIndex(term) ||
          (term.kind === "name" &&
            (reader.variablesIn(term).length > 0 ||
              (/^[A-Z]$/.test(term.name) && rules.some((rule) => rule?.kind === "graph")))) ||
          isCall(term, "tuple"),
      );
  const left = phrases
    .without("filler", rest)
    .replace(new RegExp(TERM, "g"), (mark) => (isIdle(mark) ? "" : "x"));
  const isBare = !new RegExp(`[\\p{L}\\p{N}\\p{Sm}%]|${LITERAL}`, "u").test(left);
  // A bipartite graph is not just any graph.
  const isOfKind = kinds.some((span) => /\p{L}/u.test(phrases.without("plain", rest.slice(...span))));
  const isFree = remainder.isUnderstood && !isOfKind && !phrases.has(cue, rest);
  const isInDoubt = !remainder.isUnderstood && phrases.has("condition", rest);
  const chains = pieces.flatMap(({ chain, limits = [] }) => [chain ?? [], limits].flat());
  const isOfSome =
    rules.some((rule) => rule?.kind !== "type") &&
    !isOfAll(
      pieces.flatMap(({ term }) => term ?? []),
      chains,
      resolver,
    );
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
    isWhole: (isBare || isFree) && !isOfSome && (isEmpty || !all.includes(undefined)),
  };
}
