import type { WrittenScalar } from "../../input/kinds/fields/index.ts";
import { isCall, isSame, plus, valueOf } from "../formula/arithmetic.ts";
import { named, number, type Term } from "../formula/term.ts";
import type { Variable } from "./variables.ts";
import type { Writing } from "./writing.ts";

const MOST_DIGITS = 1000n;

/** A number of thousands of digits is a word. */
export function hugeNumber(variable: Variable, writing: Writing): WrittenScalar | undefined {
  const facts = writing.facts.on(variable, "compare");
  for (const top of facts) {
    const [base, length = 0n] = isCall(top.right, "^") ? top.right.operands.map((each) => valueOf(each)) : [];
    if (!isSame(top.left, named(variable.name)) || base !== 10n || length <= MOST_DIGITS) continue;
    const bottom = facts.filter(({ left, sign }) => valueOf(left) === (sign === "<" ? 0n : 1n));
    // The power itself has one digit more, so a bound that allows it is not said in full.
    writing.say(top.sign === "<" ? [...bottom, top] : bottom, variable);
    return { pattern: "[1-9][0-9]*", length: `1..${length}` };
  }
  return undefined;
}

function endsIn(alternative: Term, own: Term): Term[] | undefined {
  if (isCall(alternative, "==") && isSame(alternative.operands[0], own))
    return [alternative.operands[1], alternative.operands[1]];
  const [low, high] = isCall(alternative, "and") ? alternative.operands : [];
  if (!isCall(low, "<", "<=") || !isCall(high, "<", "<=")) return undefined;
  if (!isSame(low.operands[1], own) || !isSame(high.operands[0], own)) return undefined;
  return [
    plus(low.operands[0], Number(low.operator === "<")),
    plus(high.operands[1], -Number(high.operator === "<")),
  ];
}

const alternativesIn = (term: Term): Term[] =>
  isCall(term, "or") ? term.operands.flatMap(alternativesIn) : [term];

/** This is for "P_i = -1 or 1 ≤ P_i ≤ N". */
function severalRanges(variable: Variable, writing: Writing): string[] | undefined {
  if (writing.bounds.of(variable).high) return undefined;
  for (const fact of writing.facts.on(variable, "condition")) {
    const ranges = alternativesIn(fact.term).map((each) => endsIn(each, named(variable.name)));
    if (!ranges.every((ends) => ends?.every((end) => writing.bounds.sayable(end, variable)))) continue;
    writing.say([fact], variable);
    return ranges.map((ends = []) => ends.map((end) => writing.text(end, variable)).join(".."));
  }
  return undefined;
}

function fewValues(variable: Variable, writing: Writing): WrittenScalar | undefined {
  const fact = writing.facts
    .on(variable, "among")
    .find(({ values }) => values.every((value) => /^-?\d+$/.test(value)));
  if (!fact || (fact.ofChars && variable.seen.lengths.most > 1)) return undefined;
  const values = [...new Set(fact.values.map(BigInt))].toSorted((a, b) => Number(a - b));
  const constants = writing.bounds
    .of(variable)
    .said.filter(({ left, right }) => (valueOf(left) ?? valueOf(right)) !== undefined);
  writing.say([fact, ...constants], variable);
  if (values.every((value, at) => value === values[0] + BigInt(at)))
    return writing.range([values[0], values[values.length - 1]].map(number), variable);
  // With a range among them, they are numbers that a bound can use.
  return values.map((value, at) => (at === 0 ? `${value}..${value}` : `${value}`));
}

function decimalsOf(variable: Variable, writing: Writing): number {
  const types = writing.facts.on(variable, "type");
  const stated = types.find((fact) => fact.decimals !== undefined)?.decimals;
  const isCalledReal =
    types.some(({ type }) => type === "real") && types.every(({ type }) => type !== "integer");
  if (stated === undefined && (isCalledReal || variable.seen.decimals > 0))
    writing.assume(`The number of decimals of ${variable.name}`);
  return stated ?? variable.seen.decimals;
}

function notOf(variable: Variable, writing: Writing): string | undefined {
  for (const fact of writing.facts.on(variable, "compare")) {
    const others = [fact.left, fact.right].filter((side) => !isSame(side, named(variable.name)));
    const not = fact.sign === "!=" && others.length === 1 && writing.bounds.sayable(others[0], variable);
    if (not && writing.say([fact], variable)) return writing.text(not, variable);
  }
  return undefined;
}

export function numberField(variable: Variable, writing: Writing): WrittenScalar {
  const special = severalRanges(variable, writing) ?? fewValues(variable, writing);
  if (special) return special;
  const { name, seen } = variable;
  const decimals = decimalsOf(variable, writing);
  const [low, high] = writing.ends(variable, named(name), [seen.least, seen.most], decimals);
  const multiple = writing.facts.on(variable, "multiple").at(0);
  const [least, step] = [valueOf(low), multiple && valueOf(multiple.of)];
  const hasStep = multiple && step && least !== undefined && writing.say([multiple], variable);
  const first = hasStep ? plus(low, (((BigInt(multiple.remainder) - least) % step) + step) % step) : low;
  const not = notOf(variable, writing);
  const range = writing.range([first, high], variable);
  const keys = {
    ...(decimals > 0 && { decimals }),
    ...(hasStep && { step: String(step) }),
    ...(not && { not }),
  };
  return Object.keys(keys).length > 0 ? { range, ...keys } : range;
}
