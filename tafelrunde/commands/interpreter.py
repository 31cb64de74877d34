"""From a typed line to the command, game verb or answer that it means.

The first of these that fits decides:

1. a reserved word, or a verb of the room's game, exactly as it is spelled
2. an answer that the game would play, unless the word is a command that is never a move
3. an alias, another command, or any verb or command in another form ('wuerfle', 'z1')
4. any other answer to the game, which then says what is wrong with it
5. the name of a room
6. a command whose word comes last ('eladin spielen')

Before that, a verb of showing or reading is taken from a line that names something to show.
"""

import re
from collections.abc import Callable
from functools import partial

from tafelrunde.commands import actions, entrance, pager, places, rephrasing
from tafelrunde.commands.fillers import is_name, possible_name, tidied
from tafelrunde.commands.grammar import bare, readings
from tafelrunde.commands.registry import (
    BY_WORD,
    COMMANDS,
    GROUPS,
    SUBCOMMANDS,
    Call,
    Command,
    When,
    command_for,
    subcommand_for,
    verb_for,
    verbs_of,
    whole_word,
    wrong_room,
)
from tafelrunde.commands.reserved import RESERVED
from tafelrunde.game import closest, fold
from tafelrunde.house.people.authenticator import Authenticator
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.rooms.room import GameRoom
from tafelrunde.house.rooms.rooms import Rooms
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.house.runtime.wiring import Parts, bind
from tafelrunde.house.sessions.session import Identify, Session, Work
from tafelrunde.house.sessions.turns import Turns
from tafelrunde.output.hints import hint, hinted

_SIGNS = ("'", ":")
"""Commands that need no blank before their text."""
_ADDRESS = re.compile(r"@([0-9]{1,12}):([0-9]{1,12})")
_QUIET = "@still"
_GREETINGS = frozenset(("hallo", "hi", "moin", "servus", "guten", "tschuess"))


class Interpreter:
    def __init__(self, rooms: Rooms, parts: Parts) -> None:
        self._rooms = rooms
        handlers = [entry.handler for entry in COMMANDS] + [each.handler for each in SUBCOMMANDS]
        self._handlers = {handler: bind(handler, parts) for handler in handlers}
        self._turns = parts.of(Turns)
        self._is_name = bind(is_name, parts)
        self._greet = bind(entrance.greet, parts)
        self._let_in = bind(entrance.let_in, parts)
        self._take_name = bind(entrance.take_name, parts)
        self._log_in = bind(entrance.log_in_by_gmcp, parts)
        self._act_at = bind(actions.act_at, parts)
        self._walk_by_name = bind(places.walk_by_name, parts)
        self._expand = bind(_expand_alias, parts)
        self._name_or_command = bind(_name_or_command, parts)

    def greet(self, session: Session) -> None:
        self._greet(session, self._first_prompt)

    def let_in(self, session: Session, identify: Identify) -> None:
        session.run_unasked(partial(self._let_in, session, identify, self.greet))

    def log_in(self, session: Session, name: str, password: str) -> Work:
        return self._log_in(session, name, password)

    def run(self, session: Session, line: str) -> Work:
        word, text = _split(line)
        if not word:
            pager.turn_page(session)
            return None
        if word == _QUIET and session.screen.wants_data:
            session.held_back = []
            word, text = _split(text)
            if not word:
                return None
        elif word == "!" and not text:
            return self._repeat(session)
        else:
            session.last_line = line
        call = Call(session, "", text, word)
        if call.player.settings.aliases:
            call = self._expand(call)
        ends_paging = session.pages and session.held_back is None
        if ends_paging and command_for(bare(call.word)) is not BY_WORD["weiter"]:
            session.pages = []

        if rephrasing.may_ask_to_show(call) and (plain := self._to_show(call)):
            call = _call_of(session, plain)
        return self._dispatch(call)

    def _to_show(self, call: Call) -> str | None:
        room = call.room
        verb = verbs_of(room.edition.game).get(call.word) if isinstance(room, GameRoom) else None
        if (verb and verb.acts) or not (plain := rephrasing.to_show(call)):
            return None
        return None if actions.game_claims(call) else plain

    def _dispatch(self, call: Call) -> Work:
        if call.word in RESERVED:
            return self._command(BY_WORD[call.word], call)
        session, room = call.session, call.room
        if session.instead_of_moves and self._is_stray_move(call):
            raise Refused(Code.NO_GAME, session.instead_of_moves)
        if isinstance(room, GameRoom) and (verb := verbs_of(room.edition.game).get(call.word)):
            return actions.use_verb(call, room, verb)
        if call.word.startswith("@"):
            return self._addressed(call)
        if (meant := self._meant(call)) and not actions.game_claims(call):
            return meant()
        whole_line = f"{call.word} {call.text}"
        if work := actions.answer(call, whole_line) or self._walk_by_name(call, whole_line):
            return work
        if (turned := rephrasing.verb_first(call)) and (
            meant := self._meant(_call_of(session, turned))
        ):
            return meant()
        session.last_line = ""  # it may be a password that was typed at the wrong moment
        raise self._unknown(call)

    def _is_stray_move(self, call: Call) -> bool:
        """Whether someone without a running game has typed a move, or the number of a choice."""
        if call.room.running and call.room.seat_of(call.player) is not None:
            return False
        verbs = (verbs_of(each.game).get(call.word) for each in self._rooms.editions.values())
        return call.word.isdigit() or any(verb and verb.acts for verb in verbs)

    def _repeat(self, session: Session) -> Work:
        if not session.last_line:
            raise Refused(Code.UNKNOWN_COMMAND, "Es gibt gerade kein Kommando zum Wiederholen.")
        return self.run(session, session.last_line)

    def _meant(self, call: Call) -> Callable[[], Work] | None:
        """The verb or command that the line names in any form. The room's game is asked first."""
        room = call.room
        for word, text in readings(call.word, call.text):
            reading = Call(call.session, "", text, word)
            if word in RESERVED:
                entry = BY_WORD[word]
            elif isinstance(room, GameRoom) and (verb := verb_for(room.edition.game, word)):
                return partial(actions.use_verb, reading, room, verb)
            elif found := command_for(word):
                entry = found
            else:
                continue
            if len(word) > 1 or word == bare(call.word):  # 'b5' is a field, and no look at a 5
                return partial(self._command, entry, reading)
        return None

    def _addressed(self, call: Call) -> Work:
        found, (word, text) = _ADDRESS.fullmatch(call.word), _split(call.text)
        if found is None or not word:
            raise Refused(
                Code.BAD_ARGUMENT,
                hint("Auf '@'", "Auf das @")
                + hinted(" folgen Partie, Stand und Zug.", ", etwa '@12:40 ziehe 3'."),
            )
        return self._act_at(Call(call.session, "", text, word), int(found[1]), int(found[2]))

    def _first_prompt(self, session: Session, line: str) -> Work:
        word, text = _split(line)
        call = Call(session, "", text, word)
        if (known := BY_WORD.get(bare(word))) and (handler := subcommand_for(known, call)):
            return self._handlers[handler](call)
        as_name = partial(self._take_name, session, line)
        if word.isalnum() and not text:
            entry = BY_WORD.get(word)
            if entry is None or not entry.before_login:
                return as_name()
            as_command = partial(self._call, entry, Call(session, "", "", word))
            if word in RESERVED:
                return as_command()
            return self._name_or_command(line, as_name, as_command)
        for form, rest in ((word, text), *readings(word, text)):
            if (entry := command_for(form)) and entry.before_login:
                return self._call(entry, Call(session, "", rest, form))
        return as_name()

    def _command(self, entry: Command, call: Call) -> Work:
        if entry.secret:
            call.session.last_line = ""
        if entry.when is When.LOGGED_OUT:
            raise Refused(Code.ALREADY_LOGGED_IN, "Du bist schon angemeldet.")
        session, player = call.session, call.player
        player.address_group = session.address_group
        return self._turns.run(session, player, partial(self._call, entry, call))

    def _call(self, entry: Command, typed: Call) -> Work:
        call = Call(typed.session, entry.usage, typed.text, typed.word)
        if entry.free_text or not call.text:
            return self._run(entry, call)
        if word := possible_name(call, entry):
            return self._run_with_name(entry, call, word)
        return self._run(entry, tidied(call, entry.fillers))

    async def _run_with_name(self, entry: Command, call: Call, word: str) -> None:
        fillers = () if await self._is_name(word, entry.names) else entry.fillers
        if work := self._run(entry, tidied(call, fillers)):
            await work

    def _run(self, entry: Command, call: Call) -> Work:
        if call.text and not entry.arguments:
            raise call.misused("Dieses Kommando nimmt keine Angaben")
        if entry.when is When.IN_GAME_ROOM and not isinstance(call.room, GameRoom):
            raise wrong_room(self._rooms)
        return self._handlers[subcommand_for(entry, call) or entry.handler](call)

    def _unknown(self, call: Call) -> Refused:
        """The refusal of an unknown word. It is not repeated, since it may be a stray password."""
        room, games = call.room, [edition.game for edition in self._rooms.editions.values()]
        words = [word for word, _ in readings(call.word, call.text)]
        elsewhere = [game for game in games if any(verb_for(game, word) for word in words)]
        if elsewhere and room.seat_of(call.player) is None:
            return wrong_room(self._rooms, elsewhere)
        asked = room.table and room.seat_of(call.player) in room.table.game.turn
        way_out = "'stand' zeigt, was du jetzt tun kannst" if asked else "'kommandos' zeigt alle"
        if elsewhere:
            return Refused(
                Code.WRONG_ROOM, hinted("Das gibt es in diesem Spiel nicht.", f"; {way_out}.")
            )
        if isinstance(room, GameRoom):
            games = [room.edition.game]
        likely = (entry for entry in COMMANDS if entry.group in GROUPS or not asked)
        forms = [entry.forms for entry in likely if entry.when is not When.LOGGED_OUT]
        forms += [verb.forms for game in games for verb in game.verbs]
        known = [whole_word(form) for some in forms for form in some if len(form) > 2]
        greets = bare(call.word) in _GREETINGS
        guess = None if greets else closest(call.word[:20], known)
        way = f"Meintest du '{guess}'?" if guess else f"; {way_out}."
        if not guess and (greets or (call.text and len(room.present) > 1)):
            way += " Zu den anderen sprichst du mit 'sage <text>'."
        return Refused(Code.UNKNOWN_COMMAND, hinted("Dieses Kommando kenne ich nicht.", way))


def _split(line: str) -> tuple[str, str]:
    line = line.strip()
    if line.startswith(_SIGNS):
        return line[0], line[1:].lstrip()
    word, _, text = line.partition(" ")
    return fold(word), text.lstrip()


def _call_of(session: Session, line: str) -> Call:
    word, text = _split(line)
    return Call(session, "", text, word)


def _expand_alias(call: Call, *, config: LiveConfig) -> Call:
    """The call that an alias stands for. A command or verb that came later than the alias wins."""
    room, line = call.room, dict(call.player.settings.aliases).get(call.word)
    if line is None or call.word in BY_WORD:
        return call
    if isinstance(room, GameRoom) and call.word in verbs_of(room.edition.game):
        return call
    if actions.game_claims(call):
        return call
    line, limit = f"{line} {call.text}".rstrip(), config.current.limits.line_length
    if 0 < limit < len(line):
        raise Refused(Code.LINE_TOO_LONG, f"Ausgeschrieben hat die Zeile über {limit} Zeichen.")
    return _call_of(call.session, line)


async def _name_or_command(
    word: str, as_name: Callable[[], Work], as_command: Callable[[], Work], *, auth: Authenticator
) -> None:
    """Run a word as a command, unless an older account has that name and so keeps its way in."""
    if work := as_name() if await auth.account(word) else as_command():
        await work
