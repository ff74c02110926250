// `list`, `run` and `audit` on a contest.
import { renameSync } from "node:fs";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { WRONG } from "../exchange-support.ts";
import { printed } from "../redis.ts";
import { refilledWorkspace, SAMPLE, SUM, UNTIL_STOPPED } from "../support.ts";

const refilled = refilledWorkspace();

const CONTEST = "contests/spring/contest.yaml";
const INPUT = "reference: a\ninput: [{ line: { a: 0..999, b: 0..999 } }]\n";
const FILES = {
  [CONTEST]: "title: Spring\nproblems: [bare, { id: broken, label: X }, whole]",
  "problems/bare/problem.yaml": SAMPLE,
  "problems/bare/statement.md": "# bare\n",
  "solutions/bare/a.js": SUM,
  "problems/broken/problem.yaml": "limits: { time: soon }",
  "problems/whole/problem.yaml": `limits: { time: 20s }\n${INPUT}${SAMPLE}`,
  "problems/whole/statement.md": "Add them.",
  "solutions/whole/a.js": WRONG.replace("> 5 ? 0", "> 5 ? numbers[1] + numbers[0]"),
  "solutions/whole/b.js": SUM,
  "problems/outside/problem.yaml": SAMPLE,
};

const lacksIn = ({ notReady }) => notReady.map(({ label, kind }) => `${label} ${kind}`);

test("a run goes on past a broken problem, and its table is only advice", async () => {
  const folder = refilled(FILES);
  const all = await folder.json("spring --junit report.xml");
  expect(all).toMatchObject({
    exitCode: 2,
    contest: "spring",
    problems: [
      { label: "A", problem: "bare", ok: true },
      { label: "X", problem: "broken", ok: false, error: { line: 1 } },
      { label: "C", problem: "whole", ok: true },
    ],
  });
  expect(lacksIn(all)).toEqual(["A statement", "A validator", "A solutions", "X error"]);
  expect(folder.read("report.xml").match(/(?<=<testsuite name=")\w+/g)).toEqual(["bare", "broken", "whole"]);

  expect(await folder.write({ [CONTEST]: "problems: [bare, whole]" }).judge("run spring")).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(
      /1 of 2 problems not ready\n\n A +bare +no statement\n[^]* B +whole +ready\n/,
    ),
  });
  const failing = await folder.write({ "solutions/whole/b.js": "" }).json("spring --case sample/1");
  expect([failing.exitCode, lacksIn(failing).slice(3)]).toEqual([1, ["B verdicts", "B solutions"]]);
  expect(JSON.parse(folder.read(".judge/contest.schema.json")).properties).toHaveProperty("freeze");
});

test("list shows a contest, and a broken one with its error", async () => {
  const folder = refilled({
    ...FILES,
    "problems/broken/problem.yaml": "",
    "contests/bad/contest.yaml": "problems: [gone]",
  });
  expect(await folder.json("list")).toMatchObject({
    exitCode: 2,
    contests: [
      { id: "bad", error: { file: "contests/bad/contest.yaml", line: 1 } },
      {
        id: "spring",
        title: "Spring",
        problems: [{ id: "bare", label: "A" }, { label: "X" }, { label: "C" }],
      },
    ],
  });
  expect((await folder.judge("list")).stdout).toMatch(/spring +Spring +A bare, X broken, C whole[^]*"gone"/);
});

test("--watch follows contest.yaml and the problems that it names", async () => {
  const folder = refilled({ ...FILES, [CONTEST]: "problems: [gone]" });
  const watching = folder.judge("spring --watch --json");
  let seen = "";
  watching.stdout.on("data", (chunk) => (seen += chunk));
  const last = () => {
    const { error, problems } = JSON.parse(seen.split("\n").at(-2) ?? "{}");
    return error?.file ?? problems?.map(({ problem, ok }) => `${problem} ${ok}`).join();
  };
  const saveByRenaming = (text) =>
    renameSync(folder.write({ draft: text }).path("draft"), folder.path(CONTEST));
  try {
    await expect.poll(last, { timeout: 30_000 }).toBe(CONTEST);
    saveByRenaming("problems: [bare]");
    await expect.poll(last, { timeout: 30_000 }).toBe("bare true");
    folder.write({ "solutions/bare/a.js": "" });
    await expect.poll(last, { timeout: 30_000 }).toBe("bare false");
    saveByRenaming("problems: [whole]");
    await expect.poll(last, { timeout: 30_000 }).toBe("whole true");
  } finally {
    watching.kill("SIGINT");
    await watching;
  }
});

test("an audit shares out its time, and lists the holes", async () => {
  const folder = refilled({ ...FILES, [CONTEST]: "problems: [broken, whole]" });
  const found = await folder.json("audit spring --inputs 30");
  expect([found.exitCode, lacksIn(found)]).toEqual([2, ["A error", "B holes"]]);
  const { problems } = await folder.json("audit spring --time 2ms");
  expect(problems[1].error.message).toContain("The audit's 1 ms");
});

test("audit --fix closes the holes of each problem", async () => {
  const twin = Object.entries(FILES).flatMap(([name, text]) =>
    name.includes("/whole/") ? [[name.replace("whole", "twin"), text]] : [],
  );
  const folder = refilled({ ...FILES, ...Object.fromEntries(twin), [CONTEST]: "problems: [whole, twin]" });
  const audit = "audit spring --inputs 30 --seed 1";
  expect(lacksIn(await folder.json(audit))).toEqual(["A holes", "B holes"]);
  expect(lacksIn(await folder.json(`${audit} --fix`))).toEqual([]);
  expect([...new Set(folder.files("cases").map(dirname))]).toEqual(["twin/audit", "whole/audit"]);
  const again = await folder.json(audit);
  expect([again.exitCode, lacksIn(again)]).toEqual([0, []]);
});

test("Ctrl-C ends the whole audit, with a report of what was done", async () => {
  const folder = refilled({ ...FILES, [CONTEST]: "problems: [whole, bare]" });
  const auditing = folder.judge(`audit spring ${UNTIL_STOPPED} --json`);
  await printed(auditing, "Trying inputs", "stderr");
  auditing.kill("SIGINT");
  const { exitCode, stdout } = await auditing;
  const { problems, notReady } = JSON.parse(stdout as string);
  expect([exitCode, problems[0].stoppedBy, problems[1].error.message]).toEqual([
    130,
    "interrupt",
    "Interrupted.",
  ]);
  expect(notReady).toContainEqual({
    label: "B",
    problem: "bare",
    kind: "unaudited",
    message: "not audited, for Ctrl-C",
  });
});
