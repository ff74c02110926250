// This turns a layout, and the facts about its names, into the items of `input`.
import type { WrittenItem } from "../../input/kinds/index.ts";
import { divides, namesIn, partsOf, show, valueOf } from "../formula/arithmetic.ts";
import { call, named, number, type Term } from "../formula/term.ts";
import { allParts, type Layout, type Part } from "../layout/layout.ts";
import { termOf } from "../phrases/chains.ts";
import type { Fact } from "../phrases/fact.ts";
import { isKnown } from "./bounds.ts";
import { edgesItem } from "./edges.ts";
import { gridItem } from "./grids.ts";
import { lineItem } from "./lines.ts";
import { repeatKeys } from "./rounds.ts";
import type { Writing } from "./writing.ts";

function conditionOf(fact: Fact): Term | undefined {
  if (fact.kind === "multiple")
    return call("==", call("%", named(fact.name), fact.of), number(fact.remainder));
  // A condition would round the division down.
  if (fact.kind === "compare" && (divides(fact.left) || (fact.sign !== "<=" && divides(fact.right))))
    return undefined;
  return fact.kind === "among" || fact.isGuess ? undefined : termOf(fact);
}

const isTooLarge = (term: Term): boolean =>
  term.kind === "call" && term.operator === "^" && namesIn(term).length === 0 && valueOf(term) === undefined;

/** What no key could say becomes a condition, after the part that brings in its last name. */
function conditionsAfter(part: Part, writing: Writing): WrittenItem[] {
  const { facts, variables } = writing;
  const own = variables.in([part]);
  const last = own.at(-1);
  if (!last || part.kind === "oneOf") return [];
  const depth = part.kind === "line" ? last.blocks.length : last.blocks.indexOf(part.of);
  return facts.all.flatMap((fact) => {
    const term = conditionOf(fact);
    const about = own.filter((variable) => facts.holdsFor(fact, variable));
    if (!term || about.length === 0 || about.some((variable) => writing.isSaid(fact, variable))) return [];
    if (partsOf(term).some(isTooLarge) || !isKnown(term, (name) => variables.meaningAfter(last, name, depth)))
      return [];
    writing.say([fact], ...about);
    return writing.finish({ require: show(term) });
  });
}

function itemOf(part: Part, writing: Writing): WrittenItem {
  if (part.kind === "line") return writing.finish(lineItem(part, writing), part.words);
  if (part.kind === "oneOf") {
    const forms = part.forms.map((form) => itemsOf(form, writing));
    return writing.finish({ oneOf: forms.map((items) => (items.length > 1 ? items : items[0])) }, part.words);
  }
  const whole = edgesItem(part, writing) ?? gridItem(part, writing);
  if (whole) return writing.finish(whole, ...allParts([part]).map(({ words }) => words));
  const of = itemsOf(part.of, writing);
  return writing.finish({ repeat: { ...repeatKeys(part, writing), of } }, part.words);
}

export function itemsOf(layout: Layout, writing: Writing): WrittenItem[] {
  return layout.flatMap((part) => [itemOf(part, writing), ...conditionsAfter(part, writing)]);
}
