// The queue's URL. Only this reads it: ioredis would miss the TLS in REDISS://, and take options from a query.
import { isIP } from "node:net";
import type { RedisOptions } from "ioredis";
import { UsageError } from "../../core/errors.ts";

export interface Address {
  /** It is the host and port. Messages show no more, since a password that lacks its colon is read as a user name. */
  readonly name: string;
  readonly options: Pick<RedisOptions, "host" | "port" | "db" | "username" | "password" | "tls">;
}

export const ENCODED = "with any / ? # or % in the password percent-encoded";

function notUnderstood(
  advice = `Write it like redis://:PASSWORD@host:6379, ${ENCODED}. For TLS, start with rediss://.`,
): UsageError {
  return new UsageError(`The queue's URL is not understood.\n${advice}`);
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    throw notUnderstood();
  }
}

export function parseAddress(text: string): Address {
  const url = URL.parse(text);
  if (!url?.hostname || !/^rediss?:$/.test(url.protocol)) throw notUnderstood();
  // Part of a password with a slash or a # in it would pass for the host, and so be printed.
  if (url.hash || (url.pathname + url.search).includes("@")) throw notUnderstood();
  if (url.search) throw notUnderstood("It takes no options after a ?. For TLS, start with rediss://.");
  if (!/^\/?\d{0,10}$/.test(url.pathname))
    throw notUnderstood("Only the number of a database may follow the port, as in redis://host:6379/2.");
  const host = url.hostname.replace(/^\[(.*)\]$/, "$1");
  const port = Number(url.port || 6379);
  // Node sends no server name unless it is told to, and TLS forbids an IP address as one.
  const servername = isIP(host) ? undefined : host.replace(/\.$/, "");
  return {
    name: `${url.hostname}:${port}`,
    options: {
      host,
      port,
      db: Number(url.pathname.slice(1)),
      username: decoded(url.username),
      password: decoded(url.password),
      tls: url.protocol === "rediss:" ? { servername, rejectUnauthorized: true } : undefined,
    },
  };
}
