"""Players who use the API through a test client."""

from itertools import count

from lampwright.bank.admin.audit import audit_tables

_attempts = count()


class Person:
    """Sends its token with every request. Without a name, it has none."""

    def __init__(self, client, name=None):
        self.client, self.id, self.token = client, None, None
        if name:
            reply = client.post("/v1/players", json={"name": name})
            assert reply.status_code == 201, reply.json
            self.id, self.token = reply.json["id"], reply.json["token"]

    def send(self, method, path, **body):
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        return self.client.open(path, method=method, json=body or None, headers=headers)

    def get(self, path):
        reply = self.send("GET", path)
        assert reply.status_code == 200, reply.json
        return reply.json

    def post(self, path, **body):
        return self.send("POST", path, **body)

    def solve(self, puzzle, time_ms=30_000, attempt=None, **fields):
        self.client.bank.puzzles.add([puzzle])
        body = {"attempt": attempt or f"attempt {next(_attempts)}", "time_ms": time_ms, **fields}
        return self.post(f"/v1/puzzles/{puzzle.board.id}/solves", answer=puzzle.solution, **body)

    def claim(self, puzzle, *attempts):
        solves = [{"puzzle": puzzle.board.id, "attempt": attempt} for attempt in attempts]
        return [each["status"] for each in self.post("/v1/me/claims", solves=solves).json["solves"]]

    def start_group(self, *members, name="Breakfast"):
        """Gives the group's path."""
        group = self.post("/v1/groups", name=name).json
        for member in members:
            assert member.post("/v1/groups/join", invite=group["invite"]).status_code == 200
        return f"/v1/groups/{group['id']}"


def players_figures(client, puzzle):
    """Solves, best and median. The bank's audit must agree with them."""
    assert audit_tables(client.bank) == []
    return tuple(client.get(f"/v1/puzzles/{puzzle.board.id}/stats").json["players"].values())
