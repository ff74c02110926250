// `input` as a statement tells it: its constraints, those of a subtask, and the ends of each name.
import type { Signature } from "../core/signature.ts";
import { itemConstraints } from "./kinds/constraints.ts";
import type { WrittenItem } from "./kinds/index.ts";
import { columnName } from "./kinds/repeat/constraints.ts";
import { conditionsIn, type Bounds } from "./narrow.ts";
import { asList, chainOf, inOneLine, showConstraint, type Constraint } from "./wording/constraint.ts";
import { narrowedBy, Wording, type Gathered } from "./wording/wording.ts";

export interface Constraints {
  /** These are the lines of a Markdown list. */
  readonly lines: readonly string[];
  /** A name that several things have is here once for each. */
  readonly ends: Readonly<Gathered["ends"]>;
  readonly signs: Readonly<Gathered["signs"]>;
  /** It gives one line of Markdown with what the bounds ask beyond `input`. That may be nothing. */
  narrower(bounds: Bounds): string;
}

/** These are the names of one letter, which a subscript must not be taken for. */
function lettersIn(written: unknown): string[] {
  if (typeof written !== "object" || written === null) return [];
  return Object.entries(written).flatMap(([key, value]) => [
    key,
    ...(key === "name" || key === "index" ? [String(value)] : lettersIn(value)),
  ]);
}

/** An end is left out where `input` has the same, wherever it has that name. */
function withoutKnownEnds(constraint: Constraint, known: readonly Constraint[]): Constraint[] {
  const chain = chainOf(constraint);
  if (!chain) return [constraint];
  const others = known.flatMap((each) => chainOf(each) ?? []).filter(({ middle }) => middle === chain.middle);
  const [low, high] = (["low", "high"] as const).map((end) =>
    others.length > 0 && others.every((other) => other[end] === chain[end]) ? undefined : chain[end],
  );
  if (low === undefined && high === undefined) return [];
  return [chain.low === chain.high ? constraint : { ...constraint, says: { ...chain, low, high } }];
}

function narrower(bounds: Bounds, gathered: Gathered): string {
  const known = gathered.subjects.flatMap(({ said }) => said);
  const stated = Object.entries(bounds.with ?? {}).flatMap(([name, written]) =>
    gathered.subjects
      .filter((each) => each.name === name || each.name === columnName(name))
      .flatMap(({ subject, said }) =>
        narrowedBy(subject, written).filter(
          (each) => chainOf(each) ?? !said.some((other) => showConstraint(other) === showConstraint(each)),
        ),
      ),
  );
  const everywhere = new Wording(gathered);
  for (const [name, sign] of gathered.signs) everywhere.signs.set(name, sign);
  const all = [
    ...stated.flatMap((each) => withoutKnownEnds(each, known)),
    ...conditionsIn(bounds).flatMap((text) => everywhere.conditions(text)),
  ];
  // The list of the whole problem shows how far each subscript runs.
  return inOneLine(
    all.map((each) => ({ ...each, ranges: each.ranges?.filter((range) => range.includes("\\ne")) })),
  );
}

/** Each real has a line of its own. Another language's statement says this in its own words. */
function whichAreWhole({ signs, ends, inWords }: Gathered): Constraint[] {
  const hasWhole = [...signs.values()].some(({ isWord, decimals }) => !isWord && decimals === 0);
  const hasReals = ends.some((each) => each.ends.decimals > 0);
  return inWords && hasWhole ? [{ says: `All ${hasReals ? "other " : ""}numbers are integers.` }] : [];
}

/** The items must be valid. Without `inWords`, formulas take the place of English where they can. */
export function constraintsOf(
  items: readonly WrittenItem[],
  signature: Signature | undefined,
  inWords: boolean,
): Constraints {
  const taken = new Set(lettersIn(items));
  const gathered: Gathered = {
    inWords,
    signature,
    taken,
    signs: new Map(),
    subjects: [],
    ends: [],
    unnamed: [],
  };
  const lines = asList([...itemConstraints(items, new Wording(gathered)), ...whichAreWhole(gathered)]);
  return {
    lines,
    ends: gathered.ends,
    signs: gathered.signs,
    narrower: (bounds) => narrower(bounds, gathered),
  };
}
