// What can be wrong with a Redis, in words that say what to do.
import { errorCode, errorMessage, JudgeError } from "../../core/errors.ts";
import { shorten } from "../../core/visible.ts";
import { ENCODED, type Address } from "./address.ts";
import { EXPIRY_SECONDS } from "./wire.ts";

/** Unlike a `JudgeFailure` it never becomes a verdict, not even JE. */
export class QueueError extends JudgeError {
  constructor(message: string) {
    super(3, message);
  }
}

/**
 * `unreached`: no Redis answers. `untrusted`: TLS cannot be agreed on. `unready`: Redis cannot take jobs just now.
 * `refused`: it never will, as it is set up.
 */
type FaultKind = "unreached" | "untrusted" | "unready" | "refused";

export class RedisFault extends QueueError {
  readonly kind: FaultKind;

  constructor({ name }: Address, kind: FaultKind, what: string, advice: string) {
    super(`Redis at ${name} ${what}.\n${advice}`);
    this.kind = kind;
  }

  get mayPass(): boolean {
    return this.kind === "unreached" || this.kind === "unready";
  }
}

export const WITHOUT_QUEUE = "To judge on this machine, unset JUDGE_QUEUE and leave out --queue.";

/** The manual gives the same rules. They name whole types, so that they outlast a change in the scripts of BullMQ. */
export const ACL_RULES =
  "~knight-judge:* resetchannels &knight-judge:* +@string +@hash +@list +@set +@sortedset +@stream -@dangerous " +
  "+del +exists +expire +pexpire +pttl +eval +evalsha +publish +subscribe +select +info +client|setname";

/** An error that Redis sent, and not one of the network. */
export function isReply(error: unknown): error is Error & { command?: { name: string } } {
  return error instanceof Error && error.name === "ReplyError";
}

/** A server may quote what it was sent. */
function quoted({ options: { password } }: Address, error: unknown): string {
  // Where a host has several addresses, Node's error has only a code.
  const text = (errorMessage(error) || (errorCode(error) ?? "")).replace(/, with args beginning.*/s, "");
  return shorten((password ? text.replaceAll(password, "…") : text).trim(), 200).replace(/\.$/, "");
}

/** What this error shows that the user may not use, such as XADD. */
export function deniedIn(error: unknown): string | undefined {
  if (!isReply(error)) return undefined;
  const { message, command } = error;
  if (/^NOPERM.*to access/.test(message))
    return /channel/.test(message) ? "the channels knight-judge:*" : "the keys knight-judge:*";
  const isDenied = /^NOPERM|^ERR unknown command/.test(message);
  return isDenied ? command?.name.toUpperCase() : undefined;
}

export function denial(address: Address, denied: readonly string[]): RedisFault {
  return new RedisFault(
    address,
    "refused",
    `does not let this user use ${[...new Set(denied)].join(", ")}`,
    `These ACL rules allow all that the queue needs:\n${ACL_RULES}`,
  );
}

export function wrongMode(address: Address, mode: string): RedisFault {
  const advice = "The queue needs one Redis that holds all the keys. Name a primary that is in no cluster.";
  return new RedisFault(address, "refused", `runs in ${mode} mode`, advice);
}

export function notRedis(address: Address): RedisFault {
  const advice = address.options.tls
    ? "Check the port in the queue's URL."
    : "Check the port in the queue's URL. If that port speaks TLS, start the URL with rediss://.";
  return new RedisFault(
    address,
    "unreached",
    "cannot be reached: what is there does not answer as Redis",
    advice,
  );
}

function replyFault(address: Address, error: Error & { command?: { name: string } }): RedisFault {
  const fault = (kind: FaultKind, what: string, advice: string): RedisFault =>
    new RedisFault(address, kind, what, advice);
  const says = (pattern: RegExp): boolean => pattern.test(error.message);
  const denied = deniedIn(error);
  const form = `The URL is like ${address.options.tls ? "rediss" : "redis"}://:PASSWORD@${address.name}, ${ENCODED}. A user's name goes before the colon.`;
  if (says(/^WRONGPASS|invalid password/))
    return fault("refused", "refuses the password or the user name", form);
  if (says(/^NOAUTH/)) return fault("refused", "wants a password", form);
  if (says(/^DENIED/))
    return fault(
      "refused",
      "is in protected mode",
      "It serves other machines only once it has a password. Give it one, with requirepass.",
    );
  if (denied) return denial(address, [denied]);
  if (says(/^(MOVED|ASK|CROSSSLOT|CLUSTERDOWN) |in cluster mode/)) return wrongMode(address, "cluster");
  if (says(/DB index|out of range/) && error.command?.name === "select")
    return fault(
      "refused",
      `has no database ${address.options.db}`,
      "End the queue's URL with a lower number, or with none for database 0.",
    );
  if (says(/\b(READONLY|MASTERDOWN) /))
    return fault("unready", "is a read-only replica", "Name its primary in the queue's URL.");
  if (says(/\bOOM /))
    return fault(
      "unready",
      "is out of memory",
      `Raise its maxmemory. The queue's files leave it ${EXPIRY_SECONDS / 60} minutes after their last use.`,
    );
  const mayPass = says(/\b(LOADING|BUSY|MISCONF|NOREPLICAS|UNBLOCKED) |max number of clients/);
  return fault(mayPass ? "unready" : "refused", `answers: ${quoted(address, error)}`, "See Redis's own log.");
}

function linkFault(address: Address, error: unknown): RedisFault {
  const code = errorCode(error) ?? "";
  const untrusted = (what: string, advice: string): RedisFault =>
    new RedisFault(address, "untrusted", what, advice);
  if (code === "ERR_TLS_CERT_ALTNAME_INVALID")
    return untrusted(
      `has a certificate for another host (${quoted(address, (error as { reason?: string }).reason)})`,
      "Name the host in the queue's URL as its certificate does.",
    );
  if (/ALERT_(CERTIFICATE_REQUIRED|HANDSHAKE_FAILURE)/.test(code))
    return untrusted(
      "refuses the TLS handshake, as it does when it wants a client certificate",
      "The judge has none. Give Redis a password, and tls-auth-clients no.",
    );
  if (/CERT|^UNABLE_TO_|^INVALID_(CA|PURPOSE)$/.test(code))
    return untrusted(
      `has a certificate that does not verify (${quoted(address, error)})`,
      "If a private authority signed it, set NODE_EXTRA_CA_CERTS to the file of that authority's certificate.",
    );
  if (/^E(CONNREFUSED|NOTFOUND|AI_AGAIN|HOSTUNREACH|NETUNREACH|ADDRNOTAVAIL)$/.test(code))
    return new RedisFault(
      address,
      "unreached",
      `cannot be reached (${quoted(address, error)})`,
      `Start it, and check the queue's URL. ${WITHOUT_QUEUE}`,
    );
  // So ioredis speaks of bytes that it cannot parse, and of answers to nothing.
  if (/please report/i.test(errorMessage(error))) return notRedis(address);
  // A plain port keeps silent at a greeting in TLS, and a port with TLS hangs up at a plain one.
  const cause = code.startsWith("ERR_SSL_") ? code : quoted(address, error);
  const scheme = address.options.tls
    ? "rediss:// needs a port that speaks TLS"
    : "a port that speaks TLS needs rediss://";
  return new RedisFault(
    address,
    "unreached",
    `cannot be reached (${cause})`,
    `Check the host and the port in the queue's URL, and any firewall. Note that ${scheme}.`,
  );
}

export function faultOf(address: Address, error: unknown): RedisFault {
  if (error instanceof RedisFault) return error;
  return isReply(error) ? replyFault(address, error) : linkFault(address, error);
}
