// This advises a program that was written for another runtime than Node, or for other rules of importing.

const IN_NODE =
  'In Node, fs.readFileSync(0, "utf8") reads all of the input, and console.log prints a line. ' +
  'Get fs with require("fs"), or in an ES module with import fs from "fs".';
const SHELLS = "the V8 shell (d8) or SpiderMonkey, which some judges offer as JavaScript";

const BY_ERROR: readonly (readonly [RegExp, string])[] = [
  [/^ReferenceError: Deno is not defined|protocol '(https?|npm|jsr):'/, `This code is for Deno. ${IN_NODE}`],
  [
    /^ReferenceError: Bun is not defined|console is not async iterable|protocol 'bun:'|Cannot find \w+ 'bun['|:]/,
    `This code is for Bun. ${IN_NODE}`,
  ],
  [
    /^ReferenceError: _ is not defined/,
    "If _ is meant to be lodash, install that package and import it. Only a function problem provides it.",
  ],
  [/^ReferenceError: prompt is not defined/, `prompt() is for Deno, Bun or a browser. ${IN_NODE}`],
  [
    /^ReferenceError: readline is not defined/,
    `readline() is for ${SHELLS}. ${IN_NODE} Node's module of that name needs require("readline").`,
  ],
  [
    /^ReferenceError: (print|write|putstr) is not defined/,
    `print() and write() are for ${SHELLS}. ${IN_NODE}`,
  ],
  [
    /is not defined in ES module scope/,
    "This file is an ES module, as one is that ends in .mjs or has import, export or a top-level await. Use only import, or only require.",
  ],
  [
    /^Error \[ERR_MODULE_NOT_FOUND\]: Cannot find module '[^'.]*'/,
    "An ES module must name a file with its ending, as in ./_heap.js.",
  ],
];

export function adviceOnError(error: string): string | undefined {
  return BY_ERROR.find(([pattern]) => pattern.test(error))?.[1];
}

/** The specifier names no file and no installed package. */
export function adviceOnImport(specifier: string): string {
  const runtime = /^(https?|npm|jsr):/.test(specifier)
    ? "Deno"
    : /^bun(:|$)/.test(specifier)
      ? "Bun"
      : undefined;
  return `No package "${specifier}" is installed.${runtime ? `\nThis code is for ${runtime}. ${IN_NODE}` : ""}`;
}
