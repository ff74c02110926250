// What the commands that read a statement make of its bounds and its placeholders.
import { expect, test } from "vitest";
import { problem, workspaces } from "../support.ts";

const workspace = workspaces();
const ECHO = { "a.js": 'process.stdout.write(require("fs").readFileSync(0, "utf8"));\n' };
const SAMPLE = 'reference: a.js\nsamples: [{ input: "2", output: "2" }]\n';
const INPUT = "input: [line: { N: 1..3 }]\n";
const statement = (most: string): Record<string, string> => ({
  "problems/p/statement.md": `# P\n\n## Input\n\nThe only line has an integer $N$ ($1 \\le N \\le ${most}$).\n`,
});

test("an audit fails while the statement has another bound, and passes with the placeholder that it advises", async () => {
  const folder = workspace(problem(SAMPLE + INPUT, ECHO, statement("4")));
  expect(await folder.json("audit p --inputs 3")).toMatchObject({
    exitCode: 1,
    openHoles: 0,
    wrongBounds: [
      { file: "problems/p/statement.md", line: 5, bound: "N.max", inStatement: "4", inInput: "3" },
    ],
  });
  expect((await folder.judge("audit p --inputs 3")).stdout).toMatch(
    /statement\.md:5 .*\n.*has 4 for \{\{N\.max\}\}, and input has 3/,
  );
  folder.write(statement("{{N.max}}"));
  expect(await folder.json("audit p --inputs 3")).toMatchObject({ exitCode: 0, wrongBounds: [] });
});

test("infer takes no bound from a placeholder, unless there is an input to fill it", async () => {
  const folder = workspace(problem(SAMPLE, ECHO, statement("{{N.max}}")));
  expect(await folder.json("infer p --dry-run")).toMatchObject({
    input: [{ line: { N: expect.stringMatching(/^1\.\./) } }],
    unread: [],
    assumed: [expect.stringContaining("N")],
    doubts: [expect.stringContaining("{{N.max}}")],
  });
  folder.write({ "problems/p/problem.yaml": SAMPLE + INPUT });
  expect(await folder.json("infer p --dry-run")).toMatchObject({
    input: [{ line: { N: "1..3" } }],
    assumed: [],
    doubts: [],
  });
});
