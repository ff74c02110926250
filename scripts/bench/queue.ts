import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { freePort } from "../free-port.ts";
import {
  echoCases,
  folderOf,
  interleaved,
  JUDGE,
  start,
  timed,
  timer,
  type Figure,
  type Row,
} from "./tools.ts";
import { Usage } from "./usage.ts";

const RUN_MS = 100;
const TINY_CASES = 3000;

const echoAfter = (ms: number): string =>
  `#include <stdio.h>\n#include <time.h>\nint main() { int n; scanf("%d", &n); while (clock() < ${ms}000) for (volatile int i = 0; i < 9999; i++); printf("%d\\n", n); }`;

/** Runs a Redis and two workers of one job each, for as long as the work takes. */
async function withWorkers<T>(work: (url: string) => Promise<T>): Promise<T> {
  const folder = folderOf({});
  const children: ChildProcess[] = [];
  const ready = (command: readonly string[], sign: string): Promise<void> =>
    new Promise((resolve, reject) => {
      const child = start(folder, command);
      children.unshift(child);
      child.stdout!.on("data", (chunk) => String(chunk).includes(sign) && resolve());
      child.on("error", reject).on("exit", () => reject(new Error(`${command.join(" ")} ended.`)));
    });
  const port = String(await freePort());
  const url = `redis://127.0.0.1:${port}`;
  try {
    await ready(["redis-server", "--port", port, "--bind", "127.0.0.1", "--save", ""], "Ready to accept");
    for (const name of ["a", "b"])
      await ready(
        ["env", `XDG_CACHE_HOME=${folder}/${name}`, ...JUDGE, "worker", "--queue", url, "--jobs", "1"],
        "is ready",
      );
    return await work(url);
  } finally {
    for (const child of children) if (child.kill()) await once(child, "exit");
  }
}

function againstLocal(): Promise<Figure> {
  const root = folderOf({ ...echoCases(200), "solutions/p/a.c": echoAfter(RUN_MS) });
  const judging = (...flags: string[]): (() => Promise<number>) =>
    timer(root, [...JUDGE, "p", "--no-cache", ...flags]);
  return withWorkers((url) =>
    interleaved(3, judging("--queue", url), judging("--jobs", "2", "--sandbox", "on")),
  );
}

/** The judge and Redis are one thread each, so the busier sets how many runs a second there can be. */
function jobsFed(): Promise<Figure> {
  const root = folderOf({ ...echoCases(TINY_CASES), "solutions/p/a.c": echoAfter(0) });
  return withWorkers(async (url) => {
    const redisMs = async (): Promise<number> => {
      const { stdout } = await timed(root, ["redis-cli", "-u", url, "info", "cpu"]);
      const [, system, user] = /used_cpu_sys:(\S+)\s+used_cpu_user:(\S+)/.exec(stdout)!;
      return 1000 * (Number(system) + Number(user));
    };
    const before = await redisMs();
    const { cpuMs } = await new Usage().of(root, ["p", "--queue", url]);
    const [client, redis] = [cpuMs, (await redisMs()) - before].map((ms) => ms / TINY_CASES);
    const jobs = Math.floor(RUN_MS / Math.max(client, redis));
    return {
      ratio: jobs,
      text: `${jobs}; a run costs the judge ${client.toFixed(2)} ms of CPU, and Redis ${redis.toFixed(2)} ms`,
    };
  });
}

export const QUEUE: readonly Row[] = [
  { name: "two workers of one job / --jobs 2, on runs of 100 ms", must: 1.25, measure: againstLocal },
  {
    name: "workers of one job that a queue feeds, on runs of 100 ms",
    must: 20,
    atLeast: true,
    measure: jobsFed,
  },
];
