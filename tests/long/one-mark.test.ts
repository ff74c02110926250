// One program gets one verdict, whatever the machine does meanwhile.
import { availableParallelism } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { execa } from "execa";
import { beforeEach, describe, expect, test } from "vitest";
import { findProgram } from "../../judge/exec/machine.ts";
import {
  needs,
  needsPrograms,
  pathWithOnly,
  problem,
  refilledWorkspace,
  SAMPLE,
  SHELL,
  workspaces,
} from "../support.ts";

const workspace = workspaces();
const refilled = refilledWorkspace();

/** It is right, once it has used so much CPU time. That is the same on a busy machine as on a quiet one. */
const spinning = (ms) =>
  `#include <stdio.h>\n#include <time.h>\nint main(void) { while (clock() < ${ms} * (CLOCKS_PER_SEC / 1000)) {} puts("3"); }\n`;

test("a case is marked as near the limit on either side of it, with the language's multiplier", async (context) => {
  needsPrograms(context, "gcc");
  const solutions = { "far.c": 200, "under.c": 350, "over.c": 430, "endless.c": 100_000 };
  const { of } = await refilled(
    problem(
      `${SAMPLE}limits: { time: 200ms }`,
      Object.fromEntries(Object.entries(solutions).map(([name, ms]) => [name, spinning(ms)])),
      { "judge.yaml": "languages: { c: { timeMultiplier: 2 } }" },
    ),
  ).json("p");
  expect(Object.keys(solutions).map((name) => [of[name].verdict, of[name].cases[0].nearLimit])).toEqual([
    ["AC", undefined],
    ["AC", true],
    ["TLE", true],
    ["TLE", undefined],
  ]);
});

/** Gives the process and all below it. */
async function treeOf(root) {
  const { stdout } = await execa("ps", ["-A", "-ww", "-o", "pid=,ppid=,args="]);
  const rows = stdout.split("\n").map((line) => {
    const [pid, parent, ...words] = line.trim().split(/\s+/);
    return { pid: Number(pid), parent: Number(parent), command: words.join(" ") };
  });
  const below = (row) => [row, ...rows.filter(({ parent }) => parent === row.pid).flatMap(below)];
  return rows.filter(({ pid }) => pid === root).flatMap(below);
}

function send(signal, rows) {
  for (const { pid } of rows) {
    try {
      process.kill(pid, signal);
    } catch {
      // It has ended.
    }
  }
}

const isScript = ({ command }) => /^\S*sh \/.*\.sh/.test(command);
const isNap = ({ command }) => command.startsWith("sleep ");
/** Each picks from a tree, whose first row is the judge. */
const PARTS = {
  everything: () => true,
  "the programs": (row) => isScript(row) || isNap(row),
  "all but the programs": (row) => !isScript(row) && !isNap(row),
  "the judge": (_, at) => at === 0,
  "the judge's shells": ({ command }) => command === "/bin/sh",
};

/** Sleeps half a second in small steps, so that a stop does not use it up. `name` is the length of a step. */
const napping = (name) => `for step in 1 2 3 4 5; do sleep ${name}; done`;

/** Judges, and stops a part of it all once `sleep 0.101` is seen. Gives the verdict, and then that from the cache. */
async function verdictsAfterStop(folder, part, ms, options = {}, tries = 10) {
  const judge = folder.judge("p --jobs 1 --json", options);
  let tree = [];
  while (!tree.some(({ command }) => command === "sleep 0.101")) {
    if (judge.exitCode !== null) {
      // On a busy machine the moment may be missed.
      expect(tries).toBeGreaterThan(0);
      await folder.judge("clean");
      return verdictsAfterStop(folder, part, ms, options, tries - 1);
    }
    tree = await treeOf(judge.pid);
  }
  const stopped = tree.filter(PARTS[part]);
  send("SIGSTOP", stopped);
  await sleep(ms);
  send("SIGCONT", stopped);
  const first = JSON.parse((await judge).stdout);
  return [first, await folder.json("p", options)].map((result) => result.solutions?.[0].verdict ?? result);
}

// The shell's multiplier makes these limits a tenth: a wall limit of 1.5 s.
const LIMITS = "limits: { time: 5s, tools: 5s }\n";
const RIGHT = `${napping(0.101)}; echo 3`;

describe.concurrent("a right program passes, and the cache keeps no failure, after a stop of", () => {
  beforeEach((context) => needsPrograms(context, "ps"));

  const cases = Object.fromEntries(
    ["0.001", "0.002", "0.101"].flatMap((step, at) => [
      [`cases/p/${at}.in`, step],
      [`cases/p/${at}.ans`, "3"],
    ]),
  );
  const kinds = {
    "a cold run": problem(LIMITS + SAMPLE, { "a.sh": RIGHT }, SHELL),
    "a warm run": problem(LIMITS, { "a.sh": `read s; ${napping("$s")}; echo 3` }, { ...SHELL, ...cases }),
    "the reference": problem(
      `${LIMITS}reference: a.sh`,
      { "a.sh": RIGHT },
      { ...SHELL, "cases/p/1.in": "1" },
    ),
    "a checker": problem(
      `${LIMITS}${SAMPLE}checker: { run: c.sh }`,
      { "a.sh": "echo 3" },
      { ...SHELL, "problems/p/c.sh": `${napping(0.101)}; exit 42` },
    ),
  };
  const pairs = Object.keys(kinds).flatMap((kind) =>
    ["everything", "the programs"].map((part) => [part, kind]),
  );

  test.for(pairs)("%s, in %s", async ([part, kind], context) => {
    needs(context, process.platform === "linux", "Linux");
    expect(await verdictsAfterStop(workspace(kinds[kind]), part, 1700)).toEqual(["AC", "AC"]);
  });

  test.for(["everything", "the programs"])("%s, with no C compiler", async (part, context) => {
    needs(context, process.platform === "linux", "Linux");
    const folder = workspace(kinds["a cold run"]);
    const env = pathWithOnly(folder, { sh: findProgram("sh") });
    expect(await verdictsAfterStop(folder, part, 1700, { env })).toEqual(["AC", "AC"]);
  });

  test.for(Object.keys(PARTS))("%s, in a dialogue", async (part, context) => {
    needs(context, process.platform === "linux", "Linux");
    // The solution waits for the end of its input, which only the judge can show it.
    const interactor = `${napping(0.101)}; echo 1; read said; exit 42`;
    const files = problem(
      "limits: { time: 1s }\ninteractor: { run: i.sh }",
      { "a.sh": "read n; echo 3; cat >/dev/null" },
      { ...SHELL, "problems/p/i.sh": interactor, "cases/p/1.in": "1" },
    );
    expect(await verdictsAfterStop(workspace(files), part, 5000)).toEqual(["AC", "AC"]);
  });

  test("everything, but one that sleeps past the wall limit does not", async (context) => {
    needs(context, process.platform === "linux", "Linux");
    const folder = workspace(problem(LIMITS + SAMPLE, { "a.sh": `sleep 2.5 & ${RIGHT}; wait` }, SHELL));
    expect(await verdictsAfterStop(folder, "everything", 3000)).toEqual(["TLE", "TLE"]);
  });
});

test("a program that sleeps, waits for a child or stops itself is TLE", async () => {
  const solutions = {
    "sleeps.sh": "sleep 100",
    "waits.sh": "sh -c 'kill -STOP $$'",
    "stops.sh": "kill -STOP $$",
  };
  const { verdicts } = await refilled(problem(`${SAMPLE}limits: { time: 1s }`, solutions, SHELL)).json("p");
  expect(Object.values(verdicts)).toEqual(["TLE", "TLE", "TLE"]);
});

test("a timeout beside the judge's other runs is tried again alone", async () => {
  // It is an endless loop if another copy has left a sign of life while it worked.
  const folder = workspace();
  const source = `const fs = require("fs"), path = ${JSON.stringify(folder.path("last"))};
    const me = fs.readFileSync(0, "utf8");
    for (let company = false; company || process.cpuUsage().user < 300_000; ) {
      fs.writeFileSync(path, me);
      for (const until = Date.now() + 2; Date.now() < until; );
      company ||= fs.readFileSync(path, "utf8") !== me;
    }
    console.log(3);`;
  const jobs = Math.max(2, Math.ceil(availableParallelism() / 2));
  const cases = Array.from({ length: jobs }, (_, at) => `case-${at}`).flatMap((name) => [
    [`cases/p/${name}.in`, name],
    [`cases/p/${name}.ans`, "3"],
  ]);
  // A command of its own keeps Node from being tried again with other flags.
  const settings = { "judge.yaml": 'languages: { javascript: { run: "{node} {build}/{main}" } }' };
  folder.write(
    problem("limits: { time: 1s }", { "a.js": source }, { ...settings, ...Object.fromEntries(cases) }),
  );
  expect((await folder.json(`p --all --sandbox off --jobs ${jobs}`)).verdicts).toEqual({ "a.js": "AC" });
});
