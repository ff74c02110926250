import type { Value } from "./value.ts";

export function printNumber(value: bigint, decimals: number): string {
  if (decimals === 0) return String(value);
  const digits = String(value < 0n ? -value : value).padStart(decimals + 1, "0");
  return `${value < 0n ? "-" : ""}${digits.slice(0, -decimals)}.${digits.slice(-decimals)}`;
}

export function printLines(value: Value, lines: string[]): void {
  for (const { item, data } of value) item.print(data, lines);
}

export function printInput(value: Value): string {
  const lines: string[] = [];
  printLines(value, lines);
  lines.push("");
  return lines.join("\n");
}
