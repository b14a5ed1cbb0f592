"""German, translated by a model.

Its own forms are `at`, which puts "in" or "auf" before a square, and `dative`.
"""
# ruff: noqa: E501

from lampwright_solver.wording.catalogues import Sentences

LOCALE = "de"
COUNTS = "keine eine zwei drei vier fünf sechs sieben acht neun zehn elf zwölf dreizehn vierzehn fünfzehn sechzehn siebzehn achtzehn neunzehn zwanzig"

PHRASES = {
    "square": "Zeile {row}, Spalte {column}",
    "square.at": "in Zeile {row}, Spalte {column}",
    "letter": "{letter}",
    "letter.at": "auf {letter}",
    "row": "Zeile {row}",
    "column": "Spalte {column}",
    "line": "Linie {start}–{end}",
    "ends_in_row": "Spalte {left} und {right} in Zeile {top}",
    "ends_in_column": "Zeile {top} und {bottom} in Spalte {left}",
    "aside": " ({items})",
    "number": "die {number} {square}",
    "number.dative": "der {number} {square}",
    "white": "das Feld {square}",
    "white.dative": "dem Feld {square}",
    "only_number": "die {number}",
    "first_number": "die erste",
    "second_number": "die zweite",
    "top": "oben",
    "left": "links",
    "right": "rechts",
    "bottom": "unten",
    "and": "{others} und {last}",
    "or": "{others} oder {last}",
    "between_items": ", ",
    "between_items.long": "; ",
    "between_ways": " oder aber ",
    "between_sentences": " ",
}

RULES = {
    "akari": (
        "Setzen Sie Lampen auf weiße Felder, bis jedes weiße Feld beleuchtet ist.",
        "Eine Lampe beleuchtet ihr eigenes Feld sowie ihre Zeile und Spalte bis zum nächsten schwarzen Feld oder zum Rand. Keine Lampe darf eine andere beleuchten.",
        "Eine Zahl gibt an, wie viele Lampen waagerecht und senkrecht an ihr Feld grenzen. An ein schwarzes Feld ohne Zahl dürfen beliebig viele grenzen.",
        "Jedes Rätsel hat genau eine Lösung. In den Lösungen steht ein Kreis für eine Lampe.",
    ),
    "lightsout": (
        "Schalten Sie alle Felder aus. Leuchtende Felder sind weiß gedruckt, dunkle grau.",
        "Ein Druck auf ein Feld schaltet es um, und ebenso die Felder darüber, darunter, links und rechts davon. Diagonal und über den Rand hinaus ändert sich nichts.",
        "Die Reihenfolge der Züge spielt keine Rolle, und zwei Züge auf demselben Feld heben sich auf.",
        "Par ist die kleinste Zahl von Zügen, die alle Lichter löscht. In den Lösungen steht ein Ring für einen Zug.",
    ),
}

SENTENCES: Sentences = {
    "game.akari": "Akari",
    "game.lightsout": "Lights Out",
    # Steps of one star.
    "finished_number.zero": "Neben {clue:dative} darf keine Lampe stehen.",
    "finished_number.one": (
        "{clue} hat ihre Lampe schon, also bleibt ihr übriges Nachbarfeld leer.",
        "{clue} hat ihre Lampe schon, also bleiben ihre übrigen Nachbarfelder leer.",
    ),
    "finished_number": (
        "{clue} hat ihre {has:words} Lampen schon, also bleibt ihr übriges Nachbarfeld leer.",
        "{clue} hat ihre {has:words} Lampen schon, also bleiben ihre übrigen Nachbarfelder leer.",
    ),
    "full_number": (
        "{clue} hat nur ein freies Nachbarfeld, also kommt dorthin eine Lampe.",
        "{clue} hat nur {count:words} freie Nachbarfelder, also kommt auf jedes eine Lampe.",
    ),
    "full_number.more": (
        "{clue} braucht noch eine Lampe und hat nur ein freies Nachbarfeld, also kommt sie dorthin.",
        "{clue} braucht noch {count:words} Lampen und hat nur {count:words} freie Nachbarfelder, also kommt auf jedes eine.",
    ),
    "one_source": "{clue} kann nur von {place} aus beleuchtet werden, also kommt dorthin eine Lampe.",
    "one_source.itself": "{clue} kann von nirgends sonst beleuchtet werden, also bekommt es selbst eine Lampe.",
    # Steps of two stars.
    "blocked_number.needs": (
        "{clue} braucht eine Lampe auf ihren {sides:words} freien Nachbarfeldern.",
        "{clue} braucht {count:words} Lampen auf ihren {sides:words} freien Nachbarfeldern.",
    ),
    "blocked_number.needs_more": (
        "{clue} braucht noch eine Lampe auf ihren {sides:words} freien Nachbarfeldern.",
        "{clue} braucht noch {count:words} Lampen auf ihren {sides:words} freien Nachbarfeldern.",
    ),
    "corner_of_three": "Eine Lampe an ihrer Ecke, {close:or,at}, würde zwei davon beleuchten und ihr zu wenige lassen.",
    "blocked_number": "Eine Lampe {close:or,at} ließe ihr zu wenige davon.",
    "blocked_number.finishing": "Eine Lampe {close:at} würde {clues} erfüllen, und dann blieben zu wenige davon übrig.",
    "blocked_square.sources": "{clue} kann nur von {sources:or} aus beleuchtet werden.",
    "blocked_square.many_sources": "Nur {count:words} freie Felder können {clue} beleuchten.",
    "blocked_square": "Eine Lampe {close:or,at} würde jedes dieser Felder ausschließen.",
    "blocked_square.finishing": "Eine Lampe {close:at} würde {clues} erfüllen und jedes dieser Felder ausschließen.",
    "no_bulb_there": "Also kommt dorthin keine Lampe.",
    # Two numbers together.
    "diagonal_pair": (
        "{one} liegt diagonal zu {other:dative}, und beide teilen sich zwei freie Nachbarfelder. Nur auf einem davon kann eine Lampe stehen, sonst hätte {other:short} zu viele. Also braucht {one:short} ihr anderes freies Nachbarfeld: Eine Lampe steht {place:at}.",
        "{one} liegt diagonal zu {other:dative}, und beide teilen sich zwei freie Nachbarfelder. Nur auf einem davon kann eine Lampe stehen, sonst hätte {other:short} zu viele. Also braucht {one:short} ihre anderen freien Nachbarfelder: Lampen stehen {place:at}.",
    ),
    "shared_side.shared_bulb": "{one} und {other} teilen sich das Nachbarfeld {shared:at}. Ohne dieses bräuchten sie {count:words} Lampen auf ihren anderen Nachbarfeldern. Die sehen einander aber in {lines} und fassen nicht so viele. Also kommt eine Lampe auf das gemeinsame Feld.",
    "shared_side.shared_squeeze": "{one} und {other} teilen sich ein Nachbarfeld, das von einer Lampe {close:at} beleuchtet würde. Sie bräuchten dann {count:words} Lampen auf den unbeleuchteten Nachbarfeldern. So viele passen nicht, denn in {lines} steht höchstens je eine. Also kommt dorthin keine Lampe.",
    "facing_sides.either": "{one} und {other} haben Nachbarfelder, die einander in {lines} sehen. Eines der beiden bleibt leer, und dessen Zahl braucht dann alle ihre anderen freien Nachbarfelder. So oder so fällt Licht auf {close}, und dort kann keine Lampe stehen.",
    "shared_lines.full_lines": "{one} und {other} brauchen zusammen {count:words} Lampen. Ihre Nachbarfelder sehen einander in {lines}, und jede Linie fasst nur eine, also reicht der Platz gerade aus.",
    "squeezed_sides.squeeze": "{one} und {other} brauchen zusammen {count:words} Lampen. Ihre Nachbarfelder sehen einander in {lines}, und eine Linie fasst nur eine Lampe. Eine Lampe {close:at} würde so viele davon beleuchten, dass der Platz nicht reicht, also kommt dorthin keine.",
    "full_lines.close": "Auf dem Rest dieser Linien kann keine Lampe stehen.",
    "full_lines.place": (
        "Der einzige Platz außerhalb der Linien, {place}, bekommt eine Lampe.",
        "Die Plätze außerhalb der Linien, {place}, bekommen je eine Lampe.",
    ),
    "full_lines.many_places": "Jeder der {count:words} Plätze außerhalb der Linien bekommt eine Lampe.",
    # The same, with unlit squares.
    "number_and_square.shared_bulb": "Eine Lampe {shared:at} würde sowohl {one:dative} als auch {other:dative} dienen. Ohne sie bräuchten beide zusammen {count:words} Lampen auf Plätzen, die einander in {lines} sehen und nicht so viele fassen. Also wird diese Lampe gesetzt.",
    "number_and_square.shared_squeeze": "Ein einziges Feld könnte sowohl {one:dative} als auch {other:dative} dienen, doch eine Lampe {close:at} würde es beleuchten. Die übrigen Plätze könnten dann keine {count:words} Lampen fassen, denn in {lines} steht höchstens je eine. Also kommt dorthin keine Lampe.",
    "number_and_square.either": "In {lines} sieht ein Feld neben {one:dative} ein Feld, von dem aus {other} beleuchtet werden könnte. Eines der beiden bleibt leer, und dessen Vorgabe braucht dann alle ihre anderen Plätze. So oder so fällt Licht auf {close}, und dort kann keine Lampe stehen.",
    "number_and_square.full_lines": "{one} und das Licht für {other} erfordern {count:words} Lampen. Die Plätze dafür sehen einander in {lines}, und jede Linie fasst nur eine, also reicht der Platz gerade aus.",
    "number_and_square.squeeze": "{one} und das Licht für {other} erfordern {count:words} Lampen. Die Plätze dafür sehen einander in {lines}, und eine Linie fasst nur eine Lampe. Eine Lampe {close:at} ließe zu wenig Platz, also kommt dorthin keine.",
    "two_squares.shared_bulb": "Eine Lampe {shared:at} würde sowohl {one} als auch {other} beleuchten. Ohne sie bräuchte jedes eine eigene Lampe, und die beiden sähen einander in {lines}. Also wird diese Lampe gesetzt.",
    "two_squares.shared_squeeze": "Ein einziges Feld könnte sowohl {one} als auch {other} beleuchten, doch eine Lampe {close:at} würde es ausschließen. Jedes bräuchte dann eine eigene Lampe, und die beiden sähen einander in {lines:or}. Also kommt dorthin keine Lampe.",
    "two_squares.either": "{one} und {other} haben je zwei mögliche Lichtquellen, und je eine davon liegt in {lines}. Nur eine dieser beiden kann eine Lampe bekommen, also braucht eines der unbeleuchteten Felder seine andere Quelle. So oder so fällt Licht auf {close}, und dort kann keine Lampe stehen.",
    "two_squares.full_lines": "{one} und {other} brauchen je eine eigene Lampe und können nur aus {lines} beleuchtet werden. Also steht die Lampe jeder dieser Linien auf einer ihrer Lichtquellen.",
    "two_squares.squeeze": "{one} und {other} brauchen je eine eigene Lampe. Mit einer Lampe {close:at} sähen diese beiden einander in {lines:or}. Also kommt dorthin keine Lampe.",
    # Three clues or more.
    "counting.full_lines": (
        "{clues} brauchen {bulbs:words} Lampen und haben dafür nur eine Linie{lines:aside}.",
        "{clues} brauchen {bulbs:words} Lampen und haben dafür nur {count:words} Linien{lines:aside}.",
    ),
    "counting.full_lines.one_place": (
        "{clues} brauchen {bulbs:words} Lampen und haben dafür nur eine Linie{lines:aside} und einen weiteren Platz.",
        "{clues} brauchen {bulbs:words} Lampen und haben dafür nur {count:words} Linien{lines:aside} und einen weiteren Platz.",
    ),
    "counting.full_lines.places": (
        "{clues} brauchen {bulbs:words} Lampen und haben dafür nur eine Linie{lines:aside} und {others:words} weitere Plätze.",
        "{clues} brauchen {bulbs:words} Lampen und haben dafür nur {count:words} Linien{lines:aside} und {others:words} weitere Plätze.",
    ),
    "counting.squeeze": (
        "{clues} brauchen {bulbs:words} Lampen, doch eine Lampe {close:at} ließe dafür nur eine Linie{lines:aside} übrig.",
        "{clues} brauchen {bulbs:words} Lampen, doch eine Lampe {close:at} ließe dafür nur {count:words} Linien{lines:aside} übrig.",
    ),
    "counting.squeeze.one_place": (
        "{clues} brauchen {bulbs:words} Lampen, doch eine Lampe {close:at} ließe dafür nur eine Linie{lines:aside} und einen weiteren Platz übrig.",
        "{clues} brauchen {bulbs:words} Lampen, doch eine Lampe {close:at} ließe dafür nur {count:words} Linien{lines:aside} und einen weiteren Platz übrig.",
    ),
    "counting.squeeze.places": (
        "{clues} brauchen {bulbs:words} Lampen, doch eine Lampe {close:at} ließe dafür nur eine Linie{lines:aside} und {others:words} weitere Plätze übrig.",
        "{clues} brauchen {bulbs:words} Lampen, doch eine Lampe {close:at} ließe dafür nur {count:words} Linien{lines:aside} und {others:words} weitere Plätze übrig.",
    ),
    "counting.close": "Jede Linie bekommt eine davon, also bleiben ihre übrigen Felder leer.",
    "counting.place": ("Eine Lampe steht {place:at}.", "Lampen stehen {place:at}."),
    "counting.many_places": "Jeder dieser Plätze bekommt eine Lampe.",
    # Cases.
    "cases": "Probieren Sie eine Lampe {close:at}.",
    "cases.number": (
        "{clue} bekäme ihre fehlende Lampe {ways:or}.",
        "{clue} bekäme ihre fehlenden Lampen {ways:or}.",
    ),
    "cases.square": "{clue} würde von {sources:or} aus beleuchtet.",
    "cases.itself": "{clue} bräuchte selbst eine Lampe.",
    "cases.others": "Gehen Sie dann alle Möglichkeiten für {clues} durch.",
    "cases.pairs": "Bei jeder Wahl sehen zwei Lampen einander: {lines:ends}.",
    "cases.lines": "Immer sehen zwei Lampen einander in {lines:or}.",
    "cases.too_many": (
        "Damit hätte {clues:or} zu viele Lampen.",
        "Bei jeder Wahl hätte {clues:or} zu viele Lampen.",
    ),
    "cases.too_many_or_pairs": "Bei jeder Wahl hätte {clues:or} zu viele Lampen, oder zwei sähen einander: {lines:ends}.",
    "cases.too_many_or_lines": "Entweder hätte {clues:or} zu viele Lampen, oder zwei sähen einander in {lines:or}.",
    # What-ifs.
    "what_if.bulb": "Angenommen, {square:at} stünde eine Lampe.",
    "what_if.no_bulb": "Angenommen, {square:at} stünde keine Lampe.",
    "then.finished": (
        "{clue} hätte dann ihre Lampe, {bulbs:at}, und das schließt {close} aus.",
        "{clue} hätte dann ihre Lampen, {bulbs:at}, und das schließt {close} aus.",
    ),
    "then.full": (
        "{clue} braucht dann eine Lampe {place:at}.",
        "{clue} braucht dann Lampen {place:at}.",
    ),
    "then.full_lit": (
        "Da nun Licht auf {lit} fällt, braucht {clue} eine Lampe {place:at}.",
        "Da nun Licht auf {lit} fällt, braucht {clue} Lampen {place:at}.",
    ),
    "then.one_source": "{clue} könnte dann nur von einer Lampe {place:at} beleuchtet werden.",
    "then.itself": "{clue} könnte dann von nirgends sonst beleuchtet werden und braucht selbst eine Lampe.",
    "what_if.too_many": "Doch dann hätte {clue} zu viele Lampen.",
    "what_if.too_few": "Doch dann hätte {clue} zu wenige freie Nachbarfelder.",
    "what_if.too_few_lit": "Doch dann fiele Licht auf {lit}, und {clue} hätte zu wenige freie Nachbarfelder.",
    "what_if.unlit": "Doch dann könnte {clue} nicht mehr beleuchtet werden.",
    "bulb_at": "Also steht {square:at} eine Lampe.",
    "no_bulb_at": "Also steht {square:at} keine Lampe.",
    "search": "Hier entscheidet keine einzelne Annahme etwas. Eine vollständige Suche findet keine Lösung ohne eine Lampe {place:at}.",
    # Lights Out.
    "top_row.stuck": (
        "Würde man die Lichter jetzt nach unten jagen, bliebe in der untersten Zeile ein Feld an.",
        "Würde man die Lichter jetzt nach unten jagen, blieben in der untersten Zeile {count:words} Felder an.",
    ),
    "top_row.longer": "Würde man die Lichter jetzt nach unten jagen, gingen alle aus, aber erst nach {presses} Zügen.",
    "top_row": (
        "Die oberste Zeile entscheidet, wie die Jagd endet, und sie braucht noch einen Zug: das Feld {place:at}.",
        "Die oberste Zeile entscheidet, wie die Jagd endet, und sie braucht noch {count:words} Züge. Beginnen Sie mit dem Feld {place:at}.",
    ),
    "chase": "Das Feld {lit:at} ist das erste, das noch leuchtet. Jagen Sie das Licht nach unten: Drücken Sie das Feld darunter, {place:at}. Die Felder davor bleiben dabei dunkel.",
    "cleared": "Damit sind alle Lichter aus.",
    "presses_left": (
        "Nach einem weiteren Zug sind alle Lichter aus.",
        "Nach {presses} weiteren Zügen sind alle Lichter aus.",
    ),
    # Hints.
    "nudge.numbers": ("Sehen Sie sich {clues} an.", "Betrachten Sie {clues} zusammen."),
    "nudge.numbers_and_dark": "Sehen Sie sich {clues} an, dazu die unbeleuchteten Felder in der Nähe.",
    "nudge.dark": "Suchen Sie in Zeile {row} ein unbeleuchtetes Feld, das schwer zu beleuchten ist.",
    "nudge.what_if": "Hier hilft kein Muster. Probieren Sie ein Feld in Zeile {row} aus und verfolgen Sie, was daraus folgt.",
    "nudge.search": "Hier gibt es keinen kurzen Weg. Probieren Sie die Felder in Zeile {row} durch.",
    "nudge.mistake": "Eine Ihrer Markierungen in Zeile {row} ist falsch.",
    "nudge.top_row": "Bloßes Jagen ist hier nicht der kürzeste Weg. Sehen Sie sich die oberste Zeile an.",
    "nudge.top_row_stuck": "Bloßes Jagen löscht hier nicht alle Lichter. Sehen Sie sich die oberste Zeile an.",
    "nudge.chase": "Sehen Sie sich Zeile {row} an, die oberste, in der noch Licht brennt.",
    "mistake.bulb": "Die Lampe {square:at} ist falsch.",
    "mistake.dot": "Der Punkt {square:at} ist falsch.",
    "mistake.bulb_and_others": (
        "Die Lampe {square:at} ist falsch, ebenso eine weitere Markierung.",
        "Die Lampe {square:at} ist falsch, ebenso {others} weitere Markierungen.",
    ),
    "mistake.dot_and_others": (
        "Der Punkt {square:at} ist falsch, ebenso eine weitere Markierung.",
        "Der Punkt {square:at} ist falsch, ebenso {others} weitere Markierungen.",
    ),
    "solved.akari": "Alle Felder sind beleuchtet: Das Rätsel ist gelöst.",
    "solved.lightsout": "Alle Lichter sind aus: Das Rätsel ist gelöst.",
    "stopped.ambiguous": "Die Schritte enden hier, weil das Rätsel mehrere Lösungen hat. Sie unterscheiden sich auf {squares} Feldern, die sich logisch nicht entscheiden lassen.",
    "stopped.multiple": "Die Schritte enden hier, weil das Rätsel mehrere Lösungen hat.",
    "stopped.unsolvable": "Es gibt keine Schritte, weil das Rätsel keine Lösung hat.",
    "stopped.unknown": "Es gibt keine Schritte, weil der Löser sein Rechenbudget aufgebraucht hat.",
    # Broken rules.
    "repeated": "Die Lampe {square:at} ist {times}-mal aufgeführt.",
    "on_black": "Die Lampe {square:at} steht auf einem schwarzen Feld.",
    "clash": "Die Lampe {square:at} beleuchtet eine andere {other:at}.",
    "unlit": "Das Feld {square:at} ist nicht beleuchtet.",
    "wrong_count": (
        "Neben {clue:dative} steht 1 Lampe.",
        "Neben {clue:dative} stehen {bulbs} Lampen.",
    ),
    "still_lit": "Das Feld {square:at} leuchtet noch.",
    # Prompts.
    "prompt.akari.rules": 'Löse dieses Akari (Light Up), indem du Lampen auf weiße Felder setzt.\n- Eine Lampe beleuchtet ihr eigenes Feld sowie ihre Zeile und Spalte bis zum nächsten schwarzen Feld oder zum Rand.\n- Jedes weiße Feld muss beleuchtet sein, und keine Lampe darf eine andere beleuchten.\n- Eine Zahl gibt genau an, wie viele Lampen direkt über, unter, links und rechts von ihr stehen. Neben einem schwarzen Feld ohne Zahl dürfen beliebig viele stehen.\nIm Gitter ist "." ein weißes Feld, "#" ein schwarzes Feld und eine Ziffer ein schwarzes Feld mit dieser Zahl.',
    "prompt.akari.answer": "Beende deine Antwort mit den Feldern aller Lampen als einer JSON-Liste: [[Zeile, Spalte], [Zeile, Spalte], ...]",
    "prompt.lightsout.rules": 'Löse dieses Lights Out, indem du Felder drückst, bis alle dunkel sind.\n- Ein Druck schaltet das Feld und die Felder direkt darüber, darunter, links und rechts davon zwischen hell und dunkel um. Über den Rand hinaus ändert sich nichts.\n- Die Reihenfolge der Züge spielt keine Rolle, und zwei Züge auf demselben Feld heben sich auf.\nIm Gitter ist "1" ein leuchtendes Feld und "0" ein dunkles.',
    "prompt.lightsout.answer": "Beende deine Antwort mit allen zu drückenden Feldern als einer JSON-Liste: [[Zeile, Spalte], [Zeile, Spalte], ...]",
    "prompt.size": "Das Gitter hat {height} Zeilen und {width} Spalten, beide ab 0 gezählt: [0, 0] liegt oben links.",
    # Beside a puzzle.
    "two_games": "{first} und {second}",
    "credit": "von {author}",
    "par": "Par {par}",
    # The names of sections.
    "rank.1": "Leicht",
    "rank.2": "Mittel",
    "rank.3": "Knifflig",
    "rank.4": "Schwer",
    "rank.5": "Teuflisch",
    "rank.easy": "Leicht",
    "rank.medium": "Mittel",
    "rank.hard": "Schwer",
    "rank.in_game": "{game}: {rank}",
    # A book.
    "book.subtitle_of_one_rank": (
        "Ein Rätsel der Stufe „{rank}“",
        "{count} Rätsel der Stufe „{rank}“",
    ),
    "book.subtitle_of_a_range": "{count} Rätsel von {first:lower} bis {last:lower}",
    "book.subtitle_of_two_games": "{count} Rätsel in zwei Arten",
    "book.copyright": "© {year} {author}. Alle Rechte vorbehalten.",
    "book.copyright_without_author": "© {year}. Alle Rechte vorbehalten.",
    "book.permission": "Kein Teil dieses Buches darf ohne Genehmigung vervielfältigt werden. Wer es besitzt, darf Seiten für den eigenen Gebrauch kopieren.",
    "book.credited_puzzles": "Steht bei einem Rätsel ein Name, so ist es das Werk dieser Person.",
    "book.colophon": "Alle Rätsel und Lösungen wurden per Computer geprüft. Gesetzt mit Lampwright.",
    "book.contents": "Inhalt",
    "book.introduction": "Einleitung",
    "book.how_to_play": "So geht {game}",
    "book.a_puzzle": "Ein Rätsel",
    "book.its_answer": "Seine Lösung",
    "book.tutorial": "Ein Rätsel, Schritt für Schritt",
    "book.key_to_pictures": "Hier wird dieses Rätsel Schritt für Schritt gelöst. Achten Sie in jedem Bild zuerst auf die umrandeten Felder. Die Buchstaben finden Sie im Text wieder.",
    "book.key_to_bulbs": "Eine neue Lampe hat Strahlen, und beleuchtete Felder sind getönt. Ein Kreuz markiert ein Feld, auf dem keine Lampe stehen kann; in späteren Bildern bleibt es als Punkt. Tragen Sie solche Punkte beim Lösen mit Bleistift ein. Ein weißes Feld heißt unbeleuchtet, bis Licht darauf fällt, und frei, solange es noch eine Lampe bekommen kann.",
    "book.key_to_presses": "Ein Ring markiert das Feld, das als Nächstes gedrückt wird.",
    "book.step": "Schritt {number}",
    "book.solved": "Gelöst",
    "book.tutorial_ends": "Das war schon das ganze Rätsel. Die Lösungen der anderen stehen hinten im Buch.",
    "book.part": "Teil {number}",
    "book.puzzles": "Rätsel",
    "book.puzzle_number": "Rätsel {first}",
    "book.puzzle_numbers": "Rätsel {first} bis {last}",
    "book.sizes": "{smallest} bis {largest}",
    "book.new_techniques": (
        "Diese neue Technik brauchen Sie für die folgenden Rätsel.",
        "Diese neuen Techniken brauchen Sie für die folgenden Rätsel.",
    ),
    "book.example": "Im Bild: {reason}",
    "book.known_technique": "Diese Rätsel verlangen nichts Neues. Ihre schwierigste Technik ist die folgende.",
    "book.volume": "Band {number}",
    "book.page": "Seite {first}",
    "book.pages": "Seite {first}–{last}",
    "book.pointer": "{what} auf {pages}",
    "book.hints": "Tipps",
    "book.key_to_hints": "Jeder Tipp zeigt den ersten der schwierigsten Schritte eines Rätsels. Grau ist, was davor kommt. Achten Sie auf die schwarzen und die umrandeten Felder. Ein Balken verbindet Felder, die einander sehen. Die Seite über einem Tipp erklärt seine Technik.",
    "book.hint.bulbs": (
        "Setzen Sie die Lampe mit Strahlen.",
        "Setzen Sie die Lampen mit Strahlen.",
    ),
    "book.hint.crosses": ("Keine Lampe auf das Kreuz.", "Keine Lampe auf die Kreuze."),
    "book.hint.presses": ("Drücken Sie das Feld mit Ring.", "Drücken Sie die Felder mit Ring."),
    "book.answers": "Lösungen",
    "book.notes": "Notizen",
    # Its cover.
    "cover.badge": "RÄTSEL",
    "cover.large_print": "GROSSDRUCK",
    "cover.back_heading": "Ein paar einfache Regeln. Stundenlanges Knobeln.",
    "cover.point.tutorial": "Eine Anleitung in Bildern für den leichten Einstieg",
    "cover.point.sections": "{count} Teile mit steigender Schwierigkeit",
    "cover.point.large_print": "Durchgehend in Großdruck, auch die Lösungen",
    "cover.point.hints": "Ein Tipp und die vollständige Lösung zu jedem Rätsel",
    "cover.point.answers": "Die vollständige Lösung zu jedem Rätsel",
    # The print sheet and the feed.
    "sheet.rules": "Spielregeln",
    "sheet.previous_answer": "Lösung von {date}",
    "series.weekly": "Der Wochenaufstieg",
    "daily.numbered": "{series}, Nr. {number}",
    "feed.summary": "{game}, {size}",
    "feed.summary_with_stars": "{game}, {size}, {stars}",
}

TECHNIQUES = {
    "finished_number": (
        "Eine erfüllte Zahl",
        "Eine Zahl, die alle ihre Lampen hat, erlaubt keine weitere. Ihre übrigen Nachbarfelder scheiden aus.",
    ),
    "full_number": (
        "Eine volle Zahl",
        "Hat eine Zahl genau so viele freie Nachbarfelder, wie ihr Lampen fehlen, kommt auf jedes eine.",
    ),
    "one_source": (
        "Die einzige Lichtquelle",
        "Kann nur ein freies Feld ein unbeleuchtetes Feld beleuchten, bekommt dieses freie Feld eine Lampe.",
    ),
    "corner_of_three": (
        "Die Ecke einer 3",
        "Eine Lampe an der Ecke einer 3 würde zwei ihrer Nachbarfelder beleuchten, doch eine 3 kann nur eines entbehren.",
    ),
    "blocked_number": (
        "Eine blockierte Zahl",
        "Keine Lampe steht dort, wo sie einer Zahl zu wenige freie Nachbarfelder ließe.",
    ),
    "blocked_square": (
        "Ein blockiertes Feld",
        "Keine Lampe steht dort, wo sie alle Felder ausschlösse, die ein unbeleuchtetes Feld beleuchten könnten.",
    ),
    "diagonal_pair": (
        "Ein diagonales Paar",
        "Diagonal benachbarte Zahlen teilen sich zwei Nachbarfelder. Erlaubt die eine dort nur eine Lampe, braucht die andere oft alle ihre übrigen, etwa eine 3 neben einer 1.",
    ),
    "shared_side": (
        "Ein gemeinsames Nachbarfeld",
        "Eine Lampe zwischen zwei Zahlen zählt für beide. Sehen ihre anderen Nachbarfelder einander, geht es oft nicht ohne sie.",
    ),
    "facing_sides": (
        "Nachbarfelder in Sichtlinie",
        "Sehen Nachbarfelder zweier Zahlen einander, bleibt eines der beiden leer. Ein Feld, das in beiden Fällen beleuchtet wird, bekommt keine Lampe.",
    ),
    "shared_lines": (
        "Gemeinsame Linien",
        "Eine Linie fasst eine Lampe. Brauchen zwei Zahlen allen Platz, den ihre Nachbarfelder bieten, scheidet der Rest jeder gemeinsamen Linie aus, und ihre anderen Nachbarfelder bekommen Lampen.",
    ),
    "squeezed_sides": (
        "Knapper Platz",
        "Zwei Zahlen, deren Nachbarfelder einander sehen, haben kaum Spielraum. Keine Lampe steht dort, wo sie ihnen zu wenig Platz ließe.",
    ),
    "number_and_square": (
        "Eine Zahl und ein unbeleuchtetes Feld",
        "Ein unbeleuchtetes Feld braucht eine Lampe, ganz wie eine 1. Seine Lichtquellen konkurrieren um den Platz mit den Nachbarfeldern einer Zahl, die sie sehen.",
    ),
    "two_squares": (
        "Zwei unbeleuchtete Felder",
        "Zwei unbeleuchtete Felder, deren Lichtquellen einander sehen, konkurrieren um dieselben Linien.",
    ),
    "two_clues": (
        "Zwei Vorgaben",
        "Gehen Sie für zwei Vorgaben alle Möglichkeiten durch. Keine Lampe steht dort, wo dann bei jeder Wahl zwei Lampen einander sähen oder eine Zahl zu viele hätte.",
    ),
    "counting": (
        "Abzählen",
        "Zählen Sie, wie viele Lampen einige Zahlen und unbeleuchtete Felder brauchen und auf wie vielen Linien ihre Plätze liegen. Eine Linie fasst eine Lampe. Reichen die Linien gerade, steht die Lampe jeder Linie auf einem dieser Plätze. Mit mehr als drei Vorgaben zählt der Schritt fünf Sterne.",
    ),
    "three_clues": (
        "Drei Vorgaben",
        "Gehen Sie für drei Vorgaben alle Möglichkeiten durch. Keine Lampe steht dort, wo dann bei jeder Wahl zwei Lampen einander sähen oder eine Zahl zu viele hätte.",
    ),
    "what_if": (
        "Was wäre, wenn",
        "Nehmen Sie an, ein Feld habe eine Lampe oder keine, und folgen Sie den Grundregeln. Führt das zu einem Widerspruch, gilt das Gegenteil.",
    ),
    "search": (
        "Suche",
        "Wo keine einzelne Annahme etwas entscheidet, sind Annahmen innerhalb von Annahmen nötig.",
    ),
    "top_row": (
        "Die oberste Zeile",
        "Die Züge in der obersten Zeile entscheiden, wie die Jagd endet, und kommen deshalb zuerst.",
    ),
    "chase": (
        "Die Lichter jagen",
        "Arbeiten Sie sich nach unten vor und drücken Sie unter jedem leuchtenden Feld. Das löscht eine Zeile, ohne die darüber zu stören.",
    ),
}
