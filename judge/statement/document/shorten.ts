// A file may be megabytes long, but a statement's prose is not. Only its data is read in full.

/** These count characters: between two headings, and in all. */
export const [MOST_IN_SECTION, MOST_PROSE] = [40_000, 120_000];
const MOST_KEPT = 2000;

export const SHORTENED = "The statement is very long, so a part of it was left out.";

/** Keeps what the pattern matches, which is the headings and the data, and the start of each stretch between. */
export function shortened(text: string, kept: RegExp): string {
  if (text.length <= MOST_PROSE) return text;
  const parts: string[] = [];
  let [at, room] = [0, MOST_PROSE];
  const addUpTo = (end: number): void => {
    const size = Math.min(end - at, MOST_IN_SECTION, room);
    parts.push(text.slice(at, at + size) + (size < end - at ? "\n\n" : ""));
    room -= size;
  };
  for (const { 0: whole, index } of text.matchAll(kept)) {
    addUpTo(index);
    if (parts.push(whole) > 2 * MOST_KEPT) return parts.join("");
    at = index + whole.length;
  }
  addUpTo(text.length);
  return parts.join("");
}
