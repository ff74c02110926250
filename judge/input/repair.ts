import { ascending } from "../core/collections.ts";
import type { AtomType, Field, Range } from "./description.ts";
import { arrange } from "./draw-values.ts";
import { clamp, type Scope } from "./expression.ts";
import { bind, type Atom, type FieldValue, type Part, type Value } from "./value.ts";

const MOST_PADDING = 1000;

function fitted(value: bigint, { low, high }: Range, scope: Scope): bigint {
  return clamp(value, low.evaluate(scope), high.evaluate(scope));
}

/** Cut short, or lengthened with copies of the last one. */
function resized<T>(items: readonly T[], size: Range, scope: Scope): readonly T[] {
  const length = Number(fitted(BigInt(items.length), size, scope));
  if (length <= items.length) return items.slice(0, Math.max(0, length));
  return items.length === 0 || length > items.length + MOST_PADDING
    ? items
    : Array.from({ length }, (_, index) => items[index] ?? items[items.length - 1]);
}

function repairAtom(type: AtomType, atom: Atom, scope: Scope): Atom {
  if (type.kind === "word") return resized(String(atom).split(""), type.length, scope).join("");
  return type.kind === "number" ? fitted(BigInt(atom), type.range, scope) : atom;
}

function repairField({ type }: Field, value: FieldValue, scope: Scope): FieldValue {
  if (type.kind !== "list") return repairAtom(type, value as Atom, scope);
  const { each } = type;
  const atoms = resized(value as readonly Atom[], type.length, scope);
  const repaired = atoms.map((atom) => repairAtom(each, atom, scope));
  if (type.distinct && each.kind === "number" && repaired.some((atom, index) => atom !== atoms[index])) {
    // Clamping would make equals. Ranks keep the order, as a shorter permutation should.
    const order = atoms.map((_, index) => index).toSorted((a, b) => ascending(atoms[a], atoms[b]));
    order.forEach((index, rank) => (repaired[index] = each.range.low.evaluate(scope) + BigInt(rank)));
  }
  return arrange(repaired, type.sorted);
}

function repairPart(part: Part, scope: Scope): Part {
  if (part.kind === "oneOf") return { ...part, chosen: repair(part.chosen, scope) };
  if (part.kind === "repeat")
    return {
      ...part,
      rounds: resized(part.rounds, part.item.times, scope).map((round) => repair(round, scope)),
    };
  if (part.kind === "grid") return part;
  if (part.kind === "graph") {
    const { weight } = part.item;
    return weight
      ? { ...part, weights: part.weights.map((value) => fitted(value, weight.range, scope)) }
      : part;
  }
  const values = part.item.fields.map((field, index) => {
    const value = repairField(field, part.values[index], scope);
    bind(scope, field.name, value);
    return value;
  });
  return { ...part, values };
}

/** Brings what follows an edit back within its bounds, where that is simple. The result still needs checking. */
export function repair(value: Value, scope: Scope = new Map()): Value {
  return value.map((part) => repairPart(part, scope));
}
