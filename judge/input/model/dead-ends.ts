/** No input of the kind that was asked for can be drawn. */
export class DrawError extends Error {}

export class TooLargeError extends DrawError {}

/** Other choices may lead out of a dead end. */
export class DeadEnd extends DrawError {}

/** Other values of these names may avoid the dead end, so the rest of the input can stay. */
export class Conflict extends DeadEnd {
  readonly names: readonly string[];
  /** A repeat that ran out of rounds could make only so many. Its one name counts them. */
  readonly rounds: bigint | undefined;

  constructor(message: string, names: readonly string[], rounds?: bigint) {
    super(message);
    this.names = names;
    this.rounds = rounds;
  }
}
