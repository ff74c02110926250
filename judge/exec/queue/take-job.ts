// One job on a worker: its files are fetched, its program is built here, and it is run.
import type { FileSet } from "../../core/content.ts";
import { errorMessage, JudgeFailure } from "../../core/errors.ts";
import type { Execution, Executor, Job } from "../../core/execution.ts";
import { shorten } from "../../core/visible.ts";
import { fileTree } from "../../store/content.ts";
import { hashValue } from "../../store/hash.ts";
import { contentsOf } from "../cached.ts";
import type { Toolchains } from "../local-job.ts";
import { MissingFile, type SharedFiles } from "./files.ts";
import { filesOfJob, jobSchema, mapRunFiles, type JobReply } from "./wire.ts";

export interface WorkerResources {
  readonly files: SharedFiles;
  /** It always uses the sandbox. */
  readonly execute: Executor;
  /** It knows only those that this worker offers. */
  readonly toolchains: Toolchains;
  /** Fits a job to this machine. */
  readonly adapt?: (job: Job) => Job;
}

/** So many builds are remembered. Their files stay in the store. */
const MOST_BUILDS = 5000;

export function jobTaker({
  files,
  execute,
  toolchains,
  adapt = (job) => job,
}: WorkerResources): (sent: unknown, signal: AbortSignal) => Promise<JobReply["outcome"]> {
  const builds = new Map<string, Promise<Execution>>();
  const run = (job: Job, signal: AbortSignal): Promise<Execution> =>
    execute({ ...adapt(job), cache: "bypass" }, signal);

  /** Many runs wait for one build, so none of them may cancel it. Only a build that worked is kept. */
  function build(job: Job): Promise<Execution> {
    const key = hashValue(job);
    const known = builds.get(key);
    if (known) return known;
    const building = run(job, new AbortController().signal);
    builds.set(key, building);
    building.then(
      ({ exitCode }) => exitCode === 0 || builds.delete(key),
      () => builds.delete(key),
    );
    if (builds.size > MOST_BUILDS) builds.delete(builds.keys().next().value!);
    return building;
  }

  async function madeBy(job: Job): Promise<FileSet> {
    const { exitCode, stderr, files: made } = await build(job);
    if (exitCode === 0) return made;
    throw new JudgeFailure(
      `It was built on another worker, but cannot be built here.\n${shorten(stderr, 1000)}`.trim(),
    );
  }

  /** The tree's hash names a folder here, so it is worked out and not believed. */
  async function withProgram(job: Job): Promise<Job> {
    const { program, partner } = job;
    await toolchains(job.toolchain);
    const made = program?.recipe && (await madeBy(program.recipe.job));
    return {
      ...job,
      program: program && fileTree({ ...program.files, ...made }, made ? {} : program.links),
      partner: partner && { ...partner, job: await withProgram(partner.job) },
    };
  }

  return async (sent, signal) => {
    const checked = jobSchema.safeParse(sent);
    if (!checked.success) {
      const [{ path }] = checked.error.issues;
      return {
        error: `it is not of the form that a job has, at ${shorten(path.join(".") || "its top", 100)}`,
      };
    }
    const job = checked.data;
    try {
      for (const file of filesOfJob(job)) await files.receive(file);
      const isRecipe = job.isBuild && !job.program && !job.partner;
      const ready = await withProgram(job);
      const result = mapRunFiles(await (isRecipe ? build(job) : run(ready, signal)), files.stored);
      for (const file of contentsOf(result)) await files.send(file);
      return { run: result };
    } catch (error) {
      if (error instanceof MissingFile) return { missing: error.hash };
      return error instanceof JudgeFailure ? { failure: error.message } : { error: errorMessage(error) };
    }
  };
}
