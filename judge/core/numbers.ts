// It is stricter than `Number`, which also reads 0x10, Infinity and the empty string.
export const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;

export function parseDecimal(token: string): number | undefined {
  const value = DECIMAL.test(token) ? Number(token) : NaN;
  return Number.isFinite(value) ? value : undefined;
}

export function parseWhole(text: string, least: number, most: number): number | undefined {
  const value = /^\d+$/.test(text) ? Number(text) : NaN;
  return value >= least && value <= most ? value : undefined;
}
