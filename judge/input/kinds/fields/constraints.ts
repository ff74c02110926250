// This is what a statement says of a field, which may be a list.
import type { WrittenBound } from "../../model/narrowing.ts";
import type { Constraint } from "../../wording/constraint.ts";
import { code, math } from "../../wording/markdown.ts";
import {
  isSet,
  narrowedBy,
  oneOfSign,
  saidOf,
  subscripted,
  wholeOfSign,
  WITH_ANOTHER,
  type Sayings,
  type Sign,
  type Wording,
} from "../../wording/wording.ts";
import type { Written } from "../keys.ts";
import type { WrittenField, WrittenScalar } from "./index.ts";
import type { listKeys } from "./list.ts";
import { scalarSubject, type ScalarSubject } from "./scalar-constraints.ts";

export type WrittenList = Written<typeof listKeys> & {
  each: WrittenScalar;
  length: string;
  decimals?: number;
};

const at = ({ name, indices }: Sign, last: string): string =>
  subscripted(name, indices.map(({ letter }) => letter).with(-1, last));

/** No two places agree in all of the signs, which have the same subscripts. */
export function distinctOver(signs: readonly Sign[], wording: Wording): Constraint {
  const { indices } = signs[0];
  const [own, other] = wording
    .deeper(undefined, indices)
    .slice(-2)
    .map(({ letter }) => letter);
  const tuple = (letter: string): string => {
    const parts = signs.map((sign) => at(sign, letter)).join(", ");
    return signs.length > 1 ? `(${parts})` : parts;
  };
  return { says: math(`${tuple(own)} \\ne ${tuple(other)}`), ranges: [`${own} \\ne ${other}`] };
}

export function sortedOver(sign: Sign, falls: boolean): Constraint[] {
  const last = sign.indices.at(-1)?.last;
  if (last === "0" || last === "1") return [];
  const parts = [
    at(sign, "1"),
    at(sign, "2"),
    ...(last === "2" ? [] : ["\\dots", ...(last ? [at(sign, last)] : [])]),
  ];
  return [{ says: math(parts.join(falls ? " \\ge " : " \\le ")) }];
}

/** It is missing where no order is asked for. */
export function isDescending(sorted: boolean | string): boolean | undefined {
  return sorted === "descending" || (sorted === "ascending" || isSet(sorted) ? false : undefined);
}

/** A function's sizes have names such as len(nums), by which `with` narrows them too. */
export function sizeAlias(name: string, says: (range: string) => Constraint[], wording: Wording): void {
  wording.subject(name, { keys: { range: says }, plain: () => "range" }, {});
}

/** The same key has what `input` says of each element, and what a subtask narrows. */
export function elementsOf(each: ScalarSubject, own: unknown): (written: WrittenBound) => Constraint[] {
  return (written) => (written === own ? saidOf(each.keys, each.written) : narrowedBy(each, written));
}

export function separatedBy(separator: string, what: string): Constraint[] {
  return separator === " " ? [] : [{ says: `The values in ${what} are separated by ${code(separator)}.` }];
}

export function listSayings(
  written: WrittenList,
  name: string,
  wording: Wording,
): { keys: Sayings<WrittenList>; sign: Sign } {
  const { length, decimals } = written;
  const place = { name, indices: wording.deeper(length), outer: wording.indices.length, decimals };
  const each = scalarSubject(written.each, place, name, wording);
  const { sign } = each;
  const whole = wholeOfSign(sign);
  const ofLength = (range: string): Constraint[] =>
    // A length that is stated shows in the range of the subscript.
    wording.size(length, range, () =>
      range.includes("..") ? [wording.between(`\\lvert ${whole} \\rvert`, range)] : [],
    );
  const total = `\\sum${sign.outer ? `_${sign.indices.at(-1)?.letter}` : ""} ${oneOfSign(sign)}`;
  wording.keepRange(`${name}.length`, length);
  if (written.sum !== undefined) wording.keepRange(`${name}.sum`, written.sum, sign.decimals);
  sizeAlias(`len(${name})`, ofLength, wording);
  const keys: Sayings<WrittenList> = {
    length: ofLength,
    each: elementsOf(each, written.each),
    decimals: WITH_ANOTHER,
    distinct: (flag: boolean | string) => (isSet(flag) ? [distinctOver([sign], wording)] : []),
    sorted(sorted: boolean | string) {
      const falls = isDescending(sorted);
      return falls === undefined ? [] : sortedOver(sign, falls);
    },
    sum: (range: string) => [wording.between(total, range, sign.decimals)],
    separator: (separator: string) => separatedBy(separator, math(whole)),
  };
  return { keys, sign };
}

/** `withName` is what `with` calls it, if it has no name of its own. */
export function fieldConstraints(
  written: WrittenField,
  name: string,
  wording: Wording,
  withName = name,
): Constraint[] {
  if (typeof written === "object" && "each" in written && written.each !== undefined) {
    const { keys } = listSayings(written as WrittenList, name, wording);
    return wording.subject(withName, { keys, plain: () => "each" }, written);
  }
  const scalar = scalarSubject(written, { name, indices: wording.indices }, name, wording);
  if (scalar.written.length !== undefined) wording.keepRange(`${name}.length`, scalar.written.length);
  return wording.subject(withName, scalar, scalar.written);
}
