"""A series of a test's own, and its places on the desk."""

from datetime import timedelta

from tests.browser.player import TODAY

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
SMALL = {"size": "6x6", "stars": 1}
MONDAY = TODAY + timedelta(14 - TODAY.weekday())
"""In the last week on show, and never open yet."""
TUESDAY, WEDNESDAY = MONDAY + timedelta(1), MONDAY + timedelta(2)


class Gazette:
    """A series of the test's own, as its editor sees it through the API."""

    def __init__(self, server, key, name, other_key=None):
        self.server, self.key, self.name, self.other_key = server, key, name, other_key

    def colleague(self):
        return Gazette(self.server, self.other_key, self.name)

    def call(self, method, path="", **body):
        headers = {"Authorization": f"Bearer {self.key}"}
        path = f"/v1/editor/series/{self.name}{path}"
        reply = self.server.request(method, path, headers, json=body or None)
        assert reply.ok, reply.text
        return reply.json()

    def replan(self, **plan):
        self.call("PUT", **plan, version=self.call("GET")["version"])

    def day(self, date):
        return self.call("GET", f"/days/{date}")


def box(desk, label):
    return desk.page.get_by_label(label, exact=True)


def card(desk, date):
    return desk.page.locator(f"a[href$='/day/{date}']:not(.log *)")
