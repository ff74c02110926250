import { createWriteStream, mkdirSync, symlinkSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { crc32 } from "node:zlib";
import type { ZipFile } from "yauzl";
import { sumOf } from "../core/collections.ts";
import { CHUNK_BYTES } from "../core/content.ts";
import { errorCode, errorMessage, UsageError } from "../core/errors.ts";
import { formatNumber, formatSize } from "../core/units.ts";
import { fileSource } from "./files.ts";
import { isInside } from "./paths.ts";

export interface UnpackOptions {
  readonly mostBytes: number;
  readonly signal: AbortSignal;
  readonly onProgress?: (doneBytes: number, totalBytes: number) => void;
}

/** .kpp is the ICPC format's name for a zip. */
export const ZIP_ENDING = /\.(zip|kpp)$/i;
export const MOST_ENTRIES = 250_000;
const MOST_LINK_BYTES = 4096;
const KIND_BITS = 0o170000;
const LINK_KIND = 0o120000;

export function isZip(path: string): boolean {
  return (
    ZIP_ENDING.test(path) ||
    ["PK\x03\x04", "PK\x05\x06"].includes(fileSource(path).read(0, 4).toString("latin1"))
  );
}

export interface Member {
  readonly name: string;
  /** It is the size once unpacked. The reader fails as soon as it proves larger than this. */
  readonly size: number;
  readonly isLink: boolean;
  /** Why it cannot be unpacked. */
  readonly trouble: "points outside it" | "needs a password" | undefined;
  readonly open: () => Promise<Readable>;
  readonly crc: number;
}

/** Many archivers write UTF-8 without saying so, so it is tried before the format's own code page. */
async function listMembers(zip: ZipFile, mostEntries: number): Promise<Member[]> {
  const { getFileNameLowLevel, validateFileName } = await import("yauzl");
  if (zip.entryCount > mostEntries)
    throw new Error(`it holds more than the limit of ${formatNumber(mostEntries)} entries`);
  const members: Member[] = [];
  for await (const entry of zip.eachEntry()) {
    const raw = entry.fileNameRaw;
    const flags = Buffer.from(raw.toString()).equals(raw) ? 0x800 : entry.generalPurposeBitFlag;
    const name = getFileNameLowLevel(flags, raw, entry.extraFields, false);
    const leaves = validateFileName(name) !== null || name.includes("\0");
    members.push({
      name,
      size: entry.uncompressedSize,
      isLink: ((entry.externalFileAttributes >>> 16) & KIND_BITS) === LINK_KIND,
      trouble: leaves ? "points outside it" : entry.isEncrypted() ? "needs a password" : undefined,
      open: () => zip.openReadStreamPromise(entry),
      crc: entry.crc32,
    });
  }
  return members;
}

/** Lends out an archive's entries, folders too. */
export async function withZip<T>(
  source: string | Buffer,
  mostEntries: number,
  use: (members: readonly Member[]) => Promise<T>,
): Promise<T> {
  const { fromBufferPromise, openPromise } = await import("yauzl");
  const options = { autoClose: false, decodeStrings: false };
  const zip = await (typeof source === "string"
    ? openPromise(source, options)
    : fromBufferPromise(source, options));
  try {
    return await use(await listMembers(zip, mostEntries));
  } finally {
    zip.close();
  }
}

async function* checked({ name, open, crc }: Member): AsyncGenerator<Buffer> {
  let found = 0;
  for await (const chunk of (await open()) as AsyncIterable<Buffer>) {
    found = crc32(chunk, found);
    yield chunk;
  }
  if (found !== crc) throw new Error(`its entry ${name} is damaged`);
}

export function readMember(member: Member): Promise<Buffer> {
  return buffer(checked(member));
}

// Links are made last, and none below another, so that nothing is ever written through one.
async function makeLinks(links: readonly Member[], folder: string): Promise<void> {
  const paths = new Set(links.map(({ name }) => join(folder, name)));
  const leadsThroughLink = (path: string): boolean =>
    path.length > folder.length && (paths.has(path) || leadsThroughLink(dirname(path)));
  for (const link of links) {
    const { name, size } = link;
    const path = join(folder, name);
    const written = size > MOST_LINK_BYTES ? "/" : String(await readMember(link));
    const target = resolve(dirname(path), written);
    if (!isInside(folder, target) || leadsThroughLink(dirname(path)))
      throw new Error(`its link ${name} points outside it`);
    mkdirSync(dirname(path), { recursive: true });
    symlinkSync(target, path);
  }
}

async function unpackMembers(
  all: readonly Member[],
  folder: string,
  { mostBytes, signal, onProgress }: UnpackOptions,
): Promise<void> {
  const bad = all.find(({ trouble }) => trouble);
  if (bad) throw new Error(`its entry ${bad.name} ${bad.trouble}`);
  const members = all.filter(({ name }) => !name.endsWith("/"));
  const total = sumOf(members, ({ size }) => size);
  if (total > mostBytes)
    throw new Error(`it unpacks to ${formatSize(total)}, past the limit of ${formatSize(mostBytes)}`);
  mkdirSync(folder, { recursive: true });
  let done = 0;
  for (const member of members.filter(({ isLink }) => !isLink)) {
    const path = join(folder, member.name);
    mkdirSync(dirname(path), { recursive: true });
    await pipeline(checked(member), createWriteStream(path, { flags: "wx", highWaterMark: CHUNK_BYTES }), {
      signal,
    });
    onProgress?.((done += member.size), total);
  }
  await makeLinks(
    members.filter(({ isLink }) => isLink),
    folder,
  );
}

/** Why a zip could not be read, as the end of a sentence. */
export function zipTrouble(error: unknown): string {
  return ["EEXIST", "ENOTDIR"].includes(errorCode(error) ?? "")
    ? "two of its entries have one name"
    : errorMessage(error).replace(/\.$/, "");
}

/** Streams an archive into a new folder. Nothing lands outside it, and its size is checked first. */
export async function unpackZip(path: string, folder: string, options: UnpackOptions): Promise<void> {
  try {
    await withZip(path, MOST_ENTRIES, (members) => unpackMembers(members, folder, options));
  } catch (error) {
    if (options.signal.aborted || ["ENOSPC", "EACCES"].includes(errorCode(error) ?? "")) throw error;
    throw new UsageError(`${basename(path)} is refused as a zip: ${zipTrouble(error)}.`);
  }
}
