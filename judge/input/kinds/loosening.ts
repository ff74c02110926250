// Copies of `input`, as it was written, that each let one of its rules be broken.
import { Context } from "../describe.ts";
import { describeChars, type WrittenChars } from "./fields/chars.ts";
import { areNamed } from "./graph/weights.ts";
import type { WrittenItem } from "./index.ts";

export interface Loosening<T> {
  readonly rule: string;
  readonly changed: T;
  readonly isOfFormat?: boolean;
  /** No small input breaks it. */
  readonly needsLarge?: boolean;
  /** Where the change frees several rules: what the refusal says if this is the one that was broken. */
  readonly sign?: RegExp;
}

/** The keys of any kind of item or field. Those that share a name share its meaning. */
type Keys = Readonly<Record<string, unknown>>;

const SIZES = {
  length: "the length of",
  times: "the number of rounds in",
  rows: "the number of rows in",
  columns: "the number of columns in",
};

const FLAGS: readonly [flag: string, rule: string, sign?: RegExp][] = [
  ["distinct", "a repeated value in"],
  ["sorted", "disorder in"],
  ["simple", "a loop in", /is a loop/],
  ["simple", "a repeated edge in", /repeats an earlier/],
  ["connected", "several pieces in"],
  ["acyclic", "a cycle in", /a cycle/],
  ["ordered", "the higher node first in", /higher node first/],
  ["degree", "too many edges at a node of"],
  ["reaches", "a node out of reach in"],
  ["step", "a number off its step in"],
  ["separator", "spaces for the separator of"],
];

function within<T, U>(inner: readonly Loosening<T>[], wrap: (changed: T) => U): Loosening<U>[] {
  return inner.map((each) => ({ ...each, changed: wrap(each.changed) }));
}

/** One of `many` values needs only room to stray, so that the others can stay distinct and within bounds. */
function pastEnds(range: string, name: string, many = false, decimals = 0): Loosening<string>[] {
  const [low, high = low] = range.split("..").map((end) => end.trim());
  const [below, above] = [`(${low})-1e-${decimals}`, `(${high})+1e-${decimals}`];
  return [
    { rule: `${name} below ${low}`, changed: many ? `${below}..${high}` : below },
    { rule: `${name} above ${high}`, changed: many ? `${low}..${above}` : above },
  ];
}

/** The next character after the highest, which a bound that is off by one lets in; or else any other. */
function outsideOf(allowed: string): string {
  const next = String.fromCharCode(Math.max(...Array.from(allowed, (char) => char.charCodeAt(0))) + 1);
  return [next, "?", "a", "0"].find((char) => /[!-~]/.test(char) && !allowed.includes(char)) ?? "é";
}

function loosenField(field: unknown, name: string, many = false, decimals = 0): Loosening<unknown>[] {
  if (typeof field === "string") return pastEnds(field, name, many, decimals);
  if (!Array.isArray(field)) return loosenKeys(field as Keys, name, many, decimals);
  const ranges = field.flatMap((entry: string, at) =>
    entry.includes("..")
      ? within(pastEnds(entry, name, true, decimals), (changed) => field.with(at, changed))
      : [],
  );
  const numbers = field.map(Number);
  const other = numbers.every(Number.isSafeInteger) ? String(Math.max(...numbers) + 1) : `${field[0]}x`;
  return [...ranges, { rule: `${name} none of ${field.join(", ")}`, changed: [...field, other] }];
}

function loosenKeys(keys: Keys, name: string, many = false, outerDecimals = 0): Loosening<Keys>[] {
  const decimals = Number(keys.decimals ?? outerDecimals);
  const text = (key: string): string => (typeof keys[key] === "string" ? keys[key] : "");
  const at = <T>(key: string, loosen: () => Loosening<T>[]): Loosening<Keys>[] =>
    keys[key] ? within(loosen(), (changed) => ({ ...keys, [key]: changed })) : [];
  const chars = (key: string): string => describeChars(keys[key] as WrittenChars, new Context([]));
  // A hyphen that stands last is itself.
  const spelt = (set: string): string => set.replaceAll("-", "") + (set.includes("-") ? "-" : "");
  const entries = (
    key: string,
    loosen: (entry: unknown, entryName: string) => Loosening<unknown>[],
  ): Loosening<Keys>[] =>
    Object.entries(keys[key] as Keys).flatMap(([entryName, entry]) =>
      within(loosen(entry, entryName), (changed) => ({ ...(keys[key] as Keys), [entryName]: changed })),
    );
  const stray = `a stray character in ${name}`;
  const marks = Array.from(text("once")).flatMap((mark) => {
    const changed = { ...keys, once: text("once").replace(mark, ""), cells: spelt(chars("cells") + mark) };
    return [
      { rule: `no ${mark} in ${name}`, changed, sign: / has no / },
      { rule: `a second ${mark} in ${name}`, changed, sign: / has a second / },
    ];
  });
  return [
    ...at("range", () => pastEnds(text("range"), name, many, decimals)),
    ...at("not", () => [{ rule: `${name} equal to ${text("not")}`, changed: undefined }]),
    ...Object.entries(SIZES).flatMap(([key, words]) =>
      at(key, () =>
        pastEnds(text(key), `${words} ${name}`).map((each) => ({
          ...each,
          isOfFormat: !text(key).includes("..") && !keys.chars && !keys.cells,
        })),
      ),
    ),
    ...at("each", () => loosenField(keys.each, `an element of ${name}`, true, decimals)),
    ...at<unknown>("weight", () =>
      areNamed(keys.weight)
        ? entries("weight", (field, weight) => loosenField(field, `a ${weight} of ${name}`, true))
        : loosenField(keys.weight, `a weight of ${name}`, true),
    ),
    ...(text("sum") ? at("sum", () => pastEnds(text("sum"), `the sum of ${name}`, false, decimals)) : []),
    ...at("count", () =>
      entries("count", (range, counted) => pastEnds(String(range), `the count of ${counted} in ${name}`)),
    ),
    ...(keys.loops === false ? [{ rule: `a loop in ${name}`, changed: { ...keys, loops: true } }] : []),
    ...["chars", "cells"].flatMap((key) =>
      at(key, () => [{ rule: stray, changed: spelt(chars(key) + outsideOf(chars(key) + text("once"))) }]),
    ),
    ...at("pattern", () => [
      { rule: `${name} off its pattern`, changed: `(${text("pattern").replace(/^\^|\$$/g, "")})|.{1,3}` },
    ]),
    ...marks,
    ...FLAGS.flatMap(([flag, rule, sign]) =>
      at(flag, () => [{ rule: `${rule} ${name}`, changed: undefined, sign }]),
    ),
  ];
}

function loosenGraph(graph: Keys, name: string): Loosening<Keys>[] {
  const from = Number(graph.from ?? 1);
  return [
    { rule: `a node of ${name} below ${from}`, changed: { ...graph, from: from - 1 } },
    { rule: `a node of ${name} too high`, changed: { ...graph, from: from + 1 } },
    ...loosenKeys(graph, name),
  ];
}

function loosenItem(item: WrittenItem): Loosening<unknown>[] {
  if (item.require !== undefined)
    return [{ rule: `not ${item.require}`, changed: { require: `(${item.require}) == 0` } }];
  const [[kind, keys]] = Object.entries(item) as [string, Keys][];
  const name = typeof keys.name === "string" ? keys.name : `the ${kind}`;
  const asKind = <T>(inner: Loosening<T>[]): Loosening<unknown>[] =>
    within(inner, (changed) => ({ [kind]: changed }));
  const { line, permutation, tree, graph, repeat, oneOf } = item;
  if (line)
    return Object.entries(line).flatMap(([field, written]) =>
      asKind(within(loosenField(written, field), (changed) => ({ ...line, [field]: changed }))),
    );
  if (permutation) {
    const { length, from } = permutation;
    const list = { length, each: from === 0 ? `0..(${length})-1` : `1..${length}`, distinct: true };
    return within(loosenKeys(list, name), (changed) => ({ list: changed }));
  }
  if (tree && !tree.parents) {
    const cyclic = { ...tree, edges: `(${tree.nodes})-1`, simple: true };
    return [...asKind(loosenGraph(tree, name)), { rule: `a cycle in ${name}`, changed: { graph: cyclic } }];
  }
  if (tree ?? graph) return asKind(loosenGraph(keys, name));
  if (oneOf)
    return oneOf.flatMap((block, at) =>
      asKind(within(loosenings([block].flat()), (changed) => oneOf.with(at, changed))),
    );
  if (!repeat) return asKind(loosenKeys(keys, name));
  const sums = Object.entries(repeat.sum ?? {}).map(([of, written]) => {
    const most = written.split("..").at(-1);
    const changed = { ...repeat, sum: { ...repeat.sum, [of]: `(${most})+1` } };
    return { rule: `the sum of ${of} above ${most}`, changed, needsLarge: true };
  });
  const inner = within(loosenings(repeat.of), (of) => ({ ...repeat, of }));
  return asKind([...loosenKeys(keys, name), ...sums, ...inner]);
}

export function loosenings(items: readonly WrittenItem[]): Loosening<WrittenItem[]>[] {
  return items.flatMap((item, at) =>
    within(loosenItem(item), (changed) => items.with(at, changed as WrittenItem)),
  );
}
