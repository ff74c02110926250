import type { PhraseTable } from "./table.ts";

const r = String.raw;

export const ENGLISH: PhraseTable = {
  letters: /[a-z]/i,
  hasSpaces: true,
  and: r`,? and (?:each )?| ?, ?(?:each )?`,
  or: r`,? (?:and/)?or | ?/ ?`,
  numbers: [
    "zero",
    "one|once|a single|first",
    "two|twice|second",
    "three|third",
    "four|fourth",
    "five|fifth",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
  ],
  macros: {
    size: r`(?<size>(?:of |with |has |have |whose )?(?:a |the |its |their )?(?:lengths?|size) (?:is |are |of )?)?`,
    unit: r`(?<unit> (?:characters?|letters?|digits)(?: long| in length)?|(?= {literal}))?`,
    inclusive: r`(?:,? \(?(?:both |all )?inclusive(?:ly)?\)?)?`,
    tests: r`(?:(?:over|across|in|on|for|among|of|from) (?:all|one|a single|the|(?:each|every)(?= input| file| test(?! ?case))) (?:of )?(?:the )?|over ?(?:all )*)(?:{term} )?(?:test ?cases?|tests?|cases|(?:data|input) ?sets|sets of input data|queries|scenarios|input(?: files?)?|files?)(?: in (?:a|one|the|each) (?:single )?(?:test|input|file|input file))?`,
    alphabet: r`(?:(?:English|Latin|ASCII|Roman|alphabet(?:ic(?:al)?)?) )?(?:letters?|alphabets?|characters?)(?: (?:of|from|in) the (?:English|Latin) alphabet)?`,
    lower: "(?:lower[- ]?case|small)",
    upper: "(?:upper[- ]?case|capital)",
    edges:
      "(?:edges?|roads?|bridges?|connections?|paths?|flights?|tunnels?|cables?|links?|streets?|corridors?|railways?|pipes?|friendships?)",
    nodes:
      "(?:vert(?:ex|ices)|nodes?|cit(?:y|ies)|towns?|islands?|intersections?|junctions?|villages?|rooms?|stations?|locations?|places?|houses?|planets?|computers?|airports?)",
    one: "(?<from>{term})",
    // In "at most 5 distinct values", the number bounds no value.
    alone: "(?! (?:of|distinct|different|(?!is |as |has )[a-z]+s)(?![a-z]))",
    loops: "(?:self[- ]?)?loops?",
    repeats: "(?:multiple |parallel |duplicated? |repeated |double |multi-?)edges?",
    no: "(?:no|neither|without|(?:does not|do not|doesn't) (?:have|contain)(?: any)?)",
    order: "(?:(?:sorted |given |listed |ordered )?in (?:a |an )?)?",
  },
  phrases: {
    aside: [
      r`\(?(?:added|fixed|updated|modified|corrected)(?: at)? {term}:{term}(?: JST)?\)?|\({term}:{term}(?: JST)?,? added\)`,
      r`(?:note that,? )?[^.]* (?:is|are) not necessarily (?:satisfied|true)|not (?:necessarily|always|guaranteed to be) (?:pairwise )?(?:distinct|different|unique|connected|simple|sorted)`,
      r`(?:may|can|might|could)(?: not| also)? (?:be|contain|have) (?:{loops}|{repeats}|simple|connected|disconnected|duplicates|equal|the same)(?: (?:or|and) (?:{loops}|{repeats}|simple|connected))*`,
      r`(?:numbered|labell?ed|indexed)(?: (?:with|by) (?:the )?(?:integers|numbers))? (?:from )?{term}(?: (?:to|through) {term})?`,
      r`\((?:here,? )?{term} (?:denotes|is|represents|means) the (?:length|smaller|larger|absolute value) of[^)]*\)`,
      r`,? (?:which|each of which) (?:means?|represents?|denotes?)[^.;\ue800-\uefff]*`,
      r`(?:separated by|with) (?:a |one |single )*(?:spaces?|blanks?|whitespace)(?: characters?)?(?: in between| between them)?|(?:single[- ])?space[- ]separated`,
      r`(?:without|with no|has no|have no|(?:does|do) not (?:have|contain)) (?:any )?spaces`,
      r`,? where {term} (?:denotes|is|represents|means) the (?:length|absolute value) of[^.,;]*`,
      r`\((?:that is|i\.e\.|in other words),? [^()]*\)`,
      "^additional (?:input )?constraints?(?: o[nf] the input(?: data)?)?:|^(?:please,? )?do not use the .*",
      r`.*(?:there (?:is|are) no (?:limit|bound|constraint|restriction)s? on|(?:may|might|won't|will|does)(?: not)? fit in(?:to)?) .*`,
      "(?<=for (?:each|all|every) )valid",
      "(?<=(?:edge|edges|vertex|vertices|nodes?) )(?:of|in) the tree",
      "^(?:all |the |each )*(?:input|test)s?(?: data| cases?| values)? (?:satisf(?:y|ies)|meets?) (?:all (?:of )?)?the following(?: constraints| conditions)?",
      r`{chains} (?:means|represents|indicates|denotes)[^;]*`,
      r`,? if (?:provided|given|present|any|applicable)`,
      r`{term}-?(?:th|st|nd|rd)`,
    ],
    length: [
      r`(?:the )?lengths? of (?:each |the |both )*(?:strings? |words? |array |sequence )?(?<of>{terms})`,
      r`the number of characters in (?<of>{terms})`,
      r`(?:the )?(?<of>{term})'s? lengths?`,
    ],
    total: [
      r`(?:the )?(?:total sum|sum|total)(?: values?)?(?: of)? (?:the |all )*(?:values? (?:of )?)?(?<of>{term}(?:(?:,| and|, and) (?:(?:the )?sum of (?:all |the values of )?)?{term})*)(?: values)? {tests}`,
      r`{tests}(?: [a-z]+){0,5},? the sum of (?<of>{terms})`,
    ],
    sum: [
      r`(?:the )?(?:sum|total)(?: of)? (?:all |the )*(?:values? (?:of )?|elements (?:of|in) )?(?<of>{term})(?!,| and {term})`,
    ],
    absolute: [r`(?:the )?absolute values? of (?<of>{terms})`],
    product: [r`the product of (?<of>{term} and {term})`],
    span: [
      r`(?:(?:{lower} |{upper} )?{alphabet} |digits? )?\(?(?:from |between |in the range )?(?<low>{literal}) ?(?:(?:, ?{literal})*,? ?… ?,?|-|to|through|~) ?(?<high>{literal}){inclusive}\)?`,
      r`(?:(?:{lower} |{upper} )?{alphabet} |digits? )between (?<low>{literal}) and (?<high>{literal}){inclusive}`,
      r`(?:(?:{lower} |{upper} )?{alphabet} |digits? )\(?(?:from |between |in the range )?(?<low>{term}|a)(?:(?: ?- ?| to | through | and )(?<high>{term}))?(?![ a-z]*{term}){inclusive}\)?`,
    ],
    letters: [
      r`(?:{lower}|lower-?) (?:and|or|and/or) {upper} {alphabet}|(?:{upper}|upper-?) (?:and|or|and/or) {lower} {alphabet}`,
      r`(?<!{lower} |{upper} )(?:English|Latin|alphabetic(?:al)?) (?:letters?|characters?)`,
    ],
    lowercase: [r`(?:(?:English|Latin) )?{lower} {alphabet}`],
    uppercase: [r`(?:(?:English|Latin) )?{upper} {alphabet}`],
    digits: [r`(?<=(?:of|only|a|and|or|{literal},) )(?:decimal )?(?:digits?|numerals)(?! after)`],
    spaces: [r`(?<={literal}(?:,| and| or|, and|, or) )(?:spaces|a space)`],
    either: [
      r`(?:either )?(?<!{chain} and )(?<a>{chain}),? or (?<b>{chain}(?:,? or {chain})*)(?! and {chain})`,
      r`at least one of (?<a>{chain}) and (?<b>{chain})`,
    ],
    if: [
      r`(?:if|when|whenever|where(?= {chain},? then)) (?<premise>{chain}(?: and {chain})*)(?: holds)?`,
      r`^(?<premise>{chain}) ?(?:⇒|implies)`,
      r`for(?: (?:each|every|all|any) {terms} (?:such that|with|satisfying|where))? (?<premise>{chain})`,
    ],
    form: [
      r`(?:for|in) (?:all |each |every |a |the )*(?:quer(?:y|ies)|operations?|events?) (?:of|in|with) (?:the )?(?:types? (?<form>{numbers}|{literal})|(?<place>{numbers}) (?:type|kind|format|form)s?)`,
      r`(?:for|in) (?:all |each |every |a |the )*(?:types?[- ]?(?<form>{numbers}|{literal})|(?<place>{numbers}) (?:type|kind)s? of) (?:quer(?:y|ies)|operations?|events?)`,
    ],
    between: [
      r`{size}(?:between|from|(?:in|within) the range(?: of| from| between)?|ranging from) (?<low>{number}) (?:and|to|through) (?<high>{number}){inclusive}{unit}{inclusive}`,
      r`{size}(?:in|within|from) (?:the )?(?:inclusive |closed )?(?:range|interval) (?<span>{term}){inclusive}`,
      r`(?<=of |has |contains )(?<low>{number}) to (?<high>{number})(?<unit> (?:characters|letters|digits)|(?= {literal}))`,
    ],
    atMost: [
      r`{size}(?:at most|(?:no|not|never) (?:more|greater|larger|longer|bigger|higher) than|(?:less|smaller) than or equal to|(?:(?:does|do|will|shall) not|doesn't|don't|won't|not|never) exceed(?:s|ing)?|up to|a maximum of|bounded by|≤) (?<value>{number})(?! (?:significant|times|different|distinct|of them)){unit}(?<absolute> (?:in|by) absolute value)?{alone}`,
      r`{size}(?<value>{term}) or (?:less|fewer|smaller)`,
    ],
    atLeast: [
      r`{size}(?:at least|(?:no|not) (?:less|smaller|fewer|shorter) than|(?:greater|larger) than or equal to|≥) (?<value>{number}){unit}{alone}`,
      r`{size}(?<value>{term}) or (?:more|greater|larger)`,
    ],
    below: [r`{size}(?:strictly )?(?:(?:less|smaller|fewer|shorter) than|below|<) (?<value>{number}){unit}`],
    above: [r`{size}(?:strictly )?(?:(?:greater|larger|more|longer) than|>) (?<value>{number}){unit}`],
    differs: [r`(?:not equal to|different from|other than|(?:is|are) not) (?<value>{term})`],
    equals: [
      r`(?<size>(?:of|with|has|have) (?:a |the )?(?:length|size) (?:of )?)(?:exactly )?(?<value>{number})`,
      r`(?<=(?:of|contains?|has|have|with) )(?:exactly )?(?<value>{number})(?<unit> (?:characters?|letters?|digits)|(?= {literal}))`,
      r`(?<=(?:is|are) )(?:exactly )?(?<value>{number})(?<unit> (?:characters|letters|digits) long)`,
      r`(?:equals?(?: to)?|(?<={term} )(?:is|are)(?: exactly| always)?) (?<value>{term})(?=\.?$|,? and [a-z])`,
    ],
    positive: ["(?:strictly )?positive|natural"],
    nonNegative: ["non-? ?negative"],
    nonZero: ["non-?zero"],
    noLeadingZero: [
      "(?:without|no|(?:does|do|will) not (?:have|contain)) (?:any )?(?:extra |unnecessary )?leading zero(?:e?s)?",
      "(?:neither {term} nor {term}|does not|do not) (?:begins?|starts?) with (?:an? )?(?:{literal}|zero)",
    ],
    reachesLast: [
      "(?:there (?:is|exists) (?:a|at least one) (?:path|route|way)|it(?: is|'s) (?:always )?possible to (?:travel|get|go|move)) from {nodes} {one} to {nodes} (?<value>{term})",
      "{nodes} (?<value>{term}) (?:is reachable|can be reached) from {nodes} {one}",
    ],
    reachesAll: [
      "(?:every|each|all)(?: other)? {nodes} (?:is reachable|are reachable|can be reached) from {nodes} {one}",
      "it is possible to (?:travel|get|go) from {nodes} {one} to (?:any|every) other {nodes}",
    ],
    nonEmpty: ["non-? ?empty"],
    even: ["(?<=(?:is|are|be|an|always|all) )even(?! if| though| when| string| length)"],
    odd: ["odd(?! length)"],
    multiple: [r`(?:multiples? of|divisible by) (?<value>{number})`],
    prime: ["(?<!relatively )primes?(?! factor| divisor)"],
    coprime: ["co-?prime|relatively prime"],
    decimals: [
      r`(?:at most |exactly |up to |no more than )?(?<value>{number}) (?:decimal places?|decimals|(?:decimal )?(?:digits?|places?) (?:after|past|following|behind) the decimal(?: point| separator)?|(?:fractional|decimal) digits?)`,
    ],
    real: [
      "real(?:[- ]valued)? (?:numbers?|values?)|reals|floating[- ]point (?:numbers?|values?)|decimal (?:numbers?|fractions?)",
    ],
    integer: ["integers?|integral|whole numbers?"],
    binary: ["binary(?= strings?| digits?| sequence| array| matrix)|zeroe?s and ones"],
    word: ["strings?|(?:text|word)(?= {term})"],
    madeOf: [
      "(?<=an? )(?<values>{literal}) (?:sequence|string)",
      r`(?:consist(?:s|ing)?(?: only| solely| entirely)? of|(?:composed|made up|made|comprised)(?: only)? of|contain(?:s|ing)?(?: only)?|us(?:es|ing)(?: only)?|(?<=(?:strings?|words?|{term}|\u2400\)?) )of|(?:each|every|all)(?: of the| the)? (?:characters?|letters?)(?: (?:in|of) (?:each of )?(?:the )?(?:strings? )?(?<of>{terms}))? (?:is|are))(?: only| either| one of| just)*{used}(?:an? |the )?(?:following )?(?:(?:characters?|letters?|digits?|symbols?):? )?(?<values>{values})(?: only)?`,
      r`(?<!with (?:an? )?)(?:(?:characters?|letters?)(?: from| in)? )?(?<span>)(?<values>{literal}(?:(?:{and}|{or})(?:(?:the )?(?:digits|letters|characters) )?{literal})*)`,
    ],
    orValues: [r`(?<a>{chain}),? or (?<values>{values})`],
    among: [
      r`(?:is|are|be|being|either|one of|equals?)(?: always| either| one of| equal to| in)* (?:an? |the )?(?:following )?(?:(?:characters?|letters?|strings?|values?|words?|integers?):? )?(?<values>{values})(?! ?[a-z]*-)(?=[ \u2400]*(?:$|[.,;()]|and|if|for|[\ue800-\uefff]))`,
    ],
    occurs: [
      r`(?:exactly|precisely|only|(?<atLeast>at least)|(?<atMost>at most)) (?<count>{number}) (?:(?:occurrences?|cells?|squares?) (?:of|with|containing|marked) )?(?:(?:the )?(?:character|letter) )?(?<values>{literal}(?:,? and (?:exactly )?one {literal})*)`,
      r`(?<count>{number}) occurrences? of (?<values>{literal})`,
      r`(?:each of )?(?:the )?(?:(?:characters?|letters?) )?(?<values>{values}) (?:each |both )?(?:will )?(?:occurs?|appears?) (?:exactly |only |(?<atLeast>at least )|(?<atMost>at most ))?(?<count>{number})(?: times?)?(?: each)?`,
      r`(?:it|this(?: character| letter)?|which) (?:will )?(?:occurs?|appears?) (?:exactly |only )(?<count>{number})(?: times?)?`,
      r`(?:(?<=\()|there (?:is|will be) )exactly (?<count>{number})(?: such (?:cell|square|character)| of (?:these|them)|(?=\)))`,
    ],
    degree: [
      "(?:the degree of (?:each|every|any) {nodes} is|(?:each|every) {nodes} has(?: a)? degree(?: of)?) (?:at most|no more than) (?<value>{number})",
    ],
    distinct: [
      r`(?<all>pairwise |mutually |all )?(?:distinct|different|unique)(?: from (?:each other|one another))?`,
      r`no [a-z]+ (?:will be|is|appears?|occurs?)(?: [a-z]+){0,3} (?:twice|more than once)`,
      r`no two (?:of (?:the |them )?)?(?:(?<of>{term})|[a-z]+) (?:are|will be|have|share|lie|coincide)(?: located)?(?: at| in| on)?(?: the same(?: (?:position|location|place|point|coordinates?|value))?| equal| identical)?`,
    ],
    permutation: [
      r`permutations?(?: of)?(?: the)?(?: set| integers| numbers| sequence)?(?: (?:from |between )?(?<low>{term})(?: (?:through|to|and) (?<high>{term}))?)?{inclusive}`,
    ],
    increasing: ["{order}strictly (?:increasing|ascending)(?: order)?"],
    decreasing: ["{order}strictly (?:decreasing|descending)(?: order)?"],
    nonIncreasing: [
      "{order}(?:non-? ?increasing|non-? ?ascending|(?<!non-? ?)(?:descending|decreasing))(?: order)?",
    ],
    nonDecreasing: [
      "{order}(?:non-? ?decreasing|non-? ?descending|ascending|increasing)(?: order)?|sorted(?! by)",
    ],
    tree: ["(?<=(?:an?|valid|rooted|undirected|weighted|binary) |\u2400 )trees?"],
    forest: ["forest"],
    connected: [
      "(?<=(?:is|be|a|an|and|simple|undirected|,|\u2400) )(?:weakly )?connected(?! (?:by|to|with|directly|components?))",
      r`(?:every|each|any) {nodes} (?:can be reached|is reachable) from (?:every|any|each)(?: other)? {nodes}(?: (?:by|via|using)(?: some| the)? {edges})?`,
      r`(?:it is possible to|one can|you can) reach (?:any|every|each) {nodes} from (?:any|every|each)(?: other)? {nodes}`,
      r`(?:it is (?:always )?possible to|one can|you can|we can) (?:travel|get|go|move|walk) (?:from (?:any|every|each) {nodes} to (?:any|every|each)(?: other)?(?: {nodes}| one)?|between (?:any|every) (?:two|pair of) (?:[a-z]+ )??{nodes})(?: (?:by|via|using|along)(?: using| traversing)?(?: some| the| these)?(?: number of)? {edges})?`,
    ],
    simple: [
      "(?<=(?:is|be|a|an|and|connected|undirected|directed|,|\u2400) )simple(?! path| cycle| polygon)",
      "{no} (?:{loops},? (?:or|nor|and|and no|no) {repeats}|{repeats},? (?:or|nor|and|and no|no) {loops})",
    ],
    noLoops: [
      "{no} {loops}",
      "no {edges} (?:connect(?:s|ing)?|join(?:s|ing)?|from|(?:goes|leads) from) an? [a-z]+ (?:to|with) itself",
    ],
    noRepeats: [
      "{no} {repeats}",
      "no two {edges} (?:connect|join) the same (?:pair of|two) {nodes}",
      "(?:at most|(?:no|not|never)(?: be)? more than) one (?:direct )?{edges}(?: [a-z]+)? (?:between|connect(?:s|ing)|join(?:s|ing)) (?:(?:any|each|every|a|the same) )?(?:two )?(?:pairs? of|two) (?:distinct |different )?(?:{nodes}|[a-z]+)",
      "(?:each|every|any) (?:pair of [a-z]+|two [a-z]+|{edges}) (?:is |are |will |can |may |be )*(?:directly )?(?:(?:appears?|occurs?|listed|given) at most once|(?:connected|joined) by (?:at most|no more than) one [a-z]+)",
      "(?:between|for) (?:each|every|any) (?:pair of|two) [a-z]+,? there (?:is|will be|exists) (?:at most|no more than) one {edges}",
      "no {edges} (?:will be |is |will )?(?:listed|given|appears?|occurs?)(?: in the input)? (?:twice|more than once)",
    ],
    acyclic: ["acyclic|DAG|{no} (?:directed )?cycles?"],
    undirected: ["undirected|bi-?directional(?:ly)?|two-way|both directions"],
    directed: ["directed|one-way|unidirectional"],
    everything: [
      "(?:all|each|every)(?: of)?(?: the)? (?:given |input )?(?:values?|numbers?|inputs?)(?: (?:given |that are given )?(?:in|of|from|through|as) (?:the )?(?:standard )?input)?(?! (?:of |in )?{term})",
      "(?:the )?input values|values in (?:the )?input",
    ],
    points: [
      "(?<=same )(?:position|location|point|place)|(?<=no )(?:square|cell|point|pair)",
      "(?:{term} )?(?:given )?(?:points|coordinates|pairs|positions|locations|squares|cells|tuples|triples)(?: of the(?: {term})?(?: [a-z]+){1,2}(?=,| are))?",
    ],
    filler: [
      "an?|the|is|are|be|will|and|all|each|every|both|of|in|for|with|that|which|it|its|it's|they|them|their|these|this|there|here|where|then|also|always",
      "given|input|as|has|have|holds?|satisf(?:y|ies|ying|ied)|such|guaranteed|(?:you (?:may|can)|we) (?:safely )?assume|contains?|containing|consists?|consisting|forms?",
      "values?|numbers?|elements?|sequences?|arrays?|graphs?|edges|grid|characters?|letters?|quer(?:y|ies)|test cases?|inclusive|respectively|additionally|moreover|furthermore|similarly|besides|please|note|any|lies?",
      "points?|pairs?|squares|cells|coordinates?|locations|positions|digits?",
    ],
    noun: ["integers?|numbers?|strings?|words?|values?|sequence|array|list|matrix|real|elements?"],
    condition: [
      "if|unless|except|or|when|whenever|otherwise|not|no|never|neither|exists?|some|at least one|may|might|whether|either|points(?= for| will)|score|worth|subtasks?|groups?",
      "cannot|[a-z]+n't|possibly|only(?= \u2400*,? ?$)|⇒|%|(?<={term} )points|samples?|versions?|half|initially|adjacent|complement|exclusive|types? {term}",
      "(?:maximum|minimum|largest|smallest|difference|divisor|xor|average|sum|one)(?: [a-z]+)? (?:of|between)(?: the)? \u2400|number of(?: [a-z\u2400]+){0,3} (?:of|in) \u2400",
      "there (?:is|are) (?:[^,]* such that|(?:an? )?(?:element|test cases?|{term} (?:with|where)))|(?:contains?|has|have) an?(?= \u2400+(?: \u2400+| number)?\\.?$)",
      "\u2400 and {term}\\.?$|at (?:most|least) {term}",
    ],
    rule: [
      "guarantee[ds]?|assume[ds]?|ensured|always|never|no|not|neither|none|cannot|must|(?<!the |and )only|exactly(?! (?:integers|numbers))|(?:starts?|begins?|ends?) with(?= (?:an? |the )?(?:letter|digit|character|{literal}))|at (?:most|least)|(?:more|less|greater|smaller|larger|fewer) than|exceeds?",
      "distinct|different|unique(?:ly)?|same|sorted|order(?:ed)?|increasing|decreasing|ascending|descending|chronological(?:ly)?|(?:counter-?|anti-?)?clockwise",
      "valid|parent|connected(?! (?:by|to|with))|tree|convex|permutation|palindrome|balanced|symmetric|divisible|multiple of|prime|even|odd|random(?:ly)?|power of (?:two|{term})|positive|negative|fits?|bit",
    ],
    thing: [
      "(?:an?|two|{term}) (?<how>(?:(?!(?:of|in|on|to|with|for|and|or|the|an?|is|are|as|from|by|each|that|which|this|lines?|[a-z]*(?:ing|ins|ibes|ents|otes)) )[a-z-]+,? ){1,4})(?:graphs?|trees?|permutations?|polygons?|sequences?|strings?|matrix|arrays?|expressions?)",
    ],
    plain: [
      "single|(?:un)?(?:weighted|rooted)|(?:edge|vertex)-weighted|given|initial|new|long|large|huge|big|small|finite|input|more|other|further|additional|different",
      "integer|number|numerical|character|text|digit|length|(?:two|one)-dimensional|rectangular|square|(?:zero|one)-indexed|query|arbitrary|(?:possibly )?empty|bracket|final|unsorted",
    ],
    property: [
      "sorted|(?:in|de)creasing|(?:a|de)scending|distinct|from (?:the|this) (?:array|list|sequence)|without|no two|exactly one|at (?:most|least) one",
    ],
    gloss: [
      "^{literal}(?:(?:,| and| or) {literal})* ?(?:[-:—]|is|are|for|marks|stands)",
      "(?:following|this) (?:formats?|forms?|manner|way)|as follows|standard input|one of the following|denot(?:es?|ing)|represent(?:s|ing)?|describ(?:es?|ing)|means?|indicat(?:es?|ing)|(?:is|are) the|follows?|lines?|see sample",
    ],
    promise: [
      "guaranteed|(?:input|we|data) guarantees?|(?:may|can) (?:safely )?assume(?= (?:that|the|all|there|no) )|it is (?:known|assured|ensured)|(?<=^here,.*{chain} )holds",
    ],
    given: [
      r`(?:(?<given>given)|there (?:is|are)|we have|has|have|consider|found|received|got)(?: is| are)? (?<what>(?:an?|two|{term}) [^.]*)`,
    ],
    task: [
      "(?:if|whether|when|determine|find|count|print|compute|calculate|check|decide|construct|so that|such that|wants?|would|will|how|called|said|becomes?)",
    ],
    example: [r`e\.g\.|example|instance|such as|like|followed by`],
    graph: ["graph|tree|{edges}"],
    parent: ["parent|(?:direct |immediate )(?:boss|superior|supervisor|manager)"],
    ofDistinct: [
      "distinct|unique|different|no two|the same|twice|more than once|at most once|exactly one|duplicates?|repeated",
    ],
    ofConnected: [
      "connected|reach(?:able|ed)?|(?:travel|get|go|walk|path|route) (?:from|between) (?:any|every|each|all)",
    ],
    mark: ["start(?:ing)?|goal|exit|entrance|destination|initial position"],
    placeholder: ["(?:test|case|testcase|query|queries|operation|op|event|dataset|command|description)s?"],
  },
};
