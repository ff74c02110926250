// No source is so long or so deep that it ends the judge, and one that Node runs gets its true verdict.
import { expect, test } from "vitest";
import { findProgram } from "../../judge/exec/machine.ts";
import { IS_THOROUGH, needs, problem, refilledWorkspace } from "../support.ts";

const refilled = refilledWorkspace();

const nested = (open, close, count) => `${open.repeat(count)}a${close.repeat(count)}`;

/** Each is worth `a`, where `z` is 0. The number is a count of links that plain Node still runs. */
const SHAPES = {
  sum: [(n) => `a${" + z".repeat(n)}`, 60_000],
  bigints: [(n) => `a + Number(0n${" + 0n".repeat(n)})`, 20_000],
  brackets: [(n) => nested("(", ")", n), 1200],
  arrays: [(n) => `+${nested("[", "]", n)}`, 1200],
  objects: [(n) => `(${nested("{ k: ", " }", n)}, a)`, 1100],
  blocks: [(n) => `(() => { ${nested("{", "}", n)} return a; })()`, 1500],
  "else-if": [(n) => `(() => { ${"if (z) return 1; else ".repeat(n)}return a; })()`, 2000],
  calls: [(n) => `((f) => f(f)${"(f)".repeat(n)} && a)((f) => f)`, 2000],
  members: [(n) => `(z${".constructor".repeat(n)}, a)`, 3000],
  templates: [(n) => `+${nested("`${", "}`", n)}`, 1200],
  arrows: [(n) => `(${"_ => ".repeat(n)}z, a)`, 700],
  patterns: [
    (n) => `(() => { if (z) { var ${nested("[", "]", n).replace("a", "b")} = z; } return a; })()`,
    1100,
  ],
  regexp: [(n) => `(/${nested("(?:", ")", n)}/, a)`, 5000],
} as const;

const SPEC = `reference: a
limits: { time: 9s }
input: [{ line: { n: 1..9 } }]
samples: [{ input: 3, output: 3 }]`;

/** Its helper lies where only a parsed import leads. */
const sourceOf = (expression) =>
  `import { read } from "../../lib/read.mjs";\nconst a = read(), z = 0;\nconsole.log(${expression}); // kept\n`;
const HELPER = {
  "lib/read.mjs": 'import fs from "fs";\nexport const read = () => Number(fs.readFileSync(0, "utf8"));\n',
};

async function expectNoCrash(folder, words) {
  const { exitCode, stdout, stderr } = await folder.judge(words);
  expect(stdout + stderr).not.toMatch(/judge itself failed|goroutine|FATAL/);
  expect(exitCode).toBeLessThan(4);
  return { exitCode, text: stdout + stderr, stdout };
}

const named = (ending, countOf) =>
  Object.fromEntries(
    Object.entries(SHAPES)
      .filter(([name]) => IS_THOROUGH || ["sum", "templates", "patterns"].includes(name))
      .map(([name, [make, count]]) => [`${name}.${ending}`, sourceOf(make(countOf(count)))]),
  );

test.for(["js", "ts"])("what Node runs is AC in .%s", async (ending) => {
  const solutions = named(ending, (count) => count);
  const { verdicts } = await refilled(problem(SPEC.replace("reference: a", ""), solutions, HELPER)).json("p");
  expect(verdicts).toEqual(Object.fromEntries(Object.keys(solutions).map((name) => [name, "AC"])));
});

test("what is far deeper gets a verdict", async () => {
  const solutions = named("js", () => 60_000);
  const { verdicts } = await refilled(problem(SPEC.replace("reference: a", ""), solutions, HELPER)).json("p");
  for (const name of Object.keys(solutions)) expect(verdicts[name]).toMatch(/^(AC|CE|RE|[TM]LE)$/);
});

test("TypeScript that esbuild cannot cope with is CE, with the limit", async () => {
  const { of } = await refilled(
    problem(SPEC.replace("reference: a", ""), { "a.ts": nested("{", "}", 200_000) }),
  ).json("p");
  expect(of["a.ts"]).toMatchObject({
    verdict: "CE",
    message: expect.stringContaining("within 4 s and 2 GiB"),
  });
});

test.for([
  ["sum", "js"],
  ["sum", "ts"],
  ...(IS_THOROUGH
    ? [
        ["arrays", "ts"],
        ["else-if", "js"],
      ]
    : []),
])("every command copes with %s in .%s", async ([shape, ending]) => {
  const [make, count] = SHAPES[shape];
  const folder = refilled(problem(SPEC, { [`a.${ending}`]: sourceOf(make(count)) }, HELPER));
  const said = async (words) => (await expectNoCrash(folder, words)).text;
  expect(await said("audit p --inputs 9")).toMatch(
    /gets no mutants, since it is (nested more than 1,000|longer than 128)/,
  );
  expect(await said("stress p a --slowest --inputs 5 --seed 1")).toContain("steps could not be counted");
  expect(await said("bundle p a --out b.ts")).toContain("nested more than 1,000 levels");
  await said("bundle p a --out b.js");
  expect(Object.values((await folder.json("p b.js")).verdicts)).toEqual(["AC"]);
  if (!IS_THOROUGH) return;
  for (const words of ["stress p b.js --inputs 5 --seed 1", "export p --out package"])
    expect((await expectNoCrash(folder, words)).exitCode).toBe(0);
});

test("a long source that is not deep is parsed as a short one is", async () => {
  const filler = `// ${"word ".repeat(2000)}\n`;
  const bundles = [];
  for (const start of ["", filler]) {
    const source = start + sourceOf('a + Number(0n) + "é😀".search(/é/u)');
    const folder = refilled(problem(SPEC, { "a.ts": source }, HELPER));
    await folder.judge("bundle p a --out b.ts");
    bundles.push(
      folder
        .read("b.ts")
        .replace(filler, "")
        .replace(/bundle \w+/, ""),
    );
  }
  expect(bundles[1]).toBe(bundles[0]);
  expect(bundles[0]).toContain("const read =");
});

test.for(["js", "ts"])("a deep function in .%s is found and called", async (ending) => {
  const spec =
    'signature: "same(a: number): number"\nlimits: { time: 9s }\nsamples: [{ input: 3, output: 3 }]';
  const source = `function same(a) { const z = 0; return ${SHAPES.sum[0](60_000)}; }`;
  const { verdicts } = await refilled(problem(spec, { [`a.${ending}`]: source })).json("p");
  expect(Object.values(verdicts)).toEqual(["AC"]);
});

test.for([
  [
    "g++",
    "a.cpp",
    `#include <cstdio>\nint main() { int a; scanf("%d", &a); printf("%d", ${nested("(", ")", 1500)}); }`,
  ],
  ["python3", "a.py", `a = int(input())\nb = ${"- ".repeat(1100)}a\nprint(b)`],
])("an audit does without the mutants of what is deep for %s", async ([program, name, source], context) => {
  needs(context, findProgram(program), program);
  const { text } = await expectNoCrash(refilled(problem(SPEC, { [name]: source })), "audit p --inputs 9");
  expect(text).toContain(`${name} gets no mutants, since it is nested more than 1,000 levels deep`);
});
