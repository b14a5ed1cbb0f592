// A cover: the back, the spine and the front on one page. `unit` is a point on a 6×9 in cover.
#import "common.typ": *
#show: setup

#let (width, height) = (data.paper.width * 1pt, data.paper.height * 1pt)
#let (bleed, spine-width) = (data.bleed * 1pt, data.spine_width * 1pt)
#let smallest = data.smallest_size * 1pt
#let unit = 1pt * calc.min(width / 6in, height / 8in)
#let margin = calc.max(0.4in, 36 * unit)
#let room = width - 2 * margin
#let fit = fit.with(smallest: smallest)
#let em = calc.max(12 * unit, smallest)

// Amazon KDP's rules.
#let clear-of-fold = 0.0625in
#let smallest-on-spine = 7pt
#let barcode = (width: 2in, height: 1.2in, margin: 0.25in)

#let (amber, ember, cream) = (rgb("#ffc23a"), rgb("#e0701a"), rgb("#fff6dc"))
#let ground = rgb(data.colour)
#let lightness = oklab(ground).components().first()
#let night = if lightness < 35% { ground } else { ground.darken(100% - 25% / lightness * 100%) }
#let lettering = if lightness < 60% { cream } else { night }
#let highlight = if lightness < 48% { amber } else { lettering }

#set document(title: data.title.replace(zero-width-space, ""), author: data.author)
// One colour runs over both folds, since binding may move them.
#set page(
  width: 2 * (width + bleed) + spine-width,
  height: height + 2 * bleed,
  margin: 0pt,
  fill: ground,
)
#set text(em, fill: lettering)
#show heading: set text(1.1 * em, fill: highlight)

// The front

#let bulb(square) = {
  let at(x, y, body) = place(dx: x * square, dy: y * square, body)
  let rays = star-corners(0.41 * square, points: 16, waist: 0.74)
  at(0.5, 0.46, polygon(fill: color.mix(amber, cream, space: rgb), ..rays))
  for (colour, grown) in ((night, 0.028), (white, 0)) {
    let (radius, top, bottom) = (0.2 + grown, 0.15 + grown, 0.075 + grown)
    let neck = ((-top, 0.11), (top, 0.11), (bottom, 0.24), (-bottom, 0.24))
    at(0.5 - radius, 0.44 - radius, circle(radius: radius * square, fill: colour))
    at(0.5, 0.46, polygon(fill: colour, ..neck.map(((x, y)) => (x * square, y * square))))
  }
  at(0.397, 0.695, rect(width: 0.206 * square, height: 0.07 * square, fill: night))
  at(0.435, 0.78, rect(width: 0.13 * square, height: 0.04 * square, fill: night))
}

// A half-solved board at night, whose light fades along its rows.
#let scene(width, height) = {
  let (side, tilt) = (data.scene.len(), -9deg)
  let square = 1.36 * calc.max(width, height) / side
  let tiles = for (y, row) in data.scene.enumerate() {
    row.enumerate().map(((x, tile)) => tile + (x: x, y: y))
  }
  let bulbs = tiles.filter(tile => tile.mark != none)
  let colour((shade, x, y)) = if shade == "yellow" {
    let in-line = bulbs.filter(bulb => bulb.x == x or bulb.y == y)
    let away = in-line.map(bulb => calc.abs(bulb.x - x + bulb.y - y)).sorted()
    let faded = calc.min(100%, 24% * away.at(0, default: calc.rem(x * y, 3)))
    color.mix((amber, 100% - faded), (ember, faded), space: rgb)
  } else if shade == "black" { night.darken(60%) } else {
    let (_, chroma, hue, _) = oklch(ground).components()
    rgb(oklch(calc.max(42%, lightness - 15%), calc.min(1.6 * chroma, 0.13), hue))
  }
  // Printers refuse a cover with text near its edges, so numbers there are left out.
  let is-safe((x, y)) = {
    let (u, v) = ((x + 0.5 - side / 2) * square, (y + 0.5 - side / 2) * square)
    let (across, down) = (u * calc.cos(tilt) - v * calc.sin(tilt), u * calc.sin(tilt) + v * calc.cos(tilt))
    calc.abs(across) < width / 2 - margin - 0.2 * square and calc.abs(down) < height / 2 - margin
  }
  let whole = block(width: side * square, height: side * square, for tile in tiles {
    place(top + left, dx: tile.x * square, dy: tile.y * square, block(width: square, height: square, {
      place(center + horizon, rect(width: 93%, height: 93%, radius: 12%, fill: colour(tile)))
      if tile.mark != none { bulb(square) }
      if is-safe(tile) {
        place(center + horizon, text(calc.max(0.6 * square, smallest), cream, strong(tile.label)))
      }
    }))
  })
  block(width: width, height: height, fill: night, clip: true, place(center + horizon, rotate(tilt, whole)))
  for y in (0pt, height) { place(top, dy: y - 2 * unit, rect(width: width, height: 4 * unit, fill: amber)) }
}

#let badge = circle(radius: 3.7 * em, fill: cream, stroke: 3 * unit + night, inset: -em, {
  set text(fill: night, weight: "bold")
  align(center + horizon, stack(spacing: 0.1em, text(2.5 * em, str(data.count)), data.words.badge))
})

#let front = context {
  set align(center)
  set block(spacing: 9 * unit)
  let line(string, size, tall) = fit(string, size * unit, room, tall)
  let above = block(width: width, inset: (top: margin, bottom: 20 * unit), {
    text(highlight, strong(line(upper(data.games), 22, 28 * unit)))
    strong(line(data.title, 70, 0.22 * height))
    line(data.subtitle, 18, 44 * unit)
    text(highlight, strong(line(data.series, 20, 44 * unit)))
    text(highlight, strong(line(data.large_print, 20, 26 * unit)))
  })
  let below = if data.author != "" {
    block(width: width, inset: (top: 16 * unit, bottom: margin - 8 * unit), {
      strong(line(data.author, 21, 40 * unit))
    })
  }
  let (start, end) = (measure(above).height, if below == none { -bleed } else { measure(below).height })
  let tall = height - start - end
  if tall < 0pt { panic("the title, subtitle and author do not fit this cover; shorten them") }
  place(top, above)
  place(bottom, below)
  if tall > 3 * em {
    place(top + left, dx: clear-of-fold, dy: start, block(scene(width + bleed - clear-of-fold, tall)))
  }
  if tall > 14 * em { place(top + right, dx: 6 * unit - margin, dy: start + 16 * unit, badge) }
}

// The spine

// It reads from top to bottom, in capitals, which need least width. It says as much as it can in
// legible type: the author goes first, and then the title.
#let spine = context {
  let length = height - 2 * margin
  let title = data.title.replace(zero-width-space, "")
  let volume = if data.volume != none { str(data.volume) } else { "" }
  let line(size, parts) = {
    set text(size, weight: "bold", top-edge: "bounds", bottom-edge: "bounds")
    let parts = parts.filter(part => part != "").map(upper)
    let colours = (highlight, lettering, highlight)
    parts.zip(colours).map(((part, colour)) => text(colour, part)).join(h(1.5em) + h(1fr))
  }
  let title = (title + " " + volume).trim()
  let shortest = if data.games == "" { (title,) } else { (data.games, volume) }
  for parts in ((data.games, title, data.author), (data.games, title), shortest) {
    let (width: long, height: tall) = measure(line(10pt, parts))
    let size = 10pt * calc.min((spine-width - 2 * clear-of-fold) / tall, 0.99 * length / long)
    if size >= smallest-on-spine {
      let body = block(width: length, align(center, line(calc.min(size, 20 * unit), parts)))
      place(center + horizon, rotate(90deg, body))
      break
    }
  }
}

// The back

// The tutorial's puzzle beside its answer, if there is room.
#let sample(tall) = {
  let inset = 12 * unit
  let side = calc.min((room - 4 * inset) / 2, tall - 2 * inset - 1.5 * em)
  let shown(name, picture) = stack(
    spacing: 0.5 * em,
    text(night, strong(name)),
    board(picture, square-to-fit(picture, side, side), smallest: smallest, in-colour: true),
  )
  if side >= 6.5 * em {
    block(fill: cream, radius: 8 * unit, inset: inset, grid(
      columns: (1fr, 1fr),
      align: center,
      shown(data.words.a_puzzle, data.puzzle), shown(data.words.its_answer, data.answer),
    ))
  }
}

#let back = context {
  let tall = height - margin - barcode.margin - barcode.height - 14 * unit
  let point(string) = grid(columns: (1.5em, 1fr), context move(dy: 0.05em, star-row((0,), text.size, highlight)), string)
  let words(size, blocks, points) = block(width: room, {
    set text(size)
    set block(spacing: 0.9em)
    block(below: 14 * unit, text(highlight, strong(fit(data.back.name, 27 * unit, room, 70 * unit))))
    manuscript(blocks, room)
    points.map(point).join()
  })
  // Where room is short, the publisher's text stays and shrinks, and ours goes.
  let kept = if data.is_own_blurb { data.back.blocks } else { () }
  let choices = (
    words(em, data.back.blocks, data.points),
    ..range(data.points.len(), -1, step: -1).map(n => words(em, kept, data.points.slice(0, n))),
    ..(0.9, 0.8, 0.7).map(share => words(calc.max(share * em, smallest), kept, ())),
  )
  let chosen = choices.find(choice => measure(choice).height <= tall)
  if chosen == none { panic("the blurb does not fit the back of this cover; shorten it") }
  let spare = tall - measure(chosen).height - 16 * unit
  place(dx: margin, dy: margin, block(width: room, stack(spacing: 16 * unit, chosen, sample(spare))))
  place(bottom + right, dx: -barcode.margin, dy: -barcode.margin, {
    rect(width: barcode.width, height: barcode.height, fill: white)
  })
}

#let panel(x, width, body) = place(dx: bleed + x, dy: bleed, {
  block(width: width, height: height, body)
})
#panel(0pt, width, back)
#if data.spine_takes_text { panel(width, spine-width, spine) }
#panel(width + spine-width, width, front)
