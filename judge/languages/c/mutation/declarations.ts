// Mistakes in types and sizes must be known to the compiler, so each needs a build of its own.
import { replace, type Mutation, type TextSpan } from "../../../mutation/operators.ts";
import { ancestry, type SyntaxNode } from "../../../mutation/tree.ts";

/**
 * A type is narrowed all through a file, with its formats and literals, since one narrow variable among wide ones would
 * seldom compile.
 */
const NARROWINGS: readonly {
  summary: string;
  type: RegExp;
  to: string;
  others: readonly [RegExp, string][];
}[] = [
  {
    summary: "long long → int",
    type: /\blong\s+long(\s+int)?\b|\b(std::)?(int64_t|__int64)\b/g,
    to: "int",
    others: [
      [/(%\d*)(ll|I64|L)([diu])/g, "$1$3"],
      [/\b(\d+u?)ll\b/gi, "$1"],
    ],
  },
  {
    summary: "double → float",
    type: /\b(long\s+)?double\b/g,
    to: "float",
    others: [[/(%[\d.]*)[lL]([feg])/g, "$1$2"]],
  },
];

/** `code` is the source without its comments and directives. */
export function narrowerTypes(source: string, code: string): Mutation[] {
  return NARROWINGS.flatMap(({ summary, type, to, others }) => {
    const aliases = source.matchAll(
      new RegExp(`(?<=#\\s*define\\s+(\\w+)\\s+(?:unsigned\\s+)?)(?:${type.source})`, "g"),
    );
    const used = [...aliases].find(([, name]) => new RegExp(`\\b${name}\\b`).test(code));
    if (!used && code.search(type) < 0) return [];
    const narrow = others.reduce((text, [from, into]) => text.replace(from, into), source.replace(type, to));
    const start = source.split("").findIndex((unit, at) => unit !== narrow[at]);
    return [{ ...replace({ start, end: source.length }, narrow.slice(start), "narrow-type"), summary }];
  });
}

function lineRound(source: string, { start, end }: TextSpan): TextSpan {
  return { start: source.lastIndexOf("\n", start) + 1, end: end + source.slice(end).search(/$/m) };
}

/** A size, an infinity or a modulus is made a tenth as large, and a small constant one less. */
function smaller(source: string, span: TextSpan, context: TextSpan): Mutation[] {
  const literal = source.slice(span.start, span.end).replaceAll("'", "");
  const [, digits, suffix] = /^(0x[\da-f]+|[1-9]\d*)([ul]*)$/i.exec(literal) ?? [];
  const [, mantissa, exponent] = /^([\d.]+)e(-?\d+)$/i.exec(literal) ?? [];
  if (mantissa)
    return [
      replace(
        span,
        `${mantissa}e${Number(exponent) > 0 ? Number(exponent) - 1 : -2}`,
        "smaller-constant",
        context,
      ),
    ];
  if (!digits) return [];
  const value = BigInt(digits);
  return [
    value >= 100n
      ? replace(span, `${value / 10n}${suffix}`, "smaller-constant", context)
      : replace(span, `${value - 1n}${suffix}`, "constant", context),
  ];
}

/** Makes smaller the numbers that macros stand for, and those in declarations. */
export function smallerConstants(
  source: string,
  defined: readonly TextSpan[],
  numbers: readonly SyntaxNode[],
): Mutation[] {
  const declared = numbers.flatMap((node) => {
    const declarator = ancestry(node).find(({ name }) => /^(Array|Init)Declarator$/.test(name));
    // The 5 of N + 5 is only slack.
    const isSlack = /\+\s*$/.test(source.slice(declarator?.start, node.start));
    return declarator && !declarator.hasError && !isSlack ? smaller(source, node, declarator) : [];
  });
  return [...defined.flatMap((span) => smaller(source, span, lineRound(source, span))), ...declared];
}
