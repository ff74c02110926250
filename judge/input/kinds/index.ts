// The kinds of item. A new one is a file in this folder, and its entries here.
import * as z from "zod/mini";
import { mapping, scalar } from "../../core/schema.ts";
import type { Context } from "../describe.ts";
import type { Item } from "../model/description.ts";
import { fieldSchema } from "./fields/index.ts";
import { stringKeys } from "./fields/word.ts";
import { describeGraph, graphKeys, treeKeys } from "./graph/index.ts";
import { describeGrid, gridKeys } from "./grid.ts";
import type { Written } from "./keys.ts";
import { describeLine, describePermutation, describeSingle, listItemKeys, permutationKeys } from "./line.ts";
import { describeOneOf } from "./one-of.ts";
import { describeRepeat, repeatKeys, type WrittenRepeat } from "./repeat/index.ts";
import { describeRequire } from "./require.ts";

const flatItemKeys = () => ({
  line: z.record(z.string(), fieldSchema()),
  list: mapping(listItemKeys()),
  string: mapping(stringKeys()),
  permutation: mapping(permutationKeys()),
  grid: mapping(gridKeys()),
  tree: mapping(treeKeys()),
  graph: mapping(graphKeys()),
  require: scalar("A condition on what comes before, such as a != b."),
});

export const itemKeys = (item: z.ZodMiniType<WrittenItem>) =>
  ({
    ...flatItemKeys(),
    repeat: mapping(repeatKeys(item)),
    oneOf: z.array(z.union([item, z.array(item)])),
  }) as const;

/** The kinds that hold items are spelt out, since a recursive type cannot be inferred. */
export interface WrittenKinds extends Written<typeof flatItemKeys> {
  repeat: WrittenRepeat;
  oneOf: (WrittenItem | WrittenItem[])[];
}

export type Kind = keyof WrittenKinds;
export type WrittenItem = Partial<WrittenKinds>;

export const KINDS: { [K in Kind]: (written: WrittenKinds[K], context: Context) => Item } = {
  line: describeLine,
  list: describeSingle,
  string: describeSingle,
  permutation: describePermutation,
  grid: describeGrid,
  tree: describeGraph,
  graph: describeGraph,
  repeat: describeRepeat,
  oneOf: describeOneOf,
  require: describeRequire,
};
