// How a booklet looks. statement/print/to-typst.ts writes the calls that follow this.

#let faint = luma(110)
#let edge = 0.5pt + luma(60)
#let mono(body) = text(font: "DejaVu Sans Mono", size: 0.82em, ligatures: false, body)
#let small(body) = text(size: 0.85em, body)

#let booklet(title, has-cover, body) = {
  set document(title: title, date: none)
  set text(font: "Libertinus Serif", size: 11pt, hyphenate: false)
  set par(justify: true, spacing: 0.95em, leading: 0.58em)
  set list(indent: 1em)
  set enum(indent: 1em)
  show heading.where(level: 2): set text(size: 13.5pt)
  show heading: set block(above: 1.3em, below: 0.75em)
  show link: it => if type(it.dest) == str { text(fill: rgb("#0645ad"), it) } else { it }
  show table: set par(justify: false)
  set page(
    paper: "a4",
    margin: (x: 20mm, top: 24mm, bottom: 22mm),
    header: context if has-cover and here().page() > 1 {
      set text(size: 9pt, fill: faint)
      title
      h(1fr)
      query(<sheet>).filter(mark => mark.location().page() <= here().page()).map(mark => mark.value).at(-1, default: none)
      v(-6pt)
      line(length: 100%, stroke: 0.4pt + faint)
    },
    footer: context if here().page() > int(has-cover) {
      align(center, text(size: 9pt, fill: faint, counter(page).display("1 / 1", both: true)))
    },
  )
  body
}

#let cover(title, lines, head, rows) = {
  set align(center)
  set par(justify: false)
  v(1fr)
  text(size: 30pt, weight: "bold", title)
  parbreak()
  v(0.6em)
  text(size: 14pt, lines.join(linebreak()))
  v(1fr)
  set text(size: 12pt)
  context {
    let marks = query(<sheet>)
    table(
      columns: head.len(),
      stroke: none,
      inset: (x: 9pt, y: 5pt),
      align: (x, _) => if x < 2 { left } else { right },
      table.hline(stroke: 0.8pt),
      table.header(..head.map(strong)),
      table.hline(stroke: 0.4pt),
      ..for (row, mark) in rows.zip(marks) {
        let place = mark.location()
        (strong(row.at(0)), link(place, row.at(1)), ..row.slice(2), str(place.page()))
      },
      table.hline(stroke: 0.8pt),
    )
  }
  v(2fr)
}

// With no facts, the body is the pages of a PDF, which has its own title.
#let sheet(name, title, language, facts, body) = {
  pagebreak(weak: true)
  set text(lang: language)
  counter(footnote).update(0)
  let whole = if name == none { title } else [#name: #title]
  [#metadata(whole)<sheet>]
  show heading.where(level: 1): it => if facts != none {
    set par(justify: false)
    align(center, block(below: 0.7em, {
      if name != none { block(below: 0.6em, text(size: 14pt, weight: "regular", name)) }
      text(size: 20pt, title)
    }))
  }
  heading(level: 1, whole)
  if facts != none {
    align(center, block(below: 1.7em, facts.map(((key, value)) => box[#key: #value]).join(h(2em))))
  }
  body
}

// Nothing may be wider than its line or higher than a page, or a part of it would be lost.
#let fitted(body) = layout(room => {
  let size = measure(body)
  let share = calc.min(1, room.width / calc.max(size.width, 1pt), 680pt / calc.max(size.height, 1pt))
  if share < 1 { scale(share * 100%, reflow: true, box(width: size.width, body)) } else { body }
})

#let displayed(body) = block(width: 100%, align(center, fitted(math.equation(block: true, body))))
#let boxed(body) = box(stroke: 0.5pt, outset: (y: 3pt), inset: (x: 3pt), math.equation(body))
#let align-point = $&$.body
#let matrix(gap, ..rows) = math.mat(delim: none, column-gap: gap, row-gap: 0.4em, ..rows)

#let picture(path, width, height, share, page) = context {
  let own = measure(image(path, page: page))
  let wanted = if width != auto { width } else if type(height) == length {
    height * (own.width / own.height)
  } else { own.width * share }
  let most = 640pt * (own.width / own.height)
  if type(wanted) == ratio {
    box(width: wanted, layout(room => image(path, page: page, width: calc.min(room.width, most))))
  } else {
    box(layout(room => image(path, page: page, width: calc.min(wanted, room.width, most))))
  }
}
#let pictures(body) = align(center, block(width: 100%, body))

#let blocks = (
  center: body => align(center, block(width: 100%, body)),
  right: body => align(right, block(width: 100%, body)),
  quote: body => pad(x: 1em, block(stroke: (left: 1.5pt + luma(190)), inset: (left: 1em, y: 2pt), body)),
  caption: body => align(center, block(width: 90%, above: 0.7em, below: 1.2em, text(size: 0.9em, body))),
  aside: body => body,
  limits: body => body,
)

#let aside(width, side, body) = grid(columns: (1fr, width), column-gutter: 1.2em, body, {
  set par(justify: false)
  align(right, side)
})

// A short table stays on one page.
#let tabular(count, is-ruled, ..cells) = block(above: 1.1em, below: 1.1em, layout(room => {
  set text(size: calc.max(0.45, calc.min(1, 14 / count)) * 1em)
  let whole = table(columns: count, stroke: if is-ruled { edge }, inset: (x: 0.55em, y: 0.45em), ..cells)
  block(breakable: measure(whole, width: room.width).height > 250pt, whole)
}))

// Each line is a list of pieces, and has several only where it was too long.
#let lines(rows) = {
  set text(font: "DejaVu Sans Mono", size: 9pt, ligatures: false, dir: ltr)
  set par(justify: false, leading: 0.5em)
  set align(left)
  rows.map(pieces => pieces.join(text(fill: faint, "↩") + linebreak())).join(linebreak())
}
#let listing(rows) = block(width: 100%, fill: luma(244), inset: 6pt, lines(rows))

#let sample(columns, ..parts) = block(above: 1.2em, breakable: parts.pos().any(part => part.at(1).flatten().len() > 25), table(
  columns: columns,
  align: left,
  stroke: (_, y) => if y > 0 { edge },
  inset: (_, y) => if y > 0 { 5pt } else { (bottom: 5pt, rest: 0pt) },
  table.header(repeat: false, ..parts.pos().map(part => strong(part.at(0)))),
  ..parts.pos().map(part => lines(part.at(1))),
))

#let dialogue(heads, turns) = block(above: 1.2em, below: 1.2em, {
  block(sticky: true, below: 5pt, grid(columns: (1fr, auto, 1fr), align: (left, center, right), ..heads.map(strong)))
  for (side, rows) in turns {
    let place = if side == none { center } else if side == "judge" { left } else { right }
    let turn = if side == none { block(spacing: 7pt, emph(rows)) } else {
      block(width: 60%, spacing: 3pt, stroke: edge, inset: 5pt, lines(rows))
    }
    align(place, turn)
  }
})

