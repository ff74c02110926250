import { describe, expect, test } from "vitest";
import { findProgram } from "../../judge/exec/machine.ts";
import { needs, pathWithOnly, problem, refilledWorkspace, SAMPLE, SUM, utf16 } from "../support.ts";

const refilled = refilledWorkspace();

const SHEBANG = "#!/usr/bin/env pypy3\n";
/** It prints the sample's answer only under PyPy. */
const UNDER_PYPY = 'import sys\nprint(3 if sys.implementation.name == "pypy" else 4)\n';

function workspace(context, files) {
  for (const program of ["pypy3", "python3"]) needs(context, findProgram(program), program);
  return refilled(files);
}

test("the first line chooses PyPy, however the file was saved", async (context) => {
  const marked = SHEBANG + UNDER_PYPY;
  const solutions = {
    "env.py": marked,
    "path.py3": `#!/usr/bin/pypy3.9 -u\n${UNDER_PYPY}`,
    "windows.py": `\ufeff${marked.replaceAll("\n", "\r\n")}`,
    "wide.py": utf16(marked),
    "folder/main.py": `${SHEBANG}import part\n`,
    "folder/part.py": UNDER_PYPY,
    "plain.py": UNDER_PYPY,
    "late.py": `\n${marked}`,
  };
  expect((await workspace(context, problem(SAMPLE, solutions)).json("p")).verdicts).toEqual({
    "env.py": "AC",
    "path.py3": "AC",
    "windows.py": "AC",
    "wide.py": "AC",
    folder: "AC",
    "plain.py": "WA",
    "late.py": "WA",
  });
});

test.for([
  ["makes PyPy the default", "pypy: { extensions: .py }", UNDER_PYPY],
  ["runs Python with PyPy", 'python: { run: "pypy3 {build}/{main}" }', UNDER_PYPY],
  ["defines a pypy of its own", 'pypy: { extensions: .py, run: "sh {build}/{main}" }', `${SHEBANG}echo 3`],
  [
    "sets a variable for Python",
    "python: { env: { THREE: 3 } }",
    `${SHEBANG}import os\nprint(os.environ["THREE"])`,
  ],
])("judge.yaml %s", async ([, settings, source], context) => {
  const files = problem(SAMPLE, { "a.py": source }, { "judge.yaml": `languages: { ${settings} }` });
  expect((await workspace(context, files).json("p")).verdicts).toEqual({ "a.py": "AC" });
});

test("a generator keeps its runtime, and so its bytes", async (context) => {
  const spec = "reference: sum.ts\ngenerated: [{ name: g, run: gen.py }]";
  const folder = workspace(context, problem(spec, undefined, { "problems/p/gen.py": SHEBANG + UNDER_PYPY }));
  await folder.judge("cases p --out made");
  const [input] = folder.files("made").filter((name) => name.endsWith(".in"));
  expect(folder.read(`made/${input}`)).toBe("4\n");
});

test("without PyPy, only its solutions are JE", async () => {
  const folder = refilled(problem(SAMPLE, { "sum.ts": SUM, "a.py": SHEBANG + UNDER_PYPY }));
  expect((await folder.json("p", { env: pathWithOnly(folder) })).of).toMatchObject({
    "sum.ts": { verdict: "AC" },
    "a.py": { verdict: "JE", message: expect.stringMatching(/PyPy needs pypy3.*\n.*apt install pypy3/) },
  });
});

test("it gets every verdict, recurses deeply, and is not blamed for its garbage", async (context) => {
  const source = `${SHEBANG}def depth(n): return depth(n - 1) + 1 if n else 0
mode = input()
if mode == "kept": big = [[at] * 131072 for at in range(400)]
if mode == "huge": big = [0] * 10 ** 12
if mode == "garbage":
    live = [None] * 120
    for at in range(1000): live[at % 120] = [at] * 131072
if mode == "deep": depth(120000)
if mode == "endless": depth(-1)
if mode == "crash": [][0]
print(3)`;
  const cases = ["kept", "huge", "garbage", "deep", "endless", "crash"].flatMap((mode) => [
    [`cases/p/${mode}.in`, mode],
    [`cases/p/${mode}.ans`, "3"],
  ]);
  const solutions = { "a.py": source, "broken.py": `${SHEBANG}\n}` };
  const files = problem("limits: { time: 20s, memory: 256MiB }", solutions, Object.fromEntries(cases));
  const { of } = await workspace(context, files).json("p --all");
  expect(Object.fromEntries(of["a.py"].cases.map((each) => [each.name.slice(6), each]))).toMatchObject({
    kept: { verdict: "MLE" },
    huge: { verdict: "MLE" },
    garbage: { verdict: "AC" },
    deep: { verdict: "AC" },
    endless: { verdict: "MLE", message: expect.stringContaining("recursion was too deep") },
    crash: { verdict: "RE", message: expect.stringMatching(/^IndexError.*a\.py:11/) },
  });
  expect(of["broken.py"]).toMatchObject({ verdict: "CE", message: expect.stringContaining('", line 3') });
});

describe("its other commands", () => {
  test("a new problem in it passes, and is bundled as PyPy", async (context) => {
    const folder = workspace(context, { "problems/.keep": "" });
    await folder.judge("new p --language pypy");
    expect(folder.read("solutions/p/main.py")).toMatch(/^#!.*pypy3\n/);
    expect((await folder.json("p")).verdicts).toEqual({ "main.py": "AC" });
    folder.write({
      "solutions/p/main.py": `${SHEBANG}from _sum import total\ninput()\nprint(total(input()))\n`,
      "solutions/p/_sum.py": "def total(line): return sum(map(int, line.split()))\n",
    });
    expect(await folder.json("bundle p --out one.py")).toMatchObject({ language: "pypy", verdict: "AC" });
  });

  test("stress and audit search with it", async (context) => {
    const spec = `reference: sum.py\ninput: [{ line: { A: 0..3, B: 0..3 } }]\n${SAMPLE}`;
    const sum = `${SHEBANG}a, b = map(int, input().split())\nprint(a + b if a < b else b + a)\n`;
    const folder = workspace(context, problem(spec, { "sum.py": sum, "or.py": sum.replaceAll("+", "|") }));
    expect((await folder.judge("stress p or --inputs 100 --seed 1 --no-save")).stdout).toContain(
      "✗ or.py: WA",
    );
    expect((await folder.judge("audit p --inputs 20")).stdout).toContain("b + a → b - a");
  });

  test("a function is called", async (context) => {
    const spec = 'signature: "add(a: number, b: number): number"\nsamples: [{ input: "1\\n2", output: 3 }]';
    const source = `${SHEBANG}import __pypy__\nclass Solution:\n    def add(self, a: int, b: int) -> int: return a + b\n`;
    expect((await workspace(context, problem(spec, { "a.py": source })).json("p")).verdicts).toEqual({
      "a.py": "AC",
    });
  });

  test("a hand-in is graded with it", async (context) => {
    const handIns = { "class/ann.py": SHEBANG + UNDER_PYPY, "class/bob.py": UNDER_PYPY };
    const { submissions } = await workspace(context, problem(SAMPLE, undefined, handIns)).json(
      "grade p class",
    );
    expect(submissions).toMatchObject([{ verdict: "AC" }, { verdict: "WA" }]);
  });

  test("a Polygon solution of its type runs under it where it is installed, and is exported as Python 3", async (context) => {
    const solution = (tag, name, type) =>
      `<solution tag="${tag}"><source path="${name}" type="${type}"/></solution>`;
    const folder = workspace(context, {
      "problems/.keep": "",
      "pack/problem.xml": `<problem short-name="p"><judging><testset name="tests">
        <time-limit>5000</time-limit><memory-limit>268435456</memory-limit>
        <input-path-pattern>%d</input-path-pattern><answer-path-pattern>%d.a</answer-path-pattern>
        <tests><test method="manual"/></tests></testset></judging>
        <assets><solutions>${solution("main", "sum.js", "js") + solution("accepted", "a.py", "python.pypy3-64")}</solutions></assets></problem>`,
      "pack/1": "1 2\n",
      "pack/1.a": "3\n",
      "pack/sum.js": SUM,
      "pack/a.py": UNDER_PYPY,
    });
    await folder.judge("import pack --as without", { env: pathWithOnly(folder) });
    expect(folder.read("solutions/without/a.py")).toBe(UNDER_PYPY);
    await folder.judge("import pack --as p");
    expect((await folder.json("p")).verdicts).toEqual({ "sum.js": "AC", "a.py": "AC" });
    await folder.judge("export p --out out");
    const submission = folder.files("out").find((name) => name.endsWith("accepted/a.py"));
    expect(folder.read(`out/${submission}`)).toBe(SHEBANG + UNDER_PYPY);
  });

  test("--profile finds the hot function", async (context) => {
    const source = `${SHEBANG}import time\ndef spin():\n    while time.process_time() < 0.5: pass\nspin()\nprint(3)`;
    const { functions } = await workspace(context, problem(SAMPLE, { "a.py": source })).json("p --profile");
    expect(functions[0].name).toBe("spin");
  });
});
