import { harmless } from "./visible.ts";

/** HTML or XML that is known to be safe. Anything else that goes into `markup` is text. */
export class Markup {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

type MarkupPart = Markup | string | number | false | undefined | readonly MarkupPart[];

const ENTITIES: Readonly<Record<string, string>> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  "'": "&#39;",
};

function render(piece: MarkupPart): string {
  if (piece instanceof Markup) return piece.source;
  if (typeof piece === "object") return piece.map(render).join("");
  if (piece === false || piece === undefined) return "";
  // XML cannot hold controls, lone surrogates, U+FFFE or U+FFFF, even as entities.
  return harmless(String(piece)).replace(
    /[&<>"'\ufffe\uffff\ud800-\udfff]/gu,
    (character) => ENTITIES[character] ?? "\ufffd",
  );
}

/** A template in which every value is escaped, unless it came from this template itself. */
export function markup(parts: TemplateStringsArray, ...pieces: MarkupPart[]): Markup {
  return new Markup(parts.reduce((whole, part, index) => whole + render(pieces[index - 1]) + part));
}
