// Which exercises of an assignment a file's name, or a heading, stands for.
import { dirname } from "node:path";
import { least } from "../../core/collections.ts";
import { stemOf } from "../../store/paths.ts";

export interface ExerciseNames {
  readonly id: string;
  readonly title: string;
  readonly label: string;
  /** It is the contest's `file`. */
  readonly glob?: string;
}

/**
 * A `name` is the exercise's own, as sum_v2.py has. A `label` is its letter or its number, as ex1.py has. A `hint` may be
 * there by chance, as in digit_sum.py or try1.py.
 */
export const STRENGTHS = ["name", "label", "hint"] as const;

export interface Naming {
  /** It is the exercise's place in the assignment. */
  readonly at: number;
  readonly strength: (typeof STRENGTHS)[number];
}

const oneOf = (words: string): RegExp => new RegExp(`^(${words.replaceAll(" ", "|")})$`);

const EXERCISE = oneOf(
  "e ex exo exer exercise exercice ejercicio exercicio esercizio aufgabe opgave oppgave uppgift zad zadanie задача задание " +
    "p pr prob problem problema q ques question t task part prog program",
);
/** The number after one of these is the whole sheet's, or a version's. */
const SHEET = oneOf(
  "hw homework lab assignment assign ps pset week sheet blatt tp practical v ver version copy untitled",
);
const DECORATION = oneOf("my sol solution main final new fixed corrected updated latest of");

function wordsOf(text: string): string[] {
  const plain = text.normalize("NFKD").replace(/\p{M}/gu, "");
  const words = plain.match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{L}+|\d+/gu) ?? [];
  return words.map((word) => word.toLowerCase().replace(/^0+(?=\d)/, ""));
}

const isNumber = (word: string): boolean => /^\d/.test(word);

/** People split words as they like, so only numbers are kept apart. */
function keyOf(words: readonly string[]): string {
  return words.join(" ").replace(/(?<!\d) | (?!\d)/g, "");
}

interface Span {
  readonly at: number;
  readonly from: number;
  readonly to: number;
}

/** Where the keys stand among the words. One that lies within a longer one does not count. */
function spansOf(words: readonly string[], keys: readonly (readonly string[])[]): Span[] {
  const spans = words.flatMap((_, from) =>
    words.slice(from).flatMap((__, length) => {
      const to = from + length + 1;
      const key = keyOf(words.slice(from, to));
      return keys.flatMap((own, at) => (own.includes(key) ? { at, from, to } : []));
    }),
  );
  return spans.filter(
    ({ from, to }) =>
      !spans.some((other) => other.from <= from && other.to >= to && other.to - other.from > to - from),
  );
}

const isFiller = (word: string): boolean =>
  isNumber(word) || [EXERCISE, SHEET, DECORATION].some((kind) => kind.test(word));

/** Students number the exercises as their sheet does. */
function numbersOf(exercises: readonly ExerciseNames[]): string[] {
  for (const key of ["label", "glob", "id"] as const) {
    const numbers = exercises.flatMap((each) => wordsOf(each[key] ?? "").findLast(isNumber) ?? []);
    if (new Set(numbers).size === exercises.length) return numbers;
  }
  return exercises.map((_, at) => String(at + 1));
}

/** A heading can be a whole paragraph, and its start names the exercise. */
const MOST_WORDS = 16;

/** It gives what reads a file's path, or with `isHeading` a heading. The student's own name in it says nothing. */
export function namer(
  exercises: readonly ExerciseNames[],
  student: string,
): (text: string, isHeading?: boolean) => Naming[] {
  const keysOf = (texts: readonly string[]): string[] => texts.map((text) => keyOf(wordsOf(text)));
  const isShort = (key: string): boolean => /^(.?|\d+)$/.test(key);
  const ownKeys = exercises.map(({ id, title, glob = "" }) => keysOf([id, title, stemOf(glob)]));
  // What several exercises are called, such as main, names none of them.
  const isShared = (key: string): boolean => ownKeys.filter((keys) => keys.includes(key)).length > 1;
  const names = ownKeys.map((keys) => keys.filter((key) => !isShort(key) && !isShared(key)));
  const numbers = numbersOf(exercises);
  const labels = exercises.map(({ label }, at) => [...keysOf([label]), numbers[at]]);
  const personal = wordsOf(student);

  function namingsIn(text: string): Naming[] {
    const words = wordsOf(text).slice(0, MOST_WORDS);
    const isBare = ({ from, to }: Span): boolean =>
      words.every((word, at) => (at >= from && at < to) || isFiller(word) || personal.includes(word));
    const named = spansOf(words, names);
    const exact = named.filter(isBare);
    if (exact.length > 0) return exact.map(({ at }) => ({ at, strength: "name" }));
    const marks = spansOf(words, labels).filter(({ from }) => !SHEET.test(words[from - 1] ?? ""));
    const follows = marks.filter(({ from }) => EXERCISE.test(words[from - 1] ?? ""));
    // In ex1_2, the 1 may be the sheet's number, or the 2 a version's.
    const second = marks.find(
      ({ from }) => from === follows.at(0)?.to && isNumber(words[from - 1]) && isNumber(words[from]),
    );
    if (second) return [follows[0], second].map(({ at }) => ({ at, strength: "hint" }));
    const plain =
      follows.length > 0 ? follows.slice(0, 1) : marks.filter(({ from, to }) => to - from === words.length);
    const hints = named.length > 0 || plain.length > 0 ? named : marks.slice(-1);
    const agree = named.length === 0 || named.some(({ at }) => at === plain.at(0)?.at);
    return agree && plain.length > 0
      ? [{ at: plain[0].at, strength: "label" }]
      : [...plain, ...hints].map(({ at }) => ({ at, strength: "hint" }));
  }

  return (text, isHeading = false) => {
    if (isHeading) return namingsIn(text);
    // A browser numbers a second download, as in sum (1).py.
    const steps = [stemOf(text), ...dirname(text).split("/").toReversed()]
      .map((step) => step.replace(/\.zip$/i, "").replace(/ ?\(\d+\)$/, ""))
      .filter((step) => keyOf(wordsOf(step)) !== keyOf(personal));
    const found = steps.map(namingsIn).filter(({ length }) => length > 0);
    const [best = []] = least(found, ([{ strength }]) => STRENGTHS.indexOf(strength));
    const own = [...new Map(best.map((each) => [each.at, each])).values()];
    // In sum/ex2.py, the folder may be named after the sheet's first exercise, or the file after nothing.
    const doubt =
      found[0] !== best && found[0]?.find(({ at, strength }) => strength === "label" && at !== own[0].at);
    return doubt
      ? [...own.map(({ at }): Naming => ({ at, strength: "label" })), { ...doubt, strength: "hint" }]
      : own;
  };
}
