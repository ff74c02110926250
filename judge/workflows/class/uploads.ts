// The files of a folder or a zip, listed but not read. No link is followed, and nothing is unpacked to the disk.
import { isUtf8 } from "node:buffer";
import { lstatSync, readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { errorCode, UsageError } from "../../core/errors.ts";
import { isFile, isFolder } from "../../store/files.ts";
import { isZip, MOST_ENTRIES, readMember, withZip, zipTrouble, type Member } from "../../store/read-zip.ts";
import { isLitter } from "./litter.ts";

export interface Upload {
  /** It has / between its names. A folder's path ends in one. */
  readonly path: string;
  readonly size: number;
  /** Why it cannot be read, as in "is a link". */
  readonly trouble?: string;
  readonly read: () => Promise<Buffer>;
}

const LINK = "is a link, and links are not followed";

export function uploadsIn(members: readonly Member[]): Upload[] {
  return members.flatMap((member): Upload | [] => {
    const { name, size, isLink, trouble } = member;
    const names = name.split("/").filter((each) => !["", ".", ".."].includes(each));
    // Litter still shows whose folder there was.
    const end = names.findIndex(isLitter);
    const path = (end < 0 ? names : names.slice(0, end)).join("/");
    if (path === "") return [];
    return {
      path: end >= 0 || name.endsWith("/") ? `${path}/` : path,
      size: end >= 0 ? 0 : size,
      trouble: isLink
        ? LINK
        : trouble === "points outside it"
          ? "has a path that leads out of the zip"
          : trouble,
      read: () => readMember(member),
    };
  });
}

/** Unzipping on Linux can leave names that are not UTF-8, so a file is opened by its name's bytes. */
function uploadsBelow(folder: Buffer, prefix: string): Upload[] {
  return readdirSync(folder, "buffer").flatMap((bytes): Upload[] => {
    const name = bytes.toString(isUtf8(bytes) ? "utf8" : "latin1");
    if (isLitter(name)) return [];
    const [path, place] = [prefix + name, Buffer.concat([folder, Buffer.from("/"), bytes])];
    const plain = { path, size: 0, read: async () => readFileSync(place) };
    try {
      const stats = lstatSync(place);
      if (stats.isDirectory()) return [{ ...plain, path: `${path}/` }, ...uploadsBelow(place, `${path}/`)];
      const trouble = stats.isSymbolicLink() ? LINK : stats.isFile() ? undefined : "is no ordinary file";
      return [{ ...plain, size: stats.size, trouble }];
    } catch (error) {
      return [{ ...plain, trouble: `cannot be read (${errorCode(error)})` }];
    }
  });
}

/** `typed` is what the user called it. */
export async function withUploads<T>(
  path: string,
  typed: string,
  use: (uploads: readonly Upload[], isZipped: boolean) => Promise<T>,
): Promise<T> {
  if (isFolder(path)) return use(uploadsBelow(Buffer.from(path), ""), false);
  if (!isFile(path)) throw new UsageError(`There is no folder or zip at ${typed}.`);
  if (!isZip(path))
    throw new UsageError(
      `${typed} is neither a folder nor a zip.\nName the one that holds all of the hand-ins.`,
    );
  let isOpen = false;
  return withZip(path, MOST_ENTRIES, (members) => {
    isOpen = true;
    return use(uploadsIn(members), true);
  }).catch((error: unknown) => {
    throw isOpen ? error : new UsageError(`${basename(path)} is refused as a zip: ${zipTrouble(error)}.`);
  });
}
