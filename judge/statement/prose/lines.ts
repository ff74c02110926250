// This makes lines of a clause's choices: it names what has no name, and finds the counts that the words leave out.
import { namesIn, plus, replaced, show } from "../formula/arithmetic.ts";
import { call, named, number, type Term } from "../formula/term.ts";
import type { Slot } from "../layout/layout.ts";
import { slotName } from "./mentions.ts";
import type { Choice, Thing } from "./things.ts";

/** A thing, and the slot that it became. */
export interface Placed {
  readonly thing: Thing;
  readonly slot: Exclude<Slot, { kind: "literal" }>;
  /** It counts the rounds that are being read, so it is no good guess for a count in them. */
  readonly isSpent?: boolean;
}

export interface Option<T> {
  readonly value: T;
  readonly cost: number;
  readonly assumed: readonly string[];
}

/** What a line may refer to, and the names that it may not take. */
export interface Scope {
  /** These are the things before it that have one value here. */
  readonly counts: readonly Placed[];
  /** In a repeat, a length may use the number of the round. */
  readonly index?: string;
  readonly taken: ReadonlySet<string>;
  readonly mentioned: ReadonlySet<string>;
  /** A list with no name takes this one, if it is free. */
  readonly spare?: string;
}

const MOST_LINES = 40;
const MOST_GROUPS = 24;
const MOST_COUNTS = 6;

export const cheapest = <T extends { cost: number }>(options: readonly T[], count: number): T[] =>
  options.toSorted((a, b) => a.cost - b.cost).slice(0, count);

/** It gives what a count may be. Where the words give none that is known, any earlier value may be it, or there is none. */
export function countsFor(
  term: Term | undefined,
  known: readonly Placed[],
  what: string,
  index?: string,
): Option<Term | undefined>[] {
  const values = known.filter(({ slot }) => slot.kind === "value");
  const find = (name: string | undefined): Placed | undefined =>
    values.findLast(({ thing }) => thing.name === name) ??
    values.findLast(({ thing }) => thing.name?.toLowerCase() === name?.toLowerCase());
  const resolved =
    term &&
    replaced(term, (part) => {
      const found = part.kind === "name" ? (find(slotName(part)) ?? find(part.name)) : undefined;
      // `nk` is a product.
      const factors = part.kind === "name" && !found ? Array.from(part.name, find) : [found];
      return factors.every((each) => each !== undefined)
        ? factors.map(({ slot }) => named(slot.name)).reduce((a, b) => call("*", a, b))
        : undefined;
    });
  if (
    resolved &&
    namesIn(resolved).every((name) => name === index || values.some(({ slot }) => slot.name === name))
  )
    return [{ value: resolved, cost: 0, assumed: [] }];
  const more = term ? 1 : 0;
  const free = values.filter(({ isSpent }) => !isSpent);
  const guesses = free
    .slice(-MOST_COUNTS)
    .reverse()
    .flatMap(({ slot }, at) =>
      [named(slot.name), plus(named(slot.name), -1)].map((value, less) => ({
        value,
        cost: more + 0.3 + at * 0.02 + less,
        assumed: free.length === 1 && !less && !term ? [] : [`${what} is taken to be ${show(value)}.`],
      })),
    );
  return [
    ...guesses,
    {
      value: undefined,
      cost: 2 * more + (values.length > 0 ? 0.9 : 0),
      assumed: term ? [`${what} is taken not to be ${show(term)}.`] : [],
    },
  ];
}

function freeName(thing: Thing, { taken, mentioned }: Scope, line: readonly Placed[]): string {
  const stem = thing.name ?? { value: "value", list: "values", string: "word", text: "text" }[thing.kind];
  for (let suffix = 1; ; suffix++) {
    const name = suffix === 1 ? stem : `${stem}${/\d$/.test(stem) ? "_" : ""}${suffix}`;
    if (
      !taken.has(name) &&
      (name === thing.name || !mentioned.has(name)) &&
      !line.some(({ slot }) => slot.name === name)
    )
      return name;
  }
}

function withThing(line: Option<Placed[]>, thing: Thing, scope: Scope): Option<Placed[]>[] {
  const last = line.value.at(-1)?.slot;
  // A length that is only guessed may fit by chance, so the string must be alone on its line.
  const isGuessed = (each?: Thing): boolean => each?.kind === "string" && !each.length;
  if (last && (isGuessed(thing) || isGuessed(line.value[0].thing))) return [];
  if (last?.kind === "text" || (last?.kind === "list" && !last.length)) return [];
  const { spare } = scope;
  if (
    !thing.name &&
    spare &&
    !scope.taken.has(spare) &&
    (thing.kind === "list" || (scope.index && !last && thing.type))
  ) {
    const assumed = [...line.assumed, `The place of ${spare} in the input is a guess.`];
    return withThing({ ...line, assumed }, { ...thing, name: spare }, scope);
  }
  const name = freeName(thing, scope, line.value);
  const { kind, first, only } = thing;
  if (kind === "value" || kind === "text")
    return [
      {
        ...line,
        value: [...line.value, { thing, slot: { kind, name, ...(only !== undefined && { only }) } }],
      },
    ];
  return countsFor(
    thing.length,
    [...scope.counts, ...line.value],
    `The length of ${name}`,
    scope.index,
  ).flatMap(({ value: length, cost, assumed }) => {
    const slot =
      kind === "list"
        ? { kind, name, length, ...(first !== undefined && { first }) }
        : length && { kind, name, length };
    return slot
      ? {
          value: [...line.value, { thing, slot }],
          cost: line.cost + cost,
          assumed: [...line.assumed, ...assumed],
        }
      : [];
  });
}

/** It gives the cheapest lines that one choice from each group makes. One of them may be empty. */
export function linesOf(groups: readonly (readonly Choice[])[], scope: Scope): Option<Placed[]>[] {
  let lines: Option<Placed[]>[] = [{ value: [], cost: 0, assumed: [] }];
  for (const choices of groups.slice(0, MOST_GROUPS)) {
    const longer = lines.flatMap((line) =>
      choices.flatMap(({ things, cost, isUnsure }) => {
        const names = things.flatMap(({ name }) => name ?? []).join(", ");
        const doubt = isUnsure
          ? [
              names
                ? `The place of ${names} in the input is a guess.`
                : "Some values could not be matched with their names.",
            ]
          : [];
        const start: Option<Placed[]> = {
          ...line,
          cost: line.cost + cost,
          assumed: [...line.assumed, ...doubt],
        };
        return things.reduce(
          (options, thing) => options.flatMap((option) => withThing(option, thing, scope)),
          [start],
        );
      }),
    );
    lines = [
      ...cheapest(
        longer.filter(({ value }) => value.length > 0),
        MOST_LINES,
      ),
      ...longer.filter(({ value }) => value.length === 0),
    ];
  }
  return lines;
}

/** Where the words name nothing, the line is read as the cases have it. */
export function seenChoices(tokens: readonly string[], at: number): Choice[] {
  const values = tokens.slice(0, 8).map((): Thing => ({ kind: "value", at }));
  return [
    { things: values, cost: values.length > 2 ? 0.45 : 0 },
    { things: [{ kind: "list", at, type: "number" }], cost: 0.1 },
    { things: [{ kind: "list", at, length: number(tokens.length) }], cost: 0.8 },
    {
      things: [
        { kind: "value", at },
        { kind: "list", at },
      ],
      cost: 0.6,
    },
    { things: [{ kind: "text", at }], cost: 1.1 },
  ];
}
