// This starts the judge's own Python scripts: those that read a program's sources, and those that run it.
import { UsageError } from "../../core/errors.ts";
import { BUILD_FOLDER, type Job } from "../../core/execution.ts";
import { MIB } from "../../core/units.ts";
import { BUILD_LIMITS, type Program } from "../../program/program.ts";
import { treeWith } from "../../store/content.ts";
import { readText } from "../../store/files.ts";
import { assetPath } from "../../store/package-files.ts";
import type { Store } from "../../store/store.ts";
import { startingWith } from "./commands.ts";

/** Makes a step of a build, which is run by the Python that checks the program's syntax. */
export function scriptJob(
  { language, fingerprint }: Pick<Program, "language" | "fingerprint">,
  script: string,
  words: readonly string[],
): Job {
  return {
    toolchain: language.id,
    command: [(language.build ?? language.run)[0], "-c", script, ...words],
    limits: BUILD_LIMITS,
    stackBytes: 64 * MIB,
    fingerprint,
    isBuild: true,
  };
}

/**
 * Makes one of the judge's scripts run the program. The script gets the build's folder as JUDGE_BUILD, and `more` as
 * its end.
 */
export function underScript(store: Store, plain: Program, asset: string, more: string): Program {
  const { language, tree } = plain;
  const run = startingWith(
    `exec(open(__import__('os').environ['JUDGE_BUILD'] + '/.${asset}').read(), {})`,
    language.run,
  );
  if (!run) throw new UsageError("This cannot be done under the run command that judge.yaml gives Python.");
  return {
    ...plain,
    tree: treeWith(tree, { [`.${asset}`]: store.putText(readText(assetPath(asset)) + more) }),
    language: { ...language, run, env: { ...language.env, JUDGE_BUILD: BUILD_FOLDER } },
  };
}
