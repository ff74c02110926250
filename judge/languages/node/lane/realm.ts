// Trials share one JavaScript realm, since in another `instanceof` would fail on all that Node makes.
// So what a trial changes in it must be found, and put back.
import { runInNewContext } from "node:vm";
import { leaveLane, trap } from "./trial.ts";

interface Snapshot {
  readonly object: object;
  readonly keys: readonly PropertyKey[];
  readonly properties: readonly (PropertyDescriptor | undefined)[];
}

/** Every trial begins by putting its own values in these globals. */
const PER_TRIAL: readonly PropertyKey[] = ["process", "console", "setImmediate"];
/** These globals of Node's keep nothing waiting. */
const HARMLESS = [
  "global",
  "Buffer",
  "TextDecoder",
  "TextEncoder",
  "URL",
  "URLSearchParams",
  "performance",
].concat(["queueMicrotask", "structuredClone", "atob", "btoa"]);
const TIMERS = ["setTimeout", "setInterval", "clearImmediate"];

// A program may have replaced these too.
const { ownKeys, getOwnPropertyDescriptor, defineProperty, deleteProperty, isExtensible } = Reflect;
const { is, keys: enumerableKeys } = Object;

const snapshots: Snapshot[] = [];
const watched = new Set<unknown>();

/** Notes the object as it is now, for `restore`. */
export function watch<T extends object>(object: T): T {
  if (watched.has(object) || !isExtensible(object)) return object;
  watched.add(object);
  const keys = ownKeys(object);
  const isCompared = (key: PropertyKey): boolean =>
    (object as object) !== globalThis || !PER_TRIAL.includes(key);
  snapshots.push({
    object,
    keys,
    properties: keys.map((key) => (isCompared(key) ? getOwnPropertyDescriptor(object, key) : undefined)),
  });
  return object;
}

function isSame(now: PropertyDescriptor | undefined, then: PropertyDescriptor): boolean {
  return (
    now !== undefined && is(now.value, then.value) && now.get === then.get && now.writable === then.writable
  );
}

/** Puts back all that is watched, and says whether anything had been changed. It throws if that cannot be undone. */
export function restore(): boolean {
  let changed = false;
  let undone = true;
  for (let at = 0; at < snapshots.length; at++) {
    const { object, keys, properties } = snapshots[at];
    for (let index = 0; index < keys.length; index++) {
      const then = properties[index];
      if (!then || isSame(getOwnPropertyDescriptor(object, keys[index]), then)) continue;
      changed = true;
      undone &&= defineProperty(object, keys[index], { __proto__: null, ...then } as PropertyDescriptor);
    }
    undone &&= isExtensible(object);
    const present = ownKeys(object);
    if (present.length === keys.length) continue;
    changed = true;
    for (const key of present) if (!keys.includes(key)) undone &&= deleteProperty(object, key);
  }
  if (!undone) throw new Error("the realm cannot be restored");
  return changed;
}

/** Lists the built-in prototypes that no global leads to. */
function namelessPrototypes(): unknown[] {
  const iterators = [[], new Map(), new Set(), ""].map((iterable) => iterable[Symbol.iterator]());
  const prototypes = [...iterators, Uint8Array, function* () {}].map(
    (each) => Object.getPrototypeOf(each) as object,
  );
  return [...prototypes, Object.getPrototypeOf(prototypes[0])];
}

/** Takes from the globals all that the lane cannot follow, and notes the rest. Returns a quick way to drop new ones. */
export function prepareRealm(): () => void {
  const standard = runInNewContext("Object.getOwnPropertyNames(globalThis)") as string[];
  const kept = [
    ...standard.filter((name) => !["WebAssembly", "Atomics", "console"].includes(name)),
    ...HARMLESS,
  ];
  for (const name of Object.getOwnPropertyNames(globalThis)) {
    if (TIMERS.includes(name)) Reflect.set(globalThis, name, leaveLane);
    else if (!kept.includes(name) && !PER_TRIAL.includes(name) && name !== "clearTimeout") {
      // To replace one that is made on first use, newer Node would first make it, and run into the traps.
      deleteProperty(globalThis, name);
      defineProperty(globalThis, name, { ...trap(name), enumerable: false });
    }
  }
  // Some are made when they are first read, so this comes before the globals themselves are noted.
  const values = kept.map((name) => Reflect.get(globalThis, name) as unknown);
  for (const value of [...values, ...namelessPrototypes()]) {
    const prototype = (value as { prototype?: unknown } | undefined)?.prototype;
    for (const each of [value, prototype]) if (Object(each) === each) watch(each as object);
  }
  const known = new Set(ownKeys(globalThis));
  return () => {
    for (const name of enumerableKeys(globalThis)) if (!known.has(name)) deleteProperty(globalThis, name);
  };
}
