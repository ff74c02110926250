// This loads a build's files for one trial as Node would. Each file runs afresh, though it is read and compiled only
// once.
import { readFileSync, realpathSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { compileFunction, SourceTextModule, SyntheticModule, type Module } from "node:vm";
import { memoised } from "../../../core/collections.ts";
import { isFile } from "../../../store/files.ts";
import { MADE_ON_USE, type FakeRuntime } from "./fake-runtime.ts";
import { leaveLane, trap, trapsFor } from "./trial.ts";

/** This is a class, since a literal with `__proto__` takes V8 many times as long to make. */
class CommonJsModule {
  exports: unknown = {};
  require: unknown;
  filename: string;
  parent: CommonJsModule | null | undefined;

  constructor(filename: string, parent: CommonJsModule | null | undefined) {
    this.filename = filename;
    this.parent = parent;
  }
}
Object.setPrototypeOf(CommonJsModule.prototype, trapsFor(module));
Reflect.deleteProperty(CommonJsModule.prototype, "constructor");

const PARAMETERS = ["exports", "require", "module", "__filename", "__dirname"];
const MODULE_MODULE_TRAPS = trapsFor(require("node:module") as object);
const META_TRAPS = { resolve: trap("resolve"), main: trap("main") };
/** This stands for what the lane lacks, where that must be handed over whether it is used or not. */
const LACKING = new Proxy(leaveLane, {
  get: leaveLane,
  set: leaveLane,
  has: leaveLane,
  ownKeys: leaveLane,
  deleteProperty: leaveLane,
});

const textOf = memoised((path: string) => readFileSync(path, "utf8"));
const folderOf = memoised((path: string) => dirname(path));
const urlOf = memoised((path: string) => pathToFileURL(path).href);
const exportNamesOf = memoised((id: string) => Object.keys(require(`node:${id}`) as object));
const requiredFrom = memoised((parent: string) =>
  memoised((name: string) => createRequire(parent).resolve(name)),
);
const importedFrom = memoised((parent: string) =>
  memoised((name: string) =>
    /^\.{0,2}\/[^?#]*$/.test(name) ? realpathSync(new URL(name, urlOf(parent))) : leaveLane(),
  ),
);

function packageTypeIn(folder: string): unknown {
  const file = join(folder, "package.json");
  if (isFile(file)) return (JSON.parse(textOf(file)) as { type?: unknown }).type;
  return folder === dirname(folder) ? undefined : packageTypeIn(dirname(folder));
}

/** Compiles a file as CommonJS, or gives undefined for an ES module. */
const asCommonJs = memoised((path: string) => {
  if (path.endsWith(".mjs") || (path.endsWith(".js") && packageTypeIn(dirname(path)) === "module"))
    return undefined;
  try {
    return compileFunction(textOf(path), PARAMETERS, { filename: path, importModuleDynamically: leaveLane });
  } catch {
    return undefined;
  }
});

export class Loader {
  readonly #runtime: FakeRuntime;
  readonly #required = new Map<string, CommonJsModule>();
  readonly #imported = new Map<string, Module>();
  #main: CommonJsModule | undefined;

  constructor(runtime: FakeRuntime) {
    this.#runtime = runtime;
  }

  /** For an ES module, gives the promise of its evaluation. */
  start(path: string): Promise<void> | undefined {
    if (asCommonJs(path)) return void this.#load(path, null);
    return this.#evaluated(this.#moduleAt(path)).then(() => {});
  }

  #builtin(name: string): unknown {
    const id = name.startsWith("node:") ? name.slice(5) : name;
    if (id !== "module") return this.#runtime.builtin(id);
    const fakeCreateRequire = (from: string | URL): unknown =>
      this.#requireFor(String(from).startsWith("file:") ? fileURLToPath(from) : String(from), undefined);
    return { __proto__: MODULE_MODULE_TRAPS, createRequire: fakeCreateRequire };
  }

  #requireFor(path: string, parent: CommonJsModule | undefined): unknown {
    const fakeRequire = (name: string): unknown =>
      isBuiltin(name) ? this.#builtin(name) : this.#load(requiredFrom(path)(name), parent).exports;
    fakeRequire.main = this.#main;
    fakeRequire.resolve = fakeRequire.cache = LACKING;
    return fakeRequire;
  }

  /** The main file's parent is null. */
  #load(path: string, parent: CommonJsModule | null | undefined): CommonJsModule {
    const known = this.#required.get(path);
    if (known) return known;
    const loading = new CommonJsModule(path, parent);
    if (parent === null) this.#main = loading;
    const fakeRequire = this.#requireFor(path, loading);
    loading.require = fakeRequire;
    this.#required.set(path, loading);
    try {
      if (path.endsWith(".json")) loading.exports = JSON.parse(textOf(path));
      else {
        const { exports } = loading;
        (asCommonJs(path) ?? leaveLane()).call(exports, exports, fakeRequire, loading, path, folderOf(path));
      }
    } catch (error) {
      this.#required.delete(path);
      throw error;
    }
    return loading;
  }

  #builtinModule(name: string): Module {
    const exports = this.#builtin(name) as Record<string, unknown>;
    const names = exportNamesOf(name.replace(/^node:/, ""));
    const standIn: SyntheticModule = new SyntheticModule(["default", ...names], () => {
      standIn.setExport("default", exports);
      for (const each of names)
        standIn.setExport(
          each,
          Object.hasOwn(exports, each) || (name.endsWith("process") && MADE_ON_USE.includes(each))
            ? exports[each]
            : LACKING,
        );
    });
    return standIn;
  }

  /** Which names a CommonJS file exports to a module is Node's to work out, so that leaves the lane. */
  #moduleAt(path: string): Module {
    if (path.endsWith(".json") || asCommonJs(path)) leaveLane();
    const made = new SourceTextModule(textOf(path), {
      identifier: path,
      initializeImportMeta: (meta) =>
        Object.assign(Object.defineProperties(meta, META_TRAPS), {
          url: urlOf(path),
          filename: path,
          dirname: dirname(path),
        }),
      importModuleDynamically: (name) =>
        isBuiltin(name) ? this.#evaluated(this.#builtinModule(name)) : leaveLane(),
    });
    this.#imported.set(path, made);
    return made;
  }

  async #evaluated(root: Module): Promise<Module> {
    await root.link((name, { identifier }) => {
      if (isBuiltin(name)) return this.#builtinModule(name);
      const path = importedFrom(identifier)(name);
      return this.#imported.get(path) ?? this.#moduleAt(path);
    });
    await root.evaluate();
    return root;
  }
}
