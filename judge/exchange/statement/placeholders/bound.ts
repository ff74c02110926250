// `{{N.max}}` becomes a bound of `input`, written to suit its place.
import { nearestName, suggestName } from "../../../core/names.ts";
import { quote } from "../../../core/visible.ts";
import type { Constraints } from "../../../input/constraints.ts";
import { asCode, asLatex, asText, bindingOf, BINDS, inDigits } from "../../../input/wording/notation.ts";
import type { Term } from "../../../input/wording/term.ts";
import type { Ends } from "../../../input/wording/wording.ts";
import { isInTextCommand, type Found } from "./find.ts";

export interface Bound extends Pick<Ends, "notation"> {
  readonly term: Term;
}

const boundNames = ({ ends }: Pick<Constraints, "ends">): string[] => [
  ...new Set(ends.flatMap(({ name, ends: { low } }) => [...(low ? [`${name}.min`] : []), `${name}.max`])),
];

/** It gives the bound, or else why there is none. */
export function boundCalled(
  written: string,
  constraints: Constraints,
  others: readonly string[],
): Bound | string {
  const [, name, end] = /^(.*)\.(min|max)$/.exec(written) ?? [];
  const bounds = constraints.ends.flatMap(({ name: own, ends: { low, high, notation } }) => {
    const term = end === "min" ? low : high;
    return own === name && term ? { term, notation } : [];
  });
  const values = [...new Set(bounds.map(({ term }) => asCode(term)))];
  if (values.length === 1) return bounds[0];
  const names = boundNames(constraints);
  const parts = names.filter((each) => each.startsWith(`${name ?? written}.`) && each !== written);
  const advice = parts.length > 0 ? `Choose from: ${parts.join(", ")}.` : undefined;
  if (values.length > 1)
    return `{{${written}}} could be ${values.join(" or ")}, since input has several things called ${quote(name)}.\n${
      parts.some((part) => part.split(".").length > 2) ? advice : "Give each a name of its own."
    }`;
  // The nearest name is sought with the end that was asked for.
  const alike = end ? names.filter((each) => each.endsWith(end)) : [...names, ...others];
  const nearest =
    alike.find((each) => each.toLowerCase() === written.toLowerCase()) ?? nearestName(written, alike);
  const suggestion =
    advice ?? (nearest ? `Did you mean "${nearest}"?` : suggestName(written, [...names, ...others]));
  return `There is no placeholder {{${written}}}. ${suggestion}`;
}

/** It says how tightly the signs beside a placeholder bind it. */
function bindingBetween(before: string, after: string, { setting }: Found): number {
  if (setting === "text")
    return /[−·×/]\s*$/.test(before) || /^\s*[·×/]/.test(after) ? BINDS.product : BINDS.sum;
  if (/^\s*[\^!]/.test(after) && !after.trimStart().startsWith("!=")) return BINDS.atom;
  if (/(\/|\\div|\\bmod)\s*$/.test(before)) return BINDS.power;
  const isFactor =
    /([-*]|\\(cdot|times|pm))\s*$/.test(before) || /^\s*([*/]|\\(cdot|times|div|bmod)\b)/.test(after);
  return isFactor ? BINDS.product : BINDS.sum;
}

/** `before` and `after` are the text on either side of the placeholder. */
export function writeBound(
  { term, notation }: Bound,
  found: Found,
  kind: "md" | "tex",
  before: string,
  after: string,
): string {
  const { setting } = found;
  const isBracketed =
    bindingOf(setting === "code" ? inDigits(term) : term) < bindingBetween(before, after, found);
  const bracketed = (text: string): string => (isBracketed ? `(${text})` : text);
  // A command's argument, or a script, would otherwise be only the first character.
  const isArgument =
    (setting === "formula" || kind === "tex") && /([\^_]\s*|\\[a-zA-Z]+(\[[^\]]*\])?|\})$/.test(before);
  const grouped = (text: string): string => (isArgument ? `{${text}}` : text);
  if (setting === "code") return /\\(texttt|t)$/.test(before) ? `{${asCode(term)}}` : bracketed(asCode(term));
  const latex = bracketed(asLatex(term, notation));
  const inText = /^\d+$/.test(latex) ? latex : `$${latex}$`;
  if (setting === "formula") {
    if (!isInTextCommand(before)) return grouped(latex);
    // A dollar sign would end the formula around it.
    return inText === latex ? latex : `\\(${latex}\\)`;
  }
  const plain = kind === "md" ? asText(term) : undefined;
  return plain === undefined ? grouped(inText) : bracketed(plain);
}
