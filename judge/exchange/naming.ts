import { extname } from "node:path";

const MOST_ID_LENGTH = 60;

/** An id that is safe as a folder's name, from any text. */
export function idFrom(text: string): string {
  const words = text
    .normalize()
    .toLowerCase()
    .match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? ["problem"];
  return Array.from(words.join("-")).slice(0, MOST_ID_LENGTH).join("").replace(/-$/, "");
}

/** Gives out names that differ even where the file system ignores case: a.py, then a-2.py. */
export function nameGiver(): (wanted: string) => string {
  const given = new Set<string>();
  return (wanted) => {
    const extension = extname(wanted);
    const stem = wanted.slice(0, wanted.length - extension.length);
    let name = wanted;
    for (let count = 2; given.has(name.toLowerCase()); count++) name = `${stem}-${count}${extension}`;
    given.add(name.toLowerCase());
    return name;
  };
}
