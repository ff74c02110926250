/** Names every skipped test with its reason, and ends with one line of totals. A skip fails a thorough run. */
export class SummaryReporter {
  onInit({ config }) {
    this.wanted = config.testNamePattern;
  }

  onTestRunEnd(modules) {
    // Vitest also calls a test skipped when -t leaves it out. It matches -t against the names with spaces between.
    const tests = modules
      .flatMap((module) => [...module.children.allTests()])
      .filter((test) => this.wanted?.test(test.fullName.replaceAll(" > ", " ")) ?? true);
    const having = (state) => tests.filter((test) => test.result().state === state);
    const skipped = having("skipped");
    for (const test of skipped)
      console.log(`skipped: ${test.fullName} (${test.result().note ?? "no reason given"})`);
    console.log(
      `${having("passed").length} passed, ${having("failed").length} failed, ${skipped.length} skipped`,
    );
    if (process.env.JUDGE_THOROUGH && skipped.length > 0) {
      console.log("A thorough run may skip nothing.");
      process.exitCode = 1;
    }
  }
}
