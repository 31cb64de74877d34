"""From a typed line to the command, game verb or answer that it means."""

import re

from tafelrunde.commands import actions, entrance, pager
from tafelrunde.commands.registry import (
    BY_WORD,
    COMMANDS,
    Call,
    Command,
    When,
    verbs_of,
    whole_word,
    wrong_room,
)
from tafelrunde.commands.reserved import RESERVED
from tafelrunde.game import closest, fold
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.room import GameRoom
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.runtime.wiring import Parts, bind
from tafelrunde.house.sessions.session import Session, Work

_SIGNS = ("'", ":")
"""Commands that need no blank before their text."""
_ADDRESS = re.compile(r"@([0-9]{1,12}):([0-9]{1,12})")


class Interpreter:
    def __init__(self, rooms: Rooms, parts: Parts) -> None:
        self._rooms = rooms
        self._handlers = {entry.handler: bind(entry.handler, parts) for entry in COMMANDS}
        self._greet = bind(entrance.greet, parts)
        self._take_name = bind(entrance.take_name, parts)
        self._log_in = bind(entrance.log_in_beside_text, parts)
        self._act_at = bind(actions.act_at, parts)

    def greet(self, session: Session) -> None:
        self._greet(session, self._first_prompt)

    def log_in(self, session: Session, name: str, password: str) -> Work:
        return self._log_in(session, name, password)

    def run(self, session: Session, line: str) -> Work:
        word, text = _split(line)
        if not word:
            pager.turn_page(session)
            return None
        if session.pages and word != "weiter":
            session.pages = []
        if word in RESERVED:
            return self._command(BY_WORD[word], session, text)

        call = Call(session, "", text)
        room = call.room
        if isinstance(room, GameRoom) and (verb := verbs_of(room.edition.game).get(word)):
            return actions.use_verb(call, room, verb)
        if entry := BY_WORD.get(word):
            return self._command(entry, session, text)
        if word.startswith("@"):
            return self._addressed(session, word, text)
        if (table := room.running) and (
            answer := actions.answer(call, table, word, session.origin)
        ):
            return answer
        raise self._unknown(call, word)

    def _addressed(self, session: Session, address: str, action: str) -> Work:
        found, (word, text) = _ADDRESS.fullmatch(address), _split(action)
        if found is None or not word:
            raise Refused(
                Code.BAD_ARGUMENT, "Auf '@' folgen Partie, Stand und Zug, etwa '@12:40 ziehe 3'."
            )
        return self._act_at(Call(session, "", text), int(found[1]), int(found[2]), word)

    def _first_prompt(self, session: Session, line: str) -> Work:
        word, text = _split(line)
        entry = BY_WORD.get(word)
        if entry and entry.before_login:
            return self._call(entry, session, text)
        return self._take_name(session, line)

    def _command(self, entry: Command, session: Session, text: str) -> Work:
        if entry.when is When.LOGGED_OUT:
            raise Refused(Code.ALREADY_LOGGED_IN, "Du bist schon angemeldet.")
        return self._call(entry, session, text)

    def _call(self, entry: Command, session: Session, text: str) -> Work:
        call = Call(session, entry.usage, text)
        if text and not entry.arguments:
            raise call.misused("Dieses Kommando nimmt keine Angaben")
        if entry.when is When.IN_GAME_ROOM and not isinstance(call.room, GameRoom):
            raise wrong_room(self._rooms)
        return self._handlers[entry.handler](call)

    def _unknown(self, call: Call, word: str) -> Refused:
        """The word is not repeated: it may be a password that was typed at the wrong moment."""
        room, games = call.room, [edition.game for edition in self._rooms.editions.values()]
        if elsewhere := [game for game in games if word in verbs_of(game)]:
            return wrong_room(self._rooms, elsewhere)
        if isinstance(room, GameRoom):
            games = [room.edition.game]
        forms = [entry.forms for entry in COMMANDS if entry.when is not When.LOGGED_OUT]
        forms += [verb.forms for game in games for verb in game.verbs]
        known = [whole_word(form) for some in forms for form in some if len(form) > 2]
        guess = closest(word[:20], known)
        asked = room.table and room.seat_of(call.player) in room.table.game.turn
        way_out = "'stand' zeigt, was du jetzt tun kannst" if asked else "'kommandos' zeigt alle"
        hint = f". Meintest du '{guess}'?" if guess else f"; {way_out}."
        return Refused(Code.UNKNOWN_COMMAND, f"Dieses Kommando kenne ich nicht{hint}")


def _split(line: str) -> tuple[str, str]:
    line = line.strip()
    if line.startswith(_SIGNS):
        return line[0], line[1:].lstrip()
    word, _, text = line.partition(" ")
    return fold(word), text.lstrip()
