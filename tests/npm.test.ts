import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { problem, REPOSITORY, SAMPLE, workspaces } from "./support.ts";

const workspace = workspaces();

describe("through npm", () => {
  const folder = workspace({
    ...problem(`${SAMPLE}  - { input: 2 2, output: 4 }\nexpect: { wrong: WA }`, { "wrong.ts": "" }),
    "below/1.in": "5 5",
  });
  folder.write({
    "package.json": JSON.stringify({ scripts: { judge: `node '${REPOSITORY}/dist/judge.cjs'` } }),
  });
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_|^INIT_CWD$/.test(name)),
  );
  const npm = (words, cwd = folder.root) =>
    execa("npm", ["run", "-s", "judge", ...words.split(" ")], { cwd, env, extendEnv: false, reject: false });

  test("flags that npm keeps for itself are honoured", async () => {
    const { cases } = JSON.parse((await npm("p --all --json")).stdout).solutions[0];
    expect(cases).toMatchObject([{ verdict: "WA" }, { verdict: "WA" }]);
  });

  test("--no-cache, of which npm leaves no trace, works after --, and a cached run says so", async () => {
    await npm("p");
    expect((await npm("p --no-cache")).stdout).toContain("flags go after --: npm run judge -- p --no-cache");
    expect((await npm("p -- --no-cache")).stdout).not.toContain("cached");
  });

  test("a flag that lost its value asks for --", async () => {
    expect(await npm("p --jobs 2")).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("npm run judge -- "),
    });
  });

  test("a solution with a command's name does not change whose flags are looked for", async () => {
    // The verdict must be the expected one, since npm prints a document of its own after a command that fails.
    const spec = folder.read("problems/p/problem.yaml").replace("wrong: WA", "wrong: WA, add: WA");
    folder.write({ "solutions/p/add.ts": "", "problems/p/problem.yaml": spec });
    const { cases } = JSON.parse((await npm("p add --all --json")).stdout).solutions[0];
    expect(cases).toMatchObject([{ verdict: "WA" }, { verdict: "WA" }]);
  });

  test("paths start where the user stands", async () => {
    await npm("add p 1.in", folder.path("below"));
    expect(folder.read("cases/p/1.in")).toBe("5 5\n");
  });
});
