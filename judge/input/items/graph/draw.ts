import type { Random } from "../../../core/random.ts";
import { CHARACTERS_PER_NUMBER, type Drawing } from "../../draw.ts";
import { drawMany } from "../../patterns.ts";
import type { Shape } from "../../style.ts";
import { EdgeSet, isForest, mostEdges, type Edges, type Graph, type GraphSpec } from "./rules.ts";

const MOST_RELABELLED_NODES = 2 ** 25;

function parentOf(node: number, nodes: number, shape: Shape["tree"], random: Random): number {
  const spine = Math.ceil(nodes / 2);
  if (shape === "path") return node - 1;
  if (shape === "star") return 0;
  if (shape === "binary") return (node - 1) >> 1;
  if (shape === "caterpillar") return node < spine ? node - 1 : node - spine;
  return random.int(shape === "deep" ? Math.max(0, node - 4) : 0, node - 1);
}

/** Adds edges until there are `count`. Where the graph is acyclic, each runs from the lower node. */
function addEdges(spec: GraphSpec, nodes: number, count: number, { from, to }: Edges, random: Random): void {
  const eitherWay = spec.directed && !spec.acyclic;
  const seen = spec.simple ? new EdgeSet(nodes, eitherWay) : undefined;
  from.forEach((node, edge) => seen?.add(node, to[edge]));
  const offer = (a: number, b: number): void => {
    if ((a === b && (spec.simple || spec.acyclic)) || (seen && !seen.add(a, b))) return;
    from.push(eitherWay ? a : Math.min(a, b));
    to.push(eitherWay ? b : Math.max(a, b));
  };
  if (spec.simple && 2 * count > Number(mostEdges(spec, BigInt(nodes)))) {
    // Nearly complete: drawing at random would mostly hit edges that are there.
    for (const pair of random.shuffle(Array.from({ length: nodes * nodes }, (_, index) => index))) {
      if (from.length < count) offer(Math.floor(pair / nodes), pair % nodes);
    }
  }
  while (from.length < count) offer(random.int(0, nodes - 1), random.int(0, nodes - 1));
}

/** Hides how the graph was built. The first node stays first, as it is usually the root or the start. */
function shuffleGraph(spec: GraphSpec, nodes: number, { from, to }: Edges, random: Random): Edges {
  const labels =
    nodes > MOST_RELABELLED_NODES
      ? []
      : [0, ...random.shuffle(Array.from({ length: nodes - 1 }, (_, index) => index + 1))];
  if (spec.directed && labels.length > 1 && random.chance(0.5)) random.shuffle(labels);
  const order = random.shuffle(from.map((_, edge) => edge));
  const shuffled: Edges = { from: [], to: [] };
  for (const edge of order) {
    const flip = !spec.directed && random.chance(0.5);
    const [a, b] = flip ? [to[edge], from[edge]] : [from[edge], to[edge]];
    shuffled.from.push(labels[a] ?? a);
    shuffled.to.push(labels[b] ?? b);
  }
  return shuffled;
}

export function drawGraph(drawing: Drawing, spec: GraphSpec): Graph {
  const { scope, style, random } = drawing;
  const { weight } = spec;
  const [nodes, count] = [spec.nodes, spec.edges].map((size) => Number(size.evaluate(scope)));
  drawing.spend(2 * count * CHARACTERS_PER_NUMBER);
  const weights = weight
    ? drawMany(count, style.shape.values, random, (pattern) => weight.drawElement(drawing, pattern))
    : [];
  const startsAsTree = spec.connected || isForest(spec) || style.shape.tree !== "random";
  const treeEdges = startsAsTree ? Math.max(0, Math.min(count, nodes - 1)) : 0;
  const to = Array.from({ length: treeEdges }, (_, edge) => edge + 1);
  const from = to.map((node) => parentOf(node, nodes, style.shape.tree, random));
  const stride = (startsAsTree && style.edges?.stride) || nodes;
  for (let node = stride; node < nodes && from.length < count; node++) {
    if (from[node - 1] === node - stride) continue;
    from.push(node - stride);
    to.push(node);
  }
  if (from.length < count) addEdges(spec, nodes, count, { from, to }, random);
  if (style.edges?.order === "reversed" && !spec.parents)
    return { from: from.toReversed(), to: to.toReversed(), weights: weights.toReversed() };
  if (style.edges?.order === "turned" && !spec.parents) return { from: to, to: from, weights };
  const edges =
    spec.parents || style.edges || count === 0
      ? { from, to }
      : shuffleGraph(spec, nodes, { from, to }, random);
  return { ...edges, weights };
}
