// This turns a layout, and the facts about its names, into the items of `input`.
import type { WrittenField } from "../../input/kinds/fields/index.ts";
import type { WrittenItem } from "../../input/kinds/index.ts";
import { isCall, isSame, namesIn, partsOf, plus, show, valueOf } from "../formula/arithmetic.ts";
import { call, named, number, type Term } from "../formula/term.ts";
import { allParts, allSlots, type Layout, type Line, type Part, type Repeat } from "../layout/layout.ts";
import { termOf } from "../phrases/chains.ts";
import { INDEX, type Fact } from "../phrases/fact.ts";
import { isKnown } from "./bounds.ts";
import { edgesItem, nodesOfTree } from "./edges.ts";
import { Fields } from "./fields.ts";
import type { KnownFacts } from "./known-facts.ts";
import { isWord, type Variable } from "./variables.ts";

/** This is what the statement shows apart from its rules. */
export interface Setting {
  /** These are the characters that it quotes: in the input section, and then in the legend too. */
  readonly quoted: readonly (readonly string[])[];
  readonly hasGraph: boolean;
}

function conditionOf(fact: Fact): Term | undefined {
  if (fact.kind === "multiple")
    return call("==", call("%", named(fact.name), fact.of), number(fact.remainder));
  return fact.kind === "among" || fact.isGuess ? undefined : termOf(fact);
}

export class ItemWriter {
  readonly comments = new Map<WrittenItem, readonly string[]>();
  readonly #facts: KnownFacts;
  readonly #fields: Fields;
  #mayBeGraph: boolean;

  constructor(facts: KnownFacts, { quoted, hasGraph }: Setting) {
    this.#facts = facts;
    this.#fields = new Fields(facts, quoted);
    this.#mayBeGraph = hasGraph;
  }

  #variablesIn(layout: Layout): Variable[] {
    return allSlots(layout).flatMap((slot) =>
      slot.kind === "literal" ? [] : this.#facts.variables.of(slot),
    );
  }

  #finished(item: WrittenItem, ...words: string[]): WrittenItem {
    this.comments.set(item, this.#facts.comment(words));
    return item;
  }

  #isDistinct(variable: Variable): boolean {
    const facts = this.#facts;
    return this.#fields.say(variable, [
      ...facts.on(variable, "distinct").filter(({ names }) => names.length === 1),
      ...facts.on(variable, "permutation"),
    ]);
  }

  /** A permutation that names no values has those from 1, or from 0 if the cases do. */
  #element(variable: Variable, count: Term | undefined): WrittenField {
    const { high } = this.#fields.bounds.of(variable);
    if (high || !count || this.#facts.on(variable, "permutation").length === 0)
      return this.#fields.scalar(variable);
    this.#fields.say(variable, [
      ...this.#fields.bounds.of(variable).said,
      ...this.#facts.on(variable, "type"),
    ]);
    return variable.seen.least === "0" ? `0..${show(plus(count, -1))}` : `1..${show(count)}`;
  }

  #list(variable: Variable): { length: string; each: WrittenField } & Record<string, unknown> {
    const { slot, name, seen } = variable;
    const [facts, fields] = [this.#facts, this.#fields];
    const { length, separator } = slot.kind === "list" ? slot : { length: undefined, separator: undefined };
    const keys = { length: fields.length(variable, seen.sizes), each: this.#element(variable, length) };
    if (fields.indexed.has(variable)) return keys;
    const [sorted] = facts.on(variable, "sorted");
    if (sorted) fields.say(variable, [sorted]);
    const sum = fields.bounds.of(variable, call("sum", named(name)));
    const least =
      sum.low ??
      ((fields.bounds.constant(variable, named(name), "low") ?? -1n) >= 0n ? number(0) : undefined);
    const hasSum = least && sum.high && fields.say(variable, sum.said);
    return {
      ...keys,
      ...(this.#isDistinct(variable) && { distinct: true }),
      ...(sorted && { sorted: sorted.isDescending ? "descending" : true }),
      ...(hasSum && { sum: [...new Set([show(least), show(sum.high as Term)])].join("..") }),
      ...(separator && { separator }),
    };
  }

  #alone(variable: Variable): WrittenItem | undefined {
    const { slot, name } = variable;
    if (slot.kind !== "list") return undefined;
    const { length, each, ...rest } = this.#list(variable);
    const count = slot.length;
    if (this.#fields.indexed.has(variable)) {
      const index = this.#fields.indexOf(variable);
      const from = [`0..${index}-1`, `1..${index}`].indexOf(each as string);
      if (from < 0 || !count)
        return { repeat: { times: length, index, oneLine: true, of: [{ line: { [name]: each } }] } };
      this.#facts.use(...this.#facts.ofKind("graph").filter(({ property }) => property !== "degree"));
      return { tree: { name, nodes: show(plus(count, 1)), parents: true, ...(from === 0 && { from }) } };
    }
    const from =
      count && Object.keys(rest).join() === "distinct"
        ? [`0..${show(plus(count, -1))}`, `1..${length}`].indexOf(each as string)
        : -1;
    if (from >= 0) return { permutation: { name, length, ...(from === 0 && { from }) } };
    return { list: { name, length, each, ...rest } } as WrittenItem;
  }

  #line({ slots }: Line): WrittenItem {
    const { variables } = this.#facts;
    const list = slots.length === 1 && slots[0].kind === "list" && this.#alone(variables.of(slots[0]));
    if (list) return list;
    const names = ["kind", "word", "word2", "word3", "word4", "word5"].filter((name) => !variables.has(name));
    const fields = slots.map((slot): [string, WrittenField] => {
      if (slot.kind === "literal")
        return [names.shift() as string, /^(0|-?[1-9]\d*)$/.test(slot.text) ? slot.text : [slot.text]];
      const variable = variables.of(slot);
      const repeat = variable.repeats.at(-1);
      return [
        slot.name,
        slot.kind === "list"
          ? (this.#list(variable) as WrittenField)
          : this.#element(variable, repeat?.times),
      ];
    });
    const [[name, field]] = fields;
    return fields.length === 1 && typeof field === "object" && ("chars" in field || "pattern" in field)
      ? { string: { name, ...field } }
      : { line: Object.fromEntries(fields) };
  }

  /** Rows of one length, with no rule that links them, are a grid. */
  #grid({ times, of, oneLine }: Repeat): WrittenItem | undefined {
    const [variable, ...others] = this.#variablesIn(of);
    if (
      !times ||
      oneLine ||
      of.length > 1 ||
      of[0].kind !== "line" ||
      of[0].slots.length > 1 ||
      !variable ||
      others.length > 0
    )
      return undefined;
    const { slot, name } = variable;
    const [facts, fields] = [this.#facts, this.#fields];
    const { low, high } = fields.bounds.of(variable, call("len", named(name)));
    const width = "length" in slot ? slot.length : isSame(low, high) ? low : undefined;
    const isLinked = facts.all.some(
      (fact) => /^(distinct|sorted|permutation)$/.test(fact.kind) && facts.holdsFor(fact, variable),
    );
    if (!width || isLinked || namesIn(width).some((each) => !facts.variables.has(each))) return undefined;
    const size = { name, rows: show(times), columns: show(width) };
    if (slot.kind === "list") {
      const isSummed = fields.bounds.of(variable, call("sum", named(name))).said.length > 0;
      return isSummed || slot.separator
        ? undefined
        : {
            grid: {
              ...size,
              columns: fields.length(variable, variable.seen.sizes),
              each: fields.scalar(variable),
            },
          };
    }
    if (!isWord(variable)) return undefined;
    fields.say(variable, facts.on(variable, "type"));
    const { chars } = fields.word(variable);
    const counts = Object.entries(fields.counts(variable, show(call("*", times, width))) ?? {});
    const once = counts.flatMap(([char, count]) => (count === "1" ? char : [])).join("");
    const count = counts.filter(([char]) => !once.includes(char));
    const cells = /\w-\w/.test(chars)
      ? chars
      : Array.from(chars)
          .filter((char) => !once.includes(char))
          .toSorted((a, b) => Number(b === ".") - Number(a === "."))
          .join("");
    return {
      grid: {
        ...size,
        cells,
        ...(once && { once }),
        ...(count.length > 0 && { count: Object.fromEntries(count) }),
      },
    };
  }

  #times(repeat: Repeat): string {
    if (repeat.times) return show(repeat.times);
    const { least, most } = this.#facts.variables.roundsOf(repeat);
    const quantity = call("len", named(repeat.name ?? INDEX));
    const ends = (["right", "left"] as const).map((side) =>
      this.#facts
        .ofKind("compare")
        .find(
          (fact) =>
            fact.sign !== "!=" &&
            isSame(fact[side], quantity) &&
            valueOf(fact[side === "left" ? "right" : "left"]) !== undefined,
        ),
    );
    const [low, high] = ends;
    this.#facts.use(...ends.filter((fact) => fact !== undefined));
    if (!high) this.#facts.assume("The number of rounds");
    const first = low ? show(plus(low.left, Number(low.sign === "<"))) : Math.min(least, 1);
    return `${first}..${high ? show(plus(high.right, -Number(high.sign === "<"))) : Math.max(most, 1)}`;
  }

  /** These keys link the rounds. */
  #links(repeat: Repeat): Record<string, unknown> {
    const facts = this.#facts;
    const inside = this.#variablesIn(repeat.of);
    const own = inside.filter(({ blocks, slot }) => blocks.at(-1) === repeat.of && slot.kind !== "list");
    const isOwn = (fact: Fact, name: string): boolean =>
      own.some((variable) => variable.name === name && facts.holdsFor(fact, variable));
    const distinct = facts
      .ofKind("distinct")
      .filter((fact) => !fact.inAnyOrder && fact.names.every((name) => isOwn(fact, name)));
    const permuted = facts.ofKind("permutation").filter((fact) => isOwn(fact, fact.name));
    const sorted = facts.ofKind("sorted").find((fact) => isOwn(fact, fact.name));
    const last = inside.at(-1);
    const depth = (last?.blocks.indexOf(repeat.of) ?? 0) + 1;
    const sums = facts.ofKind("compare").flatMap((fact) => {
      const { left, sign, right } = fact;
      if (!last || !isCall(left, "sum", "total") || sign === "!=" || (left.operator === "total" && depth > 1))
        return [];
      const [part] = left.operands;
      const meaning = (name: string): string | undefined => facts.variables.meaningAfter(last, name, depth);
      const term = left.operator === "total" && !isKnown(part, meaning) ? call("sum", part) : part;
      const isInside = namesIn(term).some((name) => inside.some((variable) => variable.name === name));
      if (
        !isInside ||
        !isKnown(term, meaning) ||
        !isKnown(right, (name) => facts.variables.meaningAfter(inside[0], name, depth - 1))
      )
        return [];
      if (sign !== "==") for (const variable of inside) this.#fields.say(variable, [fact]);
      return [[show(term), show(plus(right, -Number(sign === "<")))]];
    });
    facts.use(...distinct, ...permuted, ...(sorted ? [sorted] : []));
    const groups = [
      ...new Set([...distinct.map(({ names }) => names.join()), ...permuted.map(({ name }) => name)]),
    ].map((names) => names.split(","));
    return {
      ...(sums.length > 0 && { sum: Object.fromEntries(sums) }),
      ...(groups.length > 0 && {
        distinct: groups.length > 1 ? groups : groups[0].length > 1 ? groups[0] : groups[0][0],
      }),
      ...(sorted && { sorted: (sorted.isDescending ? "-" : "") + sorted.name }),
    };
  }

  #repeat(repeat: Repeat): WrittenItem {
    const words = allParts([repeat]).map((part) => part.words);
    const edges = edgesItem(repeat, this.#facts, this.#fields, this.#mayBeGraph);
    if (edges) this.#mayBeGraph = false;
    const whole = edges ?? this.#grid(repeat);
    if (whole) return this.#finished(whole, ...words);
    const of = this.items(repeat.of);
    const indexed = this.#variablesIn(repeat.of).find(
      (variable) =>
        variable.repeats.at(-1) === repeat &&
        variable.slot.kind !== "list" &&
        this.#fields.indexed.has(variable),
    );
    // A parent that is always an earlier node makes a tree.
    if (indexed && nodesOfTree(repeat))
      this.#facts.use(
        ...this.#facts.ofKind("graph").filter(({ property, isGuess }) => property === "tree" && !isGuess),
      );
    const index = repeat.index ?? (indexed && this.#fields.indexOf(indexed));
    const keys = {
      times: this.#times(repeat),
      ...(index && { index }),
      ...(repeat.oneLine && { oneLine: true }),
      ...this.#links(repeat),
    };
    return this.#finished({ repeat: { ...keys, of } }, repeat.words);
  }

  /** What no key could say becomes a condition, after the part that brings in its last name. */
  #conditions(part: Part): WrittenItem[] {
    const facts = this.#facts;
    const own = this.#variablesIn([part]);
    const last = own.at(-1);
    if (!last || part.kind === "oneOf") return [];
    const depth = part.kind === "line" ? last.blocks.length : last.blocks.indexOf(part.of);
    const seen = new Set<string>();
    return facts.all.flatMap((fact) => {
      const term = conditionOf(fact);
      const mine = own.filter((variable) => facts.holdsFor(fact, variable));
      if (!term || mine.length === 0 || mine.some((variable) => this.#fields.said.get(variable)?.has(fact)))
        return [];
      if (
        partsOf(term).some(
          (each) => isCall(each, "^") && valueOf(each) === undefined && namesIn(each).length === 0,
        )
      )
        return [];
      if (!isKnown(term, (name) => facts.variables.meaningAfter(last, name, depth))) return [];
      for (const variable of mine) this.#fields.say(variable, [fact]);
      const require = show(term);
      return seen.has(require) || !seen.add(require) ? [] : this.#finished({ require });
    });
  }

  items(layout: Layout): WrittenItem[] {
    return layout.flatMap((part) => {
      const item =
        part.kind === "repeat"
          ? this.#repeat(part)
          : this.#finished(
              part.kind === "line"
                ? this.#line(part)
                : {
                    oneOf: part.forms
                      .map((form) => this.items(form))
                      .map((items) => (items.length > 1 ? items : items[0])),
                  },
              part.words,
            );
      return [item, ...this.#conditions(part)];
    });
  }
}
