// What the signs of a board mean, and how its tiles are joined.
#import "style.typ": *
#import "drawing.typ": drawn, plan

#let meaning(item) = {
  block(spacing: 0.62em, words(item.text))
  for each in item.steps { step(each, 0) }
}

#let render(data) = running("The board and its legend", {
  let (width, height) = data.plan.size.map(each => calc.round(each / 10))
  if data.plan.tiles.len() > 1 {
    grid(columns: (1fr, auto), column-gutter: 8mm, [
      The board is #width × #height cm, on #data.plan.tiles.len() sheets. Check the ruler on one of them. Cut each sheet
      where it says so, from mark to mark. Then glue it onto its neighbour's strip, with the cut along the line and the
      board's lines meeting.
    ], plan(data.plan, 70mm, 40mm))
  }
  blocks(data.remarks)
  set text(size: 10pt)
  table(
    columns: (data.width * 1mm + 4mm, 1fr),
    stroke: (_, _) => (top: 0.3pt + faint, bottom: 0.3pt + faint),
    inset: (x: 1mm, y: 1.8mm),
    align: horizon,
    ..data.entries.map(entry => (
      box(width: data.width * 1mm, height: entry.height * 1mm, drawn(entry.sign)),
      table.cell(breakable: repr(entry.meaning).len() > 1500, meaning(entry.meaning)),
    )).flatten(),
  )
})
