"""Finding opponents: anyone who wants the same game, or people by name."""

from collections.abc import Sequence
from typing import NoReturn

from tafelrunde.commands.grammar import FILLERS, split_list, tidy
from tafelrunde.commands.listings import show_list
from tafelrunde.commands.registry import Call, Names, command
from tafelrunde.features.matchmaking.board import MOST_LISTED, SeekBoard
from tafelrunde.features.matchmaking.challenges import Challenges
from tafelrunde.features.matchmaking.messages import Terms, describe_game
from tafelrunde.features.matchmaking.queries import Challenge
from tafelrunde.features.matchmaking.seeks import SEEK_DAYS, Seeks
from tafelrunde.features.matchmaking.terms import USAGE, split_terms
from tafelrunde.game import AnyGame, fold, listing, number
from tafelrunde.house.pairing.entrants import usual_players
from tafelrunde.house.people.directory import Directory
from tafelrunde.house.people.ignoring import require_not_ignored
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.room import GameRoom
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.sessions.chat import Chat
from tafelrunde.house.sessions.session import Work
from tafelrunde.house.views import options
from tafelrunde.output.hints import hinted
from tafelrunde.play.edition import Edition
from tafelrunde.store.name_keys import name_key

_FOR_SCRIPTS = frozenset(("programm", "programme", "programmen"))
_TO = frozenset(("zu", "zum", "zur"))


@command(
    "such[e]",
    f"[spiel] [spieler] {USAGE} [programme]",
    "Mitspieler",
    "Sucht Mitspieler, oder zeigt, wer sucht; 'suche aus' hört auf.",
)
async def seek(call: Call, *, rooms: Rooms, chat: Chat, seeks: Seeks, board: SeekBoard) -> None:
    player, words = call.player, [word for word in call.words if word != "spieler"]
    if words == ["aus"]:
        await seeks.withdraw(player.entrant())
        show_list(call, ["Du suchst nicht mehr."], board.package(player))
        return
    if not words:
        nobody = hinted("Gerade sucht niemand.", "; fang mit 'suche <spiel>' an.")
        show_list(call, board.lines(player, MOST_LISTED) or [nobody], board.package(player))
        return
    with_scripts = not _FOR_SCRIPTS.isdisjoint(words)
    padding = _FOR_SCRIPTS | {"auch", "gegen"} if with_scripts else ()
    terms, words = split_terms(call, [word for word in words if word not in padding])
    fern, counts = terms.clock == "fern", [n for word in words if (n := number(word)) is not None]
    edition = _edition(call, rooms, [word for word in words if number(word) is None])
    players = counts[0] if counts else usual_players(edition.game)
    _require_size(edition.game, players)
    chat.allow(player)  # the hall hears of it
    if not await seeks.seek(player, edition, players, terms, with_scripts):
        until = f"{SEEK_DAYS} Tage lang" if fern else "solange du da bist"
        what = describe_game(edition.game.title, Terms.of(terms), players)
        what += ", auch gegen Programme" * with_scripts
        estimate = options.length(edition.game, players, player) if fern else ()
        line = hinted(f"Du suchst {what}, {until}.", "; 'suche aus' hört auf.")
        show_list(call, [line, *estimate], board.package(player))


def _edition(call: Call, rooms: Rooms, words: Sequence[str]) -> Edition:
    """The game that the words name, or the room's if they name none."""
    named = " ".join(words)
    if not named and isinstance(call.room, GameRoom):
        named = call.room.edition.game.name
    if not named:
        raise call.misused(f"Nenne das Spiel ({', '.join(rooms.editions)})")
    return rooms.edition(named)


def _require_size(game: AnyGame, players: int) -> None:
    if not game.min_players <= players <= game.max_players:
        raise Refused(
            Code.BAD_ARGUMENT,
            f"{game.title} ist für {game.min_players} bis {game.max_players} Spieler.",
        )


@command(
    "forder[e]",
    f"<name> [name] zu <spiel> {USAGE}",
    "Mitspieler",
    "Fordert zu einer Partie; 'fordere aus [nr]' zieht Forderungen zurück.",
    free_text=True,
)
async def challenge(
    call: Call, *, directory: Directory, rooms: Rooms, chat: Chat, challenges: Challenges
) -> None:
    player, words = call.player, await _without_fillers(call.text, directory)
    own = challenges.of(player.entrant())
    if words[:1] == ["aus"] and all(map(number, words[1:])):
        ids = [c.id for c in own if player.entered_as(c.people[0])]
        for id_ in [i for i in ids if not words[1:] or i in map(number, words[1:])] or _none_open():
            await challenges.decline(player, id_)
        return
    if not words:
        for each in own:
            challenges.show([call.session], player, each)
        if not own:
            call.tell(hinted("Du hast keine offene Forderung.", f"; so geht es: {call.usage}"))
        return
    cut = max((i for i, word in enumerate(words) if word in _TO), default=None)
    names = words if cut is None else words[:cut]
    rest: list[str] = []
    if cut is None:  # the first word is a name, even if someone is called Schnell
        terms, further = split_terms(call, names[1:])
        names = [names[0], *further]
    else:
        terms, rest = split_terms(call, tidy(" ".join(words[cut + 1 :])).split())
    fern, names = terms.clock == "fern", list(dict.fromkeys(map(name_key, names)))
    edition = _edition(call, rooms, rest)
    if not names or player.key in names:
        raise call.misused("Nenne, wen du forderst, ohne dich selbst")
    _require_size(edition.game, len(names) + 1)
    others = [await directory.require(name) for name in names]
    for other in others:
        require_not_ignored(player, other)
        if not (fern or directory.is_online(other)):
            raise Refused(
                Code.UNKNOWN_PLAYER,
                hinted(
                    f"{other.name} ist nicht da.",
                    f"; über Tage spielt ihr mit 'fordere {' '.join(o.name for o in others)} "
                    f"zu {edition.game.name} fern'.",
                ),
            )
    chat.allow(player)
    await challenges.make(player, others, edition, terms)


async def _without_fillers(text: str, directory: Directory) -> list[str]:
    """The folded words of a challenge. Fillers stay if each names someone who can be challenged."""
    words = split_list(fold(text))
    if words[1:] and words[-1] == "heraus":
        words.pop()
    fillers = FILLERS.intersection(words) - _TO
    rest = [word for word in words if word not in fillers]
    people = [await directory.find(word) for word in fillers]
    are_names = all(other and ("fern" in words or directory.is_online(other)) for other in people)
    return words if are_names and rest != ["aus"] else rest


@command("annehmen", "[name|nr]", "Mitspieler", "Nimmt eine Forderung an.", names=Names.KNOWN)
def accept(call: Call, *, challenges: Challenges) -> Work:
    player = call.player
    unanswered = [c for c in challenges.of(player.entrant()) if c.awaits(player.entrant())]
    return challenges.accept(player, _challenge_meant(call, unanswered).id)


@command("ablehnen", "[name|nr]", "Mitspieler", "Lehnt eine Forderung ab.", names=Names.KNOWN)
def decline(call: Call, *, challenges: Challenges) -> Work:
    player = call.player
    own = challenges.of(player.entrant())
    received = [c for c in own if not player.entered_as(c.people[0])]
    candidates = own if number(call.text) else received or own
    return challenges.decline(player, _challenge_meant(call, candidates).id)


def _challenge_meant(call: Call, candidates: Sequence[Challenge]) -> Challenge:
    """The one challenge that the typed number or name picks."""
    if (typed := number(call.text)) is not None:
        candidates = [c for c in candidates if c.id == typed]
    elif key := name_key(call.text):
        candidates = [c for c in candidates if name_key(c.people[0].name) == key]
        if not candidates:
            raise Refused(Code.NO_CHALLENGE, "Unter diesem Namen fordert dich niemand.")
    else:
        candidates = [c for c in candidates if not call.player.ignores(c.people[0].name)]
    names = list(dict.fromkeys(c.people[0].name for c in candidates or _none_open()))
    if names[1:]:
        raise call.misused(f"Dich fordern {listing(names)}. Sag, wen du meinst")
    if candidates[1:]:
        numbers = listing([str(challenge.id) for challenge in candidates])
        raise call.misused(f"Von {names[0]} sind die Forderungen {numbers} offen. Nenne die Nummer")
    return candidates[0]


def _none_open() -> NoReturn:
    raise Refused(Code.NO_CHALLENGE, "Es gibt gerade keine solche Forderung.")
