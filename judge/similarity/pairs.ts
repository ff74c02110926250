// This chooses the pairs to list, and those that stand out, without ever holding all the pairs of a large class.
import { groupBy } from "../core/collections.ts";
import type { Comparison } from "./compare.ts";

/** `a` and `b` are places in the class, and `a` is the first. */
export interface Pair {
  readonly a: number;
  readonly b: number;
  readonly share: number;
  readonly standsOut: boolean;
}

/** A class of 100 has fewer. */
const MOST_PAIRS = 5000;

export interface Pairs {
  /** The most alike come first. */
  readonly listed: readonly Pair[];
  /** Each joins two programs of a group, and they are the fewest and most alike that join them all. */
  readonly groups: readonly (readonly Pair[])[];
}

const mostAlikeFirst = (x: Pair, y: Pair): number => y.share - x.share || x.a - y.a || x.b - y.b;

/** Keeps the pairs that join what no pair before them has joined, as Kruskal's algorithm does. */
function forestOf(pairs: readonly Pair[], size: number): Pair[][] {
  const parents = Array.from({ length: size }, (_, at) => at);
  function rootOf(at: number): number {
    while (parents[at] !== at) at = parents[at] = parents[parents[at]];
    return at;
  }
  const joining = pairs.toSorted(mostAlikeFirst).filter(({ a, b }) => {
    const [rootA, rootB] = [rootOf(a), rootOf(b)];
    parents[rootB] = rootA;
    return rootA !== rootB;
  });
  return [...groupBy(joining, ({ a }) => rootOf(a)).values()];
}

/**
 * A pair stands out if its share reaches the bars of both programs. One with no bar is in no pair, and the pairs of one
 * with an infinite bar are the first to be left off the list.
 */
export function pairsIn(
  comparison: Comparison,
  bars: readonly (number | undefined)[],
  most = MOST_PAIRS,
): Pairs {
  const isTold = ({ a, b }: Pair): boolean => bars[a] !== Infinity && bars[b] !== Infinity;
  const byWorth = (x: Pair, y: Pair): number => Number(isTold(y)) - Number(isTold(x)) || mostAlikeFirst(x, y);
  let [kept, joining]: Pair[][] = [[], []];
  let worst: Pair | undefined;
  for (const [a, bar] of bars.entries()) {
    if (bar === undefined) continue;
    for (const [b, exact] of comparison.sharesAfter(a).entries()) {
      const [share, other] = [Math.round(exact * 1e6) / 1e6, bars[b]];
      if (share === 0 || other === undefined) continue;
      const pair = { a, b, share, standsOut: share >= Math.max(bar, other) };
      if (!worst || byWorth(pair, worst) < 0) kept.push(pair);
      if (pair.standsOut) joining.push(pair);
    }
    if (kept.length > 2 * most) worst = (kept = kept.toSorted(byWorth).slice(0, most)).at(-1);
    if (joining.length > most + bars.length) joining = forestOf(joining, bars.length).flat();
  }
  const groups = forestOf(joining, bars.length);
  // One large ring must not push the others off the list.
  const listed = [...new Set([...kept.toSorted(byWorth).slice(0, most), ...groups.flat()])];
  return { listed: listed.toSorted((x, y) => y.share - x.share || byWorth(x, y)), groups };
}
