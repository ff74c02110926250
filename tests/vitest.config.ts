import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { SummaryReporter } from "./summary-reporter.ts";

export default defineConfig({
  test: {
    projects: [
      { extends: true, test: { name: "quick", include: ["judge/**/*.test.ts", "tests/*.test.ts"] } },
      { extends: true, test: { name: "long", include: ["tests/long/**/*.test.ts"] } },
    ],
    reporters: ["default", new SummaryReporter()],
    // Tests wait for real processes, on machines that may be busy. None asserts a time, so these only end a hang.
    // The longest tests take five minutes on two cores, beside the other workers.
    testTimeout: 900_000,
    hookTimeout: 900_000,
    // A test that leaves early, or loops over nothing, must not pass.
    expect: { requireAssertions: true, poll: { timeout: 120_000 } },
    maxWorkers: availableParallelism() + 1,
    isolate: false,
    // Loading certificates, which no test needs, would triple the start of every judge.
    env: { NODE_EXTRA_CA_CERTS: "" },
  },
});
