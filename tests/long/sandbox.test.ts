// Each program here tries one thing, on files and servers of the test's own, and prints "did" if it could.
// It must succeed with the sandbox off, so that the test is known to be able to fail.
// A program's first run has a sandbox of its own. Its later ones share a warm one, and each is held to the same.
import { existsSync, rmSync, symlinkSync } from "node:fs";
import { createServer } from "node:net";
import { execa } from "execa";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { findProgram } from "../../judge/exec/machine.ts";
import {
  hasSandbox,
  JUDGE,
  needs,
  needsPrograms,
  pathWithOnly,
  problem,
  processesNaming,
  READ,
  refilledWorkspace,
  SAMPLE,
  SHELL,
  SUM,
  UNTIL_STOPPED,
  workspaces,
} from "../support.ts";

const workspace = workspaces();
const refilled = refilledWorkspace();
const DID = "samples: [{ input: 1, output: did }]\nlimits: { time: 10s }\n";
const THRICE = `samples: [${[1, 2, 3].map((input) => `{ input: ${input}, output: did }`).join()}]\nlimits: { time: 10s }\n`;
const EVERY_CASE = "--all --jobs 1";
const verdictsOf = (result, name) => result.of[name].cases.map(({ verdict }) => verdict).join(" ");
const SECRET = "s3cret-of-the-test";

function bothWays(setUp) {
  const results = {} as Record<string, Record<string, never>>;
  beforeAll(async () => {
    if (!hasSandbox) return;
    const { folder, env, afterOn } = await setUp();
    results.on = await folder.json(`p --sandbox on ${EVERY_CASE}`, { env });
    afterOn?.();
    results.off = await folder.json(`p --sandbox off ${EVERY_CASE}`, { env });
  });
  beforeEach((context) => needs(context, hasSandbox, "bubblewrap"));
  return results;
}

describe("a confined program cannot", () => {
  const home = workspace({ "notes.txt": SECRET });
  const folder = workspace({ "cases/q/1.ans": SECRET, "solutions/q/other.ts": SECRET });
  const server = createServer((socket) => socket.end());
  afterAll(() => void server.close());
  const quoted = JSON.stringify;
  const reads = (path) => `if (fs.readFileSync(${quoted(path)}, "utf8").includes("s3cret")) did();`;
  const judges =
    'fs.readdirSync("/proc").filter((pid) => { try { return fs.readFileSync(`/proc/${pid}/environ`, "utf8").includes("s3cret-of"); } catch {} })';
  const ATTEMPTS = {
    "read answers": () => reads(folder.path("cases/q/1.ans")),
    "read other solutions": () => reads(folder.path("solutions/q/other.ts")),
    "read the cache": () => `if (fs.readdirSync(${quoted(folder.path(".judge/records"))}).length) did();`,
    "read the home folder": () => reads(home.path("notes.txt")),
    "read the judge's environment": () => `if (${judges}.length) did();`,
    "signal the judge": () => `process.kill(Number(${judges}[0]), "SIGWINCH"); did();`,
    "write to the workspace": () => `fs.writeFileSync(${quoted(folder.path("written"))}, ""); did();`,
    "write beside its own build": () => 'fs.writeFileSync(__dirname + "/written", ""); did();',
    "write to the temporary folder": () => `fs.rmdirSync(fs.mkdtempSync("/tmp/judge-")); did();`,
    "reach a server on loopback": () =>
      `require("net").connect(${(server.address() as { port: number }).port}, "127.0.0.1", did);`,
    "fill its scratch folder": () =>
      "for (let i = 0; i < 100; i++) fs.writeFileSync(`${i}`, Buffer.alloc(1 << 20)); did();",
  };
  let wasWritten;
  const results = bothWays(async () => {
    await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
    const prelude = 'const fs = require("fs"), did = () => console.log("did");\n';
    const solutions = Object.entries(ATTEMPTS).map(([name, source]) => [`${name}.js`, prelude + source()]);
    const scratch = `${prelude} if (fs.readdirSync(".").length === 0) fs.writeFileSync("own", "did"); console.log(fs.readFileSync("own", "utf8"));`;
    folder.write(problem(THRICE, { ...Object.fromEntries(solutions), "scratch.js": scratch }));
    return {
      folder,
      env: { HOME: home.root, KEY: SECRET },
      afterOn: () => (wasWritten = existsSync(folder.path("written"))),
    };
  });

  test.for(Object.keys(ATTEMPTS))("%s", (name) => {
    expect([verdictsOf(results.off, `${name}.js`), verdictsOf(results.on, `${name}.js`)]).toEqual([
      "AC AC AC",
      expect.stringMatching(/^((RE|WA) ?){3}$/),
    ]);
  });

  test("leave a trace, though it has an empty folder of its own", () => {
    expect([
      wasWritten,
      results.on.verdicts["scratch.js"],
      results.on.sandboxed,
      results.off.sandboxed,
    ]).toEqual([false, "AC", true, false]);
  });

  test("outlive its run by killing its supervisor", async (context) => {
    needsPrograms(context, "ps");
    const source = `const name = "outlives-" + ${process.pid};
      require("child_process").spawn("sh", ["-c", "sleep 60; :", name], { detached: true, stdio: "ignore" }).on("spawn", () => { process.kill(process.ppid, "SIGKILL"); process.exit(); });`;
    const attempt = refilled(problem(THRICE, { "a.js": source }));
    const survivors = async (mode) => (
      await attempt.json(`p --sandbox ${mode} ${EVERY_CASE}`),
      (await processesNaming(`outlives-${process.pid}`)).length
    );
    expect([await survivors("on"), (await survivors("off")) > 0]).toEqual([0, true]);
  });

  test("forge its measurements by stopping its supervisor", async () => {
    const source = `process.kill(process.ppid, "SIGSTOP"); setTimeout(() => { process.kill(process.ppid, "SIGCONT"); console.log(/\\) T/.test(state) ? "did" : "no"); }, 100);
      for (var state, end = Date.now() + 1000; Date.now() < end && !/\\) T/.test(state); ) state = require("fs").readFileSync("/proc/" + process.ppid + "/stat", "utf8");`;
    const attempt = refilled(problem(THRICE, { "a.js": source }));
    const verdicts = async (mode) =>
      verdictsOf(await attempt.json(`p --sandbox ${mode} ${EVERY_CASE}`), "a.js");
    expect([await verdicts("off"), await verdicts("on")]).toEqual(["AC AC AC", "WA WA WA"]);
  });

  test("open its supervisor's descriptors, or inherit any", async (context) => {
    needsPrograms(context, "bash");
    const source = `readlink /proc/$PPID/fd/0 || echo hidden; ls /proc/self/fd | wc -l`;
    const spec = THRICE.replaceAll("did", "hidden 4").replace("10s", "100s");
    const attempt = refilled(problem(spec, { "a.sh": source }, SHELL));
    const script = `exec 99</dev/null; exec "$0" "$1" p --sandbox on ${EVERY_CASE}`;
    const { stdout } = await execa("bash", ["-c", script, process.execPath, JUDGE], {
      cwd: attempt.root,
      reject: false,
    });
    expect(stdout).toMatch(/AC +a\.sh/);
  });

  test("peek as a generator, validator, checker or interactor; and the fast lane is confined too", async (context) => {
    needsPrograms(context, "ps");
    const peek = `require("fs").readFileSync(${quoted(home.path("notes.txt"))});`;
    const tools = {
      "problems/p/makes.js": `${peek} console.log(1, 2);`,
      "problems/p/rules.js": `${peek} process.exit(42);`,
    };
    const attempt = refilled(problem("", { "sum.ts": SUM, "lane.ts": SUM }, tools));
    for (const line of [
      "generated: [{ name: g, run: makes.js }]",
      "validator: { run: rules.js }",
      "checker: { run: rules.js }",
      "interactor: { run: rules.js }",
    ]) {
      attempt.write({
        "problems/p/problem.yaml": `reference: sum\n${SAMPLE}${line}`,
        "solutions/p/sum.ts": line.startsWith("inter") ? "" : SUM,
      });
      expect([
        (await attempt.judge("p sum --sandbox off")).exitCode,
        (await attempt.judge("p sum --sandbox on")).exitCode,
      ]).toEqual([0, 3]);
    }
    attempt.write({
      "problems/p/problem.yaml": "reference: sum\ninput: [{ line: { a: 1..9, b: 1..9 } }]",
      "solutions/p/sum.ts": SUM,
    });
    const hunting = attempt.judge(`stress p lane --sandbox on ${UNTIL_STOPPED} --json`);
    await expect
      .poll(async () =>
        (await processesNaming(`${attempt.root}/.judge`)).some((line) => /bwrap .*lane-worker/.test(line)),
      )
      .toBe(true);
    hunting.kill("SIGINT");
    const { exitCode, stdout } = await hunting;
    expect([exitCode, JSON.parse(stdout as string)]).toMatchObject([
      130,
      { counterexample: null, sandboxed: true },
    ]);
  });
});

describe("a confined build cannot read", () => {
  const outside = workspace({ "lib.ts": `export default "${SECRET}";` });
  const using = (path) => `import text from ${JSON.stringify(path)}; console.log(text && "did");`;
  const IMPORTS = {
    "cases/": using("../../cases/q/answers.ts"),
    "problems/": using("../../problems/p/secret.ts"),
    "another solution": using("../q/other.ts"),
    "a data file": using("../../data.json"),
    "a file outside the workspace": using(outside.path("lib.ts")),
    "through a link": using("./_link.ts"),
    "by a pattern": 'console.log(require("../../cases/q/" + "answers".trim() + ".ts") && "did");',
  };
  const fileOf = (name) => `${name.replace("/", "")}.ts`;
  const results = bothWays(() => {
    const module = `export default "${SECRET}";`;
    const shared = {
      "lib/shared.ts": 'export default "ok";',
      "node_modules/pkg/index.js": 'module.exports = require("./a.json");',
      "node_modules/pkg/a.json": "1",
    };
    const folder = workspace({
      ...problem(DID, {
        ...Object.fromEntries(Object.entries(IMPORTS).map(([name, source]) => [fileOf(name), source])),
        "allowed.ts": `import a from "../../lib/shared"; import b from "pkg"; import c from "./_helper"; console.log(a && b && c && "did");`,
        "_helper.ts": "export default 1;",
        "include.c":
          '#include <stdio.h>\nint main(void) { puts(\n#include "../../cases/q/1.ans"\n? "did" : ""); }',
        "macro.c": `#include <stdio.h>\n#define IT "${outside.path("text.h")}"\nint main(void) { puts(\n#include IT\n? "did" : ""); }`,
      }),
      ...Object.fromEntries(
        ["cases/q/answers.ts", "problems/p/secret.ts", "solutions/q/other.ts"].map((path) => [path, module]),
      ),
      ...Object.fromEntries(["data.json", "cases/q/1.ans"].map((path) => [path, `"${SECRET}"`])),
      ...shared,
    });
    outside.write({ "text.h": `"${SECRET}"` });
    symlinkSync(folder.path("cases/q/answers.ts"), folder.path("solutions/p/_link.ts"));
    return { folder };
  });

  test.for(Object.keys(IMPORTS))("%s", (name) => {
    expect(results.off.verdicts[fileOf(name)]).toBe("AC");
    expect(results.on.of[fileOf(name)]).toMatchObject({
      verdict: "CE",
      message: expect.stringContaining("may not be read while building"),
    });
  });

  test.for(["include.c", "macro.c"])("what %s includes", (name, context) => {
    needs(context, findProgram("gcc"), "gcc");
    expect([results.off.verdicts[name], results.on.verdicts[name]]).toEqual(["AC", "CE"]);
  });

  test("anything into a message, but may read helpers, shared code and packages", () => {
    expect(JSON.stringify(results.on)).not.toContain(SECRET);
    expect(results.on.verdicts["allowed.ts"]).toBe("AC");
  });
});

test("without bubblewrap, auto says so once and judges, and on refuses", async () => {
  const folder = workspace(problem(SAMPLE, { "a.ts": SUM, "b.ts": `${READ} console.log(3)` }));
  const env = pathWithOnly(folder);
  const { stdout, stderr, exitCode } = await folder.judge("p --json", { env });
  expect([
    exitCode,
    JSON.parse(stdout as string).sandboxed,
    String(stderr).match(/without a sandbox/g).length,
  ]).toEqual([0, false, 1]);
  rmSync(folder.path(".judge"), { recursive: true });
  expect(await folder.json("p --sandbox on", { env })).toMatchObject({
    exitCode: 3,
    error: { message: expect.stringContaining("bubblewrap") },
  });
});

test("escape sequences in output, titles and names never reach the terminal raw", async () => {
  const ESCAPES = "\x1b]0;title\x07\x1b[2J\x9b1m\r";
  const source = `console.error(${JSON.stringify(ESCAPES)}); console.log(${JSON.stringify(ESCAPES)});`;
  const cases = {
    [`cases/p/${ESCAPES}.in`]: ESCAPES,
    [`cases/p/${ESCAPES}.ans`]: ESCAPES.repeat(2),
    [`cases/p/${ESCAPES}.x`]: "",
  };
  const folder = refilled(
    problem(
      'title: "\\e[2J"',
      {
        [`${ESCAPES}.ts`]: source,
        "ce.ts": `(${ESCAPES}`,
        "re.ts": `throw new Error(${JSON.stringify(ESCAPES)})`,
      },
      cases,
    ),
  );
  for (const words of ["p", "p --json", "p --input -", "list", "cases p", ESCAPES]) {
    const { all } = await folder.judge(words, { all: true, input: "1" });
    expect(all).toMatch(/\\x1B|\\u001b/);
    // oxlint-disable-next-line no-control-regex
    expect(all).not.toMatch(/[\x00-\x09\x0b-\x1f\x7f-\x9f]/);
  }
});
