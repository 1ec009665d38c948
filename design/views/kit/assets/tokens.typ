// Tokens, mats with tracks, tables to write in, screens and dice. They share their sheets.
#import "style.typ": *
#import "labels.typ": label-in, narrow

#let (cut, fold) = (0.4pt + quiet, (thickness: 0.5pt, paint: ink, dash: "dotted"))
#let sizes = (
  pawn: (13.8mm, 64mm), piece: (16mm, 16mm), small: (12mm, 12mm), marker: (12mm, 12mm), bar: (18mm, 8mm), cursor: (9mm, 9mm),
)
#let said(written, width: 40mm) = narrow(width, words(written))

#let caption(title, note, width: area.width) = block(sticky: true, above: 5mm, below: 2mm, {
  text(size: 10pt, strong(said(title, width: width)))
  h(0.8em)
  text(size: 8pt, fill: quiet, said(note))
})

#let pawn(token, width, height) = {
  let flap = 12mm
  // It is a little narrower, so that the line to cut along shows between two of one colour.
  let side = block(width: width - 1mm, height: height / 2 - flap, fill: rgb(token.paint.fill), align(center + horizon, {
    circle(radius: 4.6mm, fill: white, stroke: 0.6pt + ink, inset: 0pt, {
      place(center + horizon, label-in(7mm, 6mm, token.mark, largest: 15pt, weight: "bold"))
    })
  }))
  place(dx: 0.5mm, dy: flap, rotate(180deg, side))
  place(dx: 0.5mm, dy: height / 2, side)
  for y in (flap, height / 2, height - flap) { place(dy: y, line(length: width, stroke: fold)) }
}

// A caption stands on white, where small letters stay legible in grey. The colour goes round it, to show whose it is.
#let face(token, width, height) = {
  let (fill, has-caption) = (rgb(token.paint.fill), token.caption != "")
  let high = if has-caption { 0.55 * height } else { height }
  place(top + center, {
    if token.shape in ("piece", "cursor") and not has-caption {
      move(dy: 0.4mm, circle(radius: width / 2 - 0.4mm, fill: fill, stroke: 0.5pt + ink))
    } else {
      move(dy: 0.3mm, rect(width: width - 0.6mm, height: height - 0.6mm, fill: fill))
    }
  })
  let plate = (width: width - 1.6mm, height: height - high - 0.8mm)
  if has-caption { place(top + center, dy: high, rect(..plate, fill: white)) }
  let largest = calc.min(15pt, 0.85 * high)
  align(center, {
    label-in(0.7 * width, high, token.mark, largest: largest, weight: "bold", fill: rgb(token.paint.ink))
    if has-caption { label-in(plate.width - 0.2mm, plate.height, token.caption, largest: 8.5pt, font: serif) }
  })
}

#let token(token) = {
  let (width, height) = sizes.at(token.shape)
  block(width: width, height: height, (if token.shape == "pawn" { pawn } else { face })(token, width, height))
}

#let across(lot, room) = calc.floor(room / sizes.at(lot.tokens.first().shape).first())

#let lot(lot, room) = {
  let all = lot.tokens.map(each => (token(each),) * each.copies).flatten()
  caption(lot.name, lot.use, width: room)
  for row in all.chunks(across(lot, room)) {
    block(spacing: 0pt, breakable: false, grid(columns: row.len(), stroke: cut, ..row))
  }
}

// Those that are one short row stand in two columns. Pawns come first, and are as tall as three others.
#let lots(all) = {
  let half = (area.width - 6mm) / 2
  let is-small(lot) = lot.tokens.map(each => each.copies).sum() <= across(lot, half)
  let small = all.filter(is-small)
  if small.len() > 0 {
    let count = calc.max(1, calc.quo(small.len() + if small.first().tokens.first().shape == "pawn" { -1 } else { 1 }, 2))
    let columns = (small.slice(0, count), small.slice(count)).map(own => own.map(each => lot(each, half)).join())
    grid(columns: (half, half), column-gutter: 6mm, ..columns)
  }
  for each in all.filter(each => not is-small(each)) { lot(each, area.width) }
}

// Boxes of one size, in rows that are as long as the width allows.
#let boxes(cells, size, width) = {
  for row in cells.chunks(calc.floor(width / size.width)) {
    let cells = row.map(each => block(..size, align(center + horizon, each)))
    block(spacing: 0pt, breakable: false, grid(columns: row.len(), stroke: 0.4pt + ink, ..cells))
  }
}

#let track(track, width) = {
  let is-wide = track.rows.any(row => row.cells.any(each => each.clusters().len() > 7))
  let size = (width: if is-wide { 23mm } else { 11.5mm }, height: 10mm)
  let cells = calc.max(0, ..track.rows.map(row => row.cells.len()))
  let needs = if track.rows.len() == 0 { width } else { calc.min(calc.max(cells * size.width, 46mm), width) }
  box(width: if track.note == "" { needs } else { calc.max(needs, 80mm) }, baseline: top, {
    block(below: 1.4mm, {
      if track.color != "" { box(square(size: 0.75em, fill: rgb(track.color), stroke: 0.4pt + ink)) + h(0.4em) }
      strong(said(track.name))
      if track.note != "" { h(0.7em) + text(size: 7.5pt, fill: quiet, track.note) }
    })
    for row in track.rows {
      block(spacing: 1mm, boxes(
        row.cells.enumerate().map(((at, value)) => {
          if at == row.start {
            place(center + horizon, rect(width: size.width - 1.2mm, height: 8.8mm, radius: 4.4mm, stroke: 1pt + ink))
          }
          label-in(size.width - 3mm, 7mm, value, largest: 10pt, weight: if at == row.start { "bold" } else { "regular" })
        }),
        size, width + 0.1mm,
      ))
    }
    if track.rows.len() == 0 {
      let size = (width: width / 8, height: 7.5mm)
      let first = label-in(size.width - 1mm, 6.5mm, track.start, largest: 10pt, weight: "bold")
      boxes((first, ..(none,) * (8 * track.lines - 1)), size, width + 0.1mm)
    }
  })
}

#let mat(mat) = {
  let head = block(width: 100%, fill: rgb(mat.paint.fill), inset: (x: 4mm, y: 2mm), sticky: true, below: 0pt, {
    set text(fill: rgb(mat.paint.ink))
    text(size: 11pt, strong(mat.title))
    h(1em)
    text(size: 8pt, mat.secrecy)
  })
  let tracks = block(above: 0pt, inset: (x: 4mm, y: 3mm), width: 100%, stroke: (top: cut), {
    set par(leading: 3mm)
    mat.tracks.map(each => track(each, 184mm)).join(h(6mm, weak: true))
  })
  context {
    let is-long = measure(block(width: area.width, tracks)).height > area.height - 20mm
    block(width: 100%, stroke: cut, spacing: 3mm, breakable: is-long, head + tracks)
  }
}

#let register(register) = {
  caption(register.name, (register.note + ".", register.secrecy).join(" "))
  let entries = register.entries.map(((place, start)) => (said(place), strong(said(start))))
  set text(size: 8pt)
  grid(columns: (1fr, 1.3fr) * 2, stroke: 0.4pt + quiet, inset: (x: 1.5mm, y: 2.4mm), align: horizon, ..entries.flatten())
}

#let screen((title, secrecy)) = block(width: 190mm, height: 80mm, stroke: cut, spacing: 3mm, breakable: false, {
  for x in (40mm, 150mm) { place(dx: x, line(angle: 90deg, length: 80mm, stroke: fold)) }
  place(center + horizon, block(width: 100mm, text(size: 20pt, strong(title)) + parbreak() + secrecy))
})

#let cube(cube) = {
  let (side, tab) = (17mm, 5mm)
  let faces = ((1, 0), (0, 1), (1, 1), (2, 1), (1, 2), (1, 3))
  // Each is a face, and the turn from its top edge. Of two edges that meet, one has a tab.
  let tabs = ((0, 0deg), (1, 0deg), (1, -90deg), (1, 180deg), (3, 0deg), (3, 90deg), (3, 180deg))
  let at(face, body) = place(dx: tab + faces.at(face).at(0) * side, dy: tab + faces.at(face).at(1) * side, body)
  box(width: 3 * side + 2 * tab + 2mm, height: 4 * side + tab + 2mm, {
    for (face, turn) in tabs {
      let corners = ((0mm, 0mm), (tab, -tab + 1mm), (side - tab, -tab + 1mm), (side, 0mm))
      let outline = curve(stroke: cut, fill: luma(235), curve.move(corners.first()), ..corners.slice(1).map(curve.line))
      at(face, rotate(turn, block(width: side, height: side, place(outline))))
    }
    for (face, value) in cube.faces.enumerate() {
      at(face, block(width: side, height: side, stroke: cut, align(center + horizon, {
        label-in(side - 2mm, 10mm, value, largest: 20pt, weight: "bold")
        label-in(side - 2mm, 3.5mm, cube.name, largest: 5.5pt, fill: quiet)
      })))
    }
  })
}

#let reading(reading) = {
  let (name, how, rows) = reading
  let columns = if rows.all(row => row.at(1).len() <= 20) { 8 } else { 4 }
  let cells = rows.map(((thrown, result)) => [#text(size: 8pt, thrown) \ #strong(said(result, width: area.width / columns - 4mm))])
  block(width: 100%, spacing: 3mm, breakable: rows.len() > 40, {
    block(below: 1.5mm, sticky: true)[#strong(said(name)) #h(0.5em) #text(size: 8pt, fill: quiet, how)]
    let width = area.width / columns
    grid(columns: (width,) * calc.min(columns, cells.len()), stroke: cut, inset: 1.8mm, align: center + horizon, ..cells)
  })
}

#let render(data) = {
  set block(above: 0pt)
  lots(data.lots.filter(each => each.tokens.len() > 0))
  if data.mats.len() > 0 {
    caption("Mats", "Each track starts on its ringed box, before the set-up. A change that would pass a counter's limit stops there.")
    data.mats.map(mat).join()
  }
  data.registers.map(register).join()
  if data.screens.len() > 0 {
    caption("Screens", "Fold the wings back along the dotted lines, and stand it up.")
    data.screens.map(screen).join()
  }
  if data.dice.cubes.len() > 0 {
    caption("Dice to fold", "Cut round the outline, fold on each line and glue the grey tabs. Or stick the faces on a d6, which is fairer.")
    par(data.dice.cubes.map(each => (cube(each),) * each.copies).flatten().join())
  }
  if data.dice.readings.len() > 0 {
    caption("Dice and forks", "Each table gives exactly the odds of the rules.")
    data.dice.readings.map(reading).join()
  }
}
