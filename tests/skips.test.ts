// A test cannot drop out of a thorough run unseen. Each test here runs Vitest on a small suite, with our settings.
import { execa } from "execa";
import { expect, test } from "vitest";
import { REPOSITORY, workspaces } from "./support.ts";

const workspace = workspaces();
const PASSES = 'test("passes", () => expect(1).toBe(1));\n';
const SKIPS = `${PASSES}
test("lacks", (context) => context.skip("needs gcc"));
test.skipIf(true)("skipIf", () => {});
describe.runIf(false)("runIf", () => test("inside", () => {}));
test.todo("todo");`;

function vitest(source, JUDGE_THOROUGH, ...flags) {
  const { root } = workspace({ "tests/a.test.ts": source });
  const [program, config] = ["node_modules/vitest/vitest.mjs", "tests/vitest.config.ts"].map(
    (file) => `${REPOSITORY}/${file}`,
  );
  return execa(
    process.execPath,
    [program, "run", "--root", root, "--config", config, "--globals", ...flags],
    {
      env: { JUDGE_THOROUGH, NO_COLOR: "1" },
      all: true,
      reject: false,
    },
  );
}

test.for([
  ["passes an ordinary run", "", 0],
  ["fails a thorough run", "1", 1],
] as const)("every kind of skip is named, and %s", async ([, thorough, status]) => {
  const { exitCode, stdout } = await vitest(SKIPS, thorough);
  expect(stdout).toContain("skipped: lacks (needs gcc)");
  expect(stdout).toContain("1 passed, 0 failed, 4 skipped");
  expect(exitCode).toBe(status);
});

test("what -t leaves out is no skip", async () => {
  expect((await vitest(SKIPS, "1", "-t", "passes")).exitCode).toBe(0);
});

test("a test that returns before its first assertion fails", async () => {
  expect(await vitest('test("leaves", () => { if (true) return; });', "")).toMatchObject({
    exitCode: 1,
    all: expect.stringContaining("expected any number of assertion"),
  });
});
