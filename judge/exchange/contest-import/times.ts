// Times as the files of other contest systems write them.
import * as z from "zod/mini";

/** Takes 5:00:00.000, DOMjudge's 5:00 for hours and minutes, or a count of `bareSeconds`. Gives seconds. */
export function parseLength(text: string, bareSeconds: number): number | undefined {
  if (/^\d{1,9}$/.test(text)) return Number(text) * bareSeconds;
  const [, hours, minutes, seconds = "0"] =
    /^\+?(\d{1,6}):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?$/.exec(text) ?? [];
  return hours === undefined
    ? undefined
    : 3600 * Number(hours) + 60 * Number(minutes) + Math.round(Number(seconds));
}

export function lengthText(seconds: number): string {
  const parts = { h: Math.floor(seconds / 3600), m: Math.floor(seconds / 60) % 60, s: seconds % 60 };
  return (
    Object.entries(parts)
      .map(([unit, count]) => (count > 0 ? count + unit : ""))
      .join("") || "0m"
  );
}

/** The offset, as in +01:00, that a zone such as Europe/Berlin has when its clocks show this time. */
function offsetIn(zone: string, local: string): string | undefined {
  try {
    const format = new Intl.DateTimeFormat("en", { timeZone: zone, timeZoneName: "longOffset" });
    const offsetAt = (offset: string): string =>
      /[+-]\d\d:\d\d/.exec(format.format(new Date(local + offset)))?.[0] ?? "Z";
    // The first guess may lie across a change to summer time.
    return offsetAt(offsetAt("Z"));
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/** A time with no zone is in UTC, as it is in YAML. */
export function parseStart(text: string): { start: string; hasZone: boolean } | undefined {
  const [, day, minute, second = ":00", zone = ""] =
    /^(\d{4}-\d\d-\d\d)[Tt ](\d\d:\d\d)(:\d\d)?(?:\.\d+)? *(\S*)$/.exec(text) ?? [];
  const local = `${day}T${minute}${second}`;
  const [, sign, hours, minutes = "00"] = /^([+-])(\d\d?)(?::?(\d\d))?$/.exec(zone) ?? [];
  const offset = /^z?$/i.test(zone)
    ? "Z"
    : sign
      ? `${sign}${hours.padStart(2, "0")}:${minutes}`
      : offsetIn(zone, local);
  const start = `${local}${offset}`;
  return z.iso.datetime({ offset: true }).safeParse(start).success
    ? { start, hasZone: zone !== "" }
    : undefined;
}
