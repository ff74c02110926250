import { expect, test } from "vitest";
import { COMMAND_NAMES } from "../../judge/core/commands.ts";
import { SAMPLE, SUM, workspaces } from "../support.ts";

const workspace = workspaces();

test("the names that no problem may take are those that the help lists", async () => {
  const { stdout } = await workspace().judge("--help");
  const listed = stdout.split("Commands:")[1].split("Examples:")[0];
  expect(listed.match(/(?<=^ {2})[a-z]+/gm)).toEqual(COMMAND_NAMES);
});

test("a command's name means the command, and run or a path judges a problem of that name", async () => {
  const folder = workspace({ "problems/bundle/problem.yaml": SAMPLE, "solutions/bundle/own.js": SUM });
  for (const words of ["run bundle", "run bundle own --all", "problems/bundle", "solutions/bundle/own.js"])
    expect(await folder.json(words)).toMatchObject({ problem: "bundle", solutions: [{ verdict: "AC" }] });
  expect(await folder.json("bundle bundle own")).toMatchObject({ problem: "bundle", solution: "own.js" });
  expect(await folder.judge("bundle")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/No problem is named[^]*judge run bundle/),
  });
});

test("the command that repeats a failure works for a problem with a command's name", async () => {
  const folder = workspace({ "problems/clean/problem.yaml": SAMPLE, "solutions/clean/wrong.js": "" });
  const [, again] = /again +judge (.*)/.exec((await folder.judge("run clean")).stdout);
  expect(await folder.json(again)).toMatchObject({ problem: "clean", verdicts: { "wrong.js": "WA" } });
});

test("new and import give out no command's name", async () => {
  const folder = workspace({ "problems/.keep": "", "cases/1.in": "1 2\n", "cases/1.ans": "3\n" });
  for (const words of ["new grade", "import cases --as help"])
    expect(await folder.judge(words)).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("is a command"),
    });
  expect(folder.files("problems")).toEqual([".keep"]);
  expect(await folder.json("import cases")).toMatchObject({ problem: "cases-problem", cases: 1 });
});
