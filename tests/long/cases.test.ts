import { describe, expect, test } from "vitest";
import { zip } from "../exchange-support.ts";
import { problem, READ, refilledWorkspace, SAMPLE, SUM, utf16, workspaces } from "../support.ts";

const workspace = workspaces();
const refilled = refilledWorkspace();
const SPEC = `reference: sum.ts\ninput:\n  - line: { a: 0..99, b: 0..99 }\n${SAMPLE}`;
const SOLUTIONS = { "sum.ts": SUM, "small.ts": `${READ} console.log((numbers[0] + numbers[1]) % 100);` };

describe("judge add", () => {
  test("stores a pasted case clean, and shows the reference's answer and what it catches", async () => {
    const folder = refilled(problem(SPEC, SOLUTIONS));
    const { stdout, exitCode } = await folder.judge("add p", { input: utf16("60 70 \r\n\r\n") });
    expect(exitCode).toBe(0);
    expect(stdout).toMatch(/answer +130 .*\n +catches +small\.ts \(WA\)/);
    expect(folder.files("cases/p")).toEqual(["added-1.in"]);
    expect(folder.read("cases/p/added-1.in")).toBe("60 70\n");
    expect((await folder.json("add p", { input: "60 70" })).added).toMatchObject([
      { name: "cases/added-2", duplicateOf: "cases/added-1" },
    ]);
  });

  test("pairs files in folders and zips, and lists what is left", async () => {
    const folder = refilled(
      problem(SPEC, SOLUTIONS, {
        "more/input1.txt": "1 1",
        "more/output1.txt": "2",
        "more/output7.txt": "0",
        "a.zip": zip({ "t/in/é.txt": "2 2", "t/out/é.txt": "4\r\n", "__MACOSX/t/._x": "" }),
      }),
    );
    expect(await folder.json("add p more a.zip")).toMatchObject({
      exitCode: 0,
      unpaired: ["more/output7.txt"],
    });
    expect(folder.files("cases/p")).toEqual(["1.ans", "1.in", "é.ans", "é.in"]);
    expect(folder.read("cases/p/é.ans")).toBe("4\n");
  });

  test("keeps an answer that contradicts the reference, and names both ways out", async () => {
    const folder = refilled(problem(SPEC, SOLUTIONS, { "five.txt": "5" }));
    const { exitCode, error } = await folder.json("add p --name odd --answer five.txt", { input: "2 2" });
    expect(exitCode).toBe(3);
    expect(error.message).toContain("Mend the reference, or mend or delete the answer in cases/p/odd.ans");
    expect(folder.read("cases/p/odd.ans")).toBe("5\n");
  });

  describe("stores nothing when given", () => {
    const bomb = Buffer.from(zip({ "1.in": "1 1" }));
    bomb.writeUInt32LE(0xf0000000, bomb.indexOf("PK\x01\x02", 0, "latin1") + 24);
    const files = {
      "cases/p/old.in": "7 7\n",
      "mixed/1.in": "1 1",
      "mixed/2.in": "1 100",
      "out.zip": zip({ "1.in": "1 1", "../../2.in": "1 1" }),
      "bomb.zip": bomb,
      "cut.zip": bomb.subarray(0, 20),
    };
    const folder = workspace(problem(SPEC, SOLUTIONS, files));

    test.for([
      ["add p", "1 100", "line 1, column 3: b is 100; allowed: 0..99"],
      ["add p", " \n", "empty"],
      ["add p --name OLD", "1 1", "already"],
      ["add p --name ../escape", "1 1", "cannot name a case"],
      ["add p mixed", "", "mixed/2.in"],
      ["add p missing", "", "no file or folder"],
      ["add p out.zip", "", "../../2.in points outside"],
      ["add p bomb.zip", "", "past the limit of 1 GiB"],
      ["add p cut.zip", "", "refused as a zip"],
    ])("%s with %j", async ([words, input, message]) => {
      const { exitCode, stderr } = await folder.judge(words, { input });
      expect([exitCode, stderr]).toEqual([2, expect.stringContaining(message)]);
      expect(folder.files("cases")).toEqual(["p/old.in"]);
      expect(folder.read("cases/p/old.in")).toBe("7 7\n");
    });
  });
});

describe("validation", () => {
  test("points at the sample's own line in the spec", async () => {
    const spec =
      "input:\n  - line: { a: 1..2 }\n  - line: { b: 1..2 }\nsamples:\n  - input: |\n      1\n      3\n    output: 4";
    expect((await refilled(problem(spec)).json("p")).error).toMatchObject({
      file: "problems/p/problem.yaml",
      line: 7,
      message: expect.stringContaining("sample/1 is not a valid input at line 2, column 1"),
    });
  });

  test("covers what a generator prints", async () => {
    const folder = refilled(
      problem(`${SPEC}generated: [{ name: g, run: g.ts }]`, undefined, {
        "problems/p/g.ts": "console.log(1)",
      }),
    );
    expect(await folder.json("p")).toMatchObject({
      exitCode: 2,
      error: { message: expect.stringContaining("generated/g-1") },
    });
  });

  test("asks a validator program too, and blames it if it crashes", async () => {
    const validator = `${READ} if (numbers[0] === 0) null.a; if (numbers[0] > numbers[1]) console.error("a is above b"); process.exit(numbers[0] > numbers[1] ? 43 : 42);`;
    const folder = refilled(
      problem(`${SPEC}validator: { run: v.ts }`, undefined, { "problems/p/v.ts": validator }),
    );
    expect((await folder.json("p")).exitCode).toBe(0);
    expect(await folder.write({ "cases/p/a.in": "2 1" }).json("p")).toMatchObject({
      exitCode: 2,
      error: { file: "cases/p/a.in", message: expect.stringContaining("a is above b") },
    });
    expect(await folder.write({ "cases/p/a.in": "0 1" }).json("p")).toMatchObject({
      exitCode: 3,
      error: { file: "problems/p/v.ts" },
    });
  });

  test("hands the solution the clean text", async () => {
    const echo = 'console.log(JSON.stringify(require("fs").readFileSync(0, "utf8")))';
    const folder = refilled(
      problem(
        "input: [{ line: { a: 1..2 } }]",
        { "echo.ts": echo },
        { "cases/p/a.in": "1  \r\n\r\n", "cases/p/a.ans": '"1\\n"' },
      ),
    );
    expect((await folder.json("p")).verdicts).toEqual({ "echo.ts": "AC" });
  });
});

test("bounds that cannot be met are an error at the group's line", async () => {
  const spec =
    "reference: sum\ninput: [{ line: { N: 1..9, K: 2..N } }]\ngenerated:\n  - { name: g, with: { N: 1 } }";
  expect(await refilled(problem(spec)).json("p")).toMatchObject({
    exitCode: 2,
    error: { line: 4, message: expect.stringContaining("K has no value") },
  });
});

test("judge new makes a workspace and a problem that judges at once, and never a second of that name", async () => {
  const folder = workspace();
  expect((await folder.judge("new two-sum")).exitCode).toBe(0);
  expect(await folder.json("two-sum --typecheck")).toMatchObject({ ok: true, verdicts: { "main.ts": "AC" } });
  expect(JSON.parse(folder.read(".judge/problem.schema.json")).properties).toHaveProperty("limits");
  expect([(await folder.judge("new two-sum")).exitCode, (await folder.judge("new ../up")).exitCode]).toEqual([
    2, 2,
  ]);
});

describe("UTF-16 without a byte-order mark", () => {
  const unmarked = (text) => Buffer.from(text, "utf16le");
  const message = expect.stringMatching(/looks like UTF-16[^]*Save it as UTF-8/);

  test.for([
    ["problems/p/problem.yaml", SPEC],
    ["cases/p/a.in", "1 2\n"],
    ["judge.yaml", "cacheSize: 1GiB\n"],
  ])("in %s is an error that names the file", async ([file, text]) => {
    const folder = refilled({ ...problem(SPEC, SOLUTIONS), [file]: unmarked(text) });
    expect(await folder.json("p")).toMatchObject({ exitCode: 2, error: { file, message } });
  });

  test("in a solution is a CE for that one alone", async () => {
    const { of } = await refilled(
      problem(SPEC, {
        ...SOLUTIONS,
        "one.js": unmarked(SUM),
        "two/a.js": 'require("./b.js");',
        "two/b.js": unmarked(SUM),
      }),
    ).json("p");
    expect([of["one.js"], of.two, of["sum.ts"]]).toMatchObject([
      { verdict: "CE", message: expect.stringContaining("solutions/p/one.js: This looks like UTF-16") },
      { verdict: "CE", message },
      { verdict: "AC" },
    ]);
  });
});
