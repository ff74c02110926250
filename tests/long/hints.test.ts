import { expect, test } from "vitest";
import { needsPrograms, problem, refilledWorkspace } from "../support.ts";

const workspace = refilledWorkspace();
const YAML = "limits: { time: 20s }\nsamples: [{ input: 1, output: 1 }]";
const LONG = "const a = Array(200000).fill(1);\n";

test("the note on a deep stack names what filled it", async () => {
  const causes = {
    "max.js": [`${LONG}console.log(Math.max(...a));`, "long array as its arguments"],
    "push.ts": [
      `${LONG}const b: number[] = [];\nb.push(\n  ...a,\n);\nconsole.log(b[0]);`,
      "long array as its arguments",
    ],
    "apply.mjs": [`${LONG}await 0;\nconsole.log(Math.min.apply(null, a));`, "long array as its arguments"],
    "at-a-leaf.js": [
      `${LONG}const f = (n) => (n ? f(n - 1) : Math.max(...a));\nconsole.log(f(30));`,
      "long array as its arguments",
    ],
    "deep.js": ["const f = (n) => (n ? f(n - 1) : 1);\nconsole.log(f(1e5));", "in place of the recursion"],
    "deep-spread.js": [
      "const f = (n) => (n ? Math.max(...[n - 1].map(f)) : 1);\nconsole.log(f(1e5));",
      "in place of the recursion",
    ],
    "nested.js": [
      "let a = [1];\nfor (let i = 0; i < 2e4; i++) a = [a];\nconsole.log(a.flat(Infinity)[0]);",
      "inside Node",
    ],
  };
  const solutions = Object.fromEntries(Object.entries(causes).map(([name, [source]]) => [name, source]));
  const { of } = await workspace(problem(YAML, solutions)).json("p");
  for (const [name, [, cause]] of Object.entries(causes)) {
    const [{ verdict, notes }] = of[name].cases;
    expect([name, verdict, notes]).toEqual([name, "AC", [expect.stringContaining(cause)]]);
    expect([name, notes[0].includes("recursion")]).toEqual([name, name.startsWith("deep")]);
  }
});

test("a failure is given no cause that is not its own", async (context) => {
  needsPrograms(context, "gcc", "python3");
  const solutions = {
    "pattern.js": 'console.log(/^(a|b)*$/.test("ab".repeat(2e7)));',
    "array.c":
      "int main(int n, char **v) { volatile char a[400000000]; for (long i = sizeof a; i--; i -= 4095 * (i > 4095)) a[i] = n; return a[1]; }",
    "status.js": "process.exit(13);",
    "missing.js": 'if (process.argv[9]) require("./status.js");\nrequire("./_gone.js");',
    "float.py": "print(2 / 2)",
  };
  const { of } = await workspace(problem(YAML, solutions)).json("p");
  expect(of["pattern.js"].message).toMatch(/regular expression/);
  expect(JSON.stringify(of["pattern.js"])).not.toMatch(/recursion|deeper stack/);
  expect(of["array.c"].message).toContain("a local array is too large");
  expect(of["status.js"].message).toBe("exited with status 13");
  expect(of["missing.js"].message).toMatch(/^Error: Cannot find module '.\/_gone.js'.*$/);
  expect(of["float.py"].message).toContain("Python prints a whole float");
});
