// A repeat may be `distinct` and `sorted`. A round that lacks one of the names, as an alternative may, is free.
import { ascending } from "../../../core/collections.ts";
import { suggestName } from "../../../core/names.ts";
import { formatNumber } from "../../../core/units.ts";
import { quote } from "../../../core/visible.ts";
import { withNumbers } from "../../model/blocks.ts";
import type { Context } from "../../model/context.ts";
import type { Description, ScalarType, Value } from "../../model/description.ts";
import { constant, constantValue, derive, type Expression } from "../../model/expression.ts";
import { max } from "../../model/integers.ts";
import { ownFields } from "../../model/outline.ts";
import { atMost, type Requirement } from "../../model/requirements.ts";
import type { Scope } from "../../model/scope.ts";
import { setKey, valueOf, type Scalar } from "../../model/value.ts";
import { isNumberType } from "../fields/number.ts";
import { roundNames, type RepeatSpec, type SortKey } from "./rounds.ts";
import { TupleSet } from "./tuple-set.ts";

export type WrittenNames = string | string[];

export const listed = (names: readonly string[]): string => names.join(", ").replace(/, (?!.*, )/, " and ");

function checkNames(names: readonly string[], allowed: readonly string[], context: Context): void {
  if (names.length === 0) throw context.error("Name at least one field of the round.");
  const unknown = names.find((name) => !allowed.includes(name));
  if (unknown !== undefined)
    throw context.error(`A round has no field called ${quote(unknown)}. ${suggestName(unknown, allowed)}`);
}

/** `true` stands for all of a round's fields. Lists inside the list are rules of their own. */
export function describeDistinct(
  written: string | WrittenNames[],
  body: Description,
  context: Context,
): string[][] {
  const grids = body.flatMap((item) => (item.fieldValue && item.boundsName ? item.boundsName : []));
  const allowed = [...new Set([...ownFields(body).map(({ name }) => name), ...grids])];
  const isFlag = typeof written === "string" && !allowed.includes(written) && /^(true|false)$/.test(written);
  if (isFlag && written === "false") return [];
  const entries = isFlag ? allowed : [written].flat(1);
  const groups = entries.some(Array.isArray) ? entries.map((entry) => [entry].flat()) : [entries.flat()];
  for (const names of groups) checkNames(names, allowed, context);
  return groups;
}

/** A minus before a name turns its order round. */
export function describeSorted(written: WrittenNames, body: Description, context: Context): SortKey[] {
  const keys = [written]
    .flat()
    .map((name) => ({ name: name.replace(/^-/, ""), sign: name.startsWith("-") ? -1 : 1 }));
  const scalars = ownFields(body).flatMap(({ name, type }) => (type.each ? [] : name));
  checkNames(
    keys.map(({ name }) => name),
    [...new Set(scalars)],
    context,
  );
  return keys;
}

/** Rounds that are sorted by just this group rise strictly. */
export function isSortKey(group: readonly string[], { sorted = [] }: RepeatSpec): boolean {
  return sorted.length === group.length && sorted.every(({ name }) => group.includes(name));
}

/** There must be as many different values as rounds. That is known beforehand only where all rounds have the same bounds. */
export function distinctRequirements(spec: RepeatSpec): Requirement[] {
  const { body, distinct = [], times, path } = spec;
  const fields = body.flatMap((item) => item.fields ?? []);
  const varying = roundNames(spec);
  const countOf = (name: string): Expression | undefined => {
    const type = fields.find((field) => field.name === name)?.type as ScalarType | undefined;
    if (!type || type.each || type.valueCount.names.some((used) => varying.includes(used))) return undefined;
    const shortest = type.length && !type.mayBeEmpty ? type.length.low : constant(1n);
    return derive(
      "",
      [type.valueCount, shortest],
      (count, length) => max(0n, count) + (length <= 0n ? 1n : 0n),
    );
  };
  return distinct.flatMap((group) => {
    const counts = group.flatMap((name) => countOf(name) ?? []);
    if (counts.length < group.length) return [];
    const product = derive("", counts, (...each) => each.reduce((a, b) => a * b));
    const known = constantValue(product);
    const amount = known === undefined ? "too few" : `only ${formatNumber(Number(known))}`;
    const reason = `there are ${amount} distinct values of ${listed(group)} for ${times.low.text} rounds`;
    return atMost(times.low, product, reason, path && [...path, "distinct"]);
  });
}

function keyOf(round: Value, names: readonly string[]): Scalar[] | undefined {
  const key = Array<Scalar>(names.length);
  for (let at = 0; at < names.length; at++) {
    const value = valueOf(round, names[at]);
    if (value === undefined) return undefined;
    key[at] = typeof value === "object" ? value.join("\n") : value;
  }
  return key;
}

function compareKeys(sorted: readonly SortKey[], a: readonly Scalar[], b: readonly Scalar[]): number {
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return sorted[at].sign * ascending(a[at], b[at]);
  return 0;
}

/** Rounds that lack the key stay where they are. */
export function sortedRounds({ sorted }: RepeatSpec, rounds: readonly Value[]): readonly Value[] {
  if (!sorted) return rounds;
  const names = sorted.map(({ name }) => name);
  const keys = rounds.map((round) => keyOf(round, names));
  const places = [...keys.keys()].filter((at) => keys[at]);
  const order = places.toSorted((a, b) => compareKeys(sorted, keys[a] ?? [], keys[b] ?? []));
  const result = [...rounds];
  for (const [rank, place] of places.entries()) result[place] = rounds[order[rank]];
  return result;
}

/** Where a number that must be distinct is no longer so, ranks keep its order, as a shorter permutation should. */
export function rankedApart(spec: RepeatSpec, rounds: readonly Value[], scope: Scope): readonly Value[] {
  const fields = spec.body.flatMap((item) => item.fields ?? []);
  return (spec.distinct ?? []).reduce((sofar, [name, ...others]) => {
    const type = fields.find((field) => field.name === name)?.type;
    if (others.length > 0 || !type || !isNumberType(type)) return sofar;
    const values = sofar.map((round) => valueOf(round, name) as bigint);
    if (new Set(values.map(setKey)).size === values.length) return sofar;
    const ranked = [...sofar];
    for (const [rank, at] of [...values.keys()].toSorted((a, b) => ascending(values[a], values[b])).entries())
      ranked[at] = withNumbers(sofar[at], new Map([[name, type.withRank?.(rank, scope) ?? values[at]]]));
    return ranked;
  }, rounds);
}

/** A clash is the rule that a round breaks. */
export interface Clash {
  readonly kind: "repeat" | "disorder";
  readonly names: readonly string[];
}

/** It remembers enough of the rounds so far to tell whether another may follow. */
export class RoundOrder {
  readonly #sorted: readonly SortKey[];
  readonly #sortedNames: readonly string[];
  readonly #isStrict: boolean;
  readonly #groups: readonly { names: readonly string[]; seen: TupleSet }[];
  #last: readonly Scalar[] | undefined;

  /** Rounds that are to be sorted afterwards may come in any order. */
  constructor(spec: RepeatSpec, expected = 0, comeInOrder = true) {
    const { distinct = [], sorted = [] } = spec;
    const rises = (group: readonly string[]): boolean => comeInOrder && isSortKey(group, spec);
    this.#sorted = comeInOrder ? sorted : [];
    this.#sortedNames = this.#sorted.map(({ name }) => name);
    this.#isStrict = distinct.some(rises);
    this.#groups = distinct
      .filter((group) => !rises(group))
      .map((names) => ({ names, seen: new TupleSet(names.length, expected) }));
  }

  /** It takes the round as the next one, unless that clashes. */
  add(round: Value): Clash | undefined {
    const names = this.#sortedNames;
    const key = names.length > 0 ? keyOf(round, names) : undefined;
    const order = key && this.#last ? compareKeys(this.#sorted, this.#last, key) : -1;
    if (order > 0 || (order === 0 && this.#isStrict))
      return { kind: order > 0 ? "disorder" : "repeat", names };
    const groups = this.#groups;
    // No group may take a round that a later one refuses.
    for (let at = 1; at < groups.length; at++) {
      const tuple = keyOf(round, groups[at].names);
      if (tuple && groups[at].seen.has(tuple)) return { kind: "repeat", names: groups[at].names };
    }
    for (const group of groups) {
      const tuple = keyOf(round, group.names);
      if (tuple && !group.seen.add(tuple)) return { kind: "repeat", names: group.names };
    }
    this.#last = key ?? this.#last;
    return undefined;
  }
}

export function explainClash({ kind, names }: Clash, { sorted = [] }: RepeatSpec): string {
  if (kind === "repeat")
    return `this ${listed(names)} came in an earlier round; allowed: each ${names.length > 1 ? "combination" : "value"} once`;
  const order = sorted[0].sign > 0 ? "ascending" : "descending";
  return `${listed(names)} ${names.length > 1 ? "are" : "is"} out of order; allowed: ${order} order from round to round`;
}
