// A signature gives an argument's type. The statement and the examples tell what an array of arrays is.
import type { Json } from "../../core/json.ts";
import { isNode, showType, type Parameter } from "../../core/signature.ts";
import { nodesOf } from "../../input/arguments/binary-tree.ts";
import { elements } from "../../input/arguments/piece.ts";

/** One of the places in `edges[i] = [u_i, v_i]`. */
export interface Column {
  /** No other column or parameter has this name. */
  readonly name: string;
  readonly written?: string;
  readonly index?: string;
}

export interface Argument extends Parameter {
  /** Words are an array of strings. Cells are rows of single characters, and tuples are rows with a name for each place. */
  readonly shape: "value" | "string" | "list" | "words" | "rows" | "cells" | "tuples";
  readonly columns: readonly Column[];
  /** There is one for each case. A tree has its nodes from left to right. */
  readonly values: readonly Json[];
}

const MOST_COLUMNS = 8;

const capital = (name: string): string =>
  name.replace(/(?:^|_+)(.?)/g, (_, letter: string) => letter.toUpperCase());
/** The statement's `nums.length` and `grid[i].length` get names that a formula can hold. */
export const lengthName = ({ name }: Parameter): string => `len${capital(name)}`;
export const widthName = ({ name }: Parameter): string => `width${capital(name)}`;
export const hasRows = ({ shape }: Argument): boolean => /^(words|rows|cells|tuples)$/.test(shape);

function columnsOf(name: string, rows: readonly Json[][], text: string): Omit<Column, "name">[] | undefined {
  const row = String.raw`\b${name}\[(\w)\]`;
  const [, index, list] = new RegExp(String.raw`${row}\`? ==? \`?[[(]([\w{}, ]+)[\])]`).exec(text) ?? [];
  const named = list?.split(",").map((each) => /^[a-z]+\d*(?=$|_\{?\w\}?$)/i.exec(each.trim())?.[0]);
  const stated = new RegExp(String.raw`${row}\.length(?: ==? [\w[\].]+)*? ==? (\d)\b`).exec(text)?.[2];
  const isMatrix =
    new RegExp(String.raw`${row}\[[a-z]\]`).test(text) && !new RegExp(String.raw`${row}\[\d\]`).test(text);
  const isPair =
    new RegExp(String.raw`${row}\[1\]`).test(text) && !new RegExp(String.raw`${row}\.length`).test(text);
  const width = named?.length ?? (isMatrix ? 0 : Number(stated ?? (isPair && rows[0]?.length)));
  if (!(width > 1 && width <= MOST_COLUMNS) || rows.some(({ length }) => length !== width)) return undefined;
  return Array.from({ length: width }, (_, at) => ({ written: named?.[at], index }));
}

/** It gives nothing for a type that no item describes. `text` is the whole statement. */
export function argumentOf(
  parameter: Parameter,
  given: readonly Json[],
  text: string,
  taken: Set<string>,
): Argument | undefined {
  const { name, type } = parameter;
  const depth = type.depth + Number(isNode(type));
  const isTree = showType(type) === "TreeNode";
  const values = isTree ? given.map((tree) => nodesOf(elements(tree)).map(({ value }) => value)) : given;
  const common = { ...parameter, values, columns: [] };
  const isText = type.base === "string";
  if (depth > 2 || (type.base === "TreeNode" && !isTree)) return undefined;
  if (depth === 0) return { ...common, shape: isText ? "string" : "value" };
  if (depth === 1) return { ...common, shape: isText ? "words" : "list" };
  const rows = values.flatMap((value) => elements(value).map(elements));
  const columns = columnsOf(name, rows, text)?.map((column, at): Column => {
    let own = column.written ?? `${name.replace(/[^a-z]/gi, "")}${at}`;
    for (let suffix = 2; taken.has(own); suffix++) own = own.replace(/\d*$/, String(suffix));
    taken.add(own);
    return { ...column, name: own };
  });
  if (columns) return { ...common, shape: "tuples", columns };
  const isBoard = (value: Json): boolean =>
    elements(value).every(
      (row, _, [first]) =>
        elements(row).length === elements(first).length &&
        elements(row).every((cell) => (cell as string).length === 1),
    );
  return { ...common, shape: isText && values.every(isBoard) ? "cells" : "rows" };
}
