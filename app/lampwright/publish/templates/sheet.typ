// A page for each day. It is designed for A4, and everything on it scales with the paper.
#import "common.typ": *
#show: setup

#let (width, height) = (data.paper.width * 1pt, data.paper.height * 1pt)
#let unit = 1pt * calc.min(width / 210mm, height / 297mm)
#let room = width - 92 * unit
#let fit = fit.with(smallest: 4 * unit)

#set document(title: data.sheets.first().series + ", " + data.sheets.first().date)
#set page(width: width, height: height, margin: 46 * unit)
#set text(10 * unit, fill: ink(100%))
#set block(spacing: 6 * unit)

#let masthead(sheet) = {
  grid(
    columns: (1fr, auto),
    strong(fit(data.site, 11 * unit, room - 180 * unit, 14 * unit)), text(11 * unit, sheet.date),
  )
  strong(fit(sheet.series, 28 * unit, room, 44 * unit))
  line(length: 100%, stroke: 2 * unit + ink(100%))
  v(4 * unit)
  grid(
    columns: (1fr, auto),
    {
      strong(fit(sheet.title, 15 * unit, room - 95 * unit, 38 * unit))
      fit(sheet.credit, 12 * unit, room - 95 * unit, 30 * unit)
    },
    text(15 * unit, strong(sheet.par)) + stars(sheet.stars, 15 * unit),
  )
}

#let foot(sheet) = {
  line(length: 100%, stroke: hairline + ink(100%))
  v(4 * unit)
  grid(
    columns: (1fr, auto),
    {
      par(strong(data.rules_heading))
      for rule in sheet.rules { par(rule) }
    },
    if sheet.previous != none {
      let (caption, picture) = sheet.previous
      show: pad.with(left: 20 * unit)
      set align(center)
      block(strong(caption))
      board(picture, square-to-fit(picture, 145 * unit, 145 * unit))
    },
  )
}

#for sheet in data.sheets {
  let puzzle = layout(((width, height)) => {
    let square = calc.min(square-to-fit(sheet.picture, width, height), 24mm)
    align(center + horizon, board(sheet.picture, square))
  })
  page(grid(rows: (auto, 1fr, auto), gutter: 16 * unit, masthead(sheet), puzzle, foot(sheet)))
}
