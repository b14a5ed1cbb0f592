// What the templates share. Lengths in the data are in points.

// The document. `repr(data.keys())` on a page lists what it holds.
#let data = json(bytes(sys.inputs.data))
// Noto Sans, and then a font for each character of the document that it lacks.
#let fonts = json(bytes(sys.inputs.fonts))

// Print services refuse thinner lines.
#let hairline = 0.75pt
#let zero-width-space = "\u{200b}"

// A grey of black ink alone. Typst's own `black` and `luma` go through a colour profile, from
// which a press may make four inks.
#let ink(share) = cmyk(0%, 0%, 0%, share)

#let setup(body) = {
  set document(date: none)
  set text(font: fonts, lang: data.at("language", default: "en"), overhang: false)
  // Lines lie equally far apart in every font.
  set text(top-edge: 0.85em, bottom-edge: -0.15em)
  set par(leading: 0.35em, spacing: 0.9em)
  set heading(bookmarked: false)
  body
}

// A user's text. It runs from right to left if it starts so, and a word that is wider than the
// line may break anywhere. Needs context.
#let prose(string, width) = {
  let right-to-left = regex("^\P{L}*[\p{Arabic}\p{Hebrew}\p{Syriac}\p{Thaana}\p{Nko}]")
  set text(dir: rtl) if string.contains(right-to-left)
  string.replace(regex("[\p{Latin}\p{Greek}\p{Cyrillic}!-~]{9,}"), word => {
    let fits = measure(word.text).width <= width
    if fits { word.text } else { word.text.clusters().join(zero-width-space) }
  })
}

// A heading in the largest type, up to `size`, that fits and breaks no word. Its lines are about
// equally long. Japanese breaks only at zero-width spaces.
#let fit(string, size, width, height, smallest: 7pt) = if string != "" {
  set par(leading: 0.15em)
  context {
    let phrases = string.split(zero-width-space)
    let words = phrases.map(phrase => phrase.split()).flatten()
    let widest(size) = calc.max(0pt, ..words.map(word => measure(text(size, word)).width))
    let lines(size, width) = block(width: width, text(size, context {
      if phrases.len() == 1 { prose(string, width) } else {
        phrases.map(phrase => box(prose(phrase, width))).join()
      }
    }))
    let tall(size, width) = measure(lines(size, width)).height
    let size = calc.max(size, smallest)
    while size > smallest and (widest(size) > width or tall(size, width) > height) {
      size = calc.max(smallest, 0.95 * size)
    }
    let (narrow, least) = (width, widest(size))
    while 0.95 * narrow > least + 1pt and tall(size, 0.95 * narrow) <= tall(size, width) + 1pt {
      narrow *= 0.95
    }
    lines(size, narrow)
  }
}

// Paragraphs, headings and items, as a plain text file gives them.
#let manuscript(blocks, width) = context for (kind, text: string, marker) in blocks {
  if kind == "heading" {
    heading(level: 2, context prose(string, width))
  } else if kind == "item" {
    let item = prose(string, width - 1.7em.to-absolute())
    block(spacing: 0.7em, grid(columns: (1.7em, 1fr), strong(marker), item))
  } else {
    block(width: 100%, par(prose(string, width)))
  }
}

// The corners of a star around (0, 0). `waist` is how far out its notches lie.
#let star-corners(radius, points: 5, waist: 0.45) = range(2 * points).map(index => {
  let (reach, angle) = (radius * if calc.even(index) { 1 } else { waist }, index * 180deg / points)
  (reach * calc.sin(angle), -reach * calc.cos(angle))
})

#let outline-of(corners) = {
  let (first, ..others) = corners
  (curve.move(first), ..others.map(corner => curve.line(corner)), curve.close(mode: "straight"))
}

// Stars of this width, in these places of a row.
#let star-row(places, size, colour) = curve(fill: colour, ..for index in places {
  outline-of(star-corners(0.48 * size).map(((x, y)) => (x + (index + 0.5) * size, y + 0.45 * size)))
})

#let stars-at(x, y, count, size, full: ink(100%), empty: ink(25%)) = {
  place(top + left, dx: x, dy: y, star-row(range(count), size, full))
  if count < 5 { place(top + left, dx: x, dy: y, star-row(range(count, 5), size, empty)) }
}

#let stars(count, size, ..colours) = if count != none {
  box(width: 5 * size, height: 0.8 * size, stars-at(0pt, 0pt, count, size, ..colours))
}

// Pictures. Typst keeps some kilobytes for each thing that it places, so a picture comes in a few
// layers of like shapes, and each layer is placed as one thing. A shape is a string of lengths.

// The side of a picture's squares when it fills that room, frame included.
#let square-to-fit(picture, width, height) = calc.min(
  width / (picture.width + 2 * picture.frame),
  height / (picture.height + 2 * picture.frame),
)

#let size-of(picture, square) = (
  (picture.width + 2 * picture.frame) * square,
  (picture.height + 2 * picture.frame) * square,
)

#let points-of(shape, square) = (for length in shape.split() { (float(length) * square,) }).chunks(2)

// A dot is a very short line with round ends.
#let segment(shape, square) = {
  let (start, ..end) = points-of(shape, square)
  (curve.move(start), curve.line(end.at(0, default: (start.first() + 0.01pt, start.last()))))
}

// Only on a huge board do lines and digits get finer than a print service allows.
#let layer((kind, colour, size, shapes), square, smallest, in-colour) = {
  let paint = if in-colour { rgb(colour) } else { ink(100% - rgb(colour).components().first()) }
  let type-size = calc.max(size * square, if square > 8.3pt { smallest } else { 0.84 * square })
  // Noto Sans Bold's capitals and digits are this tall, and its digits this wide.
  let (tall, wide) = (0.714 * type-size, 0.572 * type-size)
  let bold = text.with(type-size, paint, font: "Noto Sans", weight: "bold", top-edge: tall)
  if kind == "numbers" {
    let indent = (square - wide) / 2
    set par(leading: 0pt, first-line-indent: (amount: indent, all: true), hanging-indent: indent)
    let edges = (top-edge: (square + tall) / 2, bottom-edge: (tall - square) / 2)
    par(justify: false, bold(..edges, tracking: square - wide, kerning: false, shapes))
  } else if kind == "labels" {
    for shape in shapes.split(",") {
      let (x, y, string) = shape.split()
      let label = block(width: square, align(center, bold(string)))
      // A corner's letter that has to be larger grows towards the middle of its square.
      let grown = if size < 0.4 { 0.3 * (type-size - size * square) } else { 0pt }
      place(dx: (float(x) - 0.5) * square + grown, dy: float(y) * square + grown - tall / 2, label)
    }
  } else if kind == "polygons" {
    curve(fill: paint, ..for shape in shapes.split(",") { outline-of(points-of(shape, square)) })
  } else {
    let thickness = calc.max(size * square, calc.min(hairline, square / 10))
    let stroke = (paint: paint, thickness: thickness, cap: if kind == "dots" { "round" } else { "butt" })
    curve(stroke: stroke, ..for shape in shapes.split(",") { segment(shape, square) })
  }
}

// In black ink unless `in-colour`. No digit is smaller than `smallest`.
#let board-at(x, y, picture, square, smallest: 0pt, in-colour: false) = {
  let frame = picture.frame * square
  // The first layer is the white of the paper.
  for each in picture.layers.slice(if in-colour { 0 } else { 1 }) {
    place(top + left, dx: x + frame, dy: y + frame, layer(each, square, smallest, in-colour))
  }
}

#let board(picture, square, ..options) = {
  let (width, height) = size-of(picture, square)
  block(width: width, height: height, breakable: false, board-at(0pt, 0pt, picture, square, ..options))
}
