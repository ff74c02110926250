// What the judge and its workers say to each other through Redis. Neither takes the other's word for its shape.
import * as z from "zod/mini";
import { mapValues } from "../../core/collections.ts";
import type { Content, FileSet } from "../../core/content.ts";
import { LIBRARY_PART, type BuiltTree, type Execution, type Job } from "../../core/execution.ts";
import { GIB } from "../../core/units.ts";
import { isInside, pathPrefixes } from "../../store/paths.ts";

/** It changes with any of these shapes, so that two versions of the judge pass each other by. */
export const PREFIX = "knight-judge:5";

export const KEYS = {
  /** It is a set of ids. Each has a key of its own, which lapses unless its worker renews it. */
  workers: `${PREFIX}:workers`,
  worker: (id: string): string => `${PREFIX}:worker:${id}`,
  /** It is a list, which only that client reads. */
  replies: (client: string): string => `${PREFIX}:replies:${client}`,
  piece: (hash: string, index: number): string => `${PREFIX}:file:${hash}:${index}`,
  /** It is a channel for the ids of runs that nobody waits for any more. */
  cancel: `${PREFIX}:cancel`,
};

/** A file or a reply that nobody uses lapses after this long. */
export const EXPIRY_SECONDS = 600;

const MOST_MS = 7 * 24 * 3_600_000;

const word = z.string().check(z.refine((text) => !text.includes("\0")));
const amount = (most: number): z.ZodMiniNumber => z.number().check(z.gte(0), z.lte(most));
const bytes = amount(1024 * GIB);
const id = z.string().check(z.regex(/^[\da-f-]{1,80}$/));
const optional = z.optional;

/** It cannot lead out of the folder that it is put in. */
const path = word.check(z.refine((text) => text.split("/").every((name) => !["", ".", ".."].includes(name))));
const fileName = path.check(z.refine((text) => !text.includes("/")));

const content = z.strictObject({
  hash: z.string().check(z.regex(/^[\da-f]{32}$/)),
  size: z.int().check(z.gte(0), z.lte(4 * GIB)),
  inline: optional(z.string()),
});
const files = z.record(path, content);

/** Nothing lies below a link, so nothing is written through one; and no link leads out. */
function keepsInside(tree: { files: FileSet; links: Readonly<Record<string, string>> }): boolean {
  const links = Object.entries(tree.links);
  const isBelowLink = (name: string): boolean =>
    pathPrefixes(name)
      .slice(0, -1)
      .some((way) => Object.hasOwn(tree.links, way));
  return (
    ![...Object.keys(tree.files), ...Object.keys(tree.links)].some(isBelowLink) &&
    links.every(
      ([name, target]) =>
        !Object.hasOwn(tree.files, name) &&
        !target.startsWith("/") &&
        isInside("/tree", `/tree/${name}/../${target}`),
    )
  );
}

const command = z.array(word).check(z.minLength(1));
const env = z.record(z.string().check(z.regex(/^[A-Za-z_]\w*$/)), word);

const plainJob = {
  toolchain: word,
  command,
  args: optional(z.array(word)),
  limits: z.strictObject({ timeMs: amount(MOST_MS), memoryBytes: bytes, outputBytes: bytes }),
  stackBytes: bytes,
  env: optional(env),
  seed: optional(z.string()),
  stdin: optional(content),
  pipes: optional(z.boolean()),
  outputFile: optional(fileName),
  linksDev: optional(z.boolean()),
  files: optional(files),
  collect: optional(z.union([z.literal("."), fileName])),
  extraWallMs: optional(amount(MOST_MS)),
  isTimed: optional(z.boolean()),
  isBuild: optional(z.boolean()),
  library: optional(
    z.strictObject({ command, env, parts: z.array(z.string().check(z.regex(LIBRARY_PART))) }),
  ),
  fingerprint: optional(z.string()),
};

/** dev is then a link to the real one. */
function sparesDev({ linksDev, files: staged = {} }: Pick<Job, "linksDev" | "files">): boolean {
  return !linksDev || Object.keys(staged).every((name) => name.split("/")[0] !== "dev");
}

const recipe = z.strictObject({
  job: z.strictObject(plainJob).check(z.refine(sparesDev)),
  made: z.array(path),
});
const program = z
  .strictObject({ hash: z.string(), files, links: z.record(path, word), recipe: optional(recipe) })
  .check(z.refine(keepsInside));
const side = { ...plainJob, program: optional(program) };
const partner = z.strictObject({
  job: z.strictObject(side).check(z.refine(sparesDev)),
  success: z.int(),
  record: optional(z.boolean()),
});

/** It says where to answer. It is read first, so that a job that is refused still gets its reply. */
export const addressSchema = z.object({ id, client: id });
export const jobSchema: z.ZodMiniType<Job> = z
  .strictObject({ ...side, partner: optional(partner) })
  .check(z.refine(sparesDev));

const measured = {
  exitCode: z.nullable(z.int()),
  signal: z.nullable(z.string()),
  killedFor: z.nullable(z.enum(["cpu", "wall", "memory", "output", "processes", "idle"])),
  cpuMs: z.number(),
  wallMs: z.number(),
  activeMs: z.number(),
  pausedMs: z.number(),
  memoryBytes: z.number(),
  stackBytes: z.number(),
  stackGrewMs: z.number(),
  wroteFile: z.boolean(),
  stdout: content,
  stderr: z.string(),
  files,
  disturbed: optional(z.boolean()),
  cached: z.boolean(),
};

export const replySchema = z.object({
  id,
  worker: z.string(),
  outcome: z.union([
    z.object({
      run: z.object({
        ...measured,
        partner: optional(
          z.object({
            ...measured,
            aliveAtTimeout: z.boolean(),
            unreadByJob: z.number(),
            unanswered: z.number(),
          }),
        ),
      }),
    }),
    /** The hash of a file that Redis no longer has. */
    z.object({ missing: z.string() }),
    /** A program could not be built or started, as may happen on any machine. */
    z.object({ failure: z.string() }),
    /** The worker itself is at fault, or the job is. */
    z.object({ error: z.string() }),
  ]),
});
export type JobReply = z.output<typeof replySchema>;

export const workerInfoSchema = z.object({
  name: z.string(),
  /** Workers with the same languages share a queue. */
  queue: id,
  jobs: z.int().check(z.gte(1)),
  /** The fingerprint of each toolchain, by its language and the programs that this needs. */
  languages: z.record(z.string(), z.string()),
  /** What a fixed piece of work takes there. */
  paceMs: z.number(),
  approximate: z.boolean(),
});
export type WorkerInfo = z.output<typeof workerInfoSchema>;

type ContentMapper = (content: Content) => Content;

/** The same job with each file changed. What a recipe makes is left out. */
export function mapJobFiles(job: Job, change: ContentMapper): Job {
  const tree = ({ files: all, recipe: made, ...rest }: BuiltTree): BuiltTree => ({
    ...rest,
    files: mapValues(
      Object.fromEntries(Object.entries(all).filter(([name]) => !made?.made.includes(name))),
      change,
    ),
    recipe: made && { ...made, job: mapJobFiles(made.job, change) },
  });
  return {
    ...job,
    program: job.program && tree(job.program),
    stdin: job.stdin && change(job.stdin),
    files: job.files && mapValues(job.files, change),
    partner: job.partner && { ...job.partner, job: mapJobFiles(job.partner.job, change) },
  };
}

export function filesOfJob(job: Job): Content[] {
  const found: Content[] = [];
  mapJobFiles(job, (each) => (found.push(each), each));
  return found;
}

export function mapRunFiles<T extends Execution>(run: T, change: ContentMapper): T {
  const { stdout, files: made, partner: other } = run;
  return {
    ...run,
    stdout: change(stdout),
    files: mapValues(made, change),
    partner: other && mapRunFiles(other, change),
  };
}
