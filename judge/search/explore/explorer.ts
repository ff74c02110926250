// Coverage-guided search for inputs, as in AFL: those that make a program do something new are kept, and edited.
import { addNew } from "../../core/collections.ts";
import { Random } from "../../core/random.ts";
import { largestSize } from "../../input/bounds.ts";
import type { Description } from "../../input/model/description.ts";
import type { Constants } from "../../input/model/value.ts";
import { neighbourOf } from "../../input/transform/neighbours.ts";
import { variedDrawer, type DrawVaried } from "../../input/varied-inputs.ts";
import type { Candidate } from "../candidate.ts";
import { Borders, markNeighbours, type Proposal } from "./borders.ts";
import { pathOf, type Tried } from "./tried.ts";

const SIZE_CAPS = [2, 3, 3, 4, 4, 5, 5, 6, 8, 8, 10, 12, 16, 25, 50, 100];
/** A description whose sizes go no further than this is also drawn in full. */
const LARGEST_EXPLORED = 300;
/** Longer inputs are tried, but not edited. */
const MOST_EDITED_CHARACTERS = 600;
const MOST_KEPT = 3000;
const MOST_SHAPES = 1000;
const EXPLORER_STREAM = 1 << 25;
/** These are shares of a round. The rest are fresh draws. */
const SHARES = { borders: 0.2, edits: 0.3, leastEdits: 0.12 };

/** Proposes inputs round by round, and learns from what they did. Given the same results, it proposes the same. */
export class Explorer {
  /** It grows whenever a program does something new, or comes nearer to an equality. */
  progress = 0;
  readonly #description: Description;
  readonly #constants: Constants;
  readonly #random: Random;
  readonly #draw: DrawVaried;
  readonly #borders: Borders;
  readonly #largest: number;
  /** Each input that was the first to do something, and then the shortest that does it. */
  readonly #kept = new Map<number | string, Tried>();
  /** For each comparison that has not been equal yet, the input that came nearest. */
  readonly #nearest = new Map<number, Tried>();
  readonly #wereEqual = new Set<number>();
  readonly #lastOfShape = new Map<string, Tried>();

  constructor(description: Description, constants: Constants, seed: number) {
    this.#description = description;
    this.#constants = constants;
    this.#random = new Random(seed, EXPLORER_STREAM);
    this.#draw = variedDrawer(description, constants);
    this.#borders = new Borders(description, this.#random);
    this.#largest = largestSize(description);
  }

  learn(tried: Tried): void {
    const { text, value, outcome, features, ways, distances, answerKind } = tried;
    if (!value || outcome.kind !== "output" || text.length > MOST_EDITED_CHARACTERS) return;
    for (const key of [...features, answerKind, `${answerKind} ${pathOf(tried)}`]) {
      const known = this.#kept.get(key);
      if (!known && typeof key === "number") this.progress++;
      if (known ? text.length < known.text.length && this.#random.chance(0.1) : this.#kept.size < MOST_KEPT)
        this.#kept.set(key, tried);
    }
    for (const [site, way] of ways) {
      if (way > 0 && !distances.has(site) && addNew(this.#wereEqual, site)) this.#nearest.delete(site);
      const isNearer =
        (distances.get(site) ?? Infinity) < (this.#nearest.get(site)?.distances.get(site) ?? Infinity);
      if (!isNearer || this.#wereEqual.has(site)) continue;
      this.#nearest.set(site, tried);
      this.progress++;
    }
    const shape = text.replace(/-?[\d.]+/g, "0").replace(/[^\s0]/g, "x");
    const other = this.#lastOfShape.get(shape);
    if (other) this.#borders.offer(other, tried);
    if (other || this.#lastOfShape.size < MOST_SHAPES) this.#lastOfShape.set(shape, tried);
  }

  #fresh(): Proposal {
    const random = this.#random;
    const isWhole = this.#largest <= LARGEST_EXPLORED && random.chance(0.08);
    return { candidate: this.#draw(random, isWhole ? undefined : random.pick(SIZE_CAPS)) };
  }

  #edit(parent: Tried, edits: "any" | "smallest"): Proposal | undefined {
    const edited =
      parent.value && neighbourOf(this.#description, parent.value, this.#random, this.#constants, edits);
    const after = (tried: Tried): void => {
      if (edits === "any") this.#borders.offer(parent, tried);
      else if (tried.outcome.kind === "output") markNeighbours(parent, tried);
    };
    return edited && { candidate: { ...edited, why: parent.why }, after };
  }

  #propose(count: number): Proposal[] {
    const random = this.#random;
    const [kept, nearest] = [[...new Set(this.#kept.values())], [...this.#nearest.values()]];
    const proposals = this.#borders.proposals(Math.ceil(count * SHARES.borders));
    while (proposals.length < count) {
      const turn = kept.length === 0 ? 1 : random.fraction();
      const parents = nearest.length > 0 && random.chance(0.15) ? nearest : kept;
      const edits = turn < SHARES.edits ? "any" : "smallest";
      const isEdit = turn < SHARES.edits + SHARES.leastEdits;
      proposals.push((isEdit ? this.#edit(random.pick(parents), edits) : undefined) ?? this.#fresh());
    }
    return proposals;
  }

  /** Proposes about `count` inputs, of which some may have come before. `tryAll` gives those that are valid. */
  async round(
    count: number,
    tryAll: (candidates: readonly Candidate[]) => Promise<Tried[]>,
  ): Promise<Tried[]> {
    const proposals = this.#propose(count);
    const distinct = new Map(proposals.map(({ candidate }) => [candidate.text, candidate]));
    const all = await tryAll([...distinct.values()]);
    const byText = new Map(all.map((tried) => [tried.text, tried]));
    for (const tried of all) this.learn(tried);
    for (const { candidate, after } of proposals) {
      const tried = byText.get(candidate.text);
      if (tried) after?.(tried);
    }
    return all;
  }
}
