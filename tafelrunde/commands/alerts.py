"""Choosing which alerts come by push, and which by mail."""

from collections.abc import Sequence

from tafelrunde.commands.registry import Call, command
from tafelrunde.house.sessions.preferences import Preferences
from tafelrunde.output.alert import ALERT_KINDS, AlertKind
from tafelrunde.output.hints import hint

_KINDS: dict[str, tuple[AlertKind, str]] = {
    "zug": ("turn", "Du bist am Zug"),
    "frist": ("deadline", "Deine Zeit läuft bald ab"),
    "forderung": ("challenge", "Jemand fordert dich oder lädt dich ein"),
    "post": ("letter", "Du hast Post"),
    "runde": ("round", "Eine Turnierrunde beginnt"),
    "ende": ("end", "Eine Partie ist zu Ende"),
}
_WAYS = {
    "push": (True, False),
    "mail": (False, True),
    "beides": (True, True),
    "aus": (False, False),
}
_NAMES = {"push": "Push", "mail": "Mail", "beides": "Push und Mail", "aus": "aus"}


@command(
    "benachrichtigung benachrichtigungen",
    f"[anlass|alles] [{'|'.join(_WAYS)}]",
    "Fern",
    "Wählt, wovon du per Push oder Mail erfährst.",
)
async def choose_alerts(call: Call, *, preferences: Preferences) -> None:
    call.account("Für Benachrichtigungen")
    match [word for word in call.words if word != "per"]:
        case [occasion, way] if occasion in (*_KINDS, "alles") and way in _WAYS:
            kinds = ALERT_KINDS if occasion == "alles" else _KINDS[occasion][:1]
            settings, (push, mail) = call.player.settings, _WAYS[way]
            pushed, mailed = _set(settings.pushed, kinds, push), _set(settings.mailed, kinds, mail)
            await preferences.change(call.session, pushed=pushed, mailed=mailed)
        case [_, *_]:
            raise call.misused(f"Nenne einen Anlass ({', '.join(_KINDS)}) und einen Weg")
    settings, names = call.player.settings, {ways: _NAMES[word] for word, ways in _WAYS.items()}
    call.tell(
        "So erfährst du davon, wenn du nicht hinsiehst:",
        *(
            f"  {word:<10} {text}: {names[kind in settings.pushed, kind in settings.mailed]}."
            for word, (kind, text) in _KINDS.items()
        ),
        hint(
            "Das änderst du etwa mit 'benachrichtigung ende mail'. Push schaltest du im Browser "
            "ein ('geraete'), und Mails brauchen deine Adresse ('email')."
        ),
    )


def _set(old: Sequence[AlertKind], kinds: Sequence[str], on: bool) -> tuple[AlertKind, ...]:
    return tuple(kind for kind in ALERT_KINDS if (on if kind in kinds else kind in old))
