// Connections to Redis. Its password goes nowhere else.
import type { Redis, RedisOptions } from "ioredis";
import { parseAddress, type Address } from "./address.ts";
import { faultOf, isReply, type RedisFault } from "./faults.ts";
import { expectFit } from "./fitness.ts";

export interface Server {
  /** It is only the host and port, and so fit for messages. */
  readonly name: string;
  readonly isEncrypted: boolean;
  /** Throws a `RedisFault` unless Redis allows all that the queue needs. */
  readonly check: () => Promise<void>;
  /** Checks, and then connects. */
  readonly open: () => Promise<RedisLink>;
  /** The fault behind an error that came later on. It is undefined if there is none but that the link broke. */
  readonly diagnose: (error: unknown) => Promise<RedisFault | undefined>;
}

/** Neither connection is made twice: a Redis that comes back may have lost jobs, or be set up otherwise. */
export interface RedisLink {
  readonly redis: Redis;
  /** This connection is for waiting on, so it has no time limit. */
  readonly listener: Redis;
  readonly close: () => void;
}

const CONNECT_MS = 5000;
const SILENCE_MS = 20_000;

/** BullMQ makes a connection of its own with the same options. */
const OPTIONS = {
  lazyConnect: true,
  retryStrategy: null,
  maxRetriesPerRequest: null,
  connectTimeout: CONNECT_MS,
  disconnectTimeout: 100,
  // These send commands that a user may be denied. The last would also follow Redis to any host that it names.
  enableReadyCheck: false,
  disableClientInfo: true,
  maintNotifications: "disabled",
} as const;

async function connect(
  address: Address,
  { commandTimeout }: Pick<RedisOptions, "commandTimeout">,
  first?: (redis: Redis) => Promise<void>,
): Promise<Redis> {
  const { Redis } = await import("ioredis");
  const redis = new Redis({ ...OPTIONS, ...address.options, commandTimeout });
  let silence: NodeJS.Timeout | undefined;
  const failed = new Promise<never>((_, reject) => {
    // When SELECT fails, ioredis only emits this, and goes on in database 0.
    redis.on("error", reject);
    silence = setTimeout(() => reject(new Error("it does not answer")), CONNECT_MS);
  });
  try {
    await Promise.race([failed, redis.connect()]);
    await Promise.race([failed, first?.(redis)]);
    return redis;
  } catch (error) {
    redis.disconnect();
    throw faultOf(address, error);
  } finally {
    clearTimeout(silence);
  }
}

export function serverAt(url: string): Server {
  const address = parseAddress(url);
  const check = async (): Promise<void> =>
    (await connect(address, {}, (redis) => expectFit(redis, address))).disconnect();
  return {
    name: address.name,
    isEncrypted: address.options.tls !== undefined,
    check,
    async open() {
      await check();
      const redis = await connect(address, { commandTimeout: SILENCE_MS });
      const listener = await connect(address, {}).catch((error: unknown) => {
        redis.disconnect();
        throw error;
      });
      return { redis, listener, close: () => [redis, listener].forEach((each) => each.disconnect()) };
    },
    // Before version 7.2, Redis does not say which command it denied to a script.
    async diagnose(error) {
      const found = await check().catch((fault: RedisFault) => fault);
      if (found && found.kind !== "unreached") return found;
      return isReply(error) ? faultOf(address, error) : undefined;
    },
  };
}
