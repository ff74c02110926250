// Shares programs out among exercises, once it is known what each is named for and which samples it passes.
import { least } from "../../core/collections.ts";
import type { Naming } from "./named-for.ts";

export interface Claim<Program> {
  readonly program: Program;
  /** The places of the exercises that it may be for. */
  readonly homes: readonly number[];
  /** The lowest that an exercise gets wins it. */
  readonly rank: number;
}

export interface Share<Program> {
  readonly winners: readonly Claim<Program>[];
  /** They may be for another exercise just as well. There are none where there is a winner. */
  readonly undecided: readonly Claim<Program>[];
}

/** The best comes first. A label counts whether or not the samples pass, so a broken ex1.py is still judged as that. */
const RANKS = ["label", "hint and samples", "samples", "hint", "aside and samples", "aside"] as const;

/** `passed` are the exercises whose samples it passes. What `isAside`, such as a draft, yields to any other. */
export function claimOf<Program>(
  program: Program,
  namings: readonly Naming[],
  passed: readonly number[],
  isAside: boolean,
): Claim<Program> {
  const hasPassed = passed.length > 0;
  const homes = hasPassed ? passed : namings.map(({ at }) => at);
  const own = namings.filter(({ at }) => homes.includes(at));
  const kindOf = (): (typeof RANKS)[number] => {
    if (isAside) return hasPassed ? "aside and samples" : "aside";
    if (own.some(({ strength }) => strength !== "hint")) return "label";
    if (own.length === 0) return "samples";
    return hasPassed ? "hint and samples" : "hint";
  };
  return { program, homes, rank: RANKS.indexOf(kindOf()) };
}

/** A program that would fit several exercises goes to the one that no other program is for. */
export function shareOut<Program>(claims: readonly Claim<Program>[], count: number): Share<Program>[] {
  const homes = new Map(claims.map((claim) => [claim, claim.homes]));
  const sureOf = (at: number): Claim<Program>[] =>
    claims.filter((claim) => homes.get(claim)!.length === 1 && homes.get(claim)![0] === at);
  for (let hasChanged = true; hasChanged;) {
    hasChanged = false;
    for (const [claim, own] of homes) {
      const free = own.filter((at) => !sureOf(at).some(({ rank }) => rank <= claim.rank));
      if (own.length < 2 || free.length === own.length) continue;
      homes.set(claim, free);
      hasChanged = true;
    }
  }
  return Array.from({ length: count }, (_, at) => {
    const sure = sureOf(at);
    const undecided = claims.filter(
      (claim) => homes.get(claim)!.length > 1 && homes.get(claim)!.includes(at),
    );
    // Those that are left outrank every sure one.
    const winners = undecided.length > 0 ? [] : least(sure, ({ rank }) => rank);
    return { winners, undecided };
  });
}
