// The command's entry.
import { readFileSync, writeSync } from "node:fs";
import manifest from "../../package.json" with { type: "json" };
import { CODE_CACHE, startBundle } from "./start-bundle.ts";

if (process.argv.length === 3 && process.argv[2] === "--version") writeSync(1, `${manifest.version}\n`);
else startBundle(readFileSync(CODE_CACHE));
