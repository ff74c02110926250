// This is a program of its own, which parse.ts runs on a source that could end the judge. It reads stdin, and writes
// the tree.
import { readFileSync, writeFileSync } from "node:fs";
import { serialize } from "node:v8";
// oxlint-disable-next-line no-restricted-imports
import { levelsOf, withAcorn, withOxc } from "./parsers.ts";

const [parser, name, kind] = process.argv.slice(2);
const text = readFileSync(0, "utf8");

async function parse(): Promise<object | undefined> {
  if (parser === "acorn") return withAcorn(text, Infinity);
  if (parser === "oxc") return withOxc(name, text, kind === "module");
  const { transform } = await import("esbuild");
  // A syntax error is for the real translation to report.
  return transform(text, { loader: name === "ts" ? "ts" : "js", logLevel: "silent" }).then(
    () => ({}),
    (error: object) => ("errors" in error ? {} : undefined),
  );
}

// With the deepest first, each node refers only to what is written already, so neither end recurses.
void parse().then((tree) => writeFileSync(1, serialize(tree ? levelsOf(tree).toReversed() : [[]])));
