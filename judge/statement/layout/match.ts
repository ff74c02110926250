// This reads a case by a layout alone, before the kinds of its values are known.
import { valueOf } from "../formula/arithmetic.ts";
import type { Term } from "../formula/term.ts";
import type { Layout, Part, Repeat, Slot } from "./layout.ts";

export interface Witness {
  /** A list gives all its tokens at once. Any other slot gives one. */
  tokens(slot: Slot, tokens: readonly string[]): void;
  rounds(repeat: Part, count: number): void;
}

class Matcher {
  readonly #lines: readonly string[];
  readonly #known = new Map<string, bigint>();
  #witness: Witness | undefined;
  #line = 0;
  /** The tokens of the current line, while one is being read. */
  #tokens: string[] | undefined;
  #token = 0;

  constructor(text: string, witness?: Witness) {
    this.#lines = text.trimEnd().split("\n");
    this.#witness = witness;
  }

  get atEnd(): boolean {
    return this.#tokens ? this.#token >= this.#tokens.length : this.#line >= this.#lines.length;
  }

  get left(): readonly string[] {
    return this.#lines.slice(this.#line);
  }

  #count(term: Term): number {
    return Number(valueOf(term, this.#known) ?? NaN);
  }

  #slot(slot: Slot, line: readonly string[]): boolean {
    const left = line.length - this.#token;
    if (slot.kind === "literal") return line[this.#token++] === slot.text;
    if (slot.kind === "value" && slot.only !== undefined && line[this.#token] !== slot.only) return false;
    let count = slot.kind === "text" ? left : 1;
    if (slot.kind === "list" && !slot.separator) count = slot.length ? this.#count(slot.length) : left;
    if (slot.kind === "string" && this.#count(slot.length) === 0) return true;
    if (!(count >= 0 && count <= left)) return false;
    let tokens = line.slice(this.#token, (this.#token += count));
    if (slot.kind === "text") tokens = [tokens.join(" ")];
    if (slot.kind === "list" && slot.separator) tokens = tokens[0].split(slot.separator);
    const length = slot.kind === "string" ? tokens[0].length : tokens.length;
    if ("length" in slot && slot.length && length !== this.#count(slot.length)) return false;
    if (slot.kind === "value" && /^-?\d{1,15}$/.test(tokens[0]))
      this.#known.set(slot.name, BigInt(tokens[0]));
    else this.#known.delete(slot.name);
    this.#witness?.tokens(slot, tokens);
    return true;
  }

  #onOneLine(read: (line: readonly string[]) => boolean): boolean {
    if (this.#tokens) return read(this.#tokens);
    const text = (this.#lines[this.#line++] ?? "").trimEnd();
    [this.#tokens, this.#token] = [text === "" ? [] : text.split(" "), 0];
    const fits = read(this.#tokens) && this.atEnd;
    this.#tokens = undefined;
    return fits;
  }

  #fitsNext(layout: Layout): boolean {
    const before = [this.#line, this.#token, this.#witness] as const;
    this.#witness = undefined;
    const fits = this.layout(layout);
    [this.#line, this.#token, this.#witness] = before;
    return fits;
  }

  #rounds(part: Repeat, next?: Part): boolean {
    const times = part.times && this.#count(part.times);
    if (times !== undefined && !(times >= 0 && times <= (this.#tokens ?? this.#lines).length + 1))
      return false;
    const isLast = next?.kind === "line" && next.slots.every(({ kind }) => kind === "literal");
    let count = 0;
    for (; count !== times; count++) {
      if (part.index) this.#known.set(part.index, BigInt(count + 1));
      if (
        times === undefined &&
        (this.atEnd || (isLast && this.#fitsNext([next])) || !this.#fitsNext(part.of))
      )
        break;
      const before = this.#line + this.#token;
      if (!this.layout(part.of) || (times === undefined && this.#line + this.#token === before)) return false;
    }
    this.#witness?.rounds(part, count);
    return true;
  }

  layout(layout: Layout): boolean {
    return layout.every((part, at) => {
      if (part.kind === "line")
        return this.#onOneLine((line) => part.slots.every((slot) => this.#slot(slot, line)));
      if (part.kind === "repeat")
        return part.oneLine
          ? this.#onOneLine(() => this.#rounds(part, layout[at + 1]))
          : this.#rounds(part, layout[at + 1]);
      const form = part.forms.find((each) => this.#fitsNext(each));
      return form !== undefined && this.layout(form);
    });
  }
}

/** Whether the whole text has this layout. The witness is told what each slot took. */
export function matchLayout(layout: Layout, text: string, witness?: Witness): boolean {
  const matcher = new Matcher(text, witness);
  return matcher.layout(layout) && matcher.atEnd;
}

/** It gives the lines after the layout, if the text starts with it. */
export function linesLeft(layout: Layout, text: string, witness?: Witness): readonly string[] | undefined {
  const matcher = new Matcher(text, witness);
  return matcher.layout(layout) ? matcher.left : undefined;
}
