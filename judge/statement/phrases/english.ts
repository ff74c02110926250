import type { PhraseTable } from "./table.ts";

const r = String.raw;

export const ENGLISH: PhraseTable = {
  letters: /[a-z]/i,
  hasSpaces: true,
  and: r`,? and (?:each )?| ?, ?(?:each )?`,
  or: r`,? or | ?/ ?`,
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
    tests: r`(?:over|across|in|for|among|of|from) (?:all|every|one|a single|the|each) (?:of )?(?:the )?(?:{term} )?(?:test ?cases?|tests?|cases|data ?sets|queries|scenarios|input(?: files?)?|files?)(?: in (?:a|one|the|each) (?:single )?(?:test|input|file|input file))?`,
    alphabet: r`(?:(?:English|Latin|ASCII|Roman|alphabet(?:ic(?:al)?)?) )?(?:letters?|alphabets?|characters?)(?: (?:of|from|in) the (?:English|Latin) alphabet)?`,
    lower: "(?:lower[- ]?case|small)",
    upper: "(?:upper[- ]?case|capital)",
    edges:
      "(?:edges?|roads?|bridges?|connections?|paths?|flights?|tunnels?|cables?|links?|streets?|corridors?|railways?|pipes?|friendships?)",
    nodes:
      "(?:vert(?:ex|ices)|nodes?|cit(?:y|ies)|towns?|islands?|intersections?|junctions?|villages?|rooms?|stations?|locations?)",
    one: "{term}",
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
      "^(?:all |the |each )*(?:input|test)s?(?: data| cases?| values)? (?:satisf(?:y|ies)|meets?) (?:all (?:of )?)?the following(?: constraints| conditions)?",
      r`,? if (?:provided|given|present|any|applicable)`,
      r`{term}-?(?:th|st|nd|rd)`,
    ],
    length: [
      r`(?:the )?lengths? of (?:each |the |both )*(?:strings? |words? |array |sequence )?(?<of>{terms})`,
      r`the number of characters in (?<of>{terms})`,
    ],
    total: [
      r`(?:the )?(?:total sum|sum|total)(?: values?)?(?: of)? (?:the |all )*(?:values? (?:of )?)?(?<of>{term}(?:(?:,| and|, and) (?:the sum of )?{term})*) {tests}`,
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
      r`(?:either )?(?<a>{chain}),? or (?<b>{chain}(?:,? or {chain})*)`,
      r`at least one of (?<a>{chain}) and (?<b>{chain})`,
    ],
    if: [r`(?:if|when|whenever|where(?= {chain},? then)) (?<premise>{chain}(?: and {chain})*)(?: holds)?`],
    form: [
      r`(?:for|in) (?:all |each |every |a |the )*(?:quer(?:y|ies)|operations?|events?) (?:of|in|with) (?:the )?(?:type (?<form>{number}|{literal})|(?<place>{number}) (?:type|kind|format|form))`,
      r`(?:for|in) (?:all |each |every |a |the )*(?:type[- ](?<form>{number}|{literal})|(?<place>{number}) (?:type|kind) of) (?:quer(?:y|ies)|operations?|events?)`,
    ],
    between: [
      r`{size}(?:between|from|(?:in|within) the range(?: of| from| between)?|ranging from) (?<low>{number}) (?:and|to|through) (?<high>{number}){inclusive}{unit}{inclusive}`,
      r`{size}(?:in|within|from) (?:the )?(?:inclusive |closed )?(?:range|interval) (?<span>{term}){inclusive}`,
      r`(?<=of |has |contains )(?<low>{number}) to (?<high>{number})(?<unit> (?:characters|letters|digits)|(?= {literal}))`,
    ],
    atMost: [
      r`{size}(?:at most|(?:no|not|never) (?:more|greater|larger|longer|bigger|higher) than|(?:less|smaller) than or equal to|(?:(?:does|do|will|shall) not|doesn't|don't|won't|not|never) exceed(?:s|ing)?|up to|a maximum of|bounded by|≤) (?<value>{number}){unit}(?<absolute> (?:in|by) absolute value)?`,
      r`{size}(?<value>{term}) or (?:less|fewer|smaller)`,
    ],
    atLeast: [
      r`{size}(?:at least|(?:no|not) (?:less|smaller|fewer|shorter) than|(?:greater|larger) than or equal to|≥) (?<value>{number}){unit}`,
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
      "(?:there (?:is|exists) (?:a|at least one) (?:path|route|way)|it is (?:always )?possible to (?:travel|get|go|move)) from {nodes} {one} to {nodes} (?<value>{term})",
      "{nodes} (?<value>{term}) (?:is reachable|can be reached) from {nodes} {one}",
    ],
    reachesAll: [
      "(?:every|each|all)(?: other)? {nodes} (?:is reachable|are reachable|can be reached) from {nodes} {one}",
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
    word: ["strings?"],
    madeOf: [
      "(?<=an? )(?<values>{literal}) (?:sequence|string)",
      r`(?:consist(?:s|ing)?(?: only| solely| entirely)? of|(?:composed|made up|made|comprised)(?: only)? of|contain(?:s|ing)?(?: only)?|us(?:es|ing)(?: only)?|(?<=(?:strings?|words?|\u2400) )of|(?:each|every|all)(?: of the| the)? (?:characters?|letters?)(?: (?:in|of) (?:each of )?(?:the )?(?:strings? )?(?<of>{terms}))? (?:is|are))(?: only| either| one of| just)*{used}(?:an? |the )?(?:following )?(?:(?:characters?|letters?|digits?|symbols?):? )?(?<values>{values})(?: only)?`,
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
    tree: ["(?<=(?:an?|valid|rooted|undirected|weighted) |\u2400 )trees?"],
    forest: ["forest"],
    connected: [
      "(?<=(?:is|be|a|an|and|simple|undirected|,|\u2400) )(?:weakly )?connected(?! (?:by|to|with|directly|components?))",
      r`(?:every|each|any) {nodes} (?:can be reached|is reachable) from (?:every|any|each)(?: other)? {nodes}(?: (?:by|via|using)(?: some| the)? {edges})?`,
      r`(?:it is possible to|one can|you can) reach (?:any|every|each) {nodes} from (?:any|every|each)(?: other)? {nodes}`,
      r`(?:it is possible to|one can|you can|we can) (?:travel|get|go|move|walk) (?:from (?:any|every|each) {nodes} to (?:any|every|each)(?: other)?(?: {nodes}| one)?|between (?:any|every) (?:two|pair of) {nodes})(?: (?:by|via|using|along)(?: using| traversing)?(?: some| the| these)?(?: number of)? {edges})?`,
    ],
    simple: [
      "(?<=(?:is|be|a|an|and|connected|undirected|directed|,|\u2400) )simple(?! path| cycle| polygon)",
      "{no} (?:{loops},? (?:or|nor|and|and no|no) {repeats}|{repeats},? (?:or|nor|and|and no|no) {loops})",
    ],
    noLoops: ["{no} {loops}", "no {edges} (?:connects?|joins?) an? {nodes} (?:to|with) itself"],
    noRepeats: [
      "{no} {repeats}",
      "no two {edges} (?:connect|join) the same (?:pair of|two) {nodes}",
      "(?:at most|no more than) one (?:direct )?{edges} (?:between|connect(?:s|ing)) (?:any|each|every|a) (?:pair of|two) (?:distinct |different )?{nodes}",
    ],
    acyclic: ["acyclic|DAG|{no} (?:directed )?cycles?"],
    undirected: ["undirected|bi-?directional(?:ly)?|two-way|both directions"],
    directed: ["directed|one-way|unidirectional"],
    everything: [
      "(?:all|each|every)(?: of)?(?: the)? (?:given |input )?(?:values?|numbers?|inputs?)(?: (?:given |that are given )?(?:in|of|from|through|as) (?:the )?(?:standard )?input)?(?! (?:of |in )?{term})",
      "(?:the )?input values|values in (?:the )?input",
    ],
    points: [
      "(?<=same )(?:position|location|point|place)",
      "(?:{term} )?(?:given )?(?:points|coordinates|pairs|positions|locations|squares|cells|tuples|triples)(?: of the(?: {term})?(?: [a-z]+){1,2}(?=,| are))?",
    ],
    filler: [
      "an?|the|is|are|be|will|and|all|each|every|both|of|in|for|with|that|which|it|its|they|them|their|these|this|there|here|where|then|also|always",
      "given|input|as|has|have|holds?|satisf(?:y|ies|ying|ied)|such|guaranteed|(?:you (?:may|can)|we) (?:safely )?assume|contains?|containing|consists?|consisting|forms?",
      "values?|numbers?|elements?|sequences?|arrays?|graphs?|edges|grid|characters?|letters?|quer(?:y|ies)|test cases?|inclusive|respectively|additionally|moreover|furthermore|note|any|lies?",
      "points?|pairs?|squares|cells|coordinates?|locations|positions|digits?",
    ],
    noun: ["integers?|numbers?|strings?|words?|values?|sequence|array|list|matrix|real|elements?"],
    condition: [
      "if|unless|except|or|when|whenever|otherwise|not|no|never|neither|exists?|some|at least one|may|might|whether|either|points(?= for| will)|score|worth|subtasks?|groups?",
    ],
    rule: [
      "guarantee[ds]?|assume[ds]?|ensured|always|never|no|not|neither|none|cannot|must|only|exactly|at (?:most|least)|(?:more|less|greater|smaller|larger|fewer) than|exceeds?",
      "distinct|different|unique(?:ly)?|same|sorted|order(?:ed)?|increasing|decreasing|ascending|descending|chronological(?:ly)?|(?:counter-?|anti-?)?clockwise",
      "valid|parent|connected(?! (?:by|to|with))|tree|convex|permutation|palindrome|balanced|symmetric|divisible|multiple of|prime|even|odd|random(?:ly)?|power of|positive|negative|fits?|bit",
    ],
    gloss: [
      "^{literal}(?:(?:,| and| or) {literal})* ?(?:[-:—]|is|are|for|marks|stands)",
      "(?:following|this) (?:formats?|forms?|manner|way)|as follows|standard input|one of the following|denot(?:es?|ing)|represent(?:s|ing)?|describ(?:es?|ing)|means?|indicat(?:es?|ing)|(?:is|are) the|follows?|lines?|see sample",
    ],
    promise: [
      "guaranteed|(?:input|we|data) guarantees?|(?:may|can) (?:safely )?assume(?= (?:that|the|all|there|no) )|it is (?:known|assured|ensured)|(?<=^here,.*{chain} )holds",
    ],
    given: [
      r`(?:given|there (?:is|are)|we have|has|have|consider|found|received|got)(?: is| are)? (?<what>(?:an?|two|{term}) [^.]*)`,
    ],
    task: [
      "(?:if|whether|when|determine|find|count|print|compute|calculate|check|decide|construct|so that|such that|wants?|would|will|how|called|said|becomes?)",
    ],
    graph: ["graph|tree|{edges}"],
    parent: ["parent|(?:direct |immediate )(?:boss|superior|supervisor|manager)"],
    mark: ["start(?:ing)?|goal|exit|entrance|destination|initial position"],
    placeholder: ["(?:test|case|testcase|query|queries|operation|op|event|dataset|command|description)s?"],
  },
};
