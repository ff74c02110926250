import { groupBy } from "../../core/collections.ts";
import { JudgeFailure } from "../../core/errors.ts";
import { inOrder } from "../../grade/in-order.ts";
import { countSteps, type Services } from "../../grade/services.ts";
import type { TestCase } from "../../grade/test-case.ts";
import { toolRequest } from "../../grade/tools.ts";
import { brokenRules, type BrokenRule } from "../../input/transform/outside.ts";
import type { Problem } from "../../problem/problem.ts";
import type { Rules } from "../../problem/rules.ts";
import { firstRejection } from "../../suite/validate.ts";

export interface ValidatorFinding {
  readonly outcome: "accepted" | "crashed" | "hung";
  readonly rule: string;
  readonly input: string;
  /** Why `input` refuses it; or how the validator failed. */
  readonly message: string;
}

/** The validators that some cases share. */
export interface ProbedValidators {
  readonly files: readonly string[];
  /** How many rules were broken for them. */
  readonly tried: number;
  /** They let most values through, so they are not meant to repeat `input`. */
  readonly leavesBoundsToInput: boolean;
  readonly findings: readonly ValidatorFinding[];
}

const MOST_RUNS = 50;
const MOST_ACCEPTED_SHARE = 2 / 3;

/** A validator may refuse an input for a rule of its own, such as an even sum. So it gets several. */
async function probeRule(
  services: Services,
  rules: Rules,
  { rule, inputs }: BrokenRule,
  tries: number,
): Promise<ValidatorFinding | undefined> {
  for (const { text, reason } of inputs.slice(0, tries)) {
    const testCase = {
      name: "this input",
      place: {},
      input: services.store.putBytes(Buffer.from(text)),
      rules,
    };
    try {
      const rejection = await firstRejection(services, testCase, "bypass");
      if (rejection === undefined) return { outcome: "accepted", rule, input: text, message: reason };
    } catch (error) {
      if (!(error instanceof JudgeFailure)) throw error;
      const { message } = error;
      return { outcome: message.includes("input: TLE, ") ? "hung" : "crashed", rule, input: text, message };
    }
  }
  return undefined;
}

async function probeTogether(
  services: Services,
  rules: Rules,
  broken: readonly BrokenRule[],
): Promise<ProbedValidators> {
  const tries = Math.max(1, Math.floor(MOST_RUNS / broken.length));
  const step = countSteps(services, "Probing the validator", broken.length);
  const results = await inOrder(
    services,
    broken,
    (each, inner) => probeRule(inner, rules, each, tries).finally(step),
    {
      stopsAt: (finding) => finding?.outcome === "hung",
    },
  );
  const ofValues = results.filter((_, at) => !broken[at].isOfFormat);
  const accepted = ofValues.filter((finding) => finding?.outcome === "accepted");
  return {
    files: rules.validators.map(({ path }) => services.workspace.show(path)),
    tried: results.length,
    leavesBoundsToInput: accepted.length > MOST_ACCEPTED_SHARE * ofValues.length,
    findings: results.filter((finding) => finding !== undefined),
  };
}

/** Shows the validators of each kind of case inputs that `input` refuses. */
export async function probeValidators(
  services: Services,
  { writtenInput, signature }: Problem,
  suite: readonly TestCase[],
  seed: number,
): Promise<ProbedValidators[]> {
  const validated = suite.filter(({ rules }) => rules.validators.length > 0);
  if (!writtenInput || validated.length === 0) return [];
  const broken = brokenRules(writtenInput, seed, signature);
  const probed: ProbedValidators[] = [];
  for (const [{ rules }] of groupBy(validated, (each) => JSON.stringify(each.rules.validators)).values()) {
    // One whose language is missing would seem to crash on everything.
    const builds = await Promise.all(
      rules.validators.map((validator) => services.build(toolRequest(validator))),
    );
    if (builds.every((build) => "program" in build))
      probed.push(await probeTogether(services, rules, broken));
  }
  return probed;
}
