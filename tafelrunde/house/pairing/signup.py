"""What players do to get a room's next round together, up to its start."""

from weakref import WeakKeyDictionary

from msgspec.structs import replace

from tafelrunde.game import Level
from tafelrunde.house.pairing.bookings import Bookings
from tafelrunde.house.pairing.entrants import free_role, new_bot, returning
from tafelrunde.house.pairing.hints import next_step
from tafelrunde.house.people.player import Player
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.locations import Locations
from tafelrunde.house.rooms.room import GameRoom
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.house.tables.events import Mixed, SignedUp
from tafelrunde.house.tables.table import Table
from tafelrunde.house.tables.tables import Tables, TableSpec, Vacated, standard_clock
from tafelrunde.store.rounds import Entrant, Round, Word

REMATCH_SECONDS = 120
WORDS_PER_PLAYER = 5
WORDS_PER_ROUND = 100


class SignUps:
    def __init__(
        self,
        config: LiveConfig,
        clock: Clock,
        tables: Tables,
        locations: Locations,
        bookings: Bookings,
    ) -> None:
        self._config = config
        self._clock = clock
        self._tables = tables
        self._locations = locations
        self._bookings = bookings
        self._rematch_until: WeakKeyDictionary[Table, float] = WeakKeyDictionary()
        tables.vacated.subscribe(self._offer_rematch)

    async def join(self, room: GameRoom, player: Player, wish: str) -> None:
        async with self._bookings.exclusive(room):
            if self._locations.of(player) is not room:
                raise Refused(Code.WRONG_ROOM, "Du hast den Raum inzwischen verlassen.")
            own = next((e for e in room.entrants if player.entered_as(e)), None)
            others = [e for e in room.entrants if e is not own]
            entrant = player.entrant(free_role(room.edition, others, wish))
            if own and (not wish or entrant == own):
                raise _already_signed_up(room, player)
            entrants = [entrant if e is own else e for e in room.entrants]
            await self._bookings.seat(
                room, entrants if own else [*others, entrant], [_signed_up(entrant)]
            )

    async def withdraw(self, room: GameRoom, player: Player) -> bool:
        """Take back a sign-up. False if there is none, perhaps because the round has started."""
        async with self._bookings.exclusive(room):
            return await self._bookings.withdraw(room, player)

    async def add_bot(self, room: GameRoom, player: Player, level: Level) -> None:
        async with self._bookings.exclusive(room):
            if _has_people(room):
                _own_round(room, player)
            elif len(room.entrants) + 1 >= room.edition.game.max_players:
                raise Refused(Code.TABLE_FULL, "Der letzte Platz bleibt für einen Menschen frei.")
            bot = new_bot(room.edition, room.entrants, level)
            await self._bookings.seat(room, [*room.entrants, bot], [_signed_up(bot)])

    async def remove_bot(self, room: GameRoom, player: Player) -> None:
        async with self._bookings.exclusive(room):
            if _has_people(room) and len(room.entrants) < room.edition.game.max_players:
                _own_round(room, player)  # at a full table, anyone may make room for a person
            bot = next((e for e in reversed(room.entrants) if e.level), None)
            if bot is None:
                raise Refused(Code.NO_BOT, "Für die nächste Runde ist kein Bot angemeldet.")
            await self._bookings.keep(room, [e for e in room.entrants if e is not bot])

    async def rematch(self, room: GameRoom, player: Player) -> None:
        """Sign up the last game's bots, and those of its players who are still here.

        Others are signed up only once and only just after the game, so that nobody is dragged
        into a game that they have declined or do not notice.
        """
        async with self._bookings.exclusive(room):
            last = room.table
            if not (last and last.over and any(map(player.entered_as, last.game.round.entrants))):
                raise Refused(
                    Code.NO_GAME, "Eine Revanche gibt es nach deiner Partie am selben Tisch."
                )
            here = {player.identity}
            if self._clock.now() < self._rematch_until.get(last, 0):
                here |= last.game.people.keys() & {other.identity for other in room.present}
            wanted = [e for e in last.game.round.entrants if e.level or e.identity in here]
            newcomers = returning(room.edition, room.entrants, wanted, player)
            if not newcomers:
                raise _already_signed_up(room, player)
            events = [_signed_up(entrant) for entrant in newcomers]
            await self._bookings.seat(room, [*room.entrants, *newcomers], events)
            self._rematch_until.pop(last, None)

    async def mix(self, room: GameRoom, player: Player, text: str) -> None:
        async with self._bookings.exclusive(room):
            if room.seat_of(player) is not None and not room.signed_up(player):
                raise Refused(Code.GAME_RUNNING, "Mischen kannst du nur vor dem Start einer Runde.")
            round_ = _own_round(room, player)
            own = sum(word.name == player.name for word in round_.words)
            if own >= WORDS_PER_PLAYER or len(round_.words) >= WORDS_PER_ROUND:
                raise Refused(
                    Code.LIMIT_REACHED,
                    f"Für eine Runde darf jeder {WORDS_PER_PLAYER}-mal mischen, "
                    f"alle zusammen {WORDS_PER_ROUND}-mal.",
                )
            round_ = replace(round_, words=(*round_.words, Word(player.name, text)))
            await self._bookings.save(room, round_, [Mixed(None, player.name, text)])

    async def start(self, room: GameRoom, player: Player, connection: int) -> None:
        async with self._bookings.exclusive(room):
            if room.running:
                raise Refused(Code.GAME_RUNNING, "Hier läuft noch ein Spiel; warte sein Ende ab.")
            round_, game = _own_round(room, player), room.edition.game
            if len(round_.entrants) < game.min_players:
                raise Refused(
                    Code.TOO_FEW_PLAYERS,
                    f"{game.title} braucht mindestens {game.min_players} Spieler; "
                    f"{next_step(room, player)}",
                )
            clock = standard_clock(self._config.current)
            table = await self._tables.create(TableSpec(room.edition, round_, clock))
            room.next_round = None
            self._locations.place_table(table, room)
            table.start(connection)
            self._bookings.took_effect(room)

    def _offer_rematch(self, vacated: Vacated) -> None:
        if vacated.table.over:
            self._rematch_until[vacated.table] = self._clock.now() + REMATCH_SECONDS


def _has_people(room: GameRoom) -> bool:
    return any(entrant.level is None for entrant in room.entrants)


def _own_round(room: GameRoom, player: Player) -> Round:
    if room.next_round is None or not room.signed_up(player):
        raise Refused(Code.NOT_SIGNED_UP, "Dafür musst du dich erst mit 'mitspielen' anmelden.")
    return room.next_round


def _already_signed_up(room: GameRoom, player: Player) -> Refused:
    return Refused(Code.ALREADY_SIGNED_UP, f"Du bist schon angemeldet; {next_step(room, player)}")


def _signed_up(entrant: Entrant) -> SignedUp:
    return SignedUp(None, entrant.name, entrant.role, entrant.level is not None)
