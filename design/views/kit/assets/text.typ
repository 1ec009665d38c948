#import "style.typ": *

#let render(data) = running(data.title, blocks(data.blocks))
