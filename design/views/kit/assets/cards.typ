// Sheets of cards, each followed by its backs if it has any.
#import "style.typ": *
#import "card_face.typ": back, front

// The lines to cut along reach past the cards, so that they outlast the first cuts.
#let cut-marks(columns, rows, cell, count) = {
  let reach = 2.5mm
  let (hair, mark) = (0.25pt + faint, 0.4pt + ink)
  let (across, down) = (calc.min(columns, count), calc.ceil(count / columns))
  let (width, height) = (across * cell.width, down * cell.height)
  for x in range(across + 1).map(at => at * cell.width) {
    place(line(start: (x, 0mm), end: (x, height), stroke: hair))
    for y in (-reach, height) { place(line(start: (x, y), end: (x, y + reach), stroke: mark)) }
  }
  for y in range(down + 1).map(at => at * cell.height) {
    place(line(start: (0mm, y), end: (width, y), stroke: hair))
    for x in (-reach, width) { place(line(start: (x, y), end: (x + reach, y), stroke: mark)) }
  }
}

#let sheet(data, cards, note, is-back: false) = {
  let (columns, rows, is_turned) = data.grid
  let (width, height) = data.size.map(each => each * 1mm)
  let cell = if is_turned { (width: height, height: width) } else { (width: width, height: height) }
  let spare = (x: area.width - columns * cell.width, y: area.height - rows * cell.height)
  block(width: area.width, height: area.height, {
    let note = text(size: 6.5pt, fill: quiet, note)
    if spare.y > spare.x / 2 { place(bottom + center, note) } else {
      place(left + horizon, dx: 2mm, rotate(-90deg, reflow: true, note))
    }
    place(dx: spare.x / 2, {
      for (at, card) in cards.enumerate() {
        let (column, row) = (calc.rem(at, columns), calc.quo(at, columns))
        // The sheet is turned over its long edge, which swaps left and right.
        let x = if is-back { columns - 1 - column } else { column }
        let turn = if not is_turned { 0deg } else if is-back { 90deg } else { -90deg }
        place(dx: x * cell.width, dy: row * cell.height, rotate(turn, reflow: true, card))
      }
      if not is-back { cut-marks(columns, rows, cell, cards.len()) }
    })
  })
}

#let render(data) = context {
  let (width, height) = data.size.map(each => each * 1mm)
  let first = counter(page).get().first()
  let pages = [pages #first to #(first + 2 * data.sheets.len() - 1)]
  let two-sided = [Print #pages by themselves, two-sided and turned on the long edge, at 100%.]
  // Two decks may have the same cards, so the foot of every other one is dark.
  let all-backs = data.faces.map(face => face.back).dedup()
  let fronts = data.faces.map(face => {
    let is-dark = calc.odd(all-backs.position(each => each == face.back))
    front(face, data.signs.at(face.deck), is-dark, data.map, width, height)
  })
  for (at, cards) in data.sheets.enumerate() {
    if at > 0 { pagebreak() }
    let note = if data.backs [Fronts. #two-sided] else [These cards need no backs. Print at 100%.]
    sheet(data, cards.map(card => fronts.at(card)), [#note A card is #data.size.map(str).join(" × ") mm.])
    if data.backs {
      pagebreak()
      let backs = cards.map(card => back(data.faces.at(card).back, data.signs, width, height))
      sheet(data, backs, [Backs, mirrored to match the page before. #two-sided Cut from the front.], is-back: true)
    }
  }
}
