// Nothing of the user's is lost, and no failure is silent.
import { existsSync, linkSync, mkdirSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import {
  JUDGE,
  needs,
  needsPrograms,
  problem,
  READ,
  refilledWorkspace,
  SAMPLE,
  SUM,
  UNTIL_FAILURE,
  workspaces,
} from "../support.ts";

const workspace = workspaces();
const refilled = refilledWorkspace();
const PAIRS = "input: [{ line: { a: 0..99, b: 0..99 } }]\n";
const SLIP = `${READ} console.log(numbers[0] > 40 ? 0 : numbers[0] + numbers[1]);`;

const contentsOf = (folder) =>
  Object.fromEntries(
    folder
      .files(".")
      .filter((file) => !file.startsWith(".judge/"))
      .map((file) => [
        file,
        existsSync(`${folder.path(file)}/.`) || !existsSync(folder.path(file)) || folder.read(file),
      ]),
  );

describe("an output", () => {
  const folder = workspace(
    problem(
      `reference: sum\n${SAMPLE}`,
      { "sum.ts": SUM, "b.js": SUM },
      {
        "problems/p/statement.html": "<p>Add.</p>",
        "cases/p/a.in": "1 1\n",
        "kept/sample/1.in": "2 2\n",
        "lib/shared.ts": "export {};",
        "one.txt": "1 1\n",
        "one.xml": "1 1\n",
        "problems/p/sample/1.in": "by hand",
        "judge.yaml": "",
      },
    ),
  );
  symlinkSync("cases/p", folder.path("out"));
  symlinkSync("solutions/p/b.js", folder.path("soft.html"));
  symlinkSync("cases/p/new.in", folder.path("dangling.html"));
  symlinkSync("../../kept/sample/1.in", folder.path("cases/p/linked.in"));
  linkSync(folder.path("lib/shared.ts"), folder.path("hard.html"));
  mkdirSync(folder.path("nested"));
  symlinkSync("../cases/p", folder.path("nested/sample"));

  test.for([
    ["p --html solutions/p/b.js", "would replace solutions/p/b.js"],
    ["p --junit problems/p/problem.yaml", "would replace problems/p/problem.yaml"],
    ["p --junit cases/p/a.in", "would replace cases/p/a.in"],
    ["p --junit cases/p/new.in", "taken for a spec or a case"],
    ["p --junit judge.yaml", "would replace judge.yaml"],
    ["p --html b.js", "name seems to be missing"],
    ["p --html b", "name seems to be missing"],
    ["p --input one.xml --junit one.xml", "would replace the input"],
    ["p --html other.yaml", "taken for a spec or a case"],
    ["cases p --out problems/p", "own files, and is never overwritten"],
    ["cases p --out solutions/p", "would mix"],
    ["p --html --all", "name seems to be missing"],
    ["run --html p", "name seems to be missing"],
    ["p --html problems/p/statement.html", "would replace problems/p/statement.html"],
    ["p --html lib/shared.ts", "not a report"],
    ["p --html soft.html", "would replace solutions/p/b.js"],
    ["p --html hard.html", "not a report"],
    ["p --html dangling.html", "taken for a spec or a case"],
    ["p --input one.txt --junit one.txt", "would replace the input"],
    ["p --html r.xml --junit ./r.xml", "name the same file"],
    ["compare p --html solutions/p/b.js", "would replace solutions/p/b.js"],
    ["cases p --out out", "would mix"],
    ["cases p --out nested", "would mix"],
    ["cases p --out kept", "own files, and is never overwritten"],
    ["export p --out out/package", "would mix"],
  ])("of judge %s is refused", async ([words, reason]) => {
    const before = contentsOf(folder);
    expect(before).toMatchObject({ "cases/p/a.in": "1 1\n", "hard.html": "export {};" });
    expect(await folder.json(words)).toMatchObject({
      exitCode: 2,
      error: { message: expect.stringMatching(`${reason}.*\n(Give|Choose)`) },
    });
    expect(contentsOf(folder)).toEqual(before);
  });

  test("may replace an earlier one", async () => {
    folder.write({ "other.xml": "<by-another-tool/>", empty: "" });
    for (const words of [
      "p --html empty --junit other.xml",
      "p --html empty --junit other.xml",
      "cases p --out all",
      "cases p --out all",
    ])
      expect((await folder.json(words)).exitCode).toBe(0);
    expect([folder.read("empty"), folder.read("other.xml")]).toEqual([
      expect.stringContaining("<html"),
      expect.stringContaining("<testsuites"),
    ]);
  });

  test.for([
    ["p --json > /dev/full", 3, /could not be written/],
    ["p > /dev/full", 3, /could not be written/],
    ["p --junit /dev/full", 3, /disk is full/],
    ["p --json --junit r.xml > r.xml", 2, /cannot be written to r\.xml/],
    ["p | true", 0, /^(?![^]*(EPIPE|could not be written))/],
  ] as const)("in judge %s ends with %s", async ([words, exitCode, message], context) => {
    needs(context, existsSync("/dev/full"), "/dev/full");
    needsPrograms(context, "bash");
    const script = `set -o pipefail; "$0" "$1" ${words}`;
    const ended = await execa("bash", ["-c", script, process.execPath, JUDGE], {
      cwd: folder.root,
      reject: false,
    });
    const said = words.endsWith("> r.xml") ? folder.read("r.xml") : ended.stderr;
    expect([ended.exitCode, said]).toEqual([exitCode, expect.stringMatching(message)]);
  });
});

test.for(["a link", "a folder"])(
  "where .judge is %s with other files, only what the judge made is touched",
  async (kind) => {
    const names = [".gitignore", "size", "notes.txt", "tmp/1-notes", "files/mine", "records/mine"];
    const theirs = Object.fromEntries(
      [...names, ...(kind === "a link" ? ["problem.schema.json"] : [])].map((name) => [name, "mine"]),
    );
    const folder = workspace({ ...problem(SAMPLE), "judge.yaml": "cacheSize: 1KiB" });
    const place = kind === "a link" ? "elsewhere" : ".judge";
    folder.write(
      Object.fromEntries(Object.entries(theirs).map(([name, text]) => [`${place}/${name}`, text])),
    );
    if (kind === "a link") symlinkSync(place, folder.path(".judge"));
    for (const words of ["p", "clean"]) expect((await folder.json(words)).exitCode).toBe(0);
    expect(
      Object.fromEntries(folder.files(place).map((name) => [name, folder.read(`${place}/${name}`)])),
    ).toEqual(theirs);
  },
);

describe("add of many files is all or nothing", () => {
  test("when one cannot be written", async () => {
    const offered = {
      "new/a/1.in": "1 1",
      "new/a/1.ans": "2",
      "new/b/1.in": "2 2",
      "cases/p/b": "in the way",
    };
    const folder = refilled(problem("reference: sum", undefined, offered));
    expect(await folder.json("add p new")).toMatchObject({
      exitCode: 2,
      error: { message: expect.stringContaining("cases/p/b") },
    });
    expect(readdirSync(folder.path("cases/p"))).toEqual(["b"]);
  });

  test("when the judge is killed", async () => {
    // The judge kills itself as soon as the second of three cases is in its place.
    const killer = `const fs = require("fs"), { linkSync } = fs;
      fs.linkSync = (from, to) => (linkSync(from, to), to.endsWith("cases/p/2.in") && process.kill(process.pid, "SIGKILL"));`;
    const offered = { "new/1.in": "1 1", "new/2.in": "2 1", "new/3.in": "3 1", "killer.cjs": killer };
    const folder = workspace(problem("reference: sum", undefined, offered));
    const { signal } = await folder.judge("add p new", { env: { NODE_OPTIONS: "--require ./killer.cjs" } });
    const inPlace = readdirSync(folder.path("cases/p")).filter((name) => name.endsWith(".in"));
    expect([signal, inPlace]).toEqual(["SIGKILL", ["1.in", "2.in"]]);
    expect((await folder.json("list")).problems).toMatchObject([{ cases: 0 }]);
    expect(readdirSync(folder.path("cases/p"))).toEqual([]);
  });
});

test("stress --against saves the answer where the problem has no reference, and only there", async () => {
  const folder = refilled(problem(PAIRS, { "brute.ts": SUM, "slip.ts": SLIP }));
  const hunt = () => folder.judge(`stress p slip --against brute ${UNTIL_FAILURE}`);
  expect((await hunt()).stdout).toContain("with the answer of brute.ts");
  expect([folder.read("cases/p/stress-slip.in"), folder.read("cases/p/stress-slip.ans")]).toEqual([
    "41 0\n",
    "41\n",
  ]);
  rmSync(folder.path("cases/p/stress-slip.ans"));
  await hunt();
  expect((await folder.json("p")).verdicts).toEqual({ "brute.ts": "AC", "slip.ts": "WA" });
  rmSync(folder.path("cases/p/stress-slip.ans"));
  folder.write({ "problems/p/problem.yaml": `reference: slip\n${PAIRS}` });
  expect((await hunt()).exitCode).toBe(1);
  expect(folder.files("cases/p")).toEqual(["stress-slip.in"]);
});

describe("what is not used is named:", () => {
  test("problem.yml", async () => {
    const folder = refilled({ ...problem(SAMPLE), "problems/q/problem.yml": SAMPLE });
    for (const words of ["run", "list", "q"])
      expect(await folder.judge(words, { all: true })).toMatchObject({
        exitCode: 2,
        all: expect.stringContaining("problem.yml"),
      });
  });

  test("a second spec, judge.yml, and a solution that is a dangling link", async () => {
    const folder = refilled({ ...problem(SAMPLE), "problems/p/problem.yml": "", "judge.yml": "" });
    symlinkSync("gone.ts", folder.path("solutions/p/link.ts"));
    expect((await folder.json("p")).warnings).toEqual(
      [/judge\.yml/, /problem\.yml/, /link\.ts is a link/].map((name) => expect.stringMatching(name)),
    );
  });

  test.for(["b.in", "a.ans", "folder"])("cases/p/%s as a dangling link", async (name) => {
    const folder = refilled(problem("reference: sum", undefined, { "cases/p/a.in": "1 2" }));
    symlinkSync("gone", folder.path(`cases/p/${name}`));
    expect(await folder.json("p")).toMatchObject({ exitCode: 2, error: { file: `cases/p/${name}` } });
  });

  test("an .out that disagrees with the .ans", async () => {
    const folder = refilled(
      problem("", undefined, { "cases/p/a.in": "1 2", "cases/p/a.ans": "3", "cases/p/a.out": "3 \r\n" }),
    );
    expect((await folder.json("p")).warnings).toEqual([]);
    expect((await folder.write({ "cases/p/a.out": "4" }).json("p")).warnings).toEqual([
      expect.stringContaining("cases/p/a.ans and a.out"),
    ]);
  });

  test("the other programs in a folder that has no main one", async () => {
    const folder = refilled(
      problem(SAMPLE, {
        "heap/first.js": SUM,
        "heap/second.js": "console.log(4)",
        "guard/fast.py": 'if __name__ == "__main__": print(3)',
        "guard/slow.py": "print(4)",
        "mixed/a.c": "int main(void) {}",
        "mixed/b.js": 'const a = require("fs");',
        "other/a.hs": "",
        "parts/add.ts": `export const print = () => { ${SUM} };`,
        "parts/start.ts": 'import { print } from "./add";\nprint();',
      }),
    );
    expect(await folder.json("p heap")).toMatchObject({
      exitCode: 2,
      error: { file: "solutions/p/heap", message: expect.stringContaining("first.js, second.js") },
    });
    for (const [name, programs] of Object.entries({ guard: "fast.py, slow.py", mixed: "a.c, b.js" }))
      expect(await folder.json(`p ${name}`)).toMatchObject({
        exitCode: 2,
        error: { message: expect.stringContaining(programs) },
      });
    expect(await folder.json("p parts")).toMatchObject({
      verdicts: { parts: "AC" },
      warnings: [expect.stringContaining("solutions/p/other")],
    });
  });
});

test.for(["sum", "slip"])("stress of %s is an error where the validator rejects every draw", async (name) => {
  const validator = { "problems/p/v.js": 'console.error("too plain"); process.exit(43)' };
  const folder = refilled(
    problem(
      `reference: brute\nvalidator: { run: v.js }\n${PAIRS}`,
      { "brute.ts": SUM, "sum.ts": SUM, "slip.ts": SLIP },
      validator,
    ),
  );
  expect(await folder.json(`stress p ${name} --inputs 50 --seed 1`)).toMatchObject({
    exitCode: 2,
    error: { message: expect.stringMatching(/validator rejects all[^]*too plain/) },
  });
});

test("--input is a skipped test where the reference crashes", async () => {
  const folder = refilled(problem("reference: crash", { "crash.ts": "null.a", "sum.ts": SUM }));
  await folder.judge("p sum --input - --junit r.xml", { input: "1 2" });
  expect(folder.read("r.xml")).toMatch(
    /<testsuite .*tests="1" failures="0" errors="0" skipped="1"[^]*<skipped message="not checked/,
  );
});
