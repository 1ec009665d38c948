// Short text that must stay inside a box, whatever its length.
#import "style.typ": *

// The most of 0 to `most` that `fits`.
#let most-that(most, fits) = {
  let least = 0
  while least < most {
    let middle = calc.ceil((least + most) / 2)
    if fits(middle) { least = middle } else { most = middle - 1 }
  }
  least
}

// It shrinks before it breaks a word, and breaks words before it is cut short, which it then shows.
#let label-in(width, height, written, largest: 10pt, side: center, ..look) = context {
  let at(size, body, width: auto) = block(width: width, {
    set text(size: size, ..look)
    set par(leading: 0.35em)
    align(side, body)
  })
  // Accents and tails reach past the height that is measured.
  let fits(size, body) = {
    let tall = measure(at(size, body, width: width)).height
    tall + (if tall > size { 0.5 } else { 0.15 }) * size <= height
  }
  let broken(written) = written.split(" ").map(breakable).join(" ")
  let largest = largest.to-absolute()
  let (size, whole, least) = (largest, calc.max(0.5 * largest, calc.min(largest, 4.5pt)), calc.min(largest, 4pt))
  let widest = calc.max(1pt, ..written.split(" ").map(word => measure(at(largest, word)).width))
  let body = written
  if largest * (width / widest) >= whole {
    size = calc.min(largest, 0.99 * largest * (width / widest))
  } else {
    (size, body) = (calc.max(whole, 0.75 * largest), broken(written))
  }
  while size > least and not fits(size, body) { size = calc.max(least, 0.9 * size) }
  if not fits(size, body) {
    let letters = written.clusters()
    let start(count) = broken(letters.slice(0, count).join(default: "") + "…")
    body = start(most-that(calc.min(letters.len(), 1000), count => fits(size, start(count))))
  }
  block(width: width, height: height, spacing: 0pt, align(horizon, at(size, body, width: width)))
}

// Running text in a narrow column. A word that is wider may break anywhere; some scripts do that by themselves.
#let narrow(width, body) = {
  show regex("[^\\s\\p{Han}\\p{Hiragana}\\p{Katakana}\\p{Thai}]{8,}"): word => context {
    if measure(word).width > width { breakable(word.text) } else { word }
  }
  body
}
