// The two sides of a card.
#import "style.typ": *
#import "labels.typ": label-in, most-that, narrow

#let (margin, padding, head-height, foot-height) = (3mm, 2.5mm, 15mm, 6.5mm)
#let smallest = 6pt

// The head has only the start of such a name, and the body has it all.
#let is-long(name) = name.clusters().len() > 90

#let back(decks, signs, width, height) = block(width: width, height: height, inset: 6mm, if decks.len() > 0 {
  // It keeps well inside the cuts, as printers shift the second side, and a shifted edge would mark a card.
  let (width, height) = (width - 12mm, height - 12mm)
  place(rect(width: width, height: height, radius: 3mm, stroke: 1.2pt + quiet))
  place(center + horizon, rect(width: width - 2.4mm, height: height - 2.4mm, radius: 2mm, stroke: 0.3pt + quiet))
  let name = {
    label-in(width - 8mm, 15mm, decks.first(), largest: 15pt, weight: "bold")
    if decks.len() > 1 { label-in(width - 8mm, 6mm, "with " + decks.slice(1).join(", "), largest: 6.5pt, fill: quiet) }
  }
  for turn in (0deg, 180deg) {
    place(rotate(turn, block(width: width, height: height, inset: (top: 6mm), align(center, name))))
  }
  place(center + horizon, circle(radius: 10mm, stroke: 0.5pt + quiet))
  place(center + horizon, text(size: 34pt, fill: quiet, top-edge: "bounds", bottom-edge: "bounds", signs.at(decks.first())))
})

#let small-map(map, nodes, color, width, height) = {
  let (xs, ys) = (0, 1).map(axis => map.sites.values().map(each => each.at(axis)))
  let (left, top) = (calc.min(..xs), calc.min(..ys))
  let (wide, high) = (calc.max(..xs) - left, calc.max(..ys) - top)
  let unit = calc.min((width - 5mm) / calc.max(wide, 1), (height - 5mm) / calc.max(high, 1))
  let spot(name) = {
    let (x, y) = map.sites.at(name)
    ((x - left - wide / 2) * unit + width / 2, (y - top - high / 2) * unit + height / 2)
  }
  let dot(name, radius, ..look) = {
    let (x, y) = spot(name)
    place(dx: x - radius, dy: y - radius, circle(radius: radius, ..look))
  }
  let path(ends, stroke) = place(curve(
    stroke: stroke, ..ends.map(((a, b)) => (curve.move(spot(a)), curve.line(spot(b)))).flatten(),
  ))
  block(width: width, height: height, {
    path(map.bridges, 0.4pt + faint)
    path(map.sites.keys().map(name => (name, name)), (thickness: 1mm, paint: quiet.lighten(30%), cap: "round"))
    if nodes.len() == 2 { path((nodes,), (thickness: 0.9pt, paint: ink, dash: "densely-dashed")) }
    for name in nodes {
      dot(name, 2mm, fill: color, stroke: 1pt + ink)
      dot(name, 0.6mm, fill: ink)
    }
  })
}

// What fills the room that the words leave: where its sites lie, its main attributes, its colour, or its name.
#let picture(face, map, width, height) = block(width: width, height: height, align(center + horizon, {
  let size = calc.min(height - 3mm, 30mm)
  let fill = rgb(face.paint.fill)
  if map != none and face.nodes.len() > 0 {
    small-map(map, face.nodes, fill, width, height)
  } else if face.main.len() > 0 {
    let size = calc.min(size, width / face.main.len() - 1.5mm)
    stack(dir: ltr, spacing: 1.5mm, ..face.main.map(((key, value)) => {
      circle(radius: size / 2, fill: fill, stroke: 0.8pt + ink, inset: 0pt, place(center + horizon, {
        set text(fill: rgb(face.paint.ink))
        label-in(0.74 * size, 0.42 * size, value, largest: 0.48 * size, weight: "bold")
        label-in(0.66 * size, 0.18 * size, key, largest: calc.max(6pt, 0.11 * size))
      }))
    }))
  } else if face.color != "" {
    let count = if face.swatches <= 3 { face.swatches } else { 1 }
    let size = calc.min(size, 24mm, width / count - 1.5mm)
    let swatch = rect(width: size, height: size, radius: size / 6, fill: fill, stroke: 0.8pt + ink, inset: 0pt, {
      label-in(0.86 * size, 0.5 * size, face.color, largest: 11pt, weight: "bold", fill: rgb(face.paint.ink))
    })
    stack(dir: ltr, spacing: 1.5mm, ..(swatch,) * count)
  } else {
    circle(radius: size / 2, stroke: 0.8pt + faint, inset: 0pt, place(center + horizon, {
      let initial = upper(face.name.clusters().at(0, default: ""))
      text(font: serif, size: 0.7 * size, fill: quiet, initial)
    }))
  }
}))

// Paragraphs, in the order in which they are kept if not all fit.
#let paragraphs(face) = {
  let prose(written) = align(if written.clusters().len() > 140 { left } else { center }, words(written))
  let facts = face.facts.map(((key, value)) => [#text(fill: quiet, words(key + ":"))~#strong(words(value))])
  let is-sentence = face.effect.len() == 1 and face.effect.first().steps.len() == 0
  let effect = face.effect.map(each => {
    set text(size: 0.8em, fill: ink.lighten(15%)) if face.text != ""
    if is-sentence { prose((each.lead, each.text).join(" ").trim()) } else { align(left, step(each, 0)) }
  })
  if face.text != "" and effect.len() > 0 {
    effect.at(0) = block(width: 100%, inset: (top: 0.7em), stroke: (top: 0.3pt + faint), effect.first())
  }
  let facts = facts.chunks(if facts.len() > 4 { 8 } else { 1 }).map(each => each.join[; ])
  let name = if is-long(face.name) { (emph(prose(face.name)),) }
  (..if face.text != "" { (prose(face.text),) }, ..facts, ..effect, ..name)
}

#let wording(all, size, width) = block(width: width, narrow(0.8 * width, {
  set text(font: serif, size: size)
  set par(leading: 0.45em)
  set align(center)
  for each in all { block(width: 100%, spacing: 0.62em, each) }
}))

// All that `fits` of a card's words. If that is not all, the card says so.
#let kept(face, fits) = {
  let all = paragraphs(face)
  if fits(all) { return all }
  let more = strong[Continued in the rules sheet.]
  let count = most-that(all.len(), count => fits((..all.slice(0, count), more)))
  if count > 0 { return (..all.slice(0, count), more) }
  if face.text == "" { return (strong[The rules sheet says what this card does.],) }
  let letters = face.text.clusters()
  let start(count) = align(left, words(letters.slice(0, count).join(default: "") + "…"))
  (start(most-that(calc.min(letters.len(), 3000), count => fits((start(count), more)))), more)
}

#let body(face, map, width, height) = context {
  // An effect under a text is smaller, and must still be legible.
  let least = if face.text != "" and face.effect.len() > 0 { smallest / 0.8 } else { smallest }
  let tall(all, size) = measure(wording(all, size, width)).height
  let all = kept(face, all => tall(all, least) <= height)
  let has-map = map != none and face.nodes.len() > 0
  let has-picture = all.len() == 0 or face.main.len() > 0 or face.color != "" or has-map
  if all.len() == 0 and (has-map or face.main.len() == 0 and face.color == "") {
    all = (label-in(width, 14mm, face.name, largest: 18pt, weight: "bold"),)
  }
  let (sizes, spare) = if has-picture { ((12pt, 11pt, 10pt), 28mm) } else { ((15pt, 13pt, 11pt), 12mm) }
  let roomy = sizes.find(size => tall(all, size) <= height - spare)
  let size = if roomy != none { roomy } else { (10pt, 9pt, 8pt, 7.5pt, 6.7pt, least).filter(size => size >= least).find(size => tall(all, size) <= height) }
  let room = height - tall(all, size) - if all.len() > 0 { 5mm } else { 0mm }
  block(width: width, height: height, align(horizon, stack(
    spacing: 2mm,
    ..if has-picture and room >= 20mm { (picture(face, map, width, calc.min(room, 42mm)),) },
    ..if all.len() > 0 { (wording(all, size, width),) },
  )))
}

// It shows when cards are held in a fan.
#let corner(main, width) = {
  block(width: width, height: head-height, fill: white, stroke: 0.6pt + ink, radius: (top-left: 2.5mm), {
    set align(center + horizon)
    let high = if main.len() == 1 { 7mm } else { (head-height - 1.5mm) / main.len() }
    for (key, value) in main {
      let number(width) = label-in(width, high, value, largest: calc.min(17pt, 0.85 * high), weight: "bold")
      if main.len() == 1 {
        number(width - 1.5mm)
        label-in(width - 1mm, 4mm, key, largest: 6pt, fill: quiet)
      } else {
        let key = label-in(width - 9.5mm, high, key, largest: 6pt, side: left, fill: quiet)
        block(spacing: 0pt, stack(dir: ltr, spacing: 0.5mm, number(8mm), key))
      }
    }
  })
}

#let front(face, sign, is-dark, map, width, height) = block(width: width, height: height, inset: margin, {
  let (width, height) = (width - 2 * margin, height - 2 * margin)
  let fill = if face.paint.fill == "#ffffff" and face.color == "" { rgb("#eceef2") } else { rgb(face.paint.fill) }
  place(rect(width: width, height: head-height, radius: (top: 2.5mm), fill: fill, stroke: 0.6pt + ink))
  place(rect(width: width, height: height, radius: 2.5mm, stroke: 0.6pt + ink))
  let indent = (0mm, 11mm).at(face.main.len(), default: 18mm)
  if face.main.len() > 0 { place(corner(face.main, indent)) }
  place(dx: indent + padding, dy: 1mm, {
    set text(fill: rgb(face.paint.ink))
    let (width, color) = (width - indent - 2 * padding, if face.color in ("", face.name) { 0mm } else { 3.6mm })
    let name = if is-long(face.name) { face.name.clusters().slice(0, 40).join() + "…" } else { face.name }
    label-in(width, head-height - 2mm - color, name, largest: 13pt, side: left, weight: "bold")
    if color > 0mm { label-in(width, color, face.color, largest: 8pt, side: left) }
  })
  let inner = width - 2 * padding
  place(dx: padding, dy: head-height + padding, body(face, map, inner, height - head-height - foot-height - 2 * padding))
  place(dy: height - foot-height, {
    if is-dark { rect(width: width, height: foot-height, radius: (bottom: 2.5mm), fill: quiet) } else {
      line(length: width, stroke: 0.3pt + faint)
    }
  })
  place(dx: padding, dy: height - foot-height + 0.7mm, {
    set text(fill: white) if is-dark
    let tag = label-in.with(largest: 8.5pt, weight: "bold")
    let (high, seat) = (foot-height - 1.4mm, if face.seat == 0 { 0mm } else { 14mm })
    stack(dir: ltr, tag(4mm, high, sign, side: left), tag(inner - 4mm - seat, high, face.deck, side: left), {
      let name = tag(seat, high, "seat " + str(face.seat), fill: rgb(face.seat_paint.ink))
      if face.seat > 0 { block(fill: rgb(face.seat_paint.fill), radius: 1mm, name) }
    })
  })
})
