// A notepad for each player of a knowledge game.
#import "style.typ": *
#import "labels.typ": narrow

#let notepad(data, seat, width) = {
  let seats = data.hands.enumerate(start: 1).map(((seat, cards)) => [*#seat* \ #text(size: 5.5pt)[#cards]])
  let others = (if data.table [table], [envelope]).filter(each => each != none).map(text.with(size: 5.5pt))
  let heads = (..seats, ..others)
  let lines = data.categories.map(((category, cards)) => (
    table.cell(colspan: heads.len() + 1, fill: luma(235), strong(narrow(width - 8mm, category))),
    ..cards.map(card => (narrow(24mm, card), ..(none,) * heads.len())),
  ))
  block(width: width, inset: 2.5mm, stroke: 0.4pt + faint, {
    block(below: 2mm, sticky: true)[#text(size: 11pt)[*Seat #seat*] #h(1fr) #text(size: 6.5pt, fill: quiet)[Keep it hidden. ✓ has it, ✗ has not.]]
    set text(size: 7.5pt)
    table(
      columns: (26mm, ..(1fr,) * seats.len(), ..(11mm,) * others.len()),
      stroke: 0.3pt + quiet,
      inset: (x: 0.8mm, y: 1.2mm),
      align: (column, _) => horizon + if column == 0 { left } else { center },
      table.header([seat \ #text(size: 5.5pt)[cards in hand]], ..heads),
      ..lines.flatten(),
    )
  })
}

#let render(data) = context {
  let columns = if data.hands.len() <= 7 { 2 } else { 1 }
  for row in range(1, data.hands.len() + 1).chunks(columns) {
    let pads = grid(columns: columns, ..row.map(seat => notepad(data, seat, area.width / columns)))
    block(spacing: 0pt, breakable: measure(pads).height > area.height, pads)
  }
}
