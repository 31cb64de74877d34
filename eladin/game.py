"""Eladin as the server loads it."""

from collections.abc import Collection, Mapping
from pathlib import Path
from types import MappingProxyType
from typing import Any

from eladin.bots import BOTS, SPARRING_BOTS
from eladin.bots.judge import EladinJudge
from eladin.events import EVENT_TYPES
from eladin.races import RACES, pick_race
from eladin.rules import VERSION, EladinRules
from eladin.state import Settings, State
from eladin.text.presenter import VERBS, EladinPresenter
from eladin.text.preview import Details, Landing
from eladin.text.refusals import REFUSAL_CODES
from eladin.track import SEATS
from tafelrunde.game import Bot, Game, Level, Refusal
from tafelrunde.game.yamlfile import convert

ROOM_DETAILS: dict[str, str | tuple[str, str]] = {
    "kamin": "Der Kamin ist so breit, dass ein Zwerg darin quer schlafen könnte.",
    "feuer": "Das Feuer wärmt allen den Rücken, die schon lange auf ihre Sechs warten.",
    "eichentisch tisch": "Wo Verlierer mit der Faust aufschlugen, hat die Eiche kleine Dellen.",
    "brett": (
        "Vierzig blank geriebene Felder führen einmal herum.",
        "'stand' zeigt, wer wo steht.",
    ),
    "haus haeuser haeusern": "In jedem Haus warten vier Figuren darauf, dass eine Sechs fällt.",
    "wuerfel": ("Seine Ecken sind rund gespielt.", "Dass er ehrlich ist, erklärt 'hilfe siegel'."),
    "lederbecher becher": "Das Leder ist dunkel und weich von vielen hoffnungsvollen Händen.",
    "rassen": ("Sechs Völker sind als Figuren geschnitzt.", "; 'hilfe rassen' stellt sie vor."),
}


class Eladin(Game[Settings, State, State]):
    name = "eladin"
    title = "Eladin"
    room_description = (
        "Im Kamin knistert ein Feuer. Auf dem Eichentisch liegt ein abgegriffenes Brett mit vier "
        "Häusern, daneben wartet ein Würfel im Lederbecher. Hier laufen zwei bis vier Rassen um "
        "die Wette."
    )
    room_details = ROOM_DETAILS
    min_players = 2
    max_players = SEATS
    handovers = MappingProxyType({2: 37, 3: 75, 4: 114})
    rules_version = VERSION
    verbs = VERBS
    refusal_codes = REFUSAL_CODES
    roles = RACES
    drawing = Path(__file__).with_name("drawing")

    settings_type = Settings
    state_type = State
    view_type = State
    event_types = EVENT_TYPES
    details_type = Details
    effect_type = Landing

    def settings(self, options: Mapping[str, Any], folder: Path) -> Settings:
        return convert(dict(options), Settings, "settings")

    def rules(self, settings: Settings, version: int) -> EladinRules:
        return EladinRules(settings, version)

    def presenter(self, settings: Settings) -> EladinPresenter:
        return EladinPresenter(settings)

    def bot(self, settings: Settings, level: Level) -> Bot[State]:
        return BOTS[level]

    def judge(self, settings: Settings) -> EladinJudge:
        return EladinJudge()

    def sparring_bots(self, settings: Settings) -> Mapping[str, Bot[State]]:
        return SPARRING_BOTS

    def pick_role(self, wish: str, taken: Collection[str]) -> str | Refusal:
        return pick_race(wish, taken)

    def seating(self, players: int) -> tuple[int, ...]:
        # Neighbouring seats would favour one of two players.
        return (0, 2) if players == 2 else tuple(range(players))
