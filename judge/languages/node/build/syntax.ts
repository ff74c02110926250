// A program is CE when V8 refuses a file that it is sure to load.
import { SourceMap, type SourceMapPayload } from "node:module";
import { THIS_NODE, type Language } from "../../../program/language.ts";
import { BUILD_LIMITS, type BuildServices } from "../../../program/program.ts";
import { inlineContent } from "../../../store/content.ts";
import { errorAt, type SourcePosition } from "./compile-error.ts";
import { commonJsError, type Format, type SourceText } from "./translate.ts";

export interface Runnable {
  readonly code: string;
  /** This is undefined where Node is left to tell. */
  readonly format: Format | undefined;
  readonly compilesAsCommonJs: boolean;
  /** Only a translation has a source map. */
  readonly map?: string;
}

type Complaint = SourcePosition & { readonly message: string };

/** Reads a syntax error as Node shows it, with the place, the line of code, carets below it, and the message. */
function complaintIn(report: string): Complaint | undefined {
  const [, line, text, indent = "", message] =
    /:(\d+)\n(.*)\n([ \t]*)\^*\n+(SyntaxError: .*)/.exec(report) ?? [];
  return message ? { line: Number(line), column: indent.length, text, message } : undefined;
}

/** Only another process can compile an ES module without running it, or knows the user's flags. */
async function askNode(
  services: BuildServices,
  language: Language,
  { code, format }: Runnable,
): Promise<string> {
  const file = format === "commonjs" ? "source.cjs" : "source.mjs";
  const syntaxFlags = (language.flags ?? []).filter((flag) => /^--(harmony|allow|js-)/.test(flag));
  const job = {
    toolchain: language.id,
    command: [THIS_NODE, ...syntaxFlags, "--check", file],
    files: { [file]: inlineContent(code) },
    limits: BUILD_LIMITS,
    stackBytes: 8 << 20,
    fingerprint: process.version,
  };
  return (await services.execute(job, services.signal)).stderr;
}

function inSource(position: SourcePosition, { text }: SourceText, map: string | undefined): SourcePosition {
  if (!map) return position;
  const entry = new SourceMap(JSON.parse(map) as SourceMapPayload).findEntry(
    position.line - 1,
    position.column,
  );
  if (!("originalSource" in entry)) return position;
  return {
    line: entry.originalLine + 1,
    column: entry.originalColumn,
    text: text.split("\n")[entry.originalLine] ?? "",
  };
}

export async function checkSyntax(
  services: BuildServices,
  language: Language,
  source: SourceText,
  runnable: Runnable,
): Promise<void> {
  const { code, format, compilesAsCommonJs, map } = runnable;
  if (compilesAsCommonJs && format !== "module") return;
  const found = complaintIn(await askNode(services, language, runnable));
  if (!found) return;
  // It is wrong in both formats, and was meant as the one in which more of it is right.
  const asScript = format ? undefined : complaintIn(commonJsError(code, "source")?.stack ?? "");
  const complaint =
    asScript && (asScript.line - found.line || asScript.column - found.column) >= 0 ? asScript : found;
  throw errorAt(services.workspace.show(source.path), inSource(complaint, source, map), complaint.message);
}
