// An edge's line may end in one weight, or in several with names.
import * as z from "zod/mini";
import { drawMany } from "../../choose/patterns.ts";
import type { Context } from "../../model/context.ts";
import type { ScalarType } from "../../model/description.ts";
import type { Drawing } from "../../model/drawing.ts";
import { editEach, type Edits } from "../../model/edits.ts";
import type { FieldValue, Scalar } from "../../model/value.ts";
import { describeScalar, loosenField, scalarSchema, type WrittenScalar } from "../fields/index.ts";
import { simplifyList } from "../fields/list.ts";
import { describeLine, lineItem, type LineItem } from "../line.ts";
import { atEachKey, type Loosening } from "../loosening.ts";

export interface WeightSpec {
  /** This line has the weights of one edge. A lone weight has the graph's name. */
  readonly line: LineItem;
  readonly areNamed: boolean;
}

/** There is a column for each weight. */
export type Weights = readonly (readonly Scalar[])[];
export type WrittenWeights = WrittenScalar | Record<string, WrittenScalar>;

/** With one of these keys, a mapping is one weight, and not names for several. */
const SCALAR_KEYS = ["range", "chars", "pattern", "in"];

export function areNamed(written: unknown): written is Record<string, WrittenScalar> {
  return (
    typeof written === "object" &&
    written !== null &&
    !Array.isArray(written) &&
    !SCALAR_KEYS.some((key) => key in written)
  );
}

export const weightsSchema = (): z.ZodMiniType<WrittenWeights> =>
  z.union([
    z.record(z.string().check(z.regex(new RegExp(`^(?!(${SCALAR_KEYS.join("|")})$)`))), scalarSchema()),
    scalarSchema(),
  ]);

export function describeWeights(
  written: WrittenWeights | undefined,
  name: string,
  context: Context,
): WeightSpec {
  if (areNamed(written)) return { line: describeLine(written, context.nested()), areNamed: true };
  const fields =
    written === undefined ? [] : [{ name: `the weight of ${name}`, type: describeScalar(written, context) }];
  return { line: lineItem(fields), areNamed: false };
}

export function loosenWeights(written: WrittenWeights, name: string): Loosening[] {
  return areNamed(written)
    ? atEachKey(written, (field, weight) => loosenField(field, `a ${weight} of ${name}`, true))
    : loosenField(written, `a weight of ${name}`, true);
}

export const typesOf = ({ line }: WeightSpec): ScalarType[] =>
  line.fields.map(({ type }) => type as ScalarType);

export function columnsOf(rows: readonly (readonly FieldValue[])[], { line }: WeightSpec): Weights {
  return line.fields.map((_, at) => rows.map((row) => row[at] as Scalar));
}

export function rowsOf(weights: Weights): Scalar[][] {
  return weights[0]?.map((_, edge) => weights.map((column) => column[edge])) ?? [];
}

/** Weights are linked if the bounds of one use another. */
export function areLinked(spec: WeightSpec): boolean {
  return typesOf(spec).some(({ valueCount }) =>
    spec.line.fields.some(({ name }) => valueCount.names.includes(name)),
  );
}

export function drawWeights(drawing: Drawing, spec: WeightSpec, count: number): Weights {
  if (areLinked(spec))
    return columnsOf(
      Array.from({ length: count }, () => spec.line.draw(drawing)),
      spec,
    );
  return typesOf(spec).map((type) =>
    drawMany(count, drawing.chooser.shape.values, drawing.random, (pattern) =>
      type.drawElement(drawing, pattern),
    ),
  );
}

export function simplifyWeights(weights: Weights, spec: WeightSpec): Edits<Weights> {
  return editEach(weights, (column, at) => simplifyList(typesOf(spec)[at], column));
}
