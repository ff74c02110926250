import { createHash } from "node:crypto";

/** 128 bits of SHA-256: no collisions by accident or in reach of an attack, and short in a path. */
export function hashChunks(chunks: Iterable<Uint8Array | string>): string {
  const hash = createHash("sha256");
  for (const chunk of chunks) hash.update(chunk);
  return hash.digest("hex").slice(0, 32);
}

/** The hash of plain data. */
export function hashValue(value: unknown): string {
  return hashChunks([JSON.stringify(value)]);
}
