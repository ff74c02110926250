// A block shows the first and the last of a series, with dots between. Their subscripts tell how many there are.
import { isSame, plus, replaced, show, split, valueOf } from "../formula/arithmetic.ts";
import { call, named, number, type Term } from "../formula/term.ts";

export type Name = Term & { kind: "name" };

/** The subscript at `place` runs through `count` values, from `first`. */
export interface Run {
  readonly place: number;
  readonly count: Term;
  readonly first: number;
}

/** In A_{1W}, there are two subscripts. */
export function withTwoSubscripts(term: Name): Name {
  const [only, ...others] = term.subscripts;
  if (!only || others.length > 0) return term;
  const chars = only.kind === "call" ? [] : show(only).split("");
  const parts =
    only.kind === "call" && only.operator === "*"
      ? only.operands
      : chars.length === 2
        ? chars.map((char) => (/\d/.test(char) ? number(char) : named(char)))
        : [only];
  return { ...term, subscripts: parts };
}

export function runBetween(first: Name, last: Name): Run | undefined {
  if (first.name !== last.name || first.subscripts.length !== last.subscripts.length) return undefined;
  const place = first.subscripts.findIndex((subscript, at) => !isSame(subscript, last.subscripts[at]));
  if (place < 0) return undefined;
  const [from, to] = [first.subscripts[place], last.subscripts[place]];
  const start = valueOf(from);
  if (start !== undefined) return { place, count: plus(to, 1n - start), first: Number(start) };
  return { place, count: plus(call("-", to, split(from).stem as Term), 1n - split(from).offset), first: 1 };
}

/** A length such as K_i is the round's own K. */
export function withoutSubscripts(term: Term, isKnown: (name: string) => boolean): Term {
  return replaced(term, (part) => {
    if (part.kind !== "name") return undefined;
    const whole = [part.name, ...part.subscripts.map(show)].join("_");
    if (isKnown(whole) || isKnown(part.name)) return named(isKnown(whole) ? whole : part.name);
    const letters = part.name.split("");
    if (letters.every(isKnown))
      return letters.map((letter) => named(letter)).reduce((a, b) => call("*", a, b));
    return named([part.name.toUpperCase(), part.name.toLowerCase()].find(isKnown) ?? part.name);
  });
}

const SUBSCRIPT = String.raw`(?:\d+|[A-Za-z](?:[-+]\d)?)`;

/** Plain text writes A1 A2 … AN, and others write A_{(1,1)} or A_1_1. */
export function withPlainSubscripts(block: string): string {
  const text = block
    .replaceAll("{}", "")
    .replace(/_\{\(([^(){}]*,[^(){}]*)\)\}/g, "_{$1}")
    .replace(/_(\d[A-Z]|[A-Z][\dA-Z])(?!\w)/g, "_{$1}")
    .replace(/_(\w)_(\w|\{[^{}]*\})/g, "_{$1,$2}")
    .replace(/(?<=[A-Za-z])'/g, "2");
  if (text.includes("_") || !/\.\.|[…:⋮]|dots/.test(text)) return text;
  const stems = new Set(Array.from(text.matchAll(/(?<![A-Za-z\\])([A-Za-z]+)\(?[01]/g), ([, stem]) => stem));
  const flat = new RegExp(
    String.raw`(?<![A-Za-z\\])(${[...stems].join("|")})\(?(${SUBSCRIPT}(?:,?${SUBSCRIPT})??)\)?(?=\1\(?\w|[^\w,+-]|$)`,
    "g",
  );
  return stems.size === 0 ? text : text.replace(flat, "$1_{$2}");
}
