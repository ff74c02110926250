// The sandbox is tried as people have it: with an old bubblewrap, a forbidden one, and descriptors left open.
import { once } from "node:events";
import { chmodSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { execa } from "execa";
import { afterAll, beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { shellWord } from "../../judge/core/shell.ts";
import { GIB, MIB } from "../../judge/core/units.ts";
import { Launcher } from "../../judge/exec/launcher.ts";
import { localJob } from "../../judge/exec/local-job.ts";
import { findProgram } from "../../judge/exec/machine.ts";
import { openSandbox } from "../../judge/exec/sandbox.ts";
import { supervised } from "../../judge/exec/supervised.ts";
import { nativeSupervisor, pollingSupervisor } from "../../judge/exec/supervisors.ts";
import { WarmSupervisor } from "../../judge/exec/warm-supervisor.ts";
import { startWorker } from "../../judge/exec/worker.ts";
import { Store } from "../../judge/store/store.ts";
import {
  hasSandbox,
  JUDGE,
  needs,
  needsPrograms,
  problem,
  SAMPLE,
  SUM,
  UNTIL_FAILURE,
  workspaces,
} from "../support.ts";

const workspace = workspaces();
const RUN_REAL = `exec ${shellWord(findProgram("bwrap") ?? "false")} "$@"`;

/** Gives a folder for the PATH, whose bwrap is this script. */
function mockBwrap(script) {
  const folder = workspace({ bwrap: `#!/bin/sh\n${script}\n` });
  chmodSync(folder.path("bwrap"), 0o755);
  return folder.root;
}

const oldBwrap = (version = "0.6.1") =>
  mockBwrap(`[ "$1" = --version ] && { echo bubblewrap ${version}; exit; }
    for word; do case $word in
      --disable-userns | --assert-userns-disabled | --size) echo "bwrap: Unknown option $word" >&2; exit 1;;
    esac; done
    ${RUN_REAL}`);

describe.for([
  ["the bubblewrap that is installed", () => process.env.PATH],
  ["bubblewrap 0.6.1", () => oldBwrap()],
] as const)("under %s", ([, pathOf]) => {
  beforeEach((context) => needs(context, hasSandbox && findProgram("gcc"), "bubblewrap and gcc"));
  const [store, launcher] = [new Store(workspace().root), new Launcher()];
  const { signal } = new AbortController();
  afterAll(() => launcher.close());
  const toolchains = async () => ({ programs: new Map(), env: {}, reads: [], fingerprint: "" });
  const FACTS = `unshare --user true 2>&1
    echo $(($(stat -f -c '%b * %S' .))) $(stat -c '%a %u %g' .) $(id -u) $(id -g)
    grep -c '^Cap.*:.0*$' /proc/self/status
    ls -A; ls -d /sys 2>/dev/null`;
  const facts = (bytes) => {
    const ids = `${process.getuid()} ${process.getgid()}`;
    return `unshare: unshare failed: No space left on device\n${bytes} 755 ${ids} ${ids}\n5\n`;
  };
  const jobOf = (script, more = {}) => ({
    toolchain: "test",
    command: ["/bin/sh", "-c", script],
    stackBytes: 8 * MIB,
    limits: { timeMs: 60_000, memoryBytes: 256 * MIB, outputBytes: 100 * MIB },
    ...more,
  });
  async function confined(kind) {
    const supervisor = kind === "C" ? await nativeSupervisor(store) : pollingSupervisor();
    vi.stubEnv("PATH", pathOf());
    const confine = await openSandbox(store, store.folder).finally(() => vi.unstubAllEnvs());
    if (typeof confine !== "function") throw new Error(confine.unavailable);
    return { ...supervisor, confine };
  }

  test.for(["C", "polling"])(
    "the guards hold for runs, builds and lanes of the %s supervisor",
    async (kind) => {
      const supervisor = await confined(kind);
      const execute = supervised(supervisor, launcher, store, toolchains);
      const printed = async (...job: [string, object?]) =>
        store.read((await execute(jobOf(...job), signal)).stdout).toString();
      expect(await printed(FACTS)).toBe(facts(64 * MIB));
      expect(await printed(FACTS, { isBuild: true })).toBe(facts(GIB));
      expect(await printed(FACTS, { outputFile: "out" })).toBe(facts(101 * MIB));
      expect(await printed("for f in a b; do head -c 40M /dev/zero >$f; echo $?; done")).toBe("0\n1\n");

      const worker = await startWorker(await localJob(jobOf(FACTS), store, toolchains), supervisor, store);
      onTestFinished(() => worker.stop());
      expect(await text(worker.stdout)).toBe(facts(64 * MIB));
    },
  );

  test("the guards hold for a run in a warm sandbox", async () => {
    const job = await localJob(jobOf(FACTS), store, toolchains);
    const server = await WarmSupervisor.open(job, await confined("C"), store, signal);
    onTestFinished(() => server.close());
    const [reply] = await server.run([{ words: job.command }], signal);
    expect((reply.stdout as Buffer).toString()).toBe(facts(64 * MIB));
  });
});

test("a class gets the same marks under bubblewrap 0.6.1, with no C compiler too", async (context) => {
  needs(context, hasSandbox, "bubblewrap");
  const writing = (mebibytes) =>
    `for (let i = 0; i < ${mebibytes}; i++) require("fs").writeFileSync("" + i, Buffer.alloc(1 << 20)); ${SUM}`;
  const folder = workspace(
    problem(`${SAMPLE}limits: { time: 20s, output: 1MB }`, undefined, {
      "cases/p/1.in": "2 2\n",
      "cases/p/1.ans": "4\n",
      "class/ann.js": writing(60),
      "class/bob.js": writing(70),
      "class/cy.js": `require("child_process").execSync("unshare --user true"); ${SUM}`,
    }),
  );
  const verdicts = async (flags, PATH) =>
    (await folder.json(`grade p class --no-cache${flags}`, { env: { PATH } })).submissions
      .map(({ verdict }) => verdict)
      .join(" ");
  const old = oldBwrap();
  expect(await verdicts(" --sandbox off", process.env.PATH)).toBe("AC AC AC");
  for (const path of [process.env.PATH, `${old}:${process.env.PATH}`, old])
    expect(await verdicts("", path)).toBe("AC RE RE");
});

test("a bubblewrap before 0.4.1 is said to be too old", async () => {
  const folder = workspace(problem(SAMPLE));
  const { error } = await folder.json("p --sandbox on", { env: { PATH: oldBwrap("0.4.0") } });
  expect(error.message).toContain("older than 0.4.1");
});

describe("where bubblewrap is forbidden", () => {
  const LOOPBACK = "bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted";

  test.for(["grade p class", "worker", "p", "p --sandbox on", "doctor"])(
    "judge %s gives commands that can be pasted",
    async (words) => {
      const folder = workspace(problem(SAMPLE, undefined, { "class/ann.js": SUM }));
      const PATH = mockBwrap(`echo '${LOOPBACK}' >&2; exit 1`);
      const queue = createServer((socket) => socket.end());
      await once(queue.listen(0, "127.0.0.1"), "listening");
      onTestFinished(() => void queue.close());
      const flags =
        words === "worker" ? ` --queue redis://127.0.0.1:${(queue.address() as AddressInfo).port}` : "";
      const { all } = await folder.judge(words + flags, {
        all: true,
        env: { PATH, XDG_CACHE_HOME: folder.path("cache") },
      });
      const commands = String(all).match(/^ .*sudo .*/gm) ?? [];
      const script = ['sudo() { echo "$@"; cat; }', ...commands.slice(0, 2)].join("\n");
      expect((await execa("sh", ["-c", script], { input: "" })).stdout.split("\n")).toEqual([
        "tee /etc/apparmor.d/bwrap",
        `abi <abi/4.0>, profile bwrap "${PATH}/bwrap" flags=(unconfined) { userns, }`,
        "apparmor_parser -r /etc/apparmor.d/bwrap",
      ]);
    },
  );
});

describe.for([
  ["with a C compiler", `:${process.env.PATH}`],
  ["without a C compiler", ""],
])("%s, no descriptor that the judge inherited", ([, restOfPath]) => {
  beforeEach((context) => needs(context, hasSandbox, "bubblewrap"));
  const NUMBERS = [7, 12, 40, 255, 1000];
  const judgeWithDescriptors = (folder, words, bin) =>
    execa(
      findProgram("bash"),
      ["--norc", "-c", `exec "$@" ${NUMBERS.map((number) => `${number}<secret`).join(" ")}`, "bash"].concat(
        process.execPath,
        JUDGE,
        words.split(" "),
      ),
      { cwd: folder.root, env: { PATH: bin + restOfPath }, reject: false, input: "" },
    );

  test("reaches a program, though the judge can still use it", async (context) => {
    needsPrograms(context, "bash");
    const source = `const fs = require("fs"), leads = (fd) => { try { return fs.readlinkSync("/proc/self/fd/" + fd); } catch { return ""; } };
      console.log(fs.readFileSync(0, "utf8").trim(), fs.readdirSync("/proc/self/fd").filter((fd) => leads(fd).endsWith("secret")).length, "leaked");`;
    const folder = workspace(problem(SAMPLE, { "a.js": source }, { secret: "5 6\n" }));
    const words = "p a --sandbox on --input /dev/fd/40";
    expect((await judgeWithDescriptors(folder, words, mockBwrap(RUN_REAL))).stdout).toContain("5 6 0 leaked");
  });

  test("reaches the sandbox of a run, a build, a lane or an interaction", async (context) => {
    needsPrograms(context, "bash");
    const folder = workspace({
      ...problem(`reference: sum\n${SAMPLE}input: [{ line: { a: 1..2, b: 1..2 } }]`, {
        "sum.ts": SUM,
        "other.ts": "console.log(3);",
        "built.made": "echo 3",
      }),
      "judge.yaml": `languages: { made: { extensions: made, build: "/bin/cp {main} {build}/copied", run: "/bin/sh {build}/copied" } }`,
      "problems/q/problem.yaml": "samples: [{ input: 1, output: 1 }]\ninteractor: { run: talks.js }",
      "problems/q/talks.js": "process.exit(42);",
      "solutions/q/quiet.js": "",
      secret: "",
    });
    const log = `echo "leaked=$(ls -l /proc/$$/fd | grep -c secret) $*" >>${shellWord(folder.path("log"))}`;
    const bin = mockBwrap(`[ "$1" = --version ] || ${log}\n${RUN_REAL}`);
    for (const [words, exitCode] of Object.entries({
      "p built": 0,
      [`stress p other ${UNTIL_FAILURE}`]: 1,
      q: 0,
    }))
      expect(await judgeWithDescriptors(folder, `${words} --sandbox on`, bin)).toMatchObject({ exitCode });
    for (const kind of ["/bin/cp ", "/copied\n", "lane-worker", "talks", "quiet"])
      expect(folder.read("log")).toContain(kind);
    expect(new Set(folder.read("log").match(/^leaked=\d+/gm))).toEqual(new Set(["leaked=0"]));
  });
});
