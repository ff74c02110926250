// This runs TypeScript and JavaScript under Node's inspector.
import { once } from "node:events";
import { createServer, type AddressInfo } from "node:net";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { BUILD_FOLDER } from "../../core/execution.ts";
import type { Debugger, DebugServices } from "../../program/abilities/debugger.ts";
import type { BuildRequest, Program } from "../../program/program.ts";
import { treeWith } from "../../store/content.ts";
import { readText } from "../../store/files.ts";
import { COMMONJS_NAMES } from "./build/scan.ts";
import { withNodeFlags } from "./commands.ts";
import { originsOf } from "./trace.ts";

const PRELOADER = ".preloader.cjs";
/** Editors and Chrome look at this port by default. */
const USUAL_PORT = 9229;

/** Node would only complain of a port that is taken, and run on with no debugger. */
async function freePort(wanted: number): Promise<number> {
  const server = createServer().listen(wanted, "127.0.0.1");
  try {
    await once(server, "listening");
  } catch (error) {
    if (wanted === 0) throw error;
    return freePort(0);
  }
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/**
 * Node compiles a CommonJS file only when it is required, which is too late to set a breakpoint in it. So the helpers
 * are compiled before the first stop, and run when they are required.
 */
function preloaderOf(helpers: readonly string[]): string {
  return `const Module = require("node:module");
const { dirname, join } = require("node:path");
const { compileFunction, constants } = require("node:vm");
const compiled = new Map();
for (const filename of ${JSON.stringify(helpers)}.map((name) => join(__dirname, name))) {
  const options = { filename, importModuleDynamically: constants.USE_MAIN_CONTEXT_DEFAULT_LOADER };
  try {
    compiled.set(filename, compileFunction(require("node:fs").readFileSync(filename, "utf8"), ${JSON.stringify(COMMONJS_NAMES)}, options));
  } catch {}
}
const compile = Module.prototype._compile;
Module.prototype._compile = function (code, filename, ...rest) {
  if (!compiled.has(filename)) return compile.call(this, code, filename, ...rest);
  const own = Object.assign((name) => this.require(name), Module.createRequire(filename));
  return compiled.get(filename).call(this.exports, this.exports, own, this, filename, dirname(filename));
};`;
}

/** Each file of the build gets a source map that leads to the user's own. For one that was only copied, it goes line by line. */
function withSourceMaps({ store, workspace }: DebugServices, program: Program): Program {
  const origins = originsOf(program);
  const mapped = origins.map(([name, { source = "", map }]) => {
    const code = program.textOf(name);
    const path = resolve(workspace.root, source);
    const lineByLine = (): object => {
      const text = readText(path);
      return {
        version: 3,
        names: [],
        sourcesContent: [text],
        mappings: `AAAA${";AACA".repeat(text.split("\n").length - 1)}`,
      };
    };
    const payload = {
      ...(map ? (JSON.parse(map) as object) : lineByLine()),
      sources: [pathToFileURL(path).href],
    };
    const url = `data:application/json;base64,${Buffer.from(JSON.stringify(payload)).toString("base64")}`;
    return [name, store.putText(`${code}\n//# sourceMappingURL=${url}\n`)] as const;
  });
  const helpers = origins
    .map(([name]) => name)
    .filter((name) => name !== (program.start ?? program.main) && !name.endsWith(".mjs"));
  const files = { ...Object.fromEntries(mapped), [PRELOADER]: store.putText(preloaderOf(helpers)) };
  return { ...program, tree: treeWith(program.tree, files) };
}

export async function inspector(
  services: DebugServices,
  _request: BuildRequest,
  plain: Program,
  args: readonly string[],
): Promise<Debugger> {
  const address = `127.0.0.1:${await freePort(USUAL_PORT)}`;
  return {
    name: "inspector",
    program: withSourceMaps(services, plain),
    command: withNodeFlags(plain.language.run, [
      `--inspect-brk=${address}`,
      "--require",
      `${BUILD_FOLDER}/${PRELOADER}`,
    ]),
    args,
    hasPrompt: false,
    advice: `It waits for a debugger at ${address}. Open chrome://inspect in Chrome, or attach your editor. Ctrl-C ends it.`,
  };
}
