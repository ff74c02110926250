// The build runs one command through this, and keeps the code that V8 compiled for it. Compiled code for all of
// the bundle would take longer to load than the rest takes to compile.
import { writeFileSync } from "node:fs";
import { CODE_CACHE, startBundle } from "./start-bundle.ts";

const script = startBundle();
process.on("exit", () => writeFileSync(CODE_CACHE, script.createCachedData()));
