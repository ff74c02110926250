// These tests run judge grade on hand-ins as learning systems and students really make them.
import { readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { describe, expect, test } from "vitest";
import { course, IN_C, RIGHT, SANDBOX, SMALL, SPEC, zip } from "../class-support.ts";
import { inFolder } from "../exchange-support.ts";
import {
  hasSandbox,
  needs,
  needsPrograms,
  pathWithOnly,
  READ,
  refilledWorkspace,
  SUM,
  utf16,
  workspaces,
} from "../support.ts";

const workspace = workspaces();
const refilled = refilledWorkspace();

const nested = (depth) => (depth === 0 ? { "a.py": RIGHT } : { "in.zip": zip(nested(depth - 1)) });

/** A row has what is handed in, its verdict and score, and a part of its message. */
const KINDS = [
  [{ "sum.py": RIGHT }, "AC", 100],
  [{ "SUM.PY": RIGHT }, "AC", 100],
  [{ "Sum.C": IN_C }, "AC", 100],
  [{ "my sum (1).ts": SUM }, "AC", 100],
  [{ "notepad.py": utf16(RIGHT.replace("\n", "\r\n")) }, "AC", 100],
  [{ "sum.py": SMALL }, "WA", 66.666667],
  [{ "sum.py": "raise ValueError(input())\n" }, "RE", 0],
  [{ "sum.c": "int main( {\n" }, "CE", 0, "sum.c:1"],
  [{ "sum.py": RIGHT, "report.pdf": Buffer.alloc(2 << 20) }, "AC", 100],
  [
    {
      "run.py": "from adder import add\nprint(add(input()))\n",
      "adder.py": "def add(line): return sum(map(int, line.split()))\n",
    },
    "AC",
    100,
  ],
  [
    { "hw.zip": zip({ "hw/sum.py": RIGHT, "__MACOSX/hw/._sum.py": "\0\x05", "hw/.DS_Store": "\0" }) },
    "AC",
    100,
  ],
  [nested(2), "AC", 100],
  [{ "sum.py": RIGHT, "hw.zip": zip({ "hw/sum.py": RIGHT }) }, "AC", 100],
  [{ "first.py": RIGHT, "second.py": SMALL }, "SKIP", 0, "several programs: first.py"],
  [{ "sum.py": "" }, "SKIP", 0, "is empty"],
  [{ "sum.py": Buffer.from([0x7f, 0x45, 0x4c, 0x46, 2, 1, 0, 0, 0, 9, 0, 1, 0xff]) }, "SKIP", 0, "is binary"],
  [{ "sum.py": RIGHT + "#\n".repeat(1 << 20) }, "SKIP", 0, "is too large"],
  [{ "sum.py": { link: "../../solutions/p/sum.ts" } }, "SKIP", 0, "is a link"],
  [{ "essay.docx": "PK" }, "SKIP", 0, "essay.docx"],
  [{ "hw.rar": "Rar!" }, "SKIP", 0, "no zip"],
  [{ "hw.zip": zip({ "sum.py": RIGHT }).subarray(0, 50) }, "SKIP", 0, "cannot be read"],
  [{ "hw.zip": zip({ "sum.py": RIGHT, zeros: Buffer.alloc(257 << 20) }) }, "SKIP", 0, "unpacks to more"],
  [nested(4), "SKIP", 0, "limit of 3 zips"],
] as [Record<string, unknown>, string, number, string?][];

const NAMES = [
  "Ann Lee",
  "Ann Lee",
  "Zoë O'Neil",
  "李雷",
  "Иван Петров",
  "محمد علي",
  "=1+1",
  "-Dash",
  "@home",
];
const CLASS = Array.from({ length: 60 }, (_, at) => ({
  name: NAMES[at] ?? `Student ${String.fromCharCode(65 + (at % 26), 97 + Math.floor(at / 26))}`,
  id: String(1000 + at),
  kind: KINDS[at % KINDS.length],
}));

const LAYOUTS = {
  Moodle: ({ name, id }, file) => `${name}_${id}_assignsubmission_file/${file}`,
  Canvas: ({ name, id }, file, at) =>
    `${name.toLowerCase().replaceAll(" ", "")}${id % 7 ? "" : "_LATE"}_${id}_${id}${at}_${file}`,
};

const rows = ({ submissions }) =>
  Object.fromEntries(submissions.map(({ student, verdict }) => [student, verdict]));
const graded = (files, flags = "", spec = SPEC) =>
  refilled(course(inFolder("class", files), spec)).json(`grade p class${SANDBOX} ${flags}`.trim());

describe("hand-ins", () => {
  test.for(Object.entries(LAYOUTS))(
    "a class of 60 from %s gets 60 true rows",
    async ([system, nameOf], context) => {
      needsPrograms(context, "gcc", "python3");
      const files = CLASS.flatMap((student) =>
        Object.entries(student.kind[0]).map(([file, body], at) => [nameOf(student, file, at), body]),
      );
      const folder = refilled(
        course({ "class.zip": zip({ ...Object.fromEntries(files), "__MACOSX/._x": "" }) }),
      );
      const { exitCode, submissions, failing } = await folder.json(`grade p class.zip${SANDBOX}`);
      expect(exitCode).toBe(0);
      expect(submissions.toSorted((a, b) => a.id - b.id)).toMatchObject(
        CLASS.map(({ id, kind: [, verdict, score, message = ""] }) => ({
          id,
          verdict,
          score,
          message: expect.stringContaining(message),
        })),
      );
      expect(new Set(submissions.map(({ student }) => student)).size).toBe(60);
      expect(submissions.filter(({ late }) => late).length).toBe(system === "Canvas" ? 9 : 0);
      expect(failing[0]).toEqual({ name: "cases/c", students: 6 });
    },
  );

  test("may be a file or a folder for each student, and a link is never followed", async (context) => {
    needsPrograms(context, "python3");
    const folder = refilled(
      course(
        inFolder("class", { "ann.py": RIGHT, "bob/src/main.py": SMALL, "cy/.keep": "", "README.md": "" }),
      ),
    );
    symlinkSync("../solutions/p/sum.ts", folder.path("class/dee.ts"));
    symlinkSync("../solutions/p", folder.path("class/eve"));
    const result = await folder.json(`grade p class${SANDBOX}`);
    expect(rows(result)).toEqual({ ann: "AC", bob: "WA", cy: "SKIP", dee: "SKIP", eve: "SKIP" });
    expect(result.warnings).toEqual([expect.stringContaining("README.md")]);
  });

  test("a name that is not UTF-8 is read", async (context) => {
    needsPrograms(context, "python3");
    needs(context, process.platform === "linux", "a file system that takes such names");
    const folder = refilled(course({ "class/ann.py": RIGHT }));
    writeFileSync(
      Buffer.concat([Buffer.from(folder.path("class/")), Buffer.from("zo\xeb.py", "latin1")]),
      RIGHT,
    );
    expect(rows(await folder.json(`grade p class${SANDBOX}`))).toEqual({ ann: "AC", zoë: "AC" });
  });

  test("--file chooses among programs, in any letter case and past Canvas's renaming", async (context) => {
    needsPrograms(context, "python3");
    const files = {
      "ann_1_10_Sum-1.py": RIGHT,
      "ann_1_11_try.py": SMALL,
      "bob_2_12_a.py": RIGHT,
      "bob_2_13_b.py": RIGHT,
    };
    expect(rows(await graded(files))).toEqual({ ann: "SKIP", bob: "SKIP" });
    expect(rows(await graded(files, "--file sum.*"))).toEqual({ ann: "AC", bob: "SKIP" });
  });

  test("a file of another name than --file's counts only if it passes the samples", async (context) => {
    needsPrograms(context, "python3");
    const product = "a, b = map(int, input().split())\nprint(a * b)\n";
    const files = {
      "ann/ex1.py": product,
      "bob/ex2.py": product,
      "cy/mine.py": SMALL,
      "dee/first.py": RIGHT,
      "dee/second.py": product,
      "eve/ex1.py": "def add(a, b): return a + b\n",
      "eve/main.py": "from ex1 import add\nprint(add(*map(int, input().split())))\n",
    };
    const { submissions, warnings } = await graded(files, "--file ex1.*");
    expect(submissions.map(({ file, verdict, score }) => [file, verdict, Math.round(score)])).toEqual([
      ["ex1.py", "WA", 25],
      [null, "SKIP", 0],
      ["mine.py", "WA", 67],
      ["first.py", "AC", 100],
      ["main.py", "AC", 100],
    ]);
    expect(warnings).toHaveLength(3);
  });

  test("of several --file, the first that matches counts", async (context) => {
    needsPrograms(context, "python3");
    const files = {
      "ann/v1/sum.py": SMALL,
      "ann/v2/sum.py": RIGHT,
      "bob/sum.py": RIGHT,
      "bob/try.py": SMALL,
    };
    expect(rows(await graded(files, "--file v2/sum.py --file sum.py"))).toEqual({ ann: "AC", bob: "AC" });
  });

  test("a language that is not installed leaves no mark, and not a zero", async () => {
    const folder = workspace(course({ "class/ann.rs": "fn main() {}\n", "class/bob.ts": SUM }));
    const result = await folder.json("grade p class --sandbox off", { env: pathWithOnly(folder) });
    expect(result.submissions).toMatchObject([{ verdict: "JE", score: null }, { verdict: "AC" }]);
    expect(result.warnings.join()).toContain("rustc");
  });

  test.for([
    ["nowhere", "no folder or zip"],
    ["cases/p/a.in", "neither a folder nor a zip"],
    ["class --reveal", "--feedback"],
    ["class --csv class/marks.csv", "among the hand-ins"],
    ["class --feedback cases/p", "would mix"],
  ])("grade p %s is refused", async ([words, message]) => {
    expect(
      await refilled(course({ "class/ann.py": RIGHT })).json(`grade p ${words}${SANDBOX}`),
    ).toMatchObject({
      exitCode: 2,
      error: { message: expect.stringContaining(message) },
    });
  });
});

describe("marks and feedback", () => {
  test("the score is that of the subtasks", async (context) => {
    needsPrograms(context, "python3");
    const subtasks =
      "subtasks:\n  - { name: small, points: 30, cases: cases/a }\n  - { name: large, points: 70, cases: [cases/b, cases/c] }\n";
    const { points, submissions } = await graded({ "ann.py": RIGHT, "bob.py": SMALL }, "", SPEC + subtasks);
    expect([points, ...submissions.map(({ score }) => score)]).toEqual([100, 100, 30]);
  });

  test("where the subtasks are worth no points, the verdict is the mark", async (context) => {
    needsPrograms(context, "python3");
    const subtasks = "subtasks:\n  - { name: all, points: 0, cases: cases/* }\n";
    const { points, submissions } = await graded({ "ann.py": RIGHT, "bob.py": SMALL }, "", SPEC + subtasks);
    expect([points, ...submissions.map(({ score }) => score)]).toEqual([100, 100, 0]);
  });

  test("passing a sample earns nothing, and failing one costs", async (context) => {
    needsPrograms(context, "python3");
    const files = {
      "ann.py": RIGHT,
      "bob.py": "print(3)\n",
      "cy.py": "n = sum(map(int, input().split()))\nprint(0 if n == 3 else n)\n",
    };
    expect((await graded(files)).submissions.map(({ score }) => score)).toEqual([100, 0, 75]);
  });

  test("a mark that hangs on a run near the limit is flagged, and one that is lost anyway is not", async (context) => {
    needsPrograms(context, "gcc");
    const slow = (wrong) =>
      `#include <stdio.h>\n#include <time.h>\nint main() { int a, b; scanf("%d %d", &a, &b);
      while (a == 70001 && clock() < CLOCKS_PER_SEC * 0.9) {} printf("%d\\n", a == ${wrong} ? 0 : a + b); }\n`;
    const subtasks = "subtasks:\n  - { name: all, points: 100, cases: cases/* }\n";
    const files = { "ann.c": slow(0), "bob.c": slow(2), "cy.c": IN_C };
    const folder = refilled(course(inFolder("class", files), SPEC + subtasks));
    const { submissions } = await folder.json(`grade p class --csv m.csv${SANDBOX}`);
    expect(submissions.map(({ nearLimit }) => nearLimit)).toEqual([true, undefined, undefined]);
    expect(folder.read("m.csv").match(/^\w+(?=,.*near the limit)/gm)).toEqual(["ann"]);
  });

  test("names stay text in a spreadsheet, a page and a terminal, and make no path", async (context) => {
    needsPrograms(context, "python3");
    const names = [
      "=1+1",
      "+x",
      "-y",
      "@z",
      'Lee, "Ann"',
      "<script>",
      "..",
      "a\x1b[2Jb",
      "李雷",
      "ann",
      "Ann",
    ];
    const files = names.map((name, at) => [`${name}_${at}_assignsubmission_file/a.py`, RIGHT]);
    const folder = refilled(course({ "class.zip": zip(Object.fromEntries(files)), "out/m.html": "" }));
    const { stdout } = await folder.judge(
      `grade p class.zip --csv out/m.csv --html out/m.html --feedback out/f${SANDBOX}`,
    );
    const csv = folder.read("out/m.csv");
    expect(csv).toMatch(/^\ufeffstudent,id,file,verdict,score/);
    for (const start of ["'=1+1,0,a.py,AC,100", "'+x,", "'-y,", "'@z,", '"Lee, ""Ann""",', "李雷,"])
      expect(csv).toContain(`\r\n${start}`);
    expect(folder.read("out/m.html")).toContain("&lt;script&gt;");
    expect(stdout + csv).not.toContain("\x1b[2J");
    const written = folder.files("out").filter((file) => !/^\.?m\./.test(file));
    expect(written.filter((file) => !/^f\/[^/.][^/]*\.txt$/.test(file))).toEqual([]);
    expect(new Set(written.map((file) => file.toLowerCase())).size).toBe(names.length);
  });

  test("feedback shows samples in full, and of a secret case only its verdict", async (context) => {
    needsPrograms(context, "python3");
    const leak =
      "import sys\nline = input()\nprint('saw', line, file=sys.stderr)\nprint(line)\nif '8' in line: raise ValueError(line)\n";
    const folder = refilled(course({ "class/ann.py": leak }));
    await folder.judge(`grade p class --feedback f${SANDBOX}`);
    const text = folder.read("f/ann.txt");
    expect(text).toMatch(/Input:\s+1 2\s+Expected:\s+3\s+Your output:\s+1 2\s+Your stderr:\s+saw 1 2/);
    expect(text).toContain("Secret case 3: RE");
    expect(text).not.toMatch(/7000|8000|2 2|cases\//);
    await folder.judge(`grade p class --feedback f --reveal${SANDBOX}`);
    expect(folder.read("f/ann.txt")).toMatch(/saw 70001 2[^]*ValueError: 80001 5/);
  });

  test.for([
    ["m.csv", (text) => text.replace("66.67", "70")],
    ["m.csv", (text) => `${text}dee,,,,50\r\n`],
    ["m.html", (text) => text.replace("66.67", "70")],
    ["f/bob.txt", (text) => text.replace("66.67", "70")],
    ["f/bob.txt", (text) => `${text}See me.\n`],
  ] as const)("grading again replaces %s only if nobody has edited it", async ([file, edit], context) => {
    needsPrograms(context, "python3");
    const folder = refilled(course({ "class/ann.py": RIGHT, "class/bob.py": RIGHT }));
    const words = `grade p class --csv m.csv --html m.html --feedback f${SANDBOX}`;
    await folder.judge(words);
    expect((await folder.write({ "class/bob.py": SMALL }).json(words)).exitCode).toBe(0);
    expect(folder.read(file)).toContain("66.67");
    const edited = edit(folder.read(file));
    expect(await folder.write({ [file]: edited }).json(words)).toMatchObject({
      exitCode: 2,
      error: { message: expect.stringContaining(basename(file)) },
    });
    expect(folder.read(file)).toBe(edited);
  });

  test("feedback replaces no file of the teacher's", async () => {
    const folder = refilled(course({ "class/ann.py": RIGHT, "f/ann.txt": "Well done" }));
    expect((await folder.json(`grade p class --feedback f${SANDBOX}`)).exitCode).toBe(2);
    expect(folder.read("f/ann.txt")).toBe("Well done");
  });
});

describe("strangers' code", () => {
  test("is not run without the sandbox, unless that is asked for", async () => {
    const folder = workspace(course({ "class/ann.ts": SUM }));
    const options = { env: pathWithOnly(folder) };
    expect(await folder.json("grade p class", options)).toMatchObject({
      exitCode: 3,
      error: { message: expect.stringContaining("--sandbox off") },
    });
    expect((await folder.json("grade p class --sandbox off", options)).sandboxed).toBe(false);
  });

  test("reaches no other hand-in, no reference and no answer", async (context) => {
    needsPrograms(context, "gcc", "python3");
    needs(context, hasSandbox, "bubblewrap");
    const folder = refilled(course({ "class/good.py": RIGHT, "class/fine.c": IN_C, "class/well.ts": SUM }));
    const at = (file) => JSON.stringify(folder.path(file));
    const copiers = {
      "beside.py": "import good\n",
      "opens.py": `exec(open(${at("class/good.py")}).read())\n`,
      "path.py": `import sys\nsys.path.append(${at("class")})\nimport good\n`,
      "near.ts": 'import "./well.ts";\n',
      "up.ts": 'import "../../../../solutions/p/sum.ts";\n',
      "whole.ts": `import ${at("solutions/p/sum.ts")};\n`,
      "late.js": `eval(require("fs").readFileSync(${at("solutions/p/sum.ts")}, "utf8"));\n`,
      "includes.c": `#include ${at("class/fine.c")}\n`,
      "next.c": '#include "fine.c"\n',
      "cache.py": `import os\nos.listdir(${at(".judge")} + "/..")[1]\nopen(${at("problems/p/problem.yaml")})\n${RIGHT}`,
    };
    const { submissions } = await folder.write(inFolder("class", copiers)).json("grade p class");
    expect(submissions.filter(({ score }) => score !== 0).map(({ student }) => student)).toEqual([
      "fine",
      "good",
      "well",
    ]);
    expect(JSON.stringify(submissions)).not.toContain("scanf");
  });

  test("changes nothing in the workspace, and a rerun judges only what changed", async (context) => {
    needsPrograms(context, "python3");
    const vandal = `try: open("../x", "w"); open(__file__, "a").write("#")\nexcept OSError: pass\n${RIGHT}`;
    const folder = workspace(course({ "class/ann.py": hasSandbox ? vandal : RIGHT, "class/bob.py": SMALL }));
    const contents = () =>
      ["problems", "solutions", "cases", "class"].flatMap((area) =>
        folder.files(area).map((file) => [file, folder.read(`${area}/${file}`)]),
      );
    const before = contents();
    await folder.judge(`grade p class${SANDBOX}`);
    expect(contents()).toEqual(before);
    expect(readdirSync(folder.root).sort()).toEqual([".judge", "cases", "class", "problems", "solutions"]);
    const { submissions } = await folder
      .write({ "class/bob.py": `${RIGHT}#\n` })
      .json(`grade p class${SANDBOX}`);
    expect(submissions.map(({ cases }) => cases.filter(({ cached }) => cached).length)).toEqual([4, 0]);
  });
});

test.for(["grade", "worker"])("a problem called %s is judged by run, and graded", async (id, context) => {
  needsPrograms(context, "python3");
  const folder = refilled({
    [`problems/${id}/problem.yaml`]: SPEC,
    [`solutions/${id}/sum.ts`]: `${READ}console.log(3);`,
    "class/ann.py": RIGHT,
  });
  for (const words of [`run ${id}`, `run ${id} sum --all`])
    expect((await folder.json(words)).verdicts).toEqual({ "sum.ts": "AC" });
  expect(rows(await folder.json(`grade ${id} class${SANDBOX}`))).toEqual({ ann: "AC" });
});
