// This finds what one ES module, in TypeScript or JavaScript, declares, imports, exports and mentions.
import type { Node } from "oxc-parser";

/** This refers to a name in another module. `*` is all of that module. */
export interface Reference {
  readonly specifier: string;
  readonly name: string;
}

export interface Mention {
  readonly name: string;
  readonly start: number;
  /** It stands for a key too, as in `{ n }`. */
  readonly isShorthand: boolean;
  /** In a type such as `helpers.T`, this is the T. */
  readonly member?: { readonly name: string; readonly end: number };
}

export interface ModuleFacts {
  readonly statements: readonly Node[];
  readonly specifiers: readonly string[];
  /** This maps each name of its top level to its kind: const, class, type and so on. */
  readonly declared: ReadonlyMap<string, string>;
  readonly imports: ReadonlyMap<string, Reference>;
  /** Each export leads to a name of its own, or to another module's. */
  readonly exports: ReadonlyMap<string, string | Reference>;
  readonly exportsAllOf: readonly string[];
  readonly mentions: readonly Mention[];
  /** It binds these names, in any scope. */
  readonly bound: ReadonlySet<string>;
  /** These names are also a property's, as in `constructor(private n)`, so they cannot be changed. */
  readonly fixed: ReadonlySet<string>;
  readonly usesThis: boolean;
}

/** This stands for the name of a default export that has none. */
export const UNNAMED = "*default*";

const LABELS = ["key", "property", "label", "meta", "qualifier"];

const nameIn = (node: Node): string =>
  "name" in node ? (node.name as string) : (node as { value: string }).value;

function namesBoundBy(node: Node | null | undefined): string[] {
  if (!node) return [];
  if (node.type === "Identifier") return [node.name];
  const { declarations, id, elements, properties, left, argument, parameter, value } =
    node as unknown as Record<string, Node | undefined>;
  return [declarations ?? id ?? elements ?? properties ?? left ?? argument ?? parameter ?? value]
    .flat()
    .flatMap(namesBoundBy);
}

function childrenOf(node: Node): [key: string, child: Node][] {
  return Object.entries(node).flatMap(([key, value]) =>
    ([value].flat() as (Node | null)[]).flatMap((child): [string, Node][] =>
      typeof child?.type === "string" ? [[key, child]] : [],
    ),
  );
}

export function isLinking(node: Node): boolean {
  return (
    node.type === "ImportDeclaration" ||
    node.type === "ExportAllDeclaration" ||
    (node.type === "ExportNamedDeclaration" && !node.declaration)
  );
}

/** Lists the names that a statement of the top level declares. */
export function namesDeclaredBy(node: Node): string[] {
  const declaration = "declaration" in node ? node.declaration : node;
  const names =
    declaration && /Declaration$|^TSDeclareFunction$/.test(declaration.type) ? namesBoundBy(declaration) : [];
  return names.length === 0 && node.type === "ExportDefaultDeclaration" ? [UNNAMED] : names;
}

function usesIn(
  statements: readonly Node[],
  declared: Map<string, string>,
): Pick<ModuleFacts, "mentions" | "bound" | "fixed" | "usesThis"> {
  const uses = {
    mentions: [] as Mention[],
    bound: new Set<string>(),
    fixed: new Set<string>(),
    usesThis: false,
  };
  const shorthands = new Set<number>();
  const waiting = statements.filter((node) => !isLinking(node)).map((node) => ({ node, isTop: true }));
  for (const { node, isTop } of waiting) {
    const isAmbient = "declare" in node && node.declare;
    if (node.type === "ThisExpression") uses.usesThis ||= isTop;
    if (node.type === "Property" && node.shorthand) shorthands.add(node.start);
    if (node.type === "VariableDeclaration" && node.kind === "var" && isTop && !isAmbient)
      for (const name of namesBoundBy(node)) declared.set(name, "var");
    if (
      node.type === "TSParameterProperty" ||
      node.type === "TSEnumMember" ||
      (node.type === "ExportNamedDeclaration" && !isTop)
    )
      for (const name of namesBoundBy("declaration" in node ? node.declaration : node)) uses.fixed.add(name);
    for (const [key, child] of isAmbient && node.type !== "TSModuleDeclaration" ? [] : childrenOf(node)) {
      const isQualified = node.type === "TSQualifiedName";
      const isLabel =
        (isAmbient && key === "id") ||
        (LABELS.includes(key) && !("computed" in node && node.computed) && node.type !== "TSMappedType") ||
        (isQualified && key === "right");
      if (
        ["id", "params", "param"].includes(key) ||
        node.type === "TSTypeParameter" ||
        (node.type === "TSMappedType" && key === "key")
      )
        for (const name of namesBoundBy(child)) uses.bound.add(name);
      if (child.type === "Identifier" && !isLabel) {
        const member = isQualified ? { name: node.right.name, end: node.end } : undefined;
        uses.mentions.push({
          name: child.name,
          start: child.start,
          isShorthand: shorthands.has(child.start),
          member,
        });
      }
      waiting.push({ node: child, isTop: isTop && !/Function|^ClassBody$|^TSModuleBlock$/.test(node.type) });
    }
  }
  return uses;
}

export function factsOf(text: string, statements: readonly Node[]): ModuleFacts {
  const declared = new Map<string, string>();
  const imports = new Map<string, Reference>();
  const exports = new Map<string, string | Reference>();
  const [specifiers, exportsAllOf]: string[][] = [[], []];
  const declare = (node: Node | null): string[] => {
    const isDeclaration =
      node && /Declaration$|^TSDeclareFunction$/.test(node.type) && !("declare" in node && node.declare);
    const kind = /^TS(Interface|TypeAlias)/.test(node?.type ?? "")
      ? "type"
      : node && "kind" in node
        ? node.kind
        : "const";
    const names = isDeclaration ? namesBoundBy(node) : [];
    for (const name of names) if (kind !== "type" || !declared.has(name)) declared.set(name, kind);
    return names;
  };
  for (const node of statements) {
    const specifier = isLinking(node) && "source" in node && node.source ? nameIn(node.source) : undefined;
    if (specifier !== undefined) specifiers.push(specifier);
    if (node.type === "ImportDeclaration") {
      for (const each of node.specifiers) {
        const name =
          each.type === "ImportSpecifier"
            ? nameIn(each.imported)
            : each.type === "ImportDefaultSpecifier"
              ? "default"
              : "*";
        imports.set(each.local.name, { specifier: node.source.value, name });
      }
    } else if (node.type === "ExportAllDeclaration") {
      if (node.exported) exports.set(nameIn(node.exported), { specifier: node.source.value, name: "*" });
      else exportsAllOf.push(node.source.value);
    } else if (node.type === "ExportNamedDeclaration") {
      for (const name of declare(node.declaration)) exports.set(name, name);
      for (const { local, exported } of node.specifiers)
        exports.set(
          nameIn(exported),
          specifier === undefined ? nameIn(local) : { specifier, name: nameIn(local) },
        );
    } else if (node.type === "ExportDefaultDeclaration") {
      const { declaration } = node;
      // A name that is not assigned again can stand for the export.
      const alias =
        declaration.type === "Identifier" &&
        (imports.has(declaration.name) || /^(const|type)$/.test(declared.get(declaration.name) ?? "")) &&
        !text
          .slice(node.end)
          .match(/[\w$]+(?=\s*=[^=>])/g)
          ?.includes(declaration.name) &&
        declaration.name;
      const name = alias || (declare(declaration).at(0) ?? UNNAMED);
      if (name === UNNAMED) declared.set(name, "const");
      exports.set("default", name);
    } else declare(node);
  }
  return {
    statements,
    specifiers,
    declared,
    imports,
    exports,
    exportsAllOf,
    ...usesIn(statements, declared),
  };
}
