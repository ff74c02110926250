import { afterEach, expect, test, vi } from "vitest";
import { Budget } from "./budget.ts";

const never = new AbortController().signal;

afterEach(() => void vi.useRealTimers());

test("a count gives out just so many inputs, however much time passes", () => {
  vi.useFakeTimers();
  const budget = new Budget({ inputs: 3 });
  const signal = budget.signal(never);
  expect(budget.take(["a", "b"])).toEqual(["a", "b"]);
  vi.advanceTimersByTime(2 ** 32);
  expect([budget.isSpent, signal.aborted]).toEqual([false, false]);
  expect(budget.take(["c", "d"])).toEqual(["c"]);
  expect(budget.isSpent).toBe(true);
  budget.restart();
  expect(budget.inputsLeft).toBe(3);
});

test("a deadline ends it, and its signal waits out the grace", () => {
  vi.useFakeTimers();
  const budget = new Budget({ timeMs: 100 });
  const signal = budget.signal(never, 50);
  vi.advanceTimersByTime(99);
  expect(budget.isSpent).toBe(false);
  vi.advanceTimersByTime(1);
  budget.restart();
  expect([budget.isSpent, signal.aborted]).toEqual([true, false]);
  vi.advanceTimersByTime(50);
  expect(signal.aborted).toBe(true);
});

test("a part spends from the whole, and never has more than is left of it", () => {
  const budget = new Budget({ inputs: 10 });
  const items = Array.from({ length: 10 });
  expect([0.6, 0.6, 0.6].map((share) => budget.part(share).take(items).length)).toEqual([6, 4, 0]);
});

test("spent work is an ordinary end of a run, and another error is not", async () => {
  const budget = new Budget({ workMs: 10 });
  let turns = 0;
  await budget.run(never, async () => {
    for (; turns < 9; turns++) {
      budget.throwIfSpent();
      budget.spend(1, 4);
    }
  });
  expect(turns).toBe(3);
  await expect(budget.run(never, () => Promise.reject(new Error("other")))).rejects.toThrow("other");
});
