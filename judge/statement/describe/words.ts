import type { WrittenScalar } from "../../input/kinds/fields/index.ts";
import { isSame, show } from "../formula/arithmetic.ts";
import { call, named, number } from "../formula/term.ts";
import { isChars, SPAN, type FactOf } from "../phrases/fact.ts";
import { isRow, type Variable } from "./variables.ts";
import type { Writing } from "./writing.ts";

const CLASSES = { "a-z": /[a-z]/g, "A-Z": /[A-Z]/g, "0-9": /\d/g };
/** A few letters are marks, and more stand for all of their kind. */
const FEWEST_OF_A_CLASS = 6;
/** Words that come this often, on average, are commands and not data. */
const FEWEST_USES = 3;

/** A hyphen goes last, where it is itself. */
function charsOf(values: readonly string[]): string {
  return [...new Set(values)].toSorted((a, b) => Number(a === "-") - Number(b === "-")).join("");
}

export function alphabetOf(variable: Variable, writing: Writing): string {
  const stated = writing.facts.on(variable, "among").filter(({ values }) => values.every(isChars));
  const first = stated.filter(({ words }) => words === stated[0].words);
  if (writing.say(first, variable)) return charsOf(first.flatMap(({ values }) => values));
  const seen = [...variable.seen.chars].toSorted();
  const [ofInput, ofAll] = writing.setting.quoted.map((chars) =>
    seen.every((char) => chars.includes(char)) ? chars : undefined,
  );
  // The legend quotes other things too, such as what to print.
  const quoted = ofInput ?? (ofAll?.length === seen.length ? ofAll : undefined);
  if (quoted) return charsOf(quoted);
  const isAllowed = (values: readonly string[]): boolean =>
    seen.every((char) =>
      values.some((value) => value === char || (SPAN.test(value) && new RegExp(`[${value}]`).test(char))),
    );
  const another = writing.facts.ofKind("among").find(({ ofChars, values }) => ofChars && isAllowed(values));
  writing.assume(`The alphabet of ${variable.name}`, another && `is taken to be that of ${another.name}`);
  if (another) return charsOf(another.values);
  const widened = Object.entries(CLASSES).filter(
    ([, chars]) => (seen.join("").match(chars)?.length ?? 0) >= FEWEST_OF_A_CLASS,
  );
  const rest = seen.filter((char) => widened.every(([, chars]) => char.search(chars) < 0));
  return charsOf([...widened.map(([span]) => span), ...rest]) || "a-z";
}

/** `most` is how many characters there can be in all. */
export function countsOf(
  variable: Variable,
  stated: readonly FactOf<"count">[],
  most: string,
  writing: Writing,
): [string, string][] {
  const facts = stated.filter((fact) =>
    [fact.least, fact.most].every((end) => !end || writing.bounds.sayable(end, variable)),
  );
  writing.say(facts, variable);
  return facts.map(({ char, least = number(0), most: high }) => [
    char,
    isSame(least, high) ? show(least) : `${show(least)}..${high ? show(high) : most}`,
  ]);
}

export function wordLength(variable: Variable, writing: Writing): string {
  const { slot, seen, name } = variable;
  const stated = writing.facts.on(variable, "among");
  const { low, high } = writing.bounds.of(variable, call("len", named(name)));
  const isLetter =
    seen.lengths.most === 1 && stated.length > 0 && stated.every(({ ofChars }) => !ofChars) && !low && !high;
  if (slot.kind === "string") return writing.length(variable, slot.length, seen.lengths);
  return isLetter ? "1" : writing.length(variable, undefined, seen.lengths);
}

function choiceOf(variable: Variable, writing: Writing): string[] | undefined {
  const { slot, seen, name } = variable;
  if (slot.kind === "string") return undefined;
  const stated = writing.facts
    .on(variable, "among")
    .find(({ ofChars, values }) => !ofChars && !values.some((value) => SPAN.test(value)));
  // "S_i is A or B" may be about the characters of a longer word.
  if (stated && (seen.lengths.most <= 1 || !stated.values.every(isChars)) && writing.say([stated], variable))
    return [...new Set(stated.values)];
  const words = [...(seen.words ?? [])].toSorted();
  const isQuoted = (quoted: readonly string[]): boolean =>
    words.length > 0 && words.every((word) => quoted.includes(word));
  const quoted = seen.lengths.most > 1 && writing.setting.choices.find(isQuoted);
  if (quoted && quoted.length > words.length)
    writing.assume(`The choice of words for ${name}`, "is taken to be those that are quoted");
  if (quoted) return [...quoted];
  const isStated = writing.facts.on(variable, "among", "compare", "distinct", "count").length > 0;
  const areCommands =
    seen.count >= FEWEST_USES * words.length &&
    seen.lengths.most > 1 &&
    words.every((word) => /^[a-z]+$/i.test(word));
  if (isStated || words.length === 0 || !areCommands) return undefined;
  writing.assume(`The choice of words for ${name}`);
  return words;
}

export function wordField(variable: Variable, writing: Writing): WrittenScalar {
  const choice = choiceOf(variable, writing);
  if (choice) return choice;
  const [chars, length] = [alphabetOf(variable, writing), wordLength(variable, writing)];
  const own = writing.facts
    .on(variable, "count")
    .filter(({ within }) => within !== "all" || !isRow(variable));
  const counts = countsOf(variable, own, length.split("..").at(-1) as string, writing);
  return { chars, length, ...(counts.length > 0 && { count: Object.fromEntries(counts) }) };
}
