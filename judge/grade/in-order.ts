import { setImmediate as nextTurn } from "node:timers/promises";
import { countSteps, type Services } from "./services.ts";

interface InOrderOptions<R> {
  /** How many may be under way at once. By default it is one for each of the runner's jobs. */
  readonly width?: () => number;
  readonly stopsAt?: (result: R) => boolean;
}

/** Services that can be cancelled by themselves. One serves many items, as nothing starts after a cancellation. */
interface CancellableServices {
  readonly services: Services;
  readonly controller: AbortController;
}

function newSlot(services: Services): CancellableServices {
  const controller = new AbortController();
  return { services: { ...services, signal: controller.signal }, controller };
}

/**
 * Works through items in parallel, with the outcome of doing them one by one: the results up to the
 * first that stops the work, or the first error in order. Later items that are under way are cancelled.
 */
export async function inOrder<T, R>(
  services: Services,
  items: readonly T[],
  task: (item: T, services: Services) => Promise<R>,
  { width = () => services.runner.jobs, stopsAt }: InOrderOptions<R> = {},
): Promise<R[]> {
  const results: R[] = [];
  const running = new Map<number, { done: Promise<void>; slot: CancellableServices }>();
  const freeSlots: CancellableServices[] = [];
  let end: { index: number; error?: { thrown: unknown } } = { index: items.length };
  const endAt = (index: number, error?: { thrown: unknown }): void => {
    if (index >= end.index) return;
    end = { index, error };
    for (const [other, { slot }] of running) if (other > index) slot.controller.abort();
  };
  const start = async (index: number, slot: CancellableServices): Promise<void> => {
    try {
      results[index] = await task(items[index], slot.services);
      if (stopsAt?.(results[index])) endAt(index);
    } catch (thrown) {
      await Promise.resolve();
      endAt(index, { thrown });
    }
    running.delete(index);
    freeSlots.push(slot);
  };
  const underWay = (): Promise<void>[] => Array.from(running.values(), ({ done }) => done);

  const cancel = (): void => endAt(-1, { thrown: services.signal.reason });
  services.signal.throwIfAborted();
  services.signal.addEventListener("abort", cancel);
  for (let index = 0; index < end.index; index++) {
    const slot = freeSlots.pop() ?? newSlot(services);
    running.set(index, { done: start(index, slot), slot });
    // A cached result is in by the next turn, so nothing is started beyond a failure that is known.
    await nextTurn();
    while (running.size >= width()) await Promise.race(underWay());
  }
  await Promise.all(underWay());
  services.signal.removeEventListener("abort", cancel);
  if (end.error) throw end.error.thrown;
  return results.slice(0, end.index + 1);
}

/** Works through all of the items as `inOrder` does, and tells the user how far it has come. */
export function withProgress<T, R>(
  services: Services,
  activity: string,
  items: readonly T[],
  task: (item: T, services: Services) => Promise<R>,
): Promise<R[]> {
  const step = countSteps(services, activity, items.length);
  return inOrder(services, items, (item, inner) => task(item, inner).finally(step));
}
