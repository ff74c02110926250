// Markdown as people write it, with its HTML and its front matter turned into plain Markdown.
import { roleOf } from "../sections/roles.ts";
import { blocksOfHtml } from "./html.ts";
import { escapeText, formula, safeUrl } from "./write.ts";

const FRONT_MATTER = /^---\n((?:\w.*\n|[ -] .*\n|\n){1,200}?)---\n/;
const BLOCK_TAG = "p|div|h[1-6]|ul|ol|dl|center|blockquote|details|section|figure";
const INLINE_TAG = "code|tt|kbd|samp|var|sub|sup|b|strong|i|em|a";
const PIECES = new RegExp(
  [
    String.raw`^[ >]{0,12}(?:[-*] )?(?<fence>\x60{3,}(?=[^\x60\n]*$)|~{3,})[^]*?(?:\n[ >]{0,14}\k<fence>[\x60~]* *$|(?![^]))`,
    String.raw`(?<=\n\n)(?: {4}|\t)(?![ \t]*(?:[-*+]|\d+\.) )[^<\n]*$`,
    String.raw`(?<!\x60)(?<ticks>\x60{1,2})(?!\x60).{1,500}?(?<!\x60)\k<ticks>(?!\x60)`,
    String.raw`\${3}(?<triple>[^$]+)\${3}|\$\$(?<displayed>[^$]+)\$\$|\$\x60(?<quoted>[^\x60$]+)\x60\$`,
    String.raw`\$(?<inline>(?:[^$\\\n\x60]|\\.|\n(?!\n)){1,1000})\$`,
    String.raw`\\\((?<round>(?:[^\\\n]|\\[^()]){1,1000})\\\)|^\\\[(?<square>(?:[^\\]|\\[^[\]]){1,2000})\\\]$|\\.`,
    String.raw`(?<html><!--[^]*?(?:-->|(?![^]))|<(?<long>pre|table|script|style)\b[^]*?(?:</\k<long>>|(?![^]))|^</?(?:${BLOCK_TAG})\b[^]*?(?=\n\n|(?![^])))`,
    String.raw`(?<span>(?:\b\w{1,20}(?=<su[bp]>))?<(?<tag>${INLINE_TAG})(?: [^<>]{0,500})?>.{0,300}?</\k<tag>>(?:<(?<script>su[bp])>.{0,100}?</\k<script>>)?|<img [^<>]*>)`,
    String.raw`(?<br><br ?/?>)|(?<stray></?(?:${BLOCK_TAG}|span|font|u|small)(?: [^<>]{0,500})?>)|(?<angle><(?=[A-Za-z/!?])(?!https?:))`,
    String.raw`(?<link>\](?:\(|: )\s{0,9}<?)(?<url>[^\s()<>]{1,2000})`,
  ].join("|"),
  "gim",
);
/** Each piece of HTML takes a parser of its own, so past this many the rest stay as text. */
const MOST_PIECES = 5000;

function fromFrontMatter(_: string, keys: string): string {
  const valueOf = (key: string): string | undefined =>
    new RegExp(`^(?:${key}): *["']?(.{1,200}?)["']? *$`, "im").exec(keys)?.[1];
  const withUnit = (value: string, unit: string): string =>
    escapeText(/\d$/.test(value) ? `${value} ${unit}` : value);
  const [title, time, memory] = ["title|name", "time[-_ ]?limit", "memory(?:[-_ ]?limit)?"].map(valueOf);
  return [
    title && `# ${escapeText(title)}\n\n`,
    time && `Time limit: ${withUnit(time, Number(time) >= 100 ? "ms" : "s")}\n\n`,
    memory && `Memory limit: ${withUnit(memory, "MB")}\n\n`,
  ].join("");
}

export function plainMarkdown(source: string): string {
  let pieces = 0;
  const spaced = source.replace(/^(#{2,6})(\p{L}.{0,30})$/gmu, (line, marks, words) =>
    roleOf(words) ? `${marks} ${words}` : line,
  );
  const text = spaced.replace(FRONT_MATTER, fromFrontMatter).replace(PIECES, (whole: string, ...rest) => {
    const { triple, displayed, quoted, inline, round, square, html, span, br, stray, angle, link, url } =
      rest.at(-1);
    if (displayed ?? square) return formula(displayed ?? square, true);
    // Between two prices there is no formula.
    if (inline && /^\d.*\s$/.test(inline) && !/[<\\\]]/.test(inline)) return `\\$${inline}\\$`;
    if (triple ?? quoted ?? inline ?? round) return formula(triple ?? quoted ?? inline ?? round);
    if ((html ?? span) && ++pieces > MOST_PIECES) return escapeText(whole);
    if (html) return whole.startsWith("<!--") ? "" : `\n\n${blocksOfHtml(html).join("\n\n")}\n\n`;
    if (span) return blocksOfHtml(span).join(" ");
    // A line break is the one tag that stays, since a table's cell has no other way to hold one.
    if (br) return "<br>";
    if (link)
      return (link[1] === ":" && !/[:&]/.test(url)) || safeUrl(url) || url[0] === "#" ? whole : `\\${whole}`;
    return stray ? "" : angle ? "\\<" : whole;
  });
  return text.replace(/^\n+/, "");
}
