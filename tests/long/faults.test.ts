import { existsSync, readFileSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { execa } from "execa";
import { expect, test } from "vitest";
import { JUDGE, needs, problem, READ, refilledWorkspace, SAMPLE, SUM, workspaces } from "../support.ts";

const workspace = workspaces();
const refilled = refilledWorkspace();
const SPEC = `reference: sum\n${SAMPLE}generated: [{ name: g, run: g.ts }]\nexpect: { short: WA }`;
const FILES = problem(
  SPEC,
  { "sum.ts": SUM, "short.ts": `${READ} console.log(numbers[0] + numbers[1]);` },
  { "problems/p/g.ts": 'console.log("1 ".repeat(5000))' },
);
const RIGHT = { exitCode: 0, verdicts: { "sum.ts": "AC", "short.ts": "WA" } };

/** Runs a shell script in a private mount namespace, where $1 is the workspace and $2 and $3 start the judge. */
async function withMounts(context, folder, mounts, script) {
  const words = [
    "--dev-bind",
    "/",
    "/",
    ...mounts,
    "sh",
    "-c",
    script,
    "sh",
    folder.root,
    process.execPath,
    JUDGE,
  ];
  needs(
    context,
    !(
      await execa("bwrap", ["--dev-bind", "/", "/", "--size", "4096", "--tmpfs", folder.root, "true"], {
        reject: false,
      })
    ).failed,
    "bubblewrap",
  );
  return execa("bwrap", words, { reject: false, env: { XDG_CACHE_HOME: workspace().root } });
}

test("two judges in one workspace both give the right verdicts", async () => {
  const folder = workspace(FILES);
  expect(await Promise.all([folder.json("p"), folder.json("p --no-cache")])).toMatchObject([RIGHT, RIGHT]);
});

test("a cache whose files are altered, then cut short, gives the right verdicts", async () => {
  const folder = workspace(FILES);
  await folder.json("p");
  const alter = (path) =>
    writeFileSync(
      path,
      readFileSync(path, "latin1").replace(/[0-8]/g, (digit) => String(Number(digit) + 1)),
      "latin1",
    );
  const cut = (path) => truncateSync(path, statSync(path).size >> 1);
  for (const [damage, part] of [
    [alter, "files"],
    [alter, "builds"],
    [alter, "."],
    [cut, "."],
  ] as const) {
    for (const file of folder.files(`.judge/${part}`)) damage(folder.path(`.judge/${part}/${file}`));
    expect(await folder.json("p --no-cache")).toMatchObject(RIGHT);
  }
});

test("a read-only workspace is judged, and adding to it is a clear error", async (context) => {
  const folder = workspace(FILES);
  const { stdout, stderr } = await withMounts(
    context,
    folder,
    ["--ro-bind", folder.root, folder.root],
    'cd "$1"; "$2" "$3" p; echo $?; echo 1 1 | "$2" "$3" add p; echo $?',
  );
  expect(stdout).toMatch(/expected verdict\.\n0\n2$/);
  expect(stderr).toContain("read-only");
});

test("a full disk is a clear error, never a verdict", async (context) => {
  const folder = workspace({
    ...problem(SAMPLE, { "big.ts": `console.log(" ".repeat(3e6)); ${SUM}` }),
    ".judge/keep": "",
  });
  const { exitCode, stdout, stderr } = await withMounts(
    context,
    folder,
    ["--size", "2000000", "--tmpfs", folder.path(".judge")],
    'cd "$1"; "$2" "$3" p',
  );
  expect([exitCode, stdout, stderr]).toEqual([3, "", expect.stringContaining("The disk is full")]);
});

test("the cache keeps to its size, and judge clean empties it", async () => {
  const folder = workspace({
    ...FILES,
    "judge.yaml": "cacheSize: 1MiB",
    "problems/p/g.ts": 'console.log("1 ".repeat(6e5))',
  });
  expect(await folder.json("p")).toMatchObject(RIGHT);
  expect(
    folder.files(".judge").reduce((sum, file) => sum + statSync(folder.path(`.judge/${file}`)).size, 0),
  ).toBeLessThan(2 ** 20);
  expect((await folder.json("clean")).freedBytes).toBeGreaterThan(0);
  expect([existsSync(folder.path(".judge")), folder.files("solutions")]).toEqual([
    false,
    ["p/short.ts", "p/sum.ts"],
  ]);
});

const LAUGHS = Array.from(
  { length: 9 },
  (_, level) => `k${level + 1}: &k${level + 1} [${`*k${level},`.repeat(9)}]`,
).join("\n");

test.for([
  ["size", `# ${"x".repeat(9e6)}`, "limit of 8 MiB"],
  ["nesting", `title: ${"[".repeat(50_000)}${"]".repeat(50_000)}`, "limit of 64 levels"],
  ["nesting that never closes", "[".repeat(3_500_000), "limit of 64 levels"],
  ["nesting by indentation", `title:\n${"- ".repeat(50_000)}x`, "limit of 64 levels"],
  ["aliases", `k0: &k0 x\n${LAUGHS}`, "limit of 1000 uses"],
  ["cases in a group", "generated: [{ name: a, count: 1000000000 }]", "to 100000"],
  [
    "cases",
    `input: [{ line: { a: 1 } }]\ngenerated: [{ name: a, count: 60000 }, { name: b, count: 60000 }]`,
    "limit of 100,000 cases",
  ],
])("past the limit on a spec's %s, the refusal names it", async ([, spec, message]) => {
  expect(await refilled(problem(spec)).json("p")).toMatchObject({
    exitCode: 2,
    error: { message: expect.stringContaining(message) },
  });
});

test("a case past the limit is refused by name", async () => {
  const folder = refilled(problem("", undefined, { "cases/p/huge.in": "" }));
  truncateSync(folder.path("cases/p/huge.in"), 2 ** 30 + 1);
  for (const words of ["p", "p --input cases/p/huge.in"])
    expect((await folder.json(words)).error).toMatchObject({
      file: "cases/p/huge.in",
      message: expect.stringContaining("limit of 1 GiB"),
    });
});
