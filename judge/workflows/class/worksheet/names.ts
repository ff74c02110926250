// Whether a name in a file's path is a name in a sheet. Both systems take signs out of the first.

const wordsOf = (name: string): string[] =>
  name
    .normalize("NFKC")
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}?]+/gu) ?? [];

/** Only the letters and digits count. */
export function keyOf(name: string): string {
  return wordsOf(name).join("").replaceAll("?", "");
}

export function withoutAccents(name: string): string {
  return name
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize();
}

/** "Lee, Ann Mary" is also "Ann Mary Lee". */
export function ordersOf(name: string): string[] {
  const words = wordsOf(name);
  return words.map((_, at) => [...words.slice(at), ...words.slice(0, at)].join(""));
}

/** The ways in which a name can end, word by word, the longest first. */
export function endingsOf(name: string): string[] {
  return wordsOf(name).map((_, at, words) => words.slice(at).join(""));
}

/** A letter such as ł has no accent to take off, and may become any. */
function plainLettersFor(letter: string): string {
  const plain = withoutAccents(letter);
  return plain === letter && /\p{sc=Latin}/u.test(letter) ? "a-z" : plain;
}

/**
 * It only confirms an id, so it allows for what becomes of letters outside ASCII. Canvas drops them from a quiz's names.
 * Excel writes a ? or a plain letter for those that its code page lacks, and misreads UTF-8 that has no mark.
 */
export function mayBeSame(inPath: string, inSheet: string): boolean {
  const misread = new TextDecoder("windows-1252").decode(Buffer.from(inPath), { stream: true });
  const own = keyOf(inPath);
  const lossy = new RegExp(
    `^${own.replace(/\P{ASCII}/gu, (letter) => `[${letter}?${plainLettersFor(letter)}]`)}$`,
    "u",
  );
  return ordersOf(inSheet).some(
    (order) =>
      lossy.test(order) ||
      [order, withoutAccents(order), order.replace(/\P{ASCII}/gu, "")].map(keyOf).includes(own) ||
      keyOf(order) === keyOf(misread),
  );
}

/** Moodle takes these signs out of a folder's name. The others stay, so that "Team 1.1" is not "Team 11". */
export function groupKeyOf(name: string): string {
  return name
    .normalize()
    .replace(/&?amp;|[&<>"`|':\\/]/g, "")
    .replace(/[\s_]+/g, " ")
    .trim();
}
