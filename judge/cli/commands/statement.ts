import { writeFileSync } from "node:fs";
import { extname } from "node:path";
import { UsageError } from "../../core/errors.ts";
import { printBooklet, printStatement, type PrintOptions } from "../../exchange/statement/print.ts";
import type { Services } from "../../grade/services.ts";
import { contestIdIn, loadContest } from "../../problem/contest.ts";
import { typedId } from "../../problem/ids.ts";
import { openWorkspace } from "../../problem/workspace.ts";
import { realPlace } from "../../store/files.ts";
import { publishWhole } from "../../store/publish.ts";
import { sealed } from "../../store/seal.ts";
import { reported, type CommandOutcome, type Context } from "../context.ts";
import { reportPaths } from "../report-files.ts";

const KINDS = new Map<string, PrintOptions["kind"]>([
  [".pdf", "pdf"],
  [".html", "html"],
  [".htm", "html"],
]);

export async function perform(
  context: Context,
  id: string,
  { out: typed, language, watch }: { out: string; language?: string; watch?: boolean },
): Promise<CommandOutcome> {
  const kind = KINDS.get(extname(typed).toLowerCase());
  if (!kind)
    throw new UsageError(
      `${typed} says neither PDF nor page.\nGive --out a name that ends in .pdf or .html.`,
    );
  const out = reportPaths(context, { out: typed }, { kind: "statement" }).out!;
  const contest = contestIdIn(id);
  async function print(services: Services): Promise<CommandOutcome> {
    const { workspace, store } = services;
    const bytes = await (contest === undefined
      ? printStatement(services, id, { kind: kind!, language })
      : printBooklet(services, loadContest(workspace, contest), { kind: kind!, language }));
    const draft = store.scratchPath();
    writeFileSync(
      draft,
      kind === "pdf"
        ? sealed(Buffer.concat([bytes, Buffer.from("\n")]), "report", "%")
        : sealed(bytes, "report", "<!--"),
    );
    services.signal.throwIfAborted();
    publishWhole(draft, realPlace(out));
    const subject = contest === undefined ? { problem: typedId(id) } : { contest };
    return reported({ ...subject, format: kind, out }, (_, look) => [`Wrote ${look.path(out)}`]);
  }
  if (!watch) return context.session(print);
  return (await import("../watch-loop.ts")).watchLoop(context, {
    id: contest === undefined ? typedId(id) : undefined,
    round: (_, signal) => context.session(print, { signal }),
    others: () => (contest === undefined ? [] : [openWorkspace(context.where).contestFile(contest)]),
    output: realPlace(out),
  });
}
