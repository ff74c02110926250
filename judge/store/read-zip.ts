import { createWriteStream, mkdirSync, symlinkSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { crc32 } from "node:zlib";
import type { Entry, ZipFile } from "yauzl";
import { sumOf } from "../core/collections.ts";
import { chunksOf } from "../core/content.ts";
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

interface Member {
  readonly entry: Entry;
  readonly name: string;
}

/** Many archivers write UTF-8 without saying so, so it is tried before the format's own code page. */
async function listMembers(zip: ZipFile): Promise<Member[]> {
  const { getFileNameLowLevel, validateFileName } = await import("yauzl");
  if (zip.entryCount > MOST_ENTRIES)
    throw new Error(`it holds more than the limit of ${formatNumber(MOST_ENTRIES)} entries`);
  const members: Member[] = [];
  for await (const entry of zip.eachEntry()) {
    const raw = entry.fileNameRaw;
    const flags = Buffer.from(raw.toString()).equals(raw) ? 0x800 : entry.generalPurposeBitFlag;
    const name = getFileNameLowLevel(flags, raw, entry.extraFields, false);
    if (validateFileName(name) !== null || name.includes("\0"))
      throw new Error(`its entry ${name} points outside it`);
    if (entry.isEncrypted()) throw new Error(`its entry ${name} needs a password`);
    if (!name.endsWith("/")) members.push({ entry, name });
  }
  return members;
}

function crcOfFile(path: string): number {
  let crc = 0;
  for (const chunk of chunksOf(fileSource(path))) crc = crc32(chunk, crc);
  return crc;
}

function isLink({ entry }: Member): boolean {
  return ((entry.externalFileAttributes >>> 16) & KIND_BITS) === LINK_KIND;
}

// Links are made last, and none below another, so that nothing is ever written through one.
async function makeLinks(zip: ZipFile, links: readonly Member[], folder: string): Promise<void> {
  const paths = new Set(links.map(({ name }) => join(folder, name)));
  const leadsThroughLink = (path: string): boolean =>
    path.length > folder.length && (paths.has(path) || leadsThroughLink(dirname(path)));
  for (const { entry, name } of links) {
    const path = join(folder, name);
    const written =
      entry.uncompressedSize > MOST_LINK_BYTES ? "/" : await text(await zip.openReadStreamPromise(entry));
    const target = resolve(dirname(path), written);
    if (!isInside(folder, target) || leadsThroughLink(dirname(path)))
      throw new Error(`its link ${name} points outside it`);
    mkdirSync(dirname(path), { recursive: true });
    symlinkSync(target, path);
  }
}

async function unpackMembers(
  zip: ZipFile,
  folder: string,
  { mostBytes, signal, onProgress }: UnpackOptions,
): Promise<void> {
  const members = await listMembers(zip);
  const total = sumOf(members, ({ entry }) => entry.uncompressedSize);
  if (total > mostBytes)
    throw new Error(`it unpacks to ${formatSize(total)}, past the limit of ${formatSize(mostBytes)}`);
  mkdirSync(folder, { recursive: true });
  let done = 0;
  for (const { entry, name } of members.filter((member) => !isLink(member))) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    // The reader fails as soon as an entry proves larger than it claimed.
    await pipeline(await zip.openReadStreamPromise(entry), createWriteStream(path, { flags: "wx" }), {
      signal,
    });
    if (crcOfFile(path) !== entry.crc32) throw new Error(`its entry ${name} is damaged`);
    onProgress?.((done += entry.uncompressedSize), total);
  }
  await makeLinks(zip, members.filter(isLink), folder);
}

/** Streams an archive into a new folder. Nothing lands outside it, and its size is checked first. */
export async function unpackZip(path: string, folder: string, options: UnpackOptions): Promise<void> {
  const { openPromise } = await import("yauzl");
  let zip: ZipFile | undefined;
  try {
    zip = await openPromise(path, { autoClose: false, decodeStrings: false });
    await unpackMembers(zip, folder, options);
  } catch (error) {
    const code = errorCode(error);
    if (options.signal.aborted || code === "ENOSPC" || code === "EACCES") throw error;
    const cause =
      code === "EEXIST" || code === "ENOTDIR"
        ? "two of its entries have one name"
        : errorMessage(error).replace(/\.$/, "");
    throw new UsageError(`${basename(path)} is refused as a zip: ${cause}.`);
  } finally {
    zip?.close();
  }
}
