// What a statement says of each kind lies in its folder, and is listed here. The kinds do not import it, so a run does not load it.
import { showType } from "../../core/signature.ts";
import { inOneLine, type Constraint } from "../wording/constraint.ts";
import { math } from "../wording/markdown.ts";
import { wholeOfSign, type Wording } from "../wording/wording.ts";
import { fieldConstraints, listSayings, type WrittenList } from "./fields/constraints.ts";
import type { WrittenField } from "./fields/index.ts";
import { binaryTreeConstraints, graphConstraints } from "./graph/constraints.ts";
import { gridConstraints } from "./grid/constraints.ts";
import type { Kind, WrittenItem, WrittenKinds } from "./index.ts";
import { polygonConstraints } from "./polygon/constraints.ts";
import { repeatConstraints } from "./repeat/constraints.ts";

function isBinaryTree(name: string, { gathered: { signature } }: Wording): boolean {
  const parameters = [signature, ...(signature?.methods ?? [])].flatMap((each) => each?.parameters ?? []);
  return parameters.some((each) => each.name === name && showType(each.type) === "TreeNode");
}

function ofField(written: WrittenField, name: string, wording: Wording, withName = name): Constraint[] {
  if (isBinaryTree(name, wording) && typeof written === "object" && "each" in written)
    return binaryTreeConstraints(written as WrittenList, name, wording);
  // A class's call names its method.
  const isMethod = name === "call" && wording.round === "call" && typeof written === "string";
  return fieldConstraints(isMethod ? [written] : written, name, wording, withName);
}

function ofSingle(
  kind: "list" | "string",
  { name, ...field }: WrittenKinds[typeof kind],
  wording: Wording,
): Constraint[] {
  return ofField(field, name ?? wording.nameFor(kind), wording, name ?? `the ${kind}`);
}

function ofPermutation(
  { name, length, from = 1, separator }: WrittenKinds["permutation"],
  wording: Wording,
): Constraint[] {
  const size = length.includes("..") ? `len(${name})` : length;
  const list = { length, each: from === 1 ? `1..${size}` : `0..(${size})-1`, separator };
  const { keys, sign } = listSayings(list, name ?? wording.nameFor("permutation"), wording);
  const said = wording.subject(
    name ?? "the permutation",
    { keys, plain: () => "each" },
    { ...list, distinct: true },
  );
  if (!wording.gathered.inWords) return said;
  const [first, last] = wording.ends(list.each);
  const whole = wording.say(
    (latex) =>
      `${math(wholeOfSign(sign))} is a permutation of ${math(`${latex(first)}, \\dots, ${latex(last)}`)}.`,
  );
  return [
    ...keys.length(length as never, {}),
    whole,
    ...(separator ? keys.separator(separator as never, {}) : []),
  ];
}

function ofTree(written: WrittenKinds["tree"], wording: Wording): Constraint[] {
  const { name, nodes, each, distinct, sorted } = written;
  if (each === undefined) return graphConstraints(written, wording);
  return binaryTreeConstraints(
    { length: nodes, each, distinct, sorted },
    name ?? wording.nameFor("tree"),
    wording,
  );
}

function ofOneOf(written: WrittenKinds["oneOf"], wording: Wording): Constraint[] {
  const within = written.map((block): Constraint => {
    const all = itemConstraints([block].flat(), wording.nested());
    const says = inOneLine(all.filter((each) => !each.within)) || "An empty line";
    return { says, within: all.filter((each) => each.within) };
  });
  const holds = wording.round ? `For each ${wording.round}, one of these holds:` : "One of these holds:";
  return [{ says: holds, within }];
}

const CONSTRAINTS: { [K in Kind]: (written: WrittenKinds[K], wording: Wording) => Constraint[] } = {
  line: (fields, wording) => Object.entries(fields).flatMap(([name, field]) => ofField(field, name, wording)),
  list: (written, wording) => ofSingle("list", written, wording),
  string: (written, wording) => ofSingle("string", written, wording),
  permutation: ofPermutation,
  grid: gridConstraints,
  tree: ofTree,
  graph: graphConstraints,
  polygon: polygonConstraints,
  repeat: (written, wording) => repeatConstraints(named(written, wording), wording, itemConstraints),
  oneOf: ofOneOf,
  require: (text, wording) => wording.conditions(text),
};

/** In a function, an element of a repeat that has no name goes by the repeat's. */
function named(repeat: WrittenKinds["repeat"], { gathered }: Wording): WrittenKinds["repeat"] {
  const [first = {}, ...others] = repeat.of;
  const [[kind, keys] = []] = Object.entries(first);
  if (!gathered.signature || !kind || ["line", "oneOf", "require"].includes(kind)) return repeat;
  return { ...repeat, of: [{ [kind]: { name: repeat.name, ...(keys as object) } }, ...others] };
}

export function itemConstraints<K extends Kind>(
  items: readonly WrittenItem[],
  wording: Wording,
): Constraint[] {
  return items.flatMap((item) => {
    const [[kind, written]] = Object.entries(item) as [K, WrittenKinds[K]][];
    return CONSTRAINTS[kind](written, wording);
  });
}
