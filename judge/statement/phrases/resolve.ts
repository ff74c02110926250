// A statement writes A_i, |S| and NM. A rule has the names of the layout.
import { isPlural, isTable, isWord, type Variable, type Variables } from "../describe/variables.ts";
import { isCall, namesIn, partsOf, show, split, valueOf } from "../formula/arithmetic.ts";
import { call, named, type Term } from "../formula/term.ts";
import { INDEX } from "./fact.ts";

const KEPT = [
  "+",
  "-",
  "*",
  "/",
  "%",
  "^",
  "floor",
  "min",
  "max",
  "gcd",
  "len",
  "sum",
  "total",
  "tuple",
  "set",
];

export class Resolver {
  readonly variables: Variables;
  readonly #indices: ReadonlySet<string>;
  /** The sentence names all the elements of these lists in a row, as in "S_1, S_2 and S_3". */
  readonly #spelledOut: ReadonlySet<string>;

  /** Besides i and j, a letter is an index if one of these terms has it as a subscript. */
  constructor(variables: Variables, terms: readonly Term[]) {
    this.variables = variables;
    const subscripts = terms
      .flatMap(partsOf)
      .flatMap((part) => (part.kind === "name" ? part.subscripts : []));
    const letters = [
      "i",
      "j",
      ...subscripts
        .flatMap(namesIn)
        .filter((name) => /^[a-zA-Z]$/.test(name) && !variables.aliases.has(name)),
    ];
    this.#indices = new Set(letters.filter((letter) => !variables.has(letter) || /^[ij]$/.test(letter)));
    const shown = terms.map((term) => show(isCall(term, "abs") ? term.operands[0] : term)).join();
    const isSpelledOut = ({ name, slot, repeats }: Variable): boolean => {
      const count = slot.kind === "list" ? slot.length : repeats.at(-1)?.times;
      const length = Number((count && valueOf(count)) ?? 0);
      const elements = Array.from(
        { length: Math.min(length, terms.length + 1) },
        (_, at) => `${name}_{${at + 1}}`,
      );
      return length > 0 && `,${shown},`.includes(`,${elements.join()},`);
    };
    this.#spelledOut = new Set(variables.all.filter(isSpelledOut).map(({ name }) => name));
  }

  isIndex(term: Term): boolean {
    return (
      term.kind === "name" &&
      this.#indices.has(term.name) &&
      !(term.subscripts.length === 0 && this.variables.has(term.name))
    );
  }

  /** Such a comparison only says how far a subscript runs, as `j ≤ L_i` does and `P_i < i` does not. */
  isRange(left: Term, right: Term): boolean {
    const running = [left, right].flatMap((side) => this.runningIn(side).flatMap(namesIn));
    const isFree = (term: Term): boolean =>
      isCall(term, "+", "-", "tuple")
        ? term.operands.some(isFree)
        : term.kind === "name" && this.isIndex(term) && !running.includes(term.name);
    const isSize = (term: Term): boolean =>
      this.runningIn(term).length === 0 ||
      this.terms(term).every(
        (each) =>
          isCall(each, "len") ||
          namesIn(each).every((name) => this.variables.called(name).some(({ isCount }) => isCount)),
      );
    return (isFree(left) && isSize(right)) || (isFree(right) && isSize(left));
  }

  #isSubscript(term: Term): boolean {
    return term.kind === "name" && this.#indices.has(term.name);
  }

  /** These are the subscripts that run, such as i and j+1. */
  runningIn(term: Term): Term[] {
    return partsOf(term).flatMap((part) =>
      part.kind === "name" && !this.#spelt([part.name, ...part.subscripts.map(show)].join("_"))
        ? part.subscripts.filter((each) => this.#isSubscript(split(each).stem ?? each))
        : [],
    );
  }

  /** `x_i` may stand for x_1 and x_2, where the layout has those. */
  #family(stem: string): string[] {
    const { variables } = this;
    const names = [...new Set(variables.all.map(({ name }) => name))];
    if (variables.has(stem))
      return [
        stem,
        ...names.filter(
          (name) => /^_\d$/.test(name.replace(stem, "")) && !variables.called(name).some(isPlural),
        ),
      ];
    return names.filter((name) => name.startsWith(`${stem}_`) || name.replace(/\d+$/, "") === stem);
  }

  #spelt(name: string): string | undefined {
    const bare = (text: string): string => text.replaceAll("_", "");
    const names = this.variables.all.map((variable) => variable.name);
    return names.find((each) => each === name) ?? names.find((each) => bare(each) === bare(name));
  }

  #unknown(name: string): Term[] {
    const { variables } = this;
    if (variables.has(name)) return [named(name)];
    const alias = variables.aliases.get(name);
    if (alias) return [alias];
    // Copied text has lost its subscripts.
    const stem = name.replace(/(?<=.)[ij]{1,2}$/, "");
    if (variables.called(stem).some(isPlural)) return [named(stem)];
    const letters = name.split("");
    if (letters.length > 1 && letters.every((letter) => variables.has(letter)))
      return [letters.map((letter) => named(letter)).reduce((a, b) => call("*", a, b))];
    const alike = variables.all.filter((variable) => variable.name.toLowerCase() === name.toLowerCase());
    return (alike.length > 0 ? [alike[0].name] : this.#family(name)).map((each) => named(each));
  }

  #name(term: Term & { kind: "name" }): Term[] {
    const { name, subscripts } = term;
    const whole = this.#spelt([name, ...subscripts.map(show)].join("_"));
    if (whole) return [named(whole)];
    if (this.isIndex(term)) return [named(INDEX)];
    if (this.#spelledOut.has(name)) return [named(name)];
    if (subscripts.length === 0) return this.#unknown(name);
    const running = this.runningIn(term);
    if (running.length === 0 || new Set(running.map(show)).size < running.length) return [];
    const fixed = subscripts.filter((each) => !running.includes(each)).map(show);
    if (fixed.length > 0)
      return [this.#spelt([name, ...fixed].join("_"))].flatMap((each) => (each ? named(each) : []));
    const family = this.#family(name);
    return family.length > 0 ? family.map((each) => named(each)) : this.#unknown(name);
  }

  #series([first, last]: readonly Term[]): Term[] {
    if (isCall(first, "tuple"))
      return this.#call(
        "tuple",
        first.operands.map((each) => call("series", each, each)),
      );
    if (isCall(first, "abs"))
      return this.#call("abs", [call("series", first.operands[0], first.operands[0])]);
    if (first.kind !== "name" || last.kind !== "name") return [];
    const stem = first.subscripts.length > 0 ? first.name : first.name.replace(/\d+$/, "");
    return this.#unknown(stem);
  }

  #call(operator: string, operands: readonly Term[]): Term[] {
    // A sum over a table may be that of a row, or of all.
    const [first] = operands;
    if (
      operator === "sum" &&
      first.kind === "name" &&
      (this.runningIn(first).length > 1 || this.variables.called(first.name).some(isTable))
    )
      return [];
    const choices = operands.map((operand) => this.terms(operand));
    if (choices.length === 1 && operator === "sum" && choices[0].length > 1)
      return [choices[0].reduce((a, b) => call("+", a, b))];
    if (
      choices.some((each) => each.length === 0) ||
      (choices.length > 1 && choices.some((each) => each.length > 1))
    )
      return [];
    if (choices.length > 1) return [call(operator, ...choices.flat())];
    return choices[0].map((operand) => {
      const [variable] = operand.kind === "name" ? this.variables.called(operand.name) : [];
      return call(operator === "abs" && variable && isWord(variable) ? "len" : operator, operand);
    });
  }

  /** It gives all that the term stands for, and nothing if a rule cannot say it. */
  terms(term: Term): Term[] {
    if (term.kind === "number") return [term];
    if (term.kind === "name") return this.#name(term);
    if (term.operator === "series") return this.#series(term.operands);
    if (isCall(term, "set") && term.operands.length === 1) return this.terms(term.operands[0]);
    return term.operator === "abs" || KEPT.includes(term.operator)
      ? this.#call(term.operator, term.operands)
      : [];
  }
}
