// Chooses the cases that `audit --fix` adds, and saves them.
import { addNew, groupBy, memoised } from "../../core/collections.ts";
import { UsageError } from "../../core/errors.ts";
import { formatNumber, MIB } from "../../core/units.ts";
import { inOrder } from "../../grade/in-order.ts";
import { countSteps, warn, type Services } from "../../grade/services.ts";
import { newCase, type TestCase } from "../../grade/test-case.ts";
import { checkingFor, type Problem } from "../../problem/problem.ts";
import type { Checking } from "../../problem/rules.ts";
import { freeNames, saveCases } from "../../suite/save-cases.ts";
import { withSubtasks } from "../../suite/subtasks.ts";
import { validate } from "../../suite/validate.ts";
import type { NamedInput } from "./signals.ts";
import type { TimedCase } from "./timed-cases.ts";
import {
  AUDIT_FOLDER,
  isCaught,
  witnessName,
  type AuditContext,
  type SurvivingMutant,
} from "./try-mutant.ts";

/** The audit's folder holds no more than this, with the cases of earlier audits. */
export const MOST_CASES = 100;
const MOST_BYTES = 40 * MIB;
/** These come first. Other holes get their witness only if no other new case closes them. */
const FIRST_WITNESSES = 8;
const PREFIX = `cases/${AUDIT_FOLDER}/`;

/** The cases that are to be added. Each is valid and new, and the reference answers it soundly. */
class Additions {
  readonly cases: TimedCase[] = [];
  readonly #services: Services;
  readonly #context: AuditContext;
  readonly #freeName: (stem: string, bare?: boolean) => string;
  /** An input that is stored under other rules may catch nothing there. */
  readonly #known: (checking: Checking) => Set<string>;

  constructor(services: Services, context: AuditContext) {
    const { problem } = context.setUp;
    this.#services = services;
    this.#context = context;
    this.#freeName = freeNames(services, problem);
    this.#known = memoised((checking: Checking) => {
      const alike = context.cases.filter(({ name }) => checkingFor(problem, name) === checking);
      return new Set(alike.map(({ input }) => input.hash));
    });
  }

  /** Says whether it was added. */
  async add({ name: stem, text, ending }: NamedInput): Promise<boolean> {
    if (ending === "hang" && this.#context.faults.failure?.graded.verdict === "TLE") return false;
    const { problem } = this.#context.setUp;
    const input = this.#services.store.putText(text);
    if (!addNew(this.#known(checkingFor(problem, PREFIX + stem)), input.hash)) return false;
    const name = `cases/${this.#freeName(`${AUDIT_FOLDER}/${stem}`, true)}`;
    // A subtask that names the case may have narrower bounds than the problem.
    const valid = await validate(this.#services, problem, newCase(problem, name, input))
      .then((testCase) => withSubtasks(this.#services, problem, [testCase], false)[0])
      .catch((error: unknown) => {
        if (!(error instanceof UsageError)) throw error;
      });
    const sound = valid && (await this.#context.faults.soundCase(valid));
    return sound ? this.cases.push(sound) > 0 : false;
  }

  /** The shrunk witness may have strayed to where the reference is undefined. */
  async addWitness(hole: SurvivingMutant): Promise<boolean> {
    for (const found of [hole.witness, hole.firstWitness])
      if (found && (await this.add({ name: witnessName(hole), text: found.text }))) return true;
    return false;
  }

  async openAmong(holes: readonly SurvivingMutant[], from = 0): Promise<SurvivingMutant[]> {
    const cases = this.cases.slice(from).toSorted((a, b) => a.input.size - b.input.size);
    const caught = await inOrder(this.#services, holes, (hole, inner) =>
      isCaught(inner, { ...this.#context, cases }, hole),
    );
    return holes.filter((_, at) => !caught[at]);
  }
}

function warnOfSubtasks(services: Services, problem: Problem, cases: readonly TimedCase[]): void {
  const outside = cases.filter(({ subtasks }) => !subtasks?.length);
  if (problem.subtasks.length > 0 && outside.length > 0)
    warn(
      services,
      `${formatNumber(outside.length)} of the new cases are in no subtask, so failing them costs no points.\nAdd ${PREFIX}* to the cases of the subtask whose bounds are the whole problem's.`,
    );
}

/** `wanted` are the inputs to choose from, the most telling first. With `takesAll`, their number is not capped. */
export async function addCases(
  services: Services,
  context: AuditContext,
  holes: readonly SurvivingMutant[],
  wanted: readonly NamedInput[],
  takesAll: boolean,
): Promise<{ added: TestCase[]; open: SurvivingMutant[] }> {
  const stored = context.cases.filter(({ name }) => name.startsWith(PREFIX));
  const room = takesAll ? wanted.length : MOST_CASES - stored.length;
  const additions = new Additions(services, context);
  const step = countSteps(services, "Choosing cases", Math.max(0, room));
  const left = [...wanted];
  let bytes = stored.reduce((total, { input }) => total + input.size, 0);
  const fillTo = async (count: number): Promise<void> => {
    for (let next; additions.cases.length < count && (next = left.shift());) {
      if ((next.text.length > 1000 && bytes + next.text.length > MOST_BYTES) || !(await additions.add(next)))
        continue;
      bytes += next.text.length;
      step();
    }
  };

  const byWitness = [...groupBy(holes, ({ witness }) => witness?.text).values()].toSorted(
    (a, b) => b.length - a.length,
  );
  for (const [hole] of byWitness.slice(0, FIRST_WITNESSES)) await additions.addWitness(hole);
  const others = byWitness.slice(FIRST_WITNESSES);
  await fillTo(room - others.length);
  const unclosed: SurvivingMutant[] = [];
  for (let open = await additions.openAmong(holes); open.length > 0;) {
    const from = additions.cases.length;
    if (!(await additions.addWitness(open[0]))) unclosed.push(open[0]);
    open = await additions.openAmong(open.slice(1), from);
  }
  await fillTo(room);

  const { problem } = context.setUp;
  warnOfSubtasks(services, problem, additions.cases);
  const cases = additions.cases.map(({ name, input }) => ({ name: name.slice("cases/".length), input }));
  const added = saveCases(services, problem, cases).map(({ place }, at) => ({
    ...additions.cases[at],
    place,
  }));
  return { added, open: await additions.openAmong(unclosed) };
}
