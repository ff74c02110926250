// The command's entry: loads the bundle with V8's compiled code from the build, which halves its start.
// V8 refuses code from another version of itself, and then compiles as usual.
import { readFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";
import manifest from "../../package.json" with { type: "json" };

const filename = join(import.meta.dirname, "cli.cjs");

if (process.argv.length === 3 && process.argv[2] === "--version") {
  writeSync(1, `${manifest.version}\n`);
} else {
  const script = new Script(readFileSync(filename, "utf8"), {
    filename,
    cachedData: readFileSync(`${filename}.cache`),
  });
  const main = script.runInThisContext() as (require: NodeJS.Require, folder: string) => void;
  main(require, import.meta.dirname);
}
