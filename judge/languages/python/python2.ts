// This recognises Python 2, which old packages hold and the judge does not run.

const COMMENT_OR_STRING = /#.*|"""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g;
/** A source for both Pythons defines the old names, tries them, or asks which Python it is in. */
const FOR_BOTH_PYTHONS = [
  /\b(raw_input|xrange) *=(?!=)|\b(def|import)\b.*\b(raw_input|xrange)\b|import \*/,
  /\btry:\s*(\w+ *= *)?(raw_input|xrange)\b(?!\()/,
  /NameError|\bsys\.version|version_info|__builtins__/,
];

/** Old packages have no #! line, since Python 2 was then the default. */
export function isPython2(text: string): boolean {
  const version = /^#!.*python([23])/.exec(text)?.[1];
  if (version) return version === "2";
  const code = text.replace(COMMENT_OR_STRING, (found) => (found.startsWith("#") ? "" : '""'));
  return (
    /(^|:)[ \t]*print[ \t]+(?!(if|for|in|is|or|and)\b)["\w]/m.test(code) ||
    (/(?<![\w.])(raw_input|xrange)\b/.test(code) && !FOR_BOTH_PYTHONS.some((sign) => sign.test(code)))
  );
}
