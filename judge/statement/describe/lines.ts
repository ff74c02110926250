import type { WrittenField, WrittenScalar } from "../../input/kinds/fields/index.ts";
import type { WrittenItem } from "../../input/kinds/index.ts";
import { plus, show } from "../formula/arithmetic.ts";
import { call, named, number, type Term } from "../formula/term.ts";
import type { Line } from "../layout/layout.ts";
import { fieldOf } from "./fields.ts";
import type { Variable } from "./variables.ts";
import type { Writing } from "./writing.ts";

type ListKeys = Pick<
  Extract<WrittenField, { each?: unknown }>,
  "distinct" | "sorted" | "sum" | "separator"
> & { length: string; each: WrittenScalar };

function sumOf(variable: Variable, writing: Writing): string | undefined {
  const { bounds } = writing;
  const own = named(variable.name);
  const { low, high, said } = bounds.of(variable, call("sum", own));
  const least = low ?? ((bounds.constant(variable, own, "low") ?? -1n) >= 0n ? number(0) : undefined);
  return least && high && writing.say(said, variable) ? writing.range([least, high], variable) : undefined;
}

function listKeys(
  variable: Variable,
  given: { length?: Term; separator?: string },
  writing: Writing,
): ListKeys {
  const { facts } = writing;
  const keys = {
    length: writing.length(variable, given.length, variable.seen.sizes),
    each: fieldOf(variable, writing),
  };
  if (writing.indexed.has(variable)) return keys;
  const sorted = facts.on(variable, "sorted").slice(0, 1);
  const distinct = facts
    .on(variable, "distinct", "permutation")
    .filter((fact) => fact.kind === "permutation" || fact.names.length === 1);
  const sum = sumOf(variable, writing);
  return {
    ...keys,
    ...(writing.say(distinct, variable) && { distinct: true }),
    ...(writing.say(sorted, variable) && { sorted: sorted[0].isDescending ? "descending" : true }),
    ...(sum && { sum }),
    ...(given.separator && { separator: given.separator }),
  };
}

/** A list with a line to itself may be a permutation, or the parents in a tree. */
function listItem(
  variable: Variable,
  count: Term | undefined,
  keys: ListKeys,
  writing: Writing,
): WrittenItem {
  const { name } = variable;
  const { length, each, ...rest } = keys;
  const firstOf = (last: Term): number =>
    [`0..${show(plus(last, -1))}`, `1..${show(last)}`].indexOf(each as string);
  if (!writing.indexed.has(variable)) {
    const from = count && Object.keys(rest).join() === "distinct" ? firstOf(count) : -1;
    return from < 0
      ? { list: { name, ...keys } }
      : { permutation: { name, length, ...(from === 0 && { from }) } };
  }
  const index = writing.indexOf(variable);
  const from = firstOf(named(index));
  if (from < 0 || !count)
    return { repeat: { times: length, index, oneLine: true, of: [{ line: { [name]: each } }] } };
  writing.say(writing.facts.ofKind("graph").filter(({ property }) => property !== "degree"));
  return { tree: { name, nodes: show(plus(count, 1)), parents: true, ...(from === 0 && { from }) } };
}

export function lineItem({ slots }: Line, writing: Writing): WrittenItem {
  const { variables } = writing;
  const [first] = slots;
  if (slots.length === 1 && first.kind === "list") {
    const variable = variables.of(first);
    return listItem(variable, first.length, listKeys(variable, first, writing), writing);
  }
  const free = ["kind", ...slots.map((_, at) => `word${at + 1}`)].filter((name) => !variables.has(name));
  const fields = slots.map((slot, at): [string, WrittenField] => {
    if (slot.kind === "literal")
      return [free[at], /^(0|-?[1-9]\d*)$/.test(slot.text) ? slot.text : [slot.text]];
    const variable = variables.of(slot);
    return [slot.name, slot.kind === "list" ? listKeys(variable, slot, writing) : fieldOf(variable, writing)];
  });
  const [name, field] = fields.length === 1 ? fields[0] : [];
  const isString = typeof field === "object" && ("chars" in field || "pattern" in field);
  return isString ? { string: { name, ...field } } : { line: Object.fromEntries(fields) };
}
