// This measures stress against a loop that only starts the programs, in C++, in Python and with a checker program. It
// also measures the cost of a run.
import {
  folderOf,
  halvesOf,
  interleaved,
  JUDGE,
  NODE,
  plainBuild,
  timed,
  timer,
  trialsASecond,
  type Figure,
  type Files,
  type Row,
} from "./tools.ts";

const CASES = 1000;
const INPUT = "input: [{ line: { N: 1..8 } }, { list: { length: N, each: 1..1e9 } }]\n";
const CPP = `#include <bits/stdc++.h>
using namespace std;
int main() {
  int n;
  cin >> n;
  vector<long long> a(n);
  for (auto &each : a) cin >> each;
  sort(a.begin(), a.end());
  cout << a.back() - a[0] << endl;
}
`;
const PYTHON = "n = int(input())\na = sorted(map(int, input().split()))\nprint(a[-1] - a[0])\n";
const READ = 'const [, ...a] = require("fs").readFileSync(0, "utf8").trim().split(/\\s+/).map(Number);\n';
/** The two never print the same, so the checker has its say in every trial. */
const [LEAST_FIRST, MOST_FIRST] = ["Math.min(...a), -Math.max(...a)", "-Math.max(...a), Math.min(...a)"].map(
  (values) => `${READ}console.log(${values});\n`,
);
const CHECKER = `import { check, reject } from "knight-judge/kit";
check(({ answer, output }) => {
  if (output.int() + output.int() !== answer.int() + answer.int()) reject("another sum");
});
`;

/** Makes a problem, with its cases as files in drawn/generated/. */
async function problemOf(spec: string, count: number, files: Files): Promise<string> {
  const root = folderOf({
    "problems/p/problem.yaml": `${spec}\n${INPUT}generated: [{ name: a, count: ${count} }]`,
    ...files,
  });
  await timed(root, [...JUDGE, "cases", "p", "--out", "drawn"]);
  return root;
}

async function cppProblem(): Promise<string> {
  const root = await problemOf("reference: a", CASES, {
    "solutions/p/a.cpp": CPP,
    "solutions/p/b.cpp": `${CPP}int other;`,
  });
  await timed(root, ["g++", "-O2", "-o", "a", "solutions/p/a.cpp"]);
  return root;
}

/** `command` starts one program on `$f`. The loop has it twice for each of `count` inputs. */
function stressAgainstLoop(root: string, count: number, command: string): Promise<Figure> {
  const loop = halvesOf(root, "*", `${command} <$f >/dev/null && ${command} <$f >/dev/null`);
  return interleaved(
    3,
    () => trialsASecond(root, ["p", "b"]),
    async () => (1000 * count) / (await loop()),
    "a second",
  );
}

async function pythonStress(): Promise<Figure> {
  const root = await problemOf("reference: a", 100, {
    "solutions/p/a.py": PYTHON,
    "solutions/p/b.py": `${PYTHON}pass`,
  });
  return stressAgainstLoop(root, 100, "python3 solutions/p/a.py");
}

async function checkerStress(): Promise<Figure> {
  const root = await problemOf("reference: a\nchecker: { run: check.ts }", 60, {
    "problems/p/check.ts": CHECKER,
    "solutions/p/a.ts": LEAST_FIRST,
    "solutions/p/b.ts": MOST_FIRST,
    "plain.cjs": plainBuild(LEAST_FIRST),
  });
  return stressAgainstLoop(root, 60, `'${NODE}' plain.cjs`);
}

/** The cases are stored, with their answers. */
async function tinyCases(sandbox: string): Promise<Figure> {
  const drawn = await cppProblem();
  const root = folderOf({ "problems/p/problem.yaml": INPUT, "solutions/p/a.cpp": CPP });
  await timed(root, ["sh", "-c", 'mkdir cases && cp -r "$0/drawn/generated" cases/p && cp "$0/a" .', drawn]);
  return interleaved(
    5,
    timer(root, [...JUDGE, "p", "--no-cache", "--jobs", "1", "--sandbox", sandbox]),
    timer(root, ["sh", "-c", "for f in cases/p/*.in; do ./a <$f >/dev/null; done"]),
  );
}

export const LANGUAGES: readonly Row[] = [
  {
    name: "stress trials, C++ / a loop that starts both programs",
    must: 2.5,
    goal: 5,
    atLeast: true,
    measure: async () => stressAgainstLoop(await cppProblem(), CASES, "./a"),
  },
  { name: "stress trials, Python / the same", must: 10, goal: 20, atLeast: true, measure: pythonStress },
  {
    name: "stress trials, TypeScript with a checker program / the same",
    must: 50,
    goal: 200,
    atLeast: true,
    measure: checkerStress,
  },
  {
    name: "1,000 tiny C++ cases, sandbox off / a shell loop",
    must: 2,
    goal: 1.3,
    measure: () => tinyCases("off"),
  },
  {
    name: "1,000 tiny C++ cases, sandbox on / a shell loop",
    must: 3,
    goal: 1.6,
    measure: () => tinyCases("on"),
  },
];
