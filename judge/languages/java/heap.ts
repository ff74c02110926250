// The JVM lets garbage fill its heap, so the heap must leave room for the JVM itself.
import { retryWithWholeHeap } from "../../program/abilities/running.ts";

/** The JVM takes about 40 MiB beside its heap. */
const RUNTIME_MIB = 48;

export const HEAP = "-Xmx{heapMiB}m";

export function heapMiBFor(memoryMiB: number): number {
  return Math.max(memoryMiB - RUNTIME_MIB, memoryMiB >> 2, 8);
}

export const retryJvm = retryWithWholeHeap((run) =>
  run.flatMap((word) => (word === HEAP ? ["-Xmx{memoryMiB}m", "-XX:MinHeapFreeRatio=5"] : word)),
);
