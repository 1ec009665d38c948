// What all templates share: the paper, the fonts, and running text.
#let kit = json("kit.json")
#let paper = (width: kit.paper.width * 1mm, height: kit.paper.height * 1mm)
#let area = (width: kit.paper.area.at(0) * 1mm, height: kit.paper.area.at(1) * 1mm)
#let (side-margin, top-margin) = ((paper.width - area.width) / 2, 8.5mm)

#let sans = ("DejaVu Sans", ..kit.fallback)
#let serif = ("Libertinus Serif", ..sans)
#let mono = ("DejaVu Sans Mono", ..sans)
#let (ink, quiet, faint) = (rgb("#1c2230"), rgb("#566072"), rgb("#b9c0cd"))

#let breakable(word) = word.clusters().map(box).join()

// Text, with a rule in angle quotes set as code. A word of an alphabet that is too long for a line may break anywhere.
#let words(written) = {
  show regex("[!-~\u{a1}-\u{52f}]{36,}"): word => breakable(word.text)
  show regex("‹[^›]*›"): set text(font: mono, size: 0.8em)
  written
}

#let step(item, depth) = {
  let line = (if item.lead != "" { strong(words(item.lead)) }, if item.text != "" { words(item.text) })
  let marker = ("•", "–", "·").at(calc.rem(depth, 3))
  let indent = 0.4em * (1 + depth) + 0.7em * calc.min(1 + depth, 12)
  block(spacing: 0.62em, inset: (left: indent), sticky: item.steps.len() > 0 and depth < 2, {
    box(width: 0pt, move(dx: -0.95em, marker))
    line.filter(each => each != none).join(" ")
  })
  for each in item.steps { step(each, depth + 1) }
}

// Each column has room for its longest word, and they share the rest by what they could use.
// Columns that do not fit go into another table, which repeats the first.
#let ruled(heads, rows) = text(size: 0.92em, layout(room => {
  let pad = 0.5em.to-absolute()
  let longest(texts) = texts.sorted(key: each => -each.len()).slice(0, calc.min(4, texts.len()))
  let width(texts) = 2.1 * pad + calc.max(0pt, ..longest(texts).map(each => measure(strong(words(each))).width))
  let cells = range(heads.len()).map(at => (heads, ..rows).map(row => row.at(at)))
  let least = cells.map(all => calc.min(0.45 * room.width, width(all.map(cell => cell.split()).flatten())))
  let wanted = cells.zip(least).map(((all, least)) => calc.max(0.1pt, calc.min(width(all) - least, room.width)))
  let of(values, columns) = columns.map(at => values.at(at))
  let tables = ((0,),)
  for at in range(1, heads.len()) {
    if of(least, (..tables.last(), at)).sum() > room.width { tables.push((0,)) }
    tables.last().push(at)
  }
  for columns in tables {
    let share = calc.min(1, (room.width - of(least, columns).sum()) / of(wanted, columns).sum())
    table(
      columns: columns.map(at => least.at(at) + share * wanted.at(at)),
      stroke: (_, row) => (bottom: if row == 0 { 0.7pt + ink } else { 0.3pt + faint }),
      inset: (x: pad, y: 0.4em),
      table.header(..of(heads, columns).map(head => strong(words(head)))),
      ..for row in rows { of(row, columns).map(cell => table.cell(breakable: row.join().len() > 400, words(cell))) },
    )
  }
}))

// The shapes of prose/blocks.py.
#let blocks(all, level: 2) = for each in all {
  if type(each) == str {
    block(spacing: 0.9em, sticky: each.ends-with(":"), words(each))
  } else if "blocks" in each {
    heading(level: level, words(each.title))
    blocks(each.blocks, level: level + 1)
  } else if "rows" in each {
    ruled(each.heads, each.rows)
  } else {
    step(each, 0)
  }
}

// Pages of running text under a title.
#let running(title, body) = {
  set page(margin: (x: 21mm, top: 18mm, bottom: 24mm))
  set text(font: serif, size: 11pt)
  set par(leading: 0.52em)
  show heading: set text(font: sans)
  show heading.where(level: 1): set text(size: 19pt)
  show heading.where(level: 1): set block(below: 0.8em)
  show heading.where(level: 2): it => block(
    above: 1.5em, below: 0.8em, width: 100%, inset: (bottom: 0.4em), stroke: (bottom: 0.6pt + ink), sticky: true,
    text(size: 12pt, it.body),
  )
  show heading.where(level: 3): set text(size: 10pt)
  show heading.where(level: 4): set text(size: 9pt)
  heading(level: 1, words(title))
  body
}
