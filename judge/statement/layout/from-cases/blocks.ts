// A block says only how many lines it takes. What stands on them is decided afterwards, from all its rows at once.
import { call, named, number, type Term } from "../../formula/term.ts";

/** With no `times`, it is one line. With no `of`, a round is one line. */
export interface Block {
  readonly id: number;
  /** "rest" takes all the lines that are left. */
  readonly times?: Count | "rest";
  readonly of?: readonly Block[];
}

/** These are the single lines whose numbers a count may use, the latest first. */
export interface Seen {
  readonly id: number;
  readonly tokens: readonly string[];
  readonly before?: Seen;
}

export interface Row extends Seen {
  /** This is the number of its round, from 1. */
  readonly round: number;
}

export interface Cursor {
  readonly lines: readonly (readonly string[])[];
  readonly at: number;
  readonly seen?: Seen;
}

export interface Count {
  readonly term: Term;
  /** The less usual the term, the more it costs. */
  readonly cost: number;
  readonly uses: readonly Place[];
  readonly of: (seen?: Seen, round?: number) => number;
}

/** A place is a token of a line. Until the layout is named, a slot is called after its place. */
export interface Place {
  readonly id: number;
  readonly column: number;
}

export const nameOf = ({ id, column }: Place): string => `${id}.${column}`;
export const roundOf = (id: number): string => `${id}.round`;

export const constant = (value: number, cost: number): Count => ({
  term: number(value),
  cost,
  uses: [],
  of: () => value,
});

function valueAt({ id, column }: Place, seen?: Seen): number {
  while (seen && seen.id !== id) seen = seen.before;
  return Number(seen?.tokens[column]);
}

const [ONE, TWO] = [number(1), number(2)];
const OF_ONE: readonly [cost: number, (n: Term) => Term, (n: number) => number][] = [
  [0, (n) => n, (n) => n],
  [1.2, (n) => call("-", n, ONE), (n) => n - 1],
  [2.4, (n) => call("+", n, ONE), (n) => n + 1],
  [2.3, (n) => call("*", TWO, n), (n) => 2 * n],
  [3.2, (n) => call("*", number(3), n), (n) => 3 * n],
  [3.3, (n) => call("^", TWO, n), (n) => 2 ** n],
  [3.5, (n) => call("+", call("*", TWO, n), ONE), (n) => 2 * n + 1],
  [3.6, (n) => call("-", n, TWO), (n) => n - 2],
  [3.6, (n) => call("*", n, n), (n) => n * n],
  [3.8, (n) => call("-", call("*", TWO, n), ONE), (n) => 2 * n - 1],
  [3.8, (n) => call("-", call("^", TWO, n), ONE), (n) => 2 ** n - 1],
  [3.8, (n) => call("/", call("*", n, call("-", n, ONE)), TWO), (n) => (n * (n - 1)) / 2],
];
const OF_TWO: readonly [cost: number, operator: string, (n: number, m: number) => number][] = [
  [3, "*", (n, m) => n * m],
  [3.4, "+", (n, m) => n + m],
];

/** These are the counts that can be made of the numbers at some places, and use one from `from` on. */
export function countsOf(places: readonly Place[], from = 0): Count[] {
  return places.flatMap((place, index) => {
    if (index < from) return [];
    const name = named(nameOf(place));
    const alone = OF_ONE.map(([cost, term, of]): Count => ({
      term: term(name),
      cost,
      uses: [place],
      of: (seen) => of(valueAt(place, seen)),
    }));
    const paired = places.slice(Math.max(0, index - 2), index).flatMap((other) =>
      OF_TWO.map(([cost, operator, of]): Count => ({
        term: call(operator, named(nameOf(other)), name),
        cost,
        uses: [other, place],
        of: (seen) => of(valueAt(other, seen), valueAt(place, seen)),
      })),
    );
    return [...alone, ...paired];
  });
}

/** These are the lengths of a triangle's rows: i, and `times` + 1 - i. */
export function countsOfRound({ id, times }: Block): Count[] {
  const index = named(roundOf(id));
  const rising: Count = { term: index, cost: 2.5, uses: [], of: (_, round = 0) => round };
  if (typeof times !== "object") return times ? [rising] : [];
  const { term } = times;
  const isOneLess = term.kind === "call" && term.operator === "-" && term.operands[1] === ONE;
  const falling: Count = {
    ...rising,
    term: call("-", isOneLess ? term.operands[0] : call("+", term, ONE), index),
    of: (seen, round = 0) => times.of(seen) + 1 - round,
  };
  return [rising, falling];
}

/** So many rows of a block are enough to tell what stands on them. */
const MOST_ROWS = 300;

/** A walk gathers the rows of each block, over all the texts. */
export class Walk {
  readonly rows = new Map<Block, Row[]>();
  /** These are the numbers of rounds that each repeat was seen with. */
  readonly rounds = new Map<Block, number[]>();
  steps = 0;

  /** It gives the cursor after the block, or nothing if the text has not the lines for it. */
  over(block: Block, cursor: Cursor): Cursor | undefined {
    const { lines, seen } = cursor;
    const { times, of } = block;
    this.steps++;
    if (times === undefined) {
      // The line of an empty list may be missing at the end.
      return {
        lines,
        at: Math.min(cursor.at + 1, lines.length),
        seen: this.take(block, cursor, cursor.at, 1),
      };
    }
    const count = times === "rest" ? lines.length - cursor.at : times.of(seen);
    if (!Number.isInteger(count) || count < 0 || cursor.at + count > lines.length) return undefined;
    let { at } = cursor;
    let round = 0;
    if (!of) {
      for (let row = 0; row < Math.min(count, MOST_ROWS); row++) this.take(block, cursor, at + row, row + 1);
      at += round = count;
    }
    for (; of && (times === "rest" ? at < lines.length : round < count); round++) {
      let inner: Cursor | undefined = { lines, at, seen };
      for (const next of of) inner &&= this.over(next, inner);
      if (!inner) return undefined;
      at = inner.at;
    }
    add(this.rounds, block, round);
    return { lines, at, seen };
  }

  private take(block: Block, { lines, seen }: Cursor, at: number, round: number): Row {
    const row = { id: block.id, tokens: lines[at] ?? [], before: seen, round };
    this.steps++;
    add(this.rows, block, row);
    return row;
  }
}

export function add<K, V>(groups: Map<K, V[]>, key: K, value: V): void {
  const group = groups.get(key);
  if (group) group.push(value);
  else groups.set(key, [value]);
}
