import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { readStatement } from "../read-statement.ts";

const read = (html) => readStatement(html, undefined);
const texts = (passages) => passages.map(({ text }) => text);
const page = (title, body) =>
  `<!DOCTYPE html><html><head><title>${title}</title><style>p{}</style><script>go("<p>")</script></head>
  <body><nav>Home</nav><div><h1>The site</h1><a href="/">Input</a></div>${body}<div>Terms of use</div></body></html>`;
const SAMPLE = [{ input: "1 2\n", output: "3\n" }];
const inputOf = (html) => texts(read(`<h2>Input</h2><p>${html}</p>`).input);

test("AtCoder's page gives its English half, with the title and the limits from outside it", () => {
  const half = (language, input, sampleIn, sampleOut) => `<span class="lang-${language}">
    <h3>${input}</h3><pre><var>N</var>\n<var>A_1</var><var>\\ldots</var><var>A_N</var>\n</pre>
    <h3>${sampleIn} 1 <span class="btn btn-copy">Copy</span></h3><pre>1 2\n</pre>
    <h3>${sampleOut} 1</h3><pre>3\n</pre><p>It is the sum.</p></span>`;
  const statement = read(
    page(
      "B - Pears",
      `<p>Time Limit: 2.5 sec / Memory Limit: 1024 MiB</p><div id="task-statement">
      ${half("ja", "入力", "入力例", "出力例")}${half("en", "Input", "Sample Input", "Sample Output")}</div>`,
    ),
  );
  expect(statement).toMatchObject({
    title: "Pears",
    limits: { timeMs: 2500, memoryMiB: 1024 },
    legend: [],
    input: [{ kind: "block", text: "N\nA_1\\ldots A_N" }],
    samples: SAMPLE,
  });
  expect(statement.markdown).not.toMatch(/入力|Home|Terms|Copy/);
});

test("Codeforces has its headings and the lines of its samples in divs", () => {
  const body = `<div class="problem-statement"><div class="header"><div class="title">C1. Pears</div>
    <div class="time-limit"><div>time limit per test</div>1 second</div><div class="input-file"><div>input</div>standard input</div></div>
    <div><div class="section-title">Input</div><p>It has $$$n$$$ and <span class="tex-span"><i>a</i><sub><i>i</i></sub> ≤ 10<sup>9</sup></span>.</p></div>
    <div><div class="section-title">Output</div><p>Print <span class="tex-font-style-tt">NO</span>.</p></div>
    <div class="section-title">Example</div><div class="title">Input<div class="input-output-copier">Copy</div></div>
    <pre>\n<div class="test-example-line">1</div><div class="test-example-line">the end</div></pre>
    <div class="title">Output</div><pre> a<br>b<br></pre></div>`;
  const statement = read(page("Problem - C1 - Codeforces", body));
  expect(statement).toMatchObject({ title: "Pears", limits: { timeMs: 1000 }, legend: [] });
  expect(texts([...statement.input, ...statement.output])).toEqual([
    "It has $n$ and $a_{i} ≤ 10^{9}$.",
    "Print `NO`.",
  ]);
  expect(statement.samples).toEqual([{ input: "1\nthe end\n", output: " a\nb\n" }]);
});

const SECTIONS = "<p>Add.</p><h3>Input</h3><p>Two numbers.</p><h3>Output</h3><p>Their sum.</p>";

test.each([
  [
    "Pears – Kattis, Kattis",
    `<h1>Pears</h1><div class="problembody">${SECTIONS}<table><tr><th>Sample Input 1</th><th>Sample Output 1</th></tr>
    <tr><td><pre>1 2\n</pre></td><td><pre>3\n</pre></td></tr></table></div><span>CPU Time limit</span><span>3 seconds</span>`,
  ],
  [
    "No.12 Pears - yukicoder",
    `<div id="content"><h3>No.12 Pears</h3><div>レベル : ★ / 実行時間制限 : 1ケース 3.000秒</div><h4>問題文</h4>${SECTIONS}
    <h4>サンプル</h4><h5>サンプル1</h5><h6>入力</h6><pre>1 2</pre><h6>出力</h6><pre>3</pre><p>和です。</p></div>`,
  ],
  [
    "CSES - Pears",
    `<h1>Pears</h1><ul><li><b>Time limit:</b> 3.00 s</li></ul><div class="md">${SECTIONS}
    <h1>Example</h1><p>Input:</p><pre>1 2\n</pre><p>Output:</p><pre>3\n</pre></div>`,
  ],
  [
    "SPOJ.com - Problem PEARS",
    `<h2 id="problem-name">PEARS - Pears</h2><div id="problem-body">${SECTIONS}<h3>Example</h3>
    <pre><b>Input:</b>\n1 2\n\n<b>Output:</b>\n3</pre></div><table><tr><td>Time limit:</td><td>3s</td></tr></table>`,
  ],
  [
    "USACO",
    `<h2>Gold contest</h2><h2>Problem 2. Pears</h2><span id="probtext-text">Add.<div><h4>INPUT FORMAT (file a.in):</h4>Two numbers.</div>
    <h4>OUTPUT FORMAT (file a.out):</h4>Their sum.<h4>SAMPLE INPUT:</h4><pre>\n1 2\n</pre><h4>SAMPLE OUTPUT:</h4><pre>\n3\n</pre>
    <p>The time limit is 3 seconds.</p></span>`,
  ],
  [
    "Pears - DMOJ: Modern Online Judge",
    `<h2>Pears</h2><span>Time limit:</span> <span>3.0s</span><div class="content-description"><p>Add.</p>
    <h4>Input Specification</h4><p>Two numbers.</p><h4>Sample Input</h4><pre><code>1 2</code></pre>
    <h4>Output for Sample Input</h4><pre><code>3</code></pre></div>`,
  ],
  [
    "7번: Pears",
    `<table><tr><th>시간 제한</th><th>메모리 제한</th></tr><tr><td>3 초</td><td>128 MB</td></tr></table>
    <div id="problem-body"><h2>문제</h2><p>Add.</p><h2>입력</h2><p>Two numbers.</p>
    <h2>예제 입력 1 <button>복사</button></h2><pre>1 2\n</pre><h2>예제 출력 1</h2><pre>3\n</pre></div>`,
  ],
  [
    "Pears Practice Coding Problem",
    `<div id="problem-statement"><h3>Pears</h3>${SECTIONS}<h3>Sample 1:</h3><div><div>Input</div><div>Output</div></div>
    <div><pre>1 2</pre><pre>3</pre></div></div><div>Time limit 3 secs</div>`,
  ],
])("the page %s is read without its frame", (title, body) => {
  const statement = read(page(title, body));
  expect(statement).toMatchObject({ title: "Pears", limits: { timeMs: 3000 }, samples: SAMPLE });
  expect(texts([...statement.legend, ...statement.input])).toEqual(["Add.", "Two numbers."]);
});

test("LeetCode's examples are in a block, or in paragraphs", () => {
  const statement = read(`<p>Count.</p><p><strong>Example 1:</strong></p>
    <pre><strong>Input:</strong> s = "a_b", k = 3\n<strong>Output:</strong> [1]\n<strong>Explanation:</strong> So it is.\n</pre>
    <p><strong>Example 2:</strong></p><p><strong>Input:</strong> <span>s = "*a* is it", k = 1</span></p>
    <p><strong>Output:</strong> <span>true</span></p><p><strong>Explanation:</strong></p><p>Look.</p>
    <p><strong>Constraints:</strong></p><ul><li><code>1 &lt;= s.length &lt;= 10<sup>4</sup></code></li></ul>`);
  expect(statement.samples).toEqual([
    { input: 's = "a_b", k = 3\n', output: "[1]\n" },
    { input: 's = "*a* is it", k = 1\n', output: "true\n" },
  ]);
  expect(texts(statement.constraints)).toEqual(["`1 <= s.length <= 10^{4}`"]);
});

test.each([
  [
    '<span class="katex"><span><math><semantics><mi>n</mi><annotation>n^2</annotation></semantics></math></span><span class="katex-html">n2</span></span>',
    "$n^2$",
  ],
  [
    '<span class="MathJax_Preview">n2</span><span class="MathJax">n2</span><script type="math/tex">n^2</script>',
    "$n^2$",
  ],
  [
    '<mjx-container class="MathJax"><mjx-math>n2</mjx-math><math><msup><mi>n</mi><mn>2</mn></msup></math></mjx-container>',
    "$n^{2}$",
  ],
  ["\\(n^2\\)", "$n^2$"],
  ["<i>n</i><sup>2</sup>", "$n^{2}$"],
  ["10<sup>5</sup>, <i>size</i><sub>i</sub>, the 2<sup>nd</sup>", "$10^{5}$, $size_{i}$, the 2-nd"],
  ["<i>not</i> $5 or even $6, 2*3*4", "not \\$5 or even \\$6, 2*3*4"],
])("the formula in %s is taken once", (html, text) => {
  expect(inputOf(`It is ${html} here.`)).toEqual([`It is ${text} here.`]);
});

test("a page's text stays text", () => {
  const signs = [
    "<b>",
    "<script>",
    "[a](javascript:x)",
    "![](x)",
    "`",
    "``",
    "$",
    "\\",
    "*a*",
    "# ",
    "|",
    "\n",
    " ",
    "a",
    "[a]: x",
  ];
  const text = fc
    .array(fc.constantFrom(...signs), { maxLength: 6 })
    .map((all) => all.join("").replaceAll("<", "&lt;"));
  const element = fc
    .tuple(fc.constantFrom("span", "p", "code", "var", "pre", "sup", "li", "h2", "b"), text)
    .map(([tag, inner]) => `<${tag}>${inner}</${tag}>`);
  const renderer = new MarkdownIt({ html: true });
  renderer.validateLink = () => true;
  fc.assert(
    fc.property(fc.array(element, { maxLength: 4 }), (elements) => {
      const { markdown } = readStatement(`<p></p>${elements.join("")}<a href="javascript:x">a</a>`, "a.html");
      expect(renderer.render(markdown)).not.toMatch(/<(?:b>|script|a |img)/);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test("deep nesting and endless prose leave the sections readable", () => {
  const samples = "<h3>Sample Input</h3><pre>1 2</pre><h3>Sample Output</h3><pre>3</pre>";
  expect(read(`${"<div>".repeat(20_000)}${SECTIONS}${samples}`)).toMatchObject({
    samples: SAMPLE,
    doubts: [],
  });
  const long = read(`${"<p>And so on and on.</p>".repeat(10_000)}${SECTIONS}${samples}`);
  expect(long).toMatchObject({ samples: SAMPLE, doubts: [expect.stringContaining("very long")] });
});
