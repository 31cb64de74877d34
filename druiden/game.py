"""The game as the server loads it."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import Any

from msgspec import Struct

from druiden import bots
from druiden.bots.measures import measures
from druiden.rules.components import MAX_PLAYERS, Components, Settings
from druiden.rules.engine import RULES_VERSION, DruidRules
from druiden.rules.events import EVENT_TYPES
from druiden.rules.state import Outcome, State, View
from druiden.text.details import Details
from druiden.text.presenter import DruidPresenter
from druiden.text.preview import Taps
from druiden.text.refusals import REFUSAL_CODES
from druiden.text.verbs import VERBS
from tafelrunde.game import Bot, Event, Game, Judge, Level
from tafelrunde.game.yamlfile import convert, load_yaml

COMPONENTS_FILE = Path(__file__).with_name("components.yaml")
ROOM_DETAILS: dict[str, str | tuple[str, str]] = {
    "ringe": "Sechs Speichen verbinden die Ringe: den inneren a, den mittleren b, den äußeren c.",
    "steine moos": ("Unter dem Moos sind Zeichen eingeritzt.", "; 'hilfe felder' deutet sie."),
    "platz entscheidung": "Wer ihn betritt, bleibt dort, bis über Merlins Erbe abgestimmt ist.",
    "misteln": "Die Misteln hängen so hoch, dass nur eine Sichel sie erreicht.",
    "kraut kraeuter": (
        "Sie duften bitter.",
        "Welche einen Trank ergeben, steht in 'hilfe pflanzen'.",
    ),
    "nebel": "Der Nebel zieht gegen den Wind, und manchmal hat er ein Gesicht.",
    "geist geister": (
        "Sie halten sich am Rand deines Blicks.",
        "'geister' nennt sie und ihre Kräfte.",
    ),
}


class RoomSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """A room's `settings` as config.yaml gives them, before the components file is read."""

    components: str | None = None


class MerlinsErben(Game[Settings, State, View]):
    name = "druiden"
    title = "Merlins Erben"
    room_description = (
        "Drei Ringe aus moosigen Steinen umschließen den Platz der Entscheidung. Zwischen ihnen "
        "wachsen Misteln und Kräuter, und im Nebel warten Geister darauf, dass jemand sie ruft."
    )
    room_details = ROOM_DETAILS
    min_players = 2
    max_players = MAX_PLAYERS
    handovers = MappingProxyType({2: 30, 3: 37, 4: 46, 5: 49})
    rules_version = RULES_VERSION
    verbs = VERBS
    refusal_codes = REFUSAL_CODES
    drawing = Path(__file__).with_name("drawing")

    settings_type = Settings
    state_type = State
    view_type = View
    result_type = Outcome
    event_types = EVENT_TYPES
    details_type = Details
    effect_type = Taps

    def settings(self, options: Mapping[str, Any], folder: Path) -> Settings:
        named = convert(dict(options), RoomSettings, "settings").components
        return Settings(load_yaml(COMPONENTS_FILE if named is None else folder / named, Components))

    def rules(self, settings: Settings, version: int) -> DruidRules:
        return DruidRules(settings.components, version)

    def presenter(self, settings: Settings) -> DruidPresenter:
        return DruidPresenter(settings.components)

    def bot(self, settings: Settings, level: Level) -> Bot[View]:
        return bots.make_bot(settings, level)

    def judge(self, settings: Settings) -> Judge[State, View]:
        return bots.make_judge(settings)

    def sparring_bots(self, settings: Settings) -> Mapping[str, Bot[View]]:
        return bots.sparring_bots(settings)

    def measures(self, settings: Settings, events: Sequence[Event]) -> Mapping[str, int]:
        return measures(settings.components, events)
