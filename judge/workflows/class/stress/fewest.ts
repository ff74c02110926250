// Set cover: greedy at first, and then exact, as far as a fixed amount of work goes.
import { least } from "../../../core/collections.ts";

const MOST_STEPS = 20_000;

export interface Fewest<C> {
  readonly chosen: C[];
  /** Whether no fewer would do. */
  readonly isExact: boolean;
}

/** Each need lists the choices that meet it, and has one at least. Among equals, the earlier of `all` is taken. */
export function fewest<C>(all: readonly C[], needs: readonly ReadonlySet<C>[]): Fewest<C> {
  const whole = needs.map((need) => ({ need, choices: all.filter((choice) => need.has(choice)) }));
  type Open = typeof whole;
  const after = (open: Open, choice: C): Open => open.filter(({ need }) => !need.has(choice));
  let best: C[] = [];
  for (let open = whole; open.length > 0; open = after(open, best[best.length - 1])) {
    const left = open;
    best.push(least(all, (choice) => after(left, choice).length)[0]);
  }
  let steps = 0;
  // Some choice must meet the need that has the fewest.
  const search = (open: Open, chosen: readonly C[]): void => {
    if (open.length === 0) best = [...chosen];
    else
      for (const choice of least(open, ({ choices }) => choices.length)[0].choices)
        if (chosen.length + 1 < best.length && ++steps <= MOST_STEPS)
          search(after(open, choice), [...chosen, choice]);
  };
  search(whole, []);
  return { chosen: all.filter((choice) => best.includes(choice)), isExact: steps <= MOST_STEPS };
}
