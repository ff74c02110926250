// A problem's checkers and validators, each in its language's lane.
import { memoised } from "../core/collections.ts";
import type { Call } from "../core/execution.ts";
import { callOf, FEEDBACK, mayScore, validatorCall, acceptanceOf } from "../grade/protocols.ts";
import type { Services } from "../grade/services.ts";
import { includedFiles, TOOL_LIMITS, toolRequest } from "../grade/tools.ts";
import type { Rules, Tool } from "../problem/rules.ts";
import { inlineContent } from "../store/content.ts";
import { rejectionBy } from "../suite/validate.ts";
import { CheckedLane } from "./lanes/checked-lane.ts";
import { toolFeed } from "./lanes/feeds.ts";
import type { Outcome } from "./lanes/lane.ts";

type ToolLane = CheckedLane<Call<string>>;
type ToolLaneRole = "checker" | "validator";

/** True accepts and false rejects. Undefined is anything else, of which only a real run can say what it means. */
export type Acceptance = boolean | undefined;

export interface Checkable {
  readonly input: string;
  readonly answer: string;
  readonly output: string;
}

/** The first time that a tool ends in some way is held against a real process; then the 8th, the 64th, and so on. */
const CROSS_CHECK_FACTOR = 8;

function keyOf([{ path, include }, role]: readonly [Tool, ToolLaneRole]): string {
  return `${role} ${path} ${JSON.stringify(include)}`;
}

export class ToolLanes {
  /** Whether a validator has rejected any input. */
  hasMetInvalid = false;
  readonly #services: Services;
  readonly #lanes = new Map<string, ToolLane>();
  readonly #endings = new Map<string, { count: number; due: number }>();
  readonly #laneOf: (tool: readonly [Tool, ToolLaneRole]) => Promise<ToolLane | undefined>;

  private constructor(services: Services) {
    this.#services = services;
    const open = async ([tool, role]: readonly [Tool, ToolLaneRole]): Promise<ToolLane | undefined> => {
      const build = await services.build(toolRequest(tool));
      if ("failure" in build) return undefined;
      // A lane lacks the message, which alone tells a score of nothing from a pass.
      if (role === "checker" && tool.protocol === "testlib" && mayScore(build.program)) return undefined;
      const feed = toolFeed(role === "checker" ? FEEDBACK : undefined, includedFiles(services, tool.include));
      const lane = new CheckedLane(services, { ...build, limits: TOOL_LIMITS, feed, hasDeepStack: true });
      this.#lanes.set(keyOf([tool, role]), lane);
      return lane;
    };
    this.#laneOf = memoised(open, keyOf);
  }

  /** The tools of other rules are opened when they are needed. */
  static async open(services: Services, { checker, validators }: Rules): Promise<ToolLanes> {
    const tools = new ToolLanes(services);
    if (checker?.kind === "program") await tools.#laneOf([checker, "checker"]);
    for (const validator of validators) await tools.#laneOf([validator, "validator"]);
    return tools;
  }

  get all(): ToolLane[] {
    return [...this.#lanes.values()];
  }

  validatorLanes({ validators }: Rules): ToolLane[] {
    return validators.flatMap((tool) => this.#lanes.get(keyOf([tool, "validator"])) ?? []);
  }

  checkerLane({ checker }: Rules): ToolLane | undefined {
    return checker?.kind === "program" ? this.#lanes.get(keyOf([checker, "checker"])) : undefined;
  }

  #isDue({ path }: Tool, { output }: Outcome): boolean {
    const key = `${output} ${path}`;
    const ending = this.#endings.get(key) ?? { count: 0, due: 1 };
    this.#endings.set(key, ending);
    if (++ending.count < ending.due) return output === undefined;
    ending.due *= CROSS_CHECK_FACTOR;
    return true;
  }

  async #ask(
    tool: Tool,
    role: ToolLaneRole,
    calls: readonly Call<string>[],
    signal: AbortSignal,
  ): Promise<Acceptance[]> {
    const lane = await this.#laneOf([tool, role]);
    if (!lane) return calls.map(() => undefined);
    const { fallbackReason } = lane;
    const acceptances: Acceptance[] = [];
    while (acceptances.length < calls.length) {
      for (const seen of await lane.run(calls.slice(acceptances.length), signal)) {
        const isChecked = !fallbackReason && this.#isDue(tool, seen);
        const { output } = isChecked ? await lane.crossCheck(calls[acceptances.length], seen, signal) : seen;
        if (lane.fallbackReason !== fallbackReason) return this.#ask(tool, role, calls, signal);
        acceptances.push(output === undefined ? undefined : acceptanceOf(tool, role, Number(output)));
      }
    }
    return acceptances;
  }

  check(checker: Tool, trials: readonly Checkable[], signal: AbortSignal): Promise<Acceptance[]> {
    const calls = trials.map(({ input, answer, output }) => callOf(checker, { input, answer }, output));
    return this.#ask(checker, "checker", calls, signal);
  }

  /** Throws where the validator cannot be built, or fails. */
  async #reallyAccepts(validator: Tool, text: string, signal: AbortSignal): Promise<boolean> {
    const drawn = { name: "a drawn input", input: inlineContent(text) };
    return (await rejectionBy({ ...this.#services, signal }, validator, drawn, "bypass")) === undefined;
  }

  /** Those of the inputs that a validator rejects. */
  async invalidAmong(
    { validators }: Rules,
    texts: readonly string[],
    signal: AbortSignal,
  ): Promise<Set<string>> {
    const invalid = new Set<string>();
    for (const validator of validators) {
      const left = texts.filter((text) => !invalid.has(text));
      const calls = left.map((text) => validatorCall(validator, text));
      const acceptances = await this.#ask(validator, "validator", calls, signal);
      for (const [at, text] of left.entries())
        if (!(acceptances[at] ?? (await this.#reallyAccepts(validator, text, signal)))) invalid.add(text);
    }
    this.hasMetInvalid ||= invalid.size > 0;
    return invalid;
  }
}
