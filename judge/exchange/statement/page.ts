// A booklet as one HTML file that loads nothing.
import { join } from "node:path";
import { markup, Markup } from "../../core/markup.ts";
import { htmlOf, plainText, type Image } from "../../statement/index.ts";
import { readBytes, readText } from "../../store/files.ts";
import { assetPath, packageFolder } from "../../store/package-files.ts";
import type { Printing } from "./pdf.ts";
import { dataUrlOf } from "./pictures.ts";
import type { Typst } from "./typst.ts";

const POLICY = "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'";

/** Gives KaTeX's rules, with its fonts inside them. */
function formulaRules(): string {
  const folder = join(packageFolder("katex"), "dist");
  return readText(join(folder, "katex.min.css")).replace(
    /src:url\((fonts\/[\w-]+\.woff2)\)[^;}]*/g,
    (_, font: string) =>
      `src:url(data:font/woff2;base64,${readBytes(join(folder, font)).toString("base64")})`,
  );
}

/** `typst` is asked for only where a picture is a PDF, which a browser cannot show. */
export function pageOf(printing: Printing, typst: () => Typst): Buffer {
  const { pictures, cover, sheets, language } = printing;
  const addressOf = (image: Image): string => {
    const picture = pictures.get(image)!;
    return dataUrlOf(
      picture.format === "pdf" ? typst().pictureAsSvg(picture, image.place, image.page) : picture,
    );
  };
  const body = htmlOf({ ...printing, addressOf });
  const rules = (body.includes('class="katex"') ? formulaRules() : "") + readText(assetPath("statement.css"));
  const page = markup`<!doctype html>
<html lang="${language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${new Markup(POLICY)}">
<title>${cover?.title ?? plainText(sheets[0].title).trim()}</title>
<style>${new Markup(rules)}</style>
</head>
<body>
${new Markup(body)}</body>
</html>
`;
  return Buffer.from(page.source);
}
