// What generators, validators, checkers and interactors import as "knight-judge/kit".
import { Random } from "../core/random.ts";

/** The seed that the judge gave this generator. */
export const seed: number = Number(process.argv[2]) || 0;

/** Numbers from that seed, the same on every machine. */
export const random: Random = new Random(seed, 1);

/** The `args` of the generator's group. */
export const args: readonly string[] = process.argv.slice(3);
