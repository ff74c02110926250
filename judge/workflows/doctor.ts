import { errorMessage } from "../core/errors.ts";
import { serverAt, type Server } from "../exec/queue/redis.ts";
import { queueStatus, type QueueStatus } from "../exec/queue/status.ts";
import { buildSelfTest } from "../grade/self-test.ts";
import type { Services } from "../grade/services.ts";
import { DEFAULT_LIMITS } from "../problem/problem.ts";
import { formsOf, type Language } from "../program/language.ts";
import { jobFor } from "../program/program.ts";
import { ruleOnRun } from "../program/symptoms.ts";
import { installedForm, needOf } from "../program/toolchain.ts";
import { inlineContent } from "../store/content.ts";

export interface LanguageHealth {
  readonly id: string;
  readonly name: string;
  /** It is `untested` where the language has no self-test. */
  readonly status: "works" | "missing" | "broken" | "untested";
  /** The program that is used, or what is wrong. */
  readonly detail: string;
}

export interface QueueHealth extends Omit<QueueStatus, "workers"> {
  /** `languages` holds the ids of those that a worker has as they are set up here. */
  readonly workers: readonly {
    readonly name: string;
    readonly jobs: number;
    readonly languages: readonly string[];
  }[];
}

export interface DoctorResult {
  readonly node: string;
  readonly jobs: number;
  readonly approximate: boolean;
  readonly sandboxed: boolean;
  readonly noSandboxBecause: string | null;
  readonly languages: readonly LanguageHealth[];
  readonly queue: QueueHealth | null;
}

const GREETING = "hello";

async function healthOf(
  services: Services,
  language: Language,
): Promise<Pick<LanguageHealth, "status" | "detail">> {
  const found = await installedForm(language, services.toolchains).catch(errorMessage);
  if (typeof found === "string") return { status: "missing", detail: found };
  const [detail = ""] = found.toolchain.programs.values();
  if (language.selfTest === undefined) return { status: "untested", detail };
  const build = await buildSelfTest(services, language);
  if ("failure" in build) return { status: "broken", detail: build.failure.message };
  const job = jobFor(build.program, DEFAULT_LIMITS);
  const run = await services.runner.execute(
    { ...job, stdin: inlineContent(`${GREETING}\n`), cache: "bypass" },
    services.signal,
  );
  const fault =
    ruleOnRun(build.program, job, run)?.message ??
    (services.store.text(run.stdout).trim() === GREETING ? undefined : "it printed something else");
  return fault === undefined
    ? { status: "works", detail }
    : { status: "broken", detail: `The self-test failed: ${fault}\n${run.stderr}`.trim() };
}

async function healthOfQueue({ languages, emit }: Services, server: Server): Promise<QueueHealth> {
  emit({ kind: "progress", activity: "Trying the queue" });
  const found = await queueStatus(server);
  const workers = found.workers.map(({ name, jobs, languages: offered }) => ({
    name,
    jobs,
    languages: languages
      .filter((language) => formsOf(language).some((form) => Object.hasOwn(offered, needOf(form).key)))
      .map(({ id }) => id),
  }));
  return { ...found, workers };
}

/** Builds and runs a real program in each language, on this machine. `url` names a queue to look at too. */
export async function doctor(services: Services, url?: string): Promise<DoctorResult> {
  const queue = url === undefined ? null : await healthOfQueue(services, serverAt(url));
  const { jobs, approximate, sandboxed, noSandboxBecause = null } = services.runner;
  services.emit({ kind: "progress", activity: "Trying each language" });
  const languages = await Promise.all(
    services.languages.map(async (language) => ({
      id: language.id,
      name: language.name,
      ...(await healthOf(services, language)),
    })),
  );
  return { node: process.version, jobs, approximate, sandboxed, noSandboxBecause, languages, queue };
}
