"""Groups of friends, and their tables. The owner is the longest-standing member."""

import secrets
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, func, select

from lampwright import days
from lampwright.bank.database import Database
from lampwright.bank.errors import Conflict, NoGroup, NotOwner
from lampwright.bank.people.identity import clean_name, new_id, require_player
from lampwright.bank.tables import dailies, group_members, player_groups, players, solves
from lampwright.bank.times.summaries import IS_BELIEVABLE_FIRST
from lampwright_solver.values import Record

LONGEST_NAME = 40
MOST_MEMBERS = 50
MOST_GROUPS = 20
"""That one player can be in."""
_INVITE_BYTES = 16

_WITH_MEMBERS = (
    select(player_groups, players.c.id, players.c.name)
    .select_from(player_groups.join(group_members).join(players))
    .order_by(group_members.c.number)
)
_TOTALS = select(
    solves.c.player_id.label("player"),
    func.count().label("solves"),
    func.count(func.nullif(solves.c.hints, 0)).label("hinted"),
    func.sum(solves.c.hints).label("hints"),
    func.sum(solves.c.time_ms).label("time_ms"),
).group_by(solves.c.player_id)


class Group(NamedTuple):
    id: str
    name: str
    invite: str
    members: dict[str, str]
    """Their names by their ids, in the order in which they joined."""

    @property
    def owner(self) -> str:
        return next(iter(self.members))

    def record(self, reader: str) -> Record:
        invite = self.invite if reader == self.owner else None
        members = [{"id": member, "name": name} for member, name in self.members.items()]
        return self._asdict() | {"owner": self.owner, "invite": invite, "members": members}


@dataclass
class Groups:
    """Each method acts for one player, and does only what that player may."""

    database: Database

    def all(self, player_id: str) -> list[Group]:
        with self.database.reading() as connection:
            return _groups_of(connection, player_id)

    def get(self, player_id: str, group_id: str) -> Group:
        with self.database.reading() as connection:
            return _as_member(connection, player_id, group_id)

    def create(self, player_id: str, name: str) -> tuple[Group, bool]:
        """Also says whether it is new: the name of a group that the player owns gives that one."""
        name = clean_name(name, LONGEST_NAME)
        with self.database.writing() as connection:
            for group in _groups_of(connection, player_id):
                if (group.owner, group.name) == (player_id, name):
                    return group, False
            row = {"id": new_id(), "name": name, "invite": secrets.token_urlsafe(_INVITE_BYTES)}
            connection.execute(player_groups.insert(), row)
            return _admit(connection, player_id, row["id"]), True

    def invited_to(self, invite: str) -> Group:
        with self.database.reading() as connection:
            return _invited_to(connection, invite)

    def join(self, player_id: str, invite: str) -> Group:
        with self.database.writing() as connection:
            group = _invited_to(connection, invite)
            if player_id in group.members:
                return group
            if len(group.members) >= MOST_MEMBERS:
                raise Conflict(f"the group has its limit of {MOST_MEMBERS} members")
            return _admit(connection, player_id, group.id)

    def rename(self, player_id: str, group_id: str, name: str) -> Group:
        name = clean_name(name, LONGEST_NAME)
        with self.database.writing() as connection:
            group = _as_owner(connection, player_id, group_id)
            connection.execute(player_groups.update().filter_by(id=group_id).values(name=name))
        return group._replace(name=name)

    def change_invite(self, player_id: str, group_id: str) -> Group:
        with self.database.writing() as connection:
            return _change_invite(connection, _as_owner(connection, player_id, group_id))

    def remove(self, player_id: str, group_id: str, member_id: str) -> None:
        """Anyone can leave. The owner can remove others, whose invitation then stops working."""
        with self.database.writing() as connection:
            if member_id == player_id:
                _dismiss(connection, _as_member(connection, player_id, group_id), [member_id])
            elif member_id in (group := _as_owner(connection, player_id, group_id)).members:
                _dismiss(connection, _change_invite(connection, group), [member_id])

    def delete(self, player_id: str, group_id: str) -> None:
        with self.database.writing() as connection:
            group = _as_owner(connection, player_id, group_id)
            _dismiss(connection, group, list(group.members))

    def table(self, player_id: str, group_id: str, puzzle_id: str) -> list[Record]:
        with self.database.reading() as connection:
            table = _ranked(connection, _as_member(connection, player_id, group_id), [puzzle_id])
        return [{key: row[key] for key in ("player", "name", "time_ms", "hints")} for row in table]

    def week(self, player_id: str, group_id: str, series: Sequence[str], day: date) -> Record:
        """Over the opened dailies of some series, from the Monday to the Sunday around a day."""
        monday = day - timedelta(day.weekday())
        sunday = monday + timedelta(min(6, (date.max - monday).days))
        query = select(dailies.c.puzzle_id).where(dailies.c.opens_at <= days.now_ms())
        query = query.where(dailies.c.series.in_(series), dailies.c.date.between(monday, sunday))
        with self.database.reading() as connection:
            puzzle_ids = set(connection.scalars(query))
            table = _ranked(connection, _as_member(connection, player_id, group_id), puzzle_ids)
        return {"from": str(monday), "to": str(sunday), "puzzles": len(puzzle_ids), "table": table}


def leave_all(connection: Connection, player_id: str) -> None:
    for group in _groups_of(connection, player_id):
        _dismiss(connection, group, [player_id])


def _read(connection: Connection, which: ColumnElement[bool]) -> list[Group]:
    found: dict[str, Group] = {}
    for id, name, invite, member, member_name in connection.execute(_WITH_MEMBERS.where(which)):
        found.setdefault(id, Group(id, name, invite, {})).members[member] = member_name
    return sorted(found.values(), key=lambda group: (group.name, group.id))


def _groups_of(connection: Connection, player_id: str) -> list[Group]:
    theirs = select(group_members.c.group_id).filter_by(player_id=player_id)
    return _read(connection, player_groups.c.id.in_(theirs))


def _invited_to(connection: Connection, invite: str) -> Group:
    if found := _read(connection, player_groups.c.invite == invite):
        return found[0]
    raise NoGroup("no group has this invitation; its owner may have changed it")


def _as_member(connection: Connection, player_id: str, group_id: str) -> Group:
    """To anyone else, a group is the same as one that does not exist."""
    for group in _groups_of(connection, player_id):
        if group.id == group_id:
            return group
    raise NoGroup(f"you are in no group with the id {group_id[:40]!r}")


def _as_owner(connection: Connection, player_id: str, group_id: str) -> Group:
    group = _as_member(connection, player_id, group_id)
    if group.owner != player_id:
        raise NotOwner("only the group's owner can do this")
    return group


def _change_invite(connection: Connection, group: Group) -> Group:
    invite = secrets.token_urlsafe(_INVITE_BYTES)
    connection.execute(player_groups.update().filter_by(id=group.id).values(invite=invite))
    return group._replace(invite=invite)


def _admit(connection: Connection, player_id: str, group_id: str) -> Group:
    require_player(connection, player_id)
    if len(_groups_of(connection, player_id)) >= MOST_GROUPS:
        raise Conflict(f"a player can be in {MOST_GROUPS} groups at most; leave one first")
    last = select(func.max(group_members.c.number)).where(group_members.c.group_id == group_id)
    number = (connection.scalar(last) or 0) + 1
    row = {"group_id": group_id, "player_id": player_id, "number": number}
    connection.execute(group_members.insert(), row)
    return _as_member(connection, player_id, group_id)


def _dismiss(connection: Connection, group: Group, member_ids: list[str]) -> None:
    """A group ends with its last member."""
    going = group_members.c.group_id == group.id, group_members.c.player_id.in_(member_ids)
    connection.execute(group_members.delete().where(*going))
    if len(member_ids) == len(group.members):
        connection.execute(player_groups.delete().filter_by(id=group.id))


def _ranked(connection: Connection, group: Group, puzzle_ids: Collection[str]) -> list[Record]:
    """Most solves first, then fewest with hints, then least time, then the earlier member."""
    theirs = solves.c.player_id.in_(group.members), solves.c.puzzle_id.in_(puzzle_ids)
    rows = connection.execute(_TOTALS.where(*theirs, IS_BELIEVABLE_FIRST))
    totals = {row.player: row._asdict() for row in rows}
    members = ({"player": id, "name": name} for id, name in group.members.items() if id in totals)
    table = [member | totals[member["player"]] for member in members]
    return sorted(table, key=lambda row: (-row["solves"], row["hinted"], row["time_ms"]))
