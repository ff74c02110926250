import type { Random } from "../core/random.ts";
import type { GraphItem } from "./description.ts";
import { EdgeSet, isForest, mostEdges } from "./graph-rules.ts";
import type { Shape } from "./style.ts";
import type { Edges } from "./value.ts";

type TreeShape = Shape["tree"];

const MOST_RELABELLED_NODES = 2 ** 25;

function parentOf(node: number, nodes: number, shape: TreeShape, random: Random): number {
  const spine = Math.ceil(nodes / 2);
  if (shape === "path") return node - 1;
  if (shape === "star") return 0;
  if (shape === "binary") return (node - 1) >> 1;
  if (shape === "caterpillar") return node < spine ? node - 1 : node - spine;
  return random.int(shape === "deep" ? Math.max(0, node - 4) : 0, node - 1);
}

/** Adds edges until there are `count`. Where the graph is acyclic, each runs from the lower node. */
function addEdges(
  item: GraphItem,
  nodes: number,
  count: number,
  from: number[],
  to: number[],
  random: Random,
): void {
  const eitherWay = item.directed && !item.acyclic;
  const seen = item.simple ? new EdgeSet(nodes, eitherWay) : undefined;
  from.forEach((node, edge) => seen?.add(node, to[edge]));
  const offer = (a: number, b: number): void => {
    if ((a === b && (item.simple || item.acyclic)) || (seen && !seen.add(a, b))) return;
    from.push(eitherWay ? a : Math.min(a, b));
    to.push(eitherWay ? b : Math.max(a, b));
  };
  if (item.simple && 2 * count > Number(mostEdges(item, BigInt(nodes)))) {
    // Nearly complete: drawing at random would mostly hit edges that are there.
    for (const pair of random.shuffle(Array.from({ length: nodes * nodes }, (_, index) => index))) {
      if (from.length < count) offer(Math.floor(pair / nodes), pair % nodes);
    }
  }
  while (from.length < count) offer(random.int(0, nodes - 1), random.int(0, nodes - 1));
}

/** Hides how the graph was built. The first node stays first, as it is usually the root or the start. */
function disguise(item: GraphItem, nodes: number, { from, to }: Edges, random: Random): Edges {
  const labels =
    nodes > MOST_RELABELLED_NODES
      ? []
      : [0, ...random.shuffle(Array.from({ length: nodes - 1 }, (_, index) => index + 1))];
  if (item.directed && labels.length > 1 && random.chance(0.5)) random.shuffle(labels);
  const order = random.shuffle(from.map((_, edge) => edge));
  const disguised = { from: [] as number[], to: [] as number[] };
  for (const edge of order) {
    const flip = !item.directed && random.chance(0.5);
    const [a, b] = flip ? [to[edge], from[edge]] : [from[edge], to[edge]];
    disguised.from.push(labels[a] ?? a);
    disguised.to.push(labels[b] ?? b);
  }
  return disguised;
}

export function drawEdges(
  item: GraphItem,
  nodes: number,
  count: number,
  shape: TreeShape,
  random: Random,
): Edges {
  const hasBackbone = item.connected || isForest(item) || shape !== "random";
  const to = Array.from(
    { length: hasBackbone ? Math.max(0, Math.min(count, nodes - 1)) : 0 },
    (_, edge) => edge + 1,
  );
  const from = to.map((node) => parentOf(node, nodes, shape, random));
  if (from.length < count) addEdges(item, nodes, count, from, to, random);
  return item.parents || count === 0 ? { from, to } : disguise(item, nodes, { from, to }, random);
}
