// Guidance for a hunt, from the solution under test and from its oracle.
import { untilAborted } from "../../core/deadline.ts";
import type { Services } from "../../grade/services.ts";
import type { Description } from "../../input/model/description.ts";
import type { Constants } from "../../input/model/value.ts";
import type { BuildRequest } from "../../program/program.ts";
import type { ProgramWithLimits } from "../observer.ts";
import type { TestSetUp } from "../tester.ts";
import { constantsIn, sourceTextOf } from "./constants.ts";
import { Explorer } from "./explorer.ts";
import { openGuides, tryCandidates, type Guides } from "./guides.ts";

export interface Guide {
  readonly constants: Constants;
  /** Gives about `count` inputs, or undefined where it has nothing to offer this time. */
  next(count: number, signal: AbortSignal): Promise<string[] | undefined>;
  close(): Promise<void>;
}

/** After so many rounds that brought no progress, only one call in `IDLE_PERIOD` gets a round. */
const PATIENT_ROUNDS = 8;
const IDLE_PERIOD = 8;

/** The programs are built with counters on the first call, which most hunts for a plain bug never reach. */
export function guideOf(
  { services, setUp }: { readonly services: Services; readonly setUp: Pick<TestSetUp, "rules" | "tools"> },
  description: Description,
  programs: readonly (readonly [BuildRequest, ProgramWithLimits])[],
  seed: number,
): Guide {
  const constants = constantsIn(sourceTextOf(programs.map(([, { program }]) => program)));
  const explorer = new Explorer(description, constants, seed);
  let opened: Guides | undefined;
  let queue: Promise<unknown> = Promise.resolve();
  let idle = 0;

  async function round(count: number): Promise<string[] | undefined> {
    if (++idle > PATIENT_ROUNDS && idle % IDLE_PERIOD !== 0) return undefined;
    const guides = (opened ??= await openGuides(services, setUp, programs));
    const { progress } = explorer;
    const tried = await explorer.round(count, (candidates) =>
      tryCandidates(guides, candidates, services.signal),
    );
    if (explorer.progress > progress) idle = 0;
    return tried.map(({ text }) => text).toSorted((a, b) => a.length - b.length);
  }

  return {
    constants,
    // Rounds run one after another, so that a seed gives the same inputs whatever the timing.
    next(count, signal) {
      const texts = queue.then(() => round(count));
      queue = texts.catch(() => {});
      return untilAborted(texts, signal);
    },
    async close() {
      await Promise.all(opened?.observers.map((observer) => observer.close()) ?? []);
    },
  };
}
