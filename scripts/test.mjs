// Runs the tests whose paths hold one of the words given. Without --project, it looks in both suites.
import { spawnSync } from "node:child_process";
import { root, setUp } from "./setup.mjs";

await setUp();
const words = [
  "node_modules/vitest/vitest.mjs",
  "run",
  "--config",
  "tests/vitest.config.ts",
  ...process.argv.slice(2),
];
process.exitCode = spawnSync(process.execPath, words, { cwd: root, stdio: "inherit" }).status ?? 1;
