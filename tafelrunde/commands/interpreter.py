"""From a typed line to the command, game verb or answer that it means."""

from tafelrunde.commands import entrance, pager, playing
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
from tafelrunde.game import closest, fold
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.sessions.session import Session, Work

_SIGNS = ("'", ":")
"""Commands that need no blank before their text."""


class Interpreter:
    def greet(self, session: Session) -> None:
        entrance.greet(session, self._first_prompt)

    def log_in(self, session: Session, name: str, password: str) -> Work:
        return entrance.log_in_beside_text(session, name, password)

    def run(self, session: Session, line: str) -> Work:
        word, text = _split(line)
        if not word:
            pager.turn_page(session)
            return None
        if session.pages and word != "weiter":
            session.pages = []
        if entry := BY_WORD.get(word):
            if entry.when is When.LOGGED_OUT:
                raise Refused(Code.ALREADY_LOGGED_IN, "Du bist schon angemeldet.")
            return _call(entry, session, text)

        call = Call(session, "", text)
        if table := call.room.table:
            if verb := verbs_of(table.edition.game).get(word):
                return playing.use_verb(call, table, verb)
            if answer := playing.answer(call.player, table, [word, *call.words]):
                return answer
        raise _unknown(call, word)

    def _first_prompt(self, session: Session, line: str) -> Work:
        word, text = _split(line)
        entry = BY_WORD.get(word)
        if entry and entry.when is not When.LOGGED_IN:
            return _call(entry, session, text)
        return entrance.take_name(session, line)


def _split(line: str) -> tuple[str, str]:
    line = line.strip()
    if line.startswith(_SIGNS):
        return line[0], line[1:].lstrip()
    word, _, text = line.partition(" ")
    return fold(word), text.lstrip()


def _call(entry: Command, session: Session, text: str) -> Work:
    call = Call(session, entry.usage, text)
    if text and not entry.arguments:
        raise call.misused("Dieses Kommando nimmt keine Angaben")
    return entry.handler(call)


def _unknown(call: Call, word: str) -> Refused:
    """The word is not repeated: it may be a password that was typed at the wrong moment."""
    games = [edition.game for edition in call.house.rooms.editions.values()]
    if elsewhere := [game for game in games if word in verbs_of(game)]:
        return wrong_room(call.house, elsewhere)
    forms = [entry.forms for entry in COMMANDS if entry.when is not When.LOGGED_OUT]
    table = call.room.table
    forms += [
        verb.forms for game in ([table.edition.game] if table else games) for verb in game.verbs
    ]
    known = [whole_word(form) for some in forms for form in some if len(form) > 2]
    guess = closest(word[:20], known)
    asked = table and table.running and table.seat_of(call.player) in table.running.turn
    way_out = "'stand' zeigt, was du jetzt tun kannst" if asked else "'kommandos' zeigt alle"
    hint = f". Meintest du '{guess}'?" if guess else f"; {way_out}."
    return Refused(Code.UNKNOWN_COMMAND, f"Dieses Kommando kenne ich nicht{hint}")
