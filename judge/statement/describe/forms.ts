import { valueOf } from "../formula/arithmetic.ts";
import { named } from "../formula/term.ts";
import { mapParts, type Layout } from "../layout/layout.ts";
import type { Stated } from "../phrases/stated.ts";
import { Bounds } from "./bounds.ts";
import { KnownFacts } from "./known-facts.ts";
import type { Variable, Variables } from "./variables.ts";

const MOST_FORMS = 8n;

function valuesOf(variable: Variable, facts: KnownFacts): readonly string[] | undefined {
  const [among] = facts.on(variable, "among");
  const { low, high } = new Bounds(facts).of(variable, named(variable.name));
  const [first, last] = [low, high].map((end) => end && valueOf(end));
  if (among || first === undefined || last === undefined || last - first >= MOST_FORMS) return among?.values;
  return Array.from({ length: Number(last - first) + 1 }, (_, at) => String(first + BigInt(at)));
}

/** Where the bounds of a round depend on one of its fields, each value of that field gets a form of its own. */
export function withForms(
  layout: Layout,
  variables: Variables,
  { facts, sentences }: Stated,
): Layout | undefined {
  const [name] = sentences.flatMap(({ kind }) => kind?.name ?? []);
  const [variable, ...others] = variables.called(name);
  if (
    !variable ||
    others.length > 0 ||
    variable.repeats.length === 0 ||
    variable.slot.kind !== "value" ||
    variable.slot.only !== undefined
  )
    return undefined;
  const values = valuesOf(variable, new KnownFacts(variables, facts));
  const { line } = variable;
  const formOf = (only: string): Layout => [
    {
      ...line,
      words: "",
      slots: line.slots.map((slot) => (slot === variable.slot ? { ...slot, only } : { ...slot })),
    },
  ];
  return (
    values &&
    mapParts(layout, (part) =>
      part === line ? { kind: "oneOf", forms: values.map(formOf), words: line.words } : part,
    )
  );
}
