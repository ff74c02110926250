// What `audit` finds in a problem's own checkers and validators.
import { describe, expect, test } from "vitest";
import { inputSchema } from "../../judge/input/schema.ts";
import { brokenRules } from "../../judge/input/transform/outside.ts";
import { YamlFile } from "../../judge/problem/yaml-file.ts";
import { spoil } from "../../judge/workflows/audit/spoil-output.ts";
import { faultsAmong } from "../../judge/workflows/audit/weigh-probes.ts";
import { problem, refilledWorkspace, SHELL } from "../support.ts";

const workspace = refilledWorkspace();

describe("inputs just outside a description", () => {
  const rulesOf = (yaml) =>
    new YamlFile(yaml, "input").interpret(inputSchema, (written) => brokenRules(written, 1));

  test.for([
    [
      "- line: { n: 1..50 }\n- list: { name: a, length: n, each: -5..99, distinct: true, sorted: true }",
      {
        "n below 1": "n is 0",
        "n above 50": "n is 51",
        "an element of a below -5": "is -6",
        "an element of a above 99": "is 100",
        "a repeated value in a": "again",
        "disorder in a": "out of order",
        "the length of a below n": "found the end",
        "a token too many": "expected the end of the line",
        "the last line missing": "found the end of the input",
      },
    ],
    [
      "- line: { p: { range: 0..0.5, decimals: 2 }, u: 1..9, v: { range: 1..9, not: u }, op: [add, cut] }",
      {
        "p below 0": "p is -0.01",
        "p above 0.5": "p is 0.51",
        "v equal to u": "but not u",
        "op none of add, cut": '"addx"',
      },
    ],
    [
      "- string: { name: s, length: 1..20, chars: a-z }\n- grid: { name: g, rows: 2, columns: 3, cells: .#, once: A }",
      {
        "a stray character in s": 'holds "{"',
        "the length of s above 20": "length 21",
        "no A in g": "has no",
        "a second A in g": "a second",
      },
    ],
    [
      "- line: { n: 2..9 }\n- tree: { name: t, nodes: n, weight: 1..3 }\n- permutation: { name: p, length: n, from: 0 }",
      {
        "a cycle in t": "closes a cycle",
        "a node of t below 1": "is 0",
        "a weight of t above 3": "is 4",
        "a repeated value in p": "again",
        "an element of p below 0": "is -1",
      },
    ],
    [
      "- line: { n: 1..9, m: 0..20 }\n- graph: { name: g, nodes: n, edges: m, simple: true, connected: true }",
      {
        "a loop in g": "is a loop",
        "a repeated edge in g": "repeats",
        "several pieces in g": "pieces",
      },
    ],
    [
      "- line: { t: 1..9 }\n- repeat: { times: t, sum: { n: 50 }, of: [{ line: { n: 1..50 } }, oneOf: [line: { x: 1..n }]] }",
      {
        "the sum of n above 50": "reaches 51",
        "x above n": "allowed: 1..n",
      },
    ],
  ] as const)("%s", ([yaml, expected]) => {
    const found = new Map(rulesOf(yaml).map(({ rule, inputs }) => [rule, inputs]));
    for (const [rule, words] of Object.entries(expected)) {
      expect([...found.keys()]).toContain(rule);
      for (const { reason } of found.get(rule)) expect(reason).toContain(words);
    }
  });

  test("a size above its bound has that many elements, unless they are too many to make", () => {
    const rules = rulesOf(
      "- line: { n: 1..50, m: 1..1e9 }\n- list: { length: n, each: 7 }\n- list: { length: m, each: 7 }",
    );
    const { text } = rules.find(({ rule }) => rule === "n above 50").inputs[0];
    expect(text.split("\n")[1]).toBe(Array(51).fill(7).join(" "));
    expect(rules.map(({ rule }) => rule)).not.toContain("m above 1e9");
  });
});

describe("which accepted outputs prove a fault", () => {
  const tokens = (text) => text.split(/\s+/).filter(Boolean);
  const integers = (text) => (/^[-\d\s]*$/.test(text) ? tokens(text).map(Number) : []);
  const total = (text) => integers(text).reduce((a, b) => a + b, 0);
  const pairwise = (holds) => (got, right) =>
    tokens(got).length === tokens(right).length &&
    tokens(got).every((token, at) => holds(token, tokens(right)[at], at));
  const LISTS = ["2 5 8\n", "2 3 40\n", "2 7 9\n"];
  const REALS = ["0.500000\n", "0.000000\n", "12345678.250000\n"];

  function weighed(outputs, accepts) {
    const probes = outputs.flatMap((right, at) =>
      spoil(right, outputs[(at + 1) % outputs.length]).map((spoilt) => ({
        ...spoilt,
        case: String(at),
        response: accepts(spoilt.output, right) ? "accepted" : "rejected",
      })),
    );
    const faults = faultsAmong(probes);
    const [sure, doubtful] = [true, false].map((wanted) =>
      faults.filter(({ isSure }) => isSure === wanted).map(({ probe }) => probe.alteration),
    );
    return { sure, doubtful };
  }

  test.for([
    ["a tolerance", REALS, pairwise((a, b) => Math.abs(a - b) <= 1e-4 * Math.max(1, b))],
    ["any letter case", ["Yes\n", "NO\n"], pairwise((a, b) => a.toLowerCase() === b.toLowerCase())],
    ["an empty right output", ["", "4 5\n", "6\n"], pairwise((a, b) => a === b)],
    ["any numbers with the sum", ["0 5\n", "3 0\n", "2 4\n"], (got, right) => total(got) === total(right)],
    [
      "any divisor of 6",
      ["2\n", "3\n", "1\n"],
      (got, right) => /^[1236]\n$/.test(got) && (got !== "1\n") === (right !== "1\n"),
    ],
  ] as const)("a right checker is clean: %s", ([, outputs, accepts]) => {
    expect(weighed(outputs, accepts)).toEqual({ sure: [], doubtful: [] });
  });

  test.for([
    ["any larger number", ["5\n", "8\n", "20\n"], pairwise((a, b) => /^\d+$/.test(a) && +a >= +b), "raised"],
    [
      "any distinct names",
      ["1 2\n", "1 2 3\n"],
      (got, right) =>
        pairwise((a) => /^[-\w]+$/.test(a))([...new Set(tokens(got))].join(" "), right) &&
        tokens(got).length === tokens(right).length,
      "word-for-number",
    ],
    [
      "a last number that is only read",
      LISTS,
      pairwise((a, b, at) => (at === 2 ? /^-?\d+$/.test(a) : a === b)),
      "lowered",
    ],
  ] as const)("what may be right is only to be looked at: %s", ([, outputs, accepts, alteration]) => {
    expect(weighed(outputs, accepts)).toEqual({ sure: [], doubtful: expect.arrayContaining([alteration]) });
  });

  test.for([
    ["empty", LISTS, (got, right) => tokens(got).every((token, at) => token === tokens(right)[at])],
    ["doubled", LISTS, (got, right) => got.startsWith(right)],
    ["nan", REALS, pairwise((a, b) => a === "nan" || +a === +b)],
    [
      "last-token-cut",
      LISTS,
      (got, right) => tokens(got).slice(0, 2).join() === tokens(right).slice(0, 2).join(),
    ],
    ["raised", LISTS, pairwise((a) => /^-?\d+$/.test(a))],
    ["bytes", ["YES\n", "NO\n"], (got, right) => (got === "YES\n") === (right === "YES\n")],
  ] as const)("a checker that lets this through is wrong: %s", ([alteration, outputs, accepts]) => {
    expect(weighed(outputs, accepts).sure).toContain(alteration);
  });
});

const ECHO = { "a.js": 'process.stdout.write(require("fs").readFileSync(0));\n' };
const audited = (spec, programs) =>
  workspace(
    problem(`reference: a.js\nsamples: [{ input: 4 }, { input: 6 }]\n${spec}`, ECHO, {
      ...SHELL,
      ...Object.fromEntries(Object.entries(programs).map(([name, text]) => [`problems/p/${name}`, text])),
    }),
  );

test("each checker is probed once, with no way to make inputs, and a wrong one fails even --fix", async () => {
  const folder = audited(
    "checker: { run: right.sh }\noverrides: [{ cases: sample/2, checker: { run: lax.sh, protocol: testlib } }]",
    { "right.sh": 'cmp -s - "$2" && exit 42; exit 43', "lax.sh": 'head -n 1 "$2" | cmp -s - "$3"' },
  );
  const { exitCode, checkers } = await folder.json("audit p --fix");
  expect(exitCode).toBe(1);
  expect(checkers).toMatchObject([
    { file: "problems/p/right.sh", cases: ["sample/1"], findings: [] },
    {
      file: "problems/p/lax.sh",
      findings: [
        { sure: true, outcome: "accepted", case: "sample/2", output: "6\n#garbage?\n" },
        { sure: true, alteration: "doubled", output: "6\n6\n" },
      ],
    },
  ]);
});

test("a checker may blame the judge for a better output, but not for a malformed one, and may never crash", async () => {
  const check = `cmp -s "$2" "$3" && exit 0
case $(cat "$2") in 3|5|"") printf '\\033[2Jbetter' >&2; exit 3;; 2000000000) kill -SEGV $$;; esac; exit 1`;
  const folder = audited("checker: { run: check.sh, protocol: testlib }", { "check.sh": check });
  expect((await folder.json("audit p")).checkers[0].findings).toMatchObject([
    { sure: true, outcome: "crashed", alteration: "empty" },
    { sure: true, outcome: "crashed", alteration: "huge" },
  ]);
  const { stdout } = await folder.judge("audit p");
  expect(stdout).toContain("fails on sample/1, where the output is empty");
  expect(stdout).toContain("\\x1B[2Jbetter");
  expect(stdout).not.toContain("No hole");
});

test("a case that earns nothing is passed over", async () => {
  const check = 'grep -q 4 "$1" && echo 0 > "$3/score.txt" && exit 42; cmp -s - "$2" && exit 42; exit 43';
  const folder = audited("checker: { run: check.sh }", { "check.sh": check });
  expect(await folder.json("audit p")).toMatchObject({ exitCode: 0, checkers: [{ cases: ["sample/2"] }] });
});

test("a bound that a validator misses is named, and one that only adds a rule gets a line", async () => {
  const folder = audited(
    "input: [{ line: { n: 2..50 } }]\nvalidator: { run: bounds.sh }\noverrides: [{ cases: sample/2, validator: { run: rule.sh } }]",
    {
      "bounds.sh": 'n=$(cat); case $n in ""|*[!0-9]*) exit 43;; esac; [ $n -ge 2 ] && exit 42; exit 43',
      "rule.sh": 'read n rest; [ -z "$n" ] && exit 9; [ $n != 13 ] && exit 42; exit 43',
    },
  );
  expect(await folder.json("audit p")).toMatchObject({
    exitCode: 0,
    validators: [
      { leavesBoundsToInput: false, findings: [{ outcome: "accepted", rule: "n above 50", input: "51\n" }] },
      {
        leavesBoundsToInput: true,
        findings: expect.arrayContaining([
          expect.objectContaining({ outcome: "accepted", rule: "n below 2" }),
          expect.objectContaining({ outcome: "crashed", rule: "the last line missing" }),
        ]),
      },
    ],
  });
  const { stdout } = await folder.judge("audit p");
  expect(stdout).toContain('n above 50\n    "51": n is 51; allowed: 2..50');
  expect(stdout).not.toContain("n below 2");
});
