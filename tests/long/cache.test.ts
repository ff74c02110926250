// The cache is held against its plain twin: the same command with an empty cache.
import { cpSync, existsSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { Random } from "../../judge/core/random.ts";
import { findProgram } from "../../judge/exec/machine.ts";
import { needs, problem, repeats, workspaces } from "../support.ts";

const workspace = workspaces();

/** Each solution prints the sum of digits that lie in many files. An edit gives one file another digit. */
function editable() {
  const folder = workspace({
    "problems/p/g.js": 'console.log(require("./digit").digit)',
    "cases/p/a.in": "1\n",
    ...Object.fromEntries(
      [0, 1].map((digit) => [`versions/node_modules/v${digit}/index.js`, `module.exports = ${digit};`]),
    ),
    ...Object.fromEntries(
      [0, 1].map((digit) => [
        `node_modules/pkg/v${digit}.js`,
        `module.exports = ${digit} + require("inner");`,
      ]),
    ),
    "solutions/p/package.js": 'console.log(require("pkg") + require("linked"))',
    "solutions/p/computed.js":
      'console.log(require(["./_hel", "per"].join("")).digit + require(["inn", "er"].join("")))',
    "solutions/p/header.c":
      '#include <stdio.h>\n#include <found.h>\n#include "_own.h"\nint main(void) { printf("%d\\n", FOUND + BEYOND + OWN + FLAG); }',
    "solutions/p/module.py": "import found\nprint(found.DIGIT)",
    "include/late/found.h": '#include "../../beyond/beyond.h"\n#define FOUND 0',
    "include/early/README": "",
  });
  const settings = (digit) => `languages:
  c: { flags: ${JSON.stringify([`-I${folder.path("include/early")}`, `-I${folder.path("include/late")}`, `-DFLAG=${digit}`])}, reads: [${JSON.stringify(folder.path("beyond"))}, ${JSON.stringify(folder.path("include"))}] }
  python: { env: { PYTHONPATH: ${JSON.stringify(folder.path("python"))} }, reads: [${JSON.stringify(folder.path("python"))}] }`;
  const file = (name, text) => (digit) => folder.write({ [name]: text(digit) });
  const onlyIf = (name, text) => (digit) =>
    digit ? folder.write({ [name]: text }) : rmSync(folder.path(name), { force: true });
  const edits = {
    "a source": file(
      "solutions/p/source.ts",
      (digit) =>
        `import { digit } from "./_helper"; console.log(digit + ${digit} + 0 * require("fs").readFileSync(0).length);`,
    ),
    "a helper": file("solutions/p/_helper.js", (digit) => `exports.digit = ${digit};`),
    "a helper that comes first": onlyIf("solutions/p/_helper.ts", "export const digit = 7;"),
    "a package's main": file("node_modules/pkg/package.json", (digit) => `{ "main": "v${digit}.js" }`),
    "a package's package": file("node_modules/inner/index.js", (digit) => `module.exports = ${digit};`),
    "a nearer package": onlyIf("node_modules/pkg/node_modules/inner/index.js", "module.exports = 5;"),
    "a link in node_modules": (digit) => {
      rmSync(folder.path("node_modules/linked"), { force: true });
      symlinkSync(`../versions/node_modules/v${digit}`, folder.path("node_modules/linked"));
    },
    "a header beside the source": file("solutions/p/_own.h", (digit) => `#define OWN ${digit}`),
    "a header found through -I": file(
      "include/late/found.h",
      (digit) => `#include "../../beyond/beyond.h"\n#define FOUND ${digit}`,
    ),
    "a header that comes first": onlyIf("include/early/found.h", "#define BEYOND 0\n#define FOUND 5"),
    "a header's header": file("beyond/beyond.h", (digit) => `#define BEYOND ${digit}`),
    "a module found through PYTHONPATH": file("python/found.py", (digit) => `DIGIT = ${digit}`),
    "judge.yaml": file("judge.yaml", settings),
    "the spec": file(
      "problems/p/problem.yaml",
      (digit) =>
        `reference: echo.js\ngenerated: [{ name: g, run: g.js }]\nchecker: { absoluteTolerance: ${digit} }`,
    ),
    "a generator's helper": file("problems/p/digit.js", (digit) => `exports.digit = ${digit};`),
    "the reference": file(
      "solutions/p/echo.js",
      (digit) => `console.log(${digit} + Number(require("fs").readFileSync(0)))`,
    ),
    "a case": file("cases/p/a.in", (digit) => `${digit}\n`),
    "an answer": onlyIf("cases/p/a.ans", "0\n"),
  };
  for (const edit of Object.values(edits)) edit(0);
  return { folder, edits };
}

/** Keeps all that does not depend on the clock. */
async function outcome(folder, sandbox) {
  const { exitCode, error, warnings, solutions = [] } = await folder.json(`p --all --sandbox ${sandbox}`);
  const results = solutions.map(({ name, message, cases }) => [
    name,
    message,
    cases.map((each) => [each.verdict, each.message]),
  ]);
  return { exitCode, error, warnings, results };
}

test("after each of many random edits, the cached result is the one that follows judge clean", async (context) => {
  needs(context, findProgram("gcc") && findProgram("python3"), "gcc and python3");
  const { folder, edits } = editable();
  const aside = workspace().path("cache");
  const random = new Random(13);
  const names = Object.keys(edits);
  const digits = Object.fromEntries(names.map((name) => [name, 0]));
  const seen = new Set();
  await outcome(folder, "off");
  for (const name of random.shuffle([...names, ...names]).slice(0, repeats(2 * names.length))) {
    edits[name]((digits[name] ^= 1));
    const sandbox = random.pick(["auto", "off"]);
    const cached = await outcome(folder, sandbox);
    // The old cache goes back afterwards, so that a record from many edits ago can still be found.
    cpSync(folder.path(".judge"), aside, { recursive: true, verbatimSymlinks: true });
    await folder.judge("clean");
    expect(existsSync(folder.path(".judge"))).toBe(false);
    expect(await outcome(folder, sandbox), `after editing ${name}`).toEqual(cached);
    await folder.judge("clean");
    cpSync(aside, folder.path(".judge"), { recursive: true, verbatimSymlinks: true });
    rmSync(aside, { recursive: true });
    seen.add(JSON.stringify(cached));
  }
  expect(seen.size).toBeGreaterThan(repeats(names.length));
});

describe("an old result does not stand after an edit to", () => {
  const { folder, edits } = editable();
  const run = async (name) =>
    (await folder.json(`p ${name} --input - --sandbox off`, { input: "0" })).of[name].cases[0];

  test.for([
    ["a package's main", "package.js"],
    ["a nearer package", "package.js"],
    ["a link in node_modules", "package.js"],
    ["a package's package", "computed.js"],
    ["a header found through -I", "header.c"],
    ["a header that comes first", "header.c"],
    ["a module found through PYTHONPATH", "module.py"],
  ])("%s", async ([edit, name], context) => {
    needs(context, findProgram("gcc") && findProgram("python3"), "gcc and python3");
    expect((await run(name)).verdict).toBe("AC");
    edits[edit](1);
    expect((await run(name)).verdict).toBe("WA");
    edits[edit](0);
  });
});

test.for([
  [
    "gcc",
    "a.c",
    (path) => `#include <stdio.h>\n#include <${path}>\nint main(void) { printf("%d", IT); }`,
    "#define IT 3",
    "",
  ],
  [
    "python3",
    "a.py",
    (path) => `import sys\nsys.path.append("${path.replace(/\/it\.py$/, "")}")\nfrom it import IT\nprint(IT)`,
    "IT = 3",
    ".py",
  ],
] as const)(
  "%s reads a file by its absolute path, which is missing, then there, then edited",
  async ([program, name, source, text, ending], context) => {
    needs(context, findProgram(program), program);
    const outside = workspace();
    const folder = workspace(
      problem("samples: [{ input: 1, output: 3 }]", { [name]: source(outside.path(`it${ending}`)) }),
    );
    const result = async () => (await folder.json("p --sandbox off")).of[name];
    expect((await result()).verdict).toMatch(/CE|RE/);
    outside.write({ [`it${ending}`]: text });
    expect((await result()).verdict).toBe("AC");
    // Python may load anything once it has touched sys.path.
    expect((await result()).cases[0].cached).toBe(program === "gcc");
    outside.write({ [`it${ending}`]: text.replace("3", "4") });
    expect((await result()).verdict).toBe("WA");
  },
);

test("an installed Python module counts, though only another one imports it", async (context) => {
  needs(context, findProgram("python3"), "python3");
  const folder = workspace(
    problem("samples: [{ input: 1, output: 3 }]", { "a.py": "import outer\nprint(outer.IT)" }),
  );
  const venv = workspace();
  await execa("python3", ["-m", "venv", "--without-pip", venv.root]);
  const site = `lib/${readdirSync(venv.path("lib"))[0]}/site-packages`;
  const run = [venv.path("bin/python"), "{build}/{main}"];
  folder.write({ "judge.yaml": JSON.stringify({ languages: { python: { run } } }) });
  const result = async () => (await folder.json("p --sandbox off")).of["a.py"].cases[0];
  venv.write({ [`${site}/outer.py`]: "from inner import IT", [`${site}/inner.py`]: "IT = 3" });
  expect([await result(), await result()]).toMatchObject([{ verdict: "AC" }, { cached: true }]);
  venv.write({ [`${site}/inner.py`]: "IT = 44" });
  expect((await result()).verdict).toBe("WA");
});
