import { isAbsolute } from "node:path";
import type { ReadGuard } from "../../../program/confinement.ts";
import type { Entry } from "../../../program/entry.ts";
import type { BuildRequest, BuildServices, Compiled } from "../../../program/program.ts";
import { withNodeDriver } from "../driver/driver.ts";
import { bundle } from "./bundle.ts";
import { layOut } from "./lay-out.ts";
import { ModuleGraphReader } from "./module-graph.ts";
import { isTypeScript } from "./translate.ts";

/** Builds TypeScript or JavaScript. Only a solution must run elsewhere, so only its JavaScript is held to Node's rules. */
export async function buildForNode(
  { path, root, edited, role = "solution", signature }: BuildRequest,
  { main, language }: Entry,
  guard: ReadGuard | undefined,
  services: BuildServices,
): Promise<Compiled> {
  const { store, workspace } = services;
  const translatesAll = role !== "solution" || isTypeScript(main);
  const hasDriver = signature !== undefined;
  const graph = await new ModuleGraphReader(services, {
    path,
    main,
    translatesAll,
    edited,
    guard,
    hasDriver,
  }).read();
  const plain =
    role === "generator"
      ? await bundle(services, graph, true)
      : await layOut(services, language, graph, root ?? workspace.root);
  const layout = signature ? await withNodeDriver(services, plain, graph, signature) : plain;
  const modules = [...graph.modules.values()];
  const own = modules.filter(({ inPackage }) => !inPackage);
  const imported = modules.filter(({ need }) => need !== "nearby");
  const paths = [...graph.modules.keys(), ...graph.data.keys()];
  const leavesBuild = own.some(
    ({ targets, isTranslated }) => !isTranslated && [...targets.keys()].some(isAbsolute),
  );
  return {
    ...layout,
    files: Object.fromEntries(
      Object.entries(layout.files).map(([name, body]) => [name, store.putBytes(Buffer.from(body))]),
    ),
    sources: [...imported.map((module) => module.path), ...graph.data.keys()],
    texts: own.map(({ text }) => text),
    hostPaths: leavesBuild ? paths : undefined,
    refusals: graph.refusals,
    computesImports: role !== "generator" && own.some(({ scan }) => scan.computesImports),
  };
}
