// What all templates share: the paper, the fonts, and running text.
#let kit = json("kit.json")
#let paper = (width: kit.paper.width * 1mm, height: kit.paper.height * 1mm)
#let area = (width: kit.paper.area.at(0) * 1mm, height: kit.paper.area.at(1) * 1mm)
#let (side-margin, top-margin) = ((paper.width - area.width) / 2, 8.5mm)

#let sans = ("DejaVu Sans", ..kit.fallback)
#let serif = ("Libertinus Serif", ..sans)
#let mono = ("DejaVu Sans Mono", ..sans)
#let (ink, quiet, faint) = (rgb("#1c2230"), rgb("#566072"), rgb("#b9c0cd"))

// Text, with a rule in angle quotes set as code. A word of an alphabet that is too long for a line may break anywhere.
#let words(written, longest: 36) = {
  show regex("[!-~\u{a1}-\u{52f}]{" + str(longest) + ",}"): word => word.text.clusters().map(box).join()
  show regex("‹[^›]*›"): set text(font: mono, size: 0.8em)
  written
}

// The body in a box, at the largest size at which it fits. At the smallest it is set whether it fits or not.
#let fitted(width, height, body, largest: 10pt, smallest: 5.5pt) = context {
  let at(size) = block(width: width, text(size: size, body))
  let size = largest
  while size > smallest and measure(at(size)).height > height {
    size = calc.max(smallest, size * 0.93)
  }
  at(size)
}

#let step(item, depth) = {
  let line = (if item.lead != "" { strong(words(item.lead)) }, if item.text != "" { words(item.text) })
  let marker = ("•", "–", "·").at(calc.rem(depth, 3))
  block(spacing: 0.62em, inset: (left: 1.1em), {
    block(spacing: 0.62em, sticky: item.steps.len() > 0, {
      place(dx: -0.95em, marker)
      line.filter(each => each != none).join(" ")
    })
    for each in item.steps { step(each, depth + 1) }
  })
}

#let ruled(heads, rows) = {
  set text(size: 0.92em)
  table(
    columns: heads.len(),
    stroke: (_, row) => (bottom: if row == 0 { 0.7pt + ink } else { 0.3pt + faint }),
    inset: (x: 0.5em, y: 0.4em),
    table.header(..heads.map(head => strong(words(head)))),
    ..rows.flatten().map(cell => table.cell(breakable: cell.len() > 600, words(cell))),
  )
}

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
