import type { Scalar } from "../../model/value.ts";

/** A small integer is kept as a number, which takes no room of its own. */
type Element = Scalar | number;

const LARGE_PRIME = 4_294_967_291n;
const MOST_EXPECTED = 1 << 20;

function compact(value: Scalar): Element {
  if (typeof value === "string") return value;
  const number = Number(value);
  return number === (number | 0) ? number | 0 : value;
}

function mixed(hash: number, part: number): number {
  const product = Math.imul(hash ^ part, 0x9e3779b1);
  return product ^ (product >>> 15);
}

/** The tuples all have one length. A `Set` would need a string for each, which takes longer than reading the input. */
export class TupleSet {
  /** Each slot is a hash and a place in `#elements`, counted from 1. */
  #slots: Int32Array;
  readonly #elements: Element[];
  readonly #length: number;
  #used = 0;
  #hash = 0;

  constructor(length: number, expected = 0) {
    const room = Math.max(8, Math.min(expected, MOST_EXPECTED));
    this.#length = length;
    this.#slots = new Int32Array(2 << (32 - Math.clz32(1.5 * room)));
    this.#elements = Array<Element>(length * (room + 1));
  }

  /** It gives the tuple's slot, or the empty one that would hold it. The tuple is left just past those in use. */
  #find(tuple: readonly Scalar[]): number {
    const slots = this.#slots;
    const elements = this.#elements;
    const used = this.#used;
    let hash = 0;
    for (let at = 0; at < tuple.length; at++) {
      const value = (elements[used + at] = compact(tuple[at]));
      if (typeof value !== "string")
        hash = mixed(hash, typeof value === "number" ? value : Number(value % LARGE_PRIME));
      else for (let char = 0; char < value.length; char++) hash = mixed(hash, value.charCodeAt(char));
    }
    this.#hash = hash;
    for (let slot = (2 * hash) & (slots.length - 1); ; slot = (slot + 2) & (slots.length - 1)) {
      const start = slots[slot + 1] - 1;
      if (start < 0) return slot;
      let same = slots[slot] === hash;
      for (let at = 0; same && at < tuple.length; at++) same = elements[start + at] === elements[used + at];
      if (same) return slot;
    }
  }

  has(tuple: readonly Scalar[]): boolean {
    return this.#slots[this.#find(tuple) + 1] !== 0;
  }

  /** It is false if the tuple was there already. */
  add(tuple: readonly Scalar[]): boolean {
    const slot = this.#find(tuple);
    if (this.#slots[slot + 1] !== 0) return false;
    this.#slots[slot] = this.#hash;
    this.#slots[slot + 1] = this.#used + 1;
    this.#used += this.#length;
    if ((3 * this.#used) / this.#length > this.#slots.length) this.#grow();
    return true;
  }

  #grow(): void {
    const old = this.#slots;
    const slots = (this.#slots = new Int32Array(2 * old.length));
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = (2 * old[from]) & (slots.length - 1);
      while (slots[slot + 1] !== 0) slot = (slot + 2) & (slots.length - 1);
      slots[slot] = old[from];
      slots[slot + 1] = old[from + 1];
    }
  }
}
