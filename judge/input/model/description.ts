// What every kind of item and of field provides. The kinds themselves are in items/ and fields/.
import type { Pattern } from "../choose/style.ts";
import type { Drawing } from "../draw.ts";
import type { Narrowing } from "../narrow.ts";
import type { Label, Parser } from "../parse.ts";
import type { Cut, Edits } from "./edits.ts";
import type { Expression, Scope } from "./expression.ts";
import type { Listing } from "./listing.ts";
import type { Range } from "./range.ts";
import type { Lookaheads, Requirement } from "./requirements.ts";
import type { FieldValue, Scalar, Size, Value } from "./value.ts";
import type { Walkable } from "./walk.ts";

/** A range, with what a message calls the value in it. */
export type NamedRange = readonly [Range, string];

/** How items and fields alike are shrunk. `T` is what one holds in an input. */
interface Shrinkable<T> {
  /** Adds to `size`. */
  measure(data: T, size: Size): void;
  /** Edits that keep its length, the boldest first. */
  simplify?(data: T, sizeNames?: ReadonlySet<string>): Edits<T>;
  /** Brings it back within its bounds after an edit, where that is simple. */
  repair?(data: T, scope: Scope): T;
}

export interface FieldType<T extends FieldValue = FieldValue> extends Shrinkable<T>, Walkable<T> {
  /** How later bounds may use its name: as a number with so many decimals, or through `len`. */
  readonly usableAs?: number | "word";
  /** The range of the number that its name then stands for. */
  readonly range?: Range;
  readonly length?: Range;
  /** Present for a list. */
  readonly each?: ScalarType;
  /** For a number: the distance between its values, where that is fixed. */
  readonly stride?: bigint;
  readonly takesRestOfLine?: boolean;
  /** Why it cannot be a named field. */
  readonly mistake?: string;
  /** Present where the first token alone can rule it out. */
  readonly firstToken?: { readonly expected: readonly string[]; fits(token: string): boolean };
  /** `subject` is what a message calls one value, where that is not `name`. */
  namedRanges(name: string, subject?: string): NamedRange[];
  requirements(name: string): Requirement[];
  narrow(narrowing: Narrowing): FieldType<T>;
  read(parser: Parser, label: Label): T;
  draw(drawing: Drawing, field: Field): T;
  /** For a number: one that it can have here, within `reach` of `wanted` where its bounds allow. */
  drawNear?(drawing: Drawing, field: Field, wanted: bigint, reach: bigint): T;
  /** Each value that it can have here. */
  every(listing: Listing): Iterable<T>;
  print(value: T): string;
  /** `isOwn` if the cut names this very field. */
  cut?(value: T, cut: Cut, isOwn: boolean): T;
  /** The numbers, by name, that must agree with what is left of it after a cut. */
  counts?(value: T): [string, bigint][];
}

/** A type that a list can hold. */
export interface ScalarType<T extends Scalar = Scalar> extends FieldType<T> {
  /** How many different values there are, at most. It stops counting once there are plenty. */
  readonly valueCount: Expression;
  /** The characters that its text may hold. */
  readonly alphabet: string;
  /** An empty word can be told from none. */
  readonly mayBeEmpty?: boolean;
  narrow(narrowing: Narrowing): ScalarType<T>;
  drawElement(drawing: Drawing, pattern: Pattern): T;
  /** Undefined unless it has a better way than one element at a time. `ends` stand in for a number's own. */
  drawElements?(drawing: Drawing, count: number, distinct: boolean, ends?: [bigint, bigint]): T[] | undefined;
  /** Edits of many elements at once. */
  simplifyElements?(values: readonly T[]): Edits<T[]>;
  /** The value with so many others below it. */
  withRank?(rank: number, scope: Scope): T;
}

export interface Field {
  readonly name: string;
  readonly type: FieldType;
}

/** The most that something may add up to over the rounds of a repeat. */
export interface SumBound {
  readonly of: Expression;
  readonly most: Expression;
}

export interface Item<T = unknown> extends Shrinkable<T>, Walkable<T> {
  readonly fields?: readonly Field[];
  /** The lists of items inside it. */
  readonly blocks?: readonly Description[];
  /** Its blocks, if an input holds just one of them. */
  readonly alternatives?: readonly Description[];
  /** Present if it repeats its block, as often as its first size says. */
  readonly sums?: readonly SumBound[];
  /** The number of its round, which stands in no input. */
  readonly index?: Field;
  /** Its lengths and counts. */
  readonly sizes?: readonly Range[];
  /** The names among them that count edges, which may go to twice a style's cap. */
  readonly edgeCounts?: readonly string[];
  /** What `with` calls it, if it has bounds besides those of its fields. */
  readonly boundsName?: string;
  readonly namedRanges?: readonly NamedRange[];
  /** What must hold just before it is drawn. */
  readonly requirements?: readonly Requirement[];
  /** Records what its blocks need of the `earlier` fields and of their own. */
  addLookaheads?(lookaheads: Lookaheads, earlier: readonly Field[]): void;
  narrow(narrowing: Narrowing): Item<T>;
  read(parser: Parser): T;
  draw(drawing: Drawing): T;
  /** All that it can hold here, where its requirements are met. */
  every(listing: Listing): Iterable<T>;
  print(data: T, lines: string[]): void;
  /** What it holds under this name, if it holds that just once. */
  fieldValue?(data: T, name: string): FieldValue | undefined;
  /** Ways to remove a span at this level: an edit of its own, or a cut through its whole block. */
  removals?(data: T, level: number, sizeNames: ReadonlySet<string>): Iterable<(() => T) | Cut>;
  cut(data: T, cut: Cut): T;
  /** The numbers, by name, that must agree with what is left of it after a cut. */
  counts?(data: T): [string, bigint][];
  withCounts?(data: T, counts: ReadonlyMap<string, bigint>): T;
  /** Applies `editsOf` to each block that it holds. */
  editBlocks?(data: T, editsOf: (block: Value) => Edits<Value>): Edits<T>;
}

export type Description = readonly Item[];

/** Every item, those inside others included, in the order of the text. */
export function allItems(description: Description): Item[] {
  return description.flatMap((item) => [item, ...allItems(item.blocks?.flat() ?? [])]);
}

export function allFields(description: Description): Field[] {
  return allItems(description).flatMap((item) => item.fields ?? item.index ?? []);
}

/** The fields that a block has at most once: those of its lines, and of its alternatives' lines. */
export function ownFields(block: Description): Field[] {
  return block.flatMap((item) => item.fields ?? ownFields(item.alternatives?.flat() ?? []));
}

export function allSizes(description: Description): Range[] {
  return allItems(description).flatMap((item) => item.sizes ?? []);
}

/** The names of the numbers that say how much of something there is, in the order of the text. */
export function sizeNames(description: Description): string[] {
  const used = new Set(allSizes(description).flatMap(({ high }) => high.names));
  return [...new Set(allFields(description).map(({ name }) => name))].filter((name) => used.has(name));
}
