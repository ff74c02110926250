import { renderAudit } from "../../report/audit.ts";
import { audit } from "../../workflows/audit/audit.ts";
import { hasWrongChecker } from "../../workflows/audit/probe-checker.ts";
import { EXIT, reported, type Context, type CommandOutcome } from "../context.ts";

export async function perform(
  context: Context,
  id: string,
  flags: { fix?: boolean; seed?: number; inputs?: number },
): Promise<CommandOutcome> {
  const result = await context.session((services) => audit(services, id, flags));
  const isAmiss = result.openHoles > 0 || hasWrongChecker(result) || result.faults.length > 0;
  const exitCode = result.error ? EXIT.failure : isAmiss ? EXIT.unexpected : EXIT.ok;
  return reported(result, (_, look) => renderAudit(result, flags.fix ?? false, look), exitCode);
}
