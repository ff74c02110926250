import type { AtomType, Field } from "./description.ts";
import { cutAlong, withCell, without, type Span } from "./edit.ts";
import type { Atom, FieldValue, GridPart, Part, Value } from "./value.ts";

/** Made only when it is tried, since most are skipped. */
type Lazy<T> = () => T;

const MOST_MARK_MOVES = 40;

/** The whole at level 0, halves at level 1, and so on; nothing past the level of single positions. */
function* spansAt(length: number, level: number): Generator<Span> {
  if (level > 0 && length <= 2 ** (level - 1)) return;
  const count = Math.ceil(length / 2 ** level);
  for (let end = length; end > 0; end -= count) yield { start: Math.max(0, end - count), count };
}

/** Goes through the levels until one has nothing. */
function* everyLevel<T>(at: (level: number) => Iterable<T>): Generator<T> {
  for (let [level, any] = [0, true]; any; level++) {
    any = false;
    for (const item of at(level)) {
      any = true;
      yield item;
    }
  }
}

function spansOf(length: number): Generator<Span> {
  return everyLevel((level) => spansAt(length, level));
}

function* lift<T, U>(edits: Iterable<Lazy<T>>, wrap: (edited: T) => U): Generator<Lazy<U>> {
  for (const edit of edits) yield () => wrap(edit());
}

/** Applies `edits` to the blocks inside repeats and alternatives. */
function* insideOf(value: Value, edits: (block: Value) => Iterable<Lazy<Value>>): Generator<Lazy<Value>> {
  for (const [index, part] of value.entries()) {
    if (part.kind === "oneOf")
      yield* lift(edits(part.chosen), (chosen) => value.with(index, { ...part, chosen }));
    if (part.kind !== "repeat") continue;
    for (const [at, round] of part.rounds.entries()) {
      yield* lift(edits(round), (edited) =>
        value.with(index, { ...part, rounds: part.rounds.with(at, edited) }),
      );
    }
  }
}

function* removals(value: Value, sizes: ReadonlySet<string>, level: number): Generator<Lazy<Value>> {
  for (const [index, part] of value.entries()) {
    if (part.kind === "repeat" && part.item.times.low !== part.item.times.high) {
      for (const span of spansAt(part.rounds.length, level))
        yield () => value.with(index, { ...part, rounds: without(part.rounds, span) });
    }
    if (part.kind !== "line") continue;
    for (const [at, { name, type }] of part.item.fields.entries()) {
      const held = part.values[at];
      const hasOwnLength = "length" in type && type.length.low !== type.length.high;
      if (typeof held === "object") {
        for (const span of hasOwnLength ? spansAt(held.length, level) : []) {
          yield () => value.with(index, { ...part, values: part.values.with(at, without(held, span)) });
        }
      } else if (hasOwnLength || sizes.has(name)) {
        for (const span of spansAt(typeof held === "string" ? held.length : Number(held), level))
          yield () => cutAlong(value, name, span);
      }
    }
  }
  yield* insideOf(value, (block) => removals(block, sizes, level));
}

/** Zero, then ever smaller steps towards it. Repair brings one that leaves its range back to the nearer end. */
function* lowerNumbers(value: bigint): Generator<Lazy<bigint>> {
  for (let step = value; step !== 0n; step /= 2n) yield () => value - step;
  if (value < 0n) yield () => -value;
}

function* plainerWords(word: string, chars: string, marks = ""): Generator<Lazy<string>> {
  const plain = (text: string, char: string): string =>
    Array.from(text, (old) => (marks.includes(old) ? old : char)).join("");
  const changed = ({ start, count }: Span, char: string): string =>
    word.slice(0, start) + plain(word.slice(start, start + count), char) + word.slice(start + count);
  for (const span of spansOf(word.length)) {
    yield () => changed(span, chars[0]);
    if (span.count === 1 && chars.indexOf(word[span.start]) > 1) yield () => changed(span, chars[1]);
  }
}

function plainerAtoms(type: AtomType, atom: Atom): Iterable<Lazy<Atom>> {
  if (typeof atom === "bigint") return lowerNumbers(atom);
  if (type.kind === "word") return plainerWords(atom, type.chars);
  return type.kind === "choice"
    ? type.words.slice(0, type.words.indexOf(atom)).map((word) => () => word)
    : [];
}

function* plainerLists<T extends Atom>(type: AtomType, atoms: readonly T[]): Generator<Lazy<T[]>> {
  for (const { start, count } of type.kind === "number" ? spansOf(atoms.length) : []) {
    if (count === 1) break;
    const scaled = (factor: bigint): T[] =>
      atoms.map((atom, at) =>
        at >= start && at < start + count ? (((BigInt(atom) * factor) / 2n) as T) : atom,
      );
    yield () => scaled(0n);
    yield () => scaled(1n);
  }
  for (const [at, atom] of atoms.entries())
    yield* lift(plainerAtoms(type, atom), (edited) => atoms.with(at, edited as T));
}

function plainerFields({ type }: Field, value: FieldValue): Iterable<Lazy<FieldValue>> {
  return type.kind === "list"
    ? plainerLists(type.each, value as readonly Atom[])
    : plainerAtoms(type, value as Atom);
}

function* plainerGrids({ item, rows }: GridPart): Generator<Lazy<string[]>> {
  const cells = rows.join("");
  const width = rows[0]?.length ?? 0;
  yield* lift(plainerWords(cells, item.cells, item.once), (edited) =>
    rows.map((_, row) => edited.slice(row * width, (row + 1) * width)),
  );
  for (const mark of item.once) {
    const place = cells.indexOf(mark);
    const earlier =
      place <= MOST_MARK_MOVES
        ? Array.from({ length: place }, (_, at) => at)
        : [0, place % width, place - width, place - 1];
    for (const target of earlier.filter((at) => at >= 0))
      yield () => withCell(withCell(rows, place, cells[target]), target, mark);
  }
}

function* plainerParts(part: Part, sizes: ReadonlySet<string>): Generator<Lazy<Part>> {
  if (part.kind === "grid") yield* lift(plainerGrids(part), (rows) => ({ ...part, rows }));
  if (part.kind === "graph" && part.item.weight)
    yield* lift(plainerLists(part.item.weight, part.weights), (weights) => ({ ...part, weights }));
  if (part.kind !== "line") return;
  for (const [at, field] of part.item.fields.entries()) {
    if (field.type.kind === "number" && sizes.has(field.name)) continue;
    yield* lift(plainerFields(field, part.values[at]), (edited) => ({
      ...part,
      values: part.values.with(at, edited),
    }));
  }
}

function* simplifications(value: Value, sizes: ReadonlySet<string>): Generator<Lazy<Value>> {
  for (const [index, part] of value.entries())
    yield* lift(plainerParts(part, sizes), (edited) => value.with(index, edited));
  yield* insideOf(value, (block) => simplifications(block, sizes));
}

/** Ways to make a value simpler, the boldest first. Some lead to an invalid input, or to no change. */
export function* simplerValues(value: Value, sizes: ReadonlySet<string>): Generator<Lazy<Value>> {
  yield* everyLevel((level) => removals(value, sizes, level));
  yield* simplifications(value, sizes);
}
