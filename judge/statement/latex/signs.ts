// The commands of LaTeX that are a character, or nothing.

/** Each key lists the names of commands. */
export function byName<T>(entries: Readonly<Record<string, T>>): ReadonlyMap<string, T> {
  return new Map(
    Object.entries(entries).flatMap(([names, value]) => names.split(" ").map((name) => [name, value])),
  );
}

const NAMED = `ldots … dots … textellipsis … textbackslash \\ backslash \\ textasciitilde ~ textasciicircum ^ textunderscore _
  textless < textgreater > textbar | textquotesingle ' textquotedbl " textasciigrave \` textbraceleft { textbraceright }
  textquoteleft ‘ textquoteright ’ textquotedblleft “ textquotedblright ” lq ‘ rq ’ glqq „ grqq “ guillemotleft «
  guillemotright » flqq « frqq » textendash – textemdash — textbullet • textperiodcentered · textdegree ° degree °
  texttrademark ™ textregistered ® copyright © textcopyright © texteuro € euro € pounds £ textsterling £ textdollar $
  textyen ¥ textnumero № No № S § P ¶ dag † ddag ‡ checkmark ✓ textmu µ texttimes × textpm ± textminus − textonehalf ½
  textrightarrow → textleftarrow ← textvisiblespace ␣ textasteriskcentered * slash / le ≤ leq ≤ ge ≥ geq ≥
  ss ß ae æ AE Æ oe œ OE Œ o ø O Ø aa å AA Å l ł L Ł i ı j ȷ dh ð DH Ð th þ TH Þ dj đ DJ Đ LaTeX LaTeX TeX TeX
  # # $ $ % % & & _ _ { { } }`;

export const SIGNS: ReadonlyMap<string, string> = new Map([
  ...Array.from(NAMED.matchAll(/(\S+) (\S+)/g), ([, name, sign]) => [name, sign] as const),
  [" ", " "],
  ...byName({
    "enspace enskip space hfill hfil ; : >": " ",
    "quad qquad": "\u2003",
    "thinspace ,": "\u202F",
    nobreakspace: "\u00A0",
    [`- / ! @ noindent indent normalsize large Large LARGE huge Huge sf sffamily raggedright maketitle relax protect
      vfill nopagebreak nolinebreak allowbreak nobreak sloppy frenchspacing tightlist strut leavevmode null unskip
      ignorespaces makeatletter makeatother arraybackslash FloatBarrier endhead endfirsthead endfoot endlastfoot
      displaystyle begingroup endgroup selectfont boldmath global long`.replace(/\s+/g, " ")]: "",
  }),
]);

export const ACCENTS = byName({
  "'": "\u0301",
  "`": "\u0300",
  '"': "\u0308",
  "^": "\u0302",
  "~": "\u0303",
  "=": "\u0304",
  ".": "\u0307",
  u: "\u0306",
  v: "\u030C",
  H: "\u030B",
  r: "\u030A",
  c: "\u0327",
  k: "\u0328",
  d: "\u0323",
});

const LIGATURES = byName({
  '--- "---': "—",
  "--": "–",
  "``": "“",
  "''": "”",
  "<<": "«",
  ">>": "»",
  "`": "‘",
  "'": "’",
});

export function withLigatures(text: string): string {
  return text.replace(/(?<!\S)"---|---?|``?|''?|<<|>>/g, (signs) => LIGATURES.get(signs)!);
}
