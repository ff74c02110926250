// Traits are what a suite should cover in the inputs, whatever a solution does with them.
import { addNew, memoised } from "../core/collections.ts";
import type { Description, Field, Value } from "./model/description.ts";
import { allFields, allItems, scopeAt, sizeNames } from "./model/outline.ts";
import type { Scope } from "./model/scope.ts";
import { addListTraits, type TraitCollector, type TraitKind } from "./model/trait-collector.ts";
import type { Scalar } from "./model/value.ts";
import { Walk, type Walkable } from "./model/walk.ts";

export interface Trait {
  readonly kind: TraitKind;
  /** It is fit for a file's name, as "n-most" and "a-all-equal" are. */
  readonly name: string;
}

/** A number or a word last stood so in the input. */
interface Seen {
  readonly data: Scalar;
  /** This is the number, or the word's length, with `decimals`. */
  readonly amount: bigint;
  readonly decimals: number;
  readonly end: "least" | "most" | undefined;
}

/** A field is compared with so many of those before it. */
const MOST_EARLIER = 8;

const slug = (name: string): string => name.replace(/^the /, "").replace(/[^\p{L}\p{N}]+/gu, "-");

/** Each number and word that varies is paired with those that are known where it stands. */
function withEarlier(block: Description, outer: readonly Field[]): [Walkable, Field[]][] {
  const known = [...outer];
  return block.flatMap((item) => [
    ...(item.fields ?? [])
      .filter(({ type }) => type.usableAs === "word" || type.range?.varies)
      .map((field): [Walkable, Field[]] => [
        field.type,
        known.slice(0, known.push(field) - 1).slice(-MOST_EARLIER),
      ]),
    ...(item.blocks ?? []).flatMap((inner) => withEarlier(inner, known)),
  ]);
}

const traitPlanOf = memoised((description: Description) => {
  const fields = allFields(description);
  const taken = new Set<string>();
  const unique = (name: string, count = 1): string => {
    const label = slug(count > 1 ? `${name}-${count}` : name);
    return addNew(taken, label.toLowerCase()) ? label : unique(name, count + 1);
  };
  const labels = new Map<Walkable, string>(fields.map(({ name, type }) => [type, unique(name)]));
  for (const item of allItems(description)) {
    const name = item.alternatives ? "alternative" : item.boundsName;
    if (name) labels.set(item, unique(name));
  }
  const [lowest, highest] = [scopeAt(fields, "low"), scopeAt(fields, "high")];
  const fieldOf = new Map<Walkable, Field>(fields.map((field) => [field.type, field]));
  return {
    labels,
    fieldOf,
    lowest,
    highest,
    sizes: sizeNames(description),
    earlier: new Map(withEarlier(description, [])),
  };
});

function seenAs({ type }: Field, data: Scalar, scope: Scope): Seen {
  const amount = typeof data === "string" ? BigInt(data.length) : data;
  const [low, high] = type.range?.ends(scope) ?? [];
  const end = low === high ? undefined : amount === low ? "least" : amount === high ? "most" : undefined;
  return { data, amount, decimals: typeof type.usableAs === "number" ? type.usableAs : 0, end };
}

function addPairTraits(traits: TraitCollector, ours: Seen, theirs: Seen, other: string): void {
  const gap = ours.amount * 10n ** BigInt(theirs.decimals) - theirs.amount * 10n ** BigInt(ours.decimals);
  const one = 10n ** BigInt(ours.decimals + theirs.decimals);
  traits.add("order", `${gap < 0n ? "below" : gap > 0n ? "above" : "equals"}-${other}`);
  if (gap === one || gap === -one) traits.add("order", `one-${gap < 0n ? "below" : "above"}-${other}`);
  if (typeof ours.data === "string" && ours.data === theirs.data)
    traits.add("order", `same-word-as-${other}`);
  if (ours.end && theirs.end) traits.add("pair", `${ours.end}-and-${other}-${theirs.end}`);
}

/** No two have one name. However many inputs a description has, their traits are a bounded number. */
export function traitsOf(description: Description, value: Value): Trait[] {
  const { labels, fieldOf, lowest, highest, sizes, earlier } = traitPlanOf(description);
  const scope: Scope = new Map();
  const found = new Map<string, TraitKind>();
  const visits = new Map<string, number>();
  const perhaps = new Map<string, { kind: TraitKind; label: string; count: number }>();
  const seen = new Map<Walkable, Seen[]>();
  const collectorOf = memoised((label: string): TraitCollector => ({
    scope,
    lowest,
    highest,
    add: (kind, words) => found.set(`${label}-${words}`, kind),
    addIfAlways: (kind, words) =>
      perhaps.set(`${label}-${words}`, {
        kind,
        label,
        count: 1 + (perhaps.get(`${label}-${words}`)?.count ?? 0),
      }),
  }));
  const elementLabel = memoised((name: string) => `${slug(name)}-element`);

  new Walk(({ node, data, name }) => {
    const label = labels.get(node) ?? elementLabel(name);
    const traits = collectorOf(label);
    visits.set(label, 1 + (visits.get(label) ?? 0));
    node.addTraits?.(data, traits);
    const field = fieldOf.get(node);
    if (!field || !earlier.has(node)) return data;
    const ours = seenAs(field, data as Scalar, scope);
    if (sizes.includes(name) && ours.amount >= 1n && ours.amount <= 3n)
      traits.add("size", `size-${ours.amount}`);
    for (const { type } of earlier.get(node) ?? []) {
      const theirs = seen.get(type)?.at(-1);
      if (theirs) addPairTraits(traits, ours, theirs, labels.get(type) ?? "");
    }
    if (!seen.get(node)?.push(ours)) seen.set(node, [ours]);
    return data;
  }, scope).block(value);

  for (const [node, column] of seen) {
    const traits = collectorOf(labels.get(node) ?? "");
    addListTraits(
      traits,
      column.map(({ data }) => data),
    );
    const [{ end }] = column;
    if (end && column.length > 1 && column.every((each) => each.end === end))
      traits.add("list", `all-${end}`);
  }
  for (const [name, { kind, label, count }] of perhaps)
    if (count === visits.get(label)) found.set(name, kind);
  return Array.from(found, ([name, kind]) => ({ kind, name }));
}
