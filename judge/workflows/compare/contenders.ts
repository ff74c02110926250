import { UsageError } from "../../core/errors.ts";
import type { Services } from "../../grade/services.ts";
import type { Solution } from "../../program/solutions.ts";
import type { OpenProblem } from "../../suite/open-problem.ts";
import { earlierVersion, splitVersion } from "./earlier-version.ts";

/** The first is the baseline. One named alone is held against its own present version, or else the reference. */
export async function contenders(
  services: Services,
  opened: OpenProblem,
  typed: readonly string[],
): Promise<Solution[]> {
  const { solutions, problem } = opened;
  const versions = typed.map((name) => splitVersion(services, opened, name));
  const named = await Promise.all(
    versions.map(async (version, at) =>
      version ? earlierVersion(services, opened, ...version) : solutions.find(typed[at], services.cwd),
    ),
  );
  const [version] = versions;
  if (typed.length === 1 && version) named.push(solutions.find(version[0], services.cwd));
  else if (typed.length === 1 && solutions.reference) named.unshift(solutions.reference);
  const chosen = solutions.distinguish(typed.length === 0 ? solutions.all : named);
  if (chosen.length >= 2) return chosen;
  throw new UsageError(
    `There is nothing to compare ${chosen[0]?.name ?? problem.id} with.\nName two solutions, or an earlier version such as name@HEAD.`,
  );
}
