"""What a logged-in connection follows: its room and the table there, rendered onto its screen."""

from msgspec.structs import replace

from tafelrunde.house.notices import MoveTimeChanged, TableFree
from tafelrunde.house.pairing.next_steps import step_for
from tafelrunde.house.people.player import Player
from tafelrunde.house.rooms.room import (
    Announcement,
    GameRoom,
    Room,
    RoomUpdate,
    SignUpChanged,
    TablePlaced,
)
from tafelrunde.house.sessions.screen import Screen
from tafelrunde.house.tables.running import RunningGame, Seat
from tafelrunde.house.tables.table import Table
from tafelrunde.house.tables.updates import (
    Drafted,
    PresenceChanged,
    Progress,
    TableUpdate,
    TimeLimit,
)
from tafelrunde.house.views import games, progress, signups
from tafelrunde.output.hints import hint
from tafelrunde.output.lobby_packages import GameOptions
from tafelrunde.output.render import render


class Feed:
    """Shows a connection its room's updates until `close`. Walking on makes a new one."""

    __slots__ = ("_player", "_screen", "_table", "room")

    def __init__(self, room: Room, player: Player, screen: Screen) -> None:
        self.room = room
        self._player = player
        self._screen = screen
        self._table: Table | None = None
        room.updates.subscribe(self._room_updated)
        if table := room.running:
            self._watch(table)

    def close(self) -> None:
        self.room.updates.unsubscribe(self._room_updated)
        if self._table:
            self._table.updates.unsubscribe(self._table_updated)

    def _look_away(self) -> None:
        table, self._table = self._table, None
        if table and not table.over:
            table.updates.unsubscribe(self._table_updated)
            table.step_away(self._player.identity)

    def _watch(self, table: Table) -> None:
        self._look_away()
        self._table = table
        table.updates.subscribe(self._table_updated)
        table.attend(self._player.identity, self._player.settings.automatic)

    def _room_updated(self, update: RoomUpdate) -> None:
        room, player, screen = self.room, self._player, self._screen
        if isinstance(update, Announcement):
            about = update.about
            if about is None or not (about is player or player.ignores(about.name)):
                screen.notify(update.notice, player.name)
            return
        assert isinstance(room, GameRoom)
        if isinstance(update, SignUpChanged):
            if screen.followed and room.running:  # it may bring the next game's options
                screen.followed.pop(GameOptions.package, None)
            if data := signups.change(update, room, player, screen.looks):
                screen.write(data)
        elif isinstance(update, TablePlaced):
            self._watch(update.table)
        else:
            self._look_away()
            if room.signed_up(player):
                screen.notify(TableFree(step_for(room, player)))

    def _table_updated(self, update: TableUpdate) -> None:
        seat = update.game.people.get(self._player.identity)
        if isinstance(update, Progress):
            try:
                if seat:
                    self._show(update, seat.number)
                else:
                    self._show_without_seat(update)
            except Exception:
                if update.game.ending is not None:  # otherwise the table ends the game, and says so
                    self._screen.tell(
                        "Das Spiel ist aus. Ein Fehler im Server verhindert die Anzeige."
                    )
                raise
            if update.game.ending is not None:
                self._offer_account(update.game)
        elif isinstance(update, Drafted) and update.seat is seat:
            self._show(Progress(update.game, (), (seat.number,), typed_by=seat.number), seat.number)
        elif isinstance(update, TimeLimit) and seat:
            self._screen.notify(MoveTimeChanged(update.seconds, update.others_wait))
        elif isinstance(update, PresenceChanged) and update.seats != {seat}:
            self._show_state(update.game, seat)  # whoever comes is shown the table anyway

    def _offer_account(self, game: RunningGame) -> None:
        player = self._player
        has_played = any(map(player.entered_as, game.setup.entrants))
        if has_played and player.account is None and not self._screen.json:
            self._screen.tell(hint("Als Gast behältst du Namen und Partien mit 'konto anlegen'."))

    def _show_state(self, game: RunningGame, seat: Seat | None) -> None:
        if self._screen.wants_data:
            state = games.state_of(game, self.room.id, seat.number if seat else None)
            self._screen.send_quietly(render([state.message()], self._screen.profile))

    def _show(self, update: Progress, seat: int) -> None:
        """Show a step to a seat. Only those who have to type get a prompt after it."""
        screen = self._screen
        data = progress.for_seat(update, self.room.id, screen.looks, seat, screen.explained)
        must_type = seat in update.game.waiting
        screen.write(data, must_type or update.game.at_rest)
        if must_type and seat in update.asked:
            self._call_attention(own_move=update.typed_by == seat)

    def _show_without_seat(self, update: Progress) -> None:
        screen = self._screen
        if update.leaver and self._player.entered_as(update.leaver.entrant):
            looks = replace(screen.looks, dice="aus")  # they hear of it as "du", one last time
            screen.write(progress.for_seat(update, self.room.id, looks, update.leaver.number, None))
        else:
            data = progress.for_spectator(update, self.room.id, screen.looks)
            screen.write(data, update.game.at_rest)

    def _call_attention(self, own_move: bool) -> None:
        """Show any aside, and ring the bell unless the player's own command has led here."""
        screen = self._screen
        if screen.aside:
            screen.tell(screen.aside)
            screen.aside = None
        if screen.looks.bell and not (own_move or screen.working):
            screen.write(b"\a")
