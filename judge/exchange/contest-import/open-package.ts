// Unpacks a contest's package, and reads what it says of its own place in the contest.
import { join } from "node:path";
import { JudgeError, UsageError } from "../../core/errors.ts";
import { parseDecimal } from "../../core/numbers.ts";
import type { FileServices } from "../../grade/services.ts";
import { YamlFile } from "../../problem/yaml-file.ts";
import { isFile } from "../../store/files.ts";
import type { PackageFiles } from "../icpc/package-yaml.ts";
import { readIni } from "../icpc/read-domjudge.ts";
import { kindOf } from "../package-kinds.ts";
import { parseXml } from "../polygon/xml.ts";
import { innerFolder, unpacked } from "../unpack.ts";
import type { FoundPackage } from "./find-packages.ts";

export interface OpenPackage extends Pick<FoundPackage, "name" | "from"> {
  /** It is the package's absolute path, or why it cannot be opened. */
  readonly folder: string | JudgeError;
  /** These are what the package calls itself. */
  readonly ownId?: string;
  readonly url?: string;
  readonly label?: string;
  readonly points?: number;
}

/** A few files are read by their names, so the folder is not walked. */
export function filesOf(folder: string): PackageFiles {
  return { has: (file) => isFile(join(folder, file)), use: (file) => join(folder, file) };
}

async function ownFacts(folder: string): Promise<Partial<OpenPackage>> {
  const found = kindOf(folder);
  if (!found) throw new UsageError("It holds no ICPC or Polygon package.");
  if (found.kind === "polygon") {
    const { attributes } = await parseXml(
      YamlFile.readText(join(folder, found.file), found.file),
      found.file,
    );
    return { ownId: attributes.get("short-name"), url: attributes.get("url") };
  }
  const ini = readIni(filesOf(folder));
  return {
    ownId: ini.get("externalid"),
    label: ini.get("short-name") ?? ini.get("probid"),
    points: parseDecimal(ini.get("points") ?? ""),
  };
}

export async function openPackage(
  services: FileServices,
  root: string,
  { name, from, unpackedBytes }: FoundPackage,
): Promise<OpenPackage> {
  try {
    const path = join(root, from);
    const top = unpackedBytes === undefined ? path : await unpacked(services, path);
    const folder = kindOf(top) ? top : innerFolder(top);
    return { name, from, folder, ...(await ownFacts(folder)) };
  } catch (error) {
    if (!(error instanceof JudgeError) || services.signal.aborted) throw error;
    return { name, from, folder: error };
  }
}
