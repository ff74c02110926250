// The lint rules that are particular to this project. docs/contributing/architecture.md gives their reasons.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";

const JUDGE = join(import.meta.dirname, "../judge");

const ROWS = [
  ["core"],
  ["input", "verdict", "stats", "mutation", "coverage", "similarity", "store"],
  ["problem", "exec", "statement"],
  ["program"],
  ["languages"],
  ["grade"],
  ["suite"],
  ["search"],
  ["workflows", "exchange"],
  ["report"],
  ["cli", "index.ts"],
];

const rowOf = (folder) => ROWS.findIndex((row) => row.includes(folder));

/** Both paths start at judge/. */
function objectionTo(importer, imported) {
  const [from, to] = [importer, imported].map((path) => path.split("/")[0]);
  if (from === to || imported === "../package.json") return undefined;
  if (from === "kit")
    return to === "core" ? undefined : "The kit goes into users' programs: import only from core/.";
  if (rowOf(to) < 0 || rowOf(to) >= rowOf(from)) return "Import only from lower rows.";
  // An import of a package turns LaTeX into Markdown, and needs nothing else of the reader.
  if (to === "statement" && imported !== "statement/index.ts" && imported !== "statement/document/latex.ts")
    return "Import only statement/index.ts, which is a bundle of its own.";
  return to === "languages" && imported !== "languages/index.ts"
    ? "Import only languages/index.ts, and ask a `Language` for the rest."
    : undefined;
}

const layers = {
  create(context) {
    const check = ({ source }) => {
      if (!source?.value?.startsWith(".")) return;
      const imported = resolve(dirname(context.filename), source.value);
      const message = objectionTo(relative(JUDGE, context.filename), relative(JUDGE, imported));
      if (message) context.report({ node: source, message });
    };
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportNamedDeclaration: check,
      ExportAllDeclaration: check,
    };
  },
};

const IDS = new Set(
  readdirSync(join(JUDGE, "languages"), { recursive: true, encoding: "utf8" })
    .map((file) =>
      /^[^/]+\/index\.ts$/.test(file) ? readFileSync(join(JUDGE, "languages", file), "utf8") : "",
    )
    .flatMap((text) => Array.from(text.matchAll(/\bid: "([^"]+)"/g), ([, id]) => id)),
);

const isId = (node) => node?.type === "Literal" && IDS.has(node.value);
const isKeyedById = ({ key, computed }) => isId(key) || (!computed && IDS.has(key?.name));
const isIdOfLanguage = ({ type, object, property }) =>
  type === "MemberExpression" && property.name === "id" && (object.property ?? object).name === "language";

const noLanguageId = {
  create(context) {
    const message = "Do not go by a language's id. Give `Language` an ability, and ask for that.";
    const refusing = (isRefused) => (node) => isRefused(node) && context.report({ node, message });
    return {
      BinaryExpression: refusing(({ left, right }) => isId(left) || isId(right)),
      SwitchCase: refusing(({ test }) => isId(test)),
      ArrayExpression: refusing(({ elements }) => elements.some(isId)),
      // One key may only happen to be a language's, as an option called typescript is.
      ObjectExpression: refusing(({ properties }) => properties.filter(isKeyedById).length > 1),
      MemberExpression: refusing(({ computed, property }) => computed && isIdOfLanguage(property)),
      CallExpression: refusing((call) => call.callee.property && call.arguments.some(isId)),
    };
  },
};

export default { meta: { name: "judge" }, rules: { layers, "no-language-id": noLanguageId } };
