import { closeSync, createReadStream, openSync, writeFileSync } from "node:fs";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { crc32, createDeflateRaw } from "node:zlib";
import type { ZipInputFile } from "fflate";
import { sumOf } from "../core/collections.ts";
import { UsageError } from "../core/errors.ts";
import { formatNumber, formatSize, GIB } from "../core/units.ts";

export interface ZipMember {
  /** That of a folder ends in a slash. */
  readonly name: string;
  /** Bytes, or the path of the file that holds them. */
  readonly body: Buffer | string;
  readonly size: number;
  readonly mode: number;
}

// What a zip's plain headers can count.
const MOST_MEMBERS = 65_534;
const MOST_BYTES = 3.9 * GIB;
const DEFLATE = 8;
const UNIX = 3;
const FILE_KIND = 0o100000;
const FOLDER_KIND = 0o040000;
/** One date for all, so that the same files make the same archive. */
const DATE = new Date(2000, 0, 1);

/** Streams files into a new archive. Node's own zlib compresses them, since it is several times as fast as fflate's. */
export async function writeZip(
  path: string,
  members: readonly ZipMember[],
  signal: AbortSignal,
  onProgress: (doneBytes: number, totalBytes: number) => void,
): Promise<void> {
  const total = sumOf(members, ({ size }) => size);
  if (members.length > MOST_MEMBERS || total > MOST_BYTES)
    throw new UsageError(
      `A zip holds at most ${formatNumber(MOST_MEMBERS)} files and ${formatSize(MOST_BYTES)}.\nWrite a folder instead.`,
    );
  const { Zip } = await import("fflate");
  const descriptor = openSync(path, "wx");
  let done = 0;
  try {
    const zip = new Zip((error, bytes) => {
      if (error) throw error;
      writeFileSync(descriptor, bytes);
    });
    for (const { name, body, size, mode } of members) {
      const entry: ZipInputFile = {
        filename: name,
        size,
        crc: 0,
        compression: DEFLATE,
        os: UNIX,
        attrs: ((name.endsWith("/") ? FOLDER_KIND : FILE_KIND) | mode) << 16,
        mtime: DATE,
      };
      zip.add(entry);
      await pipeline(
        typeof body === "string" ? createReadStream(body) : Readable.from([body]),
        async function* counted(chunks: AsyncIterable<Buffer>) {
          for await (const chunk of chunks) {
            entry.crc = crc32(chunk, entry.crc);
            onProgress((done += chunk.length), total);
            yield chunk;
          }
        },
        createDeflateRaw({ level: 3, chunkSize: 1 << 16 }),
        async (chunks: AsyncIterable<Buffer<ArrayBuffer>>) => {
          for await (const chunk of chunks) entry.ondata?.(null, chunk, false);
        },
        { signal },
      );
      entry.ondata?.(null, new Uint8Array(), true);
    }
    zip.end();
  } finally {
    closeSync(descriptor);
  }
}
