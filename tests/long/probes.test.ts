// `audit` finds the faults in a problem's own checkers and validators.
import { expect, test } from "vitest";
import { problem, refilledWorkspace, SHELL } from "../support.ts";

const workspace = refilledWorkspace();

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
  const { exitCode, checkers } = await folder.json("audit p --fix --inputs 50");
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
  expect((await folder.json("audit p --inputs 50")).checkers[0].findings).toMatchObject([
    { sure: true, outcome: "crashed", alteration: "empty" },
    { sure: true, outcome: "crashed", alteration: "huge" },
  ]);
  const { stdout } = await folder.judge("audit p --inputs 50");
  expect(stdout).toContain("fails on sample/1, where the output is empty");
  expect(stdout).toContain("\\x1B[2Jbetter");
  expect(stdout).not.toContain("No hole");
});

test("a case that earns nothing is passed over", async () => {
  const check = 'grep -q 4 "$1" && echo 0 > "$3/score.txt" && exit 42; cmp -s - "$2" && exit 42; exit 43';
  const folder = audited("checker: { run: check.sh }", { "check.sh": check });
  expect(await folder.json("audit p --inputs 50")).toMatchObject({
    exitCode: 0,
    checkers: [{ cases: ["sample/2"] }],
  });
});

test("a bound that a validator misses is named, and one that only adds a rule gets a line", async () => {
  const folder = audited(
    "input: [{ line: { n: 2..50 } }]\nvalidator: { run: bounds.sh }\noverrides: [{ cases: sample/2, validator: { run: rule.sh } }]",
    {
      "bounds.sh": 'n=$(cat); case $n in ""|*[!0-9]*) exit 43;; esac; [ $n -ge 2 ] && exit 42; exit 43',
      "rule.sh": 'read n rest; [ -z "$n" ] && exit 9; [ $n != 13 ] && exit 42; exit 43',
    },
  );
  expect(await folder.json("audit p --inputs 50")).toMatchObject({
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
  const { stdout } = await folder.judge("audit p --inputs 50");
  expect(stdout).toContain('n above 50\n    "51": n is 51; allowed: 2..50');
  expect(stdout).not.toContain("n below 2");
});
