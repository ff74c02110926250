import { extname } from "node:path";
import { addNew } from "../core/collections.ts";

/** Gives out names that differ even where the file system ignores case: a.py, then a-2.py. */
export function nameGiver(): (wanted: string) => string {
  const given = new Set<string>();
  return (wanted) => {
    const extension = extname(wanted);
    const stem = wanted.slice(0, wanted.length - extension.length);
    let name = wanted;
    for (let count = 2; !addNew(given, name.toLowerCase()); count++) name = `${stem}-${count}${extension}`;
    return name;
  };
}
