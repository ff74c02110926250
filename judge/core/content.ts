/** The bytes of a file, named by their hash. Small ones travel inline; the rest lie in a store. */
export interface Content {
  readonly hash: string;
  readonly size: number;
  /** Each character stands for one byte. */
  readonly inline?: string;
}

/** Its keys are relative paths. */
export type FileSet = Readonly<Record<string, Content>>;

/** A folder's files and links, with one hash for all of them. */
export interface FileTree {
  readonly hash: string;
  readonly files: FileSet;
  readonly links: Readonly<Record<string, string>>;
}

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
