// What a hunt adds to a class's result. It imports nothing of the marking, which refers to it.
export type ClassCounterexample = object;
export type ClassStress = object;

export interface StressedClass {
  /** The keys are students. */
  readonly counterexamples: ReadonlyMap<string, ClassCounterexample>;
  readonly summary: ClassStress;
}
