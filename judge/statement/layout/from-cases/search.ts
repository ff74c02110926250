// A search for the shortest description that takes every line of some texts, cheapest first.
import { sumOf } from "../../../core/collections.ts";
import type { Layout, Part } from "../layout.ts";
import { constant, countsOf, countsOfRound, nameOf, roundOf, Walk } from "./blocks.ts";
import type { Block, Count, Cursor, Place, Row } from "./blocks.ts";
import { guessLine, unexplained } from "./lines.ts";

/** A draft describes the first blocks of the texts. */
export interface Draft {
  readonly layout: Layout;
  readonly cost: number;
  readonly places: readonly Place[];
  /** These are made of the numbers at `places`. */
  readonly counts: readonly Count[];
  readonly used: readonly Place[];
}

interface State extends Draft {
  readonly blocks: readonly Block[];
  readonly cursors: readonly Cursor[];
}

const REPEAT = 0.8;
const ROUND_OF_LINES = 1.5;
const MOST_FOR_LINE = 8.5;
const MOST_PLACES = 10;
const MOST_GUESSES = 3;
/** So many drafts that end at the same lines are carried on. */
const MOST_ALIKE = 3;
/** A draft that costs so much more than the best is not worth having. */
const SLACK = 2;
const LEAST_NESTED = 8;
/** This is about the number of rows that a search may look at. */
const WORK = 20_000;
/** By depth: the blocks of a draft, the drafts that are carried on, and the blocks before rounds of several lines. */
const LIMITS = [
  { blocks: 14, states: 150, nesting: 5 },
  { blocks: 6, states: 16, nesting: 3 },
  { blocks: 3, states: 6, nesting: 0 },
];

const byCost = (a: Draft, b: Draft): number => a.cost - b.cost;
const isDone = ({ cursors }: State): boolean => cursors.every(({ lines, at }) => at === lines.length);
const endOf = ({ cursors }: State): string => cursors.map(({ at }) => at).join();

/** It guesses what the lines that are left will cost. Texts that are out of step will need more than others. */
function ahead({ cursors }: State): number {
  const left = sumOf(cursors, ({ lines, at }) => Math.log2(1 + lines.length - at)) / cursors.length;
  const widths = new Set(cursors.map(({ lines, at }) => lines[at]?.length));
  return 3 * left + (widths.size > 1 ? 1 : 0);
}

export class Search {
  private ids = 0;
  private work = 0;
  private best = Infinity;
  private deepest = 0;

  drafts(texts: readonly Cursor["lines"][]): Draft[] {
    const cursors = texts.map((lines) => ({ lines, at: 0 }));
    const start: State = { layout: [], cost: 0, places: [], counts: [], used: [], blocks: [], cursors };
    if (isDone(start)) return [start];
    // Rounds of several lines take much work, so each shallower search first sets the cost to beat.
    const states = LIMITS.flatMap((_, deepest) => {
      [this.deepest, this.work] = [deepest, WORK];
      return this.explore(start, 0);
    });
    return states.filter(isDone).toSorted(byCost);
  }

  /** It gives every state that it came to. */
  private explore(start: State, depth: number): State[] {
    const limits = LIMITS[depth];
    const reached: State[] = [];
    const alike = new Map<string, number>();
    const open = [{ state: start, rank: 0, nests: false }];
    for (let taken = 0; taken < limits.states && open.length > 0 && this.work > 0;) {
      const { state, rank, nests } = open.shift()!;
      if (
        state.cost + (nests ? LEAST_NESTED + (state.blocks.length > 0 ? 0 : unexplained(1)) : 1) >
          this.best + SLACK ||
        state.blocks.length >= limits.blocks
      )
        continue;
      if (!nests) {
        const rivals = alike.get(endOf(state)) ?? 0;
        if (rivals >= MOST_ALIKE) continue;
        alike.set(endOf(state), rivals + 1);
        if (depth < this.deepest && rivals === 0 && state.blocks.length < limits.nesting)
          open.push({ state, rank, nests: true });
      }
      taken++;
      const blocks = nests ? this.nestedBlocks(state, depth) : this.flatBlocks(state, depth);
      for (const next of blocks.flatMap((block) => this.extend(state, block))) {
        reached.push(next);
        if (!isDone(next))
          open.push({ state: next, rank: next.cost + (depth ? 0 : ahead(next)), nests: false });
        else if (depth === 0) this.best = Math.min(this.best, next.cost);
      }
      open.sort((a, b) => a.rank - b.rank);
    }
    return reached;
  }

  private flatBlocks(state: State, depth: number): Block[] {
    // A round starts with a line of its own.
    if (depth > 0 && state.blocks.length === 0) return [{ id: this.ids++ }];
    const rest = depth === 0 ? (["rest"] as const) : [];
    const counts = state.counts.filter(({ cost }) => depth === 0 || cost < 2.5);
    return [undefined, ...counts, ...fixedCounts(state.cursors), ...rest].map((times) => ({
      id: this.ids++,
      times,
    }));
  }

  private nestedBlocks(state: State, depth: number): Block[] {
    const counts = state.counts.filter(
      ({ cost, of }) =>
        cost === 0 && state.cursors.every(({ lines, at, seen }) => at + of(seen) <= lines.length),
    );
    const outer =
      depth + state.blocks.length === 0 ? (["rest"] as const) : state.blocks.length > 0 ? counts : [];
    const bodies = outer.length > 0 ? this.bodies(state, depth) : [];
    return outer.flatMap((times) => bodies.map((of) => ({ id: this.ids++, times, of })));
  }

  /** A round of several lines is like the start of a text, so the same search suggests them from the first round. */
  private bodies(state: State, depth: number): (readonly Block[])[] {
    const cursors = state.cursors.filter(({ lines, at }) => at < lines.length);
    const states = this.explore(
      { ...state, cost: state.cost + REPEAT + ROUND_OF_LINES, blocks: [], cursors },
      depth + 1,
    ).toSorted(byCost);
    return [...new Set(states.map(({ blocks }) => blocks))]
      .filter((blocks) => blocks.length > 1)
      .slice(0, 50);
  }

  private extend(state: State, block: Block): State[] {
    const walk = new Walk();
    const cursors: Cursor[] = [];
    const least = state.cost + (typeof block.times === "object" ? block.times.cost + REPEAT : 0) + 1;
    if (least > this.best + SLACK || (this.work < 0 && block.of)) return [];
    for (const cursor of state.cursors) {
      const next = walk.over(block, cursor);
      if (!next) break;
      cursors.push(next);
    }
    this.work -= walk.steps / 10;
    if (cursors.length < state.cursors.length) return [];
    const blocks = [...state.blocks, block];
    return this.describe(state, block, walk).map((draft) => ({ ...draft, blocks, cursors }));
  }

  private describe(draft: Draft, block: Block, walk: Walk): Draft[] {
    const { times, of } = block;
    if (times === undefined) return this.withLine(draft, block, walk);
    const count = times === "rest" ? undefined : times;
    const rounds = walk.rounds.get(block) ?? [];
    const isKnown = count?.uses.every((place) => has(draft.places, place)) ?? true;
    // One round is no sign of a repeat.
    if (!isKnown || rounds.every((each) => each < (count?.cost === 0 ? 1 : 2))) return [];
    const chance = rounds.every((each) => each < 2) ? 1.5 : isNodes(count, walk.rows.get(block)) ? 0.2 : 0;
    const cost = REPEAT + chance + (count ? costOf(count, draft) : 1 + unexplained(rounds.length));
    const start = {
      ...draft,
      layout: [],
      cost: draft.cost + cost,
      used: [...draft.used, ...(count?.uses ?? [])],
    };
    let bodies = of ? [{ ...start, cost: start.cost + ROUND_OF_LINES }] : this.withLine(start, block, walk);
    for (const inner of of ?? []) {
      const longer = bodies.flatMap((body) => this.describe(body, inner, walk));
      // A round has no use for lines that nothing explains.
      const limit = (bodies[0]?.cost ?? 0) + (inner.times ? Infinity : MOST_FOR_LINE);
      bodies = longer
        .filter((body) => body.cost < limit)
        .toSorted(byCost)
        .slice(0, 2);
    }
    return bodies.map((body) => {
      const part: Part = {
        kind: "repeat",
        times: count?.term,
        index: roundOf(block.id),
        of: body.layout,
        words: "",
      };
      return { ...body, layout: [...draft.layout, part], places: draft.places, counts: draft.counts };
    });
  }

  private withLine(draft: Draft, block: Block, walk: Walk): Draft[] {
    const rows = walk.rows.get(block);
    if (!rows || draft.cost > this.best + SLACK) return [];
    this.work -= 10 + 3 * draft.places.length + rows.length * (1 + Math.min(rows[0].tokens.length, 12) / 4);
    const counts = block.times ? [...draft.counts, ...countsOfRound(block)] : draft.counts;
    const guesses = guessLine(rows, { counts, costOf: (count) => costOf(count, draft) });
    const likely = guesses.filter(({ cost }) => cost < guesses[0].cost + 3).slice(0, MOST_GUESSES);
    return likely.map(({ part, cost, places: own, uses }) => {
      // No count can use the numbers of a repeated line.
      const places = block.times ? draft.places : [...draft.places, ...own].slice(0, MOST_PLACES);
      return {
        layout: [...draft.layout, part],
        cost: draft.cost + cost,
        places,
        counts: [...draft.counts, ...countsOf(places, draft.places.length)],
        used: [...draft.used, ...uses],
      };
    });
  }
}

const has = (places: readonly Place[], place: Place): boolean =>
  places.some((each) => nameOf(each) === nameOf(place));

/** Where two numbers are equal in every text, each is more likely to count something of its own. */
function costOf({ cost, uses }: Count, { used }: Draft): number {
  return cost + (uses.some((place) => has(used, place)) ? 0.1 : 0);
}

/** A board of a fixed size is a run of lines of one width, as long in every text. */
function fixedCounts(cursors: readonly Cursor[]): Count[] {
  const runs = cursors.map(({ lines, at }) => {
    let end = at;
    while (end < lines.length && lines[end].length === lines[at].length) end++;
    return end - at;
  });
  const least = Math.min(...runs);
  return least > 2 && runs.every((run) => run === least) ? [constant(least, 4.5)] : [];
}

/** A graph often has as many edges as nodes, and it is the later number that counts the edges. */
function isNodes(count: Count | undefined, rows: readonly Row[] = []): boolean {
  if (count?.cost !== 0 || count.uses[0].column > 0 || rows.length === 0) return false;
  return rows.every((row) => {
    const [u, v] = row.tokens.map(Number);
    return u !== v && Math.max(u, v) <= count.of(row);
  });
}
