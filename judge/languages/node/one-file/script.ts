// This makes the script that stands for a program in an exported package.
import { extname } from "node:path";
import { KIT } from "../../../core/kit-name.ts";
import type { BundleRequest } from "../../../program/abilities/one-file.ts";
import type { ExportedScript } from "../../../program/abilities/packaging.ts";
import type { BuildServices } from "../../../program/program.ts";
import { readText } from "../../../store/files.ts";
import { oneFileOfNode } from "./one-file.ts";

/** A program of one file is handed on as it is run. */
export async function asScript(services: BuildServices, subject: BundleRequest): Promise<ExportedScript> {
  const { sources, main, textOf } = subject.program;
  if (sources.length === 1 && !readText(sources[0]).includes(KIT))
    return { main: `main${extname(main)}`, code: textOf(main) };
  const { ending, bytes, warnings } = await oneFileOfNode(services, subject);
  // A package.json above the package could make a .js file an ES module.
  return { main: ending === ".mjs" ? "main.mjs" : "main.cjs", code: bytes.toString(), warnings };
}
