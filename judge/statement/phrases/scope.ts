// A rule of `input` holds for every element. A sentence may speak of only some, as with `(2 ≤ i ≤ N)` or `A_1, …, A_K`.
import type { Variable } from "../describe/variables.ts";
import { isCall, isSame, namesIn, partsOf, plus, show, split, valueOf } from "../formula/arithmetic.ts";
import type { Chain } from "../formula/parse.ts";
import type { Piece } from "../formula/sentence.ts";
import { call, number, type Term } from "../formula/term.ts";
import type { Name } from "../layout/series.ts";
import type { Resolver } from "./resolve.ts";

/** A subscript runs from `low` to `high`. An end that is missing is the list's own. */
interface Reach {
  readonly low?: Term;
  readonly high?: Term;
}

/** These are the ways in which the variable can be gone through: round by round, and along its line. */
function extentsOf({ slot, repeats }: Variable): { first: number; count?: Term }[] {
  const rounds = repeats.map(({ first = 1, times }) => ({ first, count: times }));
  if (slot.kind === "list") return [...rounds, { first: slot.first ?? 1, count: slot.length }];
  return slot.kind === "string" ? [...rounds, { first: 1, count: slot.length }] : rounds;
}

const isTriangle = ({ repeats }: Variable): boolean => repeats.some(({ index }) => index !== undefined);

function covers(reach: Reach, variable: Variable, resolver: Resolver): boolean {
  const [low, high] = [reach.low, reach.high].map((end) => end && (resolver.terms(end).at(0) ?? end));
  const start = low && valueOf(low);
  const extents = extentsOf(variable);
  const reaches = ({ first, count }: (typeof extents)[number]): boolean => {
    if (low && (start === undefined || start > Math.max(first, 1))) return false;
    if (!high || !count) return true;
    const [own, last] = [split(high), split(plus(count, Math.min(first, Number(start ?? first)) - 1))];
    return (own.stem === last.stem || isSame(own.stem, last.stem)) && own.offset >= last.offset;
  };
  // The characters of a word have no extent that the layout knows.
  return extents.length === 0 || isTriangle(variable) || extents.some(reaches);
}

/** It gives how far each index runs, or nothing if a chain picks among the elements in another way. */
function reachesIn(
  chains: readonly Chain[],
  names: readonly Name[],
  resolver: Resolver,
): Map<string, Reach> | undefined {
  const reaches = new Map<string, Reach>();
  const isIndex = (term: Term): boolean => resolver.isIndex(term) && resolver.runningIn(term).length === 0;
  const areOfOneCell = (...indices: Term[]): boolean =>
    names.some(
      (name) =>
        indices.every((index) => name.subscripts.some((each) => isSame(each, index))) &&
        !resolver.variables.called(name.name).some(isTriangle),
    );
  for (const { sides, signs } of chains)
    for (const [at, sign] of signs.entries()) {
      const isRising = !/[>≥]/.test(sign);
      const [lows, highs] = isRising ? [sides[at], sides[at + 1]] : [sides[at + 1], sides[at]];
      const [low, high] = [lows[0], highs[0]];
      const step = Number(/[<>]/.test(sign));
      const set = (indices: readonly Term[], reach: Reach): void => {
        for (const index of indices.map(show)) reaches.set(index, { ...reaches.get(index), ...reach });
      };
      if (!resolver.isRange(low, high)) continue;
      if (isIndex(low) && isIndex(high)) {
        if (areOfOneCell(low, high) || (sign !== "≠" && show(low) > show(high))) return undefined;
      } else if (sign === "≠" || (!isIndex(low) && !isIndex(high))) return undefined;
      else if (/[=∈]/.test(sign)) {
        const values = highs.flatMap(partsOf).filter((part) => isCall(part, "series", "interval"));
        const ends = isCall(values[0], "series", "interval") ? values[0].operands : highs;
        if (isCall(high, "set") && values.length === 0) continue;
        set(lows, { low: ends[0], high: ends.at(-1) });
      } else if (isIndex(low)) set(lows, { high: plus(high, -step) });
      else set(highs, { low: plus(low, step) });
    }
  return reaches;
}

/** Whether the formulas of a sentence speak of all the elements of each list in them. */
export function isOfAll(pieces: readonly Omit<Piece, "words">[], resolver: Resolver): boolean {
  const terms = pieces.flatMap(({ term }) => term ?? []);
  const chains = pieces.flatMap(({ chain, limits = [] }) => [chain ?? [], limits].flat());
  const parts = [...terms, ...chains.flatMap(({ sides }) => sides.flat())].flatMap(partsOf);
  const names = parts.filter((part) => part.kind === "name");
  const reaches = reachesIn(chains, names, resolver);
  const coversAll = (name: Name, reach: Reach): boolean =>
    resolver
      .terms(call("series", name, name))
      .flatMap(namesIn)
      .flatMap((each) => resolver.variables.called(each))
      .every((variable) => covers(reach, variable, resolver));
  const isWholeSeries = (part: Term): boolean => {
    if (!isCall(part, "series")) return true;
    const [first, last] = part.operands.map((end) => partsOf(end).find((each) => each.kind === "name"));
    if (!first || !last || first.subscripts.length !== 1 || first.subscripts[0].kind !== "number")
      return true;
    return coversAll(first, { low: first.subscripts[0], high: last.subscripts[0] });
  };
  const subscripts = names.flatMap((name) =>
    resolver.runningIn(name).map((each) => ({ name, ...split(each) })),
  );
  const isWholeRun = ({ name, stem }: (typeof subscripts)[number]): boolean => {
    // In A_i < A_{i+1}, the two subscripts reach the two ends between them.
    const offsets = subscripts.filter((each) => isSame(each.stem, stem)).map(({ offset }) => Number(offset));
    const [least, most] = [Math.min(...offsets), Math.max(...offsets)];
    const { low = least > 0 ? number(1) : undefined, high } = reaches?.get(show(stem as Term)) ?? {};
    return coversAll(name, { low: low && plus(low, least), high: high && plus(high, most) });
  };
  return (
    (reaches !== undefined || subscripts.length === 0) &&
    parts.every(isWholeSeries) &&
    subscripts.every(isWholeRun)
  );
}
