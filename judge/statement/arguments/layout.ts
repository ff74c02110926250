// The arguments are laid out as if they were an input with its counts, so that the same stages can describe them.
import type { Json } from "../../core/json.ts";
import { elements, tokenOf } from "../../input/arguments/piece.ts";
import { Variables } from "../describe/variables.ts";
import { namesIn } from "../formula/arithmetic.ts";
import type { Chain } from "../formula/parse.ts";
import { call, named, type Term } from "../formula/term.ts";
import { allSlots, type Layout, type Part, type Slot } from "../layout/layout.ts";
import { hasRows, lengthName, widthName, type Argument } from "./arguments.ts";
import type { Sizes } from "./sizes.ts";

/** A part is one argument, or one count that stands in no input. */
export interface Laid {
  readonly name: string;
  readonly part: Part;
  readonly argument?: Argument;
}

const line = (...slots: Slot[]): Part => ({ kind: "line", slots, words: "" });

function partOf(argument: Argument, sizes: Sizes, text: string): Part {
  const { name, shape, columns } = argument;
  const length = sizes.of(lengthName(argument));
  if (shape === "value") return line({ kind: "value", name });
  if (shape === "string") return line({ kind: "string", name, length });
  if (shape === "list") return line({ kind: "list", name, length, first: 0 });
  const width = sizes.widthOf(argument, text);
  const row: Slot =
    shape === "rows"
      ? { kind: "list", name, length: width, first: 0 }
      : width
        ? { kind: "string", name, length: width }
        : { kind: "text", name };
  const slots =
    shape === "tuples" ? columns.map((column): Slot => ({ kind: "value", name: column.name })) : [row];
  return { kind: "repeat", times: length, first: 0, of: [line(...slots)], words: "" };
}

const slotsOf = (part: Part) => allSlots([part]).filter((slot) => slot.kind !== "literal");

/** A number comes before the arrays that it counts or bounds. Apart from that, the order is the signature's. */
export function laidOut(
  all: readonly Argument[],
  sizes: Sizes,
  chains: readonly (Chain & { words: string })[],
  text: string,
): Laid[] {
  const parts = all.map((argument) => {
    const isOwn = (name: string): boolean => name === lengthName(argument) || name === widthName(argument);
    const own = chains.filter(
      ({ sides, signs }) => signs.every((sign) => sign === "=") && sides.flat().flatMap(namesIn).some(isOwn),
    );
    const part = { ...partOf(argument, sizes, text), words: own.map(({ words }) => words).join(", ") };
    return { name: argument.name, argument, part };
  });
  const countsOf = (part: Part): string[] =>
    [
      part.kind === "repeat" && part.times,
      ...slotsOf(part).map((slot) => "length" in slot && slot.length),
    ].flatMap((term) => (term ? namesIn(term) : []));
  const numbers = new Map<string, Laid>([
    ...parts
      .flatMap(({ part }) => countsOf(part))
      .map((name) => [name, { name, part: line({ kind: "value", name }) }] as const),
    ...parts.filter(({ argument }) => argument.shape === "value").map((each) => [each.name, each] as const),
  ]);
  const namesOf = (terms: readonly Term[]): string[] =>
    terms.flatMap(namesIn).flatMap((name) => namesIn(sizes.of(name)));
  const above = (part: Part): string[] =>
    chains.flatMap(({ sides, signs }) => {
      const at = sides.findIndex((side) => slotsOf(part).some(({ name }) => namesOf(side).includes(name)));
      return at >= 0 && /[<≤]/.test(signs[at] ?? "") ? namesOf(sides.slice(at + 1).flat()) : [];
    });
  const numbersIn = (names: readonly string[]): Laid[] => names.flatMap((name) => numbers.get(name) ?? []);
  const laid = parts.flatMap((each) => {
    const counts = numbersIn(countsOf(each.part));
    const bounds =
      each.argument.shape === "value" ? [] : [...counts, each].flatMap(({ part }) => above(part));
    return [...numbersIn(bounds), ...counts, each];
  });
  return [...new Set(laid)];
}

/** It shows the variables what each case has. */
export function variablesOf(laid: readonly Laid[], layout: Layout, sizes: Sizes): Variables {
  const variables = new Variables(layout);
  for (const [name, term] of sizes.terms) variables.aliases.set(name, term);
  const cases = laid.find(({ argument }) => argument)!.argument!.values.map((_, at) => sizes.values(at));
  for (const { name, part, argument } of laid) {
    const slots = slotsOf(part);
    const see = (values: readonly Json[], slot = slots[0]): void =>
      variables.tokens(slot, values.map(tokenOf));
    if (!argument) {
      for (const values of cases) if (values.has(name)) see([String(values.get(name))]);
      continue;
    }
    const { shape, values } = argument;
    if (hasRows(argument) && !variables.has(widthName(argument)) && !sizes.terms.has(widthName(argument)))
      variables.aliases.set(widthName(argument), call("len", named(name)));
    for (const row of hasRows(argument) ? values.flatMap(elements) : values) {
      if (shape === "tuples") elements(row).forEach((value, at) => see([value], slots[at]));
      else if (shape === "cells") see([elements(row).map(tokenOf).join("")]);
      else see(Array.isArray(row) ? row : [row]);
    }
  }
  return variables;
}
