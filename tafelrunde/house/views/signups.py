"""A room's sign-up, as it stands and as it changes."""

from msgspec import UNSET
from msgspec.structs import replace

from tafelrunde.game import AnyGame, Event, Text, listing
from tafelrunde.game.chance import commitment
from tafelrunde.house.pairing.next_steps import next_step
from tafelrunde.house.people.player import Player
from tafelrunde.house.rooms.room import GameRoom, SignUpChanged
from tafelrunde.house.tables.events import Mixed, Sealed, SignedOff, SignedUp
from tafelrunde.house.views import options
from tafelrunde.house.views.games import event_data
from tafelrunde.house.views.looks import Looks
from tafelrunde.output.hints import hint, hinted, worded
from tafelrunde.output.message import Message, Speech
from tafelrunde.output.packages import GAME_EVENT, GameClock, GameState, SeatedPlayer
from tafelrunde.output.render import render
from tafelrunde.store.unfinished import Entrant


def change(update: SignUpChanged, room: GameRoom, player: Player, looks: Looks) -> bytes:
    """Render a change of the sign-up for one player. Bystanders with equal looks share that."""
    if update.by and player.ignores(update.by.name):
        return _render_ignored(update, room, player, looks)
    named = (e.name for e in update.events if isinstance(e, SignedUp | SignedOff | Mixed))
    if player.name in named or room.signed_up(player):
        return render(_messages(update, room, player, looks), looks.profile)
    if looks not in update.renderings:
        update.renderings[looks] = render(_messages(update, room, None, looks), looks.profile)
    return update.renderings[looks]


def _render_ignored(update: SignUpChanged, room: GameRoom, player: Player, looks: Looks) -> bytes:
    """Render a change by someone who is ignored: only the data, without text or mixed words."""
    events = [replace(e, words="") if isinstance(e, Mixed) else e for e in update.events]
    messages = _messages(replace(update, events=events), room, player, looks)
    return render([replace(m, text=()) for m in messages if m.package], looks.profile)


def _messages(
    update: SignUpChanged, room: GameRoom, player: Player | None, looks: Looks
) -> list[Message]:
    """The messages for a change. All get the seal when sign-up opens, and later each newcomer."""
    setup, events, name = update.setup, list(update.events), player.name if player else None
    newcomers = [event.name for event in events if isinstance(event, SignedUp)]
    if update.opens or name in newcomers:
        events.append(Sealed(None, commitment(setup.seed)))
    game = room.edition.game
    messages = []
    for event in events:
        # Against bots alone, only `liste` shows the seal.
        is_unasked = isinstance(event, Sealed) and update.starts and setup.is_against_bots
        text = () if is_unasked else _narrate(game, event, name, looks.graphics)
        messages.append(Message(text, GAME_EVENT, event_data(setup.id, 0, event)))
    if player and name in newcomers:
        messages += options.summary(room, player)
    if player and name in newcomers and player.identity in setup.unasked:
        way = hint("mit 'revanche' zustimmst", "zustimmst")
        messages.append(
            Message((f"Die Partie zählt für dich nur, wenn du {way} oder gleich selbst ziehst.",))
        )
    if room.running is None:
        messages.append(state(room, player).message())
    is_news = newcomers and not update.starts and looks.profile.mode != "json"
    if player and is_news and room.signed_up(player):
        advice = _capitalised(next_step(room, player))
        if update.opens and room.host and player.entered_as(room.host):
            advice += hinted(" Du bist Gastgeber.", "; 'tisch' zeigt, was du wählen kannst.")
        messages.append(Message((advice,)))
    return messages


def state(room: GameRoom, player: Player | None) -> GameState:
    """The `Game.State` of a sign-up, with the seats that it would give if the game began now."""
    game, setup, entrants = room.edition.game, room.next_game, room.entrants
    seated = list(zip(game.seating(max(len(entrants), game.min_players)), entrants, strict=False))
    unasked = setup.unasked if setup else ()
    return GameState(
        game=game.name,
        room=room.id,
        id=setup.id if setup else None,
        seq=0,
        phase="lobby",
        you=next((seat for seat, e in seated if player and player.entered_as(e)), None),
        players=[
            SeatedPlayer(
                seat,
                e.name,
                e.level is not None,
                role=e.role,
                level=e.level,
                unasked=e.identity in unasked or UNSET,
                script=e.script or UNSET,
            )
            for seat, e in seated
        ],
        turn=(),
        legal=(),
        view=None,
        commitment=commitment(setup.seed) if setup else None,
        clock=GameClock(room.options.clock, [None] * game.max_players),
        paused=False,
    )


def overview(room: GameRoom, player: Player) -> list[Message]:
    """The messages that say who is signed up and what to type, while no game runs."""
    game = room.edition.game
    names = [describe(game, entrant) for entrant in room.entrants]
    who = f"Angemeldet: {listing(names)}." if names else "Noch ist niemand angemeldet."
    text = (
        f"{game.title} ist für {game.min_players} bis {game.max_players} Spieler. {who}",
        hint(f"{_capitalised(next_step(room, player))} 'kurzregeln' erklärt das Spiel."),
    )
    return [Message(text), *options.summary(room, player), state(room, player).message()]


def describe(game: AnyGame, entrant: Entrant) -> str:
    notes = [
        *filter(None, (game.roles.get(entrant.role), entrant.level, "Programm" * entrant.script))
    ]
    return f"{entrant.name} ({', '.join(notes)})" if notes else entrant.name


def _narrate(game: AnyGame, event: Event, reader: str | None, graphics: bool) -> Text:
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
            unread = hinted(
                "Die Würfel sind gegen Schummeln versiegelt.", "; 'liste' nennt das Siegel."
            )
            purpose = "Dieses Siegel beweist hinterher, dass ehrlich gewürfelt wurde:"
            return (purpose, f"Würfelsiegel: {seal}") if graphics else (unread,)
    return ()


def _capitalised(sentence: str) -> str:
    with_hints, without = (worded(sentence, hints) for hints in (True, False))
    return hint(with_hints[0].upper() + with_hints[1:], without[0].upper() + without[1:])
