"""Challenges that follow from something else: a finished game, or an invitation's closed room."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from tafelrunde.commands.registry import Call, subcommand
from tafelrunde.commands.signing_up import table_room
from tafelrunde.features.matchmaking.challenges import Challenges
from tafelrunde.features.matchmaking.terms import terms_of
from tafelrunde.house.pairing.signup import SignUps
from tafelrunde.house.people.directory import Directory
from tafelrunde.house.people.ignoring import require_not_ignored
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.room import GameRoom, Room
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.runtime.tasks import Tasks
from tafelrunde.house.sessions.chat import Chat
from tafelrunde.house.sessions.invitations import Invitation, Invitations
from tafelrunde.house.tables.running import RunningGame
from tafelrunde.house.tables.tables import Occupied
from tafelrunde.store import archive, post
from tafelrunde.store.database import Database, StoreError
from tafelrunde.store.editions import name_and_title


@dataclass(eq=False)
class Sequels:
    _database: Database
    _tasks: Tasks
    _directory: Directory
    _rooms: Rooms
    _chat: Chat
    _invitations: Invitations
    _challenges: Challenges

    def __post_init__(self) -> None:
        self._invitations.orphaned.subscribe(lambda news: self._tasks.spawn(self._adopt(*news)))

    async def rematch(self, call: Call, game_id: int) -> None:
        """Challenge a finished game's people on its terms, or accept if one of them has done so."""
        player, game = call.player, await self._database.read(archive.ended_game, game_id)
        if game is None or not any(map(player.entered_as, game.setup.entrants)):
            raise Refused(Code.NO_GAME, "Eine Partie mit dieser Nummer hast du nicht beendet.")
        entrants, terms = game.setup.entrants, terms_of(game.setup.options)
        edition = self._rooms.edition(name_and_title(game.module)[0])
        people = [entrant for entrant in entrants if entrant.level is None]
        for challenge in self._challenges.unanswered(player):
            if challenge.is_like(edition.game.name, terms, people):
                await self._challenges.accept(player, challenge.id)
                return
        others = []
        for entrant in (person for person in people if not player.entered_as(person)):
            other = await self._directory.player_for(entrant)
            if other is None or not (terms.clock == "fern" or self._directory.is_online(other)):
                raise Refused(Code.UNKNOWN_PLAYER, f"{entrant.name} ist nicht da.")
            require_not_ignored(player, other)
            others.append(other)
        if not others:
            raise Refused(Code.UNKNOWN_PLAYER, "In dieser Partie hast du nur gegen Bots gespielt.")
        self._chat.allow(player)
        bots, private = [e for e in entrants if e.level], game.setup.audience is not None
        await self._challenges.make(player, others, edition, terms, bots=bots, private=private)

    async def _adopt(self, room: GameRoom, invitations: Sequence[Invitation]) -> None:
        """Make each host's invitations a challenge on the room's terms, or several if need be."""
        seats, private = room.edition.game.max_players - 1, room.invited is not None
        for inviter in {invitation.host for invitation in invitations}:
            theirs = [each.invitee for each in invitations if each.host == inviter]
            with suppress(Refused, Occupied, StoreError):  # then their login says that it is over
                host, *found = [await self._directory.player_for(e) for e in (inviter, *theirs)]
                invitees = list(filter(None, found)) if host and host.account else []
                while host and (party := invitees[:seats]):
                    del invitees[:seats]
                    accounts = [invitee.account for invitee in party]
                    spent = partial(post.delete_invitations, accounts=accounts, room_id=room.id)
                    await self._challenges.make(
                        host,
                        party,
                        room.edition,
                        terms_of(room.options),
                        private=private,
                        lasting=True,
                        also=[spent],
                    )


@subcommand("revanche", "[0-9]{0,12}")
async def rematch(call: Call, *, rooms: Rooms, signups: SignUps, sequels: Sequels) -> None:
    if call.text:
        await sequels.rematch(call, int(call.text))
    elif (last := call.room.table) and last.over and _is_scattered(last.game, call.room):
        await sequels.rematch(call, last.game.id)
    else:
        await signups.rematch(table_room(call, rooms), call.player)


def _is_scattered(game: RunningGame, room: Room) -> bool:
    """Whether someone from a game over days is away, for whom a sign-up would not wait."""
    people = {entrant.identity for entrant in game.setup.entrants if entrant.level is None}
    return game.fern and bool(people - {player.identity for player in room.present})
