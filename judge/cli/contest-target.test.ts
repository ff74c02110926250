import { Command } from "commander";
import { expect, test } from "vitest";
import { workspaces } from "../../tests/support.ts";
import { contestTarget } from "./contest-target.ts";

const workspace = workspaces();
const folder = workspace({
  "problems/sum/problem.yaml": "",
  "problems/both/problem.yaml": "",
  "contests/spring/contest.yaml": "",
  "contests/both/contest.yaml": "",
  "contests/shared/tree.hpp": "",
});

function targetOf(line, cwd = folder.root, isWholeRun = true) {
  const [name, ...args] = line.split(" ");
  return contestTarget(Object.assign(new Command(name), { args }), { cwd }, isWholeRun);
}

test.for([
  ["run spring", ".", "contests/spring"],
  ["audit contests/spring/", ".", "contests/spring"],
  ["export contests/spring/contest.yaml", ".", "contests/spring"],
  ["audit", "contests/spring", "contests/spring"],
  ["run spring", "problems/sum", "contests/spring"],
  ["run contests/both", ".", "contests/both"],
  ["audit contests/shared", ".", "contests/shared"],
  ["run sum", "contests/spring", undefined],
  ["run problems/both", ".", undefined],
  ["stress both", ".", undefined],
  ["run contests/shared/tree.hpp", ".", undefined],
  ["audit", ".", undefined],
])("%s in %s is for the contest %s", ([line, cwd, target]) => {
  expect(targetOf(line, folder.path(cwd))).toEqual(target && { target, words: [], root: undefined });
});

test("a path may lead into another workspace", () => {
  const [name, ...args] = ["run", folder.path("contests/spring")];
  const command = Object.assign(new Command(name), { args });
  expect(contestTarget(command, { cwd: workspace().root }, true)).toEqual({
    target: "contests/spring",
    words: [],
    root: folder.root,
  });
});

test.for([
  ["run both", "Write problems/both for the one, and contests/both for the other."],
  ["stress spring", "spring is a contest, and judge stress takes one problem."],
  ["run spring main.ts", "a solution belongs to one problem"],
  ["audit contests/sprnig", 'There is no contest called "sprnig".\nDid you mean "spring"?'],
])("%s is refused", ([line, message]) => {
  expect(() => targetOf(line)).toThrow(message);
});

test("a run on one input takes no contest", () => {
  expect(() => targetOf("run spring", folder.root, false)).toThrow(
    "--input, --inspect and --profile take one problem",
  );
});
