// What DOMjudge allows as an id and as a name.

/** Its database has no room for more. */
const MOST_CHARACTERS = 255;

/** It is also the name of a zip and a word of a shell's command, where DOMjudge's script imports it. */
export function domjudgeId(id: string): string {
  const plain = id.normalize("NFD").replace(/\p{M}/gu, "");
  return plain.replace(/[^\w-]+/g, "-").replace(/^-+|-+$/g, "") || "problem";
}

export function oneLine(title: string): string {
  return Array.from(title.replace(/\s*[\n\r]\s*/g, " ").trim())
    .slice(0, MOST_CHARACTERS)
    .join("");
}
