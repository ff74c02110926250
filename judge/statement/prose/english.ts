import { CHAIN, TERM } from "../formula/sentence.ts";
import { FORMULA, phrase, type Language } from "./language.ts";

const NUMERALS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");
const COUNT = String.raw`(?<count>${FORMULA}|\b(?:${NUMERALS.slice(1).join("|")})\b)`;
const TH = String.raw`(?: ?[-'’:^]? ?\{?(?:th|st|nd|rd)\b\}?)`;
const INDEX = String.raw`(?:${TERM}${TH}|\bith\b)`;
const ORDINAL = String.raw`(?:first|second|third|fourth|fifth|sixth|last|final|only|next|following|\d${TH})`;
const NEXT = "(?:next|following|subsequent|remaining|last|final)";
const HOLDS = String.raw`(?:will |should |each |also )*(?:contain(?:s|ing)?|consist(?:s|ing)?|ha(?:s|ve)|holds?|gives?|includes?|describ(?:es?|ing)|specif(?:y|ies)|provides?|with|starts?|begins?)\b`;
const TEST = String.raw`(?:test ?-?cases?|tests?|data ?sets?|cases?|scenarios?|instances?|sets? of (?:input|test) data|input (?:data )?sets?)\b`;
const ADJECTIVE = String.raw`(?:(?!(?:of|the|and|or|in|on|to|is|are|an?|with|for|that|which|where|lines?|each|by|as|at|from|contains?|follows?|numbers|integers|strings)\b)[a-z]+(?:-[a-z]+)*,? )`;
const INTEGER = "integers?(?: (?:numbers?|values?|coordinates?))?";
const NUMBER =
  "(?:numbers?(?! of)|values?(?! of)|reals?|floats?|decimals?|elements|coordinates(?! of)|indices)";
const WORD = "(?:strings?|words?|names?|tokens?|text|sentence)";
const CHARACTER = "(?:characters?|letters?|digits?|symbols?|chars?)";
const VALUE = String.raw`(?:${INTEGER}|${NUMBER}|${WORD}|${CHARACTER})\b`;
const NOUN = String.raw`(?:(?<integer>${INTEGER})|(?<number>${NUMBER})|(?<word>${WORD})|(?<character>${CHARACTER}))\b(?:(?<=s)(?<many>)|)(?!(?<=the [a-z]+ number) ${TERM} is)(?! (?:${VALUE}|after|places?|points?))`;
const AT_MOST = "(?:most|least|than|up to|to|between|exceed|exceeding)";
const UP_TO = "(?:at most|no more than|up to)";
const LIST = "(?:list|sequence|series|array|permutation|set)";

export const ENGLISH: Language = {
  numerals: Object.fromEntries(NUMERALS.map((word, value) => [word, value])),
  cues: [
    [
      "none",
      phrase`\b(?:one|each|\d)?,? ?(?:per|(?:on|in) (?:its|their) own|(?:on|in) (?:a )?(?:separate|new)|(?:on|in) the same) lines?\b`,
    ],
    ["none", phrase`\b(?:number of|blank|empty|straight) lines?\b`],
    [
      "again",
      phrase`(?:\beach|\bevery|${INDEX}) (?:one |line )?of (?:(?:these|those) (?:${NEXT} )?(?:${FORMULA} )?(?:lines|rows)|(?:these|those|them|which)(?= ${HOLDS}))`,
    ],
    ["again", phrase`\b(?:these|those) (?:${FORMULA} )?lines\b`],
    ["lines", phrase`\b${ORDINAL} (?<two>and) (?:the )?${ORDINAL} lines\b`],
    [
      "lines",
      phrase`(?:(?:\beach|${INDEX}) (?:one |line )?of )?(?:\bthe )?(?:\b(?:${NEXT}|first) )?(?<!${AT_MOST} )${COUNT} (?:(?:more|additional|further|other|input|non-empty|${NEXT}) )?(?:lines\b|rows(?=,? (?:follow|of|${HOLDS})))`,
    ],
    ["lines", phrase`\b${NEXT} ${COUNT} (?=${HOLDS})`],
    ["lines", phrase`(?<=(?:contains?|follows?|by|are|of) )(?<count>${TERM}) (?=pairs of)`],
    [
      "lines",
      phrase`\b(?:each (?:of the )?)?(?:${NEXT}|several|some|multiple|many|(?:sequence|series) of|${AT_MOST} ${FORMULA}) lines\b|\beach ${NEXT} line\b|\b(?:one|a) line (?:for each|per)\b`,
    ],
    [
      "again",
      phrase`(?:\beach|\bevery|${INDEX}|\bthis|\bthat|^the) (?:such |input )?(?:line\b|row(?= ${HOLDS}))|\bline ${TERM}(?= ${HOLDS})`,
    ],
    [
      "line",
      phrase`\b${ORDINAL} (?:and (?:the )?${ORDINAL} )?(?:input )?(?:line\b|row(?= (?:of (?:the )?input )?${HOLDS}))`,
    ],
    [
      "line",
      phrase`\b(?<any>an?|one|another|single|1) (?:single |more |input )?(?:line\b(?! segment)|row(?= (?:of|${HOLDS})))|\bline \d\b`,
    ],
    ["line", phrase`(?:^|, |\band )the ${ORDINAL} (?:one |of them )?(?=${HOLDS}|is ${TERM})`],
    [
      "tests",
      phrase`(?:\beach|\bevery|\bseveral|\bmultiple|\bmany|\bmore|\b(?:sequence|series) of|(?<!${AT_MOST} )(?<count>${TERM})|${AT_MOST} ${FORMULA}|^a|\bof (?:a|the)) (?:of the )?(?:independent |input )?${TEST}`,
    ],
    [
      "rounds",
      phrase`${COUNT} (?=${ADJECTIVE}{0,2}(?!${VALUE})[a-z]+s (?:of (?:[a-z]+ ){1,3})?(?:will )?follows?\b)`,
    ],
    [
      "rounds",
      phrase`\b(?:follows?|followed by|comes?|then,? there are|the next) (?:the )?(?:descriptions? of )?(?:the )?${COUNT} (?!${ADJECTIVE}{0,4}${VALUE})(?=${ADJECTIVE}{0,2}[a-z]+s\b)`,
    ],
    [
      "rounds",
      phrase`(?:^|\bfor each of (?:the |these )?)(?<count>${TERM}) (?!${ADJECTIVE}{0,4}${VALUE})(?=${ADJECTIVE}{0,2}[a-z]+s(?: of (?:[a-z]+ ?){1,3})?(?:,? each|:|,))`,
    ],
    [
      "each",
      phrase`(?:^|, |\band )(?:each|every|an?|the ${INDEX}) (?!${VALUE})(?:[a-z]+ ){1,3}?(?=(?:is|are|will be) (?:then )?(?:described|given|represented|specified)|(?:starts|begins) with|consists of|(?:contains|has|takes) ${COUNT.replace("<count>", ":")} lines)`,
    ],
    ["each", phrase`(?<=line )(?:of|for|in) (?:each|every) [a-z]+`],
    [
      "then",
      phrase`\b(?:followed by|then|next|finally|after (?:that|this)|afterwards|lastly)\b(?=,? (?:(?:there|follows?|comes?|is|are|will|be|by|you|given) )*(?:the )?(?:${FORMULA}|an?\b|${NUMERALS.join("|")}|${VALUE}))`,
    ],
  ],
  trailing: phrase`\b(?:on|in) (?:the )?$`,
  further: phrase`\b${NEXT}\b|\b(?:another|more|then|follow(?:s|ed)?)\b`,
  numberOfTests: phrase`\b(?:number|amount|count) (?:${TERM} )?of (?:the )?${ADJECTIVE}?${TEST}(?! (?:cases )?(?:does|is (?:at|no|less)|will (?:not|be at)))`,
  mostTests: [
    phrase`\bnumber of ${TEST}(?: cases)? (?:(?:does|will) not exceed|(?:is|will be) (?:${UP_TO}|less than or equal to)) ${COUNT}`,
    phrase`${UP_TO} ${COUNT} ${TEST}`,
  ],
  terminator: phrase`(?:\b(?:input|file|cases?|data ?sets?)\b.{0,30}\b(?:ends?|terminate[sd]|ended|finishes) (?:with|by|when)|\bend of (?:the )?input is|\b(?:indicates?|marks?|denotes?|signals?) the end of|\bterminator\b|\b(?:last|final) ${TEST} is followed by).*|(?<=${TEST},? )followed by (?:a|one) (?:single )?line.*`,
  endOfFile: phrase`\bEOF\b|\bend[-\x20]of[-\x20](?:the )?file\b`,
  heads: [
    phrase`\b(?<character>of (?:the same )?(?:length|size)) (?:exactly )?${COUNT}`,
    phrase`(?:\b(?:an?|the) ${ADJECTIVE}{0,2})?(?<list>${LIST}) of (?:(?<=permutation of )the )?(?:(?:${AT_MOST} )+${FORMULA} |${COUNT} )?${ADJECTIVE}{0,4}${NOUN}`,
    phrase`(?:\ban? |${COUNT} )?(?<pair>pairs?) of ${ADJECTIVE}{0,3}${NOUN}`,
    phrase`(?<list>${AT_MOST} ${FORMULA}|several|some) ${ADJECTIVE}{0,3}${NOUN}`,
    phrase`(?:${COUNT}|\b(?<article>an?|the)) ${ADJECTIVE}{0,4}${NOUN}`,
    phrase`(?<=(?:contains?|with|by|lists?) (?:the |exactly )?)(?<count>${TERM}) ${ADJECTIVE}{0,3}(?<number>[a-z]{3,}s)\b`,
    phrase`\b(?<list>${LIST}) of ${ADJECTIVE}{0,2}(?<word>[a-z]{3,}s)\b(?<=(?:an?|separated) ${LIST} of [a-z\x20-]+)`,
    phrase`(?<=(?:contains?|containing|gives|has|with) )the (?<integer>number)(?= of [a-z\x20]+(?:\.|,? ${UP_TO}))`,
    phrase`\b(?!number )${NOUN}(?=:? [\ue000-\uefff])`,
  ],
  joins: phrase`(?:\b(?:and|then|by|contains?|containing|consists of|will be|are|is|has|(?:starts|begins) with|given(?: as)?)(?: also)?,?|;) ?$`,
  between: phrase`^ ?(?:of length ${FORMULA})?(?:[,:;—–-] ?)?(?:and |each |respectively |namely |separated by (?:[a-z]+ ){0,2}spaces?[,:]? )?$`,
  refers: phrase`\b(?:of|to|from|than|between|in|on|at|by|most|least|if|when|for|all|each|mod|modulo|exceed|describing|representing|denoting|where) (?:the |each |an? )?$`,
  subjects: [
    phrase`(?<=^|\b(?:that|where|and|also,?) |, )(?:(?<all>each|every|all|both)(?: of)?(?: the| these| those)?(?: ${FORMULA})?|the|these|this|its) (?:(?:lengths?|absolute values?) of (?:each|every|the|all|any|this)(?: of)?(?: the)? )?(?<phrase>${ADJECTIVE}{0,2}(?<noun>(?!will|only|always)[a-z]{3,}))(?= (?:in the input )?(?:will |always |are all )?(?:is|are|will|ha(?:s|ve)|consists?|contains?|only|lies?|does|do|appears?|occurs?)\b)`,
    phrase`(?<=^(?:no two .* the same|.*(?:total length|sum of (?:the )?lengths) of(?: all| the)*) )(?<phrase>(?<noun>[a-z]{3,}))\b(?! [\ue000-\ue7ff])`,
    phrase`(?<=^|, and )(?<phrase>both|they|each|all)(?= (?:is|are) (?!the\b))`,
  ],
  meaning: phrase`(?<=(?:[,:;—–-]|\b(?:and|is|are|[a-z]+ing|(?:denote|represent|indicate)s?)) (?:respectively )?)(?:the )?(?:(?:total|maximum|minimum|required) )?(?:number|length|size|amount|count)s? of(?: (?!(?:is|are|at|between|does|no|not|which)\b)[a-z'-]+\b)+`,
  ordinal: phrase`^${TH}`,
  gloss: phrase`^(?:here,? |the ${ADJECTIVE}{0,2}[a-z]+ )?${TERM}(?:,? (?:and )?${TERM})* (?:is|are) the\b|\b(?:denot|represent|describ|mean|indicat|specif|correspond)[a-z]*\b|^these are\b|\bis ${TERM}, the\b|^(?:for each|each).*:$|\bfollows?\.?$|\b(?:numbered|labell?ed|indexed)\b|\bfollowed by their description|\bseparated by\b|\bsingle test case\b|^(?:the )?input consists of:`,
  condition: phrase`\b(?:if|when|for|in case|where) (?<count>${CHAIN})`,
};
