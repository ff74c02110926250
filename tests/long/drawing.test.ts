// Commands keep to what `input` says, also with validators that filter, bounds that cannot be met, and exports.
import { execa } from "execa";
import { expect, test } from "vitest";
import { CONSTRUCTS } from "../input-constructs.ts";
import { problem, refilledWorkspace, SHELL } from "../support.ts";

const workspace = refilledWorkspace();
const ECHO = { "echo.sh": "cat" };

function withValidator(script, group = "{ name: g, count: 8 }") {
  const spec = `reference: echo\nvalidator: { run: valid.sh }\ninput: [{ line: { N: 1..1000 } }]\ngenerated: [${group}]`;
  return workspace(problem(spec, ECHO, { ...SHELL, "problems/p/valid.sh": `read n; ${script}` }));
}

async function inputsOf(folder, flags = "") {
  await folder.judge(`cases p --out all${flags}`);
  return folder
    .files("all")
    .flatMap((file) => (file.endsWith(".in") ? [Number(folder.read(`all/${file}`))] : []));
}

test("a drawn case that the validator rejects is drawn again, and the others keep their bytes", async () => {
  const all = await inputsOf(withValidator("exit 42"));
  const script = "[ $((n % 3)) = 1 ] && exit 42; exit 43";
  const filtered = await inputsOf(withValidator(script));
  expect(filtered.map((n) => n % 3)).toEqual(Array(8).fill(1));
  expect(new Set(filtered).size).toBe(8);
  expect(all.filter((n, at) => n === filtered[at])).toEqual(all.filter((n) => n % 3 === 1));
  expect(all).not.toEqual(filtered);

  const again = withValidator(script);
  await again.judge("clean");
  expect(await inputsOf(again, " --jobs 1")).toEqual(filtered);
});

test("a size that is too small for any input does not end the tries", async () => {
  const spec = `validator: { run: valid.sh }
input: [{ list: { length: 3, each: { chars: xy, length: 2..4, count: { x: 1 } }, distinct: true } }]
generated: [{ name: g, count: 2 }]`;
  const folder = workspace(problem(spec, ECHO, { ...SHELL, "problems/p/valid.sh": "exit 43" }));
  expect((await folder.json("p")).error.message).toMatch(/0 of 40\d inputs tried/);
});

test("where too few pass, the error counts the tries and names the rule that refused most", async () => {
  const script = '[ $n = 1000 ] && echo "too large" && exit 43; echo "$n is not perfect"; exit 43';
  const { exitCode, error } = await withValidator(script, "{ name: g }").json("p");
  expect({ exitCode, line: error.line }).toEqual({ exitCode: 2, line: 4 });
  expect(error.message).toMatch(
    /0 of 40\d inputs tried\.\nThe commonest reason, \d+ times: .*is not perfect/,
  );
});

test.for([
  "repeat: { times: 10, distinct: [x, y], of: [{ line: { x: 1..3, y: 1..3 } }] }",
  "repeat: { times: 5, sorted: t, distinct: t, of: [{ line: { t: 1..4 } }] }",
  "list: { length: 3, each: 1..2, sum: 7..9 }",
  "string: { length: 3, chars: ab, count: { a: 4 } }",
  "tree: { nodes: 3, degree: 1 }",
  "graph: { nodes: 4, edges: 5, degree: 2 }",
])("%s cannot be met, which is an error with its line", async (item) => {
  const spec = `input:\n  - line: { N: 1..9 }\n  - ${item}\ngenerated: [{ name: g }]`;
  const { exitCode, error } = await workspace(problem(spec, ECHO, SHELL)).json("cases p");
  expect({ exitCode, ...error }).toMatchObject({
    exitCode: 2,
    line: 3,
    message: expect.stringContaining("cannot be met"),
  });
});

test('"!-~" is three characters, and gets a warning that names the range form', async () => {
  const spec =
    'reference: echo\ninput: [{ string: { length: 200, chars: "!-~" } }]\ngenerated: [{ name: g }]';
  const folder = workspace(problem(spec, ECHO, SHELL));
  const { warnings } = await folder.json("cases p --out all");
  expect(warnings).toEqual([expect.stringContaining('{ from: "!", to: "~" }')]);
  expect(new Set(folder.read("all/generated/g-1.in").trim())).toEqual(new Set("!-~"));
});

test.for([
  "step",
  "a number or a word",
  "separator",
  "sum",
  "a range of characters",
  "a count of a set",
  "degree on a graph",
  "a weight that bounds another",
  "distinct pairs in order",
  "require",
])("an exported package validates %s as the judge does", async (name) => {
  const [yaml, example] = CONSTRUCTS[name];
  const spec = `reference: echo\nsamples: [${JSON.stringify({ input: example })}]\ninput:\n${yaml}`;
  const folder = workspace(problem(spec, { "echo.js": "process.stdin.pipe(process.stdout);" }));
  await folder.judge("export p --out package");
  const validator = folder.files("package/input_validators").find((file) => /\.[cm]?js$/.test(file));
  const statusOn = async (input) =>
    (
      await execa(process.execPath, [folder.path(`package/input_validators/${validator}`)], {
        input,
        reject: false,
      })
    ).exitCode;
  expect([await statusOn(example), await statusOn(example.replace(/\S/, "é"))]).toEqual([42, 43]);
});

test("a group warns where a condition keeps its first case far below the largest size", async () => {
  const warningsUnder = async (condition) => {
    const input = `[{ line: { N: 1..5e4 } }, { require: ${condition} }, { list: { length: N, each: 0..1 } }]`;
    return (
      await workspace(problem(`input: ${input}\ngenerated: [{ name: g }]`, ECHO, SHELL)).json("cases p")
    ).warnings;
  };
  expect(await warningsUnder("N % 7 == 1")).toEqual([]);
  expect(await warningsUnder("64 % N == 0")).toEqual([
    expect.stringMatching(/far below.*64 % N == 0 holds too rarely/),
  ]);
});

test.for([
  ["[{ line: { N: [1, 2] } }, { list: { length: N, each: 0..1 } }]", "write one as a range"],
  ['[{ list: { name: h, length: 3, each: 0..1 } }, { line: { w: "1..h[2]" } }]', "none of its elements"],
])("a bound in %s is refused with the way out", async ([input, advice]) => {
  expect((await workspace(problem(`input: ${input}`)).json("p")).error.message).toContain(advice);
});
