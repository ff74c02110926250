// What a search saves, validates and reports is what really held.
import { describe, expect, test } from "vitest";
import { FEWEST_ROUNDS, problem, READ, refilledWorkspace, SHELL, UNTIL_FAILURE } from "../support.ts";

const workspace = refilledWorkspace();

const NUMBER = "limits: { time: 10s }\ninput: [{ line: { N: 1..99 } }]\n";
const GROUP = "generated: [{ name: g, count: 2 }]\n";
const ECHO = { "good.sh": "cat", "bad.sh": "echo -1" };
const CHECKER = {
  ...SHELL,
  "problems/p/check.sh": 'read n <"$1"; read m; [ "$n" = "$m" ] && exit 42; exit 43',
};

describe("an output that the checker does not accept is no answer", () => {
  const made = (spec, solutions = {}, others = {}) =>
    workspace(
      problem(
        `${NUMBER}checker: { run: check.sh }\n${spec}`,
        { ...ECHO, ...solutions },
        { ...CHECKER, ...others },
      ),
    );

  test("where a solution is held against itself", async () => {
    const folder = made("");
    expect(await folder.json(`stress p bad --against bad ${UNTIL_FAILURE}`)).toMatchObject({
      exitCode: 1,
      counterexample: { input: "1\n", verdict: "WA", expected: "", answerSaved: false },
      warnings: [expect.stringContaining("has no answer")],
    });
    expect(folder.files("cases/p")).toEqual(["stress-bad.in", "stress-bad.unchecked"]);
    expect((await folder.json("p good")).exitCode).toBe(0);
  });

  test("where the oracle and the solution go wrong alike, and seldom", async () => {
    const seldom = `${READ}console.log(numbers[0] === 70 + 3 ? 0 : numbers[0]);`;
    const folder = made("", { "one.js": seldom, "other.js": seldom });
    expect(await folder.json(`stress p one --against other ${UNTIL_FAILURE}`)).toMatchObject({
      exitCode: 3,
      error: { message: expect.stringMatching(/^other\.js failed on a drawn input: WA[^]*73$/) },
    });
    expect(folder.files("cases")).toEqual([]);
  });

  test.for([
    "cases p --out out",
    "export p --out out",
    "audit p --fix --inputs 100",
    "p good",
    `stress p good ${UNTIL_FAILURE}`,
  ])("where the reference prints it, in %s", async (words) => {
    const folder = made(`reference: bad.sh\n${GROUP}`);
    expect(await folder.json(words)).toMatchObject({
      exitCode: 3,
      error: { message: expect.stringMatching(/^The reference bad\.sh failed on .*: WA/) },
    });
    expect([folder.files("out"), folder.files("cases")]).toEqual([[], []]);
  });

  test.for(["cases p --out out", "export p --out out", `stress p crash --against bad ${UNTIL_FAILURE}`])(
    "where the checker fails on it, in %s",
    async (words) => {
      const spec = words.startsWith("stress") ? "" : `reference: bad.sh\n${GROUP}`;
      const folder = made(spec, { "crash.sh": "exit 1" }, { "problems/p/check.sh": "exit 1" });
      expect((await folder.json(words)).exitCode).toBe(3);
      expect([folder.files("out"), folder.files("cases")]).toEqual([[], []]);
    },
  );
});

describe("a validator", () => {
  const ABSENT = {
    "judge.yaml": 'languages: { absent: { extensions: absent, run: "no-such-runtime {build}/{main}" } }',
    "problems/p/valid.absent": "",
    "problems/p/make.js": "console.log(1, 1 + Math.floor(Math.random() * 9));",
    "cases/p/one.in": "1 5\n",
  };
  const LIST = "input: [{ line: { N: 1..9, a: { length: N, each: 1..9 } } }]\n";
  const made = (spec, validator = "{ run: valid.absent }", others = {}) =>
    workspace(
      problem(
        `reference: a.js\nvalidator: ${validator}\n${spec}`,
        { "a.js": `${READ}console.log(numbers[0]);`, "b.js": `${READ}console.log(numbers[0]);` },
        { ...ABSENT, ...others },
      ),
    );

  test.for([
    ["p", LIST + GROUP],
    ["cases p", "generated: [{ name: g, run: make.js }]"],
    [`stress p b ${UNTIL_FAILURE}`, LIST],
    [`stress p b ${UNTIL_FAILURE}`, "generated: [{ name: g, run: make.js }]"],
    ["stress p b --slowest --inputs 10 --seed 1", LIST],
    ["audit p --fix --inputs 100", LIST],
    ["compare p a b --growth", LIST],
  ])("that cannot run here stops %s from making inputs (%#)", async ([words, spec]) => {
    expect(await made(spec).json(words)).toMatchObject({
      exitCode: 3,
      error: { message: expect.stringMatching(/^The validator cannot run here[^]*no-such-runtime/) },
    });
  });

  test("that cannot run here lets stored cases be judged, with a warning", async () => {
    expect(await made(LIST).json("p")).toMatchObject({
      exitCode: 0,
      warnings: [expect.stringContaining("not checked by problems/p/valid.absent")],
    });
  });

  test("keeps --growth to valid inputs", async () => {
    const small = { "problems/p/small.js": `${READ}process.exit(numbers[0] <= 3 ? 42 : 43);` };
    const { solutions } = await made(LIST, "{ run: small.js }", small).json(
      `compare p a b --growth ${FEWEST_ROUNDS}`,
    );
    expect(solutions[0].growth.points.map(({ size }) => size)).toEqual([1, 2]);
  });

  test("that is given files keeps an audit from blaming the reference for an invalid input", async () => {
    const files = {
      "problems/p/most.txt": "8",
      "problems/p/valid.sh": 'read n; [ "$n" -le "$(cat most.txt)" ] && exit 42; exit 43',
    };
    const spec = `reference: a.sh\ninput: [{ line: { N: 1..12 } }]\nsamples: [{ input: 1 }]
validator: { run: valid.sh, include: most.txt }`;
    const folder = workspace(problem(spec, { "a.sh": 'read n; [ "$n" -le 8 ]' }, { ...SHELL, ...files }));
    expect(await folder.json("audit p --inputs 100")).toMatchObject({ exitCode: 0, faults: [], tried: 8 });
  });
});

describe("--slowest fails, and saves the input,", () => {
  const onSeven = (action) => ({ "a.sh": `read n; [ "$n" = 7 ] && { ${action}; }; echo "$n"` });
  const DIGIT = "limits: { time: 10s, output: 1KiB }\ninput: [{ line: { N: 1..9 } }]\n";

  test.for([
    ["on a crash", "RE", "", "exit 1"],
    ["on a flood", "OLE", "", "seq 9999"],
    ["on what the checker rejects", "WA", "checker: { run: check.sh, answer: false }", "echo 0"],
    ["on what the reference contradicts", "WA", "reference: good.sh", "echo 0"],
  ])("%s", async ([, verdict, spec, action]) => {
    const folder = workspace(problem(DIGIT + spec, { ...ECHO, ...onSeven(action) }, CHECKER));
    expect(await folder.json("stress p a --slowest --inputs 100 --seed 1")).toMatchObject({
      exitCode: 1,
      slowest: { verdict, input: "7\n", savedAs: "cases/p/slowest-a.in" },
    });
    expect((await folder.json("p a good")).verdicts).toEqual({ "a.sh": verdict, "good.sh": "AC" });
  });

  test("on a crash that only the small inputs with counters meet", async () => {
    const spec = "input: [{ line: { N: 1..1e5 } }, { list: { length: N, each: 1..9 } }]";
    const source = `${READ}if (numbers[0] > 16 && numbers[0] < 64 && numbers[0] !== 32) null.a;
      if (numbers[0] === 200) null.a;`;
    const folder = workspace(problem(spec, { "a.js": source }));
    const { exitCode, stdout } = await folder.judge("stress p a --slowest --inputs 3000 --seed 1");
    expect([exitCode, stdout]).toEqual([1, expect.stringMatching(/a\.js: RE[^]*TypeError[^]*slowest-a\.in/)]);
  });
});

test("--slowest goes on without a reference that fails, and says so", async () => {
  const folder = workspace(problem(`${NUMBER}reference: crash.sh`, { ...ECHO, "crash.sh": "exit 1" }, SHELL));
  expect(await folder.json("stress p good --slowest --inputs 10 --seed 1")).toMatchObject({
    exitCode: 0,
    outputsChecked: 0,
    warnings: [expect.stringContaining("outputs are not checked")],
  });
});

describe("the figures of a hunt", () => {
  const hunt = (spec, others = {}) => {
    const solutions = { "a.js": "console.log(1);", "b.js": "console.log(1);" };
    return workspace(problem(`reference: a.js\n${spec}`, solutions, others)).json(
      "stress p b --inputs 200 --seed 1",
    );
  };

  test("have the sizes that were drawn, where the least is above every small cap", async () => {
    const { sizes, tried } = await hunt(
      "input: [{ line: { N: 50..50 } }, { list: { length: N, each: 1..9 } }]",
    );
    expect(sizes).toEqual([{ upTo: 50, tried }]);
  });

  test("have no size that the validator rejects", async () => {
    const spec =
      "input: [{ line: { N: 1..9 } }, { list: { length: N, each: 1..9 } }]\nvalidator: { run: v.js }";
    const result = await hunt(spec, { "problems/p/v.js": `${READ}process.exit(numbers[0] < 2 ? 42 : 43);` });
    expect(result).toMatchObject({
      sizes: [{ upTo: 1, tried: result.tried }],
      reachedBounds: false,
      largestBytes: 4,
    });
    // There are only nine valid inputs.
    expect([result.tried - result.repeats <= 9, result.invalid > 0]).toEqual([true, true]);
  });

  test("count bytes, and not characters", async () => {
    const generator = { "problems/p/g.js": 'console.log("éé", Math.floor(Math.random() * 10));' };
    expect((await hunt("generated: [{ name: g, run: g.js }]", generator)).largestBytes).toBe(7);
  });
});
