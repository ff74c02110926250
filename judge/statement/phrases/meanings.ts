// This is what each phrase means, in any language.
import { isPlural, isTable, isSeveral, isWord } from "../describe/variables.ts";
import { isCall, isSame, namesIn, show, valueOf } from "../formula/arithmetic.ts";
import { call, named, number, type Term } from "../formula/term.ts";
import { compare, membership, ordered, related, valuesOf, type Rules } from "./chains.ts";
import { DATASETS, isChars, SPAN, type GraphProperty, type Rule } from "./fact.ts";
import type { Found, SentenceReader, Wanted } from "./sentence-reader.ts";
import type { PhraseName } from "./table.ts";

/** It gives nothing where the phrase does not apply. Its words then stay unread. */
type Meaning = (found: Found, reader: SentenceReader) => Rules | undefined;

function about(
  wanted: Wanted,
  rules: (subject: Term, found: Found, reader: SentenceReader) => Rules,
): Meaning {
  return (found, reader) => {
    const subjects = reader.subjectOf(found, wanted);
    return subjects.length > 0 ? subjects.flatMap((subject) => rules(subject, found, reader)) : undefined;
  };
}

function aboutNames(
  wanted: Wanted,
  rules: (name: string, found: Found, reader: SentenceReader) => Rules,
): Meaning {
  return about(wanted, (subject, found, reader) =>
    reader.resolver
      .terms(subject)
      .flatMap((term) => (isCall(term, "tuple") ? term.operands : term))
      .flatMap((term) => (term.kind === "name" ? rules(term.name, found, reader) : [undefined])),
  );
}

/** A bound on a word is one on its length. */
function bounded(limits: (found: Found, reader: SentenceReader) => [string, Term][] | undefined): Meaning {
  return (found, reader) => {
    const { size, unit, absolute } = found.groups;
    const bounds = limits(found, reader);
    const isLength = (size ?? unit) !== undefined;
    const rules = (subject: Term): Rules => {
      if (isCall(subject, "tuple")) return subject.operands.flatMap(rules);
      const isOfWord =
        !isCall(subject, "len", "abs", "sum", "total") && reader.variablesIn(subject).some(isWord);
      // "A digit between 1 and 9" is no bound on a length.
      if (
        isOfWord &&
        !isLength &&
        reader
          .variablesIn(subject)
          .some(({ slot, seen }) => slot.kind === "string" && seen.isNumeric && seen.lengths.most === 1)
      )
        return [undefined];
      const measured =
        isOfWord || (isLength && !isCall(subject, "len"))
          ? call("len", subject)
          : absolute
            ? call("abs", subject)
            : subject;
      return (bounds ?? []).flatMap(([sign, value]) => related(measured, sign, value, reader.resolver));
    };
    return bounds && about(unit === undefined ? "any" : "word", rules)(found, reader);
  };
}

const compared = (sign: string): Meaning =>
  bounded(({ groups }, reader) => [[sign, reader.termOf(groups.value ?? "")]]);
const signed = (sign: string): Meaning =>
  about("number", (subject, _, reader) => related(subject, sign, number(0), reader.resolver));

function endsOf({ groups: { low, high, span } }: Found, reader: SentenceReader): readonly Term[] | undefined {
  if (low !== undefined && high !== undefined) {
    // "A road from u to v" bounds nothing.
    const ends = [reader.termOf(low), reader.termOf(high)];
    return ends[0].kind === "name" && reader.variablesIn(ends[0]).some(isSeveral) ? undefined : ends;
  }
  const [term] = reader.marks.terms(span ?? low ?? "");
  const inner = isCall(term, "set") ? term.operands[0] : term;
  const isDashed = isCall(inner, "-") && inner.operands.length === 2 && inner.operands[0].kind === "number";
  return isCall(inner, "interval", "series") || isDashed ? inner.operands : undefined;
}

function multiple(of: Term | undefined, remainder: number): Meaning {
  return about("number", (subject, { groups }, reader) => {
    const [divisor] = reader.resolver.terms(of ?? reader.termOf(groups.value ?? ""));
    return reader.resolver.terms(subject).map((term) => {
      if (!divisor) return undefined;
      if (term.kind === "name") return { kind: "multiple", name: term.name, of: divisor, remainder };
      return { kind: "condition", term: call("==", call("%", term, divisor), number(remainder)) };
    });
  });
}

/** Copied text has no quotes. So `S` may be the name of the grid, and a letter in it too. */
function charsIn(text: string, reader: SentenceReader): string[] | undefined {
  const words = reader.resolver.variables.all.filter(isWord);
  const terms = reader
    .valuesIn(text)
    .map((term) =>
      term.kind === "name" && words.some(({ seen }) => seen.chars.has(show(term)))
        ? call("literal", term)
        : term,
    );
  return valuesOf(terms, reader.resolver);
}

const madeOf: Meaning = (found, reader) => {
  const values = charsIn(found.groups.values ?? "", reader);
  // A span such as `a-z` can be nothing but an alphabet, so it needs no verb.
  if (!values?.every(isChars) || (found.groups.span === "" && !values.some((value) => SPAN.test(value))))
    return undefined;
  const rules = (name: string): Rules => [{ kind: "among", name, values, ofChars: true }];
  // A string of digits looks like a number in the cases.
  return aboutNames(values.some((value) => /\d/.test(value)) ? "digits" : "word", rules)(found, reader);
};

const among: Meaning = (found, reader) => {
  const terms = reader.valuesIn(found.groups.values ?? "");
  if (!valuesOf(terms, reader.resolver) && !isCall(terms[0], "series", "set")) return undefined;
  return about("any", (subject) => membership(subject, terms, reader.resolver))(found, reader);
};

const occurs: Meaning = (found, reader) => {
  const { values, count = "", atLeast, atMost, orMore, orFewer } = found.groups;
  const meant =
    reader.marks.in(reader.text.slice(0, found.start)).findLast(({ literal }) => literal)?.literal ??
    reader.marks.firstLiteral;
  const chars = values === undefined ? [meant ?? ""] : charsIn(values, reader);
  const [times] = reader.resolver.terms(reader.termOf(count));
  if (!times || !chars?.every((char) => char.length === 1)) return undefined;
  const [least, most] = [(atMost ?? orFewer) ? undefined : times, (atLeast ?? orMore) ? undefined : times];
  const [subject] = reader.subjectOf(found, "word");
  const isNamed = reader.marks.terms(reader.text).includes(subject) && !isCall(subject, "series");
  const depth = isNamed ? reader.resolver.runningIn(subject).length : 2;
  const within = ([undefined, "row", "all"] as const)[depth];
  const counts = (name: string): Rules =>
    chars.map((char) => ({ kind: "count", name, char, least, most, within }));
  return aboutNames("word", counts)(found, reader);
};

const distinct: Meaning = (found, reader) => {
  const subjects = reader.subjectOf(found, "several");
  const meant = (subjects.length > 0 ? subjects : reader.subjectOf(found, "any")).flatMap((subject) =>
    reader.resolver.terms(subject),
  );
  // "S_1, S_2 and S_3" may all stand for one list.
  const terms = meant.filter((term, at) => meant.findIndex((each) => isSame(each, term)) === at);
  const variables = terms.flatMap((term) => reader.variablesIn(term));
  const isOfTable = (subject: Term): boolean =>
    subject.kind === "name" && (reader.resolver.runningIn(subject).length > 1 || variables.some(isTable));
  if (
    subjects.some(isOfTable) ||
    terms.some((term) => isCall(term, "len", "abs", "sum") && terms.length === 1)
  )
    return undefined;
  if (terms.length === 1)
    return variables.every(isSeveral)
      ? [{ kind: "distinct", names: namesIn(terms[0]), inAnyOrder: isCall(terms[0], "set") }]
      : undefined;
  // Several names on one line differ from each other, unless all their values in all the rounds are meant.
  const isOfAll = subjects.some((subject) => isCall(subject, "series")) || found.groups.all !== undefined;
  if (isOfAll && variables.some(({ repeats }) => repeats.length > 0)) return undefined;
  if (
    terms.length === 0 ||
    variables.some(({ slot }) => slot.kind === "list") ||
    new Set(variables.map(({ blocks }) => blocks.at(-1))).size > 1
  )
    return undefined;
  return terms.flatMap((left, at) =>
    terms.slice(at + 1).map((right): Rule => ({ kind: "compare", sign: "!=", left, right })),
  );
};

const permutation: Meaning = (found, reader) => {
  const [low, high] = endsOf(found, reader) ?? [];
  const [own] = low ? [] : reader.marks.terms(found.groups.low ?? "");
  // In "a permutation p", the term is the subject. In "a permutation of A", it is another list.
  if (own && /of/.test(reader.text.slice(found.start, found.end)) && reader.variablesIn(own).some(isPlural))
    return undefined;
  const subject =
    own && reader.variablesIn(own).some(isPlural) ? { ...found, groups: { of: found.groups.low } } : found;
  return aboutNames("several", (name) => {
    const list = named(name);
    const ends = low
      ? [...related(low, "≤", list, reader.resolver), ...related(list, "≤", high, reader.resolver)]
      : [];
    return [{ kind: "permutation", name }, ...ends];
  })(subject, reader);
};

const sorted =
  (sign: string): Meaning =>
  (found, reader) =>
    reader.subjectOf(found, "several").length === 1
      ? aboutNames("several", (name) => ordered(name, sign))(found, reader)
      : undefined;

const graph =
  (...properties: GraphProperty[]): Meaning =>
  () =>
    properties.map((property) => ({ kind: "graph", property }));

const isFromFirst = ({ groups }: Found, reader: SentenceReader): boolean =>
  (valueOf(reader.termOf(groups.from ?? "")) ?? 2n) <= 1n;

const typed =
  (type: "integer" | "real" | "word"): Meaning =>
  (found, reader) => {
    const decimals =
      found.groups.value === undefined ? undefined : Number(valueOf(reader.termOf(found.groups.value)));
    const rules = aboutNames(type === "real" ? "number" : "any", (name) => [
      { kind: "type", name, type, decimals },
    ])(found, reader);
    // The cases show which values are integers and which have decimals, so there need be no subject.
    if (decimals === undefined) return rules?.filter((rule) => rule !== undefined) ?? [];
    const reals = reader.resolver.variables.all.filter(({ seen }) => seen.isNumeric && seen.decimals > 0);
    return (
      rules ??
      (reals.length > 0 ? reals.map(({ name }) => ({ kind: "type", name, type, decimals })) : undefined)
    );
  };

/** They are tried in this order, since a phrase may hold the words of a later one. */
export const MEANINGS: readonly (readonly [PhraseName, Meaning])[] = Object.entries({
  decimals: typed("real"),
  permutation,
  occurs,
  // A number never has one, and of a word it cannot be said.
  noLeadingZero: (_, { resolver }) =>
    resolver.variables.all.some((each) => isWord(each) && each.seen.chars.has("1")) ? undefined : [],
  degree: ({ groups }, reader) =>
    reader.resolver
      .terms(reader.termOf(groups.value ?? groups.limit ?? ""))
      .map((most) => ({ kind: "graph", property: "degree", most })),
  reachesAll: (found, reader) =>
    isFromFirst(found, reader) ? [{ kind: "graph", property: "reachesAll" }] : undefined,
  reachesLast: (found, reader) =>
    isFromFirst(found, reader) &&
    reader
      .variablesIn(reader.termOf(found.groups.value ?? ""))
      .some((each) => each === reader.resolver.variables.all[0])
      ? [{ kind: "graph", property: "reachesLast" }]
      : undefined,
  simple: graph("noLoops", "noRepeats"),
  noRepeats: graph("noRepeats"),
  noLoops: graph("noLoops"),
  acyclic: graph("acyclic"),
  undirected: graph("undirected"),
  directed: graph("directed"),
  connected: graph("connected"),
  tree: graph("tree"),
  forest: graph("acyclic", "undirected"),
  mostDatasets: ({ groups }, reader) =>
    reader.resolver.variables.has(DATASETS)
      ? [compare(call("len", named(DATASETS)), "≤", reader.termOf(groups.value ?? ""))]
      : undefined,
  sameLength: (found, reader) => {
    const [first, ...others] = reader
      .subjectOf(found, "any")
      .map((word) => (isCall(word, "len") ? word : call("len", word)));
    return others.length > 0 && reader.variablesIn(first).every(isWord)
      ? others.flatMap((other) => related(other, "=", first, reader.resolver))
      : undefined;
  },
  between: bounded((found, reader) => endsOf(found, reader)?.map((end, at) => [at === 0 ? "≥" : "≤", end])),
  atMost: compared("≤"),
  atLeast: compared("≥"),
  below: compared("<"),
  above: compared(">"),
  differs: compared("≠"),
  equals: compared("="),
  madeOf,
  among,
  nonNegative: signed("≥"),
  positive: signed(">"),
  nonZero: signed("≠"),
  nonEmpty: about("word", (subject, _, reader) =>
    related(call("len", subject), ">", number(0), reader.resolver),
  ),
  even: multiple(number(2), 0),
  odd: multiple(number(2), 1),
  multiple: multiple(undefined, 0),
  coprime: (found, reader) => {
    const terms = reader.subjectOf(found, "number").flatMap((subject) => reader.resolver.terms(subject));
    return terms.length === 2
      ? [{ kind: "condition", term: call("==", call("gcd", ...terms), number(1)) }]
      : undefined;
  },
  prime: about("number", (subject, _, reader) =>
    reader.resolver.terms(subject).map((term) => ({ kind: "condition", term: call("prime", term) })),
  ),
  distinct,
  increasing: sorted("<"),
  decreasing: sorted(">"),
  nonIncreasing: sorted("≥"),
  nonDecreasing: sorted("≤"),
  binary: aboutNames("any", (name) => [{ kind: "among", name, values: ["0", "1"] }]),
  real: typed("real"),
  integer: typed("integer"),
  word: typed("word"),
} satisfies Partial<Record<PhraseName, Meaning>>) as [PhraseName, Meaning][];
