// What the Competitive Companion browser extension sends for one problem.

import * as z from "zod/mini";
import { UsageError } from "../core/errors.ts";
import { shorten } from "../core/visible.ts";
import type { FileServices } from "../grade/services.ts";
import { idFrom, isIdTaken } from "../problem/ids.ts";
import type { NamedFiles } from "../problem/rules.ts";
import { isFileName, MOST_TIME_MS } from "../problem/schema.ts";
import type { Workspace } from "../problem/workspace.ts";
import { YamlFile } from "../problem/yaml-file.ts";
import { starterOf, startingLanguage } from "../program/abilities/starter.ts";
import { isFile } from "../store/files.ts";
import { Draft } from "./draft.ts";
import { install, type Imported } from "./install.ts";
import type { Remarker } from "./remarks.ts";

const MOST_MEMORY_MIB = 1 << 20;

const channel = z.nullish(z.object({ type: z.string(), fileName: z.nullish(z.string()) }));
const sentSchema = z.object({
  name: z.string(),
  group: z.nullish(z.string()),
  url: z.nullish(z.string()),
  interactive: z.nullish(z.boolean()),
  timeLimit: z.nullish(z.number()),
  memoryLimit: z.nullish(z.number()),
  tests: z.array(z.object({ input: z.string(), output: z.string() })).check(z.maxLength(10_000)),
  input: channel,
  output: channel,
  batch: z.nullish(z.object({ id: z.string(), size: z.number() })),
});

export type SentProblem = z.output<typeof sentSchema>;

export function parseSentProblem(body: string): SentProblem {
  let data: unknown;
  try {
    data = JSON.parse(body);
  } catch {
    throw new UsageError("The body is not JSON.");
  }
  const result = sentSchema.safeParse(data);
  if (result.success) return result.data;
  const where = result.error.issues[0].path.join(".") || "the body";
  throw new UsageError(`This is no problem from Competitive Companion: ${where} is missing or wrong.`);
}

function sourceOf(workspace: Workspace, id: string): unknown {
  const path = workspace.specFile(id);
  try {
    return isFile(path) ? (YamlFile.read(path, id).data() as { source?: unknown }).source : undefined;
  } catch (error) {
    if (error instanceof UsageError) return undefined;
    throw error;
  }
}

/** Two sites may each have an "A. Sum", but the same page sent twice is one problem. */
function freeId(workspace: Workspace, title: string, source: string | undefined): string {
  for (let count = 1; ; count++) {
    const id = idFrom(title) + (count > 1 ? `-${count}` : "");
    if (!isIdTaken(workspace, id)) return id;
    if (isFile(workspace.specFile(id)) && sourceOf(workspace, id) === source)
      throw new UsageError(`This problem is here already, as ${id}, and is left as it is.`);
  }
}

/** Some sites put these words where a file's name would be. */
const STREAM = /^(std(in|out)|standard (in|out)put|стандартный (ввод|вывод))$/i;

/**
 * Files are named only if all that the site uses can be. A pattern stands for an input that people download, as at
 * Meta Hacker Cup. They run their programs on it by redirecting both streams, and upload the output.
 */
function namedFiles(sent: SentProblem, remark: Remarker): NamedFiles {
  const [input, output] = [sent.input, sent.output].map((each) => {
    const name = each?.fileName?.trim() ?? "";
    if (!each || each.type.startsWith("std") || STREAM.test(name)) return undefined;
    return each.type === "file" ? name : "";
  });
  const names = [input, output].filter((name) => name !== undefined);
  if (names.length === 0 || (names.every(isFileName) && input !== output && !sent.interactive))
    return { input, output };
  remark(
    sent.input?.type === "regex" ? "input" : "files",
    "the site's files cannot be named here, so solutions read stdin and write stdout",
  );
  return {};
}

/** Makes a problem with the samples and limits, and a solution to start from. */
export function acceptSentProblem(
  services: FileServices,
  sent: SentProblem,
  typedLanguage?: string,
): Promise<Imported> {
  const title = shorten(sent.name.trim(), 200) || "Problem";
  const source = shorten(sent.url || sent.group || "", 2000) || undefined;
  const draft = new Draft(freeId(services.workspace, title, source));
  const { remark } = draft.notes;
  const limit = (key: "timeLimit" | "memoryLimit", most: number, unit: string): string | undefined => {
    const value = sent[key] ?? 0;
    if (value >= 1 && value <= most) return `${Math.round(value)}${unit}`;
    remark(key, "the page gave none that can be used, so the default holds");
    return undefined;
  };
  const limits = {
    time: limit("timeLimit", MOST_TIME_MS, "ms"),
    memory: limit("memoryLimit", MOST_MEMORY_MIB, "MiB"),
  };
  const { input, output } = namedFiles(sent, remark);
  draft.spec = {
    title,
    source,
    limits,
    files: (input ?? output) === undefined ? undefined : { input, output },
  };
  sent.tests.forEach((test, at) =>
    draft.addSample(`sample/${at + 1}`, Buffer.from(test.input), Buffer.from(test.output)),
  );
  if (sent.interactive)
    remark("interactive", "the page has no interactor; until you add one, samples are judged as plain text");
  const language = startingLanguage(services.languages, typedLanguage);
  draft.add(
    "solutions",
    `main${language.extensions[0]}`,
    Buffer.from(starterOf(services.workspace, language, { input, output })),
  );
  return install(services, draft);
}
