// The programs take turns, in rounds. One that overruns its time sits out until the others have had as much.
import { setMaxListeners } from "node:events";
import { sumOf } from "../../../core/collections.ts";
import { abortAfter } from "../../../core/deadline.ts";
import { JudgeError } from "../../../core/errors.ts";
import { formatCount } from "../../../core/units.ts";
import { inOrder } from "../../../grade/in-order.ts";
import type { Budget } from "../../../search/budget.ts";
import { graceFor } from "../../../search/hunt.ts";
import { OracleFailure } from "../../../suite/reference.ts";
import type { CommonHunt } from "./common.ts";
import type { Pool } from "./pool.ts";
import type { HuntedProgram } from "./programs.ts";
import { takeTurn, unmet, type Turn } from "./turn.ts";

/** Turns start short, so that everyone has one soon. They grow, since each starts a lane. */
const TURN_MS = { least: 60, first: 200, most: 4000 };
/** A first turn is cut off this long after its end, even in a run. So nobody waits for the programs that hang. */
const FIRST_GRACE_MS = 1000;
const SHRINK_MS = { least: 300, usual: 1500 };
/** A failure that is found at the very end is still shrunk for so long. */
const LAST_SHRINK_MS = 1500;
const FIRST_INPUTS = 256;

export interface Rounds {
  readonly common: CommonHunt;
  readonly pool: Pool;
  /** Its time is for all of the programs, and its count of inputs for each. */
  readonly budget: Budget;
  readonly stop: AbortSignal;
}

function isOpen({ pool, budget }: Rounds, program: HuntedProgram): boolean {
  if (program.fault !== undefined) return false;
  if (unmet(pool, program).length > 0) return true;
  if (program.failure) return program.shrinksLeft > 0;
  return program.inputsSpent < budget.inputsLeft || program.failedCase !== undefined;
}

/** Whatever goes wrong with one program ends only its own hunt. */
async function play(turn: Turn): Promise<void> {
  const { program, cut, tester } = turn;
  const startedMs = performance.now();
  try {
    await takeTurn(turn);
  } catch (error) {
    tester.services.signal.throwIfAborted();
    // The reference's failure has narrowed the inputs, so the next turn gets further.
    if (error instanceof OracleFailure) program.inputsSpent = Math.min(program.inputsSpent, program.tried);
    else if (error instanceof JudgeError) program.fault = program.built.tidy(error.message);
    else if (!cut.aborted) throw error;
  } finally {
    await program.lane.close();
  }
  program.spentMs += performance.now() - startedMs;
  program.turns++;
}

function tellProgress({ common, budget }: Rounds, programs: readonly HuntedProgram[]): void {
  const failing = sumOf(programs, ({ failure, owners }) => (failure ? owners.length : 0));
  const all = sumOf(programs, ({ owners }) => owners.length);
  const most = budget.inputsLeft;
  const counted = {
    done: sumOf(programs, ({ failure, inputsSpent }) => (failure ? most : inputsSpent)),
    total: most * programs.length,
  };
  common.services.emit({
    kind: "progress",
    activity: `Hunting in ${common.scope.id}`,
    ...(budget.hasDeadline ? budget.progress : counted),
    detail: `${failing} of ${formatCount(all, "hand-in")} fail`,
  });
}

export async function playRounds(rounds: Rounds, programs: readonly HuntedProgram[]): Promise<void> {
  const { common, pool, budget, stop } = rounds;
  const { services } = common;
  const { hasDeadline } = budget;
  const isOver = (): boolean => stop.aborted || budget.msLeft === 0;
  const shrinkStop = budget.signal(stop, LAST_SHRINK_MS);
  const end = budget.signal(stop, graceFor(common.rules));
  // Each shrinking listens to it.
  setMaxListeners(0, shrinkStop);
  let dueMs = 0;
  tellProgress(rounds, programs);
  for (let round = 0; !isOver(); round++) {
    const open = programs.filter((program) => isOpen(rounds, program));
    if (open.length === 0) return;
    await common.makeRoom();
    const cores = services.runner.jobs;
    const fairMs = (budget.msLeft * Math.min(cores, open.length)) / open.length;
    const turnMs = Math.max(TURN_MS.least, Math.min(TURN_MS.first * 2 ** round, TURN_MS.most, fairMs / 2));
    dueMs += turnMs;
    const due = hasDeadline
      ? open.filter(({ spentMs }) => spentMs < dueMs).toSorted((a, b) => a.spentMs - b.spentMs)
      : open;
    // Turns that overlap would race for the pool, and a count of inputs promises the same result each time.
    const width = hasDeadline ? cores : 1;
    const jobs = Math.max(1, Math.floor(cores / Math.min(width, due.length)));
    const playOne = async (program: HuntedProgram): Promise<void> => {
      if (isOver()) return;
      const left = budget.inputsLeft - program.inputsSpent;
      const inputs = round === 0 ? Math.min(left, FIRST_INPUTS) : left;
      // A run that was cut off gets longer the next time, or a slow machine would never see its end.
      const graceMs = round === 0 ? FIRST_GRACE_MS : graceFor(common.rules) + program.spentMs;
      await play({
        common,
        pool,
        program,
        tester: common.testerFor(program.lane, jobs),
        allowance: hasDeadline ? { timeMs: Math.min(turnMs, budget.msLeft) } : { inputs },
        isLast: inputs === left && !hasDeadline,
        shrinkMs: Math.max(turnMs, SHRINK_MS.least, Math.min(SHRINK_MS.usual, fairMs / 2)),
        cut: hasDeadline ? abortAfter(turnMs + graceMs, end) : stop,
        stop: shrinkStop,
      });
      tellProgress(rounds, programs);
    };
    await inOrder(services, due, playOne, { width: () => width });
  }
}
