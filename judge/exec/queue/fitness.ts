// Whether a Redis allows all that the queue needs. It is asked first, since a script that is refused halfway is not undone.
import { randomUUID } from "node:crypto";
import type { Redis } from "ioredis";
import type { Address } from "./address.ts";
import { denial, deniedIn, faultOf, isReply, notRedis, RedisFault, wrongMode } from "./faults.ts";
import { KEYS, PREFIX } from "./wire.ts";

/** BullMQ works with no earlier version. */
const LEAST_VERSION = 5;
const TRIAL_KEY_MS = 60_000;

/**
 * Each command that the judge, a worker or a script of BullMQ sends, but for SET and SUBSCRIBE. KEY holds a string, so
 * most of them fail for its type once they have been allowed, and neither block nor leave anything.
 */
export const TRIALS = [
  "get KEY, mget KEY OTHER, incr KEY, exists KEY, expire KEY 60, pexpire KEY 60000",
  "hget KEY a, hmget KEY a, hgetall KEY, hset KEY a 1, hmset KEY a 1, hincrby KEY a 1",
  "lpush KEY a, rpush KEY a, blpop KEY 1, rpoplpush KEY KEY, llen KEY, lrange KEY 0 0, lrem KEY 0 a",
  "sadd KEY a, srem KEY a, smembers KEY, scard KEY, xadd KEY * a 1, xtrim KEY MAXLEN 1",
  "zadd KEY 0 a, zscore KEY a, zcard KEY, zrange KEY 0 0, zrangebyscore KEY 0 0, zpopmin KEY, bzpopmin KEY 1",
  `eval return 0, evalsha ${"0".repeat(40)} 0, publish CHANNEL none, del KEY`,
].flatMap((line) => line.split(", ").map((trial) => trial.split(" ")));

/** The fields of INFO. There are none for a user who may not ask, as is common. */
export async function infoOf(redis: Redis): Promise<Partial<Record<string, string>>> {
  const text = await redis.info().catch((error: unknown) => {
    if (!deniedIn(error)) throw error;
    return "";
  });
  return Object.fromEntries(
    Array.from(String(text).matchAll(/^(\w+):(.*)$/gm), ([, name, value]) => [name, value]),
  );
}

/** Throws unless it is fit. The connection is good for nothing else afterwards, since it has subscribed. */
export async function expectFit(redis: Redis, address: Address): Promise<void> {
  // Valkey calls it server_mode.
  const {
    redis_version: version,
    server_mode: serverMode,
    redis_mode: mode = serverMode,
  } = await infoOf(redis);
  if (mode === "cluster" || mode === "sentinel") throw wrongMode(address, mode);
  if (version && Number.parseInt(version) < LEAST_VERSION)
    throw new RedisFault(
      address,
      "refused",
      `is too old (version ${version})`,
      `The queue needs version ${LEAST_VERSION} or later.`,
    );

  const key = `${PREFIX}:trial:${randomUUID()}`;
  if ((await redis.set(key, "0", "PX", TRIAL_KEY_MS)) !== "OK") throw notRedis(address);
  const words: Partial<Record<string, string>> = { KEY: key, OTHER: KEYS.workers, CHANNEL: KEYS.cancel };
  const tried = await Promise.allSettled([
    ...TRIALS.map(([command, ...rest]) => redis.call(command, ...rest.map((word) => words[word] ?? word))),
    redis.subscribe(KEYS.cancel),
  ]);
  const errors = tried
    .flatMap((each): unknown => (each.status === "rejected" ? each.reason : []))
    .filter((error) => !(isReply(error) && /^(WRONGTYPE|NOSCRIPT) /.test(error.message)));
  const denied = errors.flatMap((error) => deniedIn(error) ?? []);
  if (denied.length > 0) throw denial(address, denied);
  if (errors.length > 0) throw faultOf(address, errors[0]);
}
