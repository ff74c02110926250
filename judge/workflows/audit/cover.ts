// Greedy set cover, in which meeting a goal again is worth less each time, but never nothing.

export interface GoalSet<T> {
  readonly goalsOf: (item: T) => readonly (string | number)[];
}

export interface Goal<S> {
  readonly signal: S;
  readonly goal: string | number;
  /** The places of the items that meet it. */
  readonly holders: number[];
  timesMet: number;
  worth: number;
}

export interface RankedItem<T, S> {
  readonly item: T;
  /** These are the goals that it meets. The first has been met least, and by the fewest other items. */
  readonly goals: readonly Goal<S>[];
}

/** What is left of a goal's worth each time that it is met. */
const DECAY = 0.5;
/** A signal with many goals must not drown the others. Their worth goes by their number to this power. */
const CROWDING = -0.7;

/** The items, each the one that adds most to those before it. Those that are given count as chosen already. A tie goes to the earlier. */
export function* ranked<T, S extends GoalSet<T>>(
  items: readonly T[],
  signals: readonly S[],
  isGiven: (item: T) => boolean,
): Generator<RankedItem<T, S>> {
  const met = items.map((): Goal<S>[] => []);
  const gains = new Float64Array(items.length);
  const revalue = (goal: Goal<S>, worth: number): void => {
    for (const at of goal.holders) gains[at] += worth - goal.worth;
    goal.worth = worth;
  };
  const take = (at: number): void => {
    gains[at] = -Infinity;
    for (const goal of met[at]) {
      goal.timesMet++;
      revalue(goal, goal.worth * DECAY);
    }
  };

  for (const signal of signals) {
    const goals = new Map<string | number, Goal<S>>();
    for (const [at, item] of items.entries())
      for (const goal of signal.goalsOf(item)) {
        const known = goals.get(goal) ?? { signal, goal, holders: [], timesMet: 0, worth: 0 };
        if (known.holders.length === 0) goals.set(goal, known);
        if (known.holders.at(-1) === at) continue;
        known.holders.push(at);
        met[at].push(known);
      }
    for (const goal of goals.values()) revalue(goal, goals.size ** CROWDING);
  }
  for (const [at, item] of items.entries()) if (isGiven(item) || met[at].length === 0) take(at);

  for (;;) {
    const best = gains.reduce((most, gain, at) => (gain > gains[most] + 1e-12 ? at : most), 0);
    if (!(gains[best] > -Infinity)) return;
    take(best);
    const goals = met[best].toSorted(
      (a, b) => a.timesMet - b.timesMet || a.holders.length - b.holders.length,
    );
    yield { item: items[best], goals };
  }
}
