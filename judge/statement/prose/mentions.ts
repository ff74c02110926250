import { isCall, namesIn, plus, show, split } from "../formula/arithmetic.ts";
import { DOTS, type Chain } from "../formula/parse.ts";
import { call, type Term } from "../formula/term.ts";
import { has } from "./language.ts";
import { isWithin, type Section, type Span } from "./section.ts";

/** A place where a name stands. */
export interface Mention {
  readonly at: number;
  readonly name: string;
  /** It is written as `a_i`, or as a series. */
  readonly isIndexed: boolean;
  readonly series?: { readonly length?: Term; readonly first?: number };
  /** It is in brackets, or is the bound of another name. */
  readonly isAside: boolean;
  /** It is compared with something, so it is no word. */
  readonly isNumber: boolean;
  /** It is the `i` of "the i-th". */
  readonly isIndex: boolean;
}

const isIndex = (subscript: Term): boolean => namesIn(subscript).some((name) => /^(i+|j|k|ij)$/.test(name));

/** `a_i` is `a`, but `x_1` and `s_x` keep their subscripts. */
export function slotName(term: Term): string | undefined {
  if (term.kind !== "name") return undefined;
  return [term.name, ...term.subscripts.filter((each) => !isIndex(each)).map(show)]
    .join("_")
    .replace(/\W/g, "");
}

function seriesOf([from, to]: readonly Term[]): Pick<Mention, "name" | "series">[] {
  if (from.kind !== "name" || to.kind !== "name" || from.subscripts.length === 0) return [];
  const place = from.subscripts.findLastIndex((each, at) => show(each) !== show(to.subscripts[at] ?? each));
  if (place < 0) return [{ name: from.name, series: {} }];
  const ends = [from.subscripts[place], to.subscripts[place]];
  const [low, high] = split(ends[0]).stem ? ends.reverse() : ends;
  const { stem, offset } = split(low);
  const length = stem ? plus(call("-", high, low), 1) : plus(high, 1n - offset);
  // The rows `h_{1,1}, …, h_{1,n}` and `h_{2,1}, …, h_{2,n}` are two lists.
  const name = slotName({
    ...from,
    subscripts: from.subscripts.filter((each, at) => at !== place && each.kind === "number"),
  }) as string;
  return [{ name, series: { length, first: stem || offset === 1n ? undefined : Number(offset) } }];
}

function namesOf(term: Term): Pick<Mention, "name" | "series" | "isIndexed">[] {
  if (isCall(term, "series")) return seriesOf(term.operands).map((each) => ({ ...each, isIndexed: true }));
  if (isCall(term, "tuple", "abs")) return term.operands.flatMap(namesOf);
  return term.kind === "name"
    ? [{ name: slotName(term) as string, isIndexed: term.subscripts.some(isIndex) }]
    : [];
}

/** In `1 ≤ a ≤ b ≤ N` the subjects are a and b, and in `n ≤ m` it is n. */
function isSubject({ sides }: Chain, side: number): boolean {
  if (sides.length > 2) return side > 0 && side < sides.length - 1;
  return side === (sides[0].flatMap(namesIn).length > 0 ? 0 : 1);
}

export function mentionsIn(section: Section, span: Span): Mention[] {
  return [...section.pieces].flatMap(([at, { term, chain }]) => {
    if (!isWithin(at, span)) return [];
    const isBracketed = section.plain[at] === " ";
    const isOrdinal = has(section.language.ordinal, section.plain.slice(at + 1, section.sentenceAt(at).end));
    // `x_1 < x_2 < … < x_k` is a series too.
    const dots = chain?.sides.findIndex(([each]) => each === DOTS) ?? -1;
    const [from, to] = [
      chain?.sides.find(([each]) => namesOf(each)[0]?.name.includes("_")),
      chain?.sides[dots + 1],
    ];
    const whole = dots > 0 && from && to ? call("series", from[0], to[0]) : term;
    const sides = whole ? [[whole]] : (chain?.sides ?? []);
    return sides.flatMap((terms, side) =>
      terms.flatMap(namesOf).map((each) => ({
        ...each,
        isNumber: chain?.signs.some((sign) => /[≤<≥>]/.test(sign)) === true && !isCall(terms[0], "abs"),
        at,
        isIndex: isOrdinal,
        isAside: isBracketed || (!whole && chain !== undefined && !isSubject(chain, side)),
      })),
    );
  });
}
