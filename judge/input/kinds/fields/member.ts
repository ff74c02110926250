// `in` asks for one of an earlier list's values, such as a name in a query.
import { quote } from "../../../core/visible.ts";
import type { Context } from "../../model/context.ts";
import type { ScalarType } from "../../model/description.ts";
import type { Drawing } from "../../model/drawing.ts";
import { constant, type Expression } from "../../model/expression.ts";
import { Range } from "../../model/range.ts";
import { atMost } from "../../model/requirements.ts";
import type { Scope } from "../../model/scope.ts";
import type { Pattern } from "../../model/shapes.ts";
import type { Scalar } from "../../model/value.ts";

interface Members {
  readonly values: readonly Scalar[];
  readonly byText: ReadonlyMap<string, Scalar>;
}

const membersOfList = new WeakMap<readonly Scalar[], Members>();

export function describeMember(list: string, context: Context): ScalarType {
  // A context keeps each type whole, though it knows only its outline.
  const source = context.holdList(list) as ScalarType | undefined;
  if (!source) throw context.error(`No list called ${quote(list)} comes before this.`);

  const membersIn = (scope: Scope): Members => {
    const held = scope.held?.get(list);
    const all = typeof held === "object" ? held : [];
    let members = membersOfList.get(all);
    if (!members) {
      const byText = new Map(all.map((value) => [source.print(value), value]));
      membersOfList.set(all, (members = { byText, values: [...byText.values()] }));
    }
    return members;
  };
  const derived = (call: string): Expression =>
    context.expression(`${call}(${list})`, Number(source.usableAs) || 0);
  const valueCount: Expression = {
    text: "",
    names: [`len(${list})`],
    evaluate: (scope) => BigInt(membersIn(scope).values.length),
  };
  const drawElement = ({ scope, chooser }: Drawing, pattern?: Pattern): Scalar => {
    const { values } = membersIn(scope);
    if (pattern === "greatest" || pattern === "least")
      return values[pattern === "least" ? 0 : values.length - 1];
    return values[chooser.member(values.length)];
  };
  return {
    ...(typeof source.usableAs === "number" && {
      usableAs: source.usableAs,
      range: new Range(derived("min"), derived("max")),
    }),
    valueCount,
    alphabet: source.alphabet,
    takesRestOfLine: source.takesRestOfLine,
    namedRanges: () => [],
    requirements: (name) => [atMost(constant(1n), valueCount, `${list} has no value for ${name}`)],
    narrow(narrowing) {
      throw narrowing.context.error(`${narrowing.name} is one of ${list}. Narrow that instead.`);
    },
    read({ reader, scope }, label) {
      if (!reader.nextWord(source.takesRestOfLine ?? false, false))
        throw reader.missing(`${label()}, one of ${list}`);
      const value = membersIn(scope).byText.get(reader.token());
      if (value !== undefined) return value;
      throw reader.error(`${label()} is ${quote(reader.token())}; allowed: one of ${list}`);
    },
    draw: (drawing) => drawElement(drawing, drawing.startScalar()),
    drawElement,
    drawElements: ({ scope, random }, count, distinct) =>
      distinct ? random.shuffle([...membersIn(scope).values]).slice(0, count) : undefined,
    every: ({ scope }) => membersIn(scope).values,
    print: (value) => source.print(value),
    measure: (value, size) => source.measure(value, size),
    simplify: (value) => source.simplify?.(value) ?? [],
    nudge: (_, { drawing }) => drawElement(drawing),
    edit: (_, { drawing }) => drawElement(drawing),
    halfway: (a, b, either) => either(a, b),
    repair(value, scope) {
      const { byText, values } = membersIn(scope);
      return byText.has(source.print(value)) ? value : (values[0] ?? value);
    },
  };
}
