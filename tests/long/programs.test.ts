// These tests cover checkers, interactors and subtasks.
// Shell scripts stand in where many runs are needed: they start in a millisecond.
import { beforeAll, describe, expect, test } from "vitest";
import {
  needs,
  problem,
  refilledWorkspace,
  repeats,
  SAMPLE,
  SHELL,
  UNTIL_FAILURE,
  workspaces,
} from "../support.ts";

const workspace = workspaces();
const refilled = refilledWorkspace();
const saying = (words) => Object.fromEntries(words.map((word) => [`${word}.sh`, `echo ${word}`]));

describe("the examples", () => {
  const folder = workspace().copy(["problems", "solutions"], "docs/examples");

  test("get the verdicts and scores that are expected of them", async () => {
    const { exitCode, problems } = await folder.json("run");
    const [pairs, route] = ["pairs", "route"].map((id) => problems.find((each) => each.problem === id));
    expect(exitCode).toBe(0);
    expect(pairs.solutions.map(({ score }) => score)).toEqual([100, 30, 20]);
    expect(route.solutions.at(-1).message).toBe("4 moves, where the answer has 2");
  });

  test("can be stressed, through their checker or interactor", async () => {
    expect(
      (await folder.json(`stress route detour --no-save ${UNTIL_FAILURE}`)).counterexample,
    ).toMatchObject({
      input: "4\n1 1\n",
      verdict: "WA",
    });
    expect(
      (
        await folder.json(`stress guess counts-up --no-save ${UNTIL_FAILURE}`)
      ).counterexample.evidence.dialogue.slice(-2),
    ).toEqual(["> higher", "< 11"]);
  });
});

test("a checker in the ICPC protocol rules, scores, and is blamed for its own faults", async () => {
  const checker = `read word; case $word in
  right) [ "$(cat $1) $(cat $2) $4" = "1 2 3 extra" ] && exit 42;;
  half) echo 0.5 > $3/score_multiplier.txt; exit 42;;
  wrong) echo "not so" > $3judgemessage.txt; exit 43;;
  zero) exit 0;; crash) kill -SEGV $$;; hang) while :; do :; done;; flood) yes;;
  esac`;
  const words = ["right", "half", "wrong", "zero", "crash", "hang", "flood"];
  const result = await refilled(
    problem(`checker: { run: c.sh, args: [extra] }\n${SAMPLE}`, saying(words), {
      ...SHELL,
      "problems/p/c.sh": checker,
    }),
  ).json("p");
  expect(words.map((word) => result.verdicts[`${word}.sh`]).join(" ")).toBe("AC AC WA JE JE JE JE");
  expect([result.exitCode, result.of["half.sh"].score, result.of["wrong.sh"].message]).toEqual([
    3,
    50,
    "not so",
  ]);
});

test("a checker in testlib's protocol does too, and an uncaught error is no wrong answer", async () => {
  const checker = `const word = require("fs").readFileSync(process.argv[3], "utf8").trim();
  console.error(word === "points" ? "points 0.25" : "said " + word);
  process.exit({ right: 0, wrong: 1, form: 2, fail: 3, points: 7 }[word] ?? null.a);`;
  const words = ["right", "wrong", "form", "fail", "points", "throws"];
  const result = await refilled(
    problem(`checker: { run: c.js, protocol: testlib }\n${SAMPLE}`, saying(words), {
      ...SHELL,
      "problems/p/c.js": checker,
    }),
  ).json("p");
  expect(words.map((word) => result.verdicts[`${word}.sh`]).join(" ")).toBe("AC WA WA JE AC JE");
  expect([result.of["points.sh"].score, result.of["wrong.sh"].message]).toEqual([25, "said wrong"]);
});

describe("an interactive run", () => {
  const interactor = `echo go; read word || exit 43
  case $word in
  right) exit 42;; late-right) read rest; echo bye; exit 42;; late-wrong) read rest; exit 43;;
  crash) exit 1;; flood) yes;; hang) sleep 99;; think) sleep 1; echo done; exit 42;; *) exit 43;;
  esac`;
  const ORDERINGS = {
    "the interactor accepts, then the solution ends": [
      "read go; echo right; read end; echo more; exit 0",
      "AC",
    ],
    "the solution ends, then the interactor accepts": ["echo late-right", "AC"],
    "the interactor accepts, then the solution crashes": ["read go; echo right; read end; exit 1", "RE"],
    "the interactor rejects, then the solution reads on": ["read go; echo wrong; read more || exit 1", "WA"],
    "the interactor rejects, then the solution writes on": [
      "echo wrong; head -c 200000 /dev/zero; exit 1",
      "WA",
    ],
    "the solution is wrong and crashes at once": ["echo wrong; exit 1", "WA"],
    "the solution ends, then the interactor rejects": ["echo late-wrong", "WA"],
    "the solution ends without a word": ["exit 0", "WA"],
    "the solution crashes without a word": ["exit 1", "RE"],
    "the interactor crashes": ["echo crash; read more || exit 1", "JE"],
  };
  const files = (solutions, count) => {
    const cases = Array.from({ length: count }, (_, index) => [`cases/p/${index}.in`, `${index}`]);
    return problem("limits: { time: 2s }\ninteractor: { run: i.sh }", solutions, {
      ...SHELL,
      "problems/p/i.sh": interactor,
      ...Object.fromEntries(cases),
    });
  };

  describe("in which", () => {
    const RUNS = repeats(100);
    let judged;
    beforeAll(async () => {
      const solutions = Object.entries(ORDERINGS).map(([name, [source]]) => [`${name}.sh`, source]);
      judged = await refilled(files(Object.fromEntries(solutions), RUNS)).json(
        "p --all --jobs 16 --sandbox off",
      );
    });

    test.for(Object.entries(ORDERINGS))("%s always has the same verdict", ([name, [, verdict]]) => {
      expect(judged.of[`${name}.sh`].cases.map((result) => result.verdict)).toEqual(
        Array(RUNS).fill(verdict),
      );
    });
  });

  test("tells waiting on both sides from a slow or hung interactor", async () => {
    const solutions = {
      "waits.sh": "read go; read more",
      "patient.sh": "read go; echo think; read done",
      "stood-up.sh": "read go; echo hang; read more",
    };
    const { of, verdicts } = await refilled(files(solutions, 1)).json("p --jobs 4");
    expect(verdicts).toEqual({
      "waits.sh": "TLE",
      "patient.sh": "AC",
      "stood-up.sh": "JE",
    });
    expect(of["waits.sh"].message).toContain("Flush");
    expect(of["waits.sh"].cases[0].evidence.dialogue).toEqual(["> go"]);
  });

  test("blames an interactor that floods, whatever the solution does meanwhile", async () => {
    const solutions = {
      "ends.sh": "echo flood",
      "waits.sh": "echo flood; sleep 1",
      "reads-on.sh": "echo flood; cat >/dev/null",
    };
    const { of } = await refilled(files(solutions, 1)).json("p --jobs 3");
    for (const name of Object.keys(solutions))
      expect(of[name]).toMatchObject({
        verdict: "JE",
        message: expect.stringContaining("flooded its output"),
      });
  });

  test("does not take a long message, or a slow end, for a flood", async () => {
    const partner =
      "head -c 300000 /dev/zero; sleep 3; echo bye; read word; [ $word = right ] && exit 42; exit 43";
    const solutions = { "right.sh": "echo right", "crash.sh": "echo right; exit 1" };
    const { verdicts } = await refilled({ ...files(solutions, 1), "problems/p/i.sh": partner }).json("p");
    expect(verdicts).toEqual({ "right.sh": "AC", "crash.sh": "RE" });
  });

  test.for([
    [
      "the interactor",
      "echo 1; echo 2; exec >&-; read sum; [ $sum = 3 ] && exit 42; exit 43",
      "awk '{ s += $1 } END { print s }'",
    ],
    ["the solution", "cat >/dev/null; echo done; exit 42", "echo 1; exec >&-; read word; [ $word = done ]"],
  ])("shows the end of the input as soon as %s closes its output", async ([, partner, solution], context) => {
    needs(context, process.platform === "linux", "Linux");
    const folder = refilled({ ...files({ "a.sh": solution }, 1), "problems/p/i.sh": partner });
    expect((await folder.json("p")).verdicts).toEqual({ "a.sh": "AC" });
  });
});

describe("subtasks", () => {
  const cases = Object.fromEntries(
    [1, 2, 3, 4, 5].flatMap((n) => [
      [`cases/p/${n}.in`, `${n}`],
      [`cases/p/${n}.ans`, "ok"],
    ]),
  );
  const failingOn = (n) => `read n; [ $n = ${n} ] || echo ok`;
  const INPUT = "input: [{ line: { n: 1..5 } }]\nsubtasks:\n";
  const folder = workspace(
    problem("", { "a.sh": failingOn(1), "b.sh": failingOn(3) }, { ...SHELL, ...cases }),
  );
  const judged = (spec, flags = "") =>
    folder.write({ "problems/p/problem.yaml": INPUT + spec }).json(`p${flags}`);

  test("are all or nothing, or summed, and wait for those that they need", async () => {
    const spec = `  - { name: low, points: 10, with: { n: 1..2 } }
  - { name: each, points: 60, cases: [3, 4], scoring: sum }
  - { name: top, points: 30, cases: 5, needs: low }
expect: { a: { score: 60 }, b: { verdict: WA, score: 80..90 } }`;
    for (const flags of [" --jobs 1", " --jobs 8 --no-cache"]) {
      const { of, exitCode } = await judged(spec, flags);
      expect(of).toMatchObject({
        "a.sh": { score: 60, ok: true, verdict: "WA" },
        "b.sh": { score: 70, ok: false },
      });
      expect([exitCode, of["a.sh"].cases.map(({ verdict }) => verdict).join(" ")]).toEqual([
        1,
        "WA SKIP AC AC SKIP",
      ]);
    }
  });

  test.for([
    ["  - { name: a, points: 1, cases: none }", 3, "has no cases"],
    [
      "  - { name: a, points: 1, cases: 1 }\n  - { name: b, points: 1, cases: 3, with: { n: 1..2 } }",
      4,
      "cases/3 is outside the bounds",
    ],
    [
      "  - { name: a, points: 1, cases: 1, needs: b }\n  - { name: b, points: 1, cases: 1, needs: a }",
      3,
      "a → b → a",
    ],
  ])("%j is an error at line %i", async ([spec, line, message]) => {
    expect(await judged(spec)).toMatchObject({
      exitCode: 2,
      error: { line, message: expect.stringContaining(message as string) },
    });
  });
});
