import { wrongBoundsOf } from "../../exchange/statement/wrong-bounds.ts";
import type { Services } from "../../grade/services.ts";
import { contestIdIn } from "../../problem/contest.ts";
import { renderAdded, renderAudit } from "../../report/audit.ts";
import { audit } from "../../workflows/audit/audit.ts";
import { isAmiss, type AuditResult } from "../../workflows/audit/result.ts";
import { confirmed } from "../confirm.ts";
import { EXIT, type CommonFlags, type Context, type CommandOutcome } from "../context.ts";

interface AuditFlags extends CommonFlags {
  readonly fix?: boolean;
  readonly yes?: boolean;
  readonly seed?: number;
  readonly inputs?: number;
  readonly time?: number;
}

function auditProblem(context: Context, id: string, flags: AuditFlags): Promise<CommandOutcome<AuditResult>> {
  const { fix = false, inputs, time, sandbox } = flags;
  const options = { ...flags, timeMs: time, stop: context.signal };
  async function work(services: Services): Promise<CommandOutcome<AuditResult>> {
    const found = await audit(services, id, {
      ...options,
      wrongBounds: (problem) => wrongBoundsOf(services.workspace, problem),
    });
    return confirmed(context, found, {
      render: (result, look) => renderAudit(result, fix, look),
      renderSaved: renderAdded,
      exitCodeOf: (result) => (result.error ? EXIT.failure : isAmiss(result) ? EXIT.unexpected : EXIT.ok),
      question: "Does the statement allow these inputs, so that they may be saved?",
      repeat: [
        ["audit", id, "--fix"],
        inputs === undefined ? ["--time", `${found.result.budgetMs / 1000}s`] : ["--inputs", String(inputs)],
        sandbox ? ["--sandbox", sandbox] : [],
        ["--seed", String(found.result.seed)],
      ].flat(),
    });
  }
  // Ctrl-C ends the search but not the session, which is still needed to keep what was found.
  return context.session(work, { signal: undefined });
}

export async function perform(context: Context, id: string, flags: AuditFlags): Promise<CommandOutcome> {
  const contest = contestIdIn(id);
  if (contest === undefined) return auditProblem(context, id, flags);
  const { auditContest } = await import("./contest.ts");
  return auditContest(context, contest, flags.time, (problem, time) =>
    auditProblem(context, problem, { ...flags, time }),
  );
}
