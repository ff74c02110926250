// LaTeX cut into tokens as TeX cuts it, less its comments.
import type { Place } from "../../core/errors.ts";
import type { Source } from "../nodes.ts";

export interface Token {
  /** A gap is a blank line. Code and a listing are verbatim text, in a line and as a block. */
  readonly kind: "command" | "sign" | "text" | "space" | "gap" | "code" | "listing";
  /** A command's text is its name. */
  readonly text: string;
  /** It is set where space followed a command's name. */
  readonly isSpaced?: boolean;
  readonly place: Place;
}

const REST_OF_LINE = String.raw`(?:\n[ \t]*(?=[^ \t\n]))?`;
const LETTER = String.raw`[^\\{}$&~#[\]*% \t\n]`;
const TOKEN = new RegExp(
  [
    String.raw`(?<=\\(?:url|href)\{)(?<url>[^{}\n]+)`,
    String.raw`%.*${REST_OF_LINE}`,
    String.raw`\\begin\{(?<environment>verbatim|Verbatim|lstlisting|minted|comment)\*?\}(?:\[.*\])?(?:(?<=minted\}|\])\{\w*\})?[ \t]*\n?(?<listing>[^]*?)(?:\\end\{\k<environment>\*?\}|$)`,
    String.raw`\\(?:verb\*?|lstinline)(?<edge>[^a-z\s{[])(?<code>.{0,500}?)\k<edge>`,
    String.raw`\{\{ *(?<samples>samples) *\}\}`,
    String.raw`\\(?<word>[A-Za-z]+)(?<after>[ \t]*${REST_OF_LINE})|\\(?<symbol>[^]?)`,
    String.raw`(?<space>[ \t\n]+)`,
    String.raw`(?<sign>#[1-9#]|[{}$&~#[\]*])`,
    String.raw`(?<text>${LETTER}+(?: ${LETTER}+){0,100})`,
  ].join("|"),
  "g",
);

function partsOf(groups: Record<string, string | undefined>): Omit<Token, "place"> | undefined {
  const { url, environment, listing, code, samples, word, after, symbol, space, sign, text } = groups;
  if (url !== undefined) return { kind: "text", text: url.replace(/\\(?=[%#&_])/g, "") };
  if (text !== undefined) return { kind: "text", text };
  if (space !== undefined) return { kind: /\n[^]*\n/.test(space) ? "gap" : "space", text: space };
  if (sign !== undefined) return { kind: "sign", text: sign };
  if (word !== undefined) return { kind: "command", text: word, isSpaced: after !== "" };
  if (symbol !== undefined) return { kind: "command", text: symbol.trim() || " " };
  if (samples !== undefined) return { kind: "command", text: "remainingsamples" };
  if (code !== undefined) return { kind: "code", text: code };
  return listing === undefined || environment === "comment" ? undefined : { kind: "listing", text: listing };
}

export function tokensOf({ text, placeOf }: Source): Token[] {
  const tokens: Token[] = [];
  let line = 1;
  let place = placeOf(line);
  for (const match of text.matchAll(TOKEN)) {
    const parts = partsOf(match.groups!);
    if (parts) tokens.push({ ...parts, place });
    if (match[0].includes("\n")) place = placeOf((line += match[0].split("\n").length - 1));
  }
  return tokens;
}

export const isSign = (token: Token | undefined, sign: string): boolean =>
  token?.kind === "sign" && token.text === sign;

export const isCommand = (token: Token | undefined, name: string): boolean =>
  token?.kind === "command" && token.text === name;

/** Gives the LaTeX that the tokens stand for. */
export function texOf(tokens: readonly Token[]): string {
  return tokens
    .map(({ kind, text, isSpaced }, at) => {
      if (kind === "code" || kind === "listing")
        return `\\texttt{${text.replace(/[{}$&#_%]/g, "\\$&").replace(/\\(?![{}$&#_%])/g, "\\textbackslash{}")}}`;
      if (kind !== "command") return text;
      const wouldJoin =
        /^[a-z]/i.test(text) && tokens[at + 1]?.kind === "text" && /^[a-z]/i.test(tokens[at + 1].text);
      return `\\${text}${isSpaced || wouldJoin ? " " : ""}`;
    })
    .join("");
}
