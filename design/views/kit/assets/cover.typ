#import "style.typ": *

// Each part with its pages, from the marks that their feet leave.
#let contents() = context {
  let runs = ()
  for mark in query(<sheet>) {
    let page = mark.location().page()
    if runs.len() > 0 and runs.last().title == mark.value { runs.last().last = page } else {
      runs.push((title: mark.value, first: page, last: page))
    }
  }
  for run in runs.slice(calc.min(1, runs.len())) {
    let pages = if run.first == run.last [#run.first] else [#run.first–#run.last]
    block(spacing: 0.62em, link((page: run.first, x: 0pt, y: 0pt))[
      #words(run.title) #box(width: 1fr, repeat(text(fill: faint)[.], gap: 0.3em)) #pages
    ])
  }
}

#let render(data) = running(data.name, {
  block(text(font: sans, size: 10pt, fill: quiet, words(data.edition)))
  block(text(size: 13pt, words(data.about)))
  heading(level: 2)[Pages]
  contents()
  block(above: 1.2em)[Print at actual size, not "fit to page". Cards and tokens last longer on thick paper.]
  blocks(data.blocks)
})
