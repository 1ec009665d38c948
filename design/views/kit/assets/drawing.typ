// The shapes and words of scene/drawing.py, and the plan of a board's tiles. Lengths come in millimetres.
#import "style.typ": *

#let shape(mark) = {
  let (first, ..rest) = mark.points.chunks(2).map(((x, y)) => (x * 1mm, y * 1mm))
  let pen = if mark.stroke != "" {
    let dash = if mark.dashes.len() > 0 { mark.dashes.map(each => each * 1mm) }
    (paint: rgb(mark.stroke), thickness: mark.width * 1mm, cap: "round", join: "round", dash: dash)
  }
  place(top + left, curve(
    fill: if mark.fill != "" { rgb(mark.fill) },
    stroke: pen,
    curve.move(first),
    ..rest.map(curve.line),
    ..if mark.is_closed { (curve.close(mode: "straight"),) },
  ))
}

// One row. It shrinks if its font is wider than the room that was kept for it.
#let row(mark) = context {
  let at(size) = text(
    font: sans, size: size, fill: rgb(mark.color), weight: if mark.is_bold { "bold" } else { "regular" },
    top-edge: 0.86em, bottom-edge: -0.14em, mark.text,
  )
  let (size, room) = (mark.height * 1mm, mark.width * 1mm)
  let wide = measure(at(size)).width
  if wide > room { (size, wide) = (size * (room / wide), room) }
  let (x, y) = mark.at.map(each => each * 1mm)
  place(top + left, dx: x - wide / 2, dy: y - size * 0.53, box(width: wide + 1mm, align(left, at(size))))
}

#let drawn(marks) = for mark in marks { if "text" in mark { row(mark) } else { shape(mark) } }

// All tiles in a box of at most this size. That named `here` is dark; without one, each has its name.
#let plan(board, width, height, here: none) = {
  let (across, down) = board.size
  let unit = calc.min(width / across, height / down)
  box(width: across * unit, height: down * unit, for tile in board.tiles {
    let (x, y, far, low) = tile.box.map(each => each * unit)
    let size = calc.min(10pt, (far - x) / 2.4, (low - y) / 1.3)
    place(top + left, dx: x, dy: y, rect(
      width: far - x, height: low - y, inset: 0pt, stroke: 0.4pt + ink, fill: if tile.name == here { ink },
      if here == none { align(center + horizon, text(font: sans, size: size, tile.name)) },
    ))
  })
}
