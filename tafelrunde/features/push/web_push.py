"""The Web Push protocol: sending (RFC 8030), encrypting (RFC 8291) and signing (RFC 8292).

Its libraries are slow to load, so this module is imported at its first use.
"""

import hashlib
import ssl
from base64 import urlsafe_b64encode
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from typing import NamedTuple

import aiohttp
import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid
from yarl import URL

from tafelrunde.features.push.queries import Subscription

PATIENCE_SECONDS = 10
_SIGNATURE_SECONDS = 12 * 3600
_AUTH_BYTES = 16
_CURVE = ec.SECP256R1()


class Push(NamedTuple):
    payload: bytes
    topic: str
    """A push service keeps only the last undelivered push on a topic."""
    seconds_to_live: int
    urgent: bool


class Answer(NamedTuple):
    status: int | None
    """None if the service could not be reached, or did not answer in time."""
    cause: str
    """For the log. It names no endpoint, since whoever knows one can push to it."""
    retry_after: float = 0

    @property
    def is_gone(self) -> bool:
        return self.status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)

    @property
    def is_accepted(self) -> bool:
        return (
            self.status is not None and HTTPStatus.OK <= self.status < HTTPStatus.MULTIPLE_CHOICES
        )


def can_encrypt_for(public_key: bytes, auth: bytes) -> bool:
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(_CURVE, public_key)
    except ValueError:
        return False
    return len(auth) == _AUTH_BYTES


class WebPush:
    def __init__(self, secret: bytes) -> None:
        """This reads the system's certificates, so call it on a thread."""
        key = ec.derive_private_key(int.from_bytes(secret) % (_CURVE.group_order - 1) + 1, _CURVE)
        point = key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.public_key = urlsafe_b64encode(point).decode().rstrip("=")
        self._vapid = Vapid(key, conf={"no-strict": True})  # strict refuses an IPv6 address
        self._tls = ssl.create_default_context()

    async def send(self, to: Subscription, push: Push, now: float) -> Answer:
        url = URL(to.endpoint, encoded=True)
        claims = {"aud": str(url.origin()), "sub": to.site, "exp": int(now) + _SIGNATURE_SECONDS}
        headers = self._vapid.sign(claims) | {
            "Content-Encoding": "aes128gcm",
            "Content-Type": "application/octet-stream",
            "TTL": str(push.seconds_to_live),
            "Urgency": "high" if push.urgent else "normal",
            # Hashed with the device's secret, so that the service cannot tell who plays with whom.
            "Topic": hashlib.blake2s(push.topic.encode(), key=to.auth, digest_size=16).hexdigest(),
        }
        one_time_key = ec.generate_private_key(_CURVE)
        body = http_ece.encrypt(
            push.payload, private_key=one_time_key, dh=to.public_key, auth_secret=to.auth
        )
        try:
            async with (
                aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(PATIENCE_SECONDS)) as http,
                http.post(
                    url, data=body, headers=headers, ssl=self._tls, allow_redirects=False
                ) as got,
            ):
                wait = _seconds(got.headers.get("Retry-After", ""), now)
                return Answer(got.status, f"{url.host} answers {got.status}", wait)
        except (aiohttp.ClientError, TimeoutError) as error:
            return Answer(None, f"{url.host} cannot be reached ({type(error).__name__})")


def _seconds(retry_after: str, now: float) -> float:
    """The wait that a Retry-After header asks for, as a number or as a date."""
    try:
        if retry_after.isdecimal():
            return float(retry_after)
        return parsedate_to_datetime(retry_after).timestamp() - now
    except ValueError:
        return 0
