// Every language has this lane, which starts a real, limited process for each input.
import { inOrder } from "../../grade/in-order.ts";
import type { Services } from "../../grade/services.ts";
import type { Lane, Outcome, LaneTask } from "./lane.ts";

const SLICE_MS = 500;

export function processLane<T>(services: Services, task: LaneTask<T>): Lane<T> {
  return {
    cost: "process",
    run(inputs, signal) {
      const due = performance.now() + SLICE_MS;
      const runOne = (input: T, inner: Services): Promise<Outcome> => task.feed.runPlain(inner, task, input);
      return inOrder({ ...services, signal }, inputs, runOne, {
        stopsAt: ({ kind }) => kind !== "output" || performance.now() > due,
      });
    },
    close: async () => {},
  };
}
