"""The words that mean a server command in every room, whatever its game calls its verbs.

Games were written around these, so the list is closed. Any other word of the server's gives way
to a game's verb in that game's room, and a new command never takes a word from a game.
"""

from tafelrunde.commands.registry import BY_WORD, spellings

_FORMS = """
    ' : ? ausgabe aussteig[en] automatik best[enliste] bot breite einladen einstellung[en] emote
    ende eroeffne erstelle erwider[e] gast geh[e] grafik halle hilfe ignorier[e] kommandos
    kurzr[egeln] l lade list[e] misch[e] mit[spielen] mod[us] partie partien passwort privat raeume
    red[e] regeln revanche ruf[e] sag[e] schau[e] stand start[en] statistik teil[e] tip[p] verbinde
    verlauf vor weiter wer zeichensatz zurueck
"""
RESERVED = frozenset(spellings(_FORMS.split()))

_WORDS_IN_PLACE_OF_A_NAME = ("laufend", "weg")


def is_kept_from_names(word: str) -> bool:
    """Whether no new account or guest may take this word. Accounts that have it keep it.

    A reserved word was a possible name from the start and stays one, unless the first prompt
    takes it as a command.
    """
    if entry := BY_WORD.get(word):
        return entry.before_login or word not in RESERVED
    return word in _WORDS_IN_PLACE_OF_A_NAME
