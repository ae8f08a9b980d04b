// The PDF handouts. All the text arrives as data; the manual's page on handouts lists its fields.
#let doc = json(bytes(sys.inputs.handout))

#let ink = rgb("#221c18")
#let accent = rgb("#6e1a12")
#let gold = rgb("#b08a3c")
#let stripe = rgb("#f5efe1")
#let quiet = rgb("#675c52")
#let face = ("Libertinus Serif", "New Computer Modern", "DejaVu Sans Mono")

#let screen = doc.kind == "screen"
#let booklet = doc.kind in ("booklet", "workbook")
#let small = doc.size * 1pt

#set document(title: doc.title + ": " + doc.subtitle)
#set text(font: face, size: if screen { small } else { 10.5pt }, fill: ink, ligatures: false)
#set par(leading: if screen { 0.45em } else { 0.58em })

// ---- Ornaments

#show "□": box(baseline: 20%, square(size: 1.15em, stroke: 0.6pt + accent, radius: 1pt, fill: white))

#let die(size, colour: accent) = {
  let corner(radius, turn) = (size / 2 + radius * calc.sin(turn), size / 2 - radius * calc.cos(turn))
  let outer = range(6).map(i => corner(size / 2, i * 60deg))
  let inner = range(3).map(i => corner(size * 0.29, i * 120deg))
  let pen = (paint: colour, thickness: size / 45, join: "round", cap: "round")
  box(width: size, height: size, align(top + left, {
    for points in (outer, inner) { place(polygon(stroke: pen, ..points)) }
    for i in range(3) {
      for step in (-1, 0, 1) {
        place(line(start: inner.at(i), end: outer.at(calc.rem(2 * i + step + 6, 6)), stroke: pen))
      }
    }
  }))
}

#let flourish(width) = box(width: width, grid(
  columns: (1fr, auto, 1fr), align: horizon, column-gutter: 7pt,
  line(length: 100%, stroke: 0.6pt + gold), rotate(45deg, square(size: 4pt, fill: gold)),
  line(length: 100%, stroke: 0.6pt + gold),
))

// ---- Headings. Each is sticky, so it moves to the next page with whatever it heads.

#show heading.where(level: 1): it => if screen {
  block(above: 0.9em, below: 0.5em, sticky: true, width: 100%, fill: accent, inset: (x: 0.5em, y: 0.38em),
    text(size: small * 1.15, fill: white, weight: "semibold", smallcaps(it.body)))
} else {
  block(above: 26pt, below: 11pt, sticky: true, width: 100%, stroke: (bottom: 0.9pt + gold),
    inset: (bottom: 6pt), text(size: 20pt, fill: accent, weight: "regular", smallcaps(it.body)))
}

#show heading.where(level: 2): it => block(
  above: if screen { 0.9em } else { 17pt }, below: if screen { 0.45em } else { 6.5pt }, sticky: true,
  text(size: if screen { small * 1.1 } else { 12.5pt }, fill: accent, weight: "semibold", it.body),
)

// ---- Blocks

#let rule(it) = {
  let name = text(fill: accent, weight: "semibold", it.name)
  let bullet = align(right, move(dy: 2pt, rotate(45deg, square(size: 3.2pt, fill: gold))))
  if screen {
    block(spacing: 0.65em, breakable: it.text.len() > 600, if it.name == "" { it.text } else [#name. #it.text])
  } else if not booklet {
    block(spacing: 9pt, if it.name == "" { it.text } else [#name. #it.text])
  } else {
    block(spacing: 10pt, breakable: it.text.len() > 900,
      grid(columns: (33mm, 1fr), column-gutter: 4mm, if it.name == "" { bullet } else { name }, it.text))
  }
}

#let panel(it, chart) = {
  let cell(y, x, words) = table.cell(breakable: y in it.tall, {
    if chart.rolled and x == 0 { text(weight: "semibold", words) }
    else if chart.rolled and it.headings.at(x) == "Chance" { text(fill: quiet, words) }
    else { words }
  })
  set text(size: small)
  set par(leading: 0.45em)
  table(
    columns: it.shares.map(share => share * 1fr),
    align: (x, y) => (if it.centred.at(x) { center } else { left }) + (if y == 0 { bottom } else { top }),
    inset: (x, y) => (x: 0.45em, y: if chart.form and y > 0 { 0.8em } else if screen { 0.28em } else { 0.42em }),
    stroke: (x, y) => if chart.form { 0.4pt + gold } else if y == 0 { (bottom: 0.7pt + accent) },
    fill: (x, y) => if not chart.form and calc.odd(y) { stripe },
    table.header(..it.headings.map(words => table.cell(breakable: false, text(weight: "bold", words)))),
    ..it.rows.enumerate().map(((y, row)) => row.enumerate().map(((x, words)) => {
      cell(y, x, if words == "" { hide("0") } else { words })
    })).flatten(),
    table.hline(stroke: 0.4pt + gold),
  )
}

#let aside(words, ..spacing) = block(..spacing, text(size: small * 0.95, fill: quiet, style: "italic", words))

#let chart(it) = {
  heading(level: 2, it.title)
  if it.caption != "" { aside(it.caption, above: 0pt, below: 0.55em, sticky: true) }
  let panels = it.panels.map(each => panel(each, it))
  let keep = block.with(breakable: not it.whole, above: 0pt, below: if screen { 0.8em } else { 14pt })
  if it.folded {
    keep(grid(columns: (1fr,) * it.columns, column-gutter: 1.5 * small, ..panels))
  } else if it.columns > 1 {
    keep(columns(it.columns, gutter: 1.5 * small, panels.first()))
  } else {
    for (number, each) in panels.enumerate() {
      if number > 0 { aside(it.title + ", further columns", above: 1em, below: 0.4em, sticky: true) }
      keep(each)
    }
  }
  if it.footnote != "" { aside(it.footnote, above: 0.6em, below: 1.2em) }
}

#let pair(it) = block(breakable: false, above: 17pt, below: 14pt,
  grid(columns: (1fr, 1fr), column-gutter: 2.5 * small, ..it.tables.map(chart)))

#let card(it) = {
  let uses(size) = text(size: size, grid(
    columns: (auto, 1fr), column-gutter: 0.7em, row-gutter: 0.85em, align: (right + top, left + top),
    ..it.uses.map(((cost, words)) => (text(fill: accent, weight: "bold", cost), words)).flatten(),
  ))
  set par(leading: 0.4em)
  block(width: 100%, height: 100%, radius: 2.5mm, stroke: 1.3pt + accent, inset: 1mm,
    block(width: 100%, height: 100%, radius: 1.7mm, stroke: 0.4pt + gold, inset: 2.6mm, grid(
      columns: 100%, rows: (auto, auto, auto, 1fr, auto), row-gutter: 1.7mm, align: center,
      die(10mm), text(size: 15pt, fill: accent, smallcaps(it.title)), flourish(85%),
      layout(room => {
        let fits(size) = measure(uses(size), width: room.width).height <= room.height
        let size = range(19, 9, step: -1).map(half => half * 0.5pt).find(fits)
        assert(size != none, message: "⚠ The uses do not fit on a card; shorten them on the Cards sheet")
        align(horizon, uses(size))
      }),
      text(size: 7pt, fill: quiet, style: "italic", doc.title),
    )))
}

#let cards(it) = align(center + horizon, grid(
  columns: (63mm,) * 3, rows: 88mm, inset: 2.2mm, stroke: (paint: luma(60%), thickness: 0.3pt, dash: "dashed"),
  ..range(it.count).map(_ => card(it)),
))

#let body() = for section in doc.sections {
  if section.new_page { pagebreak(weak: true) }
  if section.title != "" { heading(level: 1, section.title) }
  for it in section.blocks { (rule: rule, table: chart, pair: pair, cards: cards).at(it.type)(it) }
}

// ---- Pages

#let footer = context {
  set text(size: 8.5pt, fill: quiet)
  let topics = query(heading.where(level: 1).before(here()))
  grid(columns: (1fr, auto, 1fr), align: (left, center, right), column-gutter: 1em,
    smallcaps(doc.title), text(fill: accent, size: 10pt, counter(page).display()),
    smallcaps(if topics == () { doc.subtitle } else { topics.last().body }))
}

// A table that runs on from the page before is named at the top.
#let header = context {
  let before = query(selector(heading).before(here()))
  let after = query(selector(heading).after(here()))
  let fresh = after != () and after.first().location().page() == here().page() and (
    after.first().location().position().y < 26mm)
  if before != () and not fresh and before.last().level == 2 {
    text(size: 8.5pt, fill: quiet, style: "italic")[#before.last().body, continued]
  }
}

#let masthead = align(center, {
  set par(leading: 0.35em)
  die(if booklet { 20mm } else { 11mm })
  block(above: 12pt, text(size: if booklet { 32pt } else { 22pt }, fill: accent, smallcaps(doc.title)))
  block(above: 12pt, flourish(45%))
  block(above: 10pt, below: 20pt, text(size: 13pt, fill: quiet, style: "italic", doc.subtitle))
})

#let contents = context {
  let entry(it) = {
    let dots = box(width: 1fr, text(fill: gold, repeat(gap: 0.25em)[.]))
    let words = link(it.location())[#it.body #dots #it.location().page()]
    if it.level == 1 { block(above: 1.15em, below: 0.6em, text(fill: accent, weight: "semibold", words)) }
    else { block(spacing: 0.55em, inset: (left: 1em), text(size: 10pt, words)) }
  }
  let all = query(heading)
  if all.len() > 76 { return columns(2, gutter: 12mm, all.map(entry).join()) }
  // The second column starts at the topic that is nearest the middle.
  let split = range(all.len()).filter(at => all.at(at).level == 1).sorted(key: at => calc.abs(2 * at - all.len())).first()
  grid(columns: (1fr, 1fr), column-gutter: 12mm,
    ..(all.slice(0, split), all.slice(split)).filter(half => half != ()).map(half => half.map(entry).join()))
}

#if screen {
  set page(paper: doc.paper, flipped: true, margin: (top: 14mm, rest: 10mm), columns: 3, header-ascent: 2.5mm,
    header: text(size: 12pt, fill: accent)[#smallcaps(doc.title) #h(1fr) #text(size: 9pt, emph(doc.subtitle))])
  set columns(gutter: 5mm)
  body()
} else if doc.kind == "cards" {
  set page(paper: doc.paper, margin: 5mm)
  body()
} else {
  set page(paper: doc.paper, margin: (x: 20mm, top: 20mm, bottom: 22mm), header: header, footer: footer)
  if booklet {
    page(footer: none, header: none, { v(14mm); masthead; v(8mm); contents })
  } else if doc.kind == "tables" {
    masthead
  }
  body()
}
