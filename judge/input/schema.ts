// The shape of `input` as it is written. What the words mean is checked by describe.ts.
import * as z from "zod/mini";
import { flag, mapping, scalar, whole } from "../core/schema.ts";

const name = scalar("What messages and `with` call it.");
const size = (what: string): z.ZodMiniString =>
  scalar(`${what}: a number, an earlier name, or arithmetic on them.`);
const range = scalar("Bounds such as 1..500, -1e18..1e18 or 1..N-1; or one value.");
const decimals = z.optional(whole("Makes it a real, with at most this many decimals.", 0, 30));
const chars = scalar("The characters allowed, simplest first, such as .# or a-z.");
const firstNode = z.optional(whole("The number of the first node. By default 1.", 0, 1));

const atomKeys = {
  range: z.optional(range),
  decimals,
  not: z.optional(scalar("A value that it never has, such as an earlier name.")),
  chars: z.optional(chars),
  length: z.optional(size("How long it is, or a range")),
};
const words = z.array(scalar("One of the words allowed."));
const atom = z.union([range, words, mapping(atomKeys)]);
const listKeys = {
  distinct: z.optional(flag("No two are equal.")),
  sorted: z.optional(z.union([flag("In ascending order."), z.enum(["ascending", "descending"])])),
};
const field = z.union([range, words, mapping({ ...atomKeys, each: z.optional(atom), ...listKeys })]);
const graphKeys = {
  name: z.optional(name),
  nodes: size("How many nodes"),
  weight: z.optional(atom),
  from: firstNode,
};

const plainItems = {
  line: z.optional(z.record(z.string(), field)),
  list: z.optional(
    mapping({ name: z.optional(name), length: size("How many"), each: atom, decimals, ...listKeys }),
  ),
  string: z.optional(mapping({ name: z.optional(name), length: size("How long it is, or a range"), chars })),
  permutation: z.optional(mapping({ name: z.optional(name), length: size("How many"), from: firstNode })),
  grid: z.optional(
    mapping({
      name: z.optional(name),
      rows: size("How many rows"),
      columns: size("How many columns"),
      cells: z.optional(chars),
      once: z.optional(scalar("Marks that each stand in exactly one cell.")),
      each: z.optional(atom),
    }),
  ),
  tree: z.optional(
    mapping({ ...graphKeys, parents: z.optional(flag("One line with each later node's parent.")) }),
  ),
  graph: z.optional(
    mapping({
      ...graphKeys,
      edges: size("How many edges"),
      simple: z.optional(flag("No loops, and no edge twice.")),
      connected: z.optional(flag("In one piece, whatever the edges' directions.")),
      directed: z.optional(flag("u v and v u are different edges.")),
      acyclic: z.optional(flag("No cycles.")),
    }),
  ),
};

export type WrittenAtom = z.output<typeof atom>;
export type WrittenField = z.output<typeof field>;

export type WrittenItem = z.output<z.ZodMiniObject<typeof plainItems>> & {
  repeat?: { name?: string; times: string; of: WrittenItem[]; sum?: Record<string, string> };
  oneOf?: (WrittenItem | WrittenItem[])[];
};

const item: z.ZodMiniType<WrittenItem> = z.lazy(() =>
  mapping({
    ...plainItems,
    repeat: z.optional(
      mapping({
        name: z.optional(name),
        times: size("How many times, or a range where the input does not say"),
        of: z.array(item),
        sum: z.optional(z.record(z.string(), size("The most that this may add up to over all the repeats"))),
      }),
    ),
    oneOf: z.optional(z.array(z.union([item, z.array(item)]))),
  }),
);

export const inputSchema: z.ZodMiniType<WrittenItem[]> = z.array(item);
