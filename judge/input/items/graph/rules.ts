import { addNew } from "../../../core/collections.ts";
import type { ScalarType } from "../../description.ts";
import type { Expression } from "../../expression.ts";

/** A tree is a connected graph with one edge fewer than it has nodes. */
export interface GraphSpec {
  readonly name: string;
  readonly nodes: Expression;
  readonly edges: Expression;
  readonly firstNode: number;
  readonly weight?: ScalarType<bigint>;
  readonly simple: boolean;
  readonly connected: boolean;
  readonly directed: boolean;
  readonly acyclic: boolean;
  /** Written as one line: the parent of each node but the first, always a lower one. */
  readonly parents: boolean;
}

/** Edge i joins `from[i]` and `to[i]`, which count from 0 whatever the text does. */
export interface Edges {
  readonly from: number[];
  readonly to: number[];
}

export interface Graph extends Edges {
  readonly weights: bigint[];
}

/** Which nodes are joined so far. */
export class Components {
  count: number;
  readonly #parent: Int32Array;

  constructor(nodes: number) {
    this.count = nodes;
    this.#parent = new Int32Array(nodes).fill(-1);
  }

  #root(node: number): number {
    const parent = this.#parent;
    let root = node;
    while (parent[root] >= 0) root = parent[root];
    return root;
  }

  /** False if they were joined already. A root holds minus its size, and the larger one stays root. */
  join(a: number, b: number): boolean {
    const parent = this.#parent;
    const [x, y] = [this.#root(a), this.#root(b)];
    if (x === y) return false;
    const [larger, smaller] = parent[x] <= parent[y] ? [x, y] : [y, x];
    parent[larger] += parent[smaller];
    parent[smaller] = larger;
    this.count--;
    return true;
  }
}

/** The edges so far, for telling whether one is new. */
export class EdgeSet {
  readonly #seen = new Set<number | string>();
  readonly #nodes: number;
  readonly #directed: boolean;

  constructor(nodes: number, directed: boolean) {
    this.#nodes = nodes;
    this.#directed = directed;
  }

  /** False if it was there already. */
  add(from: number, to: number): boolean {
    const [a, b] = this.#directed || from < to ? [from, to] : [to, from];
    return addNew(this.#seen, this.#nodes < 2 ** 26 ? a * this.#nodes + b : `${a} ${b}`);
  }
}

export function isForest(spec: GraphSpec): boolean {
  return spec.acyclic && !spec.directed;
}

export function hasDirectedCycle({ from, to }: Edges): boolean {
  const waiting = new Map<number, number>();
  const leaving = new Map<number, number[]>();
  from.forEach((node, edge) => {
    waiting.set(to[edge], (waiting.get(to[edge]) ?? 0) + 1);
    if (!leaving.get(node)?.push(to[edge])) leaving.set(node, [to[edge]]);
  });
  const free = [...leaving.keys()].filter((node) => !waiting.has(node));
  for (const node of free) {
    for (const next of leaving.get(node) ?? []) {
      const left = (waiting.get(next) ?? 0) - 1;
      if (left > 0) waiting.set(next, left);
      else if (waiting.delete(next)) free.push(next);
    }
  }
  return waiting.size > 0;
}

/** How many edges a graph of this kind can have at most; undefined for any number. */
export function mostEdges(spec: GraphSpec, nodes: bigint): bigint | undefined {
  if (isForest(spec)) return nodes > 0n ? nodes - 1n : 0n;
  if (spec.simple) return (nodes * (nodes - 1n)) / (spec.directed && !spec.acyclic ? 1n : 2n);
  return nodes < (spec.acyclic ? 2n : 1n) ? 0n : undefined;
}
