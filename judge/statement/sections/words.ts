// What a statement says of its limits, its checking and its scoring. The headings are in input/headings.ts.

/** Each is a pattern. */
interface Words {
  readonly time: string;
  readonly memory: string;
  readonly seconds: string;
  readonly milliseconds: string;
  /** A line that starts so belongs to the page's frame, and not to the story. */
  readonly frame?: string;
  /** What follows a line of this on a page is the site's own. */
  readonly end?: string;
  /** This says, in any section, that an answer may be a little off. */
  readonly tolerance?: string;
  /** This says so in the section on the output. */
  readonly error?: string;
  /** Its group is a number of digits after the point that must be right. */
  readonly digits?: string;
  readonly absolute?: string;
  readonly relative?: string;
  readonly interactive?: string;
  /** A sentence with this is about only some of the tests. */
  readonly someTests?: string;
  /** This gives a number of points, or names some of the tests by number. */
  readonly score?: string;
  readonly allTests?: string;
}

const LANGUAGES: Readonly<Record<string, Words>> = {
  English: {
    time: "(?:CPU )?time[ _]?limit(?: per test)?",
    memory: "mem(?:ory)?[ _]?limit(?: per test)?",
    seconds: "s(?:ec(?:ond)?s?)?",
    milliseconds: "ms(?:ec)?|milliseconds?",
    frame: String.raw`(?:Max )?(?:Score|Points) ?:|(?:input|output)(?: file)?:? ?(?:standard (?:in|out)put|std(?:in|out))$|(?:standard (?:in|out)put|std(?:in|out)|(?:in|out)put|Editorial|Easy|Medium|Hard|Solved|Topics|Companies|premium lock icon)$`,
    end: String.raw`Seen this question in a real interview.*|Accepted|Codeforces \(c\).*|Source Code|Language|Submit(?: solution!?)?|Problem credits:.*|Added by:.*|Comments|Copyright .*|Writer ?:.*`,
    tolerance:
      "(?:absolute|relative) (?:error|precision|tolerance|accuracy)|relative(?: or absolute)? difference|answers? within .{1,30} of the",
    error: "error|toleran|precision|accura|(?:answer|accept|correct|output)(?=.{0,200}(?:within|differ))",
    digits: String.raw`(?:(?:accurate|correct|precise|accuracy|precision) (?:up )?(?:to|of)(?: at least| within)?|(?:with|to) at least) (\w+) (?:decimal|(?:digits|places) after)`,
    absolute: "absolute",
    relative: "relative",
    interactive:
      "(?:this|it) is an interactive (?:problem|task)|this (?:problem|task) is interactive|fflush ?\\(stdout|flush (?:the |your )?(?:standard )?output",
    someTests: String.raw`sub-?tasks?\b|test (?:groups?|sets?)\b|worth [\d$]+ (?:\w+ )?points|[[(][\d$]+ (?:points|pts)[)\]]|\d\$? ?\\?%\$? of (?:the |all )?(?:test|point|score|case|mark)|partial (?:score|points|credit)|points will be (?:awarded|given)`,
    score: String.raw`\bscores?\b|\b(?:inputs?|tests?|test cases?|group) \$?\d|\d\$? (?:points|pts|marks)\b`,
    allTests:
      "(?:for|in) (?:all|every|each) (?:of )?(?:the )?(?:tests?|test ?cases?|sub-?tasks?|(?:test )?groups?|inputs?)\\b|always holds?|\\b100 ?\\\\?%",
  },
  Japanese: {
    time: "(?:実行)?時間制限",
    memory: "メモリ制限",
    seconds: "秒",
    milliseconds: "ミリ秒",
    frame: "配点 ?:|解説$|(?:タグ|作問者|レベル) ?:",
    end: "提出するには.*|ソースコード|言語",
    tolerance: "(?:絶対|相対|許容)誤差|誤差.{0,40}許容",
    error: "誤差",
    absolute: "絶対",
    relative: "相対",
    interactive:
      "(?:インタラクティブ|リアクティブ|対話式)な?(?:形式)?の?問題|出力.{0,20}(?:flush|フラッシュ)",
    someTests: String.raw`小課題|部分点|配点の|\d\$? ?点(?:分|が与え)`,
    score: String.raw`\d\$? ?点|得点`,
    allTests: "(?:すべて|全て)の(?:入力|テスト|小課題)",
  },
  Korean: { time: "시간 제한", memory: "메모리 제한", seconds: "초", milliseconds: "ms" },
};

export function wordsFor(key: keyof Words): string {
  return `(?:${Object.values(LANGUAGES)
    .flatMap((words) => words[key] ?? [])
    .join("|")})`;
}

export const patternFor = (key: keyof Words): RegExp => new RegExp(wordsFor(key), "i");

/** A Japanese sentence has no space after it. */
export const sentencesIn = (text: string): string[] => text.split(/(?<=[.!?] )(?=[A-Z$])|(?<=[。．])/);
