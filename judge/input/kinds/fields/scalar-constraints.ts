// This is what a statement says of a number, a word or a choice.
import { ValueError } from "../../../core/schema.ts";
import { Context } from "../../model/context.ts";
import { ExpressionError } from "../../model/expression.ts";
import { floorDivide } from "../../model/integers.ts";
import { charsInLatex, charsInWords } from "../../wording/characters.ts";
import type { Constraint } from "../../wording/constraint.ts";
import { allOf, anyOf, code, math } from "../../wording/markdown.ts";
import { latexText } from "../../wording/notation.ts";
import { numberTerm, term, type Term } from "../../wording/term.ts";
import {
  oneOfSign,
  wholeOfSign,
  type Sayings,
  type Sign,
  type Subject,
  type Wording,
} from "../../wording/wording.ts";
import { describeChars, type WrittenChars } from "./chars.ts";
import { INTEGER, RANGE } from "./either.ts";
import type { WrittenScalar } from "./index.ts";
import { describePattern } from "./pattern.ts";
import { plainKey } from "./word.ts";

type ScalarKeys = Exclude<WrittenScalar, string | string[]>;

/** `written` has its keys, with `among` for a choice. */
export interface ScalarSubject extends Subject {
  readonly written: ScalarKeys & { readonly among?: readonly string[] };
  readonly sign: Sign;
}

export const charsOf = (written: WrittenChars): string => describeChars(written, new Context([]));

/** An entry with two dots may be a word all the same, as "a..z" is where no numbers have those names. */
function endsOfEntry(entry: string, decimals: number, wording: Wording): [Term, Term] | undefined {
  if (INTEGER.test(entry)) return wording.ends(entry, decimals);
  const names = entry.match(/\b[a-z_]\w*\b(?!\()/gi) ?? [];
  const isKnown = /\b(prev|count)\(/.test(entry) || names.every((name) => wording.signs.has(name));
  if (!RANGE.test(entry) || entry.split("..").length > 2 || !isKnown) return undefined;
  try {
    return wording.ends(entry, decimals);
  } catch (error) {
    if (error instanceof ExpressionError || error instanceof ValueError) return undefined;
    throw error;
  }
}

function among(entries: readonly string[], sign: Sign, wording: Wording): Constraint {
  const [one, { decimals = 0 }] = [oneOfSign(sign), sign];
  const all = [...new Set(entries)].map((text) => ({ text, ends: endsOfEntry(text, decimals, wording) }));
  if (all.length === 1 && all[0].ends) return wording.between(one, entries[0], decimals, sign.indices);
  const ranges = all.flatMap(({ text, ends }) => (ends && text.includes("..") ? [ends] : []));
  const values = all.filter(({ text, ends }) => !ends || !text.includes(".."));
  return wording.say((latex) => {
    const inLatex = values.map(({ text, ends }) => (ends ? latex(ends[0]) : latexText("texttt", text)));
    const set = inLatex.length === 1 ? `${one} = ${inLatex[0]}` : `${one} \\in \\{${inLatex.join(", ")}\\}`;
    const chains = ranges.map(([low, high]) => `${latex(low)} \\le ${one} \\le ${latex(high)}`);
    const formulas = values.length > 0 ? [...chains, set] : chains;
    const words = `${math(one)} is ${anyOf(values.map(({ text }) => code(text)))}`;
    const parts = values.every(({ ends }) => ends) ? formulas.map(math) : [...chains.map(math), words];
    return wording.inWords(anyOf(parts) + (parts.at(-1) === words ? "." : ""), formulas.join(" \\lor "));
  }, sign.indices);
}

/** It gives the lowest or the highest of some ends. One that the others' own bounds pass is left out. */
function outermost(pick: "min" | "max", ranges: readonly Term[][]): Term {
  const [own, other, sign] = pick === "min" ? [0, 1, -1] : [1, 0, 1];
  const reach = ({ digits }: Term): number => sign * Number(digits);
  const constant = ranges
    .map((ends) => ends[own])
    .filter(({ digits }) => digits !== undefined)
    .toSorted((a, b) => reach(b) - reach(a))
    .slice(0, 1);
  const open = ranges.filter((ends) => ends[own].digits === undefined);
  const left = [
    ...constant.filter((end) => !open.some((ends) => reach(ends[other]) >= reach(end))),
    ...open.map((ends) => ends[own]),
  ];
  return left.length === 1 ? left[0] : term(pick, ...left);
}

function step(size: string, origin: string, sign: Sign, wording: Wording): Constraint[] {
  const [one, { decimals = 0 }] = [oneOfSign(sign), sign];
  const [unit, start] = [wording.term(size, decimals), wording.term(origin, decimals)];
  if (decimals === 0 && unit.digits === "1") return [];
  const [a, b] = [start.digits, unit.digits].map((digits) =>
    digits && decimals === 0 ? BigInt(digits) : undefined,
  );
  const rest = a !== undefined && b ? numberTerm(a - floorDivide(a, b) * b) : start;
  const write = (latex: (term: Term) => string): string => {
    const formula = `${one} \\equiv ${latex(rest)} \\pmod{${latex(unit)}}`;
    if (b === 2n && rest.digits)
      return wording.inWords(`${math(one)} is ${rest.digits === "0" ? "even" : "odd"}.`, formula);
    const isMultiple = rest.digits === "0" || latex(rest) === latex(unit);
    if (!isMultiple && decimals === 0) return math(formula);
    const what = isMultiple ? one : latex(term("-", term(sign.name), start));
    return wording.inWords(`${math(what)} is a multiple of ${math(latex(unit))}.`, formula);
  };
  return [wording.say(write, sign.indices)];
}

/** `what` is Markdown, and starts a sentence. */
export function counts(written: Record<string, string>, what: string, wording: Wording): Constraint[] {
  return Object.entries(written).map(([chars, range]) =>
    wording.say((latex) => {
      const [low, high] = wording.ends(range).map((end) => math(latex(end)));
      const amount =
        low === high ? `exactly ${low}` : low === "$0$" ? `at most ${high}` : `from ${low} to ${high}`;
      const kinds = charsInWords(charsOf(chars));
      const isOne = low === high && low === "$1$";
      return `${what} has ${amount} ${isOne ? "character that is" : "characters that are"} ${anyOf(kinds)}.`;
    }, []),
  );
}

function keepEnds(
  name: string,
  { range, length, pattern, in: list, among: entries }: ScalarSubject["written"],
  decimals: number,
  wording: Wording,
): void {
  if (range !== undefined) wording.keepRange(name, range, decimals);
  if (length !== undefined) wording.keepRange(name, length);
  const matched =
    pattern !== undefined && length === undefined && describePattern(pattern, new Context([])).length;
  if (matched) wording.keepRange(name, `${matched.low.text}..${matched.high.text}`);
  const ofList = wording.gathered.ends.findLast((each) => each.name === list);
  if (ofList) wording.gathered.ends.push({ name, ends: ofList.ends });
  const ranges = (entries ?? [])
    .map((entry) => endsOfEntry(entry, decimals, wording))
    .filter((ends) => ends !== undefined);
  if (ranges.length > 0)
    wording.keepEnds(name, {
      low: outermost("min", ranges),
      high: outermost("max", ranges),
      decimals,
      hasGaps: ranges.length > 1,
    });
}

/** It declares the sign, and keeps the ends under `name`. */
export function scalarSubject(
  scalar: WrittenScalar,
  place: Sign,
  name: string,
  wording: Wording,
): ScalarSubject {
  const written: ScalarSubject["written"] =
    typeof scalar === "string" ? { range: scalar } : Array.isArray(scalar) ? { among: scalar } : scalar;
  const source = written.in === undefined ? undefined : wording.signs.get(written.in);
  const decimals = written.decimals ?? source?.decimals ?? place.decimals ?? 0;
  const isText = (written.chars ?? written.pattern) !== undefined;
  const isWordChoice = written.among?.every(
    (entry) => !RANGE.test(entry) || !endsOfEntry(entry, decimals, wording),
  );
  const hasWord = written.among?.some((entry) => !endsOfEntry(entry, decimals, wording));
  const sign = wording.declare({
    ...place,
    decimals,
    isWord: isText || isWordChoice || hasWord || source?.isWord,
  });
  const [one, { indices }] = [oneOfSign(sign), sign];
  const say = (text: string): Constraint[] => [wording.say(() => text, indices)];
  const lowOf = (range: unknown): string =>
    (typeof range === "string" ? range : (written.range ?? "0")).split("..")[0];
  const choice = (value: string | string[]): Constraint[] => [
    among(typeof value === "string" ? value.split(/\s+/) : value, sign, wording),
  ];
  const keys: Sayings<ScalarSubject["written"]> = {
    range: (range: string | string[]) =>
      typeof range === "string" ? [wording.between(one, range, decimals, indices)] : choice(range),
    among: choice,
    step: (size: string, { range }) => step(size, lowOf(range), sign, wording),
    not: (value: string) => [
      wording.say((latex) => math(`${one} \\ne ${latex(wording.term(value, decimals))}`), indices),
    ],
    decimals: (count: number) =>
      count === 0
        ? []
        : [
            {
              says: `${math(one)} has at most ${count} ${count === 1 ? "digit" : "digits"} after the decimal point.`,
            },
          ],
    length: (length: string) =>
      wording.size(written.length ?? "..", length, () => [
        wording.between(`\\lvert ${one} \\rvert`, length, 0, indices),
      ]),
    chars(chars: WrittenChars) {
      const all = charsOf(chars);
      const formula = `${one} \\in ${charsInLatex(all)}^{\\ast}`;
      return [{ says: wording.inWords(`${math(one)} consists of ${allOf(charsInWords(all))}.`, formula) }];
    },
    count: (count: Record<string, string>) => counts(count, math(one), wording),
    pattern: (pattern: string) => say(`${math(one)} matches the regular expression ${code(pattern)}.`),
    in(list: string) {
      const values = source ? wholeOfSign(source) : list;
      return say(
        wording.inWords(`${math(one)} is one of the values of ${math(values)}.`, `${one} \\in ${values}`),
      );
    },
  };
  keepEnds(name, written, decimals, wording);
  const word = {
    chars: written.chars ? charsOf(written.chars) : "",
    isWide: typeof written.chars !== "string",
  };
  return {
    keys,
    plain: (bound) => (isText ? plainKey(word, bound) : written.among ? "among" : "range"),
    written:
      written.range === undefined && !written.among
        ? written
        : { ...written, decimals: isWordChoice ? 0 : decimals },
    sign,
  };
}
