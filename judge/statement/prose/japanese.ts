import { CHAIN, TERM } from "../formula/sentence.ts";
import { FORMULA, phrase, type Language } from "./language.ts";

const NUMERALS = { 一: 1, 二: 2, 三: 3, 四: 4, 五: 5, 六: 6, ひと: 1, ふた: 2 };
const COUNT = `(?<count>${FORMULA}|${Object.keys(NUMERALS).join("|")})`;
const NEXT = "(?:続く|つづく|次の|つぎの|以降の?|その後の?|続いて|以下の?|最後の|残りの)";
const TEST = "(?:データセット|テストケース|ケース)";
const NOUN =
  "(?:(?<integer>整数値?|自然数)|(?<word>文字列|単語)|(?<character>文字(?!目|列|数))|(?<number>実数値?|小数(?!点)|数値|数字))";
const ADJECTIVE = "(?:正の?|非負の?|相異なる|異なる|英?[大小]|半角|空白で区切られた)*";

export const JAPANESE: Language = {
  numerals: NUMERALS,
  cues: [
    [
      "none",
      phrase`[1一] ?行に ?[1一] ?[^,、]{1,3}ずつ|全部で ?${FORMULA} ?行|${FORMULA} ?行目?,? ?${FORMULA} ?列|上から ?${FORMULA} ?行目`,
    ],
    [
      "lines",
      phrase`(?:${FORMULA} ?行目(?:から|以降)の?)? ?${NEXT}?,? ?(?![1一])${COUNT} ?行(?!目)(?:の?(?:うち)?の?,? ?第? ?${TERM} ?行目)?`,
    ],
    ["lines", phrase`${FORMULA} ?行目(?:から ?${TERM} ?行目|以降)|複数行|${NEXT}行(?=には?それぞれ)`],
    ["again", phrase`各行|それぞれの行|${TERM} ?行目`],
    [
      "line",
      phrase`(?:\d|[一二三四五]) ?行目|(?:最初|最後|次|つぎ|先頭)の ?[1一]? ?行|続く ?[1一]? ?行|最終行|(?<any>[1一]) ?行`,
    ],
    ["tests", phrase`(?:複数の?|各|それぞれの|いくつかの|個以下の|(?<count>${TERM}) ?個の)${TEST}`],
    ["then", phrase`続いて|続けて|その後|次に|最後に`],
  ],
  trailing: phrase`(?:[がを]|区切りで),? ?$`,
  further: phrase`${NEXT}`,
  numberOfTests: phrase`${TEST}の?個?数(?! ?は)`,
  mostTests: [
    phrase`${TEST}の?個?数は,? ?${COUNT} ?[個件]?(?:を[超越]え(?:ない|ません)|以下)`,
    phrase`${COUNT} ?個以下の${TEST}`,
  ],
  terminator: phrase`^.*(?:入力の(?:終わり|終り|終了|末尾|最後)(?!まで)|で終了|入力[がは]終了|で終わ[りる]).*`,
  endOfFile: phrase`EOF|ファイルの終`,
  heads: [
    phrase`(?<character>長さ)が? ?${COUNT}(?= ?の)`,
    phrase`(?<![a-z] ?)${COUNT} ?(?<character>文字)(?!目|以|区切|列)`,
    phrase`${COUNT} ?[個つ]の ?(?:${FORMULA} ?以[上下]の? ?)*${ADJECTIVE}${NOUN}`,
    phrase`${NOUN} ?が,? ?${COUNT} ?[個つ]`,
    phrase`(?<list>(?<integer>整?数列))`,
    phrase`${NOUN}(?<many>)`,
  ],
  joins: phrase`(?:と|および|及び|,|、|には?|は) ?$`,
  between: phrase`^ ?(?:[,、]|と|および|及び|の組)? ?$`,
  refers: phrase`(?:から|ただし,?) ?$`,
  subjects: [
    phrase`(?<=^|[,、])(?:この|(?<all>各|それぞれの|すべての|全ての))?(?<phrase>(?<noun>[一-龯ァ-ー]{2,}))(?=の長さは|は)`,
  ],
  gloss: phrase`表[すし]|あらわ|意味|示す|以下の(?:形式|入力)`,
  meaning: phrase`(?<=[はに,、])[^,、。.\ue000-\uf7ff]+の(?:数|個数|長さ)(?:を表す)?(?= ?(?:整数)? ?${TERM})`,
  ordinal: phrase`^ ?(?:番目|個目|行目|文字目|列目|日目|回目|本目)`,
  condition: phrase`(?<count>${CHAIN}) ?(?:の(?:とき|時|場合)|なら)`,
};
