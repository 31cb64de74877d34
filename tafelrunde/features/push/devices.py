"""Adding, listing and removing the devices that get pushes."""

from base64 import urlsafe_b64decode
from dataclasses import dataclass

from tafelrunde.commands.listings import show_list
from tafelrunde.commands.registry import Call, command
from tafelrunde.features.push import queries
from tafelrunde.features.push.endpoints import service_of
from tafelrunde.features.push.messages import CharDevices
from tafelrunde.features.push.queries import MOST_DEVICES, Subscription
from tafelrunde.features.push.sender import PushSender
from tafelrunde.game import number
from tafelrunde.game.style import printable
from tafelrunde.house.people.directory import Directory
from tafelrunde.house.people.player import Player
from tafelrunde.house.refusals import Code, Refused
from tafelrunde.house.runtime.clock import Clock
from tafelrunde.house.runtime.config import LiveConfig
from tafelrunde.house.sessions.alerts import Alerts
from tafelrunde.house.sessions.following import Following
from tafelrunde.house.sessions.hooks import Form
from tafelrunde.house.sessions.session import Session
from tafelrunde.output.hints import hint
from tafelrunde.output.message import Speech
from tafelrunde.output.times import moment
from tafelrunde.store.database import Database

_LONGEST_NAME = 40
_NO_PUSH = "Dieser Server verschickt keine Push-Nachrichten."


@dataclass(eq=False)
class Devices:
    _config: LiveConfig
    _database: Database
    _clock: Clock
    _directory: Directory
    _alerts: Alerts
    _following: Following
    _sender: PushSender

    def __post_init__(self) -> None:
        self._followed = self._following.add(self._list)

    async def of(self, account: int) -> CharDevices:
        devices = await self._database.read(queries.devices, account, self._clock.unix_time())
        return CharDevices(bool(self._config.current.push.services), [d.listed() for d in devices])

    async def take_form(self, form: Form) -> dict[str, object]:
        """Answer `POST /push` with the server's key, and add the device that the form may name."""
        player = await self._directory.find(form.token.name)
        if not (player and player.account and player.account == form.token.account):
            raise Refused(Code.ACCOUNT_NEEDED, "Für Push-Nachrichten brauchst du ein Konto.")
        if not self._config.current.push.services:
            raise Refused(Code.NOT_ALLOWED, _NO_PUSH)
        key = (await self._sender.web_push()).public_key
        return {"key": key, "device": await self._add(player, form) if form.fields else None}

    async def remove(self, player: Player, account: int, device: int) -> None:
        if not await self._database.write(queries.remove, account, device):
            raise Refused(Code.BAD_ARGUMENT, "Ein Gerät mit dieser Nummer hast du nicht.")
        self._followed.changed([player.identity])

    async def _add(self, player: Player, form: Form) -> int:
        new, known = self._subscription(form), await self._alerts.of(player)
        name = " ".join(printable(form.fields.get("name", "")).split())[:_LONGEST_NAME]
        now = self._clock.unix_time()
        device = await self._database.write(queries.add, form.token, new, name, now, known)
        if device is None:
            raise Refused(
                Code.LIMIT_REACHED, f"Du hast schon {MOST_DEVICES} Geräte; entferne erst eines."
            )
        self._alerts.subscribe([player.entrant()])
        self._followed.changed([player.identity])
        return device

    def _subscription(self, form: Form) -> Subscription:
        from tafelrunde.features.push.web_push import can_encrypt_for

        endpoint = form.fields.get("endpoint", "")
        if not service_of(endpoint, self._config.current.push.services):
            raise Refused(
                Code.NOT_ALLOWED, "An den Push-Dienst dieses Browsers darf der Server nicht senden."
            )
        try:
            key, auth = (
                urlsafe_b64decode(form.fields.get(k, "") + "==") for k in ("p256dh", "auth")
            )
        except ValueError:
            key = auth = b""
        if not can_encrypt_for(key, auth):
            raise Refused(Code.BAD_ARGUMENT, "Die Schlüssel dieses Geräts sind ungültig.")
        host = f"[{form.host}]" if ":" in form.host else form.host
        return Subscription(endpoint, key, auth, f"https://{host}")

    async def _list(self, session: Session, player: Player) -> CharDevices | None:
        return await self.of(player.account) if player.account else None


@command("geraete", "[weg <nr>]", "Fern", "Zeigt oder entfernt die Geräte, die Push bekommen.")
async def manage_devices(call: Call, *, devices: Devices) -> None:
    account = call.account("Für Push-Nachrichten")
    match call.words:
        case ["weg", word] if device := number(word):
            await devices.remove(call.player, account, device)
        case [_, *_]:
            raise call.misused("Diese Angabe passt nicht")
    own = await devices.of(account)
    text: list[str] = [
        Speech(f"  Gerät {d.number}: {d.name}, seit {moment(d.added, call.timezone)}")
        for d in own.devices
    ]
    if text:
        text = [
            "Diese Geräte bekommen Push-Nachrichten:",
            *text,
            hint("'geraete weg <nr>' entfernt eines."),
        ]
    way = "Kein Gerät bekommt Push-Nachrichten. Du schaltest sie im Browser ein, unter Konto."
    show_list(call, text or [way if own.available else _NO_PUSH], own)
