import type { WrittenItem } from "../../input/kinds/index.ts";
import { isSame, namesIn, show } from "../formula/arithmetic.ts";
import { call, named } from "../formula/term.ts";
import type { Repeat } from "../layout/layout.ts";
import { fieldOf } from "./fields.ts";
import { isWord } from "./variables.ts";
import { alphabetOf, countsOf, wordLength } from "./words.ts";
import type { Writing } from "./writing.ts";

/** The first character of `cells` is the simplest. */
function cellsOf(chars: string, once: string): string {
  const plain = /\w-\w/.test(chars)
    ? chars
    : chars.replace(/./g, (char) => (once.includes(char) ? "" : char));
  return plain.includes(".") ? `.${plain.replace(".", "")}` : plain;
}

/** Rows of one length, with no rule that links them, are a grid. */
export function gridItem({ times, of, oneLine }: Repeat, writing: Writing): WrittenItem | undefined {
  const { facts, bounds, variables } = writing;
  const [slot, ...others] = of.length === 1 && of[0].kind === "line" ? of[0].slots : [];
  if (!times || oneLine || !slot || slot.kind === "literal" || others.length > 0) return undefined;
  const { name } = slot;
  const variable = variables.of(slot);
  const { low, high } = bounds.of(variable, call("len", named(name)));
  const width = "length" in slot ? slot.length : isSame(low, high) ? low : undefined;
  const isLinked =
    facts.on(variable, "distinct", "sorted", "permutation").length > 0 ||
    facts.on(variable, "count").some(({ within }) => within === "row");
  if (!width || isLinked || !namesIn(width).every((each) => variables.has(each))) return undefined;
  const rows = show(times);
  if (slot.kind === "list") {
    if (slot.separator || bounds.of(variable, call("sum", named(name))).said.length > 0) return undefined;
    return {
      grid: {
        name,
        rows,
        columns: writing.length(variable, width, variable.seen.sizes),
        each: fieldOf(variable, writing),
      },
    };
  }
  if (!isWord(variable)) return undefined;
  const [chars, columns] = [alphabetOf(variable, writing), wordLength(variable, writing)];
  const counts = countsOf(
    variable,
    writing.facts.on(variable, "count"),
    show(call("*", times, width)),
    writing,
  );
  const once = counts.flatMap(([char, count]) => (count === "1" ? char : [])).join("");
  const count = counts.filter(([char]) => !once.includes(char));
  const marks = { ...(once && { once }), ...(count.length > 0 && { count: Object.fromEntries(count) }) };
  return { grid: { name, rows, columns, cells: cellsOf(chars, once), ...marks } };
}
