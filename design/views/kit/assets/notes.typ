#import "style.typ": *

#let row-height = 13mm
#let fewest-rows = 5

// It fills the rest of the page, or another if too little is left.
#let record(data) = context {
  let room = paper.height - here().position().y - 52mm
  let rows = calc.floor(room / row-height)
  if rows < fewest-rows {
    colbreak(weak: true)
    rows = calc.floor((paper.height - 72mm) / row-height)
  }
  heading(level: 2)[Games played]
  data.ask
  set text(font: sans, size: 6.5pt)
  table(
    columns: data.columns.map(column => column.at(1) * 1fr),
    rows: (auto, row-height),
    inset: (x: 0.6mm, y: 1.2mm),
    align: center + horizon,
    stroke: 0.4pt + quiet,
    ..data.columns.map(column => column.at(0)),
    ..range(rows * data.columns.len()).map(_ => []),
  )
}

#let render(data) = running("Playtest notes", {
  blocks(data.blocks)
  block(height: 0pt, spacing: 0pt)
  record(data)
})
