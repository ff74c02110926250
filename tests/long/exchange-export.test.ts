import { randomBytes } from "node:crypto";
import { existsSync, linkSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { findProgram } from "../../judge/exec/machine.ts";
import { inFolder, outcomes, WRONG } from "../exchange-support.ts";
import { needs, problem, READ, refilledWorkspace, SAMPLE, SUM } from "../support.ts";

const refilled = refilledWorkspace();
const INPUT = "reference: sum.ts\ninput:\n  - line: { a: 0..9, b: 0..9 }\n";
const SOLUTIONS = {
  "sum.ts": 'import { sum } from "./_sum.ts";\nconsole.log(await Promise.resolve(sum as number));\n',
  "_sum.ts": `${READ}export const sum = numbers[0] + numbers[1];\n`,
  "small.js": WRONG,
};

async function roundTrip(folder, id, out, format) {
  const exported = await folder.json(`export ${id} --out ${out} --format ${format}`);
  expect(exported).toMatchObject({ version: 1, ok: true, format });
  expect(await folder.json(`import ${out} --as again`)).toMatchObject({ ok: true, format });
  const [before, after] = [await folder.json(id), await folder.json("again")];
  expect(after).toMatchObject({ exitCode: 0, limits: before.limits });
  expect(outcomes(after)).toEqual(outcomes(before));
  return after;
}

const runScript = async (folder, script, input, args = []) =>
  (await execa(folder.path(script), args, { input, reject: false, cwd: folder.root })).exitCode;

describe.for(["2025-09", "legacy"])("export as %s, and import again", (format) => {
  test("keeps subtasks, generated cases and solutions that import helpers", async () => {
    const spec = `${INPUT}${SAMPLE}limits: { time: 2.5s }
generated:
  - { name: low, with: { a: 0..5 } }
  - { name: high, with: { a: 6..9 } }
subtasks:
  - { name: all of it, points: 60, cases: high-*, needs: low }
  - { name: low, points: 40, with: { a: 0..5 } }
expect: { small.js: { verdict: WA, score: 40 } }\n`;
    const after = await roundTrip(refilled(problem(spec, SOLUTIONS)), "p", "p.zip", format);
    expect(outcomes(after)).toEqual({ sum: ["AC", 100], small: ["WA", 40] });
  });

  test("keeps an interactor", async () => {
    const folder = refilled().copy(["problems/guess", "solutions/guess"], "docs/examples");
    await roundTrip(folder, "guess", "out", format);
    expect(folder.files("out/data/sample").some((file) => file.endsWith(".interaction"))).toBe(
      format === "legacy",
    );
  });
});

describe("an exported package", () => {
  test("has the format's layout, and an input validator that runs without the judge", async () => {
    const spec = `${INPUT}${SAMPLE}checker: { tolerance: 1e-6 }\ngenerated: [{ name: high, with: { a: 6..9 } }]\nexpect: { small.js: WA }\n`;
    const folder = refilled(problem(spec, SOLUTIONS, { "problems/p/statement.md": "# P\n\nAdd.\n" }));
    await folder.judge("export p --out out");
    expect(folder.files("out")).toEqual([
      "data/sample/1-sample-1.ans",
      "data/sample/1-sample-1.in",
      "data/sample/test_group.yaml",
      "data/secret/1-high-1.ans",
      "data/secret/1-high-1.in",
      "data/secret/test_group.yaml",
      "input_validators/input/build",
      "input_validators/input/main.cjs",
      "input_validators/input/run",
      "problem.yaml",
      "statement/problem.en.md",
      "submissions/accepted/sum.js",
      "submissions/wrong_answer/small.js",
    ]);
    expect(parse(folder.read("out/problem.yaml"))).toMatchObject({
      problem_format_version: "2025-09",
      name: "p",
      limits: { time_limit: 2, memory: 256 },
    });
    expect(parse(folder.read("out/data/secret/test_group.yaml"))).toEqual({
      output_validator_args: ["case_sensitive", "float_tolerance", "0.000001"],
    });
    expect(folder.read("out/statement/problem.en.md")).toBe("Add.\n");
    const statuses = ["1 2\n", "1 10\n", "1 2 \n", "1 2"].map((input) =>
      runScript(folder, "out/input_validators/input/run", input),
    );
    expect(await Promise.all(statuses)).toEqual([42, 43, 43, 43]);
  });

  test("compares by lines with a validator of its own", async () => {
    const solutions = { "rows.js": 'console.log("1 \\n2");\n', "row.js": 'console.log("1 2");\n' };
    const spec = 'checker: lines\nsamples: [{ input: a, output: "1\\n2" }]\nexpect: { row.js: WA }\n';
    const after = await roundTrip(refilled(problem(spec, solutions)), "p", "out", "legacy");
    expect(after.verdicts).toEqual({ "rows.js": "AC", "row.js": "WA" });
  });

  test("adapts a testlib checker", async () => {
    const check =
      'const [, output, answer] = process.argv.slice(2).map((path) => +require("fs").readFileSync(path));\nprocess.exit(output === answer ? 0 : 1);\n';
    const spec = `${SAMPLE}checker: { run: check.js, protocol: testlib }\nexpect: { zero.js: WA }\n`;
    const folder = refilled(
      problem(
        spec,
        { "sum.js": SUM, "zero.js": "console.log(0);\n" },
        { "problems/p/check.js": check, "feedback/.keep": "" },
      ),
    );
    await roundTrip(folder, "p", "out", "2025-09");
    const args = ["out/data/sample/1-sample-1.in", "out/data/sample/1-sample-1.ans", "feedback/"];
    expect(await runScript(folder, "out/output_validator/run", "3\n", args)).toBe(42);
    expect(await runScript(folder, "out/output_validator/run", "4\n", args)).toBe(43);
  });

  test("has names that the format allows, or says which it could not change", async (context) => {
    needs(context, findProgram("gcc"), "gcc");
    const files = {
      "problems/p/my check.c": "int main(void) { return 42; }",
      "solutions/p/a/a b.h": "",
    };
    const folder = refilled(
      problem(
        `${SAMPLE}checker: { run: my check.c }`,
        { "a/main.c": '#include "a b.h"\nint main(void) {}' },
        files,
      ),
    );
    const { leftOut } = await folder.json("export p --out out");
    expect(folder.files("out/output_validator")).toEqual(["my_check.c"]);
    expect(leftOut).toContainEqual({
      what: "solutions/p/a/a b.h",
      why: expect.stringContaining("rename it"),
    });
  });

  test("replaces nothing, and is not begun when the problem is wrong", async () => {
    const folder = refilled(
      problem("samples: [{ input: 1 2 }]\n", undefined, { "full/mine": "", "p.zip": "mine" }),
    );
    for (const out of ["full", "p.zip"])
      expect((await folder.json(`export p --out ${out}`)).error.message).toContain("exists already");
    expect((await folder.json("export p --out new/out")).exitCode).toBe(2);
    expect([folder.files("full"), folder.read("p.zip"), existsSync(folder.path("new"))]).toEqual([
      ["mine"],
      "mine",
      false,
    ]);
  });
});

const listed = ({ leftOut }) => leftOut.map(({ what }) => what);

describe.for(["2025-09", "legacy"])("the submissions of %s", (format) => {
  test("are filed by what they do, where that is not what is expected", async () => {
    const spec = `samples: [{ input: 1 2, output: 3 }, { input: 7 2, output: 9 }]
expect: { lucky.js: WA, quick.js: TLE, crash.js: WA, wrong.js: WA, bound.js: { required: WA } }\n`;
    const passing = Object.fromEntries(["sum", "lucky", "quick", "bound"].map((name) => [`${name}.js`, SUM]));
    const folder = refilled(
      problem(spec, { ...passing, "crash.js": "throw 1;", "wrong.js": WRONG, "bad.js": WRONG }),
    );
    const exported = await folder.json(`export p --out out --format ${format}`);
    expect(exported.submissions.map((path) => path.slice("submissions/".length)).sort()).toEqual([
      ...["bound", "lucky", "quick", "sum"].map((name) => `accepted/${name}.js`),
      "run_time_error/crash.js",
      "wrong_answer/bad.js",
      "wrong_answer/wrong.js",
    ]);
    expect(
      listed(exported)
        .filter((what) => what.endsWith(".js"))
        .sort(),
    ).toEqual(["bad", "bound", "crash", "lucky", "quick"].map((name) => `${name}.js`));
    expect((await folder.json("import out --verify")).verification).toMatchObject({ judged: 7, agreed: 7 });
  });
});

describe("a program of several files", () => {
  const EARLY = "export const first = () => late;\nexport const seen = first();\nconst late = 1;\n";

  test("still crashes where it did, as a solution and as a checker", async () => {
    const check = (start) => `import { accept, reject } from "knight-judge/kit";
import { readFileSync } from "node:fs";
${start}
const said = readFileSync(0, "utf8").trim();
function early() { return late; }
if (said === "crash") early();
const late = 1;
if (said === "3") accept(); else reject("no");\n`;
    for (const start of ["", "await 0;"]) {
      const solutions = {
        "sum.js": SUM,
        "early.ts": 'import "./_early.ts";\nconsole.log(3);\n',
        "_early.ts": EARLY,
      };
      const spec = `${SAMPLE}checker: { run: check.ts }\nexpect: { early.ts: RE }\n`;
      const folder = refilled(
        problem(spec, solutions, { "problems/p/check.ts": check(start), "feedback/.keep": "" }),
      );
      const after = await roundTrip(folder, "p", "out", "2025-09");
      expect(after.verdicts).toEqual({ "sum.js": "AC", "early.js": "RE" });
      const args = ["out/data/sample/1-sample-1.in", "out/data/sample/1-sample-1.ans", "feedback/"];
      const statuses = ["3", "4", "crash"].map((said) =>
        runScript(folder, "out/output_validator/run", said, args),
      );
      expect(await Promise.all(statuses)).toEqual([42, 43, 1]);
    }
  });

  test("that uses a shared folder runs by itself in the package", async (context) => {
    needs(context, findProgram("g++") && findProgram("python3"), "g++ and python3");
    const path = 'import os, sys\nsys.path.insert(0, os.path.join(os.path.dirname(__file__), "../../lib"))\n';
    const solutions = {
      "a.cpp":
        '#include <cstdio>\n#include "../../lib/add.cpp"\nint main() { printf("%d\\n", add(1, 2)); }\n',
      "b.py": `${path}from adding import add\nprint(add(1, 2))\n`,
    };
    const folder = refilled(
      problem(`${SAMPLE}validator: { run: valid.py }\n`, solutions, {
        "lib/add.cpp": "int add(int a, int b) { return a + b; }\n",
        "lib/adding.py": "def add(a, b):\n    return a + b\n",
        "problems/p/valid.py": `${path}from adding import add\nsys.exit(add(40, 2))\n`,
      }),
    );
    await folder.judge("export p --out far/out");
    expect(folder.files("far/out/submissions")).toEqual(["accepted/a.cpp", "accepted/b.py"]);
    const script =
      "g++ submissions/*/a.cpp && ./a.out; python3 submissions/*/b.py; python3 input_validators/valid/*.py";
    const run = await execa("sh", ["-c", script], { cwd: folder.path("far/out"), reject: false });
    expect([run.stdout, run.exitCode]).toEqual(["3\n3", 42]);
  });
});

test("a validator is given room to print as much as it may here", async () => {
  const check = 'require("fs").writeFileSync(1, Buffer.alloc(12 << 20, "x"));\nprocess.exitCode = 42;\n';
  const spec = `${SAMPLE}limits: { output: 1MiB }\nchecker: { run: loud.js }\nvalidator: { run: loud.js }\n`;
  const folder = refilled(problem(spec, undefined, { "problems/p/loud.js": check }));
  await roundTrip(folder, "p", "out", "2025-09");
  expect(parse(folder.read("out/problem.yaml")).limits.validation_output).toBe(17);
  expect(folder.files("out/input_validators")).toContain("loud/run");
});

describe("contestants", () => {
  const beside = (files) => inFolder("problems/p", files);
  const empty = (names) => Object.fromEntries(names.map((name) => [name, ""]));

  test("get what a Markdown statement refers to, and nothing else", async () => {
    const shown = ["a.png", "b b.png", "c.png", "d.jpg", "e.png", "f.png", "img/g.png", "img/h.png", "i.pdf"];
    const kept = ["editorial.pdf", "old.png", "code.png", "unused.png", "solution.tex", "problem.sol.tex"];
    const statement = `![](a.png "A") ![b](b%20b.png) ![c][ref] <IMG alt=">" SRC=d.jpg> [more](./img/more.md#top)
[far](https://example.org/editorial.pdf) [notes](<i.pdf>) \`![](code.png)\` editorial.pdf [^1]
<!-- ![](old.png) -->

[ref]: c.png
[never]: unused.png
[^1]: ![](e.png)

<picture><source srcset="f.png 2x"></picture>\n`;
    const files = {
      ...empty([...shown, ...kept]),
      "statement.md": statement,
      "img/more.md": "![](g.png) ![](j.svg) [back](more.md)",
      "img/j.svg": '<svg><image xlink:href="h.png"/></svg>',
    };
    const folder = refilled(problem(SAMPLE, undefined, beside(files)));
    const exported = await folder.json("export p --out out");
    expect(folder.files("out/statement")).toEqual(
      [...shown, "img/more.md", "img/j.svg", "problem.en.md"].sort(),
    );
    expect(listed(exported)).toEqual(expect.arrayContaining(kept.map((name) => `problems/p/${name}`)));
    await folder.judge("export p --out old --format legacy");
    const tex = folder.read("old/problem_statement/problem.en.tex");
    expect([tex.includes("\\includegraphics{a.png}"), tex.includes("old.png")]).toEqual([true, false]);
  });

  test("get what a LaTeX statement refers to, through further files", async () => {
    const shown = ["a.pdf", "pics/b.png", "c.jpg", "d.tex", "e.txt", "sub/f.png", "g.png"];
    const files = {
      ...empty([...shown, "a.tex", "solution.tex", "hint.png"]),
      "problem.sv.tex": String.raw`\graphicspath{{pics/}} 5\% \includegraphics[width=1cm, trim={1 2}]{a}
\input{part} \illustration{0.3}{c.jpg}{A} \import{sub/}{in} \input{drawing.tikz} \\% \input{a}
\ifjury \input{solution} \fi \iffalse \includegraphics{hint} \fi \begin{verbatim}\input{a}\end{verbatim}`,
      "part.tex": String.raw`\includegraphics{b} \input d \lstinputlisting{e.txt} \input{part}`,
      "sub/in.tex": String.raw`\includegraphics{f}`,
      "drawing.tikz": String.raw`\includegraphics{g.png}`,
    };
    const folder = refilled(problem(SAMPLE, undefined, beside(files)));
    await folder.judge("export p --out out");
    expect(folder.files("out/statement")).toEqual(
      [...shown, "problem.sv.tex", "part.tex", "sub/in.tex", "drawing.tikz"].sort(),
    );
  });

  test("get the attachments, but nothing by a path or a link that leads to something private", async () => {
    const targets = [
      "../../cases/p/1.ans",
      "../../solutions/p/sum.ts",
      "../../notes/a.png",
      "check.js",
      "problem.yaml",
    ];
    const links = [...targets.keys()].map((at) => `${at}.png`);
    const typed = [...targets, ...links, "hard.png", "solution/a.png", "1.ans", "up/a.png"];
    const folder = refilled(
      problem(`${SAMPLE}checker: { run: check.js }\n`, undefined, {
        ...empty(["notes/a.png", "cases/p/1.in", "cases/p/1.ans"]),
        ...beside({
          ...empty(["solution/a.png", "1.ans", "attachments/my tool.py", "attachments/kit/a.h"]),
          ...empty(["attachments/templates/cpp/a.cpp", "attachments/kit/.clang-format"]),
          "check.js": "process.exit(42);",
          "statement.md": typed.map((path) => `![](${path})`).join("\n"),
        }),
      }),
    ).write({ "cases/p/1.in": "1 1\n" });
    for (const [at, target] of targets.entries()) {
      symlinkSync(target, folder.path(`problems/p/${links[at]}`));
      symlinkSync(`../${target}`, folder.path(`problems/p/attachments/${links[at]}`));
    }
    symlinkSync("../../notes", folder.path("problems/p/up"));
    linkSync(folder.path("solutions/p/sum.ts"), folder.path("problems/p/hard.png"));
    const exported = await folder.json("export p --out out");
    expect(folder.files("out/statement")).toEqual(["problem.en.md"]);
    const attached = ["kit.zip", "my_tool.py", "templates/cpp/a.cpp"];
    expect(folder.files("out/attachments")).toEqual(attached);
    expect(listed(exported)).toEqual(
      expect.arrayContaining([
        targets[0],
        "problems/p/attachments/1.png",
        "problems/p/attachments/kit/.clang-format",
      ]),
    );
    await folder.judge("import out");
    expect(folder.files("problems/out/attachments")).toEqual(attached);
  });
});

test.for(["SIGINT", "SIGTERM", "SIGKILL"])(
  "an export that gets %s while it writes leaves nothing",
  async (signal) => {
    const folder = refilled(
      problem(SAMPLE, undefined, { "problems/p/attachments/big": randomBytes(48 << 20) }),
    );
    const drafts = () =>
      folder
        .files(".judge/tmp")
        .filter(
          (file) => statSync(folder.path(`.judge/tmp/${file}`), { throwIfNoEntry: false })?.size > 1 << 20,
        );
    const judge = folder.judge("export p --out p.zip");
    while (drafts().length === 0 && judge.exitCode === null) await sleep(5);
    judge.kill(signal);
    await judge;
    expect(readdirSync(folder.root).sort()).toEqual([".judge", "problems", "solutions"]);
    await folder.judge("p");
    expect(drafts()).toEqual([]);
  },
);
