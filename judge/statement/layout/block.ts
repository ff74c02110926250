// This reads a block that shows the format, such as `N`, then `A_1 A_2 … A_N`.
import { isSame, namesIn, plus, show, split, valueOf } from "../formula/arithmetic.ts";
import { FormulaParser } from "../formula/parse.ts";
import { wordsOf } from "../formula/sentence.ts";
import { call, named, number, type Term } from "../formula/term.ts";
import { tokensOf, type Token } from "../formula/tokens.ts";
import type { Layout, Part, Slot } from "./layout.ts";
import {
  runBetween,
  withoutSubscripts,
  withPlainSubscripts,
  withTwoSubscripts,
  type Name,
  type Run,
} from "./series.ts";

/** An entry is a name, a series of names, or a literal. */
interface Entry {
  readonly term?: Name;
  readonly run?: Run;
  readonly isJoined?: boolean;
  readonly literal?: string;
  /** These entries come again and again on one line. */
  readonly group?: readonly Entry[];
}

interface Row {
  readonly entries: readonly Entry[];
  readonly words: string;
}

/** It is a row, or rows that come again and again. */
type Stretch =
  | Row
  | {
      readonly rows: readonly Stretch[];
      readonly last: readonly Stretch[];
      readonly run: Run;
      readonly words: string;
    };

const DOTS = "…";
const MOST_ROWS = 100;
const MOST_CHARACTERS = 5000;

/** A cell is an entry before the series have been found. Dots have no term. */
type Cell = Entry & { readonly isDots?: boolean };

function cellsOf(tokens: readonly Token[]): Cell[] {
  const parser = new FormulaParser(tokens);
  const cells: Cell[] = [];
  while (parser.at < tokens.length) {
    const { kind, text, isSpaced } = tokens[parser.at];
    const isJoined = !isSpaced && cells.length > 0;
    const term = kind === "name" || kind === "word" ? parser.symbol() : undefined;
    if (term?.kind === "name") cells.push({ term, isJoined });
    else if (parser.at++ >= 0 && !/^[,|{}]$/.test(text))
      cells.push(text === DOTS ? { isDots: true, isJoined } : { literal: text, isJoined });
  }
  return cells;
}

const isPair = (cell: Cell): boolean =>
  cell.term?.subscripts.length === 1 && /^[01\p{L}][01]$|^[a-z]\*?1$/iu.test(show(cell.term.subscripts[0]));

/** It finds the things before and after `at` that are alike, in groups of the least size that fits. */
function around<T>(
  things: readonly T[],
  at: number,
  runOf: (a: T, b: T) => Run | undefined,
): { start: number; size: number; end: number; run: Run } | undefined {
  for (let size = 1; size <= Math.min(at, things.length - at - 1); size++) {
    const between = (a: number, b: number): Run | undefined => {
      const runs = Array.from({ length: size }, (_, step) =>
        a >= 0 && b + step < things.length ? runOf(things[a + step], things[b + step]) : undefined,
      );
      return runs.every((run) => run !== undefined) ? runs[0] : undefined;
    };
    const { place } = between(at - size, at + 1) ?? {};
    if (place === undefined) continue;
    let [start, last] = [at - size, at + 1];
    const isStep = (a: number, b: number): boolean => {
      const run = between(a, b);
      return run?.place === place && (valueOf(run.count) === 2n || isNextOf(run.count));
    };
    while (isStep(start - size, start)) start -= size;
    while (isStep(last, last + size)) last += size;
    return { start, size, end: last + size, run: between(start, last) as Run };
  }
  return undefined;
}

/** From N-1 to N there are two. */
function isNextOf(count: Term): boolean {
  const { stem, offset } = split(count);
  if (stem?.kind !== "call" || stem.operator !== "-") return false;
  const to = split(stem.operands[0]);
  return isSame(to.stem, stem.operands[1]) && to.offset + offset === 2n;
}

const runOfEntries = (a: Entry, b: Entry): Run | undefined => a.term && b.term && runBetween(a.term, b.term);

function entriesOf(cells: readonly Cell[]): Entry[] {
  let at = cells.findIndex(({ isDots }) => isDots);
  let all = cells;
  // A few numbered names of one letter are a series too, though they need no dots.
  const isSpelt =
    at < 0 &&
    cells.length > 2 &&
    cells
      .slice(1)
      .every((cell, before) => valueOf(runOfEntries(cells[before], cell)?.count ?? named("")) === 2n);
  if (isSpelt && (cells.length > 4 || cells[1].isJoined || cells[0].term?.subscripts.length === 2))
    [all, at] = [cells.toSpliced(-1, 0, { isDots: true }), cells.length - 1];
  if (at < 0) return [...cells];
  const found = around(all, at, runOfEntries);
  if (!found) return [...all];
  const { start, size, end, run } = found;
  const isJoined =
    all
      .slice(start + 1, end)
      .some((cell, before) => cell.isJoined && cell.term && all[start + before].term) ||
    (all[at].isJoined && all[at + 1].isJoined);
  const series =
    size > 1
      ? { group: all.slice(start, start + size), term: all[start].term, run }
      : { term: all[start].term, run, isJoined };
  return [...all.slice(0, start), series, ...entriesOf(all.slice(end))];
}

function runOfStretches(a: Stretch, b: Stretch): Run | undefined {
  if ("rows" in a || "rows" in b)
    return "rows" in a && "rows" in b ? runOfStretches(a.rows[0], b.rows[0]) : undefined;
  const stems = (row: Row): string =>
    [...new Set(row.entries.map(({ term, literal }) => term?.name ?? literal))].join();
  const at = a.entries.findIndex(({ term }) => (term?.subscripts.length ?? 0) > 0);
  return stems(a) === stems(b) && at >= 0 && b.entries[at]
    ? runOfEntries(a.entries[at], b.entries[at])
    : undefined;
}

const isDotted = (stretch: Stretch): boolean => "entries" in stretch && stretch.entries.length === 0;

function stretchesOf(rows: readonly Stretch[]): Stretch[] {
  const isSpelt = (from: number): boolean =>
    [0, 1].every(
      (step) =>
        rows[from + step + 1] &&
        valueOf(runOfStretches(rows[from + step], rows[from + step + 1])?.count ?? named("")) === 2n,
    );
  for (let at = 0; at < rows.length; at++) {
    const found = isDotted(rows[at]) ? around(rows, at, runOfStretches) : undefined;
    if (!found) continue;
    const { start, size, end, run } = found;
    const [first, last] = [rows.slice(start, start + size), rows.slice(end - size, end)];
    const words = [...first, { words: DOTS }, ...last].map((each) => each.words).join(" / ");
    return stretchesOf(rows.toSpliced(start, end - start, { rows: first, last, run, words }));
  }
  const spelt = rows.findIndex((_, from) => isSpelt(from));
  if (spelt >= 0 && !rows.some(isDotted))
    return stretchesOf(rows.toSpliced(spelt + 2, 0, { entries: [], words: DOTS }));
  // Dots between two rounds of several rows are left over once the inner ones have been found.
  return rows.filter((row) => !isDotted(row));
}

class Namer {
  readonly known: Set<string>;

  constructor(known: Iterable<string>) {
    this.known = new Set(known);
  }

  #length(term: Term): Term {
    return withoutSubscripts(term, (name) => this.known.has(name));
  }

  /** The subscripts that run are no part of a name. Nor is a test's own i, unless it tells S_i from its twin S_j. */
  #name({ name, subscripts }: Name, places: readonly number[], isTwin = false): string {
    const own = subscripts.filter(
      (each, at) =>
        !places.includes(at) &&
        (isTwin || !/^[ijk]$/.test(show(each))) &&
        !(each.kind === "name" && each.subscripts.length > 0),
    );
    const whole = [name, ...own.map(show)].join("_").replace(/\W/g, "");
    this.known.add(whole);
    return whole;
  }

  /** Where the first and the last round differ in a length, it depends on the round. */
  #lengthIn(entry: Entry, last: Entry | undefined, outer: Run | undefined): Term {
    const [own, other] = [entry, last].map((each) => each?.run && this.#length(each.run.count));
    const length = own ?? named("");
    if (!outer || !last || isSame(own, other)) return length;
    const [from, to] = [split(length), split(other ?? number(1))];
    if (!from.stem && to.stem) return plus(named("i"), (own ? from.offset : 1n) - 1n);
    return from.stem && !to.stem ? call("-", plus(length, 1), named("i")) : length;
  }

  #row({ entries, words }: Row, last: Stretch | undefined, runs: readonly Run[]): Part {
    const places = runs.map(({ place }) => place);
    const [{ group, run }] = entries;
    if (group && run && entries.length === 1)
      return {
        kind: "repeat",
        times: this.#length(run.count),
        oneLine: true,
        of: [this.#row({ entries: group, words: "" }, undefined, [...runs, run])],
        words,
      };
    const lasts = last && "entries" in last ? last.entries : [];
    const slots = entries.map((entry, at): Slot => {
      const { term, literal = DOTS } = entry;
      // The first row of a triangle has one entry, and no dots.
      const series = entry.run
        ? entry
        : lasts.length === entries.length && lasts[at].run
          ? lasts[at]
          : undefined;
      if (!term) return { kind: "literal", text: literal };
      if (!series?.run)
        return {
          kind: "value",
          name: this.#name(
            term,
            places,
            entries.some((other) => other !== entry && other.term?.name === term.name && runs.length === 0),
          ),
        };
      const length = entry.run ? this.#lengthIn(entry, lasts[at], runs.at(-1)) : named("i");
      const name = this.#name(term, [...places, series.run.place]);
      // In S_1…S_{|S|}, nothing that comes before tells the length.
      const isOpen = namesIn(length).some((each) => each === name || !(this.known.has(each) || each === "i"));
      if (isOpen) return series.isJoined ? { kind: "value", name } : { kind: "list", name };
      return series.isJoined
        ? { kind: "string", name, length }
        : { kind: "list", name, length, first: series.run.first };
    });
    return { kind: "line", slots, words };
  }

  parts(stretches: readonly Stretch[], lasts: readonly Stretch[] = [], runs: readonly Run[] = []): Part[] {
    return stretches.map((stretch, at) => {
      if ("entries" in stretch) return this.#row(stretch, lasts[at], runs);
      const { rows, last, run, words } = stretch;
      const times = this.#length(run.count);
      const of = this.parts(rows, last, [...runs, run]).map((part) =>
        part.kind === "line" ? { ...part, words: "" } : part,
      );
      const lengths = of
        .flatMap((part) => (part.kind === "line" ? part.slots : []))
        .flatMap((slot) => ("length" in slot && slot.length ? namesIn(slot.length) : []));
      return {
        kind: "repeat",
        times,
        first: run.first,
        ...(lengths.includes("i") && { index: "i" }),
        of,
        words,
      };
    });
  }
}

/** `known` are the names of the blocks around it. */
export function layoutOfBlock(block: string, known: Iterable<string> = []): Layout {
  const lines = withPlainSubscripts(block.slice(0, MOST_CHARACTERS))
    .split(/\n|\\\\/)
    .slice(0, MOST_ROWS)
    .map((line) => tokensOf(`$${line.replaceAll("$", "")}$`))
    .filter((tokens) => tokens.length > 0);
  const cells = lines.map((tokens) =>
    tokens.every(({ text }) => /^[…:.|・]$/.test(text)) ? [] : cellsOf(tokens),
  );
  const firsts = cells
    .flat()
    .filter((cell, _, all) => cell === all.find(({ term }) => term?.name === cell.term?.name));
  const paired = new Set(firsts.filter(isPair).map(({ term }) => term?.name));
  const rows = cells.map((row, at) => ({
    entries: entriesOf(
      row.map((cell) =>
        cell.term && paired.has(cell.term.name) ? { ...cell, term: withTwoSubscripts(cell.term) } : cell,
      ),
    ),
    words: wordsOf(lines[at]),
  }));
  // A row for the i-th round, between dots, adds nothing.
  const isBetweenDots = (at: number): boolean =>
    [rows[at - 1], rows[at + 1]].every((row) => row && isDotted(row));
  const telling = rows.filter(
    ({ entries }, at) =>
      !(isBetweenDots(at) && entries.some(({ term }) => term?.subscripts.some((each) => show(each) === "i"))),
  );
  return new Namer(known).parts(
    stretchesOf(telling.filter((row, at) => !(isDotted(row) && (at === 0 || isDotted(telling[at - 1]))))),
  );
}
