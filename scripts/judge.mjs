import { createRequire } from "node:module";
import { setUp } from "./setup.mjs";

await setUp();
createRequire(import.meta.url)("../dist/judge.cjs");
