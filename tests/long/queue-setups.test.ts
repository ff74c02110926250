// The queue is tried under each way in which people set up Redis, rightly or not.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { createServer as createTlsServer } from "node:tls";
import { execa } from "execa";
import { beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { findProgram } from "../../judge/exec/machine.ts";
import { ACL_RULES } from "../../judge/exec/queue/faults.ts";
import { serverAt } from "../../judge/exec/queue/redis.ts";
import { freePort } from "../../scripts/free-port.ts";
import {
  expectNothingDenied,
  hasRedis,
  jobsThatAre,
  keysLike,
  NEEDED,
  PASSWORD,
  printed,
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
  READ,
  REPOSITORY,
  SAMPLE,
  workspaces,
} from "../support.ts";

const workspace = workspaces();
const MANUAL = readFileSync(join(REPOSITORY, "docs/teaching/workers.md"), "utf8");
const [judging, working] = [workspace(problem(SAMPLE)), workspace()];

beforeEach((context) => needs(context, hasRedis && hasSandbox, "redis-server and bubblewrap"));

const worker = (url, env?) => startWorker(working, url, "one", env);
const verdicts = async (url, env = {}) =>
  (await judging.json("p --no-cache", { env: { JUDGE_QUEUE: url, ...env } })).verdicts;
const faultAt = (url) =>
  serverAt(url)
    .check()
    .then(
      () => "none",
      ({ message }) => message,
    );
const allow = ({ client }, ...rules) => client.acl("SETUSER", "judge", ...rules);

function expectFailure({ exitCode, stdout, stderr }, message) {
  expect({ exitCode, stderr }).toEqual({ exitCode: 3, stderr: expect.stringContaining(message) });
  expect(stdout + stderr).not.toMatch(new RegExp(`${PASSWORD}|\\n +at |The judge itself`));
}

async function expectBothToFail(url, message, more = {}) {
  const env = { JUDGE_QUEUE: url, XDG_CACHE_HOME: working.path("cache"), ...more };
  for (const command of ["p", "worker"]) expectFailure(await judging.judge(command, { env }), message);
}

/** Starts the server, and gives its port. */
async function listening(server) {
  server.on("connection", (socket) => onTestFinished(() => void socket.on("error", () => {}).destroy()));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return server.address().port;
}

/** Gives a judge with one run under way, and another that waits. */
async function midRun(server, ms = 1000) {
  const slow = `${READ}setTimeout(() => console.log(numbers[0]), ${ms});\n`;
  const samples = Array.from({ length: 4 }, (_, at) => `{ input: ${at}, output: ${at} }`).join();
  const folder = workspace(problem(`limits: { time: 60s }\nsamples: [${samples}]`, { "slow.js": slow }));
  const judge = folder.judge("p --all", { env: { JUDGE_QUEUE: server.url } });
  onTestFinished(() => void judge.kill());
  await expect
    .poll(async () => (await jobsThatAre(server, "wait")) * (await jobsThatAre(server, "active")), SOON)
    .toBeGreaterThan(0);
  return { judge };
}

describe("TLS", () => {
  beforeEach((context) => needs(context, findProgram("openssl"), "openssl"));

  /** It is its own authority. */
  async function certificate(names) {
    const folder = workspace();
    const [cert, key] = [folder.path("cert.pem"), folder.path("key.pem")];
    const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test".split(
      " ",
    );
    await execa("openssl", [...request, "-addext", `subjectAltName=${names}`, "-out", cert, "-keyout", key]);
    return { cert, key, trust: { NODE_EXTRA_CA_CERTS: cert } };
  }

  async function redisWithTls({ cert, key }, wantsCertificate = "no") {
    const port = await freePort();
    const files = ["--tls-cert-file", cert, "--tls-key-file", key, "--tls-ca-cert-file", cert];
    await redis(undefined, ["--tls-port", String(port), ...files, "--tls-auth-clients", wantsCertificate]);
    return `rediss://judge:${PASSWORD}@127.0.0.1:${port}`;
  }

  test("each connection to REDISS:// is encrypted, and names the server", async () => {
    const [server, { cert, key, trust }] = [await redis(), await certificate("DNS:localhost")];
    const names = [];
    const front = createTlsServer({ cert: readFileSync(cert), key: readFileSync(key) }, (socket) => {
      names.push(socket.servername);
      const back = connect(server.port, "127.0.0.1");
      for (const [from, to] of [
        [socket, back],
        [back, socket],
      ])
        from.on("error", () => to.destroy()).pipe(to);
    }).on("tlsClientError", (error) => names.push(error));
    const url = `REDISS://judge:${PASSWORD}@localhost:${await listening(front)}`;
    const env = { ...trust, NODE_OPTIONS: "--dns-result-order=ipv4first" };
    await worker(url, env);
    expect(await verdicts(url, env)).toEqual({ "sum.ts": "AC" });
    expect(new Set(names)).toEqual(new Set(["localhost"]));
  });

  test("a private authority works once it is trusted, and in no other way", async () => {
    const files = await certificate("IP:127.0.0.1");
    const url = await redisWithTls(files);
    await expectBothToFail(url, "NODE_EXTRA_CA_CERTS", { NODE_TLS_REJECT_UNAUTHORIZED: "0" });
    expect(await faultAt(url.replace("rediss", "redis"))).toContain("needs rediss://");
    await worker(url, files.trust);
    expect(await verdicts(url, files.trust)).toEqual({ "sum.ts": "AC" });
    const { queue } = await judging.json("doctor", {
      env: { ...files.trust, ...pathWithOnly(workspace()), JUDGE_QUEUE: url },
    });
    expect(queue).toMatchObject({ reached: true, encrypted: true, usable: true });
  });

  test.for([
    ["DNS:other.test", "no", "a certificate for another host"],
    ["IP:127.0.0.1", "yes", "tls-auth-clients no"],
  ])("a certificate for %s, with tls-auth-clients %s, is explained", async ([names, wants, message]) => {
    const files = await certificate(names);
    await expectBothToFail(await redisWithTls(files, wants), message, files.trust);
  });

  test("a plain port is never sent the password", async () => {
    let heard = "";
    const plain = createServer((socket) =>
      socket.on("data", (data) => socket.end("-ERR\r\n", () => (heard += data))),
    );
    const port = await listening(plain);
    expect(await faultAt(`REDISS://:${PASSWORD}@127.0.0.1:${port}`)).toContain(
      "needs a port that speaks TLS",
    );
    await expect.poll(() => heard, SOON).not.toBe("");
    expect(heard).not.toContain(PASSWORD);
  });
});

describe("databases", () => {
  test("one that does not exist is an error, and nothing lands in another", async () => {
    const server = await redis();
    await expectBothToFail(`${server.url}/99`, "has no database 99");
    expect(await server.client.info("commandstats")).not.toContain("cmdstat_set:");
  });

  test("a worker keeps to its own, and ends if Redis comes back without it", async () => {
    const server = await redis();
    const { child } = await worker(`${server.url}/5`);
    const back = printed(child, "is back", "stderr");
    await server.client.client("KILL", "USER", "judge");
    await back;
    expect(await verdicts(`${server.url}/5`)).toEqual({ "sum.ts": "AC" });
    const databases = (await server.client.client("LIST")).match(/db=\d+(?=.* user=judge)/g);
    expect(databases).toEqual(["db=5", "db=5", "db=5"]);
    await server.stop();
    const smaller = await redis(server.port, ["--databases", "2"]);
    expectFailure(await child, "has no database 5");
    expect(await smaller.client.dbsize()).toBe(0);
  });
});

describe("users", () => {
  test("the manual's user can do it all, with an odd password, and reaches no other key", async () => {
    const server = await redis();
    const rules = /ACL SETUSER judge reset on >\S+ (.*)/.exec(MANUAL)[1];
    expect(rules).toBe(ACL_RULES);
    const password = "a/b?c#d%e@f:g é";
    await allow(server, "reset", "on", `>${password}`, ...rules.split(" "));
    const url = `${server.url.replace(PASSWORD, encodeURIComponent(password))}/3`;
    await worker(url);
    expect(await verdicts(url)).toEqual({ "sum.ts": "AC" });
    await expectNothingDenied(server);
    const user = server.client.duplicate({ username: "judge", password });
    onTestFinished(() => user.disconnect());
    for (const words of ["get other", "flushall", "keys *", "scan 0", "config get dir", "script flush"])
      await expect(user.call(...(words.split(" ") as [string]))).rejects.toThrow("NOPERM");
  });

  test("whatever a user lacks is named, and the trial leaves nothing that stays", async () => {
    const server = await redis();
    for (const [without, restored, named] of [
      ...[...NEEDED, "select"].map((name) => [`-${name}`, `+${name}`, name.toUpperCase()]),
      ["resetkeys", "~knight-judge:*", "the keys knight-judge:*"],
      ["resetchannels", "&knight-judge:*", "the channels knight-judge:*"],
    ]) {
      await allow(server, without);
      expect(await faultAt(`${server.url}/1`)).toContain(`does not let this user use ${named}.\n`);
      await allow(server, restored);
    }
    await server.client.select(1);
    for (const key of await server.client.keys("*")) expect(await server.client.ttl(key)).not.toBe(-1);
    await allow(server, "-xadd", "-bzpopmin");
    await expectBothToFail(server.url, "use XADD, BZPOPMIN.");
  });

  test("a user without the dangerous commands, such as INFO, hears no complaint", async () => {
    const server = await redis(undefined, ["--maxmemory", "100mb", "--maxmemory-policy", "volatile-lru"]);
    await allow(server, "+@all", "-@dangerous", "-client");
    const { child } = await worker(server.url);
    expect(await judging.judge(`p --no-cache --queue ${server.url}`)).toMatchObject({
      exitCode: 0,
      stderr: "",
    });
    child.kill();
    expect((await child).stderr).toBe("");
  });

  test.for([
    ["-xadd", "use XADD."],
    ["-rpoplpush", "use RPOPLPUSH."],
    ["-rpush", "use RPUSH."],
    ["resetkeys", "use the keys"],
    ["resetchannels", "use the channels"],
  ])("%s in the middle of a run ends the judge and the worker", async ([rule, message]) => {
    const server = await redis();
    const { child } = await worker(server.url);
    const { judge } = await midRun(server);
    await allow(server, rule);
    expectFailure(await judge, message);
    expectFailure(await child, message);
  });

  test("a worker that is denied a file tells a judge who has more rights, and ends", async () => {
    const server = await redis();
    const { child } = await worker(server.url);
    await allow(server, "-get");
    const cases = { "cases/p/1.in": `1 2${" ".repeat(5000)}\n`, "cases/p/1.ans": "3\n" };
    const url = server.url.replace("judge:", ":");
    expectFailure(await workspace(problem("", undefined, cases)).judge(`p --queue ${url}`), "'get'");
    expectFailure(await child, "use GET.");
  });

  test("a worker that waits for jobs ends when it may wait no more, or its user is gone", async () => {
    const server = await redis();
    const { child: first } = await worker(server.url);
    await allow(server, "-bzpopmin");
    expectFailure(await first, "use BZPOPMIN.");
    await allow(server, "+bzpopmin");
    const { child: second } = await worker(server.url);
    await server.client.acl("DELUSER", "judge");
    expectFailure(await second, "refuses the password or the user name");
  });
});

describe("servers", () => {
  test.for([
    ["out of memory", () => ["config", "set", "maxmemory", 1], ["config", "set", "maxmemory", 0]],
    ["a read-only replica", (port) => ["replicaof", "127.0.0.1", port], ["replicaof", "no", "one"]],
  ] as const)(
    "one that is %s ends the judge, and a worker waits for it to mend",
    async ([state, spoil, mend]) => {
      const server = await redis();
      const { child } = await worker(server.url);
      const told = printed(child, `is ${state}. Trying again.`, "stderr");
      const { judge } = await midRun(server);
      await server.client.call(...(spoil(await listening(createServer())) as [string]));
      expectFailure(await judge, `is ${state}`);
      await told;
      await expectBothToFail(server.url, `is ${state}`);
      const back = printed(child, "is back", "stderr");
      await server.client.call(mend[0], ...mend.slice(1));
      await back;
      expect(await verdicts(server.url)).toEqual({ "sum.ts": "AC" });
    },
  );

  test("a job whose list is evicted is sent again", async () => {
    const server = await redis();
    await worker(server.url);
    const { judge } = await midRun(server);
    await expect
      .poll(async () => server.client.del("none", ...(await keysLike(server, "*:wait"))), SOON)
      .toBe(1);
    expect((await judge).exitCode).toBe(0);
  });

  test("a cluster is refused, whether or not it says that it is one", async () => {
    const files = [
      "--cluster-config-file",
      workspace().path("nodes.conf"),
      "--cluster-port",
      String(await freePort()),
    ];
    const server = await redis(undefined, ["--cluster-enabled", "yes", ...files]);
    expect(await faultAt(server.url)).toContain("runs in cluster mode");
    expect(await faultAt(`${server.url}/1`)).toContain("runs in cluster mode");
    await allow(server, "-info");
    expect(await faultAt(server.url)).toContain("runs in cluster mode");
  });

  const saying = (text) => (socket) => socket.on("data", () => socket.write(text));
  const OLD = "redis_version:4.0.9\r\n";
  test.for([
    ["a web server", saying("HTTP/1.1 400 Bad Request\r\n\r\n"), "does not answer as Redis"],
    ["an SSH server", (socket) => socket.write("SSH-2.0-OpenSSH\r\n"), "does not answer as Redis"],
    ["an echo", (socket) => socket.pipe(socket), "does not answer as Redis"],
    [
      "a mail server",
      (socket) => socket.write("+OK POP3\r\n-ERR what\r\n-ERR what\r\n"),
      "does not answer as Redis",
    ],
    ["silence", () => {}, "does not answer"],
    ["a server that quotes the password", saying(`-ERR no ${PASSWORD}\r\n`), "answers: ERR no …"],
    ["an old Redis", saying(`$${OLD.length}\r\n${OLD}\r\n`), "too old (version 4.0.9)"],
  ] as const)("%s is explained", async ([, answer, message]) => {
    const port = await listening(createServer((socket) => answer(socket.on("error", () => {}))));
    expectFailure(await judging.judge(`p --queue redis://:${PASSWORD}@127.0.0.1:${port}`), message);
  });
});

describe("doctor", () => {
  // With no compilers to try, it is quick.
  async function doctor(url) {
    const env = { ...pathWithOnly(workspace()), JUDGE_QUEUE: url };
    const { queue } = await judging.json("doctor", { env });
    const { all } = await judging.judge(url ? `doctor --queue ${url}` : "doctor", {
      env: { ...env, JUDGE_QUEUE: "" },
      all: true,
    });
    expect(all + JSON.stringify(queue)).not.toContain(PASSWORD);
    return { queue, text: all };
  }

  test("lists the workers and their languages", async () => {
    const server = await redis(undefined, ["--maxmemory", "100mb", "--maxmemory-policy", "allkeys-lru"]);
    expect((await doctor(server.url)).text).toContain("No worker is connected");
    const programs = Object.fromEntries(["bwrap", "sh", "ps"].map((name) => [name, findProgram(name)]));
    await worker(server.url, pathWithOnly(workspace(), programs));
    const { queue, text } = await doctor(server.url);
    expect(queue).toEqual({
      server: `127.0.0.1:${server.port}`,
      reached: true,
      encrypted: false,
      usable: true,
      unusableBecause: null,
      version: expect.stringMatching(/^\d+\.\d+\.\d+$/),
      eviction: "allkeys-lru",
      workers: [{ name: "one", jobs: 1, languages: ["typescript", "javascript"] }],
    });
    expect(text).toMatch(
      /not encrypted[^]*allkeys-lru[^]*one +1 run at a time +TypeScript, JavaScript\n +No worker has .*Python/,
    );
  });

  test("says what is wrong, and nothing where there is no queue", async () => {
    const server = await redis();
    await allow(server, "-xadd");
    expect(await doctor(server.url)).toMatchObject({
      queue: { reached: true, usable: false, unusableBecause: expect.stringContaining("use XADD") },
      text: expect.stringContaining("use XADD"),
    });
    expect(await doctor(`rediss://:${PASSWORD}@127.0.0.1:${await freePort()}`)).toMatchObject({
      queue: { reached: false, encrypted: false, usable: false },
      text: expect.stringContaining("cannot be reached"),
    });
    expect(await doctor("")).toEqual({ queue: null, text: expect.not.stringContaining("Queue") });
  });
});

test("the manual's first example runs, on loopback alone and with a password of its own", async (context) => {
  needsPrograms(context, "bash");
  const example = /```sh\n([^]*?)```/.exec(MANUAL)[1].replaceAll("6380", String(await freePort()));
  // It is not even run otherwise.
  expect(example).toMatch(/redis-server --bind 127\.0\.0\.1 --/);
  const folder = workspace(problem(SAMPLE));
  const script = [
    'judge() { "$NODE" "$JUDGE" "$@"; }',
    `trap 'redis-cli --no-auth-warning -p "\${JUDGE_QUEUE##*:}" -a "$PASSWORD" shutdown; kill $!' EXIT`,
    example.replace("judge worker", '"$NODE" "$JUDGE" worker').replace("judge knight", "judge p --json"),
    'redis-cli -p "${JUDGE_QUEUE##*:}" ping; echo "length ${#PASSWORD}"',
  ];
  const { stdout } = await execa("bash", ["-ec", script.join("\n")], {
    cwd: folder.root,
    env: { NODE: process.execPath, JUDGE, XDG_CACHE_HOME: working.path("cache") },
  });
  expect(stdout).toMatch(/"verdict":"AC"[^]*"worker":"[^]*NOAUTH[^]*length 48/);
});

test.for(["--queu=REDISS://:PASS@127.0.0.1", "Redis://:PASS@127.0.0.1"])(
  "%s in the wrong place shows no password",
  async (word) => {
    const { stdout, stderr, exitCode } = await judging.judge(["p", word.replace("PASS", PASSWORD)]);
    expect(exitCode).toBe(2);
    expect(stdout + stderr).not.toContain(PASSWORD);
  },
);
