"""Setting a tournament up, and who is in it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from tafelrunde.config.schema import USUAL_ROUND_MINUTES
from tafelrunde.features.tournaments import admission
from tafelrunde.features.tournaments.admission import MOST_PLAYERS, require_organiser, require_space
from tafelrunde.features.tournaments.model import Participant, Tournament
from tafelrunde.features.tournaments.notices import (
    CalledOff,
    Expelled,
    InvitedToTournament,
    Joined,
    LeadInherited,
    Withdrew,
)
from tafelrunde.features.tournaments.notifier import TournamentNotifier
from tafelrunde.features.tournaments.service import Tournaments
from tafelrunde.game import AnyGame, Level
from tafelrunde.house.notices import Declined
from tafelrunde.house.pairing.entrants import bot_name, usual_players
from tafelrunde.house.people.directory import Directory
from tafelrunde.house.people.ignoring import require_not_ignored
from tafelrunde.house.people.player import Player
from tafelrunde.house.people.quotas import Quotas
from tafelrunde.house.people.roster import Roster
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.house.runtime.uptime import DAY
from tafelrunde.house.tables.tables import Tables
from tafelrunde.store.name_keys import name_key
from tafelrunde.store.unfinished import USUAL_DAYS, ClockKind, Entrant, TableOptions

MOST_ROUNDS = 10
MOST_REMEMBERED = 500
"""How many invited players a tournament remembers, and how many barred ones."""
SIGN_UP_DAYS = 14
"""A tournament that nobody starts is called off after this long."""


@dataclass(eq=False)
class Entries:
    _config: LiveConfig
    _clock: Clock
    _tables: Tables
    _roster: Roster
    _directory: Directory
    _quotas: Quotas
    _tournaments: Tournaments
    _notifier: TournamentNotifier

    async def create(
        self, player: Player, game: AnyGame, name: str, rounds: int, fern: bool, final: bool
    ) -> Tournament:
        if game.max_players < 2:
            raise Refused(Code.NOT_ALLOWED, f"{game.title} spielt man allein, also ohne Turnier.")
        if name and _letters(name) in (
            _letters(entry.name) for entry in self._config.current.tournaments
        ):
            raise Refused(
                Code.BAD_NAME, "So heißt ein Turnier des Hauses; nimm einen anderen Namen."
            )
        self._quotas.charge_change(player)
        self._quotas.store_game(player)
        tournament = Tournament(
            id=self._tournaments.new_id(player.entrant()),
            name=name or "-".join((*game.title.split(), "Turnier")),
            named_by=player.name if name else None,
            game=game.name,
            rounds=rounds,
            table_size=usual_table_size(game, fern),
            options=table_options("fern" if fern else "standard"),
            organiser=player.entrant(),
            due=self._clock.unix_time() + SIGN_UP_DAYS * DAY,
            final=final,
            minutes=USUAL_ROUND_MINUTES,
        )
        return await self._tournaments.save(tournament)

    async def configure(
        self, id_: int, player: Player, change: Callable[[Tournament], Tournament]
    ) -> Tournament:
        async with self._tournaments.editing(id_) as t:
            require_organiser(t, player)
            if t.phase != "signup":
                raise Refused(Code.GAME_RUNNING, "Das lässt sich nur vor dem Start ändern.")
            changed = change(t)
            # With a date it starts without anyone who could be charged then.
            if (more := changed.dated * changed.expected_games - t.dated * t.expected_games) > 0:
                self._quotas.store_game(player, games=more)
            return await self._commit(changed, player)

    async def invite(self, id_: int, player: Player, invitees: Sequence[Player]) -> None:
        async with self._tournaments.editing(id_) as t:
            require_organiser(t, player)
            for invitee in invitees:
                if t.includes(invitee.identity):
                    raise Refused(Code.ALREADY_SIGNED_UP, f"{invitee.name} ist schon dabei.")
                admission.require_in_time(t, invitee)
            identities = [invitee.identity for invitee in invitees]
            t = inviting(t, identities)
            waiting = {*t.unanswered, *identities}
            t = replace(t, unanswered=tuple(i for i in t.invited if i in waiting))
            await self._commit(t, player)
        notice = InvitedToTournament(t.heading, player.name)
        for invitee in invitees:
            if not invitee.ignores(player.name):
                self._notifier.tell_one(invitee.entrant(), notice, about=player.name)

    async def join(self, id_: int, player: Player) -> None:
        async with self._tournaments.editing(id_) as t:
            await self.require_welcome(t, player)
            if (number := t.number_of(player.identity)) is None:
                t = self._with_a_free_place(t)
                t = replace(t, players=(*t.players, Participant(player.entrant())))
            else:
                t = t.withdrawing([number], withdrawn=False)
            await self._commit(t.answered_by(player.identity), player)
            self._notifier.tell_about(t, player, Joined(t.heading, player.name, len(t.active)))

    async def decline(self, id_: int, player: Player) -> None:
        """Say no to an invitation. It still lets the player join later."""
        async with self._tournaments.editing(id_) as t:
            if player.identity not in t.unanswered:
                raise Refused(Code.STALE, "Zu diesem Turnier wartet keine Einladung auf dich.")
            await self._commit(t.answered_by(player.identity), player)
        organiser = t.organiser and self._roster.here(t.organiser)
        if organiser and not organiser.ignores(player.name):
            self._notifier.tell_one(organiser.entrant(), Declined(player.name, "tournament"))

    async def leave(self, id_: int, player: Player) -> None:
        """Withdraw the player from a tournament. A game that has begun goes on."""
        async with self._tournaments.editing(id_) as t:
            number = t.number_of(player.identity)
            if number is None or number not in t.active:
                raise Refused(Code.NOT_SIGNED_UP, "Bei diesem Turnier bist du nicht dabei.")
            t = await self._commit(t.without(number), player)
            self._notifier.tell_about(t, player, Withdrew(t.heading, player.name, t.in_mid_round))

    async def expel(self, id_: int, player: Player, name: str) -> None:
        """Withdraw a player for the organiser, and bar them until they are invited.

        It is refused if it would end the tournament, and after the start to an organiser who
        competes, so nobody wins by thinning the field.
        """
        async with self._tournaments.editing(id_) as t:
            require_organiser(t, player)
            number = admission.number_named(t, name)
            if number is None or number not in t.active:
                raise Refused(Code.NOT_SIGNED_UP, "Mit diesem Namen ist hier niemand dabei.")
            admission.require_removable(t, player, number)
            leaver, rest = t.players[number].entrant, t.without(number)
            if leaver.identity:
                rest = replace(rest, barred=(*rest.barred, leaver.identity)[-MOST_REMEMBERED:])
            await self._commit(rest, player)
            self._notifier.tell_about(
                rest, player, Withdrew(t.heading, leaver.name, t.in_mid_round)
            )
            self._notifier.tell_one(leaver, Expelled(t.heading, missed=False))

    async def withdraw(self, person: Entrant) -> None:
        """Take a person out of all tournaments. Where they lead, the next account takes over."""
        for id_, seen in list(self._tournaments.open.items()):
            if seen.includes(person.identity) or seen.is_led_by(person.identity):
                async with self._tournaments.lock(id_):
                    if t := self._tournaments.open.get(id_):
                        await self._withdraw_from(t, person)

    async def _withdraw_from(self, t: Tournament, person: Entrant) -> None:
        if (number := t.number_of(person.identity)) is not None:
            t = t.without(number)
        if has_led := t.is_led_by(person.identity):
            t = _with_new_organiser(t)
        await self._tournaments.save(t)
        if t.aborted:
            self._notifier.tell(t, CalledOff(t.heading, "leaderless", t.in_mid_round))
        elif has_led and t.organiser:
            self._notifier.tell_one(t.organiser, LeadInherited(t.heading))
        await self._notifier.publish(t)

    async def require_welcome(self, t: Tournament, player: Player) -> None:
        admission.require_welcome(t, player)
        self._tournaments.require_can_join(player.entrant())
        if t.fern:
            await self._tables.require_parking_space([player.entrant()])
        is_new = t.number_of(player.identity) is None
        if is_new and t.organiser and (organiser := await self._directory.player_for(t.organiser)):
            require_not_ignored(player, organiser)

    def _with_a_free_place(self, t: Tournament) -> Tournament:
        """Make room for one more. Guests cost nothing, so in a full sign-up an absent one goes."""
        if t.phase == "signup" and len(t.players) == MOST_PLAYERS:
            for number, player in enumerate(t.players):
                if player.entrant.account is None and self._roster.is_away(player.entrant):
                    return t.without(number)
        require_space(len(t.players) + 1)
        return t

    async def _commit(self, t: Tournament, player: Player) -> Tournament:
        self._quotas.charge_change(player)
        await self._tournaments.save(t)
        await self._notifier.publish(t, player)
        return t


def _letters(name: str) -> str:
    """A name without case, accents, blanks and signs, as it would be mistaken for another."""
    return "".join(filter(str.isalnum, name_key(name)))


def usual_table_size(game: AnyGame, fern: bool) -> int:
    return usual_players(game, 2 if fern else 4)


def table_options(clock: ClockKind, days: int = USUAL_DAYS) -> TableOptions:
    """The options of a tournament's tables. A live round has stand-ins, so it waits for nobody."""
    return TableOptions(clock, days, "schnell", stand_in=clock != "fern")


def inviting(t: Tournament, identities: Iterable[str]) -> Tournament:
    """The tournament with these players invited, which counts even if it turns private later."""
    new = dict.fromkeys(identities)
    invited = (*(each for each in t.invited if each not in new), *new)
    barred = tuple(each for each in t.barred if each not in new)
    return replace(t, invited=invited[-MOST_REMEMBERED:], barred=barred)


def with_bots(t: Tournament, count: int, level: Level) -> Tournament:
    require_space(len(t.players) + count)
    players, names = list(t.players), {player.entrant.name for player in t.players}
    for _ in range(count):
        names.add(name := bot_name(names))
        players.append(Participant(Entrant(name, level=level)))
    return replace(t, players=tuple(players))


def without_a_bot(t: Tournament) -> Tournament:
    bots = [number for number, player in enumerate(t.players) if player.entrant.level]
    if not bots:
        raise Refused(Code.NO_BOT, "Bei diesem Turnier ist kein Bot angemeldet.")
    return t.without(bots[-1])


def _with_new_organiser(t: Tournament) -> Tournament:
    """The tournament, led by its first active account.

    If it has none, a sign-up is called off, and rounds that have begun run on by themselves.
    """
    entrants = (t.players[number].entrant for number in t.active)
    heir = next((replace(entrant, role="") for entrant in entrants if entrant.account), None)
    if heir is None and t.phase == "signup":
        return replace(t, organiser=None, phase="over", aborted=True)
    return replace(t, organiser=heir)
