// These are the ways of speaking that only function problems have.
import { isNode } from "../../core/signature.ts";
import { hasRows, type Argument } from "./arguments.ts";

const r = String.raw;
type Meaning = (found: readonly string[], all: readonly Argument[]) => string | undefined;

const NAME = "`?([A-Za-z]\\w*)`?";
const NODES = "(?:(?:the|each|both|a|given|binary|linked|search|of|two|input)[ -])*`?(?:trees?|lists?|BST)`?";
const ORDER = r`in (?:[\w-]+ ){1,2}order`;

const listed = (some: readonly Argument[], suffix = ""): string | undefined =>
  some.map(({ name }) => `\`${name}${suffix}\``).join(" and ") || undefined;
const nodesIn = (all: readonly Argument[]): Argument[] =>
  all.filter(({ type }) => isNode(type) && type.depth === 0);
const only = (some: readonly Argument[]): Argument[] => (some.length === 1 ? [...some] : []);
const rule = (source: string, meaning: Meaning | string): [RegExp, Meaning] => [
  new RegExp(source, "gi"),
  typeof meaning === "string"
    ? (found) => meaning.replace(/\$(\d)/g, (_, at: string) => found[Number(at)] ?? "")
    : meaning,
];

/** Each is put in words that the table of phrases has. They are tried in this order. */
export const IDIOMS: readonly (readonly [RegExp, Meaning])[] = [
  rule(r`^(?:Note: )?This (?:question|problem) is (?:the same as|a harder|an easier).*`, ""),
  rule(
    r`(?:the )?(?:inputs?|test ?cases|tests) (?:is|are|will be) generated (?:such|so|in a way) that`,
    "It is guaranteed that",
  ),
  rule(r` ?\(?\b[01]-indexed\b\)?`, ""),
  rule(r`^The (?:given |input )?graph is generated such that it\b`, "The graph"),
  rule(r`\b(?:only (contains?|consists?)|is (consist)ing)\b`, "$1$2"),
  rule(
    r`(?:English )?letters \((?:lower|upper)-? ?case (?:and|or) (?:lower|upper)-? ?case\)`,
    "English letters",
  ),
  rule(r`(?:the |a )?(?:spaces?(?: characters?)? (\`' '\`)|space character)`, "`' '`"),
  rule(r`(?<=\b\d\`?)'s(?![\w'])|\ba list of `, ""),
  rule(r`\b(digits) 0-9\b|\b(?:the )?(?:characters|symbols) (?=\`')`, "$1"),
  rule(
    r`the sum of (?:the )?lengths of (?:all )?(?:the )?(?:strings in )?\`(\w+)(?:\[i\])?\``,
    ([, name], all) =>
      all.some((each) => each.name === name && hasRows(each)) ? `\`sum(${name}[i].length)\`` : undefined,
  ),
  rule(r`\`(\w+)\`,? (?:of|with) (?:an? )?(even|odd) length(?: \`\w+\`)?`, "`$1`, and `$1.length` is $2"),
  rule(
    r`(?:the graph (?:represented|formed|described) by )?\`?(\w+)\`? (?:represents?|forms?|is) a (?:valid )?tree`,
    ([, name], all) =>
      all.some((each) => each.name === name && each.shape === "tuples") ? "the graph is a tree" : undefined,
  ),
  rule(
    r`^All (?:the )?(?:values|elements|integers|numbers)(?: (?:of|in) the (?:array|list))?(?= are)`,
    (_, all) =>
      listed(only(all.filter(({ shape }) => shape !== "value")).filter(({ shape }) => shape === "list")),
  ),
  rule(r`\`?\w+\[\w\] ==? [[(][\w{}, ]+[\])]\`?`, ([whole], all) =>
    all.some(({ name, shape }) => shape === "tuples" && whole.replace("`", "").startsWith(`${name}[`))
      ? ""
      : undefined,
  ),
  rule(
    r`the (?:total )?number of (?:the )?nodes in (?:${NODES})?(?: ?\`(\w+)\`)?(?= is| will)`,
    ([, name], all) =>
      listed(
        nodesIn(all).filter((each) => !name || each.name === name),
        ".length",
      ),
  ),
  rule(r`^(\`\w+\.length\`) is (\`\w+\`)\.?$`, "$1 == $2"),
  rule(
    r`(?:values?|keys) (?:of|in) (?:the |each |all )*(?:nodes?(?: (?:in|of) ${NODES})?|${NODES})|nodes?(?:'s?)? values?(?: in ${NODES})?`,
    (_, all) => listed(nodesIn(all)),
  ),
  rule(
    r`(?:${NAME}|the (?:given )?tree) (?:is|represents)(?: guaranteed to be)? a (?:valid )?(?:binary search tree|BST)`,
    ([, name], all) =>
      listed(only(nodesIn(all).filter((each) => !name || each.name === name)))?.concat(
        " is strictly increasing",
      ),
  ),
  rule(r`\ba (?:valid )?(?:binary search tree(?: \(BST\))?|BST)`, (_, all) =>
    listed(only(nodesIn(all)))?.replace(/^/, "a strictly increasing "),
  ),
  rule(r`\bthe (?:linked )?list(?= is)`, (_, all) => listed(only(nodesIn(all)))),
  rule(r`\bbinary trees?\b`, (_, all) => (nodesIn(all).length > 0 ? "one" : undefined)),
  rule(r`\`\w+\` (?:is|are) sorted(?: (${ORDER}))? by (\`[^\`]+\`)(?: (${ORDER}))?`, "$2 is sorted $1$3"),
  rule(r`(?:the )?(?:given )?\b(\w+)(?= are (?:unique|distinct))`, ([, word], all) =>
    listed(all.filter(({ name, shape }) => name === word && shape === "tuples")),
  ),
  rule(r`^All (?:the )?(?:given )?strings(?= are| consist| contain)`, (_, all) =>
    listed(
      all.filter(
        (each) =>
          each.type.base === "string" &&
          each.shape !== "tuples" &&
          all.every(({ shape }) => shape !== "tuples"),
      ),
    ),
  ),
  rule(r`\b(?:the )?(?:matrix|grid|board)(?= (?:is|are|contains|consists) )`, (_, all) =>
    listed(only(all.filter(hasRows))),
  ),
];

const LENGTH = "(?:length|size)";
const NAMES = r`(\`\w+\`(?:(?:,| and|, and) \`\w+\`)*)`;

/** The legend gives sizes in these ways. A phrase's groups are the arrays and then their size, or the other way round. */
export const SIZES = {
  length: new RegExp(
    r`${NAMES},? (?:(?:both |each |all )?(?:of|with|having) (?:the |a |an )?(?:same |equal )?${LENGTH} (?:of )?|(?:of|with|containing|consisting of) )\`([\w *+-]+)\``,
    "g",
  ),
  sameBefore: new RegExp(r`(?:of|with) (?:the )?(?:same|equal) ${LENGTH},? ${NAMES}`, "g"),
  same: new RegExp(
    r`${NAMES},? (?:both |each |all )?(?:of|with|having|that have) (?:the )?(?:same|equal) ${LENGTH}s?`,
    "g",
  ),
  matrixAfter: /`(\w+) ?[x×*] ?(\w+)`(?: [\w-]+){0,4}? (`\w+`(?: and `\w+`)?)/g,
  matrixBefore:
    /(`\w+`(?: and `\w+`)?),? (?:both |each )?(?:of|with) (?:size|dimensions?) `(\w+) ?[x×*] ?(\w+)`/g,
};

/** Copied text has no code. These are where it has names and sizes. */
export const UNMARKED = {
  name: /(?<=\b(?:arrays?|strings?|integers|matrix|grid|board|length|and) )\w+\b(?![[.]\w)/g,
  size: /\b(?:[b-z]|\d+) x (?:[b-z]|\d+)\b|(?<=\b(?:length|size|of|is) )[b-z](?: [-+] 1)?\b(?![[.]\w|['_])/g,
};
/** These say nothing new of a tree. */
export const OF_A_TREE =
  / (?:in|of) the tree\b| \(i\.e\.,? an? (?:connected|undirected)[^)]*\)|(?<=and) exactly `n - 1`/g;
/** The legend's words for a matrix tell that its rows have one length. */
export const MATRIX = /\b(?:matrix|matrices|grid|board|rectangular)\b/i;
/** A sentence of the legend that brings in the arguments is what other statements have under "Input". */
export const INTRODUCES = /\bgiven\b|^(?:there (?:is|are|exists?)|you (?:also )?have)\b/i;
/** Any other sentence of the legend tells of the input only in these words. */
export const STATES =
  /\b(?:is|are|be) (?:all |already |also |initially |pairwise )?(?:sorted|distinct|unique|a permutation)\b/i;
/** From here on, a sentence speaks of the task. */
export const TASK =
  /\b(?:return|find|determine|write|implement|compute|calculate|count the|check|your (?:task|goal)|you (?:want|need|must|can|have to|are (?:allowed|asked|tasked))|called|considered|defined?|said|if|when|whether|such that|returned|answer|until|example)\b|, (?:(?:re)?construct|sort|replace|convert|decompose|merge|remove|reverse|split|modify|design|generate|apply)\b/i;
/** The table of phrases passes these over, since in a number or on a line they say nothing. In a string, they do. */
export const OF_STRINGS = /\bleading\b|\btrailing\b|\bseparated\b|\bwithout spaces\b/i;
/** A sentence that names no argument is about one only with these. */
export const STRUCTURE =
  /\b(?:graph|tree|array|list|string|matrix|grid|edges?|roads?|values?|elements?|rows?|columns?|integers|nodes?)\b/i;
/** With these, a sentence is about the characters of a string. */
export const CHARACTERS = /\b(?:characters?|letters?|digits?)\b/i;
