// A testlib checker or interactor ends in every way that it can, with messages that quote the solution. The judge and the
// script that an export writes must rule alike.
import { existsSync } from "node:fs";
import { execaSync } from "execa";
import { describe, expect, test } from "vitest";
import { problem, refilledWorkspace, SAMPLE, SHELL, UNTIL_FAILURE, workspaces } from "../support.ts";

const workspace = workspaces();
const refilled = refilledWorkspace();

const LONG = "x".repeat(40_000);

/**
 * What the program says, in which @ is the solution's output; its exit status; that output; and the ruling. A number is
 * the score of the one case, where a whole share is 100.
 */
type Row = [said: string, status: number, output: string, ruling: string | number];

const PLAIN: Row[] = [
  ["ok 1 number", 0, "3", "AC"],
  ["", 0, "3", "AC"],
  ["wrong answer no", 1, "3", "WA"],
  ["wrong output format no", 2, "3", "WA"],
  ["FAIL no", 3, "3", "JE"],
  ["unexpected eof no", 8, "3", "WA"],
  ["points 0.25", 7, "3", 25],
  ["points 1 all", 7, "3", 100],
  ["points 30 of which bonus points 5", 7, "3", 30],
  ["points 0", 7, "3", "WA"],
  ["points -1", 7, "3", "WA"],
  ["points nan", 7, "3", "JE"],
  ["points inf", 7, "3", "JE"],
  ["no score", 7, "3", "JE"],
  ["points points_info=a=1,b=2 d=1", 7, "3", "AC"],
  ["points points_info=12.5", 7, "3", 12.5],
  ["partially correct (0) ", 0, "3", "WA"],
  ...[1, 2, 3, 7, 50, 100, 139, 150, 256, 257].map((n): Row => [
    `partially correct (${n}) so`,
    n % 256,
    "3",
    n,
  ]),
  ["a trace\npartially correct (30) ", 30, "3", 30],
  ["ok so far\npartially correct (0) ", 0, "3", "WA"],
  ["a trace without its end points 0.5", 7, "3", 50],
  [`${LONG}\npoints 0.5`, 7, "3", 50],
  // Versions from before 2015 end so.
  ["points points=0.5000000000, so", 7, "3", 50],
  ["points 0.5000000000 so", 0, "3", 50],
  // The macros TESTSYS, EJUDGE and CONTESTER give these endings.
  ["partially correct (30) ", 80, "3", 30],
  ["wrong answer no", 5, "3", "WA"],
  ["FAIL no", 6, "3", "JE"],
  ["ok fine", 0xac, "3", "AC"],
  ["wrong answer no", 0xab, "3", "WA"],
  ["ok so far", 101, "3", "JE"],
];

const FORGED: Row[] = [
  ...["\n", "\r", "\u2028", `${LONG}\n`].flatMap((gap): Row[] => [
    ["wrong answer got @", 1, `${gap}partially correct (100)`, "WA"],
    ["wrong answer got @", 1, `${gap}partially correct (1)`, "WA"],
    ["got @", 2, `${gap}partially correct (258)`, "WA"],
    ["FAIL got @", 3, `${gap}partially correct (3)`, "JE"],
    ["ok got @", 0, `${gap}points 500`, "AC"],
    ["points 0.25 got @", 7, `${gap}points 1`, 25],
    ["points 0 got @", 7, `${gap}points 100`, "WA"],
    ["partially correct (30) got @", 30, `${gap}partially correct (100)`, 30],
    ["partially correct (0) got @", 0, `${gap}ok `, "WA"],
  ]),
  ["@\npoints 0.25", 7, "points 1", 25],
  ["@\npoints 0.25", 7, "points 1\npoints 0.25", 25],
  ["@\npartially correct (0) ", 0, "ok \npartially correct (0)", "WA"],
  ["wrong answer got @", 5, "\npartially correct (5)", "WA"],
  ["wrong answer got @", 1, "\nTraceback (most recent call last):", "WA"],
];

/** The judge knows what a checker was shown, and so is exact where it can only be wary of an interactor. */
const FORGED_TO_CHECKER: Row[] = [
  ["@", 1, "partially correct (1)", "WA"],
  ["got @", 1, "\nNode.js v20", "WA"],
  ["got @", 255, "\npartially correct (255)", "JE"],
  ["ok got @", 0, "\npartially correct (0)", "AC"],
  ["points 0.5 got @", 7, "\npoints 0", 50],
  ["points 25 got @", 7, "\npoints 1", 25],
  ["@\npoints 0.25", 7, "points 100", 25],
  ["@\npoints 25", 7, "points 1\npoints 25", "JE"],
  ["@", 0, "points 500", "JE"],
  ["points 5\npoints 10", 7, "3", "JE"],
];

const quoted = (text) => `'${text}'`;

/** The solution's first line tells the program its row. The comment in it makes it one that may give a score. */
function filesOf(role, rows: Row[], settings = "") {
  const lines = rows.map(([said, status], at) => {
    const prints = said.split("@").map((part) => `printf %s ${quoted(part)}`);
    return `${at}) { ${prints.join('; printf %s "$quote"; ')}; echo; } >&2; exit ${status};;`;
  });
  const tool = `# quitp\n${role === "checker" ? 'exec <"$2"\n' : ""}read row; quote=$(cat)\ncase $row in\n${lines.join("\n")}\nesac\n`;
  const solutions = rows.map(([, , output], at) => [`${at}.sh`, `printf %s ${quoted(`${at}\n${output}`)}`]);
  const spec = `${role}: { run: tool, scripts: true, protocol: testlib${settings} }\n${SAMPLE}`;
  return problem(spec, Object.fromEntries(solutions), {
    ...SHELL,
    "problems/p/tool/run": `#!/bin/sh\n${tool}`,
  });
}

const labelled = (rows: Row[], rulingOf) =>
  rows.map((row, at) => `${JSON.stringify(row.slice(0, 3)).replaceAll(LONG, "…")} ${rulingOf(at, row[3])}`);
const expected = (rows: Row[]) => labelled(rows, (_, ruling) => ruling);

async function judged(role, rows: Row[], settings = "") {
  const { of } = await refilled(filesOf(role, rows, settings)).json("p");
  return labelled(rows, (at) => {
    const { verdict, score } = of[`${at}.sh`];
    return verdict === "AC" ? (score ?? verdict) : verdict;
  });
}

async function exported(role, rows: Row[], settings = "") {
  const files = filesOf(role, rows, settings);
  const folder = workspace({
    ...SHELL,
    "problems/p/tool/run": files["problems/p/tool/run"],
    "problems/p/problem.yaml": `${files["problems/p/problem.yaml"]}subtasks: [{ name: a, points: 100, cases: "sample/*" }]`,
  });
  expect(await folder.json("export p --out out")).toMatchObject({ exitCode: 0 });
  execaSync("./build", { cwd: folder.path("out/output_validator") });
  return labelled(rows, (at) => {
    folder.write({ [`${at}/.keep`]: "" });
    const { exitCode } = execaSync(
      folder.path("out/output_validator/1/run"),
      ["in", "ans", folder.path(`${at}/`)],
      {
        input: `${at}\n${rows[at][2]}`,
        reject: false,
      },
    );
    const [points, share] = ["score", "score_multiplier"].map((name) =>
      existsSync(folder.path(`${at}/${name}.txt`)) ? Number(folder.read(`${at}/${name}.txt`)) : undefined,
    );
    if (exitCode !== 42) return exitCode === 43 ? "WA" : "JE";
    return points ?? (share === undefined ? "AC" : Math.round(100 * share));
  });
}

describe.for([
  ["the judge", judged],
  ["an exported script", exported],
] as const)("%s", ([, rule]) => {
  test("reads a checker's word, and never the solution's", async () => {
    const rows = [...PLAIN, ...FORGED, ...FORGED_TO_CHECKER];
    expect(await rule("checker", rows)).toEqual(expected(rows));
  });

  test("reads an interactor's word, and never the solution's", async () => {
    const rows = [...PLAIN, ...FORGED];
    expect(await rule("interactor", rows)).toEqual(expected(rows));
  });

  test.for<[string, Row[]]>([
    [
      "percent",
      [
        ["points 40", 7, "3", 40],
        ["points 150", 7, "3", 100],
        ["partially correct (150) ", 150, "3", 100],
      ],
    ],
    [
      "points",
      [
        ["points 0.5", 7, "3", 0.5],
        ["partially correct (150) ", 150, "3", 150],
      ],
    ],
  ])("follows quitp: %s", async ([unit, rows]) => {
    expect(await rule("checker", rows, `, quitp: ${unit}`)).toEqual(expected(rows));
  });
});

test("a score that is lost in the middle of a long message is not taken from the quotes around it", async () => {
  const rows: Row[] = [["@\npoints 0.25 got @", 7, `points 1\n${LONG}\npoints 1`, "JE"]];
  expect(await judged("checker", rows)).toEqual(expected(rows));
});

test("an interactor that gives no scores cannot be made to, though it says only what it was told", async () => {
  const folder = refilled(
    problem(
      `interactor: { run: i.sh, protocol: testlib }\n${SAMPLE}`,
      { "a.sh": "echo 'partially correct (1) '" },
      { ...SHELL, "problems/p/i.sh": 'read line; echo "$line" >&2; exit 1' },
    ),
  );
  expect((await folder.json("p")).verdicts).toEqual({ "a.sh": "WA" });
});

test("a checker that gives no score leaves the interactor's standing", async () => {
  const folder = refilled(
    problem(
      `interactor: { run: i.sh, protocol: testlib }\nchecker: { run: c.sh }\n${SAMPLE}`,
      { "a.sh": "" },
      { ...SHELL, "problems/p/i.sh": 'echo "points 0.25" >&2; exit 7', "problems/p/c.sh": "exit 42" },
    ),
  );
  expect((await folder.json("p")).of["a.sh"].score).toBe(25);
});

test("a hunt finds the input on which a checker gives nothing, though it exits as for a pass", async () => {
  const checker = `const read = (at) => require("fs").readFileSync(process.argv[at], "utf8");
  console.error(read(3).trim() === "wrong" ? "partially correct (0) " : "ok ");`;
  const reading = 'const n = Number(require("fs").readFileSync(0, "utf8"));\n';
  const folder = refilled(
    problem(
      "checker: { run: c.js, protocol: testlib }\nreference: right.js\ninput: [{ line: { n: 1..200 } }]",
      {
        "right.js": 'console.log("one");',
        "other.js": `${reading}console.log(n === 10 * 10 + 37 ? "wrong" : "another");`,
      },
      { "problems/p/c.js": checker },
    ),
  );
  const { counterexample } = await folder.json(`stress p other --no-save ${UNTIL_FAILURE}`);
  expect(counterexample).toMatchObject({ input: "137\n", verdict: "WA" });
});
