// A constraint is one entry of the list that a statement shows.
import { math } from "./markdown.ts";

/** Each part is LaTeX. An end that goes without saying is left out. */
export interface Chain {
  readonly low?: string;
  readonly middle: string;
  readonly high?: string;
  readonly isWhole?: boolean;
}

export interface Constraint {
  /** A text is Markdown. */
  readonly says: string | Chain;
  /** Each is the range of a subscript, in LaTeX. */
  readonly ranges?: readonly string[];
  /** Each explains a sign in it. */
  readonly notes?: readonly string[];
  readonly within?: readonly Constraint[];
}

export const chainOf = ({ says }: Constraint): Chain | undefined =>
  typeof says === "string" ? undefined : says;

function showChain({ low, middle, high }: Chain): string {
  if (low === high) return `${middle} = ${low}`;
  if (high === undefined) return `${middle} \\ge ${low}`;
  return low === undefined ? `${middle} \\le ${high}` : `${low} \\le ${middle} \\le ${high}`;
}

export function showConstraint({ says, ranges = [], notes = [] }: Constraint): string {
  const main = typeof says === "string" ? says : math(showChain(says));
  const rest =
    (ranges.length > 0 ? ` ${math(`(${ranges.join(",\\ ")})`)}` : "") +
    (notes.length > 0 ? `, where ${notes.join(" and ")}` : "");
  return main.endsWith(".") ? `${main.slice(0, -1)}${rest}.` : main + rest;
}

const isLength = (latex: string): boolean => latex.startsWith("\\lvert");

/** The same bounds make 1 ≤ N, M ≤ 9, and bounds that follow each other make 1 ≤ l ≤ r ≤ N. */
function joined(first: Chain, next: Chain): Chain | undefined {
  const { low, middle, high } = first;
  if (low === high || next.low === next.high || low === undefined || high === undefined) return undefined;
  const last = middle.split(/ (?:<|\\le) /).at(-1) ?? "";
  if (next.low === low && next.high === high && last === middle && isLength(middle) === isLength(next.middle))
    return { ...first, middle: `${middle}, ${next.middle}` };
  // For reals, l + 1 ≤ r says more than l < r.
  const sign = next.low === last ? "\\le" : next.isWhole && next.low === `${last} + 1` ? "<" : undefined;
  const sharesEnd = next.high === high || (sign === "<" && high === `${next.high} - 1`);
  return sign && sharesEnd ? { low, middle: `${middle} ${sign} ${next.middle}`, high: next.high } : undefined;
}

export function merged(constraints: readonly Constraint[]): Constraint[] {
  const all: Constraint[] = [];
  for (const next of constraints) {
    const last = all.at(-1);
    const [a, b] = [last && chainOf(last), chainOf(next)];
    const chain = last && a && b && last.ranges?.join() === next.ranges?.join() && joined(a, b);
    const notes = [...new Set([...(last?.notes ?? []), ...(next.notes ?? [])])];
    if (chain) all[all.length - 1] = { ...last, says: chain, notes };
    else all.push(next);
  }
  return all;
}

/** It gives them on one line, as a table's cell has them. */
export function inOneLine(constraints: readonly Constraint[]): string {
  const different = new Map(constraints.map((each) => [showConstraint(each), each]));
  return merged([...different.values()])
    .map((each) => showConstraint(each).replace(/\.$/, ""))
    .join("; ");
}

export function asList(constraints: readonly Constraint[], indent = ""): string[] {
  return merged(constraints).flatMap((each) => [
    `${indent}- ${showConstraint(each)}`,
    ...asList(each.within ?? [], `${indent}  `),
  ]);
}
