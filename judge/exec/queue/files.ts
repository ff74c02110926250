// Files on their way between two stores. Redis holds them in pieces, for a while.
import { appendFileSync, rmSync } from "node:fs";
import type { Redis } from "ioredis";
import { CHUNK_BYTES, type Content } from "../../core/content.ts";
import { inlineContent } from "../../store/content.ts";
import type { Store } from "../../store/store.ts";
import { EXPIRY_SECONDS, KEYS } from "./wire.ts";

export class MissingFile extends Error {
  readonly hash: string;

  constructor(hash: string) {
    super("a file was gone from Redis");
    this.hash = hash;
  }
}

function piecesOf({ hash, size }: Content): string[] {
  return Array.from({ length: Math.ceil(size / CHUNK_BYTES) }, (_, index) => KEYS.piece(hash, index));
}

export class SharedFiles {
  readonly #redis: Redis;
  readonly #store: Store;
  readonly #offered = new Map<string, { readonly at: number; readonly done: Promise<void> }>();
  readonly #arriving = new Map<string, Promise<void>>();

  constructor(redis: Redis, store: Store) {
    this.#redis = redis;
    this.#store = store;
  }

  /** Only a small file travels inside its job. */
  readonly stored = (content: Content): Content =>
    content.inline === undefined ? content : this.#store.putBytes(this.#store.read(content));

  /** Sends the pieces that Redis lacks, and gives the others more time. */
  async send(content: Content): Promise<void> {
    if (content.inline !== undefined) return;
    for (const [index, key] of piecesOf(content).entries()) {
      if (await this.#redis.expire(key, EXPIRY_SECONDS)) continue;
      const piece = this.#store.open(content).read(index * CHUNK_BYTES, CHUNK_BYTES);
      await this.#redis.set(key, piece, "EX", EXPIRY_SECONDS);
    }
  }

  /** Sends the file, but not again while the file has long to live. */
  offer(content: Content): Promise<void> | undefined {
    if (content.inline !== undefined) return undefined;
    const known = this.#offered.get(content.hash);
    if (known && Date.now() - known.at < 500 * EXPIRY_SECONDS) return known.done;
    const done = this.send(content);
    this.#offered.set(content.hash, { at: Date.now(), done });
    return done;
  }

  forget(hash: string): void {
    this.#offered.delete(hash);
  }

  /** Makes sure that the store has the file, and that it is what its hash says. */
  async receive(content: Content): Promise<void> {
    const { hash, inline } = content;
    if (inline !== undefined) return expectSame(content, inlineContent(Buffer.from(inline, "latin1")));
    if (this.#store.holds(content)) return;
    const arriving =
      this.#arriving.get(hash) ?? this.#fetch(content).finally(() => this.#arriving.delete(hash));
    this.#arriving.set(hash, arriving);
    await arriving;
  }

  async #fetch(content: Content): Promise<void> {
    const path = this.#store.scratchPath();
    try {
      appendFileSync(path, "");
      for (const key of piecesOf(content)) {
        const piece = await this.#redis.getBuffer(key);
        if (!piece) throw new MissingFile(content.hash);
        appendFileSync(path, piece);
      }
      expectSame(content, this.#store.adopt(path));
    } catch (error) {
      // Otherwise the next sender would take the damaged pieces for its own.
      if (error instanceof DamagedFile) await this.#redis.del(piecesOf(content));
      throw error;
    } finally {
      rmSync(path, { force: true });
    }
  }
}

class DamagedFile extends Error {}

function expectSame(claimed: Content, found: Content): void {
  if (claimed.hash !== found.hash || claimed.size !== found.size)
    throw new DamagedFile(`the file ${claimed.hash} is not what its hash says`);
}
