// What may stand on a line, given every row that it has in the texts. A cost is about the length of a description.
import { named } from "../../formula/term.ts";
import type { Part, Slot } from "../layout.ts";
import { add, constant, countsOf, nameOf, type Count, type Place, type Row } from "./blocks.ts";

export interface Guess {
  readonly part: Part;
  readonly cost: number;
  /** Later counts may use the numbers at these places. */
  readonly places: readonly Place[];
  readonly uses: readonly Place[];
}

/** What the lines before say of this one. */
export interface Known {
  readonly counts: readonly Count[];
  readonly costOf: (count: Count) => number;
}

const LINE = 1;
const VALUE = 0.6;
const MOST_VALUES = 12;
const MOST_BEFORE_LIST = 3;
const MOST_FORMS = 9;
/** A column of both words and numbers is most likely two things taken for one. */
const MIXED = 4;

const isNumber = (token: string): boolean => /^[-+]?\d+(\.\d+)?$/.test(token);
const isCount = (token: string): boolean => /^(0|[1-9]\d{0,6})$/.test(token);
const line = (slots: readonly Slot[]): Part => ({ kind: "line", slots, words: "" });

/** So much is paid for counts that nothing explains. It grows with their number, as a rule that fits them all is then no chance. */
export const unexplained = (counts: number): number => 3 + 1.5 * Math.min(counts, 20);

/** The cheapest guess comes first. There is always one. */
export function guessLine(rows: readonly Row[], known: Known): Guess[] {
  // Only free text may have two spaces together.
  if (rows.some(({ tokens }) => tokens.includes(""))) return [guessFree(rows)];
  const guesses = [...guessSlots(rows, known, 0, ""), ...guessForms(rows, known), guessFree(rows)];
  return guesses.toSorted((a, b) => a.cost - b.cost);
}

/** These have values from the column `from` on, and then perhaps a list. `form` keeps the names of a query's forms apart. */
function guessSlots(rows: readonly Row[], known: Known, from: number, form: string): Guess[] {
  const { id } = rows[0];
  const widths = new Set(rows.map(({ tokens }) => tokens.length));
  const least = Math.min(...widths);
  const isEven = widths.size === 1;
  const guesses: Guess[] = [];
  const slots: Slot[] = [];
  const places: Place[] = [];
  const uses: Place[] = [];
  let cost = LINE;
  let { counts } = known;
  for (let column = from; ; column++) {
    const name = form + nameOf({ id, column });
    if (column - from <= MOST_BEFORE_LIST) {
      const lengths = (form ? countsInForm(places, form) : counts).filter((count) =>
        rows.every((row) => count.of(row, row.round) === row.tokens.length - column),
      );
      if (isEven && column === from && least - column > 4) lengths.push(constant(least - column, 4));
      const length = cheapest(lengths, known);
      if (length) {
        const chance = isEven ? chanceOf(least - column, length, rows) : 0;
        const isAfterOthers =
          column > from && length.uses.every((place) => place.id !== id || place.column < column - 1);
        const mixed = mixture(rows.flatMap(({ tokens }) => tokens.slice(column, column + 20)));
        guesses.push({
          part: line([...slots, { kind: "list", name, length: length.term }]),
          cost:
            cost +
            VALUE +
            known.costOf(length) +
            chance +
            mixed +
            (isAfterOthers ? 2 : column > from ? 0.5 : 0),
          places: [...places],
          uses: [...uses, ...length.uses],
        });
      }
    }
    if (column === least && isEven) guesses.push({ part: line(slots), cost, places, uses });
    if (column === least || column === (isEven ? MOST_VALUES : from + MOST_BEFORE_LIST)) return guesses;

    const tokens = rows.map((row) => row.tokens[column]);
    const length = lengthOfWords(rows, column, { ...known, counts });
    slots.push(length ? { kind: "string", name, length: length.term } : { kind: "value", name });
    uses.push(...(length?.uses ?? []));
    cost += length ? VALUE / 2 : VALUE + mixture(tokens);
    if (length || !tokens.every(isCount)) continue;
    places.push({ id, column });
    if (!form && column < MOST_BEFORE_LIST) counts = [...counts, ...countsOf(places, places.length - 1)];
  }
}

/** A few values in every row match some count by chance too often, and most of all in the rows of a repeat. */
function chanceOf(width: number, { cost, uses }: Count, rows: readonly Row[]): number {
  if (uses.length === 0) return 0;
  const isRepeated = rows.some(({ round }) => round > 1);
  const isOwn = uses.some(({ id }) => id === rows[0].id);
  return (
    ([9, 3, isRepeated ? 1.3 : 0.5, isRepeated ? 1.3 : 0.7, isRepeated ? 1.6 : 0.7][width] ?? 0) +
    (isOwn ? 1.2 : 0) +
    (width < 6 ? cost : 0)
  );
}

/** In a form, the count of a list stands just before it. */
function countsInForm(places: readonly Place[], form: string): Count[] {
  return places.slice(-1).map((place) => ({
    ...countsOf([place])[0],
    term: named(form + nameOf(place)),
  }));
}

function cheapest(counts: readonly Count[], { costOf }: Known): Count | undefined {
  return counts.toSorted((a, b) => costOf(a) - costOf(b))[0];
}

function mixture(tokens: readonly string[]): number {
  return tokens.some(isNumber) && !tokens.every(isNumber) ? MIXED : 0;
}

function lengthOfWords(rows: readonly Row[], column: number, known: Known): Count | undefined {
  const words = rows.map(({ tokens }) => tokens[column]);
  const sizes = new Set(words.map((word) => word.length));
  const longest = Math.max(...sizes);
  // Numbers are short, so they often have as many digits as a small count says.
  const evidence = words.every((word) => isNumber(word) && !/^0\d/.test(word))
    ? longest + 2 * sizes.size + (words.every((word) => /^[01]+$/.test(word)) ? 2 : 0) - 7
    : longest + 2 * sizes.size - 4;
  if (evidence < 0) return undefined;
  const fits = (count: Count): boolean =>
    rows.every((row, at) => count.of(row, row.round) === words[at].length);
  return cheapest(
    known.counts.filter((count) => 2 * count.cost <= evidence && fits(count)),
    known,
  );
}

/** Queries are told apart by their first token: a digit, or a word. */
function guessForms(rows: readonly Row[], known: Known): Guess[] {
  const groups = new Map<string, Row[]>();
  for (const row of rows) {
    const [first = ""] = row.tokens;
    if (!/^(\d|\D{1,16})$/.test(first) || groups.size > MOST_FORMS) return [];
    add(groups, first, row);
  }
  if (groups.size < 2 || rows.every((row) => row.round === 1) || groups.size === rows.length) return [];
  const forms: Part[][] = [];
  let cost = 1.5 + mixture([...groups.keys()]);
  for (const [text, group] of [...groups].toSorted(([a], [b]) => (a < b ? -1 : 1))) {
    const [best] = guessSlots(group, known, 1, `${text}:`).toSorted((a, b) => a.cost - b.cost);
    if (best?.part.kind !== "line") return [];
    forms.push([line([{ kind: "literal", text }, ...best.part.slots])]);
    cost += best.cost - LINE / 2;
  }
  // "1 x" and "2 l r" are also a count and its list, but a count would not keep to 1 and 2 for long.
  const isNoCount = rows.length >= 5 && groups.size === 2 && groups.has("1") && groups.has("2");
  const isUneven = rows.some(({ tokens }) => tokens.length !== rows[0].tokens.length);
  const part: Part = { kind: "oneOf", forms, words: "" };
  return [{ part, cost: isNoCount && isUneven ? cost - 2 : cost, places: [], uses: [] }];
}

function guessFree(rows: readonly Row[]): Guess {
  const name = nameOf({ id: rows[0].id, column: 0 });
  const numeric = rows.filter(({ tokens }) => tokens.every(isNumber)).length;
  const slot: Slot = { kind: numeric === rows.length ? "list" : "text", name };
  const hasText = rows.some(({ tokens }) => tokens.length > 1 && !tokens.some(isNumber));
  // Sentences have any number of words, so there is little to explain.
  const cost =
    numeric === 0 && hasText ? 3.5 : 2 + unexplained(rows.length) + (numeric % rows.length ? MIXED : 0);
  return { part: line([slot]), cost: LINE + cost, places: [], uses: [] };
}
