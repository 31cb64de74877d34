"""Getting to a game without waiting: against bots, or at a table next door."""

from tafelrunde.commands.registry import Call, When, command, wrong_room
from tafelrunde.commands.signing_up import bots_wanted
from tafelrunde.game import fold, listing
from tafelrunde.house.notices import DiceRenewed, TakenAlong
from tafelrunde.house.pairing.entrants import usual_players
from tafelrunde.house.pairing.signup import SignUps
from tafelrunde.house.people.directory import Directory
from tafelrunde.house.people.player import Player
from tafelrunde.house.people.quotas import Quotas
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.room import GameRoom
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.sessions.movement import Movement
from tafelrunde.house.sessions.sessions import Sessions
from tafelrunde.output.hints import hint, hinted
from tafelrunde.play.edition import Edition

_USUAL_PLAYERS = 4
_AUTOMATIC_HINT = hint("Übrigens: Mit 'automatik an' wirst du nur gefragt, wenn du eine Wahl hast.")


@command(
    "spiel[e]",
    "<spiel> [bots] [stufe]",
    "Tisch",
    "Beginnt sofort ein Spiel gegen Bots.",
    keeps="mit",
)
async def play(
    call: Call,
    *,
    rooms: Rooms,
    quotas: Quotas,
    signups: SignUps,
    movement: Movement,
    directory: Directory,
) -> None:
    player, room = call.player, call.room
    await _require_no_person(call, rooms, directory)
    if call.words[:1] == ["mit"] and not {"bot", "bots"} & set(call.words):
        if not isinstance(room, GameRoom):
            raise wrong_room(rooms)
        await signups.join(room, player, " ".join(w for w in call.words[1:] if w != "als"))
        return
    count, level, rest = bots_wanted(call)
    edition = _edition_meant(call, rooms, " ".join(rest))
    game = edition.game
    if count is None:
        count = usual_players(game, _USUAL_PLAYERS) - 1
    if not game.min_players <= count + 1 <= game.max_players:
        raise call.misused(
            f"{game.title} spielst du gegen {game.min_players - 1} bis {game.max_players - 1} Bots"
        )
    movement.require_free(player)
    quotas.charge_change(player)
    quotas.store_game(player)
    if not (isinstance(room, GameRoom) and _is_own_and_free(room, player, edition)):
        room = await rooms.open(player, edition, "")
        await movement.walk(player, room, show_table=False)
    if not player.settings.automatic and "automatik" not in player.explained:
        player.explained.add("automatik")
        call.session.screen.aside = _AUTOMATIC_HINT
    await signups.start_against_bots(room, player, count, level, call.session.origin.connection)


async def _require_no_person(call: Call, rooms: Rooms, directory: Directory) -> None:
    """Point someone who types 'spiele eladin mit anna' to the command that does that."""
    match call.words:
        case [*title, "mit" | "gegen", name] if bots_wanted(call)[2][-1:] == [name]:
            here = call.room.edition if isinstance(call.room, GameRoom) else None
            if here and isinstance(here.game.pick_role(name, ()), str):
                return
            if other := await directory.find(name):
                edition = rooms.edition_named(" ".join(title)) or here
                game = fold(edition.game.title) if edition else "<spiel>"
                way = f"; so geht es: 'fordere {other.name} zu {game}'."
                raise Refused(Code.BAD_ARGUMENT, hinted("Menschen musst du fordern.", way))


def _edition_meant(call: Call, rooms: Rooms, words: str) -> Edition:
    room = call.room
    if not words and not isinstance(room, GameRoom):
        ways = [f"'spiele {fold(edition.game.title)}'" for edition in rooms.editions.values()]
        advice = hint(f": {listing(ways, 'oder')}")
        raise Refused(Code.BAD_ARGUMENT, f"Sag, welches Spiel{advice}.")
    first, _, more = words.partition(" ")
    if more and rooms.edition_named(words) is None and rooms.edition_named(first):
        raise call.misused("Diese Angabe passt nicht")
    named = rooms.edition(words) if words else None
    if isinstance(room, GameRoom) and (named is None or named.game is room.edition.game):
        return room.edition  # with this room's settings
    assert named is not None
    return named


def _is_own_and_free(room: GameRoom, player: Player, edition: Edition) -> bool:
    own = room.opened is not None and room.opened.opener == player.identity
    return own and room.edition is edition and not (room.running or room.next_game)


@command(
    "nebentisch",
    "",
    "Tisch",
    "Bringt dich und die anderen Wartenden an einen freien Tisch.",
    When.IN_GAME_ROOM,
)
async def next_door(
    call: Call,
    *,
    rooms: Rooms,
    quotas: Quotas,
    signups: SignUps,
    sessions: Sessions,
    movement: Movement,
) -> None:
    player, origin = call.player, call.game_room
    movement.require_free(player)
    if not origin.live and (origin.signed_up(player) or not origin.entrants):
        raise Refused(Code.BAD_ARGUMENT, "Dieser Tisch ist frei, du kannst gleich hier spielen.")
    quotas.charge_change(player)
    if invited := origin.invited:
        invited = tuple(dict.fromkeys((*invited, *(other.identity for other in origin.present))))
    mixed = bool(origin.next_game and origin.next_game.words and origin.signed_up(player))
    room = await rooms.open(player, origin.edition, "", invited)
    try:
        party = await signups.move_party(origin, room, player)
    finally:
        rooms.closer.review(room)
    for other in party:
        if other is not player:
            sessions.notify(other, TakenAlong(player.name))
        movement.move(other, origin, room)
        if mixed:
            sessions.notify(other, DiceRenewed())
