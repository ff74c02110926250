import type { Field } from "./description.ts";
import type { Atom, FieldValue, GraphPart, Part, Value } from "./value.ts";

export function printNumber(value: bigint, decimals: number): string {
  if (decimals === 0) return String(value);
  const digits = String(value < 0n ? -value : value).padStart(decimals + 1, "0");
  return `${value < 0n ? "-" : ""}${digits.slice(0, -decimals)}.${digits.slice(-decimals)}`;
}

function printField({ type }: Field, value: FieldValue): string {
  const atomType = type.kind === "list" ? type.each : type;
  const decimals = atomType.kind === "number" ? atomType.decimals : 0;
  const printAtom = (atom: Atom): string => (typeof atom === "string" ? atom : printNumber(atom, decimals));
  if (typeof value !== "object") return printAtom(value);
  return (decimals === 0 ? value : value.map(printAtom)).join(" ");
}

function printGraph({ item, from, to, weights }: GraphPart, lines: string[]): void {
  const { firstNode, weight } = item;
  if (item.parents) return void lines.push(from.map((parent) => parent + firstNode).join(" "));
  for (let edge = 0; edge < from.length; edge++) {
    const ends = `${from[edge] + firstNode} ${to[edge] + firstNode}`;
    lines.push(weight ? `${ends} ${printNumber(weights[edge], weight.decimals)}` : ends);
  }
}

function printPart(part: Part, lines: string[]): void {
  if (part.kind === "line") {
    const texts = part.item.fields.map((field, index) => printField(field, part.values[index]));
    lines.push(texts.filter((text) => text !== "").join(" "));
  } else if (part.kind === "grid") for (const row of part.rows) lines.push(row);
  else if (part.kind === "graph") printGraph(part, lines);
  else
    for (const value of part.kind === "repeat" ? part.rounds : [part.chosen])
      for (const inner of value) printPart(inner, lines);
}

export function printInput(value: Value): string {
  const lines: string[] = [];
  for (const part of value) printPart(part, lines);
  lines.push("");
  return lines.join("\n");
}
