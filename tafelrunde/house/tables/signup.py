"""Who has signed up for a table's next round, and the seed that waits for it."""

from __future__ import annotations

import contextlib
from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from tafelrunde.game import Event, Level, Refusal
from tafelrunde.game.chance import SEED_BYTES
from tafelrunde.house.people.player import Player
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.runtime.clock import Alarm
from tafelrunde.house.tables import lobby
from tafelrunde.house.tables.events import Mixed, SignedOff, SignedUp
from tafelrunde.store import rounds
from tafelrunde.store.database import StoreError
from tafelrunde.store.rounds import Entrant, Round, Word

if TYPE_CHECKING:
    from tafelrunde.house.tables.table import Table

REMATCH_SECONDS = 120
WORDS_PER_PLAYER = 5
WORDS_PER_ROUND = 100
# No player's name has a hyphen, so nobody can pose as a bot or be taken for one.
_KNIGHTS = ("Gawan", "Parzival", "Iwein", "Tristan", "Erec", "Keie", "Lanzelet", "Galahad")


class SignUp:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._services = table.services
        self.round: Round | None = None
        self._lapses: dict[Player | None, float] = {}
        """When the sign-up of each absent player lapses; under None, that of bots left alone."""
        self._rematch_until = 0.0
        self._alarm = Alarm(self._services.clock, self._check_lapses)

    @property
    def entrants(self) -> tuple[Entrant, ...]:
        return self.round.entrants if self.round else ()

    def players(self) -> list[Player]:
        return [player for e in self.entrants if (player := self._services.roster.of(e))]

    def next_step(self, player: Player) -> str:
        """The end of a sentence that tells a player what to type."""
        if self._table.running is not None:
            return "die nächste Runde kann nach dem laufenden Spiel beginnen."
        if player not in self.players():
            return "mit 'mitspielen' meldest du dich an."
        if len(self.entrants) < self._table.edition.game.min_players:
            return "warte auf Mitspieler, oder hol dir mit 'bot' einen Computergegner."
        return "mit 'starten' geht es los."

    async def join(self, player: Player, wish: str) -> None:
        async with self._table.lock:
            if player.room is not self._table.room:
                raise Refused(Code.WRONG_ROOM, "Du hast den Raum inzwischen verlassen.")
            own = next((e for e in self.entrants if player.entered_as(e)), None)
            others = [e for e in self.entrants if e is not own]
            entrant = player.entrant(self._role(wish, others, player))
            if own and (not wish or entrant == own):
                raise self._already_signed_up(player)
            entrants = [entrant if e is own else e for e in self.entrants]
            await self._change(entrants if own else [*others, entrant], [_signed_up(entrant)])

    async def add_bot(self, player: Player, level: Level) -> None:
        async with self._table.lock:
            if self.players():
                self._require(player)
            elif len(self.entrants) + 1 >= self._table.edition.game.max_players:
                raise Refused(Code.TABLE_FULL, "Der letzte Platz bleibt für einen Menschen frei.")
            bot = Entrant(
                _bot_name(self.entrants), self._role("", self.entrants, player), level=level
            )
            await self._change([*self.entrants, bot], [_signed_up(bot)])

    async def remove_bot(self, player: Player) -> None:
        async with self._table.lock:
            if self.players() and len(self.entrants) < self._table.edition.game.max_players:
                self._require(player)  # at a full table, anyone may make room for a person
            bot = next((e for e in reversed(self.entrants) if e.level), None)
            if bot is None:
                raise Refused(Code.NO_BOT, "Für die nächste Runde ist kein Bot angemeldet.")
            await self._keep([e for e in self.entrants if e is not bot])

    async def rematch(self, player: Player) -> None:
        """Sign up the last game's bots, and those of its players who are still here.

        Others are signed up only once and only just after the game, so that nobody is dragged
        into a game that they have declined or do not notice.
        """
        async with self._table.lock:
            last = self._table.last
            if last is None or not any(map(player.entered_as, last.round.entrants)):
                raise Refused(
                    Code.NO_GAME, "Eine Revanche gibt es nach deiner Partie am selben Tisch."
                )
            fresh = self._services.clock.now() < self._rematch_until
            here = [player, *(p for p in last.seats if fresh and p in self._table.room.present)]
            wanted = [
                e for e in last.round.entrants if e.level or any(p.entered_as(e) for p in here)
            ]
            wanted.sort(key=lambda e: (not player.entered_as(e), e.level is not None))
            entrants = list(self.entrants)
            for old in wanted:
                has_room = len(entrants) < self._table.edition.game.max_players
                if all(e.name != old.name for e in entrants) and (has_room or old is wanted[0]):
                    taken = any(e.role == old.role for e in entrants)
                    role = self._role("", entrants, player) if taken or not has_room else old.role
                    entrants.append(replace(old, role=role))
            newcomers = entrants[len(self.entrants) :]
            if not newcomers:
                raise self._already_signed_up(player)
            await self._change(entrants, [_signed_up(entrant) for entrant in newcomers])
            self._rematch_until = 0.0

    async def mix(self, player: Player, text: str) -> None:
        async with self._table.lock:
            if self._table.seat_of(player) is not None and player not in self.players():
                raise Refused(Code.GAME_RUNNING, "Mischen kannst du nur vor dem Start einer Runde.")
            round_ = self._require(player)
            own = sum(word.name == player.name for word in round_.words)
            if own >= WORDS_PER_PLAYER or len(round_.words) >= WORDS_PER_ROUND:
                raise Refused(
                    Code.LIMIT_REACHED,
                    f"Für eine Runde darf jeder {WORDS_PER_PLAYER}-mal mischen, "
                    f"alle zusammen {WORDS_PER_ROUND}-mal.",
                )
            words = (*round_.words, Word(player.name, text))
            await self._save(replace(round_, words=words), [Mixed(None, player.name, text)])

    async def withdraw(self, player: Player) -> None:
        """Take back a player's sign-up, if there is one. Call with the table's lock held."""
        staying = [e for e in self.entrants if not player.entered_as(e)]
        if len(staying) < len(self.entrants):
            await self._keep(staying if any(e.level is None for e in staying) else [])

    def seated_round(self, starter: Player) -> Round:
        """The round as it starts."""
        round_, game = self._require(starter), self._table.edition.game
        if len(round_.entrants) < game.min_players:
            raise Refused(
                Code.TOO_FEW_PLAYERS,
                f"{game.title} braucht mindestens {game.min_players} Spieler; "
                f"{self.next_step(starter)}",
            )
        started = int(self._services.clock.unix_time())
        return replace(round_, seats=game.seating(len(round_.entrants)), started=started)

    def clear(self) -> None:
        self.round = None
        self.watch_absent()

    def table_is_free(self) -> None:
        self._rematch_until = self._services.clock.now() + REMATCH_SECONDS
        for player in self.players():
            player.tell(f"Du bist für die nächste Runde angemeldet; {self.next_step(player)}")

    def watch_absent(self) -> None:
        """Let the sign-up of a player who stays away lapse, and that of bots whom nobody joins."""
        now = self._services.clock.now()
        patience = self._services.config.idle.kick_seconds
        players = self.players()
        since: dict[Player | None, float] = {
            player: max(now, player.grace_until) for player in players if player.session is None
        }
        if self.round and not players:
            since[None] = now
        self._lapses = {who: self._lapses.get(who, at + patience) for who, at in since.items()}
        if self._lapses:
            self._alarm.ring_by(min(self._lapses.values()))
        else:
            self._alarm.cancel()

    def _check_lapses(self) -> None:
        if not self._services.paused:
            self._services.tasks.spawn(self._lapse())

    async def _lapse(self) -> None:
        async with self._table.lock:
            with contextlib.suppress(StoreError):  # tried again when the outage ends
                for player, due in list(self._lapses.items()):
                    if self._services.clock.now() < due:
                        continue
                    if player is None:
                        await self._keep([])
                    elif player.session is None:
                        await self.withdraw(player)
                        self._services.roster.forget_if_gone(player)
                self.watch_absent()

    def _require(self, player: Player) -> Round:
        if self.round is None or player not in self.players():
            raise Refused(Code.NOT_SIGNED_UP, "Dafür musst du dich erst mit 'mitspielen' anmelden.")
        return self.round

    def _already_signed_up(self, player: Player) -> Refused:
        return Refused(
            Code.ALREADY_SIGNED_UP, f"Du bist schon angemeldet; {self.next_step(player)}"
        )

    def _role(self, wish: str, others: Sequence[Entrant], asker: Player) -> str:
        game = self._table.edition.game
        if len(others) >= game.max_players:
            hint = "; 'bot weg' macht einen frei" if any(e.level for e in others) else ""
            raise Refused(Code.TABLE_FULL, f"Alle {game.max_players} Plätze sind vergeben{hint}.")
        if wish and not game.roles:
            raise Refused(Code.BAD_ARGUMENT, f"Bei {game.title} genügt 'mitspielen' allein.")
        role = game.pick_role(wish, [entrant.role for entrant in others])
        if isinstance(role, Refusal):
            raise self._table.explain(role, asker)
        return role

    async def _keep(self, staying: Sequence[Entrant]) -> None:
        gone = [SignedOff(None, e.name) for e in self.entrants if e not in staying]
        await self._change(staying, gone)

    async def _change(self, entrants: Sequence[Entrant], events: Sequence[Event]) -> None:
        round_ = self.round
        if round_ is None:
            self._services.last_round_id += 1
            seed = self._services.random_bytes(SEED_BYTES)
            round_ = Round(self._services.last_round_id, self._table.room.id, seed)
        await self._save(replace(round_, entrants=tuple(entrants)), events)

    async def _save(self, round_: Round, events: Sequence[Event]) -> None:
        table, opens = self._table, self.round is None
        if round_.entrants:
            await self._services.database.write(rounds.save, round_, table.edition)
        else:
            await self._services.database.write(rounds.delete, round_.id)
        self.round = round_ if round_.entrants else None
        lobby.announce(table, round_, events, opens)
        self.watch_absent()
        table.idle.review_patience()
        table.room.close_when_idle()


def _signed_up(entrant: Entrant) -> SignedUp:
    return SignedUp(None, entrant.name, entrant.role, entrant.level is not None)


def _bot_name(entrants: Sequence[Entrant]) -> str:
    taken = {entrant.name for entrant in entrants}
    names = (f"Bot-{name}" for name in (*_KNIGHTS, *range(len(taken) + 1)))
    return next(name for name in names if name not in taken)
