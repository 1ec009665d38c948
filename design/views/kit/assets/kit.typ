// The pages, with their foot. Each part is set by its own template.
#import "style.typ": *
#import "labels.typ": label-in

#set document(title: kit.foot, date: none)
#set text(font: sans, size: 9pt, fill: ink, lang: "en", hyphenate: false, ligatures: false)

#let foot(title) = context {
  set text(font: sans, size: 7pt, fill: quiet)
  let where = [#title · page #counter(page).display() of #counter(page).final().first()]
  let named = label-in(area.width - measure(where).width - 6mm, 7mm, kit.foot, largest: 7pt, side: left)
  place(top + left, dx: side-margin, dy: top-margin + area.height + 2.5mm, {
    block(width: area.width, grid(columns: (1fr, auto), align: horizon, named, where))
  })
  [#metadata(title) <sheet>]
}

#for part in kit.parts {
  import part.template + ".typ": render
  let margin = (x: side-margin, top: top-margin, bottom: paper.height - area.height - top-margin)
  set page(width: paper.width, height: paper.height, margin: margin, foreground: foot(part.title))
  render(part.data)
}
#context [#metadata(counter(page).final().first()) <pages>]
