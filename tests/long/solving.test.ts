// These things spare a solver typing: paths, pasted samples, templates, a brute force, and one hunt for all.
import { describe, expect, test } from "vitest";
import { findProgram } from "../../judge/exec/machine.ts";
import {
  FEWEST_ROUNDS,
  needs,
  needsPrograms,
  problem,
  READ,
  refilledWorkspace,
  SAMPLE,
  SHELL,
  SUM,
  UNTIL_FAILURE,
  workspaces,
} from "../support.ts";
import { onTerminal } from "../terminal.ts";

const workspace = refilledWorkspace();
const fresh = workspaces();
const ADD = "read a b; echo $((a + b))";

describe("a problem is named", () => {
  const folder = fresh({
    ...problem(
      `reference: a\n${SAMPLE}input: [{ line: { a: 1..9, b: 1..9 } }]`,
      { "a.sh": `${ADD} # _helper`, "b/main.sh": ADD, "_helper.sh": "", "_draft.sh": ADD },
      SHELL,
    ),
    "cases/p/one.in": "1 1",
    "problems/q/problem.yaml": SAMPLE,
    "solutions/q/c.sh": ADD,
    "elsewhere/d.sh": ADD,
  });
  const from = (cwd, words, options = {}) => folder.json(words, { cwd: folder.path(cwd), ...options });

  test.for([
    [".", "solutions/p/a.sh", "p a.sh"],
    [".", "solutions/p/b/main.sh", "p b"],
    [".", "solutions/p/_helper.sh", "p a.sh b"],
    [".", "solutions/p/_draft.sh", "p _draft.sh"],
    [".", "solutions/p/", "p a.sh b"],
    [".", "problems/q/problem.yaml", "q c.sh"],
    [".", "--input cases/p/one.in", "p a.sh b"],
    [".", "elsewhere/d.sh solutions/q/c.sh", "q d.sh c.sh"],
    ["solutions/p", "--all", "p a.sh b"],
    ["solutions/p", "run a", "p a.sh"],
    ["solutions/p", "q", "q c.sh"],
    ["solutions/p", "../q/c.sh", "q c.sh"],
    ["solutions/p/b", ".", "p b"],
    ["cases/p", "../../elsewhere/d.sh", "p d.sh"],
  ])("from %s by %s", async ([cwd, words, judged]) => {
    const { problem: id, verdicts } = await from(cwd, words);
    expect([id, ...Object.keys(verdicts)].join(" ")).toBe(judged);
  });

  test("by the current folder alone", async () => {
    expect((await folder.judge([], { cwd: folder.path("solutions/q") })).stdout).toContain("✓ AC  c.sh");
  });

  test("by a path from outside its workspace", async () => {
    const { problem: id } = await folder.json([folder.path("solutions/q/c.sh")], { cwd: fresh().root });
    expect(id).toBe("q");
  });

  test.for([
    "cases",
    "stress b --inputs 5 --seed 1",
    `compare a b ${FEWEST_ROUNDS}`,
    "audit --inputs 5",
    "bundle a",
    "export --out ../../package",
  ])("by the current folder in %s", async (words) =>
    expect(await from("problems/p", words)).toMatchObject({ exitCode: 0, problem: "p" }),
  );

  test("by a case, which is then the one to judge", async () => {
    const { solutions } = await from("solutions/p", "a ../../cases/p/one.in");
    expect(solutions).toMatchObject([{ name: "a.sh", cases: [{ name: "cases/one" }] }]);
  });

  test("by a source that add does not take for a case", async () => {
    const { added } = await from(".", "add solutions/p/a.sh", { input: "4 5\n" });
    expect(folder.read(added[0].file)).toBe("4 5\n");
  });

  test("by no folder in a bare run, which judges every problem", async () => {
    for (const words of ["run", "--root ../.."])
      expect((await from("solutions/q", words)).problems).toHaveLength(2);
  });

  test.for(["elsewhere/d.sh", "stress elsewhere/d.sh", "audit elsewhere", "add"])(
    "or %s is an error that lists the problems",
    async (words) => {
      expect(await from(".", words)).toMatchObject({
        exitCode: 2,
        error: { message: expect.stringContaining("p, q") },
      });
    },
  );
});

describe("a pasted sample", () => {
  const stored = (folder) => folder.files("cases/p").map((file) => folder.read(`cases/p/${file}`));

  test.for([
    ["1 2\n---\n3\n", " --answer -", ["3\n", "1 2\n"]],
    ["1 2\r\n\r\n3", " --answer -", ["3\n", "1 2\n"]],
    ["Examples\nInputCopy\n1 2\nOutputCopy\n3\nNote\nIt adds.\n", "", ["3\n", "1 2\n"]],
    [
      "Sample Input 1\nCopy\n1 2\nSample Output 1\nCopy\n3\n\nSample Input 2\n 2 2\nSample Output 2\n4\n",
      "",
      ["3\n", "1 2\n", "4\n", " 2 2\n"],
    ],
    ["入力例 1\nCopy\n1 2\n出力例 1\nCopy\n3\n", "", ["3\n", "1 2\n"]],
    [
      "Sample Input 1Copy\n\nCopy\n1 2\n\nSample Output 1Copy\n\nCopy\n3\n\nThe sum is 3.\n",
      "",
      ["3\n", "1 2\n"],
    ],
    ["Sample Input 1Copy\nCopy\n1 2\n---\n3\n", " --answer -", ["3\n", "1 2\n"]],
    ["Input\n1 2\nOutput\n4\nExpected\n3\n", "", ["3\n", "1 2\n"]],
    ["Example 1:\n\nInput: 1 2\nOutput: 3\nExplanation: 1 + 2\nis 3\n", "", ["3\n", "1 2\n"]],
  ] as const)("%j is stored with its answer", async ([input, flags, files]) => {
    const folder = workspace(problem("", { "a.sh": ADD }, SHELL));
    await folder.judge(`add p${flags}`, { input });
    expect(stored(folder)).toEqual(files);
    expect(await folder.json("p")).toMatchObject({
      exitCode: 0,
      solutions: [{ cases: { 0: { checked: true } } }],
    });
  });

  test("is not split where it may be all input, and is refused where its border is unclear", async () => {
    const folder = workspace(problem("reference: a", { "a.sh": ADD }, SHELL));
    expect(await folder.json("add p --answer -", { input: "1 2\n---\n---\n3\n" })).toMatchObject({
      exitCode: 2,
      error: { message: expect.stringContaining("---") },
    });
    await folder.judge("add p", { input: "1 2\n---\n3\n" });
    await folder.judge("add p", { input: "input\n5\noutput\n7\n" });
    expect(stored(folder)).toEqual(["1 2\n---\n3\n", "input\n5\noutput\n7\n"]);
  });

  test("keeps a word that is no heading, and warns of words that may be no answer", async () => {
    const folder = workspace(problem("", { "a.sh": ADD }, SHELL));
    const { warnings } = await folder.json("add p", { input: "Input\n1\nOutput\nnote\n\nThat is why.\n" });
    expect(stored(folder)[0]).toBe("note\n\nThat is why.\n");
    expect(warnings).toEqual([expect.stringContaining("empty line")]);
  });

  test("that stood side by side is split where the described input ends", async () => {
    const yaml = "input: [{ line: { N: 1..9 } }, { list: { length: N, each: 1..9 } }]";
    const folder = workspace(problem(yaml, { "a.sh": ADD }, SHELL));
    await folder.judge("add p", { input: "Sample 1:\nInput\nOutput\n2\n1 2\n3\n4\n" });
    expect(stored(folder)).toEqual(["3\n4\n", "2\n1 2\n"]);
  });

  test("loses the headings of an answer that is pasted by itself, and says what else it left out", async () => {
    const folder = workspace(problem("", { "a.sh": ADD }, { ...SHELL, "a.in": "1 2\n" }));
    const input = "Sample Output 1Copy\nCopy\n3\nThe sum is 3.\n";
    const { warnings } = await folder.json("add p a.in --answer -", { input });
    expect(stored(folder)).toEqual(["3\n", "1 2\n"]);
    expect(warnings).toEqual([expect.stringContaining('"The sum is 3."')]);
  });

  test("is asked for in two parts on a terminal", async (context) => {
    needs(context, findProgram("python3"), "python3");
    const folder = workspace(problem("", { "a.sh": ADD }, SHELL));
    await onTerminal(folder, "add p", [
      ["the input", "1 2\n\x04"],
      ["its answer", "3\n\x04"],
    ]);
    expect(stored(folder)).toEqual(["3\n", "1 2\n"]);
  });

  test("with no answer stops no run, and is checked once there is a reference", async () => {
    const folder = workspace(problem(SAMPLE, { "a.sh": ADD, "three.sh": "echo 3" }, SHELL));
    await folder.judge("add p", { input: "5 5\n" });
    const before = await folder.json("p");
    expect([before.exitCode, before.warnings]).toEqual([0, []]);
    expect(before.of["three.sh"].cases[1]).toMatchObject({ verdict: "AC", checked: false, limitsOnly: true });
    folder.write({ "problems/p/problem.yaml": `reference: a\n${SAMPLE}` });
    expect((await folder.json("p")).verdicts).toEqual({ "a.sh": "AC", "three.sh": "WA" });
  });
});

describe("a brute force as the reference", () => {
  const slowAbove = (most) => `read a b; while [ $a -gt ${most} ]; do :; done; echo $((a + b))`;
  const spec = (checked, more = "") =>
    `reference: brute\ninput: [{ line: { a: 1..1000, b: 1..9 } }]\n${more}generated:
  - { name: small, count: 2, with: { a: 1..9 } }
  - { name: max, with: { a: 1000 }, checked: ${checked} }`;
  const solutions = {
    "brute.sh": slowAbove(99),
    "fast.sh": ADD,
    "crash.sh": `${ADD}; [ $a -lt 1000 ]`,
    "slow.sh": slowAbove(999),
    "wrong.sh": "echo 0",
  };

  test("answers the small cases, while the large ones judge time and crashes", async () => {
    const folder = workspace(
      problem(spec(false, "expect: { crash: RE, slow: TLE, wrong: WA }\n"), solutions, SHELL),
    );
    const { exitCode, of } = await folder.json("p");
    expect(exitCode).toBe(0);
    expect(of["fast.sh"].cases.map(({ verdict, checked }) => `${verdict} ${checked}`)).toEqual([
      "AC true",
      "AC true",
      "AC false",
    ]);
    expect((await folder.judge("p fast")).stdout).toContain("On 1 of 3 cases, the output was not checked");
    expect(await folder.json("p brute")).toMatchObject({ exitCode: 1, verdicts: { "brute.sh": "TLE" } });
    expect((await folder.json("export p --out package")).error.message).toContain(
      "generated/max-1 has no answer",
    );
    expect((await folder.judge(`compare p fast ${FEWEST_ROUNDS}`)).stdout).toContain(
      "the output was not checked",
    );
  });

  test("is not excused where it hangs on a small input, or crashes on a large one", async () => {
    const hangs = "read a b; while [ $a = 7 ]; do :; done; echo $((a + b))";
    const folder = workspace(problem(spec(false), { "brute.sh": hangs, "fast.sh": ADD }, SHELL));
    expect(await folder.json(`stress p fast ${UNTIL_FAILURE}`)).toMatchObject({
      exitCode: 3,
      error: { message: expect.stringMatching(/brute\.sh failed[^]*TLE[^]*\n {2}7 \d$/) },
    });
    folder.write({ "solutions/p/brute.sh": solutions["crash.sh"] });
    expect((await folder.json("p")).of["brute.sh"]).toMatchObject({ verdict: "RE", ok: false });
  });

  test("is audited on what it can answer", async () => {
    const brute = `${READ}while (numbers[0] > 99);\nconsole.log(numbers[0] + numbers[1]);`;
    const folder = workspace(
      problem(spec(false, "limits: { time: 500ms }\nsamples: [{ input: 50 1, output: 51 }]\n"), {
        "brute.js": brute,
        "fast.js": SUM,
      }),
    );
    const { error, faults, killed } = await folder.json("audit p --inputs 100");
    expect({ error, faults }).toEqual({ faults: [] });
    expect(killed).toBeGreaterThan(0);
  });

  test("is an error that offers checked: false, where a group needs its answers", async () => {
    const { exitCode, error } = await workspace(problem(spec(true), solutions, SHELL)).json("p fast");
    expect([exitCode, error.message]).toEqual([
      3,
      expect.stringContaining("checked: false in problems/p/problem.yaml:5"),
    ]);
  });

  test("keeps a hunt small or ends it, and stops no run on the slowest input", async () => {
    const folder = workspace(problem(spec(false), solutions, SHELL));
    expect(await folder.judge("stress p fast --inputs 100 --seed 1")).toMatchObject({
      exitCode: 0,
      stdout: expect.stringContaining("on 100 inputs"),
      stderr: expect.stringMatching(/^(?![^]*The hunt ended)[^]*keeps to a=1\.\.9/),
    });
    expect(await folder.json(`stress p fast --with a=1..100 ${UNTIL_FAILURE}`)).toMatchObject({
      exitCode: 0,
      outgrewOracle: true,
      warnings: [expect.stringContaining("--with")],
    });
    expect((await folder.json("stress p slow --slowest --inputs 100 --seed 1")).slowest.savedAs).toBe(
      "cases/p/slowest-slow.in",
    );
    expect(await folder.json("stress p brute --slowest --inputs 10 --seed 1 --with a=500")).toMatchObject({
      exitCode: 1,
      slowest: { verdict: "TLE", input: expect.stringMatching(/^500 /) },
    });
    expect((await folder.json("p fast slow")).verdicts).toEqual({ "fast.sh": "AC", "slow.sh": "TLE" });
  });
});

describe("stress", () => {
  const wrongIf = (condition) => `${READ}const [a, b] = numbers;\nconsole.log(${condition} ? 0 : a + b);`;
  const files = problem(
    "reference: sum\ninput: [{ line: { a: 1..100, b: 1..100 } }]\nsubtasks: [{ name: low, points: 1, with: { a: 1..50 } }]\nexpect: { known: WA }",
    {
      "sum.ts": SUM,
      "broken.js": "(",
      "high.js": wrongIf("a > 50"),
      "known.js": wrongIf("true"),
      "right.js": wrongIf("false"),
      "tie.js": wrongIf("a === 2 * b"),
    },
  );

  test("tries all that should get AC, though one cannot be built", async () => {
    const { exitCode, solutions } = await workspace(files).json("stress p --inputs 2000 --seed 1 --no-save");
    expect([exitCode, solutions]).toMatchObject([
      2,
      [
        { solution: "broken.js", ok: false, error: { message: expect.stringContaining("cannot be built") } },
        { solution: "high.js", ok: false, counterexample: { input: "51 1\n" } },
        { solution: "right.js", ok: true, tried: 2000 },
        { solution: "tie.js", ok: false, counterexample: { input: "2 1\n" } },
      ],
    ]);
  });

  test("finds for each of several what a hunt of its own does", async () => {
    const folder = workspace(files);
    const hunt = (names) => folder.json(`stress p ${names} ${UNTIL_FAILURE} --no-save`);
    const { exitCode, solutions } = await hunt("high tie");
    expect(solutions).toMatchObject([
      { solution: "high.js", ok: false },
      { solution: "tie.js", ok: false },
    ]);
    const found = solutions.map(({ counterexample }) => counterexample);
    expect([exitCode, found.map(({ input }) => input)]).toEqual([1, ["51 1\n", "2 1\n"]]);
    expect(found).toEqual([(await hunt("high")).counterexample, (await hunt("tie")).counterexample]);
  });

  test("keeps to --with and --subtask, in drawing and in shrinking", async () => {
    const folder = workspace(files);
    const within = (flags) => folder.json(`stress p high --inputs 200 --seed 1 --no-save ${flags}`);
    expect((await within("--with a=70..80 --with b=5..9")).counterexample.input).toBe("70 5\n");
    // The same budget finds the failure where the bounds allow it.
    expect((await within("--with b=1..100")).counterexample.input).toBe("51 1\n");
    expect(await within("--subtask low")).toMatchObject({ exitCode: 0, tried: 200, counterexample: null });
    expect((await folder.judge(`stress p high --no-save --with a=70 ${UNTIL_FAILURE}`)).stdout).toContain(
      "--with 'a=70' ",
    );
    for (const [flags, advice] of [
      ["--with c=1", 'called "c"'],
      ["--with a=0..5", "outside 1..100"],
      ["--with a", "N=1..8"],
      ["--subtask lwo", '"low"'],
    ])
      expect(await within(flags)).toMatchObject({
        exitCode: 2,
        error: { message: expect.stringContaining(advice) },
      });
  });
});

describe("new", () => {
  test.for(["javascript", "c", "py"])(
    "writes an example in %s that passes, or a blank problem that builds",
    async (language, context) => {
      needsPrograms(context, ...({ c: ["gcc"], py: ["python3"] }[language] ?? []));
      const folder = workspace();
      await folder.judge(`new a --language ${language}`);
      await folder.judge(`new b --blank --language ${language}`);
      expect(await folder.json("a --case sample")).toMatchObject({
        exitCode: 0,
        solutions: [{ verdict: "AC" }],
      });
      expect((await folder.json("b")).error.message).toContain("has no cases");
      expect((await folder.json("b --input -", { input: "1\n" })).solutions[0].verdict).toBe("SKIP");
    },
  );

  test("starts from the user's own template, and names one that is missing", async () => {
    const folder = workspace({
      "judge.yaml": "languages: { cpp: { template: my.cpp }, c: { template: gone.c } }",
      "my.cpp": "// mine\n",
      "problems/.keep": "",
    });
    await folder.judge("new a --language cpp");
    expect(folder.read("solutions/a/main.cpp")).toBe("// mine\n");
    expect((await folder.json("new b --language c")).error.message).toContain("gone.c");
    expect(folder.files("problems/b")).toEqual([]);
  });
});
