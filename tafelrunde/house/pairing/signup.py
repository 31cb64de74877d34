"""What players do to get a room's next game together, up to its start."""

from collections.abc import Callable
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from tafelrunde.game import Level, counted
from tafelrunde.house.notices import Declined
from tafelrunde.house.pairing.bookings import Bookings
from tafelrunde.house.pairing.entrants import free_role, new_bots, returning
from tafelrunde.house.pairing.next_steps import next_step, not_signed_up, still_playing
from tafelrunde.house.people.player import Player
from tafelrunde.house.people.quotas import Quotas
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.locations import Locations
from tafelrunde.house.rooms.room import GameRoom, SignUpChanged
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.house.runtime.publisher import Publisher
from tafelrunde.house.tables.clocks import time_control
from tafelrunde.house.tables.events import Mixed
from tafelrunde.house.tables.table import Table
from tafelrunde.house.tables.tables import Tables, TableSpec
from tafelrunde.house.tables.updates import Vacated
from tafelrunde.store.unfinished import GameSetup, TableOptions, Word

BOT_GAME_OPTIONS = TableOptions(tempo="schnell")
"""The options of a game against bots alone."""
REMATCH_SECONDS = 120
WORDS_PER_PLAYER = 5
WORDS_PER_GAME = 100


@dataclass(eq=False)
class SignUps:
    _config: LiveConfig
    _clock: Clock
    _tables: Tables
    _roster: Roster
    _quotas: Quotas
    _locations: Locations
    _bookings: Bookings

    def __post_init__(self) -> None:
        self._rematch_until: WeakKeyDictionary[Table, float] = WeakKeyDictionary()
        self.adapters: list[Callable[[TableSpec, GameRoom, Player], TableSpec]] = []
        """Each may change or refuse a game that a player starts, before it is saved."""
        self.starting: Publisher[Table] = Publisher()
        """Publishes each game once it is placed in its room, before it is announced."""
        self._tables.vacated.subscribe(self._offer_rematch)

    async def join(self, room: GameRoom, player: Player, wish: str) -> None:
        async with self._bookings.exclusive(room):
            self._require_here(room, player)
            if not room.binds(player) and (elsewhere := self._locations.games_elsewhere(player)):
                raise still_playing(elsewhere[0])
            own = next((e for e in room.entrants if player.entered_as(e)), None)
            others = [e for e in room.entrants if e is not own]
            entrant = (
                own if own and not wish else player.entrant(free_role(room.edition, others, wish))
            )
            if entrant == own and not _is_unasked(room, player):
                raise _already_signed_up(room, player)
            self._quotas.charge_change(player)
            await self._bookings.add(room, [entrant], player)

    async def withdraw(self, room: GameRoom, player: Player) -> bool:
        """Take back a sign-up. False if there is none, perhaps because the game has started."""
        async with self._bookings.exclusive(room):
            return await self._bookings.withdraw(room, player)

    async def clear(self, room: GameRoom) -> None:
        async with self._bookings.exclusive(room):
            await self._bookings.clear(room)

    async def add_bots(self, room: GameRoom, player: Player, count: int, level: Level) -> None:
        async with self._bookings.exclusive(room):
            self._require_here(room, player)
            free = room.edition.game.max_players - len(room.entrants)
            if _has_people(room):
                _require_signed_up(room, player)
            elif count >= free:
                raise Refused(Code.TABLE_FULL, "Der letzte Platz bleibt für einen Menschen frei.")
            if 0 < free < count:
                places = counted(free, "Platz", "Plätze")
                raise Refused(
                    Code.TABLE_FULL, f"So viele passen nicht; der Tisch hat noch {places}."
                )
            bots = new_bots(room.edition, room.entrants, count, level, player)
            self._quotas.charge_change(player)
            await self._bookings.add(room, bots, player)

    async def remove_bot(self, room: GameRoom, player: Player) -> None:
        """Sign off the latest bot that this player, or someone no longer signed up, brought."""
        async with self._bookings.exclusive(room):
            if _has_people(room):
                _require_signed_up(room, player)
            others = {e.identity for e in room.entrants} - {player.identity, None}
            bots = [e for e in room.entrants if e.level]
            if not bots:
                raise Refused(Code.NO_BOT, "Für die nächste Runde ist kein Bot angemeldet.")
            bot = next((e for e in reversed(bots) if e.brought_by not in others), None)
            if bot is None:
                raise Refused(Code.NO_BOT, "Einen Bot kann nur wegschicken, wer ihn geholt hat.")
            await self._bookings.keep(room, [e for e in room.entrants if e is not bot], player)

    async def rematch(self, room: GameRoom, player: Player) -> None:
        """Sign up the last game's bots, and those of its players who are still here.

        Others are signed up only once and only just after the game, so that nobody is dragged
        into a game that they have declined or do not notice, and never by someone they ignore.
        Nor are they for a game over days or a series, to which each must sign up themselves.
        """
        async with self._bookings.exclusive(room):
            self._require_here(room, player)
            last = room.table
            if not (last and last.over and any(map(player.entered_as, last.game.setup.entrants))):
                raise Refused(
                    Code.NO_GAME, "Eine Revanche gibt es nach deiner Partie am selben Tisch."
                )
            here = {player.identity}
            options = room.options if room.next_game else last.game.setup.options
            is_plain = options.terms == last.game.setup.options.terms == TableOptions().terms
            if is_plain and self._clock.now() < self._rematch_until.get(last, 0):
                here |= last.game.people.keys() & {p.identity for p in _heeding(room, player)}
            entrants = map(self._roster.as_now, last.game.setup.entrants)
            wanted = [e for e in entrants if e.level or e.identity in here]
            newcomers = returning(room.edition, room.entrants, wanted, player)
            if _is_unasked(room, player):
                newcomers += filter(player.entered_as, room.entrants)
            if not newcomers:
                raise _already_signed_up(room, player)
            self._quotas.charge_change(player)
            await self._bookings.add(room, newcomers, player, last.game.setup.options)
            self._rematch_until.pop(last, None)

    async def decline_rematch(self, room: GameRoom, player: Player) -> None:
        """Tell those who have signed up after the player's game that they need not wait."""
        async with self._bookings.exclusive(room):
            if not _is_unasked(room, player):  # the withdrawal of such a one tells them anyway
                if not _is_awaited(room, player):
                    raise Refused(Code.STALE, "Gerade wartet niemand auf eine Revanche mit dir.")
                self._quotas.charge_change(player)
                room.notify(Declined(player.name, "rematch"), player)
            await self._bookings.withdraw(room, player)

    async def end_ignored(self, player: Player) -> None:
        """Withdraw a player who was signed up unasked beside someone whom they now ignore."""
        room = self._locations.of(player)
        if isinstance(room, GameRoom) and any(player.ignores(e.name) for e in room.entrants):
            async with self._bookings.exclusive(room):
                if _is_unasked(room, player):
                    await self._bookings.withdraw(room, player)

    async def mix(self, room: GameRoom, player: Player, text: str) -> None:
        async with self._bookings.exclusive(room):
            if room.seat_of(player) is not None and not room.signed_up(player):
                raise Refused(Code.GAME_RUNNING, "Mischen kannst du nur vor dem Start einer Runde.")
            setup = _require_signed_up(room, player)
            own = sum(word.name == player.name for word in setup.words)
            if own >= WORDS_PER_PLAYER or len(setup.words) >= WORDS_PER_GAME:
                raise Refused(
                    Code.LIMIT_REACHED,
                    f"Für eine Runde darf jeder {WORDS_PER_PLAYER}-mal mischen, "
                    f"alle zusammen {WORDS_PER_GAME}-mal.",
                )
            self._quotas.charge_change(player)
            setup = replace(setup, words=(*setup.words, Word(player.name, text)))
            mixed = Mixed(None, player.name, text)
            await self._bookings.save(room, SignUpChanged(setup, [mixed], by=player))

    async def move_party(self, origin: GameRoom, room: GameRoom, player: Player) -> list[Player]:
        """Sign a player up in a new room with those who wait beside them, and return them all.

        The caller walks them over before it awaits anything.
        """
        async with self._bookings.exclusive(origin), self._bookings.exclusive(room):
            self._require_here(origin, player)
            if origin.binds(player):
                raise Refused(Code.GAME_RUNNING, "Deine Runde hat hier inzwischen begonnen.")
            if not origin.signed_up(player):
                entrant = player.entrant(free_role(room.edition, ()))
                await self._bookings.add(room, [entrant], player)
                return [player]
            waiting = filter(origin.signed_up, _heeding(origin, player))
            party = [other for other in waiting if not origin.binds(other)]
            going = {other.identity for other in party}
            moving = [e for e in origin.entrants if (e.identity or e.brought_by) in going]
            await self._bookings.transfer(origin, room, moving, player)
            return party

    async def start(self, room: GameRoom, player: Player, connection: int) -> None:
        async with self._bookings.exclusive(room):
            if room.live:
                raise Refused(
                    Code.GAME_RUNNING, f"Hier läuft noch ein Spiel; {next_step(room, player)}"
                )
            setup, game = _require_signed_up(room, player), room.edition.game
            if room.starter and not player.entered_as(room.starter):
                raise Refused(Code.NOT_HOST, f"Wann es losgeht, bestimmt {room.starter.name}.")
            if len(setup.entrants) < game.min_players:
                raise Refused(
                    Code.TOO_FEW_PLAYERS,
                    f"{game.title} braucht mindestens {game.min_players} Spieler; "
                    f"{next_step(room, player)}",
                )
            if setup.options.clock == "fern":
                await self._tables.require_parking_space(setup.entrants)
            self._quotas.store_game(player, setup.words)
            await self._start(room, player, connection)

    async def start_against_bots(
        self, room: GameRoom, player: Player, count: int, level: Level, connection: int
    ) -> None:
        """Sign the player up with bots, and start. The caller has already charged the quotas."""
        async with self._bookings.exclusive(room):
            self._require_here(room, player)
            if room.live:
                raise Refused(Code.GAME_RUNNING, "Hier hat inzwischen ein anderes Spiel begonnen.")
            own = player.entrant(free_role(room.edition, room.entrants))
            bots = new_bots(room.edition, (*room.entrants, own), count, level, player)
            await self._bookings.add(room, [own, *bots], player, BOT_GAME_OPTIONS, starts=True)
            await self._start(room, player, connection)

    async def _start(self, room: GameRoom, player: Player, connection: int) -> None:
        setup = _require_signed_up(room, player)
        clock = time_control(self._config.current, setup.options.clock)
        unasked = tuple(identity for identity in setup.unasked if identity != player.identity)
        setup = replace(setup, entrants=tuple(map(self._roster.as_now, setup.entrants)))
        spec = TableSpec(
            room.edition, replace(setup, audience=room.invited, unasked=unasked), clock
        )
        for adapt in self.adapters:
            spec = adapt(spec, room, player)
        table = await self._tables.create(spec)
        room.next_game = None
        self._locations.place_table(table, room)
        self.starting.publish(table)
        table.start(connection)
        self._locations.release_all(setup.entrants)  # a game over days keeps nobody's place
        self._bookings.took_effect(room)

    def _require_here(self, room: GameRoom, player: Player) -> None:
        if self._locations.of(player) is not room:
            raise Refused(Code.WRONG_ROOM, "Du hast den Raum inzwischen verlassen.")

    def _offer_rematch(self, vacated: tuple[Table, Vacated]) -> None:
        table, _ = vacated
        if table.over:
            self._rematch_until[table] = self._clock.now() + REMATCH_SECONDS


def _has_people(room: GameRoom) -> bool:
    return any(entrant.level is None for entrant in room.entrants)


def _is_unasked(room: GameRoom, player: Player) -> bool:
    return room.next_game is not None and player.identity in room.next_game.unasked


def _is_awaited(room: GameRoom, player: Player) -> bool:
    """Whether an opponent from the player's game here has signed up for the next."""
    last = room.table.game.setup.entrants if room.table and room.table.over else ()
    waiting = {e.identity for e in last} & {e.identity for e in room.entrants}
    return any(map(player.entered_as, last)) and bool(waiting - {player.identity, None})


def _require_signed_up(room: GameRoom, player: Player) -> GameSetup:
    if room.next_game is None or not room.signed_up(player):
        raise not_signed_up()
    return room.next_game


def _already_signed_up(room: GameRoom, player: Player) -> Refused:
    return Refused(Code.ALREADY_SIGNED_UP, f"Du bist schon angemeldet; {next_step(room, player)}")


def _heeding(room: GameRoom, player: Player) -> list[Player]:
    """Those in the room who do not ignore this player."""
    return [other for other in room.present if not other.ignores(player.name)]
