// The kinds of field, and which of them is meant by what was written.
import * as z from "zod/mini";
import { mapping } from "../../core/schema.ts";
import type { Context } from "../describe.ts";
import type { FieldType, ScalarType } from "../description.ts";
import type { Written } from "../keys.ts";
import { choiceSchema, describeChoice } from "./choice.ts";
import { listKeys, listType } from "./list.ts";
import { describeNumber, numberKeys, rangeKey } from "./number.ts";
import { describeWord, wordKeys } from "./word.ts";

const scalarKeys = () => ({ ...numberKeys(), ...wordKeys() });
const fieldKeys = () => ({ ...scalarKeys(), each: z.optional(scalarSchema()), ...listKeys() });

type WrittenScalar = string | string[] | Written<typeof scalarKeys>;
export type WrittenField = string | string[] | Written<typeof fieldKeys>;

export function scalarSchema(): z.ZodMiniType<WrittenScalar> {
  return z.union([rangeKey(), choiceSchema(), mapping(scalarKeys())]);
}

export function fieldSchema(): z.ZodMiniType<WrittenField> {
  return z.union([rangeKey(), choiceSchema(), mapping(fieldKeys())]);
}

export function describeScalar(written: WrittenScalar, context: Context, outerDecimals = 0): ScalarType {
  if (Array.isArray(written)) return describeChoice(written, context);
  const keys = typeof written === "string" ? { range: written } : written;
  const { range, decimals = outerDecimals, not, chars, length } = keys;
  if (range !== undefined && chars === undefined && length === undefined)
    return describeNumber({ ...keys, range, decimals }, context);
  if (chars !== undefined && length !== undefined && (range ?? not ?? keys.decimals) === undefined)
    return describeWord({ ...keys, chars, length }, context);
  throw context.error("Give a range (a number), chars and length (a word), or each and length (a list).");
}

export function describeField(written: WrittenField, context: Context): FieldType {
  if (typeof written === "string" || Array.isArray(written)) return describeScalar(written, context);
  const { each, length, distinct, sorted, decimals, range, chars, not } = written;
  if ((each ?? distinct ?? sorted) === undefined) return describeScalar(written, context);
  if (each === undefined || length === undefined || (range ?? chars ?? not) !== undefined)
    throw context.error("A list has each and length, and may have distinct, sorted and decimals.");
  const lengths = context.at("length").range(length);
  return listType(describeScalar(each, context.at("each"), decimals), lengths, written);
}
