// What a repeat is, and what each round tells the scope.
import type { KeyPath } from "../../../core/schema.ts";
import type { Description, Field, Value } from "../../model/description.ts";
import { ownFields, type SumBound } from "../../model/outline.ts";
import type { Range } from "../../model/range.ts";
import { hold, type Scope } from "../../model/scope.ts";
import { valueOf, type Scalar } from "../../model/value.ts";

export interface SortKey {
  readonly name: string;
  /** 1 if it never falls, and -1 if it never rises. */
  readonly sign: number;
}

export interface RepeatSpec {
  readonly name: string;
  readonly times: Range;
  readonly body: Description;
  readonly sums: readonly SumBound[];
  readonly index?: Field;
  /** The names that the next round knows through `prev`. */
  readonly previous?: readonly string[];
  /** No two rounds agree in all the names of one group. */
  readonly distinct?: readonly (readonly string[])[];
  readonly sorted?: readonly SortKey[];
  readonly oneLine?: boolean;
  /** The names that something later looks into. */
  readonly held?: ReadonlySet<string>;
  readonly path?: KeyPath;
}

/** The name under which one round's share of a sum is kept in the scope. */
export const shareName = (sum: SumBound): string => `share of ${sum.of.text}`;
export const sumTooLarge = (sum: SumBound): string => `the sum of ${sum.of.text} passes ${sum.most.text}`;

/** Whether a round's bounds depend on its place, so that rounds cannot change places. */
export function isPlaced({ index, previous = [] }: RepeatSpec): boolean {
  return index !== undefined || previous.length > 0;
}

/** The names that differ from round to round. */
export function roundNames({ body, index, previous = [] }: RepeatSpec): string[] {
  const fields = [...ownFields(body), ...(index ? [index] : [])].map(({ name }) => name);
  const derived = fields.flatMap((name) => ["len", "sum", "min", "max"].map((call) => `${call}(${name})`));
  return [...fields, ...derived, ...previous.map((name) => `prev(${name})`)];
}

/** The fields that something after the repeat takes as lists. */
export function heldColumns({ body, held }: RepeatSpec): string[] {
  return held?.size
    ? ownFields(body).flatMap(({ name, type }) => (held.has(name) && !type.each ? name : []))
    : [];
}

/** Sets the scope for the round at this place, which follows `last`. */
export function enterRound({ index, previous }: RepeatSpec, scope: Scope, at: number, last?: Value): void {
  if (index) scope.set(index.name, BigInt(at + 1));
  if (!previous) return;
  for (const name of previous) {
    const value = last && valueOf(last, name);
    if (typeof value === "bigint") scope.set(`prev(${name})`, value);
    else if (at === 0) scope.delete(`prev(${name})`);
  }
}

export function leaveRounds<T extends readonly Value[]>(spec: RepeatSpec, scope: Scope, rounds: T): T {
  for (const name of heldColumns(spec))
    hold(
      scope,
      name,
      rounds.flatMap((round) => (valueOf(round, name) as Scalar | undefined) ?? []),
    );
  return rounds;
}

/** Changes each round in the scope that it has. */
export function mapRounds(
  spec: RepeatSpec,
  scope: Scope,
  rounds: readonly Value[],
  change: (round: Value) => Value,
): Value[] {
  let last: Value | undefined;
  const changed = rounds.map((round, at) => {
    enterRound(spec, scope, at, last);
    return (last = change(round));
  });
  return leaveRounds(spec, scope, changed);
}
