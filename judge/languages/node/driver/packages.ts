import { DRIVER } from "../../../program/abilities/driver.ts";
// LeetCode gives these packages to a function in TypeScript or JavaScript, both as globals and by their names.
import { readText } from "../../../store/files.ts";
import { assetPath } from "../../../store/package-files.ts";

/** Each package of datastructures-js has these classes. */
const STRUCTURES: Readonly<Record<string, readonly string[]>> = {
  "binary-search-tree": ["AvlTree", "AvlTreeNode", "BinarySearchTree", "BinarySearchTreeNode"],
  deque: ["Deque"],
  graph: ["DirectedGraph", "Graph"],
  heap: ["Heap", "MaxHeap", "MinHeap"],
  "linked-list": ["DoublyLinkedList", "DoublyLinkedListNode", "LinkedList", "LinkedListNode"],
  "priority-queue": ["MaxPriorityQueue", "MinPriorityQueue", "PriorityQueue"],
  queue: ["Queue"],
  set: ["EnhancedSet"],
  stack: ["Stack"],
  trie: ["Trie", "TrieNode"],
};

/** This maps a package's name to the bundles in dist/packages/ that it is made of. */
const PACKAGES = new Map<string, readonly string[]>([
  ["lodash", ["lodash"]],
  ["datastructures-js", Object.keys(STRUCTURES)],
  ...Object.keys(STRUCTURES).map((name) => [`@datastructures-js/${name}`, [name]] as const),
]);

/** A bare _ is far more often an unused parameter, so only these uses count. */
const USES_LODASH = /(?<![\w$.])_\s*[.([]|=\s*_\s*(;|$)|\b(global|globalThis)\._\b/m;

export function isProvidedPackage(specifier: string): boolean {
  return PACKAGES.has(specifier);
}

/** Gives an expression whose value is what the bundle exports. */
function exportsOf(bundle: string): string {
  const code = readText(assetPath(`packages/${bundle}.js`));
  return `((module, exports = module.exports) => {\n${code}\nreturn module.exports;\n})({ exports: {}, require: process.getBuiltinModule })`;
}

/** Gives code that defines the globals which a source may mean. `declared` are the names of its own top level. */
export function globalsFor(sources: readonly { text: string; declared: readonly string[] }[]): string {
  const isUsed = (name: string, sign = new RegExp(String.raw`\b${name}\b`)): boolean =>
    sources.some(({ text, declared }) => !declared.includes(name) && sign.test(text));
  return [
    ...Object.keys(STRUCTURES)
      .filter((bundle) => STRUCTURES[bundle].some((name) => isUsed(name)))
      .map((bundle) => `Object.assign(globalThis, ${exportsOf(bundle)});\n`),
    isUsed("_", USES_LODASH) ? `globalThis._ = ${exportsOf("lodash")};\n` : "",
  ].join("");
}

/** Gives the files that install each of these packages, if the judge provides it. */
export function packageFiles(specifiers: readonly string[]): Record<string, string> {
  const files: Record<string, string> = {};
  for (const [name, bundles] of PACKAGES) {
    if (!specifiers.includes(name)) continue;
    const main = `${DRIVER}-package.cjs`;
    const names = bundles.map((bundle) => readText(assetPath(`packages/${bundle}.names`)).trim());
    files[`node_modules/${name}/package.json`] = JSON.stringify({ main });
    // Node finds the names that an ES module may import by reading the last line.
    files[`node_modules/${name}/${main}`] =
      `module.exports = Object.assign(${bundles.map(exportsOf).join(", ")});\n0 && (module.exports = { ${names.join(", ")} });\n`;
  }
  return files;
}

const CLASS_TYPES = Object.values(STRUCTURES)
  .flat()
  .map(
    (name) =>
      `class ${name}<T = any, U = any> { [member: string]: any; static [member: string]: any; constructor(...values: any[]) }`,
  );

/** TypeScript looks at a module's pattern only where no such package is installed. */
export const PACKAGE_TYPES = [
  ...CLASS_TYPES.map((type) => `declare ${type}`),
  "declare const _: any;",
  'declare module "lodash*";',
  ...["@datastructures-js/*", "datastructures-js*"].map(
    (pattern) => `declare module "${pattern}" {\n${CLASS_TYPES.join("\n")}\n}`,
  ),
].join("\n");
