"""Groups of friends. A group's owner is its longest-standing member, so it always has one."""

import re
import secrets
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, func, select

from lampwright.bank.database import Database
from lampwright.bank.errors import Conflict, NoGroup, NotOwner
from lampwright.bank.identity import clean_name, new_id, require_player
from lampwright.bank.tables import group_members, player_groups, players
from lampwright_solver.values import ID_PATTERN, Record

LONGEST_NAME = 40
MOST_MEMBERS = 50
MOST_GROUPS = 20
"""That one player can be in."""
_INVITE_BYTES = 16

_WITH_MEMBERS = (
    select(player_groups, group_members.c.player_id, players.c.name.label("player_name"))
    .select_from(player_groups.join(group_members).join(players))
    .where(player_groups.c.id == bindparam("id"))
    .order_by(group_members.c.number)
)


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
        return {
            "id": self.id,
            "name": self.name,
            "owner": self.owner,
            "invite": self.invite if reader == self.owner else None,
            "members": [{"id": member, "name": name} for member, name in self.members.items()],
        }


class Groups:
    """Each method acts for one player, and does only what that player may."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self, player_id: str) -> list[Group]:
        with self._database.reading() as connection:
            return sorted(_groups_of(connection, player_id), key=lambda group: group.name)

    def get(self, player_id: str, group_id: str) -> Group:
        with self._database.reading() as connection:
            return as_member(connection, player_id, group_id)

    def create(self, player_id: str, name: str) -> tuple[Group, bool]:
        """Also says whether it is new: the name of a group that the player owns gives that one."""
        name = clean_name(name, LONGEST_NAME)
        with self._database.writing() as connection:
            for group in _groups_of(connection, player_id):
                if (group.owner, group.name) == (player_id, name):
                    return group, False
            row = {"id": new_id(), "name": name, "invite": _new_invite()}
            connection.execute(player_groups.insert(), row)
            return _admit(connection, player_id, row["id"]), True

    def invited_to(self, invite: str) -> Group:
        with self._database.reading() as connection:
            return _invited_to(connection, invite)

    def join(self, player_id: str, invite: str) -> Group:
        with self._database.writing() as connection:
            group = _invited_to(connection, invite)
            if player_id in group.members:
                return group
            if len(group.members) >= MOST_MEMBERS:
                raise Conflict(f"the group has its limit of {MOST_MEMBERS} members")
            return _admit(connection, player_id, group.id)

    def rename(self, player_id: str, group_id: str, name: str) -> Group:
        return self._change(player_id, group_id, name=clean_name(name, LONGEST_NAME))

    def change_invite(self, player_id: str, group_id: str) -> Group:
        return self._change(player_id, group_id, invite=_new_invite())

    def remove(self, player_id: str, group_id: str, member_id: str) -> None:
        """The owner can remove anyone, and anyone can remove themselves.

        A removal by the owner changes the invitation, so that the member cannot come back by it.
        """
        is_leaving = member_id == player_id
        with self._database.writing() as connection:
            group = (as_member if is_leaving else _as_owner)(connection, player_id, group_id)
            if member_id not in group.members:
                return
            _dismiss(connection, group, [member_id])
            if not is_leaving:
                _update(connection, group_id, invite=_new_invite())

    def delete(self, player_id: str, group_id: str) -> None:
        with self._database.writing() as connection:
            group = _as_owner(connection, player_id, group_id)
            _dismiss(connection, group, list(group.members))

    def _change(self, player_id: str, group_id: str, **values: str) -> Group:
        with self._database.writing() as connection:
            _as_owner(connection, player_id, group_id)
            _update(connection, group_id, **values)
            return as_member(connection, player_id, group_id)


def as_member(connection: Connection, player_id: str, group_id: str) -> Group:
    """To anyone else, a group is the same as one that does not exist."""
    group = _read(connection, group_id)
    if not group or player_id not in group.members:
        raise NoGroup(f"you are in no group with the id {group_id[:40]!r}")
    return group


def leave_all(connection: Connection, player_id: str) -> None:
    for group in _groups_of(connection, player_id):
        _dismiss(connection, group, [player_id])


def _new_invite() -> str:
    return secrets.token_urlsafe(_INVITE_BYTES)


def _update(connection: Connection, group_id: str, **values: str) -> None:
    connection.execute(player_groups.update().where(player_groups.c.id == group_id), values)


def _as_owner(connection: Connection, player_id: str, group_id: str) -> Group:
    group = as_member(connection, player_id, group_id)
    if group.owner != player_id:
        raise NotOwner("only the group's owner can do this")
    return group


def _invited_to(connection: Connection, invite: str) -> Group:
    invited = select(player_groups.c.id).where(player_groups.c.invite == invite)
    if group := _read(connection, connection.scalar(invited) or ""):
        return group
    raise NoGroup("no group has this invitation; its owner may have changed it")


def _read(connection: Connection, group_id: str) -> Group | None:
    if not re.fullmatch(ID_PATTERN, group_id):
        return None
    rows = connection.execute(_WITH_MEMBERS, {"id": group_id}).all()
    members = {row.player_id: row.player_name for row in rows}
    return Group(group_id, rows[0].name, rows[0].invite, members) if rows else None


def _group_ids(connection: Connection, player_id: str) -> list[str]:
    query = select(group_members.c.group_id).where(group_members.c.player_id == player_id)
    return sorted(connection.scalars(query))


def _groups_of(connection: Connection, player_id: str) -> list[Group]:
    found = (_read(connection, group_id) for group_id in _group_ids(connection, player_id))
    return [group for group in found if group]


def _admit(connection: Connection, player_id: str, group_id: str) -> Group:
    require_player(connection, player_id)
    if len(_group_ids(connection, player_id)) >= MOST_GROUPS:
        raise Conflict(f"a player can be in {MOST_GROUPS} groups at most; leave one first")
    last = select(func.max(group_members.c.number)).where(group_members.c.group_id == group_id)
    number = (connection.scalar(last) or 0) + 1
    row = {"group_id": group_id, "player_id": player_id, "number": number}
    connection.execute(group_members.insert(), row)
    return as_member(connection, player_id, group_id)


def _dismiss(connection: Connection, group: Group, member_ids: list[str]) -> None:
    """A group ends with its last member."""
    going = group_members.c.group_id == group.id, group_members.c.player_id.in_(member_ids)
    connection.execute(group_members.delete().where(*going))
    if len(member_ids) == len(group.members):
        connection.execute(player_groups.delete().where(player_groups.c.id == group.id))
