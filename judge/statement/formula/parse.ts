// A formula has no clear end among words, so each rule takes what it can and leaves the rest.
import { isCall, negated, plus, valueOf } from "./arithmetic.ts";
import { call, named, number, type Term } from "./term.ts";
import { RELATION, type Token } from "./tokens.ts";

/** In `1 ≤ a, b ≤ N` there are three sides and two signs. */
export interface Chain {
  readonly sides: readonly (readonly Term[])[];
  readonly signs: readonly string[];
}

export const DOTS = call("…");
const FUNCTIONS = /^(min|max|gcd|abs|len|sum)$/i;
const CLOSERS: Readonly<Record<string, string>> = {
  "(": ")",
  "[": "]",
  "{": "}",
  "⦃": "⦄",
  "⌊": "⌋",
  "⌈": "⌉",
  "|": "|",
};
const MOST_DEPTH = 24;

const stemOf = (term: Term | undefined): string | undefined =>
  term?.kind === "name" ? term.name : term?.kind === "call" ? term.operands.map(stemOf).join() : "";

/** `a_1, a_2, …, a_N` becomes one series, from its first to its last. */
function withSeries(terms: readonly Term[]): Term[] {
  const at = terms.findIndex((term, index) => term === DOTS && index > 0 && index < terms.length - 1);
  if (at < 0) return [...terms];
  const stem = stemOf(terms[at + 1]);
  const isAlike = (term?: Term): boolean =>
    term !== undefined &&
    (stemOf(term) === stem || (terms[at - 1].kind === "number" && term.kind === "number"));
  let [first, last] = [at - 1, at + 1];
  while (isAlike(terms[first - 1])) first--;
  while (terms[last + 1] && stemOf(terms[last + 1]) === stem) last++;
  return [
    ...terms.slice(0, first),
    call("series", terms[first], terms[last]),
    ...withSeries(terms.slice(last + 1)),
  ];
}

export class FormulaParser {
  at = 0;
  /** These say how far the index of each Σ runs. */
  readonly limits: Chain[] = [];
  readonly #tokens: readonly Token[];
  #depth = 0;
  /** In a comparison, `H W` is a product. Elsewhere it is two names. */
  #multipliesAcrossSpaces = false;

  constructor(tokens: readonly Token[]) {
    this.#tokens = tokens;
  }

  get #next(): Token | undefined {
    return this.#tokens[this.at];
  }

  #take(signs: string): string | undefined {
    const token = this.#next;
    if (token?.kind !== "sign" || !signs.includes(token.text)) return undefined;
    this.at++;
    return token.text;
  }

  #attempt<T>(read: () => T | undefined | false): T | undefined {
    const start = this.at;
    const result = this.#depth++ < MOST_DEPTH && read();
    this.#depth--;
    if (!result) this.at = start;
    return result || undefined;
  }

  #enclosed(openers: string): { opener: string; terms: Term[] } | undefined {
    return this.#attempt(() => {
      const opener = this.#take(openers);
      const terms = opener && this.#list();
      return opener && terms && this.#take(CLOSERS[opener]) ? { opener, terms } : undefined;
    });
  }

  #atom(): Term | undefined {
    const token = this.#next;
    if (token?.kind !== "name" && token?.kind !== "number") return undefined;
    this.at++;
    if (token.kind === "name") return named(token.text);
    const [digits, exponent] = token.text.split("e");
    return exponent ? call("*", number(digits), call("^", number(10), number(exponent))) : number(digits);
  }

  #script(sign: string): Term[] | undefined {
    return this.#attempt(() => {
      if (!this.#take(sign)) return undefined;
      const terms = this.#enclosed("{(")?.terms ?? [
        this.#take("-") ? negated(this.#atom() ?? DOTS) : this.#atom(),
      ];
      return terms.every((term) => term !== undefined) && terms;
    });
  }

  #name(name: string): Term {
    const given = FUNCTIONS.test(name) && this.#enclosed("(⦃{");
    if (given) return call(name.toLowerCase(), ...given.terms);
    // A_{ij} has two subscripts.
    const subscripts = (this.#script("_") ?? []).flatMap((each) =>
      each.kind === "name" && /^(ij|ji|ik|jk)$/.test(each.name)
        ? Array.from(each.name, (letter) => named(letter))
        : each,
    );
    for (let index; !this.#next?.isSpaced && (index = this.#enclosed("["));) subscripts.push(...index.terms);
    return named(name, ...subscripts);
  }

  /** It reads one name with its subscripts. In a block, any word is a name. */
  symbol(): Term {
    let { text } = this.#tokens[this.at++];
    while (this.#next?.kind === "word" && !this.#next.isSpaced) text += this.#tokens[this.at++].text;
    return this.#name(text);
  }

  /** It passes over a subscript or an exponent, and gives a parser of what is in it. */
  #limit(sign: string): FormulaParser | undefined {
    if (!this.#take(sign)) return undefined;
    const start = this.at;
    let depth = 0;
    do depth += Number(this.#next?.text === "{") - Number(this.#tokens[this.at++]?.text === "}");
    while (depth > 0 && this.#next);
    const tokens = this.#tokens.slice(start, this.at);
    return new FormulaParser(tokens.length > 1 ? tokens.slice(1, -1) : tokens);
  }

  #sigma(sign: string): Term | undefined {
    const early = this.#limit("^");
    const [from, to] = [this.#limit("_")?.chain(), (early ?? this.#limit("^"))?.term()];
    if (from)
      this.limits.push(to ? { sides: [from.sides[1], from.sides[0], [to]], signs: ["≤", "≤"] } : from);
    const term = this.#product();
    return term && call(sign === "Σ" ? "sum" : "product", term);
  }

  #primary(): Term | undefined {
    const atom = this.#atom();
    if (atom) return atom.kind === "name" ? this.#name(atom.name) : atom;
    if (this.#take("…")) return DOTS;
    if (this.#next?.kind === "literal" && this.#multipliesAcrossSpaces)
      return call("literal", named(this.#tokens[this.at++].text));
    const sum = this.#attempt(() => {
      const sign = this.#take("Σ∏");
      return sign !== undefined && this.#sigma(sign);
    });
    if (sum) return sum;
    const { opener, terms } = this.#enclosed("([{⦃⌊⌈|") ?? {};
    if (!terms) return undefined;
    const [first] = terms;
    if (opener === "⦃" || (opener === "{" && (terms.length > 1 || isCall(first, "series"))))
      return call("set", ...terms);
    if (terms.length > 1) return call(opener === "[" ? "interval" : "tuple", ...terms);
    if (opener === "⌈" && isCall(first, "/") && first.operands[1].kind === "number") {
      const [above, below] = first.operands;
      return call("floor", call("/", plus(above, Number(below.text) - 1), below));
    }
    const operator = { "|": "abs", "⌊": "floor", "⌈": "ceil" }[opener as string];
    return operator ? call(operator, first) : first;
  }

  #power(): Term | undefined {
    const base = this.#primary();
    const exponent =
      base &&
      this.#attempt(() => {
        const terms = this.#script("^");
        return terms?.length === 1 && !/^(th|st|nd|rd)$/.test(stemOf(terms[0]) ?? "") && terms[0];
      });
    if (!base || !exponent) return base;
    const places = valueOf(base) === 10n ? -Number(valueOf(exponent)) : 0;
    return places > 0 && places < 30 ? number(`0.${"1".padStart(places, "0")}`) : call("^", base, exponent);
  }

  #signed(): Term | undefined {
    return this.#attempt(() => {
      const isNegative = this.#take("-+") === "-";
      const term = this.#power();
      return term && isNegative ? negated(term) : term;
    });
  }

  #isFactorNext(left: Term): boolean {
    const token = this.#next;
    if (!token || left === DOTS || (token.kind !== "name" && token.text !== "(") || token.kind === "literal")
      return false;
    return (
      !token.isSpaced || (this.#multipliesAcrossSpaces && token.isMath && this.#tokens[this.at - 1].isMath)
    );
  }

  #product(): Term | undefined {
    for (let left = this.#signed(); left;) {
      const isImplied = this.#isFactorNext(left);
      const [sign, right] =
        this.#attempt(() => {
          const operator = isImplied ? "*" : this.#take("×*/%");
          const factor = operator && (isImplied ? this.#power() : this.#signed());
          return factor && !isCall(factor, "tuple") ? ([operator, factor] as const) : undefined;
        }) ?? [];
      if (!sign || !right) return left;
      left = scaled(sign.replace("×", "*"), left, right);
    }
    return undefined;
  }

  term(): Term | undefined {
    const first = this.#product();
    if (!first) return undefined;
    let [left, hasDots, subtracts] = [first, false, false];
    for (;;) {
      const [sign, right] =
        this.#attempt(() => {
          const operator = this.#take("+-");
          const term = operator && this.#product();
          return term ? ([operator, term] as const) : undefined;
        }) ?? [];
      if (!sign || !right)
        return hasDots && stemOf(first) && !subtracts
          ? call("sum", call("series", first, (left as Term & { kind: "call" }).operands[1]))
          : left;
      hasDots ||= right === DOTS;
      subtracts ||= sign === "-";
      left = call(sign, left, right);
    }
  }

  /** Commas part the terms, but dots need none. */
  #terms(ends?: number[]): Term[] {
    const terms: Term[] = [];
    for (let term = this.term(); term;) {
      terms.push(term);
      ends?.push(this.at);
      const needsComma: boolean = term !== DOTS && this.#next?.text !== "…";
      term = this.#attempt(() => (this.#take(",") !== undefined || !needsComma) && this.term());
    }
    return terms;
  }

  #list(): Term[] | undefined {
    const terms = withSeries(this.#terms());
    return terms.length > 0 ? terms : undefined;
  }

  /** It reads one term, or one series. */
  single(): Term | undefined {
    const ends: number[] = [];
    const terms = this.#terms(ends);
    const first = withSeries(terms).at(0);
    if (first)
      this.at = ends[isCall(first, "series") && first !== terms[0] ? terms.indexOf(first.operands[1], 1) : 0];
    return first;
  }

  /** How many of a side's terms belong to this chain? The others start the next, as in `1 ≤ a ≤ N, 1 ≤ b`. */
  #ownCount(terms: readonly Term[], chain: Chain): number {
    const sign = this.#next?.text ?? "";
    if (terms.includes(DOTS) || terms.length === 1) return terms.length;
    if (!RELATION.test(sign))
      return chain.signs.at(-1) === "=" ||
        (chain.signs.length === 1 && terms.every((term) => term.kind === "name"))
        ? terms.length
        : 1;
    const earlier = new Set(chain.sides.flat().map(stemOf));
    const isOneKind = terms.every((term) => term.kind === "name" || isCall(term, "abs"));
    const goesOn = /[≤<]/.test(sign) === /[≤<]/.test(chain.signs.at(-1) ?? "") && !/[≠∈]/.test(sign);
    const isAfterConstant = chain.signs.length === 1 && !stemOf(chain.sides[0][0]);
    return isOneKind && goesOn && (isAfterConstant || !terms.some((term) => earlier.has(stemOf(term))))
      ? terms.length
      : 1;
  }

  chain(): Chain | undefined {
    this.#multipliesAcrossSpaces = true;
    const chain = this.#attempt(() => {
      const first = this.#list();
      // In "for each i, 1 ≤ A_i", the chain starts after the comma.
      const stems = first?.map((term) => (isCall(term, "series") ? "" : (stemOf(term) ?? ""))) ?? [];
      const isLedIn = /^[ij]$/.test(stems[0]) && !/^[jk]$/.test(stems[1]);
      if (!first || (first.length > 1 && (isLedIn || first.some((term) => valueOf(term) !== undefined))))
        return undefined;
      const found = { sides: [first], signs: [] as string[] };
      for (
        let start = this.at;
        RELATION.test(this.#next?.kind === "sign" ? this.#next.text : "");
        start = this.at
      ) {
        const sign = this.#tokens[this.at++].text;
        const ends: number[] = [];
        const terms = this.#terms(ends);
        if (terms.length === 0) {
          this.at = start;
          break;
        }
        found.signs.push(sign);
        const count = this.#ownCount(terms, found);
        found.sides.push(withSeries(terms.slice(0, count)));
        this.at = ends[count - 1];
      }
      return found.signs.length > 0 && found;
    });
    this.#multipliesAcrossSpaces = false;
    return chain;
  }
}

/** A bound on integers cannot hold a point, so 2.5×10^5 is worked out here. */
function scaled(operator: string, left: Term, right: Term): Term {
  const [, whole, fraction] =
    (operator === "*" && left.kind === "number" && /^(-?\d+)\.(\d+)$/.exec(left.text)) || [];
  if (!fraction || !isCall(right, "^")) return call(operator, left, right);
  const [base, exponent] = right.operands.map((each) => (each.kind === "number" ? Number(each.text) : NaN));
  const zeros = exponent - fraction.length;
  return base === 10 && zeros >= 0 && zeros < 30
    ? number(BigInt(whole + fraction + "0".repeat(zeros)))
    : call(operator, left, right);
}
