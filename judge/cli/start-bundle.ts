import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";

const BUNDLE = join(import.meta.dirname, "cli.cjs");

/** V8's compiled code for the bundle, which warm-up.ts makes. Another version of V8 refuses it, and compiles as usual. */
export const CODE_CACHE = `${BUNDLE}.cache`;

/** Runs the command line that this process was given. */
export function startBundle(cachedData?: Buffer): Script {
  const script = new Script(readFileSync(BUNDLE, "latin1"), { filename: BUNDLE, cachedData });
  const main = script.runInThisContext() as (require: NodeJS.Require, folder: string) => void;
  main(require, import.meta.dirname);
  return script;
}
