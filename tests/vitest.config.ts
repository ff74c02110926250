import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["judge/**/*.test.ts", "tests/**/*.test.ts"],
    reporters: ["default", "./tests/summary-reporter.ts"],
    // Tests wait for real processes, on machines that may be busy. None asserts a time.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    maxWorkers: availableParallelism() + 1,
    isolate: false,
    // Loading certificates, which no test needs, would triple the start of every judge.
    env: { NODE_EXTRA_CA_CERTS: "" },
  },
});
