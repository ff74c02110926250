// Judges' pages put these words round a sample, and over a statement's sections.

/** Each is a pattern. One that starts with a capital must have it, but for `input` and `output`. */
interface Words {
  /** Alone it is a title. It may also stand beside `input` or `output`. */
  readonly sample: string;
  readonly input: string;
  readonly output: string;
  /** On the page of a failed run, `output` is the wrong answer, and this is the right one. */
  readonly expected?: string;
  /** These sections may also follow a sample. */
  readonly other: string;
  /** The labels of buttons are copied along with a sample. */
  readonly buttons: string;
  /** A line that matches this is a sentence. */
  readonly prose: string;
  /** This follows `input` or `output` in the heading of a section that describes it. */
  readonly format?: string;
  /** One word says "input and output". */
  readonly both?: string;
  readonly legend?: string;
  readonly constraints?: string;
  readonly scoring?: string;
  readonly interaction?: string;
}

const LANGUAGES: Readonly<Record<string, Words>> = {
  English: {
    sample: "Samples?(?: Case| Tests?)?|Examples?",
    input: "Input",
    output: "Output(?: for(?: the)? Sample Input)?|Returns",
    expected: "Expected(?: Output)?",
    other: "Explanations?|Notes?|Constraints|Hints?|Follow[- ]?[Uu]p|Stdout",
    buttons: "Copy",
    prose: String.raw`(?:^| )(?:the|is|are|and|of|to|so|we|for|in|it|this|that|be|can|has|have|there|you|since|if|when|as|by|here),? `,
    format: "Format|Specifications?|Description|Data|File|Section",
    both: "I/O",
    legend:
      "Problem(?: Statement| Description| Setting)?|Statement|Question|Description|Task|Story|Background|Legend",
    constraints:
      "(?:Input |I/O |Data |Variable )?(?:Constraints?|Limits|Limitations|Restrictions|Bounds)|Constraints and Notes|Notes and Constraints",
    scoring:
      "(?:(?:Constraints|Limits) (?:and|&) )?(?:Scoring|Sub-?tasks?|Grading)(?: (?:and|&) (?:Constraints|Scoring))?|Partial (?:Scores?|Points?|Scoring)|Subscores|Scores?|Points|Test (?:Groups|Set)",
    interaction: "Interaction(?: Protocol| Format)?|Interactivity|Protocol",
  },
  Chinese: {
    sample: "示例|范例|範例|(?:输入输出)?样例",
    input: "输入|輸入",
    output: "输出|輸出",
    expected: "预期结果",
    other: "解释|解釋|解析|说明/提示|说明|說明|提示|注意|进阶|限制|数据范围|标准输出",
    buttons: "复制|运行",
    prose: "[，。]",
  },
  Japanese: {
    sample: "例|サンプル",
    input: "入力",
    output: "出力",
    other: "説明|制約|注意",
    buttons: "コピー",
    prose: "[ぁ-ん、。]",
    format: "の?形式|フォーマット|仕様",
    both: "入出力",
    legend: "問題文?|課題|物語|ストーリー|背景",
    constraints: "(?:入力の?)?(?:制約|制限)(?:条件)?",
    scoring: "部分点|小課題|配点|得点|採点(?:基準|方式|方法)?",
    interaction: "インタラクション|入出力とジャッジ",
  },
  Korean: {
    sample: "예제",
    input: "입력",
    output: "출력",
    other: "힌트|노트|출처",
    buttons: "복사",
    prose: "[가-힣] [가-힣]",
    legend: "문제",
    constraints: "제한",
    scoring: "서브태스크",
  },
  Russian: {
    sample: "Примеры?",
    input: "Входные данные|Ввод",
    output: "Выходные данные|Вывод",
    other: "Примечани[ея]|Замечание|Пояснение",
    buttons: "Скопировать",
    prose: "[а-я] [а-я]",
  },
};

const KINDS = ["input", "output", "expected", "other"] as const;

export interface Heading {
  readonly kind: (typeof KINDS)[number] | "title";
  /** "Sample Input" says so. A statement's own sections do not, and data hardly does. */
  readonly saysSample: boolean;
  readonly isNumbered: boolean;
  readonly hasButton: boolean;
  readonly isLowerCase: boolean;
  /** This follows its colon. */
  readonly rest: string;
}

export const anyOf = (key: keyof Words): string =>
  `(?:${Object.values(LANGUAGES)
    .flatMap((words) => words[key] ?? [])
    .join("|")})`;

const SAMPLE = anyOf("sample");
const NUMBER = String.raw`(?:[#№]? ?\d+)?`;
const BUTTONS = `(?:${anyOf("buttons")} ?)`;
const WORD = KINDS.map((kind) => `(?<${kind}>${anyOf(kind)})`).join("|");
const HEADING = new RegExp(
  `^(?:#+ )?(?=\\p{L})(?<words>(?:${SAMPLE} ?${NUMBER} ?)?(?:(?:${WORD}) ?${SAMPLE}? ?${NUMBER})?) ?(?:(?<button>${BUTTONS}+)?$|[:：])`,
  "iu",
);
const SAYS_SAMPLE = new RegExp(SAMPLE, "i");
const INPUT = new RegExp(anyOf("input"), "i");
const BUTTON = new RegExp(`^${BUTTONS}+$`, "i");
const PROSE = new RegExp(anyOf("prose"), "i");
/** No heading is longer, so the rest of a long line is never looked at. */
const MOST_CHARACTERS = 100;

/** A line that starts with a label counts as a heading too. */
export function headingOf(line: string): Heading | undefined {
  const text = line.trim();
  const head = text.slice(0, MOST_CHARACTERS);
  const match = HEADING.exec(head.replace(/\s+/g, " "));
  if (!match?.groups?.words) return undefined;
  const { words, button } = match.groups;
  const kind = KINDS.find((each) => match.groups?.[each]) ?? "title";
  const isLowerCase = /^\p{Ll}/u.test(words);
  // In lower case, these could be words of an answer.
  if (isLowerCase && kind !== "input" && kind !== "output") return undefined;
  const colon = head.search(/[:：]/);
  const rest = colon < 0 ? "" : text.slice(colon + 1).trimStart();
  if (colon < 0 && text !== head) return undefined;
  const saysSample = SAYS_SAMPLE.test(words);
  return {
    kind,
    saysSample,
    isNumbered: /\d/.test(words),
    hasButton: button !== undefined,
    isLowerCase,
    rest,
  };
}

export function mentionsInput(text: string): boolean {
  return INPUT.test(text);
}

export function isButton(line: string | undefined): boolean {
  return line !== undefined && line.length < MOST_CHARACTERS && BUTTON.test(line.trim());
}

export function isProse(line: string): boolean {
  return PROSE.test(line);
}
