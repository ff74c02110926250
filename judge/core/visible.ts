const NAMED: Readonly<Record<string, string>> = { "\r": "\\r", "\t": "\\t", "\0": "\\0" };

function escapeCharacter(character: string): string {
  const code = character.codePointAt(0) ?? 0;
  const hex = code.toString(16).toUpperCase();
  return NAMED[character] ?? (code < 0x100 ? `\\x${hex.padStart(2, "0")}` : `\\u{${hex}}`);
}

// Controls, and the marks that reorder a line.
// oxlint-disable-next-line no-control-regex
const UNSAFE = /[\0-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g;

/** Text that can only ever be text in a terminal: everything but tabs and newlines is written out. */
export function harmless(text: string): string {
  return text.replace(UNSAFE, escapeCharacter);
}

/** Does what `harmless` does, and also writes out characters that look like a space, or like nothing. */
export function visible(text: string): string {
  if (/^[ -~\n]*$/.test(text)) return text;
  return text.replace(/(?![ \n])[\p{Cc}\p{Cf}\p{Z}\p{Default_Ignorable_Code_Point}]/gu, escapeCharacter);
}

/** Gives at most `most` characters, with an ellipsis where some were cut. */
export function shorten(text: string, most: number): string {
  if (text.length <= most) return text;
  const characters = Array.from(text.slice(0, 2 * most + 2));
  return characters.length <= most ? text : `${characters.slice(0, most - 1).join("")}…`;
}

/** A short piece of a user's text, for use inside a sentence. */
export function quote(text: string): string {
  return `"${visible(shorten(text, 40)).replaceAll("\n", "\\n")}"`;
}
