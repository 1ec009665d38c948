// The tiles of a board, one to a sheet.
#import "style.typ": *
#import "drawing.typ": drawn, plan

#let thin = 0.3pt + quiet

#let ruler = box(width: 50mm, height: 7mm, {
  place(top + center, text(size: 6pt, fill: quiet)[This is 50 mm if printed at 100%.])
  place(dy: 6mm, line(length: 50mm, stroke: 0.5pt + ink))
  for at in range(11) {
    place(line(start: (at * 5mm, 6mm), end: (at * 5mm, if calc.even(at) { 3.6mm } else { 4.8mm }), stroke: 0.5pt + ink))
  }
})

#let head(tile, data) = {
  let sides = (left: "to the left", above: "above", right: "to the right", below: "below")
  let beside = tile.beside.pairs().map(((side, name)) => name + " " + sides.at(side)).join(", ")
  grid(
    columns: (auto, auto, 1fr, auto), column-gutter: 3mm, rows: 7mm, align: horizon,
    ..if data.tiles.len() == 1 { (text(size: 12pt, strong[The board]), [], []) } else {(
      text(size: 16pt, strong(tile.name)),
      plan(data.plan, 24mm, 7mm, here: tile.name),
      text(size: 7pt, if beside != none [As the board reads: #beside.]),
    )},
    ruler,
  )
}

// It goes under the neighbour, whose cut edge then lies along the line.
#let strip(length, depth, name) = box(width: length, height: depth, stroke: (top: thin), {
  let said = if length > 45mm [glue here, under #name] else { name }
  align(center + horizon, text(size: 6.5pt, fill: quiet, said))
})

// It lies outside the tile, and is cut off.
#let cut(length, name) = box(width: length, height: 2.8mm, stroke: (bottom: (paint: quiet, thickness: 0.3pt, dash: "dashed")), {
  let said = if length > 45mm [cut here, and glue onto #name] else { name }
  align(center + top, text(size: 6pt, fill: quiet, said))
})

#let sheet(tile, depth, has-marks) = {
  let (width, height) = tile.size.map(each => each * 1mm)
  let (has-right, has-below) = ("right" in tile.beside, "below" in tile.beside)
  let whole = (width: width + if has-right { depth } else { 0mm }, height: height + if has-below { depth } else { 0mm })
  box(..whole, {
    place(top + left, box(width: width, height: height, clip: true, {
      if tile.picture != none {
        let (x, y, far, low) = tile.picture.map(each => each * 1mm)
        let size = (width: far - x, height: low - y)
        place(top + left, dx: x, dy: y, box(..size, image("board.jpg", ..size, fit: "stretch")))
      }
      drawn(tile.marks)
    }))
    if "above" in tile.beside { place(top + left, dy: -2.8mm, cut(width, tile.beside.above)) }
    if "left" in tile.beside {
      place(top + left, dx: -2.8mm, rotate(-90deg, reflow: true, cut(height, tile.beside.left)))
    }
    if has-below { place(top + left, dy: height, strip(width, depth, tile.beside.below)) }
    if has-right {
      place(top + left, dx: width, rotate(-90deg, reflow: true, strip(height, depth, tile.beside.right)))
    }
    for (x, out) in if has-marks { ((0mm, -1), (width, 1)) } else { () } {
      for (y, up) in ((0mm, -1), (height, 1)) {
        place(top + left, line(start: (x + out * 0.6mm, y), end: (x + out * 3mm, y), stroke: 0.4pt + black))
        place(top + left, line(start: (x, y + up * 0.6mm), end: (x, y + up * 3mm), stroke: 0.4pt + black))
      }
    }
  })
}

#let render(data) = for tile in data.tiles {
  pagebreak(weak: true)
  place(top + left, block(width: area.width, head(tile, data)))
  let body = sheet(tile, data.strip * 1mm, data.tiles.len() > 1)
  place(top + center, dy: data.head * 1mm, if data.turned { rotate(90deg, reflow: true, body) } else { body })
}
