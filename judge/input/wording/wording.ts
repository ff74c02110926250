// A wording is a place in `input`, as a statement tells of it: the signs of the names before it, and the rounds around it.
import type { Signature } from "../../core/signature.ts";
import type { WrittenBound } from "../model/narrowing.ts";
import { conjuncts } from "../model/parse-expression.ts";
import type { Constraint } from "./constraint.ts";
import { code, math } from "./markdown.ts";
import { asLatex, latexText, script, type Notation } from "./notation.ts";
import { termOf, type Term } from "./term.ts";

/** `beside` has the keys that were written with it. */
export type Says = (value: never, beside: Readonly<Record<string, unknown>>) => Constraint[];

/** Every key of `W` must be here, so a new one cannot go unsaid. */
export type Sayings<W> = Readonly<Record<keyof W, Says>>;

/** A key has this where it is part of what another key says. */
export const WITH_ANOTHER: Says = () => [];

export const isSet = (flag: boolean | string): boolean => /^(true|yes)$/i.test(String(flag));

/** It is something that `with` can narrow. A value without a key is for the key that `plain` gives. */
export interface Subject {
  readonly keys: Readonly<Record<string, Says>>;
  plain?(written: WrittenBound): string | undefined;
}

export interface Index {
  readonly letter: string;
  /** It is the last value, in LaTeX, where that is known. */
  readonly last?: string;
}

export interface Sign {
  readonly name: string;
  /** These are the subscripts of one value. */
  readonly indices: readonly Index[];
  /** A list has this, and so has a field after its repeat. It counts the subscripts of the whole. */
  readonly outer?: number;
  readonly decimals?: number;
  readonly isWord?: boolean;
}

/** These are the ends of something that has a name, with the notation of its place. */
export interface Ends {
  readonly low?: Term;
  readonly high: Term;
  readonly decimals: number;
  /** They are the outermost of several ranges. */
  readonly hasGaps?: boolean;
  readonly notation: Notation;
}

/** This is gathered from all of `input`. */
export interface Gathered {
  readonly inWords: boolean;
  readonly signature: Signature | undefined;
  /** A subscript takes none of these letters. */
  readonly taken: ReadonlySet<string>;
  readonly signs: Map<string, Sign>;
  readonly subjects: { readonly name: string; readonly subject: Subject; readonly said: Constraint[] }[];
  readonly ends: { readonly name: string; readonly ends: Ends }[];
  readonly unnamed: string[];
}

function nameInLatex(name: string): string {
  const [, letter, digits] = /^([a-z])_?(\d*)$/i.exec(name) ?? [];
  if (letter) return digits ? `${letter}_${script(digits)}` : letter;
  return /^[a-z\d]+$/i.test(name) ? `\\mathit{${name}}` : latexText("textit", name);
}

export function subscripted(name: string, subscripts: readonly string[]): string {
  const base = nameInLatex(name);
  if (subscripts.length === 0) return base;
  return `${/^._/.test(base) ? `{${base}}` : base}_${script(subscripts.join(","))}`;
}

const lettersOf = (indices: readonly Index[]): string[] => indices.map(({ letter }) => letter);
export const oneOfSign = ({ name, indices }: Sign): string => subscripted(name, lettersOf(indices));
export const wholeOfSign = ({ name, indices, outer }: Sign): string =>
  subscripted(name, lettersOf(indices.slice(0, outer)));

export function saidOf(keys: Subject["keys"], written: object): Constraint[] {
  const values = written as Record<string, never>;
  return Object.keys(keys).flatMap((key) =>
    values[key] === undefined ? [] : keys[key](values[key], values),
  );
}

export function narrowedBy(subject: Subject, written: WrittenBound): Constraint[] {
  if (typeof written !== "string" && !Array.isArray(written)) return saidOf(subject.keys, written);
  const key = subject.plain?.(written);
  return key === undefined ? [] : saidOf(subject.keys, { [key]: written });
}

export class Wording {
  readonly gathered: Gathered;
  readonly signs: Map<string, Sign>;
  /** A field here has these subscripts. */
  readonly indices: readonly Index[];
  /** Each explains a name, wherever that is used. */
  readonly notes: Map<string, string>;
  /** A round of the repeat around it is called this. */
  readonly round: string | undefined;

  constructor(gathered: Gathered, outer?: Wording, indices = outer?.indices ?? [], round = outer?.round) {
    this.gathered = gathered;
    this.signs = new Map(outer?.signs);
    this.notes = new Map(outer?.notes);
    this.indices = indices;
    this.round = round;
  }

  nested(indices = this.indices, round = this.round): Wording {
    return new Wording(this.gathered, this, indices, round);
  }

  /** What has no name is called by its kind, and the second such by its kind and 2. */
  nameFor(kind: string): string {
    const count = this.gathered.unnamed.filter((each) => each === kind).length;
    this.gathered.unnamed.push(kind);
    return count === 0 ? kind : `${kind}${count + 1}`;
  }

  /** It gives the subscripts with one more, which runs up to the size. */
  deeper(size: string | undefined, indices = this.indices, wanted?: string): Index[] {
    const isFree = (letter: string): boolean =>
      !this.gathered.taken.has(letter) && !lettersOf(indices).includes(letter);
    const letter = wanted ?? Array.from("ijktpq").find(isFree) ?? `i${"'".repeat(indices.length + 1)}`;
    return [
      ...indices,
      { letter, last: size === undefined || size.includes("..") ? undefined : this.latex(size) },
    ];
  }

  declare(sign: Sign): Sign {
    this.signs.set(sign.name, sign);
    this.gathered.signs.set(sign.name, sign);
    return sign;
  }

  /** It gives what `input` says of the subject, and keeps that for the subtasks. */
  subject(name: string, subject: Subject, written: object): Constraint[] {
    const said = saidOf(subject.keys, written);
    this.gathered.subjects.push({ name, subject, said });
    return said;
  }

  /** A placeholder may then ask for the ends by this name. */
  keepEnds(name: string, ends: Omit<Ends, "notation">): void {
    this.gathered.ends.push({ name, ends: { ...ends, notation: this.nested().#notation(new Set()) } });
  }

  keepRange(name: string, range: string, decimals = 0): void {
    const [low, high] = this.ends(range, decimals);
    this.keepEnds(name, { low, high, decimals });
  }

  term(text: string, decimals = 0, isCondition = false): Term {
    const isWord = (name: string): boolean => this.signs.get(name)?.isWord ?? false;
    return termOf(text, { decimals, isCondition, isWord: isCondition ? isWord : () => false });
  }

  ends(range: string, decimals = 0): [Term, Term] {
    const [low, high = low] = range.split("..").map((end) => this.term(end, decimals));
    return [low, high];
  }

  #previous(sign: Sign, first: Term | undefined, notes: Set<string>): string {
    const start = first ? asLatex(first, this.#notation(notes)) : "0";
    const letters = lettersOf(sign.indices);
    const at = (subscript: string): string => subscripted(sign.name, letters.with(-1, subscript));
    const note = letters.length > 0 && math(`${at("0")} = ${start}`);
    // One formula may give the same name two first values.
    if (note && ![...notes].some((other) => other !== note && other.startsWith(`$${at("0")} =`))) {
      notes.add(note);
      return at(`${letters.at(-1)}-1`);
    }
    const latex = `\\operatorname{prev}(${oneOfSign(sign)}${first ? `, ${start}` : ""})`;
    notes.add(`${math(latex)} is the ${math(nameInLatex(sign.name))} before (${math(start)} at first)`);
    return latex;
  }

  #notation(notes: Set<string>): Notation {
    const name = (written: string, first?: Term): string => {
      const [, call, own = written] = /^(\w+)\((.*)\)$/.exec(written) ?? [];
      const sign = this.signs.get(own) ?? { name: own, indices: call === "prev" ? this.indices : [] };
      if (call === "prev") return this.#previous(sign, first, notes);
      if (call === "len") return `\\lvert ${wholeOfSign(sign)} \\rvert`;
      if (call === "nodes") return `\\operatorname{nodes}(${wholeOfSign(sign)})`;
      if (call === "min" || call === "max") return `\\${call}(${wholeOfSign(sign)})`;
      if (call === "sum") {
        const over = sign.outer ? `_${script(lettersOf(sign.indices.slice(sign.outer)).join(","))}` : "";
        return `\\sum${over} ${oneOfSign(sign)}`;
      }
      const latex = call === "count" ? `\\#${latexText("texttt", own)}` : oneOfSign(sign);
      const note = call === "count" ? `${math(latex)} counts the earlier ${code(own)}` : this.notes.get(own);
      if (note) notes.add(note);
      return latex;
    };
    return { name, inWords: this.gathered.inWords };
  }

  latex(text: string, decimals = 0): string {
    return asLatex(this.term(text, decimals), this.#notation(new Set()));
  }

  /** `write` is given a way to turn terms into LaTeX, and the signs that this uses are explained. */
  say(write: (latex: (term: Term) => string) => Constraint["says"], indices = this.indices): Constraint {
    const notes = new Set<string>();
    const says = write((term) => asLatex(term, this.#notation(notes)));
    const ranges = indices.flatMap(({ letter, last }) => (last ? `1 \\le ${letter} \\le ${last}` : []));
    return { says, ranges, notes: [...notes] };
  }

  /** The sentence is for English, and the formula for any other language. */
  inWords(sentence: string, formula: string): string {
    return this.gathered.inWords ? sentence : math(formula);
  }

  between(middle: string, range: string, decimals = 0, indices = this.indices): Constraint {
    const ends = this.ends(range, decimals);
    return this.say(
      (latex) => ({ low: latex(ends[0]), middle, high: latex(ends[1]), isWhole: decimals === 0 }),
      indices,
    );
  }

  /** Where `input` states a size by other names, a subtask's bound on the size is one on those. */
  size(stated: string, written: string, otherwise: () => Constraint[]): Constraint[] {
    if (written === stated || stated.includes("..")) return otherwise();
    return this.term(stated).digits === undefined ? [this.between(this.latex(stated), written)] : [];
  }

  /** It gives words such as "$N$ nodes" and "from $1$ to $9$ nodes". */
  amount(range: string, latex: (term: Term) => string, noun: string, plural = `${noun}s`): string {
    const [low, high] = this.ends(range).map(latex);
    const count = low === high ? math(low) : `from ${math(low)} to ${math(high)}`;
    return `${count} ${low === high && low === "1" ? noun : plural}`;
  }

  conditions(text: string, indices = this.indices): Constraint[] {
    const decimals =
      4 * Math.max(0, ...(text.match(/\w+/g) ?? []).map((name) => this.signs.get(name)?.decimals ?? 0));
    return conjuncts(text).map((part) =>
      this.say((latex) => math(latex(this.term(part, decimals, true))), indices),
    );
  }
}
