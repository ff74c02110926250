// With `degree`, a node has room for only so many edges.
import type { Random } from "../../../core/random.ts";
import { DeadEnd } from "../../model/dead-ends.ts";
import { EdgeSet, goesEitherWay, type Degrees, type Edges, type GraphSpec } from "./rules.ts";

const TRIES_BEFORE_A_SWAP = 30;
const MOST_TRIES = 2000;

/** A child of a node that is full goes to the first node with room. So a star becomes a full tree. */
export function limitParents(parents: number[], degrees: Degrees): void {
  let open = 0;
  for (const [edge, wanted] of parents.entries()) {
    while (open < edge && degrees.roomAt(open) <= 0) open++;
    parents[edge] = degrees.roomAt(wanted) > 0 ? wanted : open;
    if (!degrees.add(parents[edge]) || !degrees.add(edge + 1))
      throw new DeadEnd("a tree has no room for its edges");
  }
}

/** Where the last two nodes with room cannot be joined, each takes one end of an edge that was added before. */
export function addLimitedEdges(
  spec: GraphSpec,
  nodes: number,
  count: number,
  { from, to }: Edges,
  degrees: Degrees,
  random: Random,
): void {
  const eitherWay = goesEitherWay(spec);
  const seen = new EdgeSet(nodes, eitherWay);
  from.forEach((node, edge) => seen.add(node, to[edge]));
  const kept = from.length;
  const open = Array.from({ length: Math.min(nodes, 4 * count) }, (_, node) => node);
  const isAllowed = (a: number, b: number): boolean =>
    (spec.loops || a !== b) && !(spec.simple && seen.has(a, b));
  const place = (edge: number, a: number, b: number): void => {
    seen.add(a, b);
    [from[edge], to[edge]] = eitherWay || a < b ? [a, b] : [b, a];
  };
  const anyOpen = (): number => {
    while (open.length > 0) {
      const at = random.int(0, open.length - 1);
      if (degrees.roomAt(open[at]) > 0) return open[at];
      open[at] = open[open.length - 1];
      open.pop();
    }
    throw new DeadEnd(`${spec.name} has no room for its edges`);
  };

  for (let tries = 0; from.length < count; tries++) {
    if (tries > MOST_TRIES) throw new DeadEnd(`${spec.name} has no room for its edges`);
    const [a, b] = [anyOpen(), anyOpen()];
    if (a === b && degrees.roomAt(a) < 2) continue;
    if (isAllowed(a, b)) place(from.length, a, b);
    else {
      if (tries < TRIES_BEFORE_A_SWAP || from.length === kept) continue;
      const edge = random.int(kept, from.length - 1);
      const [c, d] = [from[edge], to[edge]];
      if (!isAllowed(a, d) || !isAllowed(c, b) || (a === b && c === d)) continue;
      seen.delete(c, d);
      place(edge, a, d);
      place(from.length, c, b);
    }
    for (const node of [a, b]) degrees.add(node);
    tries = 0;
  }
}
