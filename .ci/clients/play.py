"""From a daily to a recorded solve, by way of hints, with the generated Python client."""

import sys

from lampwright_client import Client
from lampwright_client.api.dailies import get_daily, list_dailies
from lampwright_client.api.puzzles import get_hint
from lampwright_client.api.solves import get_puzzle_stats, post_solve
from lampwright_client.models import GetDailyGame, HintRequest, ListDailiesGame, SolveReport

client = Client(sys.argv[1], raise_on_unexpected_status=True)
daily = get_daily.sync(GetDailyGame.AKARI, client=client)
assert list_dailies.sync(ListDailiesGame.AKARI, client=client).dailies == [daily]

answer, dots = [], []
for _ in range(daily.width * daily.height):
    hint = get_hint.sync(daily.id, client=client, body=HintRequest(answer=answer, dots=dots))
    if hint.technique == "solved":
        break
    answer, dots = answer + hint.place, dots + hint.close

report = SolveReport(attempt="python", answer=answer, time_ms=61_000)
assert post_solve.sync(daily.id, client=client, body=report).solves == 1
assert get_puzzle_stats.sync(daily.id, client=client).best_ms == 61_000
