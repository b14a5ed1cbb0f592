// The inside of a book.
#import "common.typ": *
#show: setup

#let (width, height) = (data.body.width * 1pt, data.body.height * 1pt)
#let (em, small, smallest) = (data.text_size * 1pt, data.small_size * 1pt, data.smallest_size * 1pt)
#let words = data.words
#let rule = hairline + ink(100%)
#let faint-rule = hairline + ink(35%)
#let fit = fit.with(smallest: smallest)
#let board = board.with(smallest: smallest)
// Typst hashes all that a function refers to, so those that run for every page avoid `data`.
#let book-title = data.title.replace(zero-width-space, "")
#let back-matter = if data.hints == none { ("answers",) } else { ("hints", "answers") }

// The head and the foot

#let mark(kind, name) = [#metadata(none)#label(kind + " " + str(name))]
#let page-of(kind, name) = locate(label(kind + " " + str(name))).page()

#let pages(first, last) = {
  let pattern = if first == last { words.page } else { words.pages }
  pattern.replace("{first}", str(first)).replace("{last}", str(last))
}

// `outer` is bold, and stands at the page's outer edge. `inner` is left out if there is no room.
#let across(outer, inner, is-odd) = {
  let sides = (text(weight: "bold", outer), h(1fr), inner)
  while sides != () and measure(sides.join()).width > width - small { sides = sides.slice(0, -1) }
  (if is-odd { sides.rev() } else { sides }).join()
}

// Where the hints and answers of these puzzles are: in full, or in brief where room is short.
#let pointer(first, last) = {
  let (full, brief) = ((), ())
  for kind in back-matter {
    let (start, end) = (page-of(kind, first), page-of(kind, last))
    full.push(words.pointer.replace("{what}", words.at(kind)).replace("{pages}", pages(start, end)))
    brief.push(words.at(kind) + " " + str(start))
  }
  for form in (full.join(" · "), brief.join(" · ")) {
    if measure(form).width < width - 3 * small { return form }
  }
  brief.first()
}

// Pages before the first chapter have neither a head nor a number.
#let head-and-foot = context {
  let page = here().page()
  let earlier = query(selector(<chapter>).before(here()))
  if earlier == () { return }
  let chapter = earlier.last()
  if not (chapter.value.opens and chapter.location().page() == page) {
    let head = across(chapter.value.name, book-title, calc.odd(page))
    let dy = -height - 3.5 * small
    place(top, dy: dy, block(width: width, height: 1.4em, stroke: (bottom: rule), head))
  }
  let (rows, first, last) = (query(selector(<puzzles>).before(here())), none, none)
  while rows != () and rows.last().location().page() == page {
    let row = rows.pop().value
    (first, last) = (row.first, if last == none { row.last } else { last })
  }
  let sides = (text(weight: "bold", str(page)), h(1fr), if first != none { pointer(first, last) })
  (if calc.odd(page) { sides.rev() } else { sides }).join()
}

#set document(title: book-title, author: data.author)
#set page(
  width: data.paper.width * 1pt,
  height: data.paper.height * 1pt,
  margin: (
    inside: data.gutter * 1pt,
    outside: data.margin * 1pt,
    y: (data.paper.height * 1pt - height) / 2,
  ),
  binding: left,
  footer: text(small, head-and-foot),
  footer-descent: 1.2 * small,
)
#set text(em, fill: ink(100%))
#show heading.where(level: 2): set text(1.25 * em)
#show heading.where(level: 2): set block(above: 1.3 * em, below: 0.8 * em)

// Chapters

// Starts a page. One that `opens` has no running head.
#let chapter(name, stars: none, numbers: none, opens: true, listed: true) = {
  pagebreak(weak: true)
  let value = (name: name.replace(zero-width-space, ""), stars: stars, numbers: numbers, opens: opens, listed: listed)
  [#metadata(value) <chapter>]
}

#let title(name) = block(below: 1.4 * em, stack(
  spacing: 0.6 * em,
  strong(fit(name, calc.min(2.1 * em, 27pt), width, height / 4)),
  rect(width: 4 * em, height: 2pt, fill: ink(100%)),
))

#let banner(section) = block(width: 100%, inset: em, fill: ink(85%), below: 1.2 * em, {
  set text(fill: ink(0%))
  set block(spacing: 0.6 * em)
  block(strong(section.part) + h(1fr) + stars(section.stars, 1.2 * em, full: ink(0%), empty: ink(60%)))
  strong(fit(section.name, calc.min(2.6 * em, 34pt), width - 2 * em, 3 * em))
  block(box(section.numbers) + " · " + box(section.sizes))
})

// Figures: pictures of steps, with their words

#let figure-gap = 1.3 * em
#let cell-width(columns, gap) = (width + gap) / columns - gap

#let words-of(title, texts, picture: none) = {
  set par(spacing: 0.6em)
  block(spacing: 0.6em, sticky: true, strong(title))
  picture
  texts.map(par).join()
}

// The side of a figure's squares and its height, with its words `beside` the picture or below it.
#let sized(figure, (columns, beside, square)) = {
  let (picture, cell) = (figure.picture, cell-width(columns, figure-gap))
  let room = if beside { cell - 11 * em } else { cell }
  let square = calc.min(square, square-to-fit(picture, room, 0.75 * height))
  let (across, down) = size-of(picture, square).map(length => length + 0.8 * em)
  let words = words-of(figure.title, figure.texts)
  let tall = measure(words, width: if beside { cell - across } else { cell }).height
  (square: square, height: if beside { calc.max(down - 0.8 * em, tall) } else { down + tall })
}

// The ways in which figures of this many squares across fit, with squares that can hold a letter.
#let arrangements(side, count) = {
  let least = calc.max(smallest / 0.36, 1.9 * em)
  let found = for columns in range(1, calc.min(4, count) + 1) {
    let cell = cell-width(columns, figure-gap)
    for (beside, room) in ((true, cell - 11 * em), (false, cell)) {
      for square in (1.15, 1, 1.3, 1.5, 1.8).map(scale => scale * least) {
        if side * square <= room and cell >= 10 * em { ((columns, beside, square),) }
      }
    }
  }
  if found == none { ((1, false, least),) } else { found }
}

// Sets `lead` and then the figures, in the arrangement that leaves the least of their pages empty.
// Rows of height `then` will fill what they can of the last page.
#let with-figures(lead, figures, then: height) = {
  lead
  if figures == () { return }
  context {
    let start = calc.rem(measure(lead, width: width).height.pt(), height.pt()) * 1pt
    let rows(arrangement) = {
      figures.map(figure => figure + sized(figure, arrangement)).chunks(arrangement.first())
    }
    let tallest(row) = calc.max(..row.map(figure => figure.height))
    let waste(arrangement) = {
      let (y, blanks) = (start, ())
      for tall in rows(arrangement).map(tallest) {
        if y + figure-gap + tall <= height { y += figure-gap + tall } else {
          blanks.push(height - y)
          y = tall
        }
      }
      blanks.push(calc.rem((height - y).pt(), (then + figure-gap).pt()) * 1pt)
      blanks.map(blank => 0.06 + calc.pow(blank / height, 2)).sum()
    }
    let side = calc.min(..figures.map(figure => figure.picture.width + 0.2))
    let best = arrangements(side, figures.len()).sorted(key: waste).first()
    let (columns, beside, _) = best
    let shown(figure) = {
      let picture = board(figure.picture, figure.square)
      let title = if "technique" in figure { mark("lesson", figure.technique) } + figure.title
      if beside {
        grid(columns: (auto, 1fr), gutter: 0.8 * em, picture, words-of(title, figure.texts))
      } else {
        words-of(title, figure.texts, picture: block(spacing: 0.7 * em, picture))
      }
    }
    for row in rows(best) {
      let cells = grid(columns: (1fr,) * columns, gutter: figure-gap, ..row.map(shown))
      block(spacing: figure-gap, breakable: tallest(row) > height, cells)
    }
  }
}

// Puzzles, hints and answers

// In the cell that starts at `x`.
#let captioned(item, x, cell, number-size, note-size) = {
  let (square, caption) = (item.square * 1pt, 1.4 * number-size)
  let (across, down) = size-of(item.picture, square)
  let span = calc.max(across, item.caption_width * 1pt)
  let (start, end) = (x + (cell - span) / 2, x + (cell + span) / 2)
  place(dx: start, text(number-size, weight: "bold", str(item.number)))
  if item.stars != none {
    stars-at(end - 5 * note-size, 0.85 * number-size - 0.8 * note-size, item.stars, note-size)
    end -= 5.5 * note-size
  }
  let (detail, technique) = item
  if technique != none { detail = context pages(..(page-of("lesson", technique),) * 2) }
  if detail != "" { place(right, dx: end - width, dy: 0.85 * (number-size - note-size), detail) }
  board-at(x + (cell - across) / 2, caption, item.picture, square, smallest: smallest)
  let (title, credit) = item.notes
  if title + credit != "" {
    place(dx: x, dy: caption + down + 0.5em, block(width: cell, align(center, context {
      if title != "" { strong(context prose(title, cell)) }
      if title != "" and credit != "" { linebreak() }
      prose(credit, cell)
    })))
  }
}

#let boards(kind, part) = {
  let (gap, number-size, note-size) = (part.gap * 1pt, part.number_size * 1pt, part.note_size * 1pt)
  set text(note-size)
  set par(leading: 0.25em)
  for (columns, height, items) in part.rows {
    let cell = cell-width(columns, gap)
    block(width: width, height: height * 1pt - 0.01pt, spacing: gap, breakable: false, {
      if kind == "puzzles" {
        [#metadata((first: items.first().number, last: items.last().number)) <puzzles>]
      } else {
        for item in items { mark(kind, item.number) }
      }
      for (column, item) in items.enumerate() {
        captioned(item, column * (cell + gap), cell, number-size, note-size)
      }
    })
  }
}

// The pages

#let title-page = context {
  let unit = 1pt * calc.min(width / 350pt, height / 480pt)
  let line(string, size, share) = fit(string, size * unit, width, share * height)
  set align(center)
  set block(spacing: 14 * unit)
  let top = {
    strong(line(data.games, 16, 0.08))
    strong(line(data.title, 42, 0.28))
    rect(width: 48 * unit, height: 2pt, fill: ink(100%))
    line(data.subtitle, 15, 0.1)
    strong(line(data.series, 13, 0.08))
  }
  let bottom = line(data.author, 16, 0.09)
  let spare = height - measure(top + bottom, width: width).height
  if spare < 0pt { panic("the title, subtitle and author do not fit this paper; shorten them") }
  let emblem = data.tutorials.first().answer
  let square = square-to-fit(emblem, 0.45 * width, 0.5 * spare)
  v(3fr) + top + v(2.5fr)
  if square >= 1.2 * smallest { board(emblem, square) }
  v(3.5fr) + bottom + v(1fr)
}

#let copyright-page = text(small, {
  v(1fr)
  context {
    par(strong(context prose(book-title, width)))
    for string in data.copyright { par(prose(string, width)) }
  }
})

#let contents = context {
  title(words.contents)
  let entries = query(<chapter>).filter(entry => entry.value.listed)
  let has-room = width > 24 * em
  grid(
    columns: (1fr, auto, auto),
    inset: (y: 0.7 * em),
    align: horizon,
    stroke: (bottom: faint-rule),
    ..for entry in entries {
      let (name, stars: count, numbers) = entry.value
      let detail = stars(count, small) + if has-room and numbers != none { h(small) + numbers }
      let name = prose(name, width - 3 * em - 5 * small)
      if numbers == none { (grid.cell(colspan: 2, name),) } else { (name, text(small, detail)) }
      (
        align(end, pad(left: if has-room { 3 * em } else { em / 2 }, strong(str(entry.location().page())))),
      )
    },
  )
}

#let how-to-play(tutorial) = {
  let half = calc.min((width - em) / 2, 13 * em)
  let shown(name, picture) = stack(
    spacing: 0.5em,
    strong(name),
    board(picture, square-to-fit(picture, half, half)),
  )
  let lead = {
    title(tutorial.name)
    manuscript(tutorial.blocks, width)
    block(breakable: false, above: 1.2 * em, grid(
      columns: 2,
      gutter: calc.min(2 * em, width - 2 * half),
      shown(words.a_puzzle, tutorial.puzzle), shown(words.its_answer, tutorial.answer),
    ))
    heading(level: 2, words.tutorial)
    tutorial.key.map(par).join()
  }
  chapter(tutorial.name)
  with-figures(lead, tutorial.figures)
}

// Ruled pages make the number of pages even, and a book that is nearly long enough to bind so.
#let notes = context {
  let last = page-of("answers", data.answers.rows.last().items.last().number)
  let short = data.fewest_pages - last
  let count = if 0 < short and short <= data.most_pages_of_notes { short } else { calc.rem(last, 2) }
  for _ in range(count) {
    chapter(words.notes, listed: false)
    title(words.notes)
    for _ in range(int(height / (2.4 * em)) - 2) {
      block(width: 100%, height: 1fr, spacing: 0pt, stroke: (bottom: faint-rule))
    }
  }
}

#title-page
#pagebreak()
#copyright-page
#pagebreak()
#contents

#if data.introduction != none {
  chapter(data.introduction.name)
  title(data.introduction.name)
  manuscript(data.introduction.blocks, width)
}

#for tutorial in data.tutorials { how-to-play(tutorial) }

#for section in data.sections {
  chapter(section.name, stars: section.stars, numbers: section.numbers)
  let row = (section.rows.first().height + section.gap) * 1pt - 1.3 * em
  with-figures(banner(section) + par(section.lead), section.figures, then: row)
  boards("puzzles", section)
}

#if data.hints != none {
  chapter(words.hints)
  title(words.hints)
  par(words.key_to_hints)
  boards("hints", data.hints)
}

#chapter(words.answers, opens: false)
#boards("answers", data.answers)
#notes
