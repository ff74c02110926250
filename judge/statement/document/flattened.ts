// A copy puts exponents and subscripts on the line, so that 10⁵ is 105. They are raised and lowered again.
import type { Passage, Statement } from "../statement.ts";
import { MOST_IN_SECTION } from "./shorten.ts";

/** These show that an exponent was lost, since they mean nothing else. */
const SURE =
  /(?<=\d ?[×⋅·*∗] ?)(10)(1[0-8]|[2-9])(?![\d^])|(?<![\d.])(10)(9)(?= ?\+ ?[79]\b)|(?<![\d.])(2)(31|32|63|64)(?= ?[-−] ?1\b)|(?<![\d.])(10)([-−](?:1[0-8]|[2-9]))(?![\d=]| =)/g;
const LIKELY =
  /(?<![\w.,^{])(?:(10)(1[0-8]|[2-9]|10{2,6}|[25]0{3,5})|(2)(1[5-9]|20|3[0-2]|6[0-4]|(?<=< ?2)[45]0))(?![\w^]|[.,]\d)/g;
const BOUND_BEFORE =
  /(?:[≤≥<>≦≧]|[<>]=|most|least|exceeds?|than|to|between|[\d}] and|m(?:in|ax)\([^()]*,|modulo|range \[|\[[-−]?[\d^{}]+,) ?[-−]?$/;
const BOUND_AFTER = /^ ?(?:[≤≥<>≦≧]|以下|以上|未満|を超え)/;
const WORDS = /^(?:a[mn]|[io]n|ok|hi|Hi|An|In|On|OK|AM|PM|IN|ON|AI|UK|km|cm|mm)$/;
const RELATION = /[≤≥<>≦≧≠]|[!=]=/;

export class Flattened {
  readonly #isExponentKept: boolean;
  readonly #isExponentLost: boolean;
  readonly #isSubscriptKept: boolean;
  readonly #prose: string;
  readonly #samples: string;
  /** These letters are seen with an index. */
  readonly #lists: ReadonlySet<string>;
  /** LeetCode has such words as `starti` in its bounds. */
  readonly #indexedWords: ReadonlySet<string>;
  readonly #doubts = new Set<string>();

  constructor(prose: string, samples: string) {
    const all = (pattern: RegExp): Set<string> =>
      new Set(Array.from(prose.matchAll(pattern), (match) => match[1]));
    this.#prose = prose;
    this.#samples = samples;
    this.#isExponentKept = /\d\^/.test(prose);
    this.#isExponentLost = prose.search(SURE) >= 0;
    this.#isSubscriptKept = /\b[A-Za-z]_/.test(prose) && !/[≤<=] ?[A-Za-z]i\b/.test(prose);
    this.#lists = all(/(?<!\w)([A-Za-z])(?:[ij01]|ij|11)(?!\w)/g);
    this.#indexedWords = all(
      /(?:[<=]=? |^|(?<=<= .{1,40}), )([a-zA-Z]{2,20})[ij](?=(?:, \w+)* [<!=]|(?:\.length)? <)/gm,
    );
  }

  get doubts(): string[] {
    return [...this.#doubts].slice(0, 20);
  }

  #isLiteral(number: string, before: string): boolean {
    // Such a power of two is as likely to be the plain number.
    if (/^2(?:1\d|20)$/.test(number) && !/< ?$/.test(before)) return true;
    if (this.#isExponentLost) return false;
    if (this.#isExponentKept) return true;
    // A sample may reach the plain number and stop there.
    const values: string[] = this.#samples.match(/\d+/g) ?? [];
    return values.includes(number) && values.every((value) => Number(value) <= Number(number));
  }

  #exponents(line: string): string {
    const raised = line.replace(SURE, (_, ...groups: (string | undefined)[]) => {
      const [base, power] = groups.filter((group) => group !== undefined);
      return `${base}^{${power}}`;
    });
    return raised.replace(LIKELY, (number: string, ten, tenth, two, second, at: number) => {
      const before = raised.slice(Math.max(0, at - 30), at);
      const after = raised.slice(at + number.length, at + number.length + 5);
      if (
        !BOUND_BEFORE.test(before) &&
        !BOUND_AFTER.test(after) &&
        !/^ (?:and|to) /.test(/[-−]$/.test(before) ? after : "")
      )
        return number;
      const [base, power] = [ten ?? two, tenth ?? second];
      const isLiteral = this.#isLiteral(number, before);
      const [taken, other] = isLiteral ? [number, `${base}^${power}`] : [`${base}^${power}`, number];
      this.#doubts.add(`A copy loses exponents. ${number} was read as ${taken}, but it may be ${other}.`);
      return isLiteral ? number : `${base}^{${power}}`;
    });
  }

  /** A function's parameter may be called `s1`. */
  #isName(word: string): boolean {
    return this.#samples.includes(`${word} = `);
  }

  #subscripts(line: string): string {
    const pattern =
      /(?<![\w\\'’"“`])([A-Za-z])(\d{1,2}|i[j\dNM]|2?[ijkmnqtA-Z])(,(?:j|\d)(?!\w)|,[A-Za-z](?![\w≤<])|[-−+]1(?!\d))?(?![\w'’"”`])/g;
    const lowered = line.replace(
      pattern,
      (whole: string, name: string, index: string, more = "", at: number) => {
        const word = name + index;
        const before = line.slice(Math.max(0, at - 6), at);
        const isLast = /(?:[…⋯]|\.\.\.)[, ]*$/.test(before);
        const isBeside =
          /[≤≥<>≦≠=] ?$/.test(before) ||
          /^ ?[≤≥<>≦≠=]/.test(line.slice(at + whole.length, at + whole.length + 2));
        if (this.#isName(word)) return whole;
        if (index === "2" && !this.#lists.has(name) && isBeside) {
          this.#doubts.add(`A copy loses exponents. ${word} was read as ${name}^2.`);
          return `${name}^{2}${more}`;
        }
        const isPlain = WORDS.test(word) || (/[A-Zqt]/.test(index) && index !== "N" && index !== "M");
        if (!this.#lists.has(name) || (isPlain && !isLast && !(isBeside && /^.[ijkmn]$/.test(word))))
          return whole;
        if (!/^[-−+]/.test(more)) return `${name}_{${index}${more}}`;
        // Neighbours are compared with each other, and a list ends with such an index.
        const isInside = isLast || (!/\d/.test(index) && line.split(word).length > 2);
        if (!isInside)
          this.#doubts.add(`A copy loses subscripts. In ${whole}, ${more} was not read as a part of one.`);
        return isInside ? `${name}_{${index}${more}}` : `${name}_{${index}}${more}`;
      },
    );
    return lowered.replace(/\b([a-zA-Z]{2,20})([ij])\b/g, (whole, name: string, index: string) =>
      this.#indexedWords.has(name) && !this.#isName(whole) ? `${name}_{${index}}` : whole,
    );
  }

  inText(line: string): string {
    const lowered = this.#isSubscriptKept ? line : this.#subscripts(line);
    const twice = RELATION.test(line) && this.#isExponentLost && /[≤<] ?(2[A-Za-z])\b/.exec(line);
    if (twice)
      this.#doubts.add(`A copy loses exponents. ${twice[1]} was read as a product, but it may be a power.`);
    // A fraction loses its bar, and this is the usual one.
    return this.#exponents(lowered).replace(/\b(([A-Za-z])[⋅×]?\(\2[-−+]1\))2\b/g, "$1/2");
  }

  /** In a format, all that follows a name is its index. */
  inFormat(line: string): string {
    if (this.#isSubscriptKept) return line;
    return line.replace(/[A-Za-z][\w,+−-]*/g, (word) => {
      const row = /^([A-Za-z])([\dA-Za-z],?\d)(?=\1)/.exec(word);
      if (row) return word.replace(new RegExp(`${row[1]}(.,?.)`, "g"), `${row[1]}_{$1}`);
      const [, name, index] =
        /^([a-z]{2,}(?=[\dA-Z])|[A-Z][a-z]{2,}(?=[\dA-Z])|[A-Za-z])(.+)$/.exec(word) ?? [];
      if (!index) return word;
      const isNumbered = new RegExp(`(?<![A-Za-z])${name}(?:\\d|[ij]\\b)`).test(this.#prose);
      return isNumbered && !/[a-z]{3}/.test(index) ? `${name}_{${index}}` : word;
    });
  }
}

/** Repairs the passages alone, since the Markdown is the user's own. */
export function withoutFlattening(statement: Statement): Statement {
  const { legend, input, constraints, output, samples } = statement;
  const prose = [legend, input, constraints, output]
    .flatMap((section) => section.map(({ text }) => text))
    .join("\n");
  if (prose.length > MOST_IN_SECTION) return statement;
  const flattened = new Flattened(
    prose,
    samples
      .map((sample) => sample.input)
      .join("")
      .slice(0, MOST_IN_SECTION),
  );
  const repaired = (section: readonly Passage[]): Passage[] =>
    section.map(({ kind, text }) => ({ kind, text: kind === "text" ? flattened.inText(text) : text }));
  return {
    ...statement,
    legend: repaired(legend),
    input: repaired(input),
    constraints: repaired(constraints),
    doubts: [...statement.doubts, ...flattened.doubts],
  };
}
