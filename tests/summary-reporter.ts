/** Names every skipped test with its reason, and ends with one line of totals. */
export default class SummaryReporter {
  onTestRunEnd(modules) {
    const tests = modules.flatMap((module) => [...module.children.allTests()]);
    const having = (state) => tests.filter((test) => test.result().state === state);
    for (const test of having("skipped")) {
      if (test.result().note) console.log(`skipped: ${test.fullName} (${test.result().note})`);
    }
    console.log(
      `${having("passed").length} passed, ${having("failed").length} failed, ${having("skipped").length} skipped`,
    );
  }
}
