// The way out of a setback: the block that has the fields to blame is drawn again from the first of them.
import { SHAPES } from "../choose/style.ts";
import type { Drawing, FieldOverride } from "../draw.ts";
import { Conflict, DeadEnd } from "./dead-ends.ts";
import { allFields, type Description } from "./description.ts";
import { valueOf, type Part, type Value } from "./value.ts";

const MOST_TRIES = 400;
const MOST_WASTE = 1_000_000;
/** Numbers stay near their first values for so many tries, which keeps an extreme extreme. */
const NEAR_TRIES = 150;

/** With the A of a name such as sum(A). */
function blamedFor({ names }: Conflict): string[] {
  return names.flatMap((name) => [name, name.replace(/^\w+\((.*)\)$/, "$1")]);
}

/** `parts` are those that were drawn before the setback. It goes on to the block outside if none is to blame. */
export function backtrack(
  drawing: Drawing,
  block: Description,
  parts: Part[],
  first: Conflict,
  atStart: Pick<Drawing, "depth" | "characters">,
): Value {
  const drawn = parts.filter(Boolean);
  const blamed = new Set(blamedFor(first));
  const startFor = (conflict: Conflict): number =>
    block.findIndex((item) => allFields([item]).some(({ name }) => blamedFor(conflict).includes(name)));
  let start = startFor(first);
  if (start < 0 || start >= drawn.length) throw first;
  const numbers = drawn
    .flatMap(({ item }) => item.fields ?? [])
    .map(({ name }) => [name, valueOf(drawn, name)] as const)
    .filter((entry): entry is [string, bigint] => typeof entry[1] === "bigint");
  const rounds = new Map<string, bigint>();
  let last = first;
  const { wasted } = drawing;
  // What the parts before `start` hold is not known apart, and they are not thrown away.
  const before = { ...atStart, ...(start > 0 && { characters: drawing.characters }) };

  for (let tries = 1; tries <= MOST_TRIES && (tries === 1 || drawing.wasted - wasted < MOST_WASTE); tries++) {
    drawing.wasted += drawing.characters - before.characters;
    Object.assign(drawing, before);
    if (last.rounds !== undefined) {
      // No fewer than last time means that the bounds of the count allow no fewer.
      if (last.rounds >= (rounds.get(last.names[0]) ?? last.rounds + 1n)) break;
      rounds.set(last.names[0], last.rounds);
    }
    const isNear = tries <= NEAR_TRIES;
    const overrides = numbers.flatMap(([name, value]): [string, FieldOverride][] => {
      const count = rounds.get(name);
      const moves = count === undefined && blamed.has(name);
      if (!isNear && count === undefined) return [];
      return [[name, drawing.overrideNear(count ?? value, moves ? 1n << BigInt(Math.ceil(tries / 4)) : 0n)]];
    });
    const { style, random } = drawing;
    const shape = tries > 2 && last.rounds === undefined ? random.pick(SHAPES) : style.shape;
    const other = isNear ? { ...style, shape } : { sizes: ["any" as const], shape, sizeCap: style.sizeCap };
    try {
      return drawing.overriding(overrides, () => drawing.fill(block, parts, start), other);
    } catch (error) {
      if (!(error instanceof DeadEnd)) throw error;
      if (!(error instanceof Conflict)) continue;
      const earliest = startFor(error);
      if (earliest < 0) throw error;
      start = Math.min(start, earliest);
      last = error;
      for (const name of blamedFor(error)) blamed.add(name);
    }
  }
  throw new DeadEnd(last.message);
}
