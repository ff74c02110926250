// What the hunts of one class have in common: the inputs, the reference's answers, and the problem's tools.
import { formatCount } from "../../../core/units.ts";
import type { Graded } from "../../../grade/check.ts";
import { warn, type Services } from "../../../grade/services.ts";
import { allows } from "../../../input/parse.ts";
import { smallInputsOf, type SmallInputs } from "../../../input/usual-groups.ts";
import type { Problem } from "../../../problem/problem.ts";
import type { Rules } from "../../../problem/rules.ts";
import { flowText } from "../../../problem/write-input.ts";
import type { Program } from "../../../program/program.ts";
import { BuiltSource } from "../../../search/built-source.ts";
import { constantsOf } from "../../../search/explore/constants.ts";
import { guideOf, type Guide } from "../../../search/explore/guide.ts";
import { ExtremeSource } from "../../../search/extreme-source.ts";
import { openInputSource } from "../../../search/input-source.ts";
import { CheckedLane } from "../../../search/lanes/checked-lane.ts";
import { caseFeed } from "../../../search/lanes/feeds.ts";
import { ListedSource } from "../../../search/listed-source.ts";
import { answerableScope, withinScope } from "../../../search/scope.ts";
import { SharedAnswers } from "../../../search/shared-answers.ts";
import { Tester } from "../../../search/tester.ts";
import { ToolLanes } from "../../../search/tool-lanes.ts";
import { hashBytes } from "../../../store/hash.ts";
import {
  buildOracle,
  isTooSlow,
  keepFailingInput,
  type Oracle,
  type OracleFailure,
} from "../../../suite/reference.ts";
import { isLastWord } from "../../stress/open-tester.ts";
import type { Exercise } from "../exercise.ts";
import { answererOf, rulesOfHunt } from "./check.ts";
import { SharedInputs } from "./inputs.ts";
import type { Secrets } from "./secrets.ts";

/** Each student has little time, and an overflow or a slow loop shows only at the bounds. So a few such inputs come early. */
const EARLY_EXTREMES = 2;

/** A run that ends by itself just past a limit may keep to it the next time, so it is no counterexample. */
export function isClearFailure({ verdict, run }: Graded): boolean {
  return verdict !== "TLE" || run.killedFor !== null;
}

interface Settings {
  readonly secrets: Secrets;
  readonly heedsClock: boolean;
}

export class CommonHunt {
  readonly services: Services;
  readonly exercise: Exercise;
  readonly secrets: Secrets;
  readonly rules: Rules;
  /** The inputs are drawn from this. It gets narrower bounds where the reference cannot answer larger inputs. */
  scope: Problem;
  seed = 0;
  oracle: Oracle | undefined;
  readonly #heedsClock: boolean;
  readonly #tools: ToolLanes;
  /** These are the hashes of the inputs on which the reference failed. */
  readonly #unanswered = new Set<string>();
  #smallestUnanswered: OracleFailure | undefined;
  #small: SmallInputs | undefined;
  #answers: SharedAnswers | undefined;
  #inputs: Promise<SharedInputs> | undefined;
  #guides: Guide[] = [];

  private constructor(services: Services, exercise: Exercise, settings: Settings, tools: ToolLanes) {
    const { problem } = exercise;
    this.services = services;
    this.exercise = exercise;
    this.secrets = settings.secrets;
    this.rules = rulesOfHunt(problem);
    this.scope = answererOf(exercise) ? withinScope(problem, answerableScope(services, problem)) : problem;
    this.#heedsClock = settings.heedsClock;
    this.#tools = tools;
  }

  static async open(services: Services, exercise: Exercise, settings: Settings): Promise<CommonHunt> {
    const { problem, solutions } = exercise;
    const tools = await ToolLanes.open(services, rulesOfHunt(problem));
    const common = new CommonHunt(services, exercise, settings, tools);
    const { reference } = solutions;
    // A brute force gets no more time than the students, or each of its long runs would take a student's turn.
    common.oracle = reference && {
      ...(await buildOracle(services, problem, reference)),
      limits: problem.limits,
    };
    if (common.oracle && answererOf(exercise))
      common.#answers = new SharedAnswers(common.laneFor(common.oracle.program));
    return common;
  }

  laneFor(program: Program): CheckedLane {
    const { rules } = this;
    return new CheckedLane(this.services, { program, limits: rules.limits, feed: caseFeed(rules) });
  }

  /** From here on, the inputs are those of this seed. */
  startAgain(seed: number): void {
    this.seed = seed;
    this.#inputs = undefined;
  }

  async #openInputs(): Promise<SharedInputs> {
    const { services, scope, seed, rules } = this;
    const { input, skippedAttacks: skipped } = scope;
    const [reference, lane] = [answererOf(this.exercise), this.#answers?.lane];
    const setUp = { rules, tools: this.#tools };
    const guide =
      input && reference && lane && guideOf({ services, setUp }, input, [[reference, lane]], seed);
    if (guide) this.#guides.push(guide);
    const constants = lane ? constantsOf(lane.program) : [];
    const source = await openInputSource(services, scope, seed, {
      guide,
      built: input && new BuiltSource(input, { constants, seed, skipped }),
      extremes: input && new ExtremeSource(input, seed, EARLY_EXTREMES),
      listed: input && new ListedSource(input, seed),
      heedsClock: this.#heedsClock,
    });
    return new SharedInputs(source, services.signal);
  }

  inputs(): Promise<SharedInputs> {
    return (this.#inputs ??= this.#openInputs());
  }

  /** Between rounds, the inputs and answers that everyone has had make way for new ones. */
  async makeRoom(): Promise<void> {
    if ((await this.inputs()).makeRoom() && this.#answers)
      this.#answers = new SharedAnswers(this.#answers.lane);
  }

  /** It is false where the bounds were too wide for the reference, since the rest of that batch would be so too. */
  #passesOver(failure: OracleFailure): boolean {
    const { input, graded } = failure;
    const { scope, services } = this;
    const small = this.#small ?? (scope.input && isTooSlow(graded) ? smallInputsOf(scope.input) : undefined);
    this.#unanswered.add(input.hash);
    if (small?.with && isTooSlow(graded) && !allows(small.description, services.store.read(input))) {
      if (this.#small) return false;
      warn(
        services,
        `${this.oracle?.title} is too slow for larger inputs, so the hunt in ${scope.id} keeps to ${flowText(small.with)}.`,
      );
      this.#small = small;
      this.scope = { ...scope, input: small.description };
      this.#inputs = undefined;
      return false;
    }
    if (input.size < (this.#smallestUnanswered?.input.size ?? Infinity)) this.#smallestUnanswered = failure;
    return true;
  }

  /** `jobs` is how many cores it may use. */
  testerFor(subject: CheckedLane, jobs: number): Tester {
    const { services, exercise, rules, secrets } = this;
    const shared = this.#answers;
    // The hunt tells of its progress as a whole.
    const emit: Services["emit"] = (event) => {
      if (event.kind !== "progress") services.emit(event);
    };
    return new Tester(
      { ...services, emit, runner: { ...services.runner, jobs } },
      {
        problem: exercise.problem,
        rules,
        oracle: shared && this.oracle,
        trustsOracle: shared !== undefined && isLastWord(rules, answererOf(exercise)),
        answers: shared?.lane ?? subject,
        shared,
        subject,
        tools: this.#tools,
        heedsClock: this.#heedsClock,
        passesOver: (failure) => this.#passesOver(failure),
        skips: (text) =>
          secrets.has(text) || (this.#unanswered.size > 0 && this.#unanswered.has(hashBytes(text))),
        sought: { outcome: "output", matches: isClearFailure },
      },
    );
  }

  /** It also tells of the inputs on which the reference failed, since they cast doubt on the others. */
  async close(): Promise<void> {
    const { services, scope } = this;
    const failure = this.#smallestUnanswered;
    if (failure) {
      keepFailingInput(services, scope, failure.input);
      warn(
        services,
        `The hunt passed over ${formatCount(this.#unanswered.size, "input")}. Either the reference is wrong, or the problem allows too much, so read the counterexamples before you hand them out.\n${failure.message}`,
      );
    }
    const generators = await this.#inputs?.then(
      ({ lanes }) => lanes,
      () => [],
    );
    const open = [this.#answers?.lane ?? [], this.#tools.all, this.#guides, generators ?? []].flat();
    await Promise.all(open.map((each) => each.close()));
  }
}
