// This decides what each top-level name of some ES modules is called, once they share one scope.
import { stemOf } from "../../../store/paths.ts";
import { COMMONJS_NAMES } from "../build/scan.ts";
import { UNNAMED, type ModuleFacts, type Reference } from "./module-facts.ts";

export interface EsModule extends ModuleFacts {
  readonly path: string;
  readonly text: string;
  /** This is false where only its types are imported. TypeScript then never runs it. */
  readonly isRun: boolean;
  /** This maps each specifier to another module, or to the name of one that stays outside, as Node's own do. */
  readonly targets: Map<string, EsModule | string>;
}

/** A binding is one variable, function or type. */
export interface Binding {
  readonly owner: EsModule | string;
  /** Its owner knows it by this name. `*` is the owner's namespace. */
  readonly name: string;
  /** It has this name in the file that is made. */
  called?: string;
}

/** These modules cannot share a scope. The message says why. */
export class Unlinkable extends Error {}

export class Links {
  /** This says, for each module, what its top-level names stand for. */
  readonly scopes = new Map<EsModule, Map<string, Binding>>();
  readonly #bindings = new Map<EsModule | string, Map<string, Binding>>();

  /** The first module has first claim on its names. `mainDefault` is the name for its default export. */
  constructor(esModules: readonly EsModule[], mainDefault?: string) {
    for (const esModule of esModules) {
      const scope = new Map(
        [...esModule.declared.keys()].map((name) => [name, this.#binding(esModule, name)]),
      );
      for (const [local, reference] of esModule.imports) {
        const binding = this.#follow(esModule, reference, new Set());
        if (binding) scope.set(local, binding);
      }
      this.scopes.set(esModule, scope);
    }
    this.#name(esModules, mainDefault);
  }

  get all(): Binding[] {
    return [...this.#bindings.values()].flatMap((own) => [...own.values()]);
  }

  #binding(owner: EsModule | string, name: string): Binding {
    const own = this.#bindings.get(owner) ?? new Map<string, Binding>();
    const binding = own.get(name) ?? { owner, name };
    this.#bindings.set(owner, own.set(name, binding));
    return binding;
  }

  #follow({ targets }: EsModule, { specifier, name }: Reference, seen: Set<unknown>): Binding | undefined {
    const target = targets.get(specifier);
    if (target === undefined) return undefined;
    return typeof target === "string" || name === "*"
      ? this.#binding(target, name)
      : this.exported(target, name, seen);
  }

  exported(esModule: EsModule, name: string, seen = new Set<unknown>()): Binding | undefined {
    const key = `${name} ${esModule.path}`;
    if (seen.has(key)) return undefined;
    seen.add(key);
    const own = esModule.exports.get(name);
    const reference = typeof own === "string" ? esModule.imports.get(own) : own;
    if (reference) return this.#follow(esModule, reference, seen);
    if (typeof own === "string") return this.#binding(esModule, own);
    for (const specifier of name === "default" ? [] : esModule.exportsAllOf) {
      const found = this.#follow(esModule, { specifier, name }, seen);
      if (found) return found;
    }
    return undefined;
  }

  /** Lists what a module's namespace holds. */
  membersOf(esModule: EsModule): [string, Binding][] {
    const sources = new Set([esModule]);
    for (const { exportsAllOf, targets } of sources)
      for (const target of exportsAllOf.map((specifier) => targets.get(specifier)))
        if (typeof target === "object") sources.add(target);
    const names = new Set([...sources].flatMap(({ exports }) => [...exports.keys()]));
    return [...names].sort().flatMap((name): [string, Binding][] => {
      const binding = this.exported(esModule, name);
      return binding ? [[name, binding]] : [];
    });
  }

  /**
   * A module's name is changed wherever it stands in that module, in inner scopes too, which needs no knowledge of
   * them. So a name is free unless some module means a global by it, or has an inner one that would hide the binding.
   */
  #name(esModules: readonly EsModule[], mainDefault: string | undefined): void {
    const ownGlobals = esModules.flatMap(
      ({ text }) => text.match(/(?<=\bglobal(?:This)?(?: as any\))?\.)[\w$]+/g) ?? [],
    );
    const taken = new Set([...COMMONJS_NAMES, ...ownGlobals]);
    const views = [...this.scopes].map(([esModule, scope]) => ({
      esModule,
      scope,
      used: new Set(scope.values()),
      mentioned: new Set(esModule.mentions.map(({ name }) => name)),
    }));
    const isFree = (name: string, binding: Binding): boolean =>
      !taken.has(name) &&
      views.every(
        ({ esModule, scope, used, mentioned }) =>
          scope.has(name) ||
          !mentioned.has(name) ||
          (esModule.bound.has(name) && !used.has(binding) && !(name in globalThis)),
      );
    const call = (binding: Binding, wanted: string): void => {
      for (let number = 1; binding.called === undefined; number++) {
        const name = number === 1 ? wanted : `${wanted}_${number}`;
        if (isFree(name, binding)) taken.add((binding.called = name));
      }
    };
    const main =
      mainDefault &&
      (this.exported(esModules[0], mainDefault) ??
        (esModules[0].declared.has(mainDefault) ? undefined : this.exported(esModules[0], "default")));
    if (main) call(main, mainDefault);
    // The name that it is declared by is preferred to one that it is imported by, since a class or a function knows its
    // name.
    for (const isOwn of [true, false])
      for (const { esModule, scope } of views)
        for (const [local, binding] of scope)
          if (local !== UNNAMED && esModule.declared.has(local) === isOwn) call(binding, local);
    // What is left is reached only through a namespace. To list the members of that may bring more to light.
    for (let unnamed; (unnamed = this.#withMembers().filter(({ called }) => !called)).length > 0;)
      for (const binding of unnamed) {
        const { owner } = binding;
        call(
          binding,
          `${stemOf(typeof owner === "string" ? owner : owner.path).replace(/^\d|\W/g, "_")}_export`,
        );
      }
    const readsNames = esModules.some(({ text }) => /(?<!\bthis)\.name\b/.test(text));
    for (const { esModule, scope } of views)
      for (const [name, { called }] of scope) {
        const isSeen =
          esModule.fixed.has(name) ||
          (readsNames && esModule.declared.get(name) === "const" && name !== UNNAMED);
        if (called !== name && isSeen)
          throw new Unlinkable(`${name} would need another name there, which the program could tell`);
      }
  }

  #withMembers(): Binding[] {
    for (const { owner, name } of this.all)
      if (name === "*" && typeof owner === "object") this.membersOf(owner);
    return this.all;
  }
}
