// A statement may have several blocks: one for the whole input, and others for a test or the forms of a query.
import { plainNotation } from "../formula/notation.ts";
import { sentencesOf, type Sentence } from "../formula/sentence.ts";
import { named } from "../formula/term.ts";
import { DATASETS } from "../phrases/fact.ts";
import { phrasesFor } from "../phrases/phrases.ts";
import type { Reading } from "../phrases/reading.ts";
import type { Passage, Statement } from "../statement.ts";
import { layoutOfBlock } from "./block.ts";
import { allSlots, mapParts, type Layout, type Part, type Slot } from "./layout.ts";

const namesIn = (layout: Layout): string[] =>
  allSlots(layout).flatMap((slot) => ("name" in slot ? slot.name : []));

/** Where another block follows, any word may stand for it, as `record_i` does. */
function isPlaceholder(part: Part, hasMoreBlocks: boolean): boolean {
  const [name, ...others] = part.kind === "repeat" ? namesIn(part.of) : [];
  if (!name || others.length > 0) return false;
  return (
    phrasesFor(name).has("placeholder", name) ||
    /^[qQ]$/.test(name) ||
    (hasMoreBlocks && /^[a-z]{4,}$/i.test(name))
  );
}

/** A row in words, such as "Description of Shop 1" or "1st query", is read as query_1. */
function withPlaceholder(row: string): string {
  const words = plainNotation(row).replace(/[${}]/g, "").trim();
  const [, count] =
    /^(\w+?)(?:-?(?:st|nd|rd|th) [a-z ]+|\s?[つ個番]目\P{ASCII}+)$/iu.exec(words) ??
    /^(?:[a-z]{4}[a-z ]* |\P{ASCII}+[ _]?)(\d|[A-Z])$/iu.exec(words) ??
    [];
  return count && phrasesFor(words).has("placeholder", words) ? `query_{${count}}` : row;
}

/** In a form such as `add x`, the first word stands for itself. */
function asForm(layout: Layout, others: readonly Layout[]): Layout {
  const firstOf = ([part]: Layout): Slot | undefined => (part?.kind === "line" ? part.slots[0] : undefined);
  const [part, ...rest] = layout;
  const first = firstOf(layout);
  if (
    part?.kind !== "line" ||
    first?.kind !== "value" ||
    others.every((other) => namesIn(other)[0] === first.name)
  )
    return layout;
  return [{ ...part, slots: part.slots.with(0, { kind: "literal", text: first.name }) }, ...rest];
}

function oneOf(forms: readonly Layout[]): Layout {
  return forms.length === 1
    ? forms[0]
    : [{ kind: "oneOf", forms: forms.map((form) => asForm(form, forms)), words: "" }];
}

/** A list of the forms has one at the start of each entry, as in "`1 x`: add x". */
function formsIn(passages: readonly Passage[]): string[] {
  return passages.flatMap(({ kind, text }) => {
    if (kind === "block") return text;
    const [, form] =
      /^[^`$]{0,25}(?:\$\d\$[^`$]{0,4})?((?:(?:`[^`]+`|\$[^$]+\$) ?)+) ?(?:[:：(]|-|—|$)/.exec(text) ?? [];
    return form && /^(`|\$\d+(\$ \$|[ \\~]))/.test(form) ? form.replace(/[`$]/g, "") : [];
  });
}

function nestings(
  [main, ...others]: readonly string[],
  statement: Statement,
  known: readonly string[] = [],
): Layout[] {
  const layout = layoutOfBlock(main.split("\n").map(withPlaceholder).join("\n"), known);
  const names = [...known, ...namesIn(layout)];
  const read = (blocks: readonly string[]): Layout[] => blocks.map((block) => layoutOfBlock(block, names));
  const at = layout.findIndex((part) => isPlaceholder(part, others.length > 0));
  const inner = others.length > 0 ? nestings(others, statement, names) : [];
  if (at >= 0) {
    const listed = [
      others,
      others.flatMap((block) => block.split("\n")),
      formsIn(statement.input.filter(({ kind }) => kind === "text")),
      formsIn(statement.legend),
    ];
    const forms = listed
      .map(read)
      .filter((each) => each.length > 1 && each.every((form) => form.length > 0))
      .map(oneOf);
    const isForm = others.length > 1 && /^\W*\d/.test(others[0]);
    const bodies = isForm ? [...forms, ...inner] : [...inner, ...forms];
    return [...bodies.map((of) => layout.with(at, { ...layout[at], of } as Part)), layout];
  }
  const count = namesIn(layout.slice(-1)).at(-1);
  const repeated = (of: Layout): Layout => [
    ...layout,
    { kind: "repeat", times: named(count ?? ""), of, words: "" },
  ];
  return [
    layout,
    ...inner.map(repeated),
    ...inner.map((rest) => [...layout, ...rest]),
    ...(others.length > 1 ? [repeated(oneOf(read(others)))] : []),
  ];
}

/** A block does not always show truly whether a series has spaces, or a line for each entry. */
function variantsOf(layout: Layout): Layout[] {
  const withSlots = (change: (slot: Slot) => Slot): Layout =>
    mapParts(layout, (part) => (part.kind === "line" ? { ...part, slots: part.slots.map(change) } : part));
  const toggled = (slot: Slot): Slot =>
    slot.kind === "string"
      ? { ...slot, kind: "list" }
      : slot.kind === "list" && slot.length
        ? { kind: "string", name: slot.name, length: slot.length }
        : slot;
  const series = allSlots(layout).filter((slot) => toggled(slot) !== slot);
  const turned = mapParts(layout, (part) => {
    const [only, ...others] = allSlots([part]);
    if (others.length > 0 || part.kind !== "repeat" || only?.kind !== "value") return part;
    return {
      kind: "line",
      slots: [{ kind: "list", name: only.name, length: part.times }],
      words: part.words,
    };
  });
  const datasets: Part = { kind: "repeat", name: DATASETS, of: layout, words: "" };
  const zeros = allSlots(layout.slice(0, 1)).map((): Slot => ({ kind: "literal", text: "0" }));
  const last = allSlots(layout).at(-1);
  return [
    layout,
    ...series.map((one) => withSlots((slot) => (slot === one ? toggled(slot) : slot))),
    withSlots(toggled),
    turned,
    // A block may show one dataset of several, which end with the input or with a line of zeros.
    [datasets, { kind: "line", slots: zeros, words: "" }],
    [datasets],
    withSlots((slot) => (slot === last && slot.kind === "value" ? { kind: "text", name: slot.name } : slot)),
  ];
}

const compares = (row: string): boolean => /\w.*[≤≥<>≠∈].*\w/.test(plainNotation(row));

/** Some statements set the format as lines of formulas, and some set their constraints in a block. */
function blocksOf(passages: readonly Passage[]): { blocks: string[]; texts: string[] } {
  const blocks: string[] = [];
  const texts: string[] = [];
  const isRow = (passage?: Passage): boolean =>
    passage?.kind === "text" && /^(\$[^$=]+\$ ?|[:.…⋮ ])+$/.test(passage.text) && !compares(passage.text);
  passages.forEach(({ kind, text }, at) => {
    if (kind === "block") {
      const rows = text.split("\n");
      // A row such as "N (1 ≤ N ≤ 9)" is of the format, so the constraints start at the first that is only a rule.
      const first = rows.findIndex((row) => compares(row.split("(")[0]));
      const rules = first < 0 ? [] : rows.splice(first);
      if (rows.join("").trim()) blocks.push(rows.join("\n"));
      texts.push(...rules);
    } else if (!isRow(passages[at])) texts.push(text);
    else {
      // Where spaces are spelt out, each formula is a row.
      const rows = text.includes("\\ ") ? text.replaceAll("$ $", "\n") : text;
      blocks.push(isRow(passages[at - 1]) ? `${blocks.pop()}\n${rows}` : rows);
    }
  });
  return { blocks, texts };
}

export function readingsFromBlocks(statement: Statement): Reading[] {
  const { blocks, texts } = blocksOf(statement.input);
  if (blocks.length === 0) return [];
  return nestings(blocks.slice(0, 8), statement).flatMap((layout) => {
    const names = new Set(namesIn(layout));
    const remainder = (sentence: Sentence): Reading["remainders"][number] => ({
      sentence,
      marked: sentence.marked,
      about: [],
      isUnderstood: phrasesFor(sentence.marked).has("gloss", sentence.marked),
    });
    const remainders = texts.flatMap((text) => sentencesOf(text, { names })).map(remainder);
    return variantsOf(layout).map((variant) => ({ layout: variant, remainders }));
  });
}
