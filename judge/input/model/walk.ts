// All that looks at a value, or changes one place in it, goes through it in this one way.
import type { Drawing } from "./drawing.ts";
import type { Scope } from "./scope.ts";
import type { TraitCollector } from "./trait-collector.ts";
import type { Block, Constants } from "./value.ts";

/** An edit may draw on these. The drawing's scope is that of the place being edited. */
export interface Editing {
  readonly drawing: Drawing;
  readonly constants: Constants;
  /** These are the input's own integers, and the total of each field that recurs. */
  readonly numbers: readonly bigint[];
}

/**
 * Items, types of field and blocks are all walkable. `T` is what one holds in an input. What an edit gives may be
 * invalid.
 */
export interface Walkable<T = unknown> {
  /** It passes all that it holds through `walk.at`. */
  walk?(data: T, walk: Walk, name: string): T;
  /** Its smallest edit changes a number by one, or one character. */
  nudge?(data: T, editing: Editing): T;
  /** It makes any small edit. */
  edit?(data: T, editing: Editing): T;
  /** It adds its own traits, but not those of what it holds. */
  addTraits?(data: T, traits: TraitCollector): void;
  /** What cannot be halved is taken from `a` and from `b` in turn, by `either`. */
  halfway?(a: T, b: T, either: <U>(a: U, b: U) => U): T;
}

/** A site is one thing in a value, with the name of its field. */
export interface Site {
  readonly node: Walkable;
  readonly data: unknown;
  readonly name: string;
}

/** A visit gives what is to stand in the site's place. Sites are numbered in the order of their visits. */
type Visit = (site: Site, index: number) => unknown;

export const BLOCK: Walkable<Block<Walkable>> = {
  walk: (block, walk) => block.map(({ item, data }) => ({ item, data: walk.at(item, data) })),
};

/** A walk visits each thing after all that it holds. */
export class Walk {
  readonly scope: Scope;
  readonly #visit: Visit;
  #visits = 0;

  constructor(visit: Visit, scope: Scope = new Map()) {
    this.#visit = visit;
    this.scope = scope;
  }

  at<T>(node: Walkable<T>, data: T, name = ""): T {
    return this.#visit({ node, data: node.walk?.(data, this, name) ?? data, name }, this.#visits++) as T;
  }

  block<I extends Walkable>(block: Block<I>): Block<I> {
    return this.at(BLOCK, block) as Block<I>;
  }
}

export function sitesOf(value: Block<Walkable>): Site[] {
  const sites: Site[] = [];
  new Walk((site) => (sites.push(site), site.data)).block(value);
  return sites;
}
