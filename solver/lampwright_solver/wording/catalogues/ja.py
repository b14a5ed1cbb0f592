"""Japanese, translated by a model. Akari is known there as 美術館, and its bulbs as 照明."""
# ruff: noqa: E501, RUF001

from lampwright_solver.wording.catalogues import Sentences


def plural(count: int) -> int:
    return 0


COUNTS = ""
WEEKDAYS = "月 火 水 木 金 土 日"
MONTHS = "1月 2月 3月 4月 5月 6月 7月 8月 9月 10月 11月 12月"

PHRASES = {
    "square": "{row}行{column}列",
    "letter": "{letter}",
    "row": "{row}行目",
    "column": "{column}列目",
    "line": "{start}–{end}",
    "number": "{square}の「{number}」",
    "white": "{square}のマス",
    "only_number": "「{number}」",
    "first_number": "前者",
    "second_number": "後者",
    "top": "上",
    "left": "左",
    "right": "右",
    "bottom": "下",
    "and": "{others}と{last}",
    "or": "{others}または{last}",
    "between_items": "、",
    "between_ways": "、または",
    "between_sentences": "",
    "date": "{year}年{month}{day}日（{weekday}）",
}

RULES = {
    "akari": (
        "白マスに照明を置いて、すべての白マスを照らしましょう。",
        "照明は、そのマスと、黒マスか外枠にぶつかるまでのタテヨコのマスを照らします。照明どうしが照らし合ってはいけません。",
        "数字は、そのマスの上下左右に置く照明の数です。数字のない黒マスの隣には、いくつ置いてもかまいません。",
        "どの問題も答えは1つだけです。解答では、照明を丸で示します。",
    ),
    "lightsout": (
        "すべてのライトを消しましょう。点灯しているマスは白、消えているマスは灰色です。",
        "マスを押すと、そのマスと上下左右のマスの点灯・消灯が反転します。ななめのマスや、盤面の反対側のマスは変わりません。",
        "押す順番は関係ありません。同じマスを2回押すと元に戻ります。",
        "「最短」は、すべて消すのに必要な最少の手数です。解答では、押すマスを輪で示します。",
    ),
}

SENTENCES: Sentences = {
    "game.akari": "美術館",
    "game.lightsout": "ライツアウト",
    # Steps of one star.
    "finished_number.zero": "{clue}の隣には照明を置けません。",
    "finished_number.one": "{clue}の隣にはすでに照明があるので、残りの隣のマスには入りません。",
    "finished_number": "{clue}の隣にはすでに照明が{has}個あるので、残りの隣のマスには入りません。",
    "full_number": "{clue}の隣の空きマスは{count}つだけなので、そこに照明が入ります。",
    "full_number.more": "{clue}には照明があと{count}個必要で、隣の空きマスも{count}つだけなので、そこに照明が入ります。",
    "one_source": "{clue}を照らせるのは{place}だけなので、そこに照明が入ります。",
    "one_source.itself": "{clue}はほかのどこからも照らせないので、そのマス自身に照明が入ります。",
    # Steps of two stars.
    "blocked_number.needs": "{clue}は、隣の空きマス{sides}つに照明が{count}個必要です。",
    "blocked_number.needs_more": "{clue}は、隣の空きマス{sides}つに照明があと{count}個必要です。",
    "corner_of_three": "そのななめにある{close:or}に照明を置くと、そのうち2つが照らされて、空きマスが足りなくなります。",
    "blocked_number": "{close:or}に照明を置くと、空きマスが足りなくなります。",
    "blocked_number.finishing": "{close}に照明を置くと{clues}が満たされるため、空きマスが足りなくなります。",
    "blocked_square.sources": "{clue}を照らせるのは{sources:or}だけです。",
    "blocked_square.many_sources": "{clue}を照らせる空きマスは{count}か所だけです。",
    "blocked_square": "{close:or}に照明を置くと、そのどれにも置けなくなります。",
    "blocked_square.finishing": "{close}に照明を置くと{clues}が満たされ、そのどれにも置けなくなります。",
    "no_bulb_there": "よって、そこに照明は入りません。",
    # Two numbers together.
    "diagonal_pair": "{one}と{other}はななめに並び、隣の空きマスを2つ共有しています。両方に置くと{other:short}の照明が多すぎるので、置けるのは片方だけです。よって{one:short}は残りの空きマスをすべて使うことになり、{place}に照明が入ります。",
    "shared_side.shared_bulb": "{one}と{other}は、隣のマス{shared}を共有しています。そこを使わないと残りの隣のマスに照明が{count}個必要ですが、{lines}で照らし合うため、それだけは置けません。よって、共有するマスに照明が入ります。",
    "shared_side.shared_squeeze": "{one}と{other}が共有する隣のマスは、{close}に照明を置くと照らされます。すると残りの隣のマスに照明が{count}個必要ですが、{lines}には1個ずつしか置けず、足りません。よって、そこに照明は入りません。",
    "facing_sides.either": "{one}と{other}の隣のマスは、{lines}で向かい合っています。どちらかには照明が入らず、その側の数字は残りの空きマスをすべて使います。どちらの場合も{close}は照らされるので、照明は入りません。",
    "shared_lines.full_lines": "{one}と{other}には、合わせて{count}個の照明が必要です。隣のマスは{lines}で向かい合い、1本のラインには1個しか置けないので、場所はぎりぎりです。",
    "squeezed_sides.squeeze": "{one}と{other}には、合わせて{count}個の照明が必要です。隣のマスは{lines}で向かい合い、1本のラインには1個しか置けません。{close}に照明を置くと隣のマスが照らされて場所が足りなくなるので、そこには入りません。",
    "full_lines.close": "そのライン上のほかのマスには、照明は入りません。",
    "full_lines.place": "ラインの外にある{count}か所（{place}）には照明が入ります。",
    "full_lines.many_places": "ラインの外にある{count}か所には、すべて照明が入ります。",
    # The same, with dark squares.
    "number_and_square.shared_bulb": "{shared}の照明は、{one}と{other}の両方に役立ちます。そこを使わないと照明が{count}個必要ですが、候補のマスは{lines}で照らし合うため、それだけは置けません。よって、そこに照明が入ります。",
    "number_and_square.shared_squeeze": "{one}と{other}の両方に役立つマスが1つありますが、{close}に照明を置くと照らされてしまいます。{lines}には1個ずつしか置けないので、残りの候補に{count}個は置けません。よって、そこに照明は入りません。",
    "number_and_square.either": "{one}の隣のマスと、{other}を照らせるマスが、{lines}で向かい合っています。どちらかには照明が入らず、その側は残りの候補をすべて使います。どちらの場合も{close}は照らされるので、照明は入りません。",
    "number_and_square.full_lines": "{one}を満たし、{other}を照らすには、照明が{count}個必要です。候補のマスは{lines}で向かい合い、1本のラインには1個しか置けないので、場所はぎりぎりです。",
    "number_and_square.squeeze": "{one}を満たし、{other}を照らすには、照明が{count}個必要です。候補のマスは{lines}で向かい合い、1本のラインには1個しか置けません。{close}に照明を置くと場所が足りなくなるので、そこには入りません。",
    "two_squares.shared_bulb": "{shared}の照明は、{one}と{other}の両方を照らします。そこを使わないと別々の照明が必要ですが、その2個は{lines}で照らし合ってしまいます。よって、そこに照明が入ります。",
    "two_squares.shared_squeeze": "{one}と{other}の両方を照らせるマスが1つありますが、{close}に照明を置くと使えなくなります。すると別々の照明が必要になり、その2個は{lines:or}で照らし合ってしまいます。よって、そこに照明は入りません。",
    "two_squares.either": "{one}と{other}を照らせるマスは2つずつあり、それぞれ1つが{lines}にあります。そのうち照明が入るのは片方だけなので、どちらかのマスはもう1つの候補から照らすことになります。どちらの場合も{close}は照らされるので、照明は入りません。",
    "two_squares.full_lines": "{one}と{other}には別々の照明が必要で、{lines}からしか照らせません。よって、どのラインの照明も、この2マスを照らせる位置に入ります。",
    "two_squares.squeeze": "{one}と{other}には別々の照明が必要です。{close}に照明を置くと、その2個は{lines:or}で照らし合ってしまいます。よって、そこに照明は入りません。",
    # Cases.
    "cases": "{close}に照明を置くと、残るのは次の場合だけです。",
    "cases.number": "{clue}は、{ways:or}のマスを使います。",
    "cases.square": "{clue}は、{sources:or}から照らされます。",
    "two_clues": "どう選んでも両立しないので、そこに照明は入りません。",
    "three_clues": "どう選んでも3つ同時には成り立たないので、そこに照明は入りません。",
    "two_clues.briefly": "どの場合も{clues}の条件を満たせないので、そこに照明は入りません。",
    "three_clues.briefly": "どの場合も{clues}の条件を同時には満たせないので、そこに照明は入りません。",
    # What-ifs.
    "what_if.bulb": "{square}に照明が入ると仮定します。",
    "what_if.no_bulb": "{square}に照明が入らないと仮定します。",
    "then.finished": "すると{clue}は{bulbs}の照明で満たされ、{close}には置けなくなります。",
    "then.full": "すると{clue}のために、{place}に照明が必要です。",
    "then.full_lit": "{lit}が照らされるので、{clue}のために{place}に照明が必要です。",
    "then.one_source": "すると{clue}は、{place}の照明でしか照らせません。",
    "then.itself": "すると{clue}はほかから照らせないので、そのマス自身に照明が必要です。",
    "what_if.too_many": "しかし、それでは{clue}の隣の照明が多すぎます。",
    "what_if.too_few": "しかし、それでは{clue}の隣の空きマスが足りません。",
    "what_if.too_few_lit": "しかし、それでは{lit}が照らされて、{clue}の隣の空きマスが足りません。",
    "what_if.unlit": "しかし、それでは{clue}を照らせません。",
    "bulb_at": "よって、{square}に照明が入ります。",
    "no_bulb_at": "よって、{square}に照明は入りません。",
    "search": "ここは1回の仮定では何も決まりません。すべての場合を調べると、{place}に照明のない解はありません。",
    # Lights Out.
    "top_row.stuck": "このままライトを下へ追い込むと、いちばん下の行に{count}個残ります。",
    "top_row.longer": "このままライトを下へ追い込んでもすべて消えますが、{presses}手かかります。",
    "top_row": "追い込みの結果はいちばん上の行で決まり、この行ではあと{count}回押す必要があります。{place}のマスを押しましょう。",
    "chase": "まだ点灯している最初のマスは{lit}です。その下の{place}を押して、下へ追い込みましょう。それより前のマスは消えたままです。",
    "cleared": "これですべて消えます。",
    "presses_left": "あと{presses}手ですべて消えます。",
    # Hints.
    "nudge.numbers": "{clues}に注目しましょう。",
    "nudge.numbers_and_dark": "{clues}と、その近くの暗いマスに注目しましょう。",
    "nudge.dark": "{row}行目で、照らしにくい暗いマスを探しましょう。",
    "nudge.what_if": "ここでは定石が使えません。{row}行目のマスで仮定を置き、その先をたどってみましょう。",
    "nudge.search": "ここには近道がありません。{row}行目のマスを順に試してみましょう。",
    "nudge.mistake": "{row}行目の印に間違いがあります。",
    "nudge.top_row": "追い込むだけでは最短になりません。いちばん上の行に注目しましょう。",
    "nudge.top_row_stuck": "追い込むだけではすべては消えません。いちばん上の行に注目しましょう。",
    "nudge.chase": "ライトが残っている中でいちばん上の、{row}行目に注目しましょう。",
    "mistake.bulb": "{square}の照明は間違いです。",
    "mistake.dot": "{square}の点は間違いです。",
    "mistake.bulb_and_others": "{square}の照明は間違いです。ほかにも間違いが{others}か所あります。",
    "mistake.dot_and_others": "{square}の点は間違いです。ほかにも間違いが{others}か所あります。",
    "solved.akari": "すべてのマスが照らされました。完成です。",
    "solved.lightsout": "すべてのライトが消えました。クリアです。",
    "stopped.ambiguous": "この盤面には解が複数あるため、手順はここまでです。解によって異なる{squares}マスは、理詰めでは決まりません。",
    "stopped.multiple": "この盤面には解が複数あるため、手順はここまでです。",
    "stopped.unsolvable": "この盤面には解がないため、手順はありません。",
    "stopped.unknown": "ソルバーが計算量の上限に達したため、手順はありません。",
    # Broken rules.
    "repeated": "{square}の照明が{times}回指定されています。",
    "on_black": "{square}の照明が黒マスの上にあります。",
    "clash": "{square}の照明が、{other}の照明と照らし合っています。",
    "unlit": "{square}のマスが照らされていません。",
    "wrong_count": "{clue}の隣の照明が{bulbs}個になっています。",
    "still_lit": "{square}のマスがまだ点灯しています。",
    # Prompts.
    "prompt.akari.rules": '白マスに照明を置いて、この美術館（Akari、Light Up）を解いてください。\n- 照明は、そのマスと、黒マスか外枠にぶつかるまでのタテヨコのマスを照らします。\n- すべての白マスを照らさなければならず、照明どうしが照らし合ってはいけません。\n- 数字は、そのマスの上下左右に置く照明のちょうどの数です。数字のない黒マスの隣には、いくつ置いてもかまいません。\n盤面では、"." が白マス、"#" が黒マス、数字がその数字の入った黒マスです。',
    "prompt.akari.answer": "回答の最後に、すべての照明のマスを1つのJSONリストで書いてください: [[行, 列], [行, 列], ...]",
    "prompt.lightsout.rules": 'マスを押してすべてのライトを消し、このライツアウトを解いてください。\n- マスを押すと、そのマスと上下左右のマスの点灯・消灯が反転します。盤面の反対側には回り込みません。\n- 押す順番は関係なく、同じマスを2回押すと元に戻ります。\n盤面では、"1" が点灯しているマス、"0" が消えているマスです。',
    "prompt.lightsout.answer": "回答の最後に、押すマスをすべて1つのJSONリストで書いてください: [[行, 列], [行, 列], ...]",
    "prompt.size": "盤面は{height}行{width}列で、どちらも0から数えます。[0, 0] が左上です。",
    # Beside a puzzle.
    "two_games": "{first}と{second}",
    "credit": "作：{author}",
    "par": "最短{par}手",
    # The names of sections.
    "rank.1": "入門",
    "rank.2": "初級",
    "rank.3": "中級",
    "rank.4": "上級",
    "rank.5": "超上級",
    "rank.easy": "初級",
    "rank.medium": "中級",
    "rank.hard": "上級",
    "rank.in_game": "{game}：{rank}",
    # A book.
    "book.subtitle_of_one_rank": "{rank}編 全{count}問",
    "book.subtitle_of_a_range": "{first}から{last}まで 全{count}問",
    "book.subtitle_of_two_games": "2種類のパズル 全{count}問",
    "book.copyright": "© {year} {author}",
    "book.copyright_without_author": "© {year}",
    "book.permission": "本書の無断複製・転載を禁じます。ただし、所有者が自分で使うためにページを複写することはできます。",
    "book.credited_puzzles": "作者名のある問題は、その作者の著作物です。",
    "book.colophon": "すべての問題と解答はコンピューターで検証済みです。組版：Lampwright",
    "book.contents": "目次",
    "book.introduction": "はじめに",
    "book.how_to_play": "{game}の遊び方",
    "book.a_puzzle": "例題",
    "book.its_answer": "答え",
    "book.tutorial": "例題を解いてみよう",
    "book.key_to_pictures": "この例題を1手ずつ解いていきます。どの図でも、まず枠で囲んだマスを見てください。図のアルファベットは本文と対応しています。",
    "book.key_to_bulbs": "新しく置いた照明には光の筋を、照らされたマスには網かけをつけています。×は照明が入らないマスで、以降の図では点で示します。解くときも、鉛筆で点を打っていきましょう。まだ照らされていない白マスを「暗いマス」、まだ照明を置けるマスを「空きマス」と呼びます。",
    "book.key_to_presses": "輪は、次に押すマスを示します。",
    "book.step": "手順{number}",
    "book.solved": "完成",
    "book.tutorial_ends": "これで完成です。ほかの問題の解答は巻末にあります。",
    "book.part": "第{number}章",
    "book.puzzles": "問題",
    "book.puzzle_number": "第{first}問",
    "book.puzzle_numbers": "第{first}問〜第{last}問",
    "book.stars": "星{count}つ",
    "book.sizes": "{smallest}〜{largest}",
    "book.new_techniques": "この章でよく使う、新しい手筋を紹介します。",
    "book.example": "図の例：{reason}",
    "book.known_technique": "この章に新しい手筋は出てきません。いちばんよく使う手筋をおさらいしましょう。",
    "book.answer_on_page": "解答は{first}ページ",
    "book.answers_on_pages": "解答は{first}〜{last}ページ",
    "book.answers_in_brief": "解答 p.{first}",
    "book.hints": "ヒント",
    "book.key_to_hints": "各問題の最初の1手を示します。行は上から、列は左から、どちらも1から数えます。",
    "book.hint_with_a_later_one": "{first}途中で行き詰まったら：{later}",
    "book.answers": "解答",
    "book.notes": "メモ",
    # Its cover.
    "cover.badge": "問収録",
    "cover.large_print": "大活字版",
    "cover.back_heading": "ルールはかんたん。じっくり考える楽しさを。",
    "cover.point.tutorial": "図解つきの解き方で、はじめてでも安心",
    "cover.point.sections": "少しずつ難しくなる全{count}章",
    "cover.point.large_print": "解答まで、すべて大きな文字",
    "cover.point.hints": "全問にヒントと解答つき",
    "cover.point.answers": "全問に解答つき",
    # The print sheet and the feed.
    "sheet.rules": "ルール",
    "sheet.previous_answer": "{date}の答え",
    "daily.numbered": "{series} 第{number}問",
    "feed.summary": "{game}、{size}",
    "feed.summary_with_stars": "{game}、{size}、{stars}",
}

TECHNIQUES = {
    "finished_number": (
        "満たされた数字",
        "照明がそろった数字の隣にはもう置けないので、残りの隣のマスは候補から外れます。",
    ),
    "full_number": (
        "ぴったりの数字",
        "隣の空きマスの数が、あと必要な照明の数と同じなら、そのすべてに照明が入ります。",
    ),
    "one_source": (
        "照らせるのは1か所",
        "暗いマスを照らせる空きマスが1つしかなければ、その空きマスに照明が入ります。",
    ),
    "corner_of_three": (
        "3のななめ",
        "3のななめに照明を置くと隣のマスが2つ照らされますが、3が空けておけるのは1つだけです。",
    ),
    "blocked_number": (
        "数字をふさがない",
        "数字の隣の空きマスが足りなくなる場所には、照明は入りません。",
    ),
    "blocked_square": (
        "暗いマスをふさがない",
        "暗いマスを照らせる候補をすべてつぶしてしまう場所には、照明は入りません。",
    ),
    "diagonal_pair": (
        "ななめの数字",
        "ななめに並ぶ数字は、隣のマスを2つ共有します。片方がそこに1個しか許さないなら、もう片方は残りのマスをすべて使うことがあります。1とななめに並ぶ3がその例です。",
    ),
    "shared_side": (
        "共有するマス",
        "2つの数字の間の照明は、両方に数えられます。ほかの隣のマスが向かい合っていると、その照明が欠かせないことがあります。",
    ),
    "facing_sides": (
        "向かい合うマス",
        "2つの数字の隣のマスが向かい合っていれば、どちらかには照明が入りません。どちらの場合も照らされるマスには、照明は入りません。",
    ),
    "shared_lines": (
        "共有するライン",
        "1本のラインに置ける照明は1個です。2つの数字が隣のマスをぎりぎりまで使うなら、共有するラインのほかのマスは候補から外れ、残りの隣のマスには照明が入ります。",
    ),
    "squeezed_sides": (
        "余裕のない数字",
        "隣のマスが向かい合う2つの数字には、余裕がほとんどありません。場所が足りなくなるマスには、照明は入りません。",
    ),
    "number_and_square": (
        "数字と暗いマス",
        "暗いマスには、数字の1と同じように照明が必要です。その候補は、向かい合う数字の隣のマスと場所を取り合います。",
    ),
    "two_squares": (
        "2つの暗いマス",
        "照らせる候補が向かい合っている2つの暗いマスは、同じラインを取り合います。",
    ),
    "two_clues": (
        "2つの手がかり",
        "2つの手がかりの満たし方を書き出します。両立する組み合わせがなくなる場所には、照明は入りません。",
    ),
    "three_clues": (
        "3つの手がかり",
        "3つの手がかりの満たし方を書き出します。3つ同時に成り立つ組み合わせがなくなる場所には、照明は入りません。",
    ),
    "what_if": (
        "仮定",
        "あるマスに照明が入る、または入らないと仮定して、基本のルールで進めます。矛盾が出れば、その逆が正解です。",
    ),
    "search": (
        "総当たり",
        "1回の仮定で何も決まらないときは、仮定の中でさらに仮定を置きます。",
    ),
    "top_row": (
        "いちばん上の行",
        "追い込みの結果はいちばん上の行の押し方で決まるので、この行から始めます。",
    ),
    "chase": (
        "ライトの追い込み",
        "上の行から順に、点灯しているマスのすぐ下を押していきます。それより上の行を乱さずに、1行ずつ消せます。",
    ),
}
