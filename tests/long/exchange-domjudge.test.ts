import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { canPrintPdf } from "../../judge/exchange/statement/typst.ts";
import { DomjudgeProblem } from "../domjudge-model.ts";
import { inFolder, WRONG } from "../exchange-support.ts";
import { needs, needsPrograms, problem, READ, refilledWorkspace, SAMPLE, SUM } from "../support.ts";

const refilled = refilledWorkspace();
const CASES = inFolder("cases/p", {
  "low.in": "2 2\n",
  "low.ans": "4\n",
  "high.in": "7 2\n",
  "high.ans": "9\n",
  "huge.in": "8 2\n",
  "huge.ans": "10\n",
});
const KIT = 'import { accept, check, interact, reject } from "knight-judge/kit";\n';

/** Gives a solution that is off by `error(a)` on the input a b. */
const adding =
  (error: (a: number) => number = () => 0) =>
  (input: string): string => {
    const [a, b] = input.split(" ").map(Number);
    return `${a + b + error(a)}\n`;
  };

async function exported(folder, id = "p") {
  const result = await folder.json(`export ${id} --format domjudge --out ${id}.zip`);
  expect(result).toMatchObject({ ok: true, format: "domjudge", readBy: ["DOMjudge"] });
  const leftOut = result.leftOut.map(({ what, why }) => `${what}: ${why}`).join("\n");
  return { leftOut, zip: new DomjudgeProblem(folder.path(`${id}.zip`)) };
}

describe("a zip for DOMjudge", () => {
  test("has its settings where they are read, and files each solution by its verdict there", async (context) => {
    needsPrograms(context, "gcc");
    needs(context, canPrintPdf(), "the PDF library");
    const spec = `${SAMPLE}title: '"$\{HOME}"; no'\nlimits: { time: 2.5s, memory: 300MiB }\nchecker: { tolerance: 1e-6 }
expect: { small.js: WA, silent.js: WA }\n`;
    const solutions = {
      "sum.ts": SUM,
      "small.js": WRONG,
      "silent.js": "",
      "parts/main.c":
        '#include <stdio.h>\nint add(int, int);\nint main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", add(a, b)); }\n',
      "parts/add.c": "int add(int a, int b) { return a + b; }\n",
    };
    const own = inFolder("problems/p", {
      "statement.md": "Add.\n",
      "attachments/tool.txt": "try\n",
      "attachments/nil": "",
    });
    const { zip, leftOut } = await exported(refilled(problem(spec, solutions, { ...CASES, ...own })));
    expect(zip.settings).toEqual({
      name: '"${HOME}"; no',
      type: "pass-fail",
      validation: "default",
      validator_flags: "case_sensitive float_tolerance 0.000001",
      limits: { memory: 300, output: 64 },
    });
    expect(zip.files).toMatchObject({ ".timelimit": "2.5\n", "attachments/tool.txt": "try\n" });
    expect(zip.files["problem.pdf"]).toMatch(/^%PDF-/);
    expect(zip.cases.map((path) => zip.files[`${path}.in`])).toEqual(["1 2\n", "7 2\n", "8 2\n", "2 2\n"]);
    expect(zip.expected).toEqual({ "sum.js": "AC", parts: "AC", "small.js": "WA", "silent.js": "no output" });
    expect(leftOut).toContain("attachments/nil: DOMjudge takes it for empty");
  });

  test("checks each case by its own rules", async () => {
    const spec = `${SAMPLE}overrides: [{ cases: cases/h*, checker: { tolerance: 0.01 } }]\n`;
    const { zip, leftOut } = await exported(refilled(problem(spec, {}, CASES)));
    expect(zip.verdictOf(adding((a) => (a > 5 ? 0.001 : 0)))).toBe("AC");
    expect(zip.verdictOf(adding((a) => (a === 2 ? 0.001 : 0)))).toBe("WA");
    expect(zip.files[`${zip.cases[0]}.ans`]).toBe("3\n");
    expect(leftOut).toContain("every judgehost needs node");
  });

  test("gives an interactor its arguments, and keeps its shares", async () => {
    const spec = `${SAMPLE}interactor: { run: talk.ts, args: ["off by", "1"] }
subtasks:
  - { name: low, points: 30, cases: cases/low }
  - { name: all, points: 70, cases: "cases/*" }\n`;
    const talk = `${KIT}interact(({ input, output }) => {
  const error = output.int() - input.int() - input.int();
  if (error === 0) accept();
  if (error === Number(process.argv.at(-1))) accept("near", 0.5);
  reject("far");
});\n`;
    const { zip } = await exported(refilled(problem(spec, {}, { ...CASES, "problems/p/talk.ts": talk })));
    expect(zip.settings).toMatchObject({ type: "scoring interactive", validation: "custom interactive" });
    expect(zip.scoreOf(adding((a) => (a === 2 ? 1 : 0)))).toBe(50);
    expect(zip.scoreOf(adding((a) => (a === 7 ? 2 : 0)))).toBe(30);
  });

  test("says where scores or files cannot be kept", async () => {
    const graded = `${SAMPLE}subtasks: [{ name: all, points: 3, cases: "cases/*", grader: { onReject: break } }]\n`;
    const folder = refilled(
      problem(graded, {}, { ...CASES, "contests/c/contest.yaml": "problems: [p]\nscoring: points\n" }),
    );
    const { zip, leftOut } = await exported(folder);
    expect(zip.settings.type).toBe("pass-fail");
    expect(leftOut).toMatch(/only the verdict counts.*first failure/);
    expect((await folder.judge("export c --format domjudge --out c")).stderr).toContain(
      "DOMjudge would score p otherwise",
    );
    folder.write({ "problems/p/problem.yaml": `${SAMPLE}args: [--fast]\n` });
    expect((await folder.judge("export p --format domjudge --out c")).stderr).toContain("only its input");
    expect(existsSync(folder.path("c"))).toBe(false);
  });
});

describe("an exported contest", () => {
  const SUBTASKS = `${SAMPLE}subtasks:
  - { name: low, points: 20, cases: cases/low }
  - { name: high, points: 80, cases: "cases/h*", scoring: sum, weights: { cases/huge: 3 }, needs: low }\n`;
  const contest = (rules) =>
    refilled({
      ...problem(SUBTASKS, { "sum.js": SUM }, CASES),
      "problems/p/statement.md": "Add.\n",
      "problems/a-b/problem.yaml": `${SAMPLE}title: Plus\n`,
      "problems/a-b/statement.md": "Add again.\n",
      "contests/c/contest.yaml": `title: Spring\nproblems: [{ id: p, label: "no", points: 50 }, a-b]\n${rules}`,
    });

  test("has what DOMjudge's script looks for, and the scores that it has here", async (context) => {
    needs(context, canPrintPdf(), "the PDF library");
    const folder = contest("scoring: points\n");
    const result = await folder.json("export c --format domjudge --out out");
    expect(result.leftOut.map(({ what }) => what)).toEqual(["start", "duration", "scoring"]);
    expect(parse(folder.read("out/contest.yaml"))).toMatchObject({
      id: "c",
      name: "Spring",
      scoreboard_type: "score",
    });
    expect(parse(folder.read("out/problems.yaml"), { version: "1.1" })).toEqual([
      { id: "p", label: "no", name: "p", time_limit: 2, max_score: 50 },
      { id: "a-b", label: "B", name: "Plus", time_limit: 2 },
    ]);
    expect(folder.read("out/problemset.pdf")).toMatch(/^%PDF-/);
    const [p, other] = ["p", "a-b"].map((id) => new DomjudgeProblem(folder.path(`out/${id}.zip`)));
    expect(p.names.filter((name) => !name.endsWith("/"))).toEqual(folder.files("out/p"));
    expect([p.scoreOf(adding()), other.scoreOf(adding())]).toEqual([50, 100]);
    expect([2, 7, 8].map((bad) => p.scoreOf(adding((a) => Number(a === bad))))).toEqual([0, 40, 20]);
    await contest("").judge("export c --format domjudge --out out");
    expect(new DomjudgeProblem(folder.path("out/p.zip")).settings.type).toBe("pass-fail");
  });

  test.for(["2025-09", "legacy"])(
    "as %s comes back with its rules, credits, generators and dialogues",
    async (format) => {
      const rules = "start: 2027-03-01T10:00:00+01:00\nduration: 5h\nfreeze: 1h\npenalty: 10m\n";
      const kept = {
        "generators/make.py": "print(1, 2)\n",
        "samples/1.interaction": "<1 2\n>3\n",
        "samples/2.interaction": "<0 0\n>0\n",
      };
      const folder = contest(rules).write(
        inFolder("problems/a-b", {
          ...kept,
          "problem.yaml": `${SAMPLE}author: [Ann, Bo]\nlicense: CC BY-SA 4.0\nrightsOwner: The club\ninteractor: { run: talk.js }\n`,
          "talk.js": `${READ}process.exitCode = 42;\n`,
          "statement.md": "Add again, as [this](generators/make.py) does.\n",
        }),
      );
      const result = await folder.json(`export c --format ${format} --out out.zip`);
      expect(result.problems.map(({ folder: name }) => name)).toEqual(["p", "ab"]);
      expect(JSON.stringify(result.problems[1].leftOut)).toContain("it belongs to the generators");
      expect(await folder.json("import out.zip --root again")).toMatchObject({ ok: true });
      expect(parse(folder.read(`again/contests/${folder.files("again/contests")[0]}`))).toMatchObject({
        ...parse(rules),
        title: "Spring",
        problems: [{ id: "p", label: "no" }, "ab"],
      });
      expect(parse(folder.read("again/problems/ab/problem.yaml"))).toMatchObject({
        author: ["Ann", "Bo"],
        license: "cc by-sa",
        rightsOwner: "The club",
      });
      for (const [file, text] of Object.entries(kept))
        expect(folder.read(`again/problems/ab/${file}`)).toBe(text);
    },
  );
});
