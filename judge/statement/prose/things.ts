// This finds what a clause says is on its line. Each group of things can be read in several ways, at a cost.
import { valueOf } from "../formula/arithmetic.ts";
import type { Term } from "../formula/term.ts";
import { candidatesIn, hasCue, headsIn, type Candidate, type Head } from "./candidates.ts";
import type { Clause } from "./clauses.ts";
import { has } from "./language.ts";
import { isWithin, type Match, type Section, type Span } from "./section.ts";

export interface Thing {
  readonly kind: "value" | "text" | "list" | "string";
  /** Without it, one is invented. */
  readonly name?: string;
  readonly length?: Term;
  readonly first?: number;
  readonly type?: "integer" | "number" | "character";
  /** It is the first field of one form of a query, and has this value. */
  readonly only?: string;
  readonly noun?: string;
  /** Its name comes right after its noun. */
  readonly isNamedHere?: boolean;
  /** The words for it stand here. */
  readonly at: number;
  /** The layout has said all that these words say. */
  readonly used?: readonly Span[];
}

export interface Choice {
  readonly things: readonly Thing[];
  readonly cost: number;
  /** The words leave it open which name is where. */
  readonly isUnsure?: boolean;
}

/** More unnamed values than this are a list. */
const MOST_UNNAMED = 4;
const ONE: Term = { kind: "number", text: "1" };

const strongest = (candidates: readonly Candidate[], count: number): Candidate[] =>
  candidates
    .toSorted((a, b) => b.strength - a.strength)
    .slice(0, count)
    .sort((a, b) => a.at - b.at);

const countIn = ({ countAt: start, groups }: Match): Span[] =>
  start === undefined ? [] : [{ start, end: start + (groups.count as string).length }];

/** It gives the ways to read a head, and the names that they take. */
function readHead(head: Head, candidates: readonly Candidate[]): { choices: Choice[]; taken: Candidate[] } {
  const { integer, number, word, character, many, list, pair } = head.groups;
  const type = integer ? "integer" : number ? "number" : undefined;
  const base = {
    type,
    at: head.end,
    used: countIn(head),
    // A name after its noun would break up "a permutation of the integers 1 to n".
    noun:
      list === "permutation"
        ? undefined
        : (head.groups.integer ?? head.groups.number ?? head.groups.word ?? head.groups.character),
  } as const;
  const run = candidates.filter(({ isInRun }) => isInRun);
  const stated = head.count && valueOf(head.count);
  const isOpen = !head.count && !pair && (list !== undefined || many !== undefined);
  const count =
    head.count && stated === undefined ? NaN : isOpen ? NaN : Number(stated ?? 1) * (pair ? 2 : 1);

  const values = (names: readonly (Candidate | undefined)[], cost: number, isUnsure = false): Choice[] => {
    const things = names.map((each): Thing => ({
      ...base,
      ...(character ? { kind: "string", length: ONE } : { kind: "value" }),
      name: pair && !head.count ? each?.name.replace(/_1$/, "") : each?.name,
      isNamedHere: each?.isInRun,
    }));
    if (!word) return [{ things, cost, isUnsure }];
    const { length } = head;
    const sized =
      length &&
      things.map((thing): Thing => ({
        ...thing,
        kind: "string",
        length: length.count,
        used: [...base.used, length.groups.character?.includes(" ") ? length : countIn(length)[0]],
      }));
    const spaced = things.map((thing, at): Thing =>
      at === things.length - 1 ? { ...thing, kind: "text" } : thing,
    );
    // A string with no bound of its own is as long as an earlier number says.
    const counted = things.map((thing): Thing => ({ ...thing, kind: "string" }));
    return [
      ...(sized
        ? [{ things: sized, cost, isUnsure }]
        : names.some((each) => each?.isBounded)
          ? []
          : [{ things: counted, cost: cost - 0.2, isUnsure }]),
      { things, cost: cost + 0.2, isUnsure },
      { things: spaced, cost: cost + 0.4, isUnsure },
    ];
  };
  const lists = (name: Candidate | undefined, cost: number): Choice[] => {
    const length = (pair ? undefined : head.count) ?? name?.extent?.length;
    const thing: Thing = {
      ...base,
      kind: "list",
      name: name?.name,
      isNamedHere: name?.isInRun,
      length,
      first: name?.extent?.first,
    };
    const joined: Thing = { ...thing, kind: length ? "string" : "value", type: undefined };
    if (character)
      return [
        { things: [joined], cost },
        { things: [{ ...joined, kind: "string" }], cost: cost - 0.35 + Number(length !== undefined) },
        { things: [{ ...thing, type: "character" }], cost: cost + 0.3 },
        { things: [{ ...joined, kind: "text" }], cost: cost + 0.6 },
      ];
    return [
      { things: [thing], cost },
      { things: [joined], cost: cost + 1, isUnsure: !list },
    ];
  };

  const series = run.at(0)?.series && (count !== 1 || (run.length === 1 && !word)) && run[0];
  if (isOpen && !series && !list && run.length > 0)
    return {
      choices: [...values(run, 0), ...(run.length === 1 && run[0].isIndexed ? lists(run[0], 0.3) : [])],
      taken: run,
    };
  if (Number.isNaN(count) || series || (character && count > 1 && run.length < 2)) {
    const name =
      series ||
      strongest(
        candidates.filter(
          (each) =>
            each.isInRun ||
            each.isIndexed ||
            (each.strength === 3 && each.isBounded) ||
            (character && each.strength > 2),
        ),
        1,
      ).at(0);
    const single = isOpen && !list ? values([name], 0.5) : [];
    return { choices: [...lists(name, 0), ...single], taken: name ? [name] : [] };
  }
  const names = strongest(
    candidates.filter((each) => !each.series),
    count,
  );
  const isSure =
    count === 1
      ? names.every(({ strength }) => strength >= 2)
      : names.every(
          ({ isAside, strength }) =>
            !isAside &&
            strength >= 2 &&
            !candidates.some((other) => !names.includes(other) && other.strength >= strength && strength < 5),
        );
  const choices =
    names.length === count
      ? values(names, names.some(({ strength }) => strength < 1.5) ? 1 : 0, !isSure)
      : [];
  if (names.length < count && count <= 12 && names.length > 0)
    choices.push(
      ...values([...names, ...Array.from({ length: count - names.length }, () => undefined)], 1.5, true),
    );
  if (count <= MOST_UNNAMED && !names.some(({ isInRun }) => isInRun))
    choices.push(
      ...values(
        Array.from({ length: count }, () => undefined),
        names.length > 0 ? 0.9 : 0,
        names.length > 0,
      ),
    );
  const indexed = candidates.find(({ isIndexed }) => isIndexed);
  if (count > 1 && names.length < count) choices.push(...lists(indexed, indexed ? 0 : 0.5));
  return { choices, taken: indexed && count > 1 && names.length < count ? [indexed, ...names] : names };
}

function readName(
  { name, at, series, extent, strength, isIndexed, isAside, isNumber }: Candidate,
  isAlone: boolean,
): Choice[] {
  const cost = Math.max(0, 3 - strength) * 0.6;
  const isUnsure = (isAside || strength < 2) && !(isAlone && strength >= 1.5);
  const as = (kind: Thing["kind"], more: number): Choice => ({
    things: [{ kind, name, at, type: isNumber ? "number" : undefined, ...(kind === "list" && extent) }],
    cost: cost + more,
    isUnsure: isUnsure || kind === "text",
  });
  const kept = series
    ? [as("list", 0)]
    : [as("value", 0), ...(isIndexed ? [as("list", 0.5)] : []), as("text", 2.5)];
  return [...kept, { things: [], cost: Math.max(0, strength - 2) * 0.6, isUnsure: strength > 4 }];
}

/** It gives the choices for each group, in the order of the line. `known` are the names of earlier clauses. */
export function groupsOf(
  section: Section,
  clause: Clause,
  known: ReadonlySet<string>,
  endings: readonly Span[],
): Choice[][] {
  const others = [...clause.cues, ...endings];
  const heads = headsIn(section, clause, others);
  let free = candidatesIn(section, clause, heads, known, others);
  const isNamed = (head: Head, at: number): boolean =>
    free.some(
      (each) =>
        each.isInRun && isWithin(each.at, { start: head.end, end: heads.at(at + 1)?.start ?? clause.end }),
    );
  // The others are likely remarks on what has been named: "a word, a string of at most 9 letters".
  const weights: number[] = [];
  for (const [at, head] of heads.entries()) {
    const before = section.before(head.start);
    const isDefinite = head.groups.article?.toLowerCase() === "the";
    const isJoined = has(section.language.joins, before);
    const isCued = hasCue(head.start, clause, section);
    const isFirst =
      !weights.includes(3) && (isCued || !free.some((each) => each.at < head.start && each.strength >= 3));
    const isBare = !head.count && head.groups.article === undefined && !head.groups.list && !head.groups.pair;
    if (has(section.language.refers, before) && !isJoined && (at > 0 || isDefinite)) weights.push(0);
    else if (isNamed(head, at))
      weights.push(
        isFirst || (isJoined && isCued) || (isCued && !isDefinite && /[,、] *$/.test(before)) ? 3 : 1,
      );
    else if (at > 0)
      weights.push(isCued && !isDefinite && !isBare && (isFirst || (isJoined && !head.groups.list)) ? 2 : 0);
    else
      weights.push(
        isCued && !isDefinite && !isBare && !free.some((each) => each.at < head.start && each.strength >= 3)
          ? 3
          : 1,
      );
  }
  const groups: { at: number; choices: Choice[] }[] = [];
  for (const at of [...heads.keys()].sort((a, b) => weights[b] - weights[a])) {
    const head = heads[at];
    const end = heads.find((_, other) => other > at && weights[other] >= 2)?.start ?? clause.end;
    const runEnd = heads.at(at + 1)?.start ?? end;
    const own = free
      .filter((each) => each.at >= head.end && each.at < end && (weights[at] > 0 || each.isInRun))
      .map((each) =>
        each.at < runEnd || !each.isInRun
          ? each
          : {
              ...each,
              isInRun: false,
              strength: weights[heads.findLastIndex((other) => other.end <= each.at)] > 0 ? 3 : 1.5,
            },
      );
    const { choices, taken } = readHead(head, own);
    free = free.filter((each) => !taken.some(({ name }) => name === each.name));
    const more = [1.5, 0.6, 0, 0][weights[at]];
    groups.push({
      at: head.start,
      choices: [
        ...choices.map((each) => ({
          ...each,
          cost: each.cost + more,
          isUnsure: each.isUnsure || (weights[at] === 0 && at > 0),
        })),
        { things: [], cost: [0, 0.3, 1, 3][weights[at]], isUnsure: weights[at] === 3 },
      ],
    });
  }
  groups.push(
    ...free.map((each) => ({ at: each.at, choices: readName(each, heads.length + free.length === 1) })),
  );
  // The words may have a noun that is no head, as in "a time and an integer".
  const padding = (at: number): Choice[] => [
    { things: [], cost: 0 },
    { things: [{ kind: "value", at }], cost: 1.7, isUnsure: true },
  ];
  const all = groups.sort((a, b) => a.at - b.at).map(({ choices }) => choices);
  return weights.includes(3) ? [padding(groups[0].at), ...all, padding(groups[0].at)] : all;
}
