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
from tafelrunde.house.runtime.clock import Alarm, Clock
from tafelrunde.house.sessions.pinned_board import PinnedBoard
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
from tafelrunde.house.views.brief import BriefNarrator
from tafelrunde.output.hints import hint
from tafelrunde.output.lobby_packages import GameOptions
from tafelrunde.output.render import render


class Feed:
    """Shows a connection its room's updates until `close`. Walking on makes a new one."""

    __slots__ = ("_board", "_clock", "_narrator", "_player", "_screen", "_table", "room")

    def __init__(self, room: Room, player: Player, screen: Screen, clock: Clock) -> None:
        self.room = room
        self._player = player
        self._screen = screen
        self._clock = clock
        self._table: Table | None = None
        self._board: PinnedBoard | None = None
        self._narrator: BriefNarrator | None = None
        screen.view_changed = self.show_anew
        room.updates.subscribe(self._room_updated)
        if table := room.running:
            self._watch(table)
            self._pin()

    def show_anew(self) -> None:
        """Pin the board as the window now allows, and ask again if that has emptied the window."""
        self._pin()
        if self._table and self._screen.looks.pinned and not self._screen.working:
            game = self._table.game
            self._screen.redraw()
            self._screen.tell(*games.question_for(game, self._screen.viewer(game, self._player)))

    def _pin(self) -> None:
        if self._board is None and self._screen.window:
            self._board = PinnedBoard(self._screen, self._player, self._clock, Alarm(self._clock))
        if self._board:
            self._board.show(self._table.game if self._table else None)

    def close(self) -> None:
        self._screen.view_changed = None
        if self._board:
            self._board.close()
        self.room.updates.unsubscribe(self._room_updated)
        if self._table:
            self._table.updates.unsubscribe(self._table_updated)

    def _look_away(self) -> None:
        table, self._table, self._narrator = self._table, None, None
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
            self._pin()
            if room.signed_up(player):
                screen.notify(TableFree(step_for(room, player)))

    def _table_updated(self, update: TableUpdate) -> None:
        seat = update.game.people.get(self._player.identity)
        if self._screen.window:
            self._pin()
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
        if screen.looks.brief:
            data = self._in_brief(update)
        else:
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
        elif screen.looks.brief:
            screen.write(self._in_brief(update), update.game.at_rest)
        else:
            data = progress.for_spectator(update, self.room.id, screen.looks)
            screen.write(data, update.game.at_rest)

    def _in_brief(self, update: Progress) -> bytes:
        screen, self._narrator = self._screen, self._narrator or BriefNarrator()
        viewer = screen.viewer(update.game, self._player)
        return progress.in_brief(update, self.room.id, screen.looks, viewer, self._narrator)

    def _call_attention(self, own_move: bool) -> None:
        """Show any aside, and ring the bell unless the player's own command has led here."""
        screen = self._screen
        if screen.aside:
            screen.tell(screen.aside)
            screen.aside = None
        if screen.looks.bell and not (own_move or screen.working):
            screen.write(b"\a")
