"""Telling a room about the sign-ups at its table."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING

from tafelrunde.game import AnyGame, Event, Text, listing
from tafelrunde.game.chance import commitment
from tafelrunde.house.people.player import Player
from tafelrunde.house.sessions.screen import Screen, broadcast
from tafelrunde.house.tables.audience import event_data
from tafelrunde.house.tables.events import Mixed, Sealed, SignedOff, SignedUp
from tafelrunde.output.message import Message, Speech
from tafelrunde.output.packages import GAME_EVENT, GameState, SeatedPlayer
from tafelrunde.store.rounds import Entrant, Round

if TYPE_CHECKING:
    from tafelrunde.house.tables.table import Table


def announce(table: Table, round_: Round, events: Sequence[Event], opens: bool) -> None:
    """The seal goes to all when sign-up opens, and after that to each who signs up."""
    sealed = Sealed(None, commitment(round_.seed))
    concerned = {e.name for e in events if isinstance(e, SignedUp | SignedOff | Mixed)}
    newcomers = {e.name for e in events if isinstance(e, SignedUp)}
    signed_up = table.signup.players()

    def news(player: Player | None, graphics: bool) -> list[Message]:
        name = player.name if player else None
        told = [*events, sealed] if opens or name in newcomers else events
        messages = [
            Message(
                _tell(table.edition.game, e, name, graphics),
                GAME_EVENT,
                event_data(round_.id, 0, e),
            )
            for e in told
        ]
        if table.running is None:
            messages.append(state(table, player).message())
        return messages

    bystanders: defaultdict[bool, list[Screen]] = defaultdict(list)
    for player, screen in table.room.present.items():
        if player in signed_up or player.name in concerned:
            screen.send(*news(player, screen.looks.graphics))
        else:
            bystanders[screen.looks.graphics].append(screen)
        if player in signed_up and newcomers and not screen.json:
            screen.tell(_capitalised(table.signup.next_step(player)))
    for graphics, screens in bystanders.items():
        broadcast(screens, *news(None, graphics))


def state(table: Table, player: Player | None) -> GameState:
    """Seats are those that the entrants would get if the game began now."""
    game, round_, entrants = table.edition.game, table.signup.round, table.signup.entrants
    seated = list(zip(game.seating(max(len(entrants), game.min_players)), entrants, strict=False))
    return GameState(
        game=game.name,
        room=table.room.id,
        id=round_.id if round_ else None,
        seq=0,
        phase="lobby",
        you=next((seat for seat, e in seated if player and player.entered_as(e)), None),
        players=[SeatedPlayer(seat, e.name, e.level is not None) for seat, e in seated],
        turn=(),
        legal=(),
        view=None,
        commitment=commitment(round_.seed) if round_ else None,
    )


def overview(table: Table, player: Player) -> list[Message]:
    """An empty table: who is signed up, and what to type."""
    game = table.edition.game
    names = [describe(game, entrant) for entrant in table.signup.entrants]
    who = f"Angemeldet: {listing(names)}." if names else "Noch ist niemand angemeldet."
    text = (
        f"{game.title} ist für {game.min_players} bis {game.max_players} Spieler. {who}",
        f"{_capitalised(table.signup.next_step(player))} 'kurzregeln' erklärt das Spiel.",
    )
    return [Message(text), state(table, player).message()]


def describe(game: AnyGame, entrant: Entrant) -> str:
    notes = [note for note in (game.roles.get(entrant.role), entrant.level) if note]
    return f"{entrant.name} ({', '.join(notes)})" if notes else entrant.name


def _tell(game: AnyGame, event: Event, reader: str | None, graphics: bool) -> Text:
    match event:
        case SignedUp(name=name, role=role):
            who = "Du spielst" if name == reader else f"{name} spielt"
            side = f" ({game.roles[role]})" if role in game.roles else ""
            return (f"{who} in der nächsten Runde mit{side}.",)
        case SignedOff(name=name):
            who = "Du bist" if name == reader else f"{name} ist"
            return (f"{who} nicht mehr angemeldet.",)
        case Mixed(name=name, words=words):
            # The text keeps the words from the others, or they would be one more way to chat.
            what = f'Du mischst "{words}"' if name == reader else f"{name} mischt eigene Worte"
            return (Speech(f"{what} in die Würfel."),)
        case Sealed(commitment=seal):
            # A screen reader would spell out all 64 digits.
            unread = "Die Würfel sind versiegelt; 'liste' nennt das Siegel."
            return (f"Würfelsiegel: {seal}" if graphics else unread,)
    return ()


def _capitalised(sentence: str) -> str:
    return sentence[0].upper() + sentence[1:]
