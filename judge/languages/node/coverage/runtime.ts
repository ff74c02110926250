import { COUNTS_PATH } from "../../../coverage/coverage.ts";

/** This global holds the counters. */
export const COUNTERS = "__judge";

/** A function of the runtime stands in for each of these operators. */
export const COMPARERS: Readonly<Record<string, string>> = {
  "<": "lt",
  "<=": "le",
  ">": "gt",
  ">=": "ge",
  "==": "eq",
  "!=": "ne",
  "===": "is",
  "!==": "isNot",
};

/**
 * Gives one line for the top of each file, which takes every global from `globalThis`, since the file may have a
 * `process` of its own. With `isShared`, each thread or process appends its own counts.
 */
export function javascriptRuntime(sites: number, isShared: boolean): string {
  const comparers = Object.entries(COMPARERS).map(
    ([operator, name]) => `${name}: (site, a, b) => (note(site, a, b), a ${operator} b),`,
  );
  return String.raw`;globalThis.${COUNTERS} ??= (({ process, Array, Number }) => {
    const counts = Array(${sites}).fill(0), met = Array(${sites}).fill(0), least = Array(${sites}).fill(0);
    const FAR = 2 ** 53;
    const isNumber = (value) => typeof value === "number" || typeof value === "bigint";
    const note = (site, a, b) => {
      let gap;
      if (typeof a === "number" && typeof b === "number") gap = a === b ? 0 : a - b;
      else if (typeof a === "string" && typeof b === "string")
        gap = a.length === 1 && b.length === 1 ? a.charCodeAt(0) - b.charCodeAt(0) : a === b ? 0 : a < b ? -FAR : FAR;
      else if (typeof a === "bigint" && typeof b === "bigint") gap = Number(a - b);
      else if ((isNumber(a) || typeof a === "string") && (isNumber(b) || typeof b === "string")) gap = Number(a) - Number(b);
      else return;
      if (gap !== gap) return;
      met[site] |= gap < -1 ? 1 : gap < 0 ? 2 : gap === 0 ? 4 : gap <= 1 ? 8 : 16;
      const distance = gap < 0 ? -gap : gap;
      if (distance > 0 && (least[site] === 0 || distance < least[site])) least[site] = distance < FAR ? distance : FAR;
    };
    const write = () => {
      let steps = 0, taken = "", compared = "";
      for (let site = 0; site < ${sites}; site++) {
        steps += counts[site];
        if (counts[site]) taken += (taken && ",") + site + "," + counts[site];
        if (met[site]) compared += (compared && ",") + site + "," + met[site] + "," + least[site];
      }
      ${isShared ? "counts.fill(0);" : ""}
      const line = "[" + steps + ",[" + taken + "],[" + compared + "]]\n";
      try {
        process.getBuiltinModule("fs").writeFileSync("${COUNTS_PATH}", line${isShared ? ', { flag: "a" }' : ""});
      } catch {}
    };
    const writeLast = (value) => (process.on("exit", write), value);
    return writeLast({ ${comparers.join(" ")} counts, writeLast });
  })(globalThis);`.replace(/\n\s*/g, " ");
}
