// The inputs that are worth a real run, from a problem's `input`.
import { addNew } from "../../core/collections.ts";
import { Random } from "../../core/random.ts";
import { hardStyles } from "../../input/choose/hard-styles.ts";
import { changedRecipe, EXTREMES, TEST_POWERS, type Recipe } from "../../input/choose/recipe/recipe.ts";
import type { Description } from "../../input/model/description.ts";
import { recipeDrawer } from "../../input/recipe-inputs.ts";
import { neighbourOf } from "../../input/transform/neighbours.ts";
import type { Budget } from "../budget.ts";
import type { Candidate } from "../candidate.ts";
import { costOf } from "../costs.ts";
import { Climb, type Counting } from "./climb.ts";

/** The `why` of an input that crashed or hung with counters. It is run only to see whether it really fails. */
export const SUSPECT = "suspect";

type Editable = Required<Candidate>;

export interface SearchState {
  readonly seed: number;
  readonly budget: Budget;
  readonly stop: AbortSignal;
  /** It is undefined where the program cannot have counters. */
  readonly counting: Counting | undefined;
  readonly onTried: (count: number) => void;
  /** The input whose changes are worth a try. */
  readonly leader: () => Candidate | undefined;
}

/** Steps are counted at these sizes, or at smaller ones if an input would have more characters. */
const STAGES = [
  { sizeCap: 32, characters: 1000, tries: 1600, share: 0.15 },
  { sizeCap: 200, characters: 6000, tries: 320, share: 0.1 },
];
/** Inputs at the bounds that are this short are climbed on too, value by value. */
const SHORT = { characters: 3000, tries: 3200, share: 0.15 };
const FINALISTS = 4;
const EXTREMES_A_ROUND = 24;
const CHANGES_A_ROUND = 8;

/** Yields round after round, each with the best by counted steps, some of the extremes, and changes of the leader. */
export async function* drawnCandidates(
  description: Description,
  search: SearchState,
): AsyncGenerator<Candidate | undefined> {
  const { seed, budget, stop, counting, onTried, leader } = search;
  const random = new Random(seed, 3);
  const drawer = recipeDrawer(description, seed);

  function draw(recipe: Recipe, sizeCap?: number): Editable | undefined {
    const input = drawer.draw(recipe, sizeCap);
    return input && { ...input, recipe, why: "recipe" };
  }

  function changed({ text, recipe, value }: Editable, sizeCap?: number): Editable | undefined {
    if (sizeCap || text.length > SHORT.characters || random.chance(0.3))
      return draw(changedRecipe(recipe, drawer.needs(), random), sizeCap);
    const neighbour = neighbourOf(description, value, random, []);
    return neighbour && { ...neighbour, recipe, why: "neighbour" };
  }

  const lengthAt = (sizeCap?: number): number => draw(EXTREMES[0], sizeCap)?.text.length ?? Infinity;
  const stages: { sizeCap?: number; tries: number; share: number }[] = STAGES.map((stage) => {
    let { sizeCap } = stage;
    while (sizeCap > 4 && lengthAt(sizeCap) > stage.characters) sizeCap = Math.floor(0.7 * sizeCap);
    return { ...stage, sizeCap };
  });
  if (lengthAt(SHORT.characters) <= SHORT.characters && lengthAt() <= SHORT.characters) stages.push(SHORT);

  function within(share: number, work: (part: Budget, over: AbortSignal) => Promise<void>): Promise<void> {
    const part = budget.part(share);
    return part.run(stop, (over) => work(part, over));
  }

  /** Each stage starts from the best of the one before. It climbs afresh, and so may reach another top. */
  async function* climbed(
    starts: readonly Recipe[],
  ): AsyncGenerator<Candidate, { recipes: Recipe[]; short: Editable[] }> {
    const found = { recipes: [] as Recipe[], short: [] as Editable[] };
    for (const { sizeCap, tries, share } of stages) {
      if (!counting) break;
      const climb = new Climb<Editable>(counting, onTried);
      const first = [...found.recipes, ...starts].map((recipe) => draw(recipe, sizeCap));
      const count = costOf([counting.observer.lane], budget.hasDeadline) === "process" ? tries / 16 : tries;
      await within(share, (part, over) => climb.try(first, part, over));
      await within(share, (part, over) =>
        climb.run(count, (input) => changed(input, sizeCap), random, part, over),
      );
      const { best, hung, crashed } = climb;
      // One at the bounds is among the best, and is measured as such.
      for (const { text } of hung && sizeCap ? [...crashed, hung] : crashed) yield { text, why: SUSPECT };
      found.recipes = [...new Set([...best.map(({ recipe }) => recipe), ...found.recipes])];
      if (!sizeCap) found.short = best;
      if (hung) break;
    }
    return found;
  }

  const scaled = new Set<string>();
  function* atTheBounds(
    recipes: readonly Recipe[],
    powers: readonly number[],
  ): Generator<Editable | undefined> {
    for (const recipe of recipes)
      for (const tests of drawer.hasTests ? powers : [0])
        if (addNew(scaled, JSON.stringify({ ...recipe, tests }))) yield draw({ ...recipe, tests });
  }

  /** Recipes and the styles of generated cases take turns. */
  function* extremes(): Generator<Editable | undefined> {
    const styles = hardStyles(description);
    for (let at = 0; at < Math.max(styles.length, EXTREMES.length); at++) {
      const styled = styles[at] && drawer.drawStyle(styles[at].style);
      if (styled) yield { ...styled, recipe: EXTREMES[0], why: styles[at].why };
      yield* atTheBounds(EXTREMES.slice(at, at + 1), [leader()?.recipe?.tests ?? 0]);
    }
    yield* atTheBounds(EXTREMES, TEST_POWERS);
  }

  const waiting = extremes();
  for (let starts = EXTREMES; ; starts = random.shuffle([...EXTREMES]).slice(0, 3)) {
    const { recipes, short } = yield* climbed(starts);
    yield* short.slice(0, FINALISTS);
    yield* atTheBounds(recipes.slice(0, 1), TEST_POWERS);
    yield* atTheBounds(recipes.slice(1, FINALISTS), [0]);
    for (let count = 0; count < EXTREMES_A_ROUND; count++) {
      const { done, value } = waiting.next();
      if (!done) yield value;
    }
    for (let count = 0; count < CHANGES_A_ROUND; count++) {
      const parent = leader();
      // Where the bounds allow too much, or a validator too little, a smaller input may still do.
      yield parent?.recipe && parent.value && random.chance(0.8)
        ? changed({ ...parent, recipe: parent.recipe, value: parent.value })
        : draw(random.pick(EXTREMES), 2 ** random.int(1, 16));
    }
  }
}
