import type { WrittenScalar } from "../../input/kinds/fields/index.ts";
import { plus, show } from "../formula/arithmetic.ts";
import { hugeNumber, numberField } from "./numbers.ts";
import { isWord, type Variable } from "./variables.ts";
import { wordField } from "./words.ts";
import type { Writing } from "./writing.ts";

/** This is what the variable may be, or each of its elements. */
export function fieldOf(variable: Variable, writing: Writing): WrittenScalar {
  const { slot, seen, repeats } = variable;
  const { facts, bounds } = writing;
  writing.say(facts.on(variable, "type"), variable);
  const { high, said } = bounds.of(variable);
  if (slot.kind === "value" && slot.only !== undefined) {
    writing.say([...facts.on(variable, "among"), ...said], variable);
    return isWord(variable) || !/^-?\d+$/.test(slot.only) ? [slot.only] : slot.only;
  }
  const count = slot.kind === "list" ? slot.length : repeats.at(-1)?.times;
  // A permutation that names no values has those from 1, or from 0 if the cases do.
  if (count && !high && facts.on(variable, "permutation").length > 0) {
    writing.say(said, variable);
    return seen.least === "0" ? `0..${show(plus(count, -1))}` : `1..${show(count)}`;
  }
  return hugeNumber(variable, writing) ?? (isWord(variable) ? wordField : numberField)(variable, writing);
}
