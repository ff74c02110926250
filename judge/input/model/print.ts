import type { Item, Value } from "./description.ts";

export function printLines(value: Value, lines: string[]): void {
  for (const { item, data } of value) item.print(data, lines);
}

const PRINTED = { print: (text: string, lines: string[]) => void lines.push(text) } as Item;

/** The text stands in for the block that it was printed from. Such a block can only be printed. */
export function printedBlock(text: string): Value {
  return [{ item: PRINTED, data: text }];
}

export function printInput(value: Value): string {
  const lines: string[] = [];
  printLines(value, lines);
  lines.push("");
  return lines.join("\n");
}
