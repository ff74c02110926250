// PyPy lets garbage grow to twice the live memory and more. Its variables are described in its own gc_info.
import { retryOnMemory } from "../../program/abilities/running.ts";

/** By default the nursery is half of the processor's cache, so memory would differ from machine to machine. */
export const USUAL_COLLECTOR = { PYPY_GC_NURSERY: "4MB" };

/** With these it collects often, and all at once. That takes time, so only a run that lacked memory gets them. */
const EAGER_COLLECTOR = ["PYPY_GC_NURSERY=1MB", "PYPY_GC_MAX_DELTA=8MB", "PYPY_GC_INCREMENT_STEP=1GB"];

/** No collector helps where the stack took the memory. */
export const retryWithLessGarbage = retryOnMemory(
  (run) => ["/usr/bin/env", ...EAGER_COLLECTOR, ...run],
  ({ stackBytes }, limits) => stackBytes <= limits.memoryBytes / 2,
);
