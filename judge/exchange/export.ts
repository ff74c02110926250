import { basename, resolve } from "node:path";
import { warn, type Services } from "../grade/services.ts";
import { deliver, packageName, refuseTarget } from "./deliver.ts";
import { FORMAT_READERS, type JudgeFormat } from "./icpc/versions.ts";
import { makePackage, openForExport, type PackageSummary } from "./make-package.ts";

export type ExportOptions = {
  readonly out: string;
  /** By default it is the newest that can say all of the problem. */
  readonly format?: JudgeFormat;
};

export interface ExportResult extends PackageSummary {
  /** The path is absolute. */
  readonly out: string;
  /** These tools take that format. */
  readonly readBy: readonly string[];
}

/** Writes a problem as a package that needs nothing of the judge: a folder, or a zip if `out` is named as one. */
export async function exportProblem(
  services: Services,
  id: string,
  { out: typed, format }: ExportOptions,
): Promise<ExportResult> {
  const opened = openForExport(services, id);
  const out = resolve(services.cwd, typed);
  refuseTarget(services, out);
  if (format !== "domjudge" && !/^[a-z\d]+$/.test(packageName(out)))
    warn(
      services,
      `The format wants a package's name to have only a-z and 0-9, so a strict tool may refuse ${basename(out)}.`,
    );
  // DOMjudge makes an id of the zip's name before it reads the one inside.
  if (format === "domjudge" && !/[\w-]/.test(packageName(out)))
    warn(
      services,
      `DOMjudge refuses a zip with none of a-z and 0-9 in its name, so rename ${basename(out)}.`,
    );
  const { summary, files } = await makePackage(services, opened, format);
  await deliver(services, out, files, { isBare: format === "domjudge" });
  return { ...summary, out, readBy: FORMAT_READERS[summary.format] };
}
