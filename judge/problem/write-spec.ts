import { isDeepStrictEqual } from "node:util";
import { Document, isCollection, isMap, isScalar, isSeq, Scalar, visit, type ScalarTag } from "yaml";
import { JudgeError } from "../core/errors.ts";
import { guardSamples } from "./sample-guard.ts";
import { YamlFile } from "./yaml-file.ts";

/** The first line of every spec that the judge writes. Editors take their completion from it. */
export const SCHEMA_COMMENT = "# yaml-language-server: $schema=../../.judge/problem.schema.json\n";
export const CONTEST_SCHEMA_COMMENT = SCHEMA_COMMENT.replace("problem", "contest");

/** YAML 1.1 takes these for line breaks, or refuses them. */
const ESCAPED = /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g;
/** What PyYAML reads as something else, beyond the types of YAML 1.1 that the library knows. */
const NOT_PLAIN = /^(=|<<)$|[\t?]|^:/;

/** In YAML 1.1 a number with an exponent needs a point. */
const EXPONENT: ScalarTag = {
  tag: "tag:yaml.org,2002:float",
  default: true,
  identify: (value) => typeof value === "number" && /^-?\de/.test(String(value)),
  test: /^-?\d\.0e[-+]\d+$/,
  resolve: Number,
  stringify: ({ value }) => String(value).replace("e", ".0e"),
};

/** Writes out those signs, as it is done between double quotes. */
export function escaped(text: string): string {
  return text.replace(ESCAPED, (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

function needsQuotes(text: string, mayBeBlock: boolean): boolean {
  if (text.search(ESCAPED) >= 0) return true;
  // A block of nothing but spaces and line breaks loses its spaces.
  return text.includes("\n") ? !mayBeBlock || text.trim() === "" : NOT_PLAIN.test(text);
}

/** YAML as people write a spec: texts after a |, and short collections on one line. Versions 1.1 and 1.2 read it alike. */
export function yamlText(data: object): string {
  const document = new Document(data, {
    aliasDuplicateObjects: false,
    compat: "yaml-1.1",
    customTags: (tags) => [EXPONENT, ...tags],
  });
  // A package may have hundreds of groups.
  const groups = document.get("generated");
  for (const group of isSeq(groups) ? groups.items : []) if (isMap(group)) group.flow = true;
  const sentences = document.get("unread");
  visit(document, {
    Seq(_key, list) {
      list.flow = list !== sentences && list.items.every((item) => isScalar(item));
    },
    Scalar(key, scalar, above) {
      const mayBeBlock = key === "value" && !above.some((node) => isCollection(node) && node.flow);
      if (typeof scalar.value === "string" && needsQuotes(scalar.value, mayBeBlock))
        scalar.type = Scalar.QUOTE_DOUBLE;
    },
  });
  return escaped(
    document.toString({
      blockQuote: "literal",
      lineWidth: 0,
      flowCollectionPadding: false,
      doubleQuotedAsJSON: true,
    }),
  );
}

/** Whether a spec gives back exactly these samples. YAML has many ways to change a text unnoticed. */
export function keepsSamples(spec: string, samples: readonly object[]): boolean {
  try {
    const file = new YamlFile(spec, "problem.yaml");
    guardSamples(file);
    return isDeepStrictEqual((file.data() as { samples?: unknown }).samples ?? [], samples);
  } catch (error) {
    if (error instanceof JudgeError) return false;
    throw error;
  }
}

/** Gives a time limit as problem.yaml has it, with nothing rounded. */
export function limitText(ms: number): string {
  return ms % 1000 === 0 ? `${ms / 1000}s` : `${ms}ms`;
}
