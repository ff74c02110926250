// In a multi-pass problem, the checker has the solution run again on an input of its making.
import { describe, expect, test } from "vitest";
import { FEWEST_ROUNDS, problem, refilledWorkspace, SHELL, UNTIL_FAILURE, workspaces } from "../support.ts";

const refilled = refilledWorkspace();
const workspace = workspaces();
const judged = (spec, checker, solutions, flags = "") =>
  refilled(
    problem(`checker: { run: c.sh }\n${spec}`, solutions, {
      ...SHELL,
      "problems/p/c.sh": checker,
      "cases/p/1.in": "1",
    }),
  ).json(`p${flags}`);
/** Asks for passes until its input is `last`. */
const countingTo = (last) =>
  `read n < $1; read said; [ "$said" = ok ] || exit 43; [ $n -lt ${last} ] && echo $((n + 1)) > $3/nextpass.in; exit 42`;

test("a failure names its pass, and shows that pass's input", async () => {
  const { of } = await judged("passes: 3", countingTo(3), {
    "right.sh": "echo ok",
    "wrong.sh": "read n; [ $n = 3 ] || echo ok",
    "crash.sh": "read n; [ $n = 2 ] && exit 1; echo ok",
  });
  expect(of).toMatchObject({
    "right.sh": { verdict: "AC" },
    "wrong.sh": {
      verdict: "WA",
      message: expect.stringMatching(/^pass 3: /),
      cases: [{ evidence: { pass: { number: 3, input: { lines: ["3"] } } } }],
    },
    "crash.sh": { verdict: "RE", message: expect.stringMatching(/^pass 2: /) },
  });
});

test.for([
  ["passes: 2", countingTo(3), "asked for pass 3, and passes is 2"],
  ["passes: 2", "echo 2 > $3/nextpass.in; exit 43", "and yet wrote nextpass.in"],
])("with %s, a checker at fault is JE (%#)", async ([spec, checker, message]) => {
  expect(await judged(spec, checker, { "a.sh": "echo ok" })).toMatchObject({
    exitCode: 3,
    solutions: [{ verdict: "JE", message: expect.stringContaining(message) }],
  });
});

test.for(["auto", "off"])(
  "with the sandbox %s, a solution's files do not reach its next pass",
  async (sandbox) => {
    const solution =
      'for f in note "$HOME/home" "$TMPDIR/temporary"; do [ -e "$f" ] && exit 1; echo > "$f"; done; echo ok';
    const { verdicts } = await judged(
      "passes: 3",
      countingTo(3),
      { "a.sh": solution },
      ` --sandbox ${sandbox}`,
    );
    expect(verdicts).toEqual({ "a.sh": "AC" });
  },
);

test("a checker finds its own notes again, and a pass with the same input is still a fresh run", async () => {
  const checker = `read said; [ -e $3/seen ] || { echo $said > $3/seen; cp $1 $3/nextpass.in; exit 42; }
  [ $said != $(cat $3/seen) ] && exit 42; exit 43`;
  const { verdicts } = await judged("passes: 2", checker, {
    "random.sh": "od -An -N8 -tu8 /dev/urandom",
    "fixed.sh": "echo 4",
  });
  expect(verdicts).toEqual({ "random.sh": "AC", "fixed.sh": "WA" });
});

test("a message is what the checker said in the last pass, whether it appends or writes afresh", async () => {
  const checker = (redirect) => `read n < $1; echo "this is pass $n" ${redirect} $3/judgemessage.txt
  [ $n = 12 ] && exit 43; echo $((n + 1)) > $3/nextpass.in; exit 42`;
  for (const redirect of [">>", ">"])
    expect((await judged("passes: 12", checker(redirect), { "a.sh": "" })).of["a.sh"].message).toBe(
      "pass 12: this is pass 12",
    );
});

test("a pass without a second one has a note", async () => {
  const notesAfter = async (last) =>
    (await judged("passes: 2", countingTo(last), { "a.sh": "echo ok" })).of["a.sh"].cases[0].notes;
  expect([await notesAfter(1), await notesAfter(2)]).toEqual([
    [expect.stringContaining("ran only once")],
    undefined,
  ]);
});

test("a problem that lacks passes is told to add it, with an answer or without", async () => {
  expect((await judged("", countingTo(2), { "a.sh": "echo ok" })).error.message).toContain("add passes: 2");
  expect(
    (await judged("reference: a.sh", countingTo(2), { "a.sh": "echo ok" })).of["a.sh"].message,
  ).toContain("add passes: 2");
});

test("a case without an answer gets a warning where others have one", async () => {
  const warningsWith = async (sample) =>
    (await judged(`passes: 2\nsamples: [${sample}]`, countingTo(2), { "a.sh": "echo ok" })).warnings;
  expect(await warningsWith("{ input: 1 }")).toEqual([]);
  expect(await warningsWith("{ input: 1, output: ok }")).toEqual([
    expect.stringContaining("cases/1 has no answer"),
  ]);
});

test("a time limit is derived again when the checker changes", async () => {
  const isDerived = async (last) =>
    (
      await judged("passes: 3\nlimits: { time: { from: [a.js], times: 50, step: 1s } }", countingTo(last), {
        "a.js": 'console.log("ok")',
      })
    ).warnings.some((text) => text.includes("is derived"));
  expect([await isDerived(2), await isDerived(2), await isDerived(3)]).toEqual([true, false, true]);
});

test("each pass has the whole time limit", async () => {
  const spin = 'for (let used; (used = process.cpuUsage()).user + used.system < 4e5; ); console.log("ok");';
  const { of } = await judged("passes: 4\nlimits: { time: 1s }", countingTo(4), { "a.js": spin });
  expect(of["a.js"].verdict).toBe("AC");
  expect(of["a.js"].cases[0].cpuMs).toBeLessThan(1000);
});

describe("the example", () => {
  const example = () => workspace().copy(["problems/relay", "solutions/relay"], "docs/examples");

  test("is stressed, and the failure is shrunk and saved", async () => {
    const folder = example();
    const { counterexample } = await folder.json(`stress relay one-byte ${UNTIL_FAILURE}`);
    expect(counterexample).toMatchObject({ verdict: "WA", input: "send 256\n" });
    expect((await folder.json("relay one-byte --case stress-*")).verdicts).toEqual({ "one-byte.ts": "WA" });
  });

  test("repeats a hunt with the flags that keep the workspace as it is", async () => {
    const { stdout } = await example().judge(
      `stress relay one-byte --no-save --sandbox off ${UNTIL_FAILURE}`,
    );
    expect(stdout).toMatch(/judge stress relay one-byte --inputs \d+ --no-save --sandbox off --seed 1/);
  });

  test("is compared", async () => {
    const { exitCode, solutions } = await example().json(`compare relay binary letters ${FEWEST_ROUNDS}`);
    expect([exitCode, solutions.map(({ verdict }) => verdict)]).toEqual([0, ["AC", "AC"]]);
  });

  test("keeps its verdicts when it is exported and imported", async () => {
    const folder = example();
    expect((await folder.json("export relay --out package")).exitCode).toBe(0);
    expect(folder.read("package/problem.yaml")).toContain("multi-pass");
    expect((await folder.json("import package --as back")).exitCode).toBe(0);
    expect(folder.read("problems/back/problem.yaml")).toContain("passes: 2");
    const { exitCode, solutions } = await folder.json("back");
    expect([exitCode, solutions.map(({ verdict }) => verdict).sort()]).toEqual([0, ["AC", "AC", "WA"]]);
  });

  test("keeps a number of passes that is not the format's default", async () => {
    const folder = example();
    const spec = "problems/relay/problem.yaml";
    await folder
      .write({ [spec]: folder.read(spec).replace("passes: 2", "passes: 5") })
      .judge("export relay --out package");
    await folder.judge("import package --as back");
    expect(folder.read("package/problem.yaml")).toContain("validation_passes: 5");
    expect(folder.read("problems/back/problem.yaml")).toContain("passes: 5");
  });

  test("is refused by the legacy format, which has no passes", async () => {
    expect(await example().json("export relay --out package --format legacy")).toMatchObject({
      exitCode: 2,
      error: { message: expect.stringContaining("no multi-pass problems") },
    });
  });
});
