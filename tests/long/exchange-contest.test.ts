import { readdirSync, rmSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { CURRENT, inFolder, packageFiles, polygonFiles, WRONG, zip } from "../exchange-support.ts";
import { refilledWorkspace, workspaces } from "../support.ts";

const workspace = workspaces();
const refilled = refilledWorkspace();
const packageAt = (path, changes = {}) => inFolder(path, packageFiles(changes));
const contestIn = (folder, id) => parse(folder.read(`contests/${id}/contest.yaml`));

test("a contest keeps its rules, its order and its labels, and --verify gives the worst exit code", async () => {
  const folder = refilled(
    inFolder("cup", {
      "contest.yaml":
        "\ufeffname: The Cup\r\nstart-time: 2027-03-01T10:00:00+01\r\nduration: 5:00:00\r\nscoreboard-freeze: 4:30:00\r\npenalty_time: 10\r\n",
      "problems.json": JSON.stringify(
        [
          { id: "cup", label: "Y", ordinal: 2, time_limit: 3, name: "Listed", rgb: null },
          { id: "run", label: "X", ordinal: 1, time_limit: 3 },
        ],
        null,
        "\t",
      ),
      ...packageAt("run", { "submissions/accepted/wrong.js": WRONG }),
      "cup.zip": zip(packageFiles({ "problem.yaml": "" })),
      ...packageAt("spare"),
      "common.txt": "for all",
    }),
  );
  folder.write({ "cup/run/attachments/a.txt": "" });
  symlinkSync("../../common.txt", folder.path("cup/run/attachments/b.txt"));
  const imported = await folder.json("import cup --verify");
  expect(imported).toMatchObject({
    exitCode: 1,
    contest: "cup-contest",
    problems: [
      { label: "X", problem: "run-problem", limits: { timeMs: 5000 }, verification: { ok: false } },
      { label: "Y", from: "cup.zip", title: "Listed", limits: { timeMs: 3000 }, verification: { ok: true } },
    ],
  });
  expect(imported.leftOut).toContainEqual({ what: "spare", why: "problems.json does not list it" });
  expect(folder.read("problems/run-problem/attachments/b.txt")).toBe("for all");
  expect(contestIn(folder, "cup-contest")).toEqual({
    title: "The Cup",
    problems: [
      { id: "run-problem", label: "X" },
      { id: "cup", label: "Y" },
    ],
    scoring: "icpc",
    start: "2027-03-01T10:00:00+01:00",
    duration: "5h",
    freeze: "30m",
    penalty: "10m",
  });
});

test("Polygon's contest comes in from a Mac's zip", async () => {
  const problem = (index, name) => `<problem index="${index}" url="https://polygon.example/p/ann/${name}"/>`;
  const folder = refilled({
    "round.zip": zip({
      "__MACOSX/._x": "",
      ...inFolder("contest-1", {
        "contest.xml": `<contest><names><name language="russian" value="Тур"/></names>
          <problems>${problem("a", "zeta")}${problem("b", "alpha")}</problems></contest>`,
        ...inFolder("problems/alpha", polygonFiles("alpha")),
        ...inFolder("problems/last", polygonFiles("zeta")),
      }),
    }),
  });
  expect((await folder.judge("import round.zip")).stdout).toMatch(/A +zeta +1 .*\n +B +alpha /);
  expect(contestIn(folder, "round")).toEqual({ title: "Тур", problems: ["zeta", "alpha"], scoring: "icpc" });
});

test("every package that is refused is named, nothing is left, and --skip takes the others", async () => {
  const folder = workspace({
    ...packageAt("cup/a", { "problem.yaml": `${CURRENT}limits: { memory: much }\n` }),
    ...packageAt("cup/b"),
    "cup/c.zip": "damaged",
    "cup/d/task.yaml": "",
  });
  const { exitCode, error } = await folder.json("import cup");
  expect(exitCode).toBe(2);
  expect(error.message).toMatch(/3 of 4[^]*\na: problem.yaml:3: [^]*\nc.zip: [^]*\nd: .* of CMS/);
  expect(readdirSync(folder.root)).toEqual(["cup"]);
  await folder.judge(`import cup ${/--skip.*/.exec(error.message)[0]}`);
  expect(contestIn(folder, "cup").problems).toEqual([{ id: "b", label: "B" }]);
});

test("nothing is overwritten, but an import that was killed is finished", async () => {
  const folder = refilled({ ...packageAt("cup/a"), ...packageAt("cup/b") });
  const refusal = async () => (await folder.json("import cup")).error?.message;
  await folder.judge("import cup");
  expect(await refusal()).toContain("contests/cup exists already");
  for (const path of ["contests/cup", "problems/b"]) rmSync(folder.path(path), { recursive: true });
  expect(await refusal()).toBeUndefined();
  for (const path of ["contests/cup", "problems/a"]) rmSync(folder.path(path), { recursive: true });
  folder.write({ "problems/b/statement.md": "mine" });
  expect(await refusal()).toMatch(/\nb: problems\/b exists already[^]*--id-prefix/);
  expect(folder.files("problems/a")).toEqual([]);
  await folder.judge("import cup --id-prefix cup-");
  expect(contestIn(folder, "cup").problems).toEqual(["cup-a", "cup-b"]);
});

const TWO = { ...packageAt("in/a"), ...packageAt("in/b") };

test.for([
  [
    inFolder("in", { ...TWO, ...packageAt("alone/c") }),
    "in",
    /import in\/alone\/c .*\n.*import in\/in +# 2 problems$/,
  ],
  [{ ...TWO, "in/problems.yaml": "- id: a\n- id: c\n" }, "in", /c: problems.yaml:2: .* no package/],
  [
    { ...TWO, "in/problemset.yaml": "problems: [{ short-name: a, letter: A }, { id: b, label: a }]" },
    "in",
    /label, a, is also that of a/,
  ],
  [{ ...TWO, "in/contest.yaml": "duration: long\n" }, "in", /"long" is not a length of time/],
  [TWO, "in --as a", /"a" is a problem's id/],
  [TWO, "in --skip c", /no problem called "c"/],
  [TWO, "in/a --skip a", /--skip is for a contest/],
] as const)("a bad contest is refused (%#)", async ([files, words, message]) => {
  expect(await refilled(files).json(`import ${words}`)).toMatchObject({
    exitCode: 2,
    error: { message: expect.stringMatching(message) },
  });
});

test("a link may not leave the contest, or lead to its hidden files", async () => {
  const folder = refilled({ ...TWO, "in/.git/config": "", "private.txt": "" });
  symlinkSync("../.git/config", folder.path("in/a/x.txt"));
  symlinkSync("../../private.txt", folder.path("in/b/x.txt"));
  expect((await folder.json("import in")).error.message.match(/x.txt points outside/g)).toHaveLength(2);
});
