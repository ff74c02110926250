/** The bytes of a file, named by their hash. Small ones travel inline; the rest lie in the store. */
export type Content =
  | { readonly hash: string; readonly size: number; /** One character a byte. */ readonly inline: string }
  | { readonly hash: string; readonly size: number; readonly path: string };

/** Random access to bytes that may be too many to hold in memory. */
export interface ByteSource {
  readonly size: number;
  /** Returns fewer bytes than `length` only at the end. */
  read(offset: number, length: number): Buffer;
}

export function bufferSource(bytes: Buffer): ByteSource {
  return { size: bytes.length, read: (offset, length) => bytes.subarray(offset, offset + length) };
}

/** The most of a file that is held in memory at a time. */
export const CHUNK_BYTES = 1 << 20;

export function* chunksOf(source: ByteSource): Generator<Buffer> {
  for (let offset = 0; offset < source.size; offset += CHUNK_BYTES) yield source.read(offset, CHUNK_BYTES);
}
