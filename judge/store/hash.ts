import { createHash, hash } from "node:crypto";

/** 128 bits of SHA-256: no collisions by accident or in reach of an attack, and short in a path. */
const DIGITS = 32;

export function hashBytes(bytes: Uint8Array | string): string {
  return hash("sha256", bytes).slice(0, DIGITS);
}

/** The same hash, of bytes that come in pieces. */
export function hashChunks(chunks: Iterable<Uint8Array>): string {
  const running = createHash("sha256");
  for (const chunk of chunks) running.update(chunk);
  return running.digest("hex").slice(0, DIGITS);
}

/** The hash of plain data. */
export function hashValue(value: unknown): string {
  return hashBytes(JSON.stringify(value));
}
