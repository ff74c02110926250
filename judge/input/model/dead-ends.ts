/** No input of the kind that was asked for can be drawn. */
export class DrawError extends Error {}

export class TooLargeError extends DrawError {}

/** A dead end, from which other choices may lead out. */
export class DeadEnd extends DrawError {}

/** A dead end that other values of these names may avoid, so that the rest of the input can stay. */
export class Conflict extends DeadEnd {
  readonly names: readonly string[];
  /** Where a repeat ran out of rounds: how many it could make. Its one name counts them. */
  readonly rounds: bigint | undefined;

  constructor(message: string, names: readonly string[], rounds?: bigint) {
    super(message);
    this.names = names;
    this.rounds = rounds;
  }
}
