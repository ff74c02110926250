export const KIB = 1024;
export const MIB = 1024 * KIB;
export const GIB = 1024 * MIB;

const QUANTITY = /^(\d+(?:\.\d+)?|\.\d+)\s*([a-z]*)$/i;

const TIME_UNITS: readonly (readonly [RegExp, number])[] = [
  [/^(ms|msecs?|milliseconds?)$/i, 1],
  [/^(s|secs?|seconds?)$/i, 1000],
  [/^(m|mins?|minutes?)$/i, 60_000],
  [/^(h|hours?)$/i, 3_600_000],
];

// Contest sites write MB and mean MiB.
const SIZE_UNITS: readonly (readonly [RegExp, number])[] = [
  [/^(b|bytes?)$/i, 1],
  [/^(k|ki?b|kilobytes?|kibibytes?)$/i, KIB],
  [/^(m|mi?b|megabytes?|mebibytes?)$/i, MIB],
  [/^(g|gi?b|gigabytes?|gibibytes?)$/i, GIB],
];

function parseQuantity(
  text: string,
  units: readonly (readonly [RegExp, number])[],
  bare: { readonly unit: number; readonly most: number },
): number | undefined {
  const match = QUANTITY.exec(text.trim());
  if (!match) return undefined;
  const [, digits, unitName] = match;
  const amount = Number(digits);
  if (unitName === "" && amount > bare.most) return undefined;
  const unit = unitName === "" ? bare.unit : units.find(([name]) => name.test(unitName))?.[1];
  const value = unit === undefined ? 0 : Math.round(amount * unit);
  return value > 0 && Number.isSafeInteger(value) ? value : undefined;
}

/** Gives milliseconds. A bare number is seconds, unless it is so large that it may be milliseconds. */
export function parseDuration(text: string): number | undefined {
  return parseQuantity(text, TIME_UNITS, { unit: 1000, most: 60 });
}

/** Gives bytes. A bare number is MiB, unless it is so large that it may be KiB or bytes. */
export function parseSize(text: string): number | undefined {
  return parseQuantity(text, SIZE_UNITS, { unit: MIB, most: 16_384 });
}

export function formatDuration(ms: number): string {
  return ms < 999.5 ? `${Math.round(ms)} ms` : `${Number((ms / 1000).toFixed(2))} s`;
}

export function formatSize(bytes: number): string {
  if (bytes < KIB) return `${bytes} B`;
  const [unit, name] = bytes < MIB ? [KIB, "KiB"] : bytes < GIB ? [MIB, "MiB"] : [GIB, "GiB"];
  const amount = bytes / unit;
  return `${amount < 10 ? Number(amount.toFixed(1)) : Math.round(amount)} ${name}`;
}

/** Separates the thousands. `toLocaleString` would cost 15 ms of start-up. */
export function formatNumber(value: number | bigint): string {
  return String(value).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function formatCount(count: number, noun: string, plural = `${noun}s`): string {
  return `${formatNumber(count)} ${count === 1 ? noun : plural}`;
}
