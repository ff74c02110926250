// A small failing input for each hand-in.
import type { Content } from "../../../core/content.ts";
import { JudgeError } from "../../../core/errors.ts";
import { warn, type Services } from "../../../grade/services.ts";
import { Budget, type Allowance } from "../../../search/budget.ts";
import type { StressOptions } from "../../stress/options.ts";
import type { Exercise } from "../exercise.ts";
import type { Marked } from "../mark.ts";
import { CommonHunt } from "./common.ts";
import { counterexamplesOf, failureIn, groupsOf, huntsOf, keepInput, studentsIn } from "./describe.ts";
import type { HuntedHandIn, StressedClass } from "./found.ts";
import { offerFor } from "./offer.ts";
import { Pool, type Witness } from "./pool.ts";
import { programsOf, type HuntedProgram } from "./programs.ts";
import { playRounds, type Rounds } from "./rounds.ts";
import { costsMarks, saveOffer } from "./save.ts";
import { Secrets } from "./secrets.ts";
import { MOST_REPORTED_BYTES } from "./turn.ts";

export { checkStress } from "./check.ts";

const USUAL_MS = { least: 60_000, each: 1000 };

/** An assignment's problems share the time. With neither a time nor a count, it goes by the size of the class. */
export function allowanceForEach(
  { inputs, timeMs }: Allowance,
  problems: number,
  students: number,
): Allowance {
  if (inputs !== undefined) return { inputs };
  return { timeMs: (timeMs ?? Math.max(USUAL_MS.least, USUAL_MS.each * students * problems)) / problems };
}

/** These are shares of the time. The hunt has the rest. */
const SHARES = { offer: 0.1, again: 0.15 };

export interface ClassStressOptions extends Pick<
  StressOptions,
  "allowance" | "seed" | "save" | "yes" | "stop"
> {
  readonly reveal: boolean;
}

/** Gives the hashes of the programs' failing inputs that a student must not see. */
function secretAmong({ secrets }: CommonHunt, programs: readonly HuntedProgram[]): Set<string> {
  return secrets.recognisedAmong(programs.flatMap(({ failure }) => failure?.witness.input ?? []));
}

/** Those whose input turns out to tell of a secret case, such as one that was just saved, are hunted for another. */
async function huntAgain(rounds: Rounds, programs: readonly HuntedProgram[]): Promise<void> {
  const { common } = rounds;
  const secret = secretAmong(common, programs);
  const exposed = programs.filter(({ failure }) => failure && secret.has(failure.witness.input.hash));
  if (exposed.length === 0) return;
  for (const program of exposed)
    Object.assign(program, {
      secretFailure: program.failure,
      failure: undefined,
      batches: 0,
      inputsSpent: 0,
      spentMs: 0,
    });
  common.startAgain(common.seed + 1);
  await playRounds({ ...rounds, pool: new Pool(common.services.store, common.exercise.problem) }, exposed);
}

/** A failure to save must not cost the marks. */
function saved(common: CommonHunt, offered: readonly Witness[]): Map<string, string> {
  const inputs = offered.map(({ input }) => input);
  try {
    const paths = saveOffer(common, inputs);
    for (const input of inputs) common.secrets.add(input);
    return new Map(inputs.map(({ hash }, at) => [hash, paths[at]]));
  } catch (error) {
    if (!(error instanceof JudgeError)) throw error;
    warn(common.services, `No case was added to ${common.scope.id}.\n${error.message}`);
    return new Map();
  }
}

function notHunted(marked: readonly Marked[], reason: string): HuntedHandIn[] {
  return marked.flatMap(({ work, submission: { student } }) =>
    work ? { student, finding: "unfinished", reason, tried: 0, reachedBounds: false } : [],
  );
}

async function huntClass(
  common: CommonHunt,
  marked: readonly Marked[],
  { allowance, seed, save, yes, reveal, stop }: ClassStressOptions,
  whole: Budget,
): Promise<StressedClass> {
  const { store } = common.services;
  const { problem } = common.exercise;
  const { hasDeadline } = whole;
  const isInDoubt = problem.unread.length > 0 && !yes;
  const programs = await programsOf(common, marked);
  const pool = new Pool(store, problem);
  const roundsFor = (timeMs: number): Rounds => ({
    common,
    pool,
    stop,
    budget: new Budget(hasDeadline ? { timeMs } : allowance),
  });
  const shareOf = (share: number): number => share * (allowance.timeMs ?? 0);

  // A hunt by the clock is never the same twice, so one that saves starts from what was offered under its seed.
  const offerKey = ["offer", problem.id, problem.inputHash, seed, reveal];
  const earlier = (save && hasDeadline && (store.recall(offerKey) as Content[] | undefined)) || [];
  for (const input of earlier) if (store.holds(input)) pool.shared.add(pool.witnessOf(store.text(input)));

  common.startAgain(seed);
  const reserved = SHARES.offer + (save && !reveal ? SHARES.again : 0);
  await playRounds(roundsFor(Math.max(shareOf(0.5), whole.msLeft - shareOf(reserved))), programs);
  const wrong = programs.filter((program) => program.hasFullMarks && failureIn(program));
  const offer = await offerFor(
    roundsFor(Math.max(shareOf(SHARES.offer), whole.msLeft / 2)),
    wrong,
    ({ input }) => costsMarks(common, input),
  );
  store.remember(
    offerKey,
    offer.cases.map(({ input }) => input),
  );
  const saves = save && !isInDoubt && !stop.aborted && offer.cases.length > 0;
  const paths = saves ? saved(common, offer.cases) : new Map<string, string>();
  await huntAgain(roundsFor(Math.max(shareOf(SHARES.again), whole.msLeft)), programs);

  const secret = secretAmong(common, programs);
  const counterexamples = programs.flatMap((program) => {
    const failure = failureIn(program);
    if (!failure) return [];
    const { hash } = failure.witness.input;
    const withheld = !program.failure || secret.has(hash) ? "secret" : isInDoubt ? "unread" : null;
    return counterexamplesOf(common, program, failure, { withheld, savedAs: paths.get(hash) ?? null });
  });
  const everyone = marked.map(({ submission }) => submission.student);
  const inOrder = (students: readonly string[]): string[] =>
    everyone.filter((each) => students.includes(each));
  const hunts = new Map(
    programs.flatMap((each) => huntsOf(problem, each)).map((each) => [each.student, each]),
  );
  const unsaved = offer.cases.length > paths.size;
  return {
    counterexamples: new Map(counterexamples),
    summary: {
      seed,
      huntMs: Math.round(whole.elapsedMs),
      interrupted: stop.aborted,
      unread: isInDoubt ? problem.unread : [],
      hunts: notHunted(marked, "It could not be built again.").map((each) => hunts.get(each.student) ?? each),
      wrongFullMarks: inOrder(studentsIn(wrong)),
      groups: groupsOf(common, programs).map((group) => ({ ...group, students: inOrder(group.students) })),
      offer: offer.cases.map((witness) => ({
        input: store.text(witness.input, MOST_REPORTED_BYTES),
        inputFile: keepInput(common, witness),
        catches: inOrder(studentsIn(wrong.filter(({ fails }) => fails.has(witness)))),
        savedAs: paths.get(witness.input.hash) ?? null,
      })),
      isFewest: offer.isFewest,
      saveWith: unsaved
        ? ["--save", ...(problem.unread.length > 0 ? ["--yes"] : []), "--seed", String(seed)]
        : [],
    },
  };
}

/** Whatever keeps the hunt from being done, the marks stand. */
export async function stressClass(
  services: Services,
  exercise: Exercise,
  marked: readonly Marked[],
  options: ClassStressOptions,
): Promise<StressedClass> {
  const whole = new Budget(options.allowance);
  const secrets = new Secrets(services.store, exercise.cases, options.reveal);
  let common: CommonHunt | undefined;
  try {
    common = await CommonHunt.open(services, exercise, { secrets, heedsClock: whole.hasDeadline });
    return await huntClass(common, marked, options, whole);
  } catch (error) {
    if (!(error instanceof JudgeError)) throw error;
    const { seed, stop } = options;
    const nothing = { unread: [], wrongFullMarks: [], groups: [], offer: [], isFewest: true, saveWith: [] };
    const ending = { seed, huntMs: Math.round(whole.elapsedMs), interrupted: stop.aborted };
    return {
      counterexamples: new Map(),
      summary: { ...ending, hunts: notHunted(marked, error.message), ...nothing },
    };
  } finally {
    await common?.close();
  }
}
