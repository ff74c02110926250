// A chain of comparisons gives a rule for each two neighbours.
import { isPlural, isWord, type Variable } from "../describe/variables.ts";
import { divides, isCall, namesIn, partsOf, show, split, valueOf } from "../formula/arithmetic.ts";
import { DOTS, type Chain } from "../formula/parse.ts";
import { call, named, number, type Term } from "../formula/term.ts";
import { INDEX, type Rule } from "./fact.ts";
import type { Resolver } from "./resolve.ts";
import { isOfAll } from "./scope.ts";

/** A rule that is missing is one that cannot be said. */
export type Rules = (Rule | undefined)[];

const SIGNS = { "<": "<", ">": "<", "≤": "<=", "≥": "<=", "=": "==", "≠": "!=" } as const;

export function compare(left: Term, sign: string, right: Term): Rule {
  const [low, high] = /[>≥]/.test(sign) ? [right, left] : [left, right];
  return { kind: "compare", sign: SIGNS[sign as keyof typeof SIGNS], left: low, right: high };
}

export function ordered(name: string, sign: string): Rule[] {
  const sorted: Rule = { kind: "sorted", name, isDescending: /[>≥]/.test(sign) };
  return /[<>]/.test(sign) ? [sorted, { kind: "distinct", names: [name] }] : [sorted];
}

/** It gives the text of each constant or literal. A name that the layout lacks is a letter, as in {L, R}. */
export function valuesOf(terms: readonly Term[], resolver: Resolver): string[] | undefined {
  const values = terms.flatMap((term): (string | undefined)[] | string | undefined => {
    if (isCall(term, "set")) return valuesOf(term.operands, resolver) ?? [undefined];
    if (isCall(term, "literal")) return show(term.operands[0]);
    if (term.kind === "name")
      return term.subscripts.length === 0 && resolver.terms(term).length === 0 ? term.name : undefined;
    return term.kind === "number" ? term.text : valueOf(term)?.toString();
  });
  return values.every((value) => value !== undefined) ? values : undefined;
}

/** The subject lies in a span, or is one of some values. */
export function membership(subject: Term, among: readonly Term[], resolver: Resolver): Rules {
  const [only] = among.length === 1 && isCall(among[0], "set") ? among[0].operands : among;
  const isSpan = isCall(only, "series", "interval") && among.length === 1;
  if (isSpan)
    return [
      ...related(only.operands[0], "≤", subject, resolver),
      ...related(subject, "≤", only.operands[1], resolver),
    ];
  const values = valuesOf(among, resolver);
  const targets = resolver.terms(subject);
  if (!values || targets.length === 0) return [undefined];
  return targets.map((target) => {
    if (target.kind === "name") return { kind: "among", name: target.name, values };
    if (!values.every((value) => /^-?\d+$/.test(value))) return undefined;
    const terms = values.map((text) => call("==", target, number(text)));
    return { kind: "condition", term: terms.reduce((a, b) => call("or", a, b)) };
  });
}

/** The two sides are different elements of the same lists, as in A_i ≠ A_j. */
function betweenElements(left: Term, sign: string, right: Term, resolver: Resolver): Rules {
  const [[a], [b]] = [left, right].map((side) => resolver.terms(side));
  const isPlain = (term?: Term): boolean =>
    term?.kind === "name" || (isCall(term, "tuple", "set") && term.operands.every(isPlain));
  if (!isPlain(a) || !isPlain(b)) return [undefined];
  const [names, others] = [namesIn(a), namesIn(b)];
  const [i, j] = [left, right].map((side) => split(resolver.runningIn(side).at(-1) as Term));
  const isAnyTwo = show(i.stem as Term) !== show(j.stem as Term) && i.offset === 0n && j.offset === 0n;
  const step =
    isAnyTwo || a.kind !== "name" || b.kind !== "name" || resolver.runningIn(left).length > 1
      ? 0n
      : j.offset - i.offset;
  if (step * step === 1n && (sign === "≠" || names[0] !== others[0]))
    return [step > 0n ? compare(call("prev", a), sign, b) : compare(a, sign, call("prev", b))];
  if (names.toSorted().join() !== others.toSorted().join()) return [undefined];
  const isSwapped =
    resolver.runningIn(left).map(show).toSorted().join() ===
    resolver.runningIn(right).map(show).toSorted().join();
  // Rules can link the elements of one row, but not those of a whole table.
  const rows = [left, right].map((side) => new Set(resolver.runningIn(side).map(show)));
  if (rows[0].size > 1 && [...rows[0]][0] !== [...rows[1]][0]) return [undefined];
  if (sign === "≠" && isAnyTwo && !isSwapped)
    return [{ kind: "distinct", names, inAnyOrder: isCall(a, "set") || names.join() !== others.join() }];
  if (a.kind !== "name" || !/[<>≤≥]/.test(sign) || isSwapped) return [undefined];
  // Of two indices, the one that comes first in the alphabet is the lesser.
  const forward = isAnyTwo ? (show(i.stem as Term) < show(j.stem as Term) ? 1n : -1n) : step;
  if (forward === 1n) return ordered(a.name, sign);
  return forward === -1n
    ? ordered(a.name, { "<": ">", ">": "<", "≤": "≥", "≥": "≤" }[sign] as string)
    : [undefined];
}

/** In S_i ≠ T_i, where S is one word, the subscript picks a character. */
export function isCharacter(term: Term, resolver: Resolver): boolean {
  const depth = term.kind === "name" ? resolver.runningIn(term).length : 0;
  const isDeeper = (variable: Variable): boolean =>
    isWord(variable) && depth > variable.repeats.length + Number(variable.slot.kind === "list");
  return term.kind === "name" && resolver.variables.called(term.name).some(isDeeper);
}

/** A bound rounds its divisions down. That changes nothing on the greater side of ≤, and a whole side is mended later. */
function isRoundedWrongly(rule: Rule): boolean {
  if (rule.kind !== "compare") return false;
  const inside = (side: Term): boolean => (isCall(side, "/") ? side.operands.some(divides) : divides(side));
  if (rule.sign === "<=") return inside(rule.left);
  return [rule.left, rule.right].some(rule.sign === "<" ? inside : divides);
}

export function related(left: Term, sign: string, right: Term, resolver: Resolver): Rules {
  const parts = [left, right].flatMap(partsOf);
  const running = [left, right].map((side) => resolver.runningIn(side));
  if (resolver.isRange(left, right)) return [];
  if (parts.some((part) => resolver.isIndex(part)) && running.flat().length === 0) return [undefined];
  const isSpan = sign === "=" && isCall(right, "series") && right.operands[0].kind === "number";
  if (sign === "∈" || isSpan || isCall(right, "literal"))
    return sign === "≠" ? [undefined] : membership(left, [right], resolver);
  if (parts.some((part) => isCharacter(part, resolver))) return [undefined];
  const places = parts.flatMap((part) =>
    part.kind === "name" && resolver.runningIn(part).length > 0
      ? resolver.runningIn(part).map(show).join()
      : [],
  );
  if (
    places.some((place) => !place.startsWith(places[0]) && !places[0].startsWith(place)) ||
    (new Set(places).size > 1 && /[+-]/.test(places.join()))
  )
    return running.every((each) => each.length > 0)
      ? betweenElements(left, sign, right, resolver)
      : [undefined];
  const [lefts, rights] = [left, right].map((side) => resolver.terms(side));
  const [unknown, [meant]] = lefts.length === 0 ? [left, rights] : [right, lefts];
  if (
    sign === "=" &&
    lefts.length + rights.length === 1 &&
    unknown.kind === "name" &&
    unknown.subscripts.length === 0 &&
    (isCall(meant, "len") || valueOf(meant) !== undefined)
  )
    resolver.variables.aliases.set(unknown.name, meant);
  if (
    lefts.length === 0 ||
    rights.length === 0 ||
    (lefts.length > 1 && rights.length > 1 && lefts.length !== rights.length)
  )
    return [undefined];
  const pairs = (lefts.length > 1 ? lefts : rights).map((_, at) => [
    lefts[at] ?? lefts[0],
    rights[at] ?? rights[0],
  ]);
  return pairs.flatMap(([a, b]): Rules => {
    const names = [a, b].flatMap(namesIn).filter((name) => name !== INDEX);
    const areElements = [left, right].every((side) => side.kind === "name" && side.subscripts.length > 0);
    if (names.length === 0 || show(a) === show(b)) return sign === "≠" || areElements ? [undefined] : [];
    const rule = compare(a, sign, b);
    if (!isCall(a, "tuple", "set") && !isCall(b, "tuple", "set"))
      return isRoundedWrongly(rule) ? [rule, undefined] : [rule];
    if (sign !== "≠" || !isCall(a, "tuple") || !isCall(b, "tuple") || a.operands.length !== b.operands.length)
      return [undefined];
    const terms = a.operands.map((operand, at) => call("!=", operand, b.operands[at]));
    return [{ kind: "condition", term: terms.reduce((x, y) => call("or", x, y)) }];
  });
}

/** `x_1 < x_2 < … < x_N` becomes one side, and a rule on the order. `l_1 < r_1 < l_2 < … < r_N` becomes two. */
function withoutDots({ sides, signs }: Chain, resolver: Resolver): { chain: Chain; rules: Rules } {
  const at = sides.findIndex(([term]) => term === DOTS);
  const listOf = (side: readonly Term[] = []): string | undefined => {
    const [list, ...others] = side.length === 1 ? resolver.terms(call("series", side[0], side[0])) : [];
    return list?.kind === "name" &&
      others.length === 0 &&
      resolver.variables.called(list.name).some(isPlural) &&
      show(side[0]) !== list.name
      ? list.name
      : undefined;
  };
  if (at < 0 || listOf(sides[at - 1]) === undefined) return { chain: { sides, signs }, rules: [] };
  let [first, last] = [at, at];
  while (listOf(sides[first - 1])) first--;
  while (listOf(sides[last + 1])) last++;
  const lists = [...new Set(sides.slice(first, at).map(listOf))].map((name) => named(name as string));
  const [head, tail] = [lists[0], lists.at(-1) as Term];
  const sign = signs[first + lists.length - 1];
  const kept = signs.toSpliced(first + lists.length - 1, last - first - lists.length + 1);
  // In `1 = A_1 < A_2 < …`, that A_1 is just 1 cannot be said, but it still bounds the others.
  const isPinned = (place: number): boolean =>
    kept[place] === "=" && (place === first - 1 || place === first + lists.length - 1);
  const ends = [sides[first][0], sides[last][0]];
  const isWhole = head !== tail || isOfAll([{ term: call("series", ...ends) }], resolver);
  const lost = isWhole && !kept.some((_, place) => isPinned(place)) ? [] : [undefined];
  const order = head === tail ? ordered(show(head), sign) : [compare(call("prev", tail), sign, head)];
  return {
    chain: {
      sides: sides.toSpliced(first, last - first + 1, ...lists.map((list) => [list])),
      signs: kept.map((each, place) => (isPinned(place) ? (/[<≤]/.test(sign) ? "≤" : "≥") : each)),
    },
    rules: /[<>≤≥]/.test(sign) ? [...order, ...lost] : [undefined],
  };
}

export function rulesOfChain(whole: Chain, resolver: Resolver): Rules {
  const { chain, rules } = withoutDots(whole, resolver);
  const { sides, signs } = chain;
  // In `1 ≤ a ≠ b ≤ N`, both have both bounds.
  if (/^[≤<]≠[≤<]$/.test(signs.join(""))) {
    const bounds = { sides: [sides[0], [...sides[1], ...sides[2]], sides[3]], signs: [signs[0], signs[2]] };
    return [bounds, { sides: sides.slice(1, 3), signs: ["≠"] }].flatMap((each) =>
      rulesOfChain(each, resolver),
    );
  }
  return rules.concat(
    ...signs.map((sign, at) =>
      sides[at].flatMap((left) => {
        if (resolver.isIndex(left) && /[=∈]/.test(sign) && resolver.runningIn(sides[at + 1][0]).length === 0)
          return [];
        const isChoice = sign === "=" && (sides[at + 1].length > 1 || isCall(sides[at + 1][0], "series"));
        return isChoice
          ? membership(left, sides[at + 1], resolver)
          : sides[at + 1].flatMap((right) => related(left, sign, right, resolver));
      }),
    ),
  );
}

export function termOf(rule: Rule | undefined): Term | undefined {
  if (rule?.kind === "condition") return rule.term;
  if (rule?.kind === "compare") return call(rule.sign, rule.left, rule.right);
  if (rule?.kind !== "among" || rule.ofChars) return undefined;
  const terms = rule.values.map((text) =>
    call("==", named(rule.name), number(/^-?\d+$/.test(text) ? text : JSON.stringify(text))),
  );
  return terms.reduce((a, b) => call("or", a, b));
}

function allOf(rules: Rules): Term | undefined {
  const terms = rules.map(termOf);
  return terms.length > 0 && terms.every((term) => term !== undefined)
    ? terms.reduce((a, b) => call("and", a, b))
    : undefined;
}

/** One of the alternatives holds. */
export function eitherOf(alternatives: readonly Rules[]): Rules {
  const all = alternatives.flat();
  const names = all.flatMap((rule) => (rule?.kind === "distinct" ? rule.names : []));
  if (names.length > 0 && names.length === all.length) return [{ kind: "distinct", names }];
  const choices = all.filter((rule) => rule?.kind === "among");
  if (
    choices.length === alternatives.length &&
    all.length === choices.length &&
    new Set(choices.map(({ name }) => name)).size === 1
  )
    return [{ ...choices[0], values: choices.flatMap(({ values }) => values) }];
  const terms = alternatives.map(allOf);
  return [
    terms.every((term) => term !== undefined)
      ? { kind: "condition", term: terms.reduce((a, b) => call("or", a, b)) }
      : undefined,
  ];
}

/** The rules hold where the premises do. */
export function implied(premises: Rules, rules: Rules): Rules {
  if (premises.length === 0) return rules;
  const [premise, conclusion] = [allOf(premises), allOf(rules)];
  return [premise && conclusion && { kind: "condition", term: call("or", call("not", premise), conclusion) }];
}
