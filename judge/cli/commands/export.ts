import { exportProblem } from "../../exchange/export.ts";
import type { PackageFormat } from "../../exchange/icpc/versions.ts";
import { renderExported } from "../../report/exchange.ts";
import { EXIT, type Context, type Outcome } from "../context.ts";

export interface ExportFlags {
  readonly out: string;
  readonly format: PackageFormat;
}

export async function exportCommand(context: Context, id: string, flags: ExportFlags): Promise<Outcome> {
  const result = await context.session((services) => exportProblem(services, id, flags));
  return { exitCode: EXIT.ok, document: result, render: (look) => renderExported(result, look) };
}
