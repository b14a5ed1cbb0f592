// The picture beside a shared link. A point is a pixel.
#import "common.typ": *
#show: setup

#let (night, accent, room) = (rgb("#111c3a"), rgb(data.accent), 510pt)
#set page(width: 1200pt, height: 630pt, margin: 0pt, fill: night)

#place(dx: 615pt, dy: 45pt, block(width: 540pt, height: 540pt, radius: 14pt, fill: white, align(
  center + horizon,
  board(data.picture, square-to-fit(data.picture, 492pt, 492pt), in-colour: true),
)))
#place(dx: 64pt, dy: 64pt, rect(width: 72pt, height: 8pt, fill: accent))
#place(dx: 64pt, dy: 94pt, text(accent, strong(fit(data.site, 36pt, room, 90pt))))
#place(dx: 64pt, dy: 206pt, stack(
  spacing: 24pt,
  text(white, strong(fit(data.heading, 76pt, room, 190pt))),
  text(rgb("#c9d3ee"), fit(data.detail, 34pt, room, 80pt)),
))
#place(dx: 60pt, dy: 524pt, stars(data.stars, 64pt, full: accent, empty: night.lighten(18%)))
