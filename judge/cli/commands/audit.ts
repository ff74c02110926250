import { renderAudit } from "../../report/audit.ts";
import { audit } from "../../workflows/audit/audit.ts";
import { hasWrongChecker } from "../../workflows/audit/probe-checker.ts";
import { EXIT, reported, type Context, type Outcome } from "../context.ts";

export async function perform(
  context: Context,
  id: string,
  flags: { fix?: boolean; seed?: number },
): Promise<Outcome> {
  const result = await context.session((services) => audit(services, id, flags));
  const hasOpenHoles = !flags.fix && result.survivors.some(({ witness }) => witness !== null);
  return reported(result, renderAudit, hasOpenHoles || hasWrongChecker(result) ? EXIT.unexpected : EXIT.ok);
}
