// Draws the pages that pdf.py hands over. Every place and size is settled already.
#let deck = json("deck.json")
#let look = deck.look
#let sans = ("Course Sans SC", "DejaVu Sans")
#let line-height(times) = (top-edge: (times / 2 + 0.36) * 1em, bottom-edge: (0.36 - times / 2) * 1em)

#set document(title: deck.title, date: none)
#set page(width: look.WIDTH * 1pt, height: look.HEIGHT * 1pt, margin: 0pt)
#set text(font: sans, lang: deck.language, fill: rgb(look.INK), overhang: false, ..line-height(look.LINE))
#set par(leading: 0pt, spacing: 0pt, linebreaks: "simple")
#set block(spacing: 0pt)
#show math.equation: set text(font: ("New Computer Modern Math", ..sans), stroke: none)
#show heading: it => it.body

#let formula(it, words, block: false) = math.equation(block: block, alt: words, eval(it.math, mode: "math"))

// The Chinese font has one weight and no italics, so both are made from it.
#let embolden(body) = context text(stroke: 0.03em + text.fill, tracking: 0.015em, body)
#let slant(words) = for word in words.matches(regex("[!-~]{1,30}|.")) {
  if word.text == " " { " " } else { box(skew(ax: -11deg, word.text)) }
}
#let breakable(words) = words.replace(regex("[!-~]{36,}"), long => long.text.clusters().join("\u{200b}"))

#let run(it, wraps: true) = {
  let body = if wraps { breakable(it.text) } else { it.text }
  if "math" in it.style { body = formula(it, it.text) } else if "em" in it.style { body = slant(it.text) }
  if "code" in it.style { body = text(font: ("DejaVu Sans Mono", ..sans), ligatures: false, body) }
  if "strong" in it.style { body = embolden(body) }
  if "sub" in it.style { body = sub(typographic: false, body) }
  if "sup" in it.style { body = super(typographic: false, body) }
  if it.link != "" { body = link(it.link, text(fill: rgb(look.LINK), underline(body))) }
  if it.colour != "" { body = text(fill: rgb(it.colour), body) }
  body
}
#let runs(all, wraps: true) = if all.all(it => it.text == "") { "\u{a0}" } else { all.map(run.with(wraps: wraps)).join() }

#let paragraph(it) = block(width: 100%, inset: (left: it.depth * look.INDENT * 1em), {
  if it.marker != "" { place(dx: -look.INDENT * 1em, it.marker) }
  par(runs(it.runs))
})

#let listing(it) = block(
  width: 100%,
  inset: (x: look.PADDING * 1pt, y: look.PADDING * 0.5pt),
  fill: if not it.is_output { rgb(look.SHADE) },
  {
    set text(cjk-latin-spacing: none, ..line-height(look.CODE_LINE))
    par(it.lines.map(runs.with(wraps: false)).join(linebreak()))
  },
)

#let grid-of(it, area) = table(
  columns: area.columns.map(width => width * 1pt),
  inset: (x: look.PADDING * 1pt, y: look.CELL_PADDING * 1pt),
  align: it.alignments.map(name => (left: left, center: center, right: right).at(name) + horizon),
  stroke: 0.75pt + rgb(look.RULE),
  fill: (_, row) => if row == 0 { rgb(look.SHADE) },
  table.header(..it.rows.first().map(runs)),
  ..it.rows.slice(1).map(row => row.map(runs)).flatten(),
)

#let content-of(area) = {
  let first = area.blocks.first()
  if first.kind == "picture" { return image(first.file, width: 100%, alt: first.words) }
  set text(size: area.size * 1pt)
  if first.kind == "paragraph" { area.blocks.map(paragraph).join(v(look.PARAGRAPH_GAP * 1em)) }
  if first.kind == "listing" { listing(first) }
  if first.kind == "table" { grid-of(first, area) }
  if first.kind == "formula" { v(0.3em) + formula(first, first.words, block: true) }
}

// The <excess> of each area is how far its content runs past it. A test reads them.
#let put(area, body) = place(dx: area.left * 1pt, dy: area.top * 1pt, {
  let drawn = block(width: area.width * 1pt, body)
  drawn
  context [#metadata((page: here().page(), points: measure(drawn).height.pt() - area.height)) <excess>]
})

#for (index, sheet) in deck.pages.enumerate() {
  let title = sheet.title.blocks.first()
  let is-new = index == 0 or deck.pages.at(index - 1).title.blocks != sheet.title.blocks
  page({
    place(rect(width: 12pt, height: 100%, fill: rgb(look.ACCENT)))
    put(sheet.title, {
      show heading: set text(size: sheet.title.size * 1pt, fill: rgb(look.ACCENT), weight: "regular")
      place(hide(heading(bookmarked: is-new, outlined: false, text(size: 1pt, title.words))))
      text(size: sheet.title.size * 1pt, fill: rgb(look.ACCENT), runs(title.runs))
    })
    for area in sheet.boxes { put(area, content-of(area)) }
    set text(size: look.FOOTER_SIZE * 1pt, fill: rgb(look.MUTED))
    place(dx: look.MARGIN * 1pt, dy: look.FOOTER_TOP * 1pt, sheet.links.map(run).join(h(2em)))
    place(right, dx: -look.MARGIN * 1pt, dy: look.FOOTER_TOP * 1pt, str(index + 1))
  })
}
