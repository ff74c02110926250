import { MOST_STACK_BYTES, type Execution, type Limits } from "../core/execution.ts";
import { formatDuration, formatSize, MIB } from "../core/units.ts";
import type { Ruling, Verdict } from "../core/verdict.ts";

/** What a language's own error output says about how a run ended. */
export interface Symptoms {
  readonly outOfMemory?: boolean;
  readonly stackOverflow?: boolean;
  /** What to say of a full stack, where a recursion is not the only thing that could have filled it. */
  readonly onFullStack?: string;
  /** The error and its place in the source, where stderr names them. */
  readonly error?: string;
}

const TOO_DEEP = "The recursion was too deep: look for a missing base case, or use a loop.";

const AT_ONCE = "That is far below the limit, so look for one allocation that is far too large.";

const BUSY_MACHINE =
  "The machine was busy with other work, which may have slowed it. Judge it again when that is over.";

const SIGNAL_CAUSES: Readonly<Record<string, string>> = {
  SIGSEGV: "a bad memory access",
  SIGBUS: "a bad memory access",
  SIGFPE: "an arithmetic fault, such as a division by zero",
  SIGABRT: "an abort, or a failed assertion",
  SIGILL: "an illegal instruction",
  SIGPIPE: "a write to a closed pipe",
};

/** This is some hundred thousand calls. A quadratic recursion that ends runs out of time well before that. */
const DEEP_BYTES = 32 * MIB;

/** Whether a recursion used up the run's memory or its time. Which goes first depends on the machine. */
export function isRunawayRecursion(run: Execution, limits: Limits): boolean {
  const filledMemory = run.memoryBytes > limits.memoryBytes && run.stackBytes > limits.memoryBytes / 2;
  // Unwinding a full stack takes Node longer than filling it.
  const filledStack = run.stackBytes > 0.9 * Math.min(limits.memoryBytes, MOST_STACK_BYTES);
  const wasStopped = run.killedFor === "cpu" || run.killedFor === "memory";
  const wasGoingDeeper = wasStopped && run.stackBytes > DEEP_BYTES && run.stackGrewMs > run.cpuMs / 2;
  return filledMemory || filledStack || wasGoingDeeper;
}

function describeCrash(run: Execution, symptoms: Symptoms): string {
  if (run.killedFor === "processes") return "started too many processes or threads";
  if (symptoms.error) return symptoms.error;
  if (run.signal === null) return `exited with status ${run.exitCode}`;
  const cause = SIGNAL_CAUSES[run.signal];
  return `killed by ${run.signal}${cause ? `: ${cause}` : ""}`;
}

function describeTime(run: Execution, limits: Limits): string {
  const limit = formatDuration(limits.timeMs);
  const used = formatDuration(run.cpuMs);
  if (run.cpuMs > limits.timeMs) {
    const doubt = run.disturbed && run.exitCode === 0 ? `\n${BUSY_MACHINE}` : "";
    return `${run.killedFor ? "stopped after" : "used"} ${used} of CPU time; the limit is ${limit}${doubt}`;
  }
  return (
    `stopped by the wall clock after ${formatDuration(run.wallMs)}, with only ${used} of CPU time used\n` +
    (run.disturbed
      ? BUSY_MACHINE
      : "It was waiting, not working: look for a timer, a sleep or a read that never ends.")
  );
}

/**
 * The verdict of a run that broke a limit or crashed; undefined if only its output is left to check.
 * Output comes first, because a flood inflates memory; then memory, because a full heap is slow and aborts.
 */
export function ruleOnLimits(run: Execution, limits: Limits, symptoms: Symptoms): Ruling | undefined {
  if (run.killedFor === "output" || run.stdout.size > limits.outputBytes) {
    const message = `printed more than ${formatSize(limits.outputBytes)}\nLook for a loop that prints and never ends, or for debugging text.`;
    return { verdict: "OLE", message };
  }
  const crashed = run.exitCode !== 0;
  const tooDeep =
    (crashed && symptoms.stackOverflow) ||
    run.stackBytes > limits.memoryBytes / 2 ||
    isRunawayRecursion(run, limits);
  const ruling = (verdict: Ruling["verdict"], message: string): Ruling => ({
    verdict,
    message: tooDeep ? `${message}\n${symptoms.onFullStack ?? TOO_DEEP}` : message,
  });
  const memory = `${formatSize(run.memoryBytes)}; the limit is ${formatSize(limits.memoryBytes)}`;
  if (run.memoryBytes > limits.memoryBytes) {
    return ruling("MLE", `${run.killedFor ? "stopped at" : "peaked at"} ${memory}`);
  }
  if (crashed && symptoms.outOfMemory) {
    // A runtime that keeps its stacks in the heap shows both symptoms.
    if (symptoms.stackOverflow) return ruling("MLE", `the stack could grow no more at ${memory}`);
    const doubt = run.memoryBytes < limits.memoryBytes / 4 ? `\n${AT_ONCE}` : "";
    return ruling("MLE", `the heap ran out at ${memory}${doubt}`);
  }
  if (run.cpuMs > limits.timeMs || run.killedFor === "cpu" || run.killedFor === "wall") {
    return ruling("TLE", describeTime(run, limits));
  }
  return crashed ? ruling("RE", describeCrash(run, symptoms)) : undefined;
}

/** The share of a limit by which one run may differ from the next. Memory is the steadier. */
const NEAR = { time: 0.2, memory: 0.1 };

/** Whether another run could well pass where this one broke a limit, or break one where this one passed. */
export function isNearLimit(verdict: Verdict, run: Execution, limits: Limits): boolean {
  const [time, memory] = [run.cpuMs / limits.timeMs - 1, run.memoryBytes / limits.memoryBytes - 1];
  if (verdict === "AC") return time >= -NEAR.time || memory >= -NEAR.memory;
  // A run that crashed would have failed anyway, and one that was killed might have gone on for ever.
  const brokeLimit = verdict === "TLE" || verdict === "MLE";
  return (
    brokeLimit && run.exitCode === 0 && (time <= NEAR.time || run.disturbed === true) && memory <= NEAR.memory
  );
}
