import { rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { findProgram } from "../../judge/exec/machine.ts";
import { needs, pathWithOnly, problem, refilledWorkspace, SAMPLE, SUM } from "../support.ts";

const refilled = refilledWorkspace();

// Each language has one program, which the input tells how to behave: a build is slow, and a run is not.
const MODES = { AC: 0, WA: 1, TLE: 2, MLE: 3, RE: 4, deep: 5, endless: 6 };

const C = `#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <assert.h>
#include "_three.h"
long depth(long n) { volatile long here = n; return n ? depth(n - 1) + (here == n) : 0; }
int main(void) { int mode; if (scanf("%d", &mode) != 1) return 1;
  if (mode == 2) for (volatile int spin = 1; spin;);
  if (mode == 3) { volatile char *big = (char *)malloc(300000000); for (int i = 0; i < 300000000; i += 4096) big[i] = 1; }
  assert(mode != 4);
  printf("%ld\\n", mode >= 5 ? depth(mode == 5 ? 500000 : -1) - 499997 : THREE + mode); }`;

const NODE = `const mode = Number(require("fs").readFileSync(0, "utf8")), depth = (n) => (n ? depth(n - 1) + 1 : 0);
while (mode === 2);
if (mode === 3) Buffer.alloc(3e8, 1);
if (mode === 4) throw new Error("no");
console.log(mode >= 5 ? depth(mode === 5 ? 500000 : -1) - 499997 : require("./_three").THREE + mode);`;

const PROGRAMS = {
  TypeScript: ["node", "a.ts", NODE, ["_three.ts", "export const THREE = 3;"], /a\.ts:4/],
  JavaScript: ["node", "a.js", NODE, ["_three.js", "exports.THREE = 3;"], /a\.js:4/],
  C: ["gcc", "a.c", C, ["_three.h", "#define THREE 3"], /Assertion.*a\.c:10/],
  "C++": ["g++", "a.cpp", C, ["_three.h", "#define THREE 3"], /Assertion.*a\.cpp:10/],
  Python: [
    "python3",
    "a.py",
    `from _three import THREE
def depth(n): return depth(n - 1) + 1 if n else 0
mode = int(input())
while mode == 2: pass
if mode == 3: big = b"x" * 300000000
if mode == 4: [][0]
if __name__ == "__main__": print(depth(500000 if mode == 5 else -1) - 499997 if mode >= 5 else THREE + mode)`,
    ["_three.py", "THREE = 3"],
    /^IndexError.*a\.py:6/,
  ],
  Java: [
    "javac",
    "not-main.java",
    `class Other { /* class Decoy { */ } public class Main {
  static long depth(long n) { return n == 0 ? 0 : depth(n - 1) + 1; }
  public static void main(String[] words) throws Exception { int mode = System.in.read() - '0';
    while (mode == 2);
    if (mode == 3) words = new String[300000000];
    if (mode == 4) words[0] = "";
    System.out.println(mode >= 5 ? depth(mode == 5 ? 500000 : -1) - 499997 : _Three.THREE + mode); } }`,
    ["_Three.java", "class _Three { static int THREE = 3; }"],
    /ArrayIndexOutOfBounds.*not-main\.java:6/,
  ],
  Rust: [
    "rustc",
    "a b.rs",
    `mod _three; use std::hint::black_box;
fn depth(n: i64) -> i64 { if n == 0 { 0 } else { black_box(depth(n - 1)) + 1 } }
fn main() { let mut line = String::new(); std::io::stdin().read_line(&mut line).unwrap(); let mode: i64 = line.trim().parse().unwrap();
  while black_box(mode) == 2 {}
  if mode == 3 { black_box(vec![1u8; 300000000]); }
  if mode == 4 { panic!("no way"); }
  println!("{}", if mode >= 5 { depth(if mode == 5 { 500000 } else { -1 }) - 499997 } else { _three::THREE + mode }); }`,
    ["_three.rs", "pub const THREE: i64 = 3;"],
    /no way.*a b\.rs:6/,
  ],
} as const;

describe.for(Object.entries(PROGRAMS))(
  "%s",
  ([, [compiler, file, source, [helper, helperSource], crash]]) => {
    test("gets every verdict, recurses deeply, and is built again when a helper changes", async (context) => {
      needs(context, findProgram(compiler), compiler);
      const broken = file.replace(/.*\./, "broken.");
      const cases = Object.entries(MODES).flatMap(([name, mode]) => [
        [`cases/p/${name}.in`, `${mode}`],
        [`cases/p/${name}.ans`, "3"],
      ]);
      const folder = refilled(
        problem(
          "limits: { time: 10s, memory: 128MiB }",
          { [file]: source, [helper]: helperSource, [broken]: "\n\n}" },
          Object.fromEntries(cases),
        ),
      );
      const result = await folder.json(
        "p --all --case AC --case WA --case MLE --case RE --case deep --case endless",
      );
      const byCase = Object.fromEntries(result.of[file].cases.map((each) => [each.name.slice(6), each]));
      expect(byCase).toMatchObject({
        AC: { verdict: "AC" },
        WA: { verdict: "WA" },
        MLE: { verdict: "MLE" },
        RE: { verdict: "RE", message: expect.stringMatching(crash) },
        deep: { verdict: "AC" },
        // Python and Java keep their stacks where the supervisor cannot tell them from the heap.
        endless: /py|java/.test(file)
          ? { verdict: "MLE" }
          : { message: expect.stringContaining("recursion was too deep") },
      });
      expect(result.of[broken]).toMatchObject({
        verdict: "CE",
        message: expect.stringMatching(/broken\.\w+(:|", line )3/),
      });

      folder.write({
        "problems/p/problem.yaml": "limits: { time: 500ms }",
        [`solutions/p/${helper}`]: helperSource.replace("3", "4"),
      });
      const again = await folder.json(["p", file, "--all", "--case", "AC", "--case", "TLE"]);
      expect(again.of[file].cases).toMatchObject([{ verdict: "WA" }, { verdict: "TLE" }]);
    });
  },
);

test("a solution may be a folder, and a file that is added to it is built too", async (context) => {
  needs(context, findProgram("gcc"), "gcc");
  const main = '#include <stdio.h>\nint three(void);\nint main(void) { printf("%d\\n", three()); }';
  const folder = refilled(
    problem(SAMPLE, {
      "split/z.c": main,
      "split/a.c": "int three(void) { return 3; }",
      "node/index.ts": 'import "./part";',
      "node/part.ts": SUM,
    }),
  );
  expect((await folder.json("p")).verdicts).toEqual({ split: "AC", node: "AC" });
  folder.write({ "solutions/p/split/b.c": "int three(void) { return 4; }" });
  expect((await folder.json("p split")).of.split).toMatchObject({
    verdict: "CE",
    message: expect.stringContaining("three"),
  });
});

test("a missing compiler is named, and stops no other solution", async () => {
  const folder = refilled(problem(SAMPLE, { "sum.ts": SUM, "a.cpp": "int main() {}" }));
  const env = pathWithOnly(folder);
  const result = await folder.json("p", { env });
  expect(result).toMatchObject({ exitCode: 3, verdicts: { "sum.ts": "AC", "a.cpp": "JE" } });
  expect(result.of["a.cpp"].message).toMatch(/needs g\+\+.*\n.*apt install g\+\+/);
  rmSync(folder.path("problems"), { recursive: true });
  const { languages, approximate } = await folder.json("doctor", { env });
  expect([approximate, languages[0].status, languages[3].status]).toEqual([true, "works", "missing"]);
});

test("judge.yaml adds a language, changes flags and scales time", async () => {
  const settings = `languages:
  shell: { extensions: sh, run: "sh {build}/{main}" }
  javascript: { flags: --expose-gc, timeMultiplier: 100 }`;
  const solutions = {
    "a.sh": "read a b; echo $((a + b))",
    "slow.js": `gc(); while (process.cpuUsage().user < 300_000); ${SUM}`,
  };
  const folder = refilled(
    problem(`limits: { time: 100ms }\n${SAMPLE}`, solutions, { "judge.yaml": settings }),
  );
  expect((await folder.json("p")).verdicts).toEqual({ "a.sh": "AC", "slow.js": "AC" });
  expect(
    (await folder.write({ "judge.yaml": "languages:\n  c++: { flags: -O3 }" }).json("p")).error,
  ).toMatchObject({ file: "judge.yaml", line: 2, message: expect.stringContaining("cpp") });
});

test("Java's garbage does not pass for live memory, and its heap may still near the limit", async (context) => {
  needs(context, findProgram("javac"), "javac");
  const source = `public class Main { public static void main(String[] words) throws Exception {
    long[][] live = new long[System.in.read() == 'g' ? 150 : 0][];
    for (int at = 0; at < 20 * live.length; at++) live[at % live.length] = new long[1 << 17];
    if (live.length == 0) live = new long[][] { new long[200 << 17] };
    System.out.println(3); } }`;
  const cases = {
    "cases/p/garbage.in": "g",
    "cases/p/garbage.ans": "3",
    "cases/p/array.in": "a",
    "cases/p/array.ans": "3",
  };
  const folder = refilled(problem("limits: { time: 30s, memory: 256MiB }", { "Main.java": source }, cases));
  expect((await folder.json("p --all")).of["Main.java"].cases).toMatchObject([
    { verdict: "AC" },
    { verdict: "AC" },
  ]);
});
