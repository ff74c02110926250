// Runs on other machines are tried with a real Redis and real workers.
import { randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { Queue } from "bullmq";
import { beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { MIB } from "../../judge/core/units.ts";
import { findProgram } from "../../judge/exec/machine.ts";
import { EXPIRY_SECONDS, KEYS, PREFIX } from "../../judge/exec/queue/wire.ts";
import { inlineContent } from "../../judge/store/content.ts";
import { freePort } from "../../scripts/free-port.ts";
import {
  expectNothingDenied,
  hasRedis,
  jobsThatAre,
  keysLike,
  PASSWORD,
  redis,
  SOON,
  startWorker,
} from "../redis.ts";
import {
  hasSandbox,
  JUDGE,
  needs,
  needsPrograms,
  pathWithOnly,
  problem,
  processesNaming,
  SAMPLE,
  SUM,
  workspaces,
} from "../support.ts";

const workspace = workspaces();

function worker({ url }, name, envOf = (_folder) => ({})) {
  const folder = workspace();
  return startWorker(folder, url, name, envOf(folder));
}

const manyCases = (count) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, at) => [
      [`cases/p/${at}.in`, `${at} 1\n`],
      [`cases/p/${at}.ans`, `${at + 1}\n`],
    ]).flat(),
  );
const sleepers = () =>
  workspace(problem("limits: { time: 60s }", { "slow.js": "setTimeout(() => {}, 1e5);\n" }, manyCases(6)));
const outcomes = (results) =>
  results.map(({ name, student, verdict, score, cases }) => [
    name ?? student,
    verdict,
    score,
    cases.map((each) => [each.name, each.verdict, each.message]),
  ]);

describe("with Redis", () => {
  beforeEach((context) => needs(context, hasRedis && hasSandbox, "redis-server and bubblewrap"));

  test.for([
    ["batch", "lamps"],
    ["interactive", "guess"],
    ["multi-pass", "relay"],
  ])("%s verdicts and scores are the local ones, though a worker is killed midway", async ([, id]) => {
    const server = await redis();
    const [doomed] = await Promise.all([worker(server, "doomed"), worker(server, "spared")]);
    const folder = workspace().copy(["problems", "solutions"], "docs/examples");
    const local = await folder.json(`${id} --all`);
    const running = folder.json(`${id} --all --queue ${server.url}`);
    // Each then holds a job.
    await expect
      .poll(async () => (await keysLike(server, "file:*")).length > 0 && jobsThatAre(server, "active"), SOON)
      .toBe(2);
    doomed.child.kill("SIGKILL");
    const remote = await running;
    expect(outcomes(remote.solutions)).toEqual(outcomes(local.solutions));
    expect(remote.exitCode).toBe(local.exitCode);
    expect(remote.solutions.flatMap(({ cases }) => cases.map((each) => each.worker))).toContain("spared");
    await expectNothingDenied(server);
  });

  test("each problem of a contest goes to the workers, and gets the local verdicts", async () => {
    const server = await redis();
    await worker(server, "one");
    const folder = workspace({
      "contests/c/contest.yaml": "problems: [p, q]",
      "problems/p/problem.yaml": SAMPLE,
      "problems/q/problem.yaml": SAMPLE,
      "solutions/p/right.js": SUM,
      "solutions/q/wrong.js": "console.log(0);",
    });
    const remote = await folder.json(`c --queue ${server.url}`);
    const local = await folder.json("c --no-cache");
    const solutionsOf = ({ problems }) => problems.flatMap(({ solutions }) => solutions);
    expect(outcomes(solutionsOf(remote))).toEqual(outcomes(solutionsOf(local)));
    expect([remote.exitCode, remote.notReady]).toEqual([1, local.notReady]);
    expect(solutionsOf(remote).map(({ cases }) => cases[0].worker)).toEqual(["one", "one"]);
  });

  test("a class gets the same marks, from a judge that has no compiler; and all that is left in Redis expires", async (context) => {
    needsPrograms(context, "gcc", "python3");
    const server = await redis();
    await Promise.all([worker(server, "one"), worker(server, "two")]);
    const folder = workspace(
      problem(SAMPLE, undefined, {
        ...manyCases(5),
        "cases/p/large.in": `1 2${" ".repeat(3 * MIB)}\n`,
        "cases/p/large.ans": "3\n",
        "class/ann.c":
          '#include <stdio.h>\nint main() { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", a + b); }\n',
        "class/bob.py": "print(3)\n",
        "class/cy.c": "int main( {\n",
      }),
    );
    const local = await folder.json("grade p class");
    const remote = await folder.json("grade p class", {
      env: { ...pathWithOnly(folder), JUDGE_QUEUE: server.url },
    });
    expect(outcomes(remote.submissions)).toEqual(outcomes(local.submissions));
    expect(remote.submissions[0].cases.filter((each) => !["one", "two"].includes(each.worker))).toEqual([]);
    const lives = await Promise.all((await keysLike(server, "file:*")).map((key) => server.client.ttl(key)));
    expect(lives.length).toBeGreaterThan(3);
    expect(lives.filter((seconds) => seconds <= 0 || seconds > EXPIRY_SECONDS)).toEqual([]);
  });

  test("a worker fetches each file once", async () => {
    const server = await redis();
    await worker(server, "one");
    const input = `1 2${" ".repeat(50_000)}\n`;
    const folder = workspace(
      problem("", { "a.ts": SUM, "b.js": SUM }, { "cases/p/1.in": input, "cases/p/1.ans": "3\n" }),
    );
    const monitor = await server.client.monitor();
    onTestFinished(() => monitor.disconnect());
    const fetched = [];
    monitor.on(
      "monitor",
      (_time, [command, key]) => command === "get" && key.includes(":file:") && fetched.push(key),
    );
    for (const _ of [1, 2])
      expect((await folder.json(`p --no-cache --queue ${server.url}`)).exitCode).toBe(0);
    expect(fetched.length).toBeGreaterThan(0);
    expect(fetched).toEqual([...new Set(fetched)]);
  });

  test("a language that no worker has is said to be missing", async (context) => {
    needsPrograms(context, "python3");
    const server = await redis();
    const programs = Object.fromEntries(["bwrap", "sh", "ps"].map((name) => [name, findProgram(name)]));
    await worker(server, "bare", (folder) => pathWithOnly(folder, programs));
    const { of } = await workspace(problem(SAMPLE, { "sum.ts": SUM, "sum.py": "print(3)\n" })).json(
      `p --queue ${server.url}`,
    );
    expect(of["sum.ts"].verdict).toBe("AC");
    expect(of["sum.py"]).toMatchObject({
      verdict: "JE",
      message: expect.stringContaining("No worker has Python"),
    });
  });

  test("with no worker at all, the judge says how to start one", async () => {
    expect(await workspace(problem(SAMPLE)).json(`p --queue ${(await redis()).url}`)).toMatchObject({
      exitCode: 3,
      error: { message: expect.stringContaining("judge worker") },
    });
  });

  test("Ctrl-C withdraws the jobs that wait, and stops the one that runs", async (context) => {
    needsPrograms(context, "ps");
    const server = await redis();
    const { folder } = await worker(server, "one");
    const judge = sleepers().judge(`p --all --queue ${server.url}`);
    await expect
      .poll(async () => (await jobsThatAre(server, "wait")) * (await jobsThatAre(server, "active")), SOON)
      .toBeGreaterThan(0);
    judge.kill("SIGINT");
    expect((await judge).exitCode).toBe(130);
    expect(await jobsThatAre(server, "wait")).toBe(0);
    await expect.poll(() => jobsThatAre(server, "active"), SOON).toBe(0);
    await expect
      .poll(
        async () => (await processesNaming(folder.root)).filter((line) => /^\S*node .*slow/.test(line)),
        SOON,
      )
      .toEqual([]);
    await expectNothingDenied(server);
  });

  test("Redis going away is an error and no verdict, and the worker outlasts it", async () => {
    const server = await redis();
    const { child } = await worker(server, "one");
    const running = sleepers().json(`p --queue ${server.url}`);
    await expect.poll(() => jobsThatAre(server, "active"), SOON).toBe(1);
    await server.stop();
    const result = await running;
    expect(result).toMatchObject({
      exitCode: 3,
      verdicts: {},
      error: { message: expect.stringContaining("was lost") },
    });
    await redis(server.port);
    await expect
      .poll(async () => (await workspace(problem(SAMPLE)).json(`p --queue ${server.url}`)).verdicts, SOON)
      .toEqual({ "sum.ts": "AC" });
    child.kill();
    expect(
      JSON.stringify([result, await child].map(({ error, stdout, stderr }) => [error, stdout, stderr])),
    ).not.toContain(PASSWORD);
  });

  test("a wrong password is named as the cause, and not printed", async () => {
    const url = (await redis()).url.replace(PASSWORD, `${PASSWORD}2`);
    for (const command of ["p", "worker"]) {
      const { exitCode, all } = await workspace(problem(SAMPLE)).judge(`${command} --queue ${url}`, {
        all: true,
      });
      expect([exitCode, all]).toEqual([3, expect.stringContaining("refuses the password")]);
      expect(all).not.toContain(PASSWORD);
    }
  });

  test("a worker checks what it is sent, and runs it only in the sandbox", async () => {
    const server = await redis();
    const { folder } = await worker(server, "one");
    const [id] = await server.client.smembers(KEYS.workers);
    const queue = new Queue(JSON.parse(await server.client.get(KEYS.worker(id))).queue, {
      connection: server.client,
      prefix: PREFIX,
    });
    async function outcomeOf(changes) {
      const client = randomUUID();
      const limits = { timeMs: 5000, memoryBytes: 256 * MIB, outputBytes: MIB };
      const job = {
        toolchain: "javascript",
        command: ["/bin/sh", "-c", "cat"],
        limits,
        stackBytes: MIB,
        ...changes,
      };
      await queue.add("run", { id: client, client, job });
      return JSON.parse((await server.client.blpop(KEYS.replies(client), 60))[1]).outcome;
    }
    const text = inlineContent("a");
    expect(await outcomeOf({ stdin: text })).toMatchObject({ run: { stdout: text } });
    for (const changes of [
      { hostPaths: ["/"] },
      { files: { "../up": text } },
      { collect: "/etc" },
      { command: "ls" },
      { program: { hash: "", files: { "out/x": text }, links: { out: "." } } },
      { program: { hash: "", files: {}, links: { out: "../.." } } },
    ])
      expect(await outcomeOf(changes)).toEqual({ error: expect.stringContaining("not of the form") });
    const stored = { hash: "0".repeat(32), size: 1 };
    expect(await outcomeOf({ stdin: stored })).toEqual({ missing: stored.hash });
    await server.client.set(KEYS.piece(stored.hash, 0), "a");
    for (const stdin of [stored, { ...text, inline: "b" }])
      expect(await outcomeOf({ stdin })).toEqual({
        error: expect.stringContaining("not what its hash says"),
      });

    folder.write({ mine: "private" });
    const command = [
      "/bin/sh",
      "-c",
      'cat "$0"/mine; echo >"$0"/made; echo "${JUDGE_QUEUE-none}"',
      folder.root,
    ];
    const { run } = await outcomeOf({ command });
    // The loader would obey these before the sandbox is made.
    await outcomeOf({ env: { LD_DEBUG: "files", LD_DEBUG_OUTPUT: folder.path("loaded") } });
    expect(run.stdout.inline).toBe("none\n");
    expect(readdirSync(folder.root).filter((file) => /made|loaded/.test(file))).toEqual([]);
    await queue.close();
  });
});

test.for([
  ["p --queue URL", 3, "cannot be reached"],
  ["worker --queue URL", 3, "cannot be reached"],
  ["p --queue URL/x#y", 2, "not understood"],
  ["p --queu=URL", 2, "unknown option"],
  ["p URL", 2, "no file"],
  ["worker --queue URL --sandbox off", 2, "never without the sandbox"],
] as const)(
  "judge %s says what is wrong, without the password",
  async ([words, status, message], context) => {
    needs(context, hasSandbox, "bubblewrap");
    const typed = words.replace("URL", `redis://:${PASSWORD}@127.0.0.1:${await freePort()}`);
    const folder = workspace(problem(SAMPLE));
    const { exitCode, all } = await folder.judge(typed, {
      all: true,
      env: { XDG_CACHE_HOME: folder.path("cache") },
    });
    expect([exitCode, all]).toEqual([status, expect.stringContaining(message)]);
    expect(all).not.toContain(PASSWORD);
  },
);

test("BullMQ and Redis's client are loaded only for a queue", async () => {
  const listing =
    'process.on("exit", () => require("fs").appendFileSync("loaded", Object.keys(require.cache).join()));';
  const folder = workspace(problem(SAMPLE, undefined, { "class/ann.ts": SUM, "list.cjs": listing }));
  const options = { env: { NODE_OPTIONS: "--require ./list.cjs" } };
  await folder.judge("p", options);
  await folder.judge("grade p class --sandbox off", options);
  expect(readFileSync(JUDGE, "utf8") + folder.read("loaded")).not.toMatch(/node_modules\/(bullmq|ioredis)/);
  await folder.judge(`p --queue redis://127.0.0.1:${await freePort()}`, options);
  expect(folder.read("loaded")).toContain("node_modules/ioredis");
});
