import { describe, expect, test } from "vitest";
import { findProgram } from "../../judge/exec/machine.ts";
import { IS_THOROUGH, needs, problem, refilledWorkspace, SHELL, UNTIL_STOPPED } from "../support.ts";

const workspace = refilledWorkspace();
const TOOLS = { cpp: "g++", py: "python3" };
const HEADS = {
  ts: `const words = require("fs").readFileSync(0, "utf8").trim().split(/\\s+/);
let at = 0;
const next = (): number => +words[at++];\n`,
  py: "import sys\nwords = sys.stdin.read().split()\n",
  cpp: "#include <cstdio>\n#include <cstring>\n",
};
const WORDS =
  "[{ string: { name: S, length: 1..2e5, chars: a-z } }, { string: { length: 1..len(S), chars: a-z } }]";
const NEARLY_PERIODIC = /^(.)\1{1000}/;

/** Each is quick on random inputs with every size at its most. */
const SLOW = [
  [
    "a naive substring search",
    "cpp",
    WORDS,
    `char s[200001], p[200001];
int main() { scanf("%s %s", s, p); int n = strlen(s), m = strlen(p);
  for (int i = 0; i + m <= n; i++) { int j = 0; while (j < m && s[i + j] == p[j]) j++; if (j == m) return puts("yes") < 0; } }`,
    NEARLY_PERIODIC,
  ],
  [
    "a first-element pivot",
    "py",
    "[{ line: { N: 1..10000 } }, { permutation: { length: N } }]",
    `lists = [[int(word) for word in words[1:]]]
while lists:
    first, *rest = lists.pop()
    lists += filter(None, [[x for x in rest if x < first], [x for x in rest if x > first]])`,
    /^10000\n/,
  ],
  [
    "a quadratic solution under a sum",
    "ts",
    "[{ line: { T: 1..1e4 } }, { repeat: { times: T, sum: { N: 1e5 }, of: [{ line: { N: 1..1e5 } }, { list: { length: N, each: 1..9 } }] } }]",
    `for (let tests = next(); tests--; ) {
  const list = Array.from({ length: next() }, next);
  console.log(list.map((a) => list.filter((b) => a < b).length).join(" "));
}`,
    /^1\n100000\n/,
  ],
  [
    "a walk to the root from each node",
    "ts",
    "[{ line: { N: 2..1e5 } }, { tree: { nodes: N, parents: true } }]",
    `const parents = [0, 0, ...words.slice(1).map(Number)];
let total = 0;
for (let node = 1; node < parents.length; node++) for (let up = node; up > 1; up = parents[up]) total++;
console.log(total);`,
    /^100000\n1 /,
  ],
  [
    "one kind of query, on wide ranges",
    "ts",
    "[{ line: { Q: 1..2000 } }, { repeat: { times: Q, of: [{ oneOf: [{ line: { k: 1, x: 1..9 } }, { line: { k: 2, l: 1..1e7, r: l..1e7 } }] }] } }]",
    `let total = 0;
for (let left = next(); left--; ) {
  if (next() === 1) { next(); total = 0; continue; }
  const [l, r] = [next(), next()];
  if (l === 1) for (let i = l; i <= r; i++) total += i % 7;
}
console.log(total);`,
    /^\d+\n(2 1 \d+\n){100}/,
  ],
  [
    "a union-find without ranks",
    "ts",
    "[{ line: { N: 2..1e5, Q: 1..1e5 } }, { repeat: { times: Q, of: [{ line: { u: 1..N, v: 1..N } }] } }]",
    `const parents = new Int32Array(next() + 1);
const root = (node: number): number => { while (parents[node]) node = parents[node]; return node; };
for (let left = next(); left--; ) { const [u, v] = [root(next()), root(next())]; if (u < v) parents[u] = v; }`,
    /^\d+ \d+\n/,
  ],
  [
    "trial division",
    "py",
    "[{ line: { N: 2..1e16 } }]",
    "n, d = int(words[0]), 2\nwhile d * d <= n and n % d: d += 1",
    /^9999999999999937\n$/,
  ],
] as const;

const searched = (folder, words) => folder.json(`stress p a --slowest --seed 1 ${words}`);

describe("--slowest breaks", () => {
  test.for(IS_THOROUGH ? SLOW : SLOW.slice(0, 3))("%s", async ([, ending, input, source, shape], context) => {
    const tool = TOOLS[ending];
    if (tool) needs(context, process.platform === "linux" && findProgram(tool), `${tool} on Linux`);
    const folder = workspace(
      problem(`limits: { time: 500ms }\ninput: ${input}`, { [`a.${ending}`]: HEADS[ending] + source }),
    );
    const { exitCode, slowest, countedSteps, warnings } = await searched(folder, "--inputs 1000");
    expect(warnings.join()).toContain("has no answer");
    expect([exitCode, slowest.verdict, slowest.savedAs, countedSteps]).toEqual([
      1,
      "TLE",
      "cases/p/slowest-a.in",
      true,
    ]);
    expect(shape.test(slowest.input)).toBe(true);
    expect(folder.read(slowest.savedAs) === slowest.input).toBe(true);
  });
});

const DIGIT = "limits: { time: 2s }\ninput: [{ line: { N: 1..9 } }]\n";
const SPINS_ON_7 = { "a.sh": 'read n; while [ "$n" = 7 ]; do :; done' };

test("nothing is saved where no limit broke, nor is an invalid input tried", async () => {
  const validator = { "problems/p/valid.sh": 'read n; [ "$n" = 7 ] && exit 43; exit 42' };
  const folder = workspace(
    problem(`${DIGIT}validator: { run: valid.sh }`, SPINS_ON_7, { ...SHELL, ...validator }),
  );
  const { exitCode, slowest, countedSteps } = await searched(folder, "--inputs 30");
  expect([exitCode, slowest.verdict, slowest.savedAs, countedSteps]).toEqual([0, "AC", null, false]);
  expect(folder.files("cases")).toEqual([]);
  expect((await folder.judge("stress p a --slowest --inputs 3 --seed 1")).stdout).toContain(
    "a.sh broke no limit",
  );
});

test("a problem with only a generator is searched by its seeds, and --no-save saves nothing", async () => {
  const generator = { "problems/p/make.sh": "echo $(($1 % 10))" };
  const spec = "limits: { time: 2s }\ngenerated: [{ name: made, run: make.sh }]";
  const folder = workspace(problem(spec, SPINS_ON_7, { ...SHELL, ...generator }));
  const { exitCode, slowest } = await searched(folder, "--inputs 100 --no-save");
  expect([exitCode, slowest.input, slowest.savedAs, folder.files("cases")]).toEqual([1, "7\n", null, []]);
});

test("Ctrl-C gives the slowest so far", async () => {
  const folder = workspace(problem("input: [{ line: { N: 1..1e9 } }]", { "a.sh": "sleep 0.02" }, SHELL));
  // The sleep keeps it from running out of inputs first.
  const running = folder.judge(`stress p a --slowest ${UNTIL_STOPPED} --json`);
  running.stderr.once("data", () => running.kill("SIGINT"));
  expect(JSON.parse((await running).stdout as string)).toMatchObject({
    interrupted: true,
    slowest: { verdict: "AC" },
  });
});

test.for([
  ["There is no way to make inputs", "limits: { time: 2s }", "--inputs 10"],
  ["for want of a valid input", `${DIGIT}validator: { run: valid.sh }`, "--inputs 10"],
  ["cannot be used with", DIGIT, "--against a"],
])("it says: %s", async ([message, spec, flags]) => {
  const folder = workspace(problem(spec, SPINS_ON_7, { ...SHELL, "problems/p/valid.sh": "exit 43" }));
  const { exitCode, error } = await searched(folder, flags);
  expect([exitCode, error.message]).toEqual([2, expect.stringContaining(message)]);
});
