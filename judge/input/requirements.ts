// What later items need of earlier numbers: a range that is not empty, room for a grid's marks,
// enough edges to connect a graph. Looking ahead to these lets a draw reach an extreme that is valid.
import type { AtomType, Description, Field, GraphItem, Item, Range, SumBound } from "./description.ts";
import { constant, derive, ExpressionError, type Expression, type Scope } from "./expression.ts";
import { mostEdges } from "./graph-rules.ts";

/** Met when `slack` is not negative. */
export interface Requirement {
  readonly slack: Expression;
  readonly reason: string;
}

function atMost(low: Expression, high: Expression, reason: string): Requirement {
  return { slack: derive("", [low, high], (a, b) => b - a), reason };
}

function notEmpty({ low, high }: Range, name: string): Requirement[] {
  return low === high ? [] : [atMost(low, high, `${name} has no value in ${low.text}..${high.text}`)];
}

function notNegative(size: Expression, name: string): Requirement {
  return { slack: size, reason: `the size of ${name}, ${size.text}, is negative` };
}

function ofSize(size: Range, name: string): Requirement[] {
  return [...notEmpty(size, name), notNegative(size.high, name)];
}

/** How many values a type has; for words, at least that many. */
export function variety(type: AtomType): Expression {
  if (type.kind === "choice") return constant(BigInt(new Set(type.words).size));
  if (type.kind === "word") {
    const letters = BigInt(new Set(type.chars).size);
    return derive("", [type.length.low, type.length.high], (low, high) => {
      if (letters === 1n) return high - (low > 0n ? low : 1n) + 1n;
      let count = 0n;
      for (let length = high; length >= low && length > 0n && count < 2n ** 40n; length--) {
        count += letters ** (length < 64n ? length : 64n);
      }
      return count;
    });
  }
  const { range, not } = type;
  if (!not) return derive("", [range.low, range.high], (low, high) => high - low + 1n);
  return derive(
    "",
    [range.low, range.high, not],
    (low, high, out) => high - low + (out < low || out > high ? 1n : 0n),
  );
}

function ofField({ name, type }: Field): Requirement[] {
  if (type.kind === "choice") return [];
  if (type.kind === "word") return ofSize(type.length, name);
  if (type.kind === "number") {
    return type.not
      ? [atMost(constant(1n), variety(type), `${name} has no value but ${type.not.text}`)]
      : notEmpty(type.range, name);
  }
  const needed = type.distinct
    ? type.length.low
    : derive("", [type.length.low], (length) => (length > 0n ? 1n : 0n));
  const room = derive("", [variety(type.each)], (count) => (count > 0n ? count : 0n));
  return [
    ...ofSize(type.length, name),
    atMost(needed, room, `${name} has too few ${type.distinct ? "distinct " : ""}values for its length`),
  ];
}

function ofGraph(item: GraphItem): Requirement[] {
  const { name, nodes, edges } = item;
  const most = derive("", [nodes, edges], (count, wanted) => mostEdges(item, count) ?? wanted);
  const fewest = derive("", [nodes], (count) => (item.connected ? count - 1n : 0n));
  return [
    notNegative(nodes, name),
    notNegative(edges, name),
    atMost(fewest, edges, `${name} has too few edges to be connected`),
    atMost(edges, most, `${name} has too many edges for its nodes`),
    ...(item.weight ? ofField({ name: `the weight of ${name}`, type: item.weight }) : []),
  ];
}

/** The name under which one round's share of a sum is kept in the scope. */
export function shareName(sum: SumBound): string {
  return `share of ${sum.of.text}`;
}

/** What must hold just before an item, or a line's field, is drawn. */
export function requirementsOf(subject: Exclude<Item, { kind: "line" }> | Field): Requirement[] {
  if (!("kind" in subject)) return ofField(subject);
  if (subject.kind === "oneOf") return [];
  if (subject.kind === "graph") return ofGraph(subject);
  if (subject.kind === "repeat") return ofSize(subject.times, subject.name);
  const { name, rows, columns, once } = subject;
  const cells = derive("", [rows, columns], (height, width) => height * width);
  const marks = constant(BigInt(once.length));
  return [
    notNegative(rows, name),
    notNegative(columns, name),
    atMost(marks, cells, `${name} has no room for ${once}`),
  ];
}

/** A requirement as one number sees it, with the later numbers that it also depends on. */
export interface Outlook extends Requirement {
  readonly later: readonly Field[];
}

export function rangeOf({ type }: Field): Range | undefined {
  return type.kind === "number" ? type.range : type.kind === "word" ? type.length : undefined;
}

const MOST_LATER_NUMBERS = 6;

function record(requirement: Requirement, visible: readonly Field[], outlooks: Map<Field, Outlook[]>): void {
  const names = new Set(requirement.slack.names);
  const involved: Field[] = [];
  for (const field of visible.toReversed()) {
    const range = names.has(field.name) ? rangeOf(field) : undefined;
    if (!range || involved.length > MOST_LATER_NUMBERS) continue;
    outlooks.set(field, [...(outlooks.get(field) ?? []), { ...requirement, later: involved.toReversed() }]);
    involved.push(field);
    for (const name of [...range.low.names, ...range.high.names]) names.add(name);
  }
}

function gather(description: Description, visible: Field[], outlooks: Map<Field, Outlook[]>): Field[] {
  for (const item of description) {
    for (const subject of item.kind === "line" ? item.fields : [item]) {
      for (const requirement of requirementsOf(subject)) record(requirement, visible, outlooks);
      if (!("kind" in subject)) visible.push(subject);
    }
    // An alternative that cannot be met is passed over, so it asks nothing of what comes before.
    if (item.kind === "oneOf") for (const alternative of item.alternatives) gather(alternative, [], outlooks);
    if (item.kind !== "repeat") continue;
    const withBody = gather(item.body, [...visible], outlooks);
    const own = withBody.slice(visible.length);
    for (const sum of item.sums) {
      const reason = `the sum of ${sum.of.text} passes ${sum.most.text}`;
      const share = {
        text: "",
        names: [shareName(sum)],
        evaluate: (scope: Scope) => scope.get(shareName(sum)) ?? 0n,
      };
      const total = derive("", [item.times.low, sum.of], (times, each) => times * each);
      record(atMost(sum.of, share, reason), own, outlooks);
      const outer = new Map<Field, Outlook[]>();
      record(atMost(total, sum.most, reason), withBody, outer);
      for (const field of visible)
        outlooks.set(field, [...(outlooks.get(field) ?? []), ...(outer.get(field) ?? [])]);
    }
  }
  return visible;
}

/** For each number and word, the requirements that its value bears on. */
export function outlooksOf(description: Description): ReadonlyMap<Field, readonly Outlook[]> {
  const outlooks = new Map<Field, Outlook[]>();
  gather(description, [], outlooks);
  return outlooks;
}

/** Whether the requirement holds with each later number at one end or the other of its range. */
export function canBeMet(outlook: Outlook, scope: Scope, depth = 0): boolean {
  try {
    const field = outlook.later[depth];
    const range = field && rangeOf(field);
    if (!range) return outlook.slack.evaluate(scope) >= 0n;
    return [range.low, range.high].some((end) =>
      canBeMet(outlook, scope.set(field.name, end.evaluate(scope)), depth + 1),
    );
  } catch (error) {
    if (error instanceof ExpressionError) return false;
    throw error;
  }
}

/** The value nearest to `wanted` that passes, found by halving towards an end that does; else `wanted`. */
export function nearestPassing(
  wanted: bigint,
  ends: readonly bigint[],
  passes: (value: bigint) => boolean,
): bigint {
  if (passes(wanted)) return wanted;
  let good = ends.find(passes);
  if (good === undefined) return wanted;
  for (let bad = wanted; good - bad > 1n || bad - good > 1n;) {
    const middle: bigint = (good + bad) / 2n;
    if (passes(middle)) good = middle;
    else bad = middle;
  }
  return good;
}
