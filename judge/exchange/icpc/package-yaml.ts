import type * as z from "zod/mini";
import { YamlFile } from "../../problem/yaml-file.ts";
import type { Remarker } from "../remarks.ts";
import type { SourceTree } from "../source-tree.ts";

export type PackageFiles = Pick<SourceTree, "has" | "use">;

interface YamlReading {
  readonly tree: PackageFiles;
  readonly remark: Remarker;
  readonly fill?: (text: string) => string;
}

export function isMapping(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Packages often keep a key whose entries are all commented out. Blank flags do say something: not those of the parent. */
function withoutBlanks(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutBlanks);
  if (!isMapping(value)) return value;
  const entries = Object.entries(value).flatMap(([key, inner]): [string, unknown][] => {
    if (inner !== "~" && inner !== "null" && inner !== "") return [[key, withoutBlanks(inner)]];
    return /^(\w+_)?(flags|args)$/.test(key) ? [[key, ""]] : [];
  });
  return Object.fromEntries(entries);
}

function droppedKeys(data: unknown, kept: unknown): string[] {
  if (Array.isArray(data) && Array.isArray(kept))
    return [...new Set(data.flatMap((each, at) => droppedKeys(each, kept[at])))];
  if (!isMapping(data) || !isMapping(kept)) return [];
  return Object.keys(data).flatMap((key) =>
    Object.hasOwn(kept, key) ? droppedKeys(data[key], kept[key]).map((inner) => `${key}.${inner}`) : [key],
  );
}

/** A package's YAML file, taken as empty if it is not there. Keys that the schema lacks are remarked on. */
export function readYamlFile<T>(
  { tree, remark, fill = String }: YamlReading,
  file: string,
  schema: z.ZodMiniType<T>,
): { data: T; yaml: YamlFile } {
  const text = tree.has(file) ? fill(YamlFile.readText(tree.use(file), file)) : "";
  // The format's own tools read a repeated key in this way, so packages have them.
  const yaml = new YamlFile(text, file, (key) => remark(file, `it has ${key} twice, and the last counts`));
  const data = withoutBlanks(yaml.data());
  const kept = yaml.parse(schema, data);
  const dropped = droppedKeys(data, kept);
  if (dropped.length > 0) remark(file, `the judge has no use for ${dropped.join(", ")}`);
  return { data: kept, yaml };
}

export function readYaml<T>(reading: YamlReading, file: string, schema: z.ZodMiniType<T>): T {
  return readYamlFile(reading, file, schema).data;
}
