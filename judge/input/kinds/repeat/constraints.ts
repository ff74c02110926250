// This is what a statement says of a repeat. The fields of a row have subscripts, and those of a test or a query have none.
import type { Constraint } from "../../wording/constraint.ts";
import { allOf, math } from "../../wording/markdown.ts";
import {
  isSet,
  oneOfSign,
  subscripted,
  wholeOfSign,
  WITH_ANOTHER,
  type Sayings,
  type Sign,
  type Wording,
} from "../../wording/wording.ts";
import { distinctOver, isDescending, sizeAlias, sortedOver } from "../fields/constraints.ts";
import type { WrittenRepeat } from "./index.ts";
import type { WrittenNames } from "./order.ts";

type AnyItem = Readonly<Record<string, unknown>>;

const PLURALS: Readonly<Record<string, string>> = { query: "queries" };
const ROW_KINDS = ["line", "list", "string", "permutation"];

function roundOf({ times, sum, of }: WrittenRepeat<AnyItem>, wording: Wording): string {
  const { signature } = wording.gathered;
  const items = of.filter((item) => item.require === undefined);
  if (signature) return signature.methods && JSON.stringify(of).includes('"call":') ? "call" : "element";
  if (items.length === 1 && items[0].oneOf) return "query";
  const isRow = items.length === 1 && ROW_KINDS.some((kind) => kind in items[0]);
  const isOutermost = wording.round === undefined;
  if (isOutermost && (/^(t|tc|tests)$/i.test(times.trim()) || (sum && !isRow))) return "test case";
  return isRow ? "line" : "group";
}

export function repeatConstraints<W extends AnyItem>(
  written: WrittenRepeat<W>,
  wording: Wording,
  ofBody: (body: readonly W[], inner: Wording) => Constraint[],
): Constraint[] {
  const { name = "repeat", times, index } = written;
  const round = roundOf(written, wording);
  const rounds = PLURALS[round] ?? `${round}s`;
  const isRow = round === "line" || (round === "element" && written.of.every((item) => !item.oneOf));
  const inner = wording.nested(
    isRow ? wording.deeper(times, wording.indices, index) : wording.indices,
    round,
  );
  if (index !== undefined) inner.declare({ name: index, indices: [] });
  if (index !== undefined) wording.keepRange(index, `1..${times.split("..").at(-1)}`);
  if (index !== undefined && !isRow)
    inner.notes.set(index, `${math(subscripted(index, []))} is the number of the ${round}, from $1$`);
  const [before, firstSubject] = [new Map(wording.gathered.signs), wording.gathered.subjects.length];
  const body = ofBody(written.of, inner);
  // An alternative's names are not among `inner`'s.
  const own = new Map(
    [...wording.gathered.signs].filter(([each, sign]) => before.get(each) !== sign && each !== index),
  );
  for (const [each, sign] of own) if (!inner.signs.has(each)) inner.signs.set(each, sign);
  const whole = (field: string): Sign => {
    const sign = own.get(field) ?? { name: field, indices: inner.indices };
    return { ...sign, indices: sign.indices.slice(0, inner.indices.length) };
  };
  const shown = (field: string): string => math(wholeOfSign(whole(field)));

  const distinct = (fields: readonly string[] | undefined): Constraint => {
    if (isRow && own.size > 0) return distinctOver((fields ?? [...own.keys()]).map(whole), inner);
    const how = fields ? `have ${allOf(fields.map((field) => `the same ${shown(field)}`))}` : "are the same";
    return { says: `No two ${rounds} ${how}.` };
  };
  const sorted = (keys: readonly string[]): Constraint[] => {
    const all = keys.map((key) => ({ field: key.replace(/^-/, ""), falls: key.startsWith("-") }));
    if (isRow && all.length === 1) return sortedOver(whole(all[0].field), all[0].falls);
    const orders = all.map(({ field, falls }) => `${shown(field)} (${falls ? "descending" : "ascending"})`);
    return [{ says: `The ${rounds} are sorted by ${orders.join(", then by ")}.` }];
  };
  const summed = (of: string): string => (inner.signs.get(of)?.isWord ? `len(${of})` : of);
  const mostOf = (bound: string): string => bound.replace(/^[01]?\.\./, "");
  const size = (range: string): Constraint[] =>
    wording.size(times, range, () => {
      // The range of the subscript shows a count that is stated, and so does a name of its own.
      if (!range.includes("..") && (isRow || /^([a-z_]\w*|1)$/i.test(range.trim()))) return [];
      if (round === "element")
        return [wording.between(`\\lvert ${oneOfSign({ name, indices: wording.indices })} \\rvert`, range)];
      return [
        wording.say(
          (latex) => `The number of ${rounds} is ${wording.amount(range, latex, "", "").trim()}.`,
          [],
        ),
      ];
    });
  const keys: Sayings<WrittenRepeat<W>> = {
    name: WITH_ANOTHER,
    index: WITH_ANOTHER,
    times: size,
    of: () => body,
    distinct(names: string | WrittenNames[]) {
      if (typeof names === "string" && !own.has(names) && /^(true|false)$/.test(names))
        return isSet(names) ? [distinct(undefined)] : [];
      const entries = [names].flat();
      return (entries.some(Array.isArray) ? entries.map((entry) => [entry].flat()) : [entries.flat()]).map(
        distinct,
      );
    },
    sorted: (names: WrittenNames) => sorted([names].flat()),
    sum: (sums: Record<string, string>) =>
      Object.entries(sums).map(([of, bound]) =>
        inner.say((latex) => {
          const [each, most] = [inner.term(summed(of)), wording.term(mostOf(bound))].map(latex);
          const formula = `\\sum ${/ [+-] /.test(each) ? `(${each})` : each} \\le ${most}`;
          return wording.inWords(
            `The sum of ${math(each)} over all ${rounds} is at most ${math(most)}.`,
            formula,
          );
        }, []),
      ),
    oneLine: (flag: boolean) =>
      flag && !wording.gathered.signature && own.size > 0
        ? [{ says: `All the values of ${allOf([...own.keys()].map(shown))} stand on one line.` }]
        : [],
  };

  for (const [of, bound] of Object.entries(written.sum ?? {}))
    wording.keepEnds(`${of}.sum`, { high: wording.term(mostOf(bound)), decimals: 0 });
  if (written.name !== undefined) wording.keepRange(`${name}.times`, times);
  sizeAlias(`len(${name})`, size, wording);
  const inside = wording.gathered.subjects.slice(firstSubject).map((subject) => subject.name);
  for (const [field, sign] of own) {
    if (sign.outer !== undefined || sign.indices.length > inner.indices.length) continue;
    if (!wording.signs.has(field)) wording.signs.set(field, { ...sign, outer: wording.indices.length });
    // A field of a round inside this one has these keys already.
    if (inside.includes(columnName(field))) continue;
    const columnKeys = {
      distinct: (flag: string) => (isSet(flag) ? [distinct([field])] : []),
      sorted(order: string) {
        const falls = isDescending(order);
        return falls === undefined ? [] : sorted([falls ? `-${field}` : field]);
      },
    };
    wording.subject(columnName(field), { keys: columnKeys }, {});
  }
  // Where the input states the count, a plain value is for whatever else has the name.
  const plain = (): string | undefined =>
    times.includes("..") || !wording.gathered.signs.has(name) ? "times" : undefined;
  return wording.subject(name, { keys, plain }, written);
}

/** The keys of a field that hold over all the rounds are kept under this name. */
export const columnName = (field: string): string => `each ${field}`;
