// A test gets a real Redis of its own, with a password, on a free port of this machine.
import { execa } from "execa";
import { Redis } from "ioredis";
import { expect, onTestFinished } from "vitest";
import { findProgram } from "../judge/exec/machine.ts";
import { TRIALS } from "../judge/exec/queue/fitness.ts";
import { PREFIX } from "../judge/exec/queue/wire.ts";
import { freePort } from "../scripts/free-port.ts";

export const PASSWORD = "s3cret-w0rd";
export const hasRedis = findProgram("redis-server") !== undefined;
export const SOON = { timeout: 60_000, interval: 20 };

export const NEEDED = [...TRIALS.map(([command]) => command), "set", "subscribe"];
/** The URL's user may do little but what is tried at the start. So each test of the queue shows that this is enough. */
const RULES = [
  "~knight-judge:*",
  "&knight-judge:*",
  ...[...NEEDED, "select", "info", "client|setname"].map((name) => `+${name}`),
];

/** Waits until a running program has printed this. */
export function printed(child, text, stream = "stdout") {
  return new Promise((resolve, reject) => {
    let all = "";
    child[stream].on("data", (chunk) => (all += chunk).includes(text) && resolve(all));
    child.then(({ stderr }) => reject(new Error(`It ended without "${text}":\n${all}${stderr}`)));
  });
}

/** `client` may do anything. */
export async function startRedis(port?, more = []) {
  port ??= await freePort();
  const flags = ["--port", String(port), "--bind", "127.0.0.1", "--save", "", "--requirepass", PASSWORD];
  const user = ["--user", "judge", "on", `>${PASSWORD}`, "resetchannels", ...RULES];
  const server = execa("redis-server", [...flags, ...user, ...more], { reject: false });
  await printed(server, "Ready to accept");
  const url = `redis://judge:${PASSWORD}@127.0.0.1:${port}`;
  const client = new Redis({ host: "127.0.0.1", port, password: PASSWORD }).on("error", () => {});
  async function stop() {
    client.disconnect();
    server.kill("SIGKILL");
    await server;
  }
  return { url, port, client, stop };
}

/** Starts a Redis that stops when the running test ends. */
export async function redis(port?, more?) {
  const server = await startRedis(port, more);
  onTestFinished(server.stop);
  return server;
}

/** Starts a worker in an empty folder, with a cache of its own. */
export async function startWorker(folder, url, name, more = {}) {
  const env = { JUDGE_QUEUE: url, XDG_CACHE_HOME: folder.path("cache"), ...more };
  const child = folder.judge(`worker --name ${name} --jobs 1`, { env });
  onTestFinished(async () => {
    child.kill();
    await child;
  });
  await printed(child, "is ready");
  return { child, folder };
}

export const keysLike = ({ client }, pattern) => client.keys(`${PREFIX}:${pattern}`);

export async function jobsThatAre(server, state) {
  const lengths = await Promise.all(
    (await keysLike(server, `*:${state}`)).map((key) => server.client.llen(key)),
  );
  return lengths.reduce((a, b) => a + b, 0);
}

export async function expectNothingDenied({ client }) {
  expect(await client.acl("LOG")).toEqual([]);
}
