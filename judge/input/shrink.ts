import { sizeNames, type AtomType, type Description } from "./description.ts";
import { ExpressionError } from "./expression.ts";
import { checkInput } from "./parse.ts";
import { printInput } from "./print.ts";
import { InputFault } from "./reader.ts";
import { repair } from "./repair.ts";
import { simplerValues } from "./simpler.ts";
import type { Atom, Value } from "./value.ts";

/** How many cells, characters and numbers a value has; then how far they are from the plainest ones. */
export interface Bulk {
  count: number;
  weight: bigint;
}

/** A value with its text. */
export interface Specimen extends Bulk {
  readonly value: Value;
  readonly text: string;
}

const FIRST_BATCH = 4;
const LARGEST_BATCH = 128;
const BATCH_CHARACTERS = 1 << 16;

function addWord(bulk: Bulk, word: string, chars: string): void {
  let weight = 0;
  for (const char of word) weight += Math.max(0, chars.indexOf(char));
  bulk.count += word.length;
  // A special cell outweighs any move of a mark.
  bulk.weight += BigInt(weight) << 32n;
}

function addAtom(bulk: Bulk, type: AtomType, atom: Atom): void {
  if (type.kind === "word") return addWord(bulk, String(atom), type.chars);
  bulk.count++;
  if (typeof atom === "bigint") bulk.weight += atom < 0n ? 1n - 2n * atom : 2n * atom;
  else if (type.kind === "choice") bulk.weight += BigInt(type.words.indexOf(atom));
}

function addValue(bulk: Bulk, value: Value): void {
  for (const part of value) {
    if (part.kind === "line") {
      part.item.fields.forEach(({ type }, at) => {
        for (const atom of [part.values[at]].flat())
          addAtom(bulk, type.kind === "list" ? type.each : type, atom);
      });
    } else if (part.kind === "grid") {
      const cells = part.rows.join("");
      addWord(bulk, cells, part.item.cells);
      Array.from(part.item.once).forEach(
        (mark, rank, marks) => (bulk.weight += BigInt(cells.indexOf(mark) * (marks.length - rank))),
      );
    } else if (part.kind === "graph") {
      bulk.count += 2 * part.from.length;
      for (const weight of part.weights) if (part.item.weight) addAtom(bulk, part.item.weight, weight);
    } else for (const block of part.kind === "repeat" ? part.rounds : [part.chosen]) addValue(bulk, block);
  }
}

export function specimenOf(value: Value): Specimen {
  const bulk = { count: 0, weight: 0n };
  addValue(bulk, value);
  return { ...bulk, value, text: printInput(value) };
}

export function isSmaller(a: Bulk, b: Bulk): boolean {
  return a.count < b.count || (a.count === b.count && a.weight < b.weight);
}

function validAndSmaller(
  description: Description,
  edited: Value,
  than: Specimen,
  tried: Set<string>,
): Specimen | undefined {
  try {
    const specimen = specimenOf(repair(edited));
    if (!isSmaller(specimen, than) || tried.has(specimen.text)) return undefined;
    checkInput(description, Buffer.from(specimen.text));
    if (specimen.text.length < 1000) tried.add(specimen.text);
    return specimen;
  } catch (error) {
    if (error instanceof InputFault || error instanceof ExpressionError) return undefined;
    throw error;
  }
}

/** The index of the first of these inputs that still fails, or -1. An empty list only gives it a turn. */
export type FirstFailing = (texts: readonly string[]) => Promise<number>;

/**
 * Yields ever smaller valid inputs that still fail, until no single step makes one. After a success
 * it goes on from the same step of the new input, so that the early steps are not tried again each time.
 */
export async function* shrink(
  description: Description,
  start: Specimen,
  firstFailing: FirstFailing,
): AsyncGenerator<Specimen> {
  const sizes = new Set(sizeNames(description));
  const tried = new Set<string>();

  async function nextSmaller(current: Specimen, skip: number): Promise<[Specimen, number] | undefined> {
    let batch: [Specimen, number][] = [];
    let step = -1;
    let room = FIRST_BATCH;
    let spent = 0;
    const tryBatch = async (): Promise<[Specimen, number] | undefined> => {
      const index = await firstFailing(batch.map(([{ text }]) => text));
      for (const [{ text }] of index < 0 ? [] : batch.slice(index + 1)) tried.delete(text);
      return batch[index];
    };
    for (const edit of simplerValues(current.value, sizes)) {
      if (++step < skip) continue;
      const candidate = validAndSmaller(description, edit(), current, tried);
      if (candidate) batch.push([candidate, step]);
      if (batch.length < room && (spent += current.text.length) < BATCH_CHARACTERS) continue;
      const found = await tryBatch();
      if (found) return found;
      [batch, room, spent] = [[], Math.min(2 * room, LARGEST_BATCH), 0];
    }
    return tryBatch();
  }

  for (let [current, skip] = [start, 0]; ;) {
    const found = await nextSmaller(current, skip);
    if (!found && skip === 0) return;
    if (found) yield found[0];
    // Fewer parts renumber the steps, and make bolder ones worth trying again.
    [current, skip] = found
      ? [found[0], found[0].count <= 0.75 * current.count ? 0 : found[1]]
      : [current, 0];
  }
}
