"""Setting a tournament up, and who is in it."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from tafelrunde.game import AnyGame, Level
from tafelrunde.house.meeting.post import Post
from tafelrunde.house.pairing.entrants import bot_name, require_accounts, usual_players
from tafelrunde.house.people.names import name_key
from tafelrunde.house.people.player import Player
from tafelrunde.house.people.quotas import Quotas
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.runtime.uptime import DAY
from tafelrunde.house.tables.tables import Tables
from tafelrunde.house.tournaments.registry import Registry
from tafelrunde.house.views import tournaments as views
from tafelrunde.store.rounds import USUAL_DAYS, ClockKind, Entrant, Options
from tafelrunde.store.tournament import Participant, Tournament

MOST_PLAYERS = 256
MOST_ROUNDS = 10
MOST_INVITED = 500
SIGN_UP_DAYS = 14
"""A tournament that nobody starts is called off after this long."""


class Entries:
    def __init__(
        self, clock: Clock, tables: Tables, quotas: Quotas, post: Post, registry: Registry
    ) -> None:
        self._clock = clock
        self._tables = tables
        self._quotas = quotas
        self._post = post
        self._registry = registry

    async def create(
        self, player: Player, game: AnyGame, name: str, rounds: int, fern: bool, final: bool
    ) -> Tournament:
        self._quotas.sign_up(player)
        self._quotas.store_game(player)
        tournament = Tournament(
            id=self._registry.new_id(player.entrant()),
            name=name or f"{game.title}-Turnier",
            game=game.name,
            rounds=rounds,
            table_size=usual_table_size(game, fern),
            options=table_options("fern" if fern else "standard"),
            organiser=player.entrant(),
            due=self._clock.unix_time() + SIGN_UP_DAYS * DAY,
            final=final,
        )
        return await self._registry.save(tournament)

    async def configure(
        self, id_: int, player: Player, change: Callable[[Tournament], Tournament]
    ) -> Tournament:
        async with self._registry.editing(id_) as tournament:
            require_organiser(tournament, player)
            if tournament.phase != "signup":
                raise Refused(Code.GAME_RUNNING, "Das lässt sich nur vor dem Start ändern.")
            tournament = change(tournament)
            require_accounts(tournament.options, (each.entrant for each in tournament.players))
            _require_space(len(tournament.players))
            return await self._commit(tournament, player)

    async def invite(self, id_: int, player: Player, guests: Sequence[Player]) -> None:
        async with self._registry.editing(id_) as tournament:
            require_organiser(tournament, player)
            if tournament.invited is not None:
                invited = dict.fromkeys((*tournament.invited, *(g.identity for g in guests)))
                tournament = replace(tournament, invited=tuple(invited)[-MOST_INVITED:])
            await self._commit(tournament, player)
        line = f"{player.name} lädt dich zu Turnier {id_} ein; 'turnier {id_} mit' meldet dich an."
        for guest in guests:
            if not guest.ignores(player.name):
                self._post.notify(guest.entrant(), line, player.name)

    async def join(self, id_: int, player: Player) -> None:
        async with self._registry.editing(id_) as tournament:
            if tournament.includes(player.identity):
                raise Refused(Code.ALREADY_SIGNED_UP, "Bei diesem Turnier bist du schon dabei.")
            number = tournament.number_of(player.identity)
            _require_welcome(tournament, player, returns=number is not None)
            require_accounts(tournament.options, [player.entrant()])
            self._registry.require_room(player.entrant())
            if tournament.fern:
                await self._tables.require_room([player.entrant()])
            if number is None:
                _require_space(len(tournament.players) + 1)
                players = (*tournament.players, Participant(player.entrant()))
                tournament = replace(tournament, players=players)
            else:
                tournament = tournament.withdrawing([number], withdrawn=False)
            await self._commit(tournament, player)
            when = " ab der nächsten Runde" * (tournament.phase == "running")
            count = len(tournament.active)
            news = f"{player.name} spielt{when} bei Turnier {id_} mit ({count} dabei)."
            self._registry.tell(tournament, news, about=player)

    async def leave(self, id_: int, player: Player, name: str | None = None) -> None:
        """The organiser may name someone else. A game that has begun goes on."""
        async with self._registry.editing(id_) as tournament:
            number = tournament.number_of(player.identity)
            if name is not None:
                require_organiser(tournament, player)
                keys = [name_key(each.entrant.name) for each in tournament.players]
                number = keys.index(name_key(name)) if name_key(name) in keys else None
            if number not in tournament.active or number is None:
                who = "Du bist" if name is None else "Jemand mit diesem Namen ist"
                raise Refused(Code.NOT_SIGNED_UP, f"{who} bei diesem Turnier nicht dabei.")
            leaver, rest = tournament.players[number].entrant, _without(tournament, number)
            if name is not None and rest.invited is not None:
                rest = replace(rest, invited=tuple(i for i in rest.invited if i != leaver.identity))
            await self._commit(rest, player)
            news = f"{leaver.name} ist bei Turnier {id_} nicht mehr dabei."
            self._registry.tell(tournament, news, about=player)

    async def withdraw(self, person: Entrant) -> None:
        """From all tournaments. Where they organise, the first other account takes over."""
        for id_, seen in list(self._registry.open.items()):
            if not (seen.includes(person.identity) or seen.organiser == person):
                continue
            async with self._registry.lock(id_):
                if (tournament := self._registry.open.get(id_)) is None:
                    continue
                if (number := tournament.number_of(person.identity)) is not None:
                    tournament = _without(tournament, number)
                if tournament.organiser == person:
                    tournament = _with_new_organiser(tournament)
                await self._registry.publish(await self._registry.save(tournament))

    async def _commit(self, tournament: Tournament, player: Player) -> Tournament:
        self._quotas.sign_up(player)
        await self._registry.save(tournament)
        await self._registry.publish(tournament, player)
        return tournament


def usual_table_size(game: AnyGame, fern: bool) -> int:
    return usual_players(game, 2 if fern else 4)


def table_options(clock: ClockKind, days: int = USUAL_DAYS) -> Options:
    """A live round waits for nobody, so it has stand-ins and brisk bots."""
    return Options(clock, days, "schnell", stand_in=clock != "fern")


def with_bots(tournament: Tournament, count: int, level: Level) -> Tournament:
    _require_space(len(tournament.players) + count)
    players = list(tournament.players)
    for _ in range(count):
        name = bot_name({player.entrant.name for player in players})
        players.append(Participant(Entrant(name, level=level)))
    return replace(tournament, players=tuple(players))


def without_a_bot(tournament: Tournament) -> Tournament:
    bots = [number for number, player in enumerate(tournament.players) if player.entrant.level]
    if not bots:
        raise Refused(Code.NO_BOT, "Bei diesem Turnier ist kein Bot angemeldet.")
    return _without(tournament, bots[-1])


def require_organiser(tournament: Tournament, player: Player) -> None:
    organiser = tournament.organiser
    if organiser is None:
        raise Refused(Code.NOT_HOST, "Dieses Turnier richtet das Haus aus; es läuft von selbst.")
    if not player.entered_as(organiser):
        raise Refused(Code.NOT_HOST, f"Das bestimmt die Turnierleitung: {organiser.name}.")


def _require_space(players: int) -> None:
    if players > MOST_PLAYERS:
        raise Refused(Code.TABLE_FULL, f"Ein Turnier hat höchstens {MOST_PLAYERS} Plätze.")


def _require_welcome(tournament: Tournament, player: Player, returns: bool) -> None:
    t = tournament
    organises = t.organiser is not None and player.entered_as(t.organiser)
    if t.invited is not None and player.identity not in t.invited and not organises:
        raise Refused(Code.ROOM_PRIVATE, "Für dieses Turnier brauchst du eine Einladung.")
    if returns and t.round >= t.rounds + t.final:
        raise Refused(Code.GAME_RUNNING, "Die letzte Runde dieses Turniers hat schon begonnen.")
    if not returns and t.round > t.rounds / 2:
        raise Refused(
            Code.GAME_RUNNING,
            f"Einsteigen geht nur bis zur Hälfte, und {views.state(t)}."
            if not t.fern
            else "Bei diesem Fernturnier haben alle Runden schon begonnen.",
        )


def _without(tournament: Tournament, number: int) -> Tournament:
    """Once it has begun, a player keeps their number and their points."""
    if tournament.phase != "signup":
        return tournament.withdrawing([number])
    players = tournament.players
    return replace(tournament, players=players[:number] + players[number + 1 :])


def _with_new_organiser(tournament: Tournament) -> Tournament:
    """Without an heir, a sign-up is called off, and rounds that have begun run on by themselves."""
    entrants = (tournament.players[number].entrant for number in tournament.active)
    heir = next((replace(entrant, role="") for entrant in entrants if entrant.account), None)
    if heir is None and tournament.phase == "signup":
        return replace(tournament, organiser=None, phase="over", aborted=True)
    return replace(tournament, organiser=heir)
