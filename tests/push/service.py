"""A push service on loopback. It checks each signature, and decrypts as the browser would.

Both follow the RFCs step by step, and share no library with the server but the primitives.
"""

import base64
import json
import os
import ssl
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

CURVE = ec.SECP256R1()


def encoded(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def decoded(text):
    return base64.urlsafe_b64decode(text + "==")


def hkdf(salt, secret, info, length):
    return HKDF(hashes.SHA256(), length, salt, info).derive(secret)


def verified(authorization):
    """The key and the claims of a VAPID header (RFC 8292)."""
    scheme, _, rest = authorization.partition(" ")
    fields = dict(part.strip().split("=", 1) for part in rest.split(","))
    header, claims, signature = fields["t"].split(".")
    assert (scheme, json.loads(decoded(header))["alg"]) == ("vapid", "ES256")
    raw = decoded(signature)
    ec.EllipticCurvePublicKey.from_encoded_point(CURVE, decoded(fields["k"])).verify(
        encode_dss_signature(int.from_bytes(raw[:32]), int.from_bytes(raw[32:])),
        f"{header}.{claims}".encode(),
        ec.ECDSA(hashes.SHA256()),
    )
    return fields["k"], json.loads(decoded(claims))


class Device:
    def __init__(self, endpoint):
        self._key, self._auth = ec.generate_private_key(CURVE), os.urandom(16)
        self._point = self._key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        self.form = {
            "endpoint": endpoint,
            "p256dh": encoded(self._point),
            "auth": encoded(self._auth),
        }
        self.pushes = []
        self.attempts = 0
        self.answer = 201, {}
        self.answering = threading.Event()
        self.answering.set()

    def decrypt(self, body):
        """RFC 8291, section 3.4, and the single record of RFC 8188."""
        salt, theirs, sealed = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
        shared = self._key.exchange(
            ec.ECDH(), ec.EllipticCurvePublicKey.from_encoded_point(CURVE, theirs)
        )
        secret = hkdf(self._auth, shared, b"WebPush: info\0" + self._point + theirs, 32)
        key = hkdf(salt, secret, b"Content-Encoding: aes128gcm\0", 16)
        nonce = hkdf(salt, secret, b"Content-Encoding: nonce\0", 12)
        padded = AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0")
        assert padded.endswith(b"\2")
        return json.loads(padded[:-1])

    def take(self):
        pushes, self.pushes = self.pushes, []
        return pushes


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        device = self.server.devices[self.path]
        device.attempts += 1
        key, claims = verified(self.headers["Authorization"])
        assert claims["aud"] == f"https://{self.server.host}"
        assert self.headers["Content-Encoding"] == "aes128gcm"
        device.answering.wait()
        status, headers = device.answer
        if status == 201:
            seen = {"key": key, "claims": claims, "headers": self.headers}
            device.pushes.append(device.decrypt(body) | seen)
        self.send_response(status)
        for header in (*headers.items(), ("Content-Length", "0")):
            self.send_header(*header)
        self.end_headers()

    def log_message(self, *_):
        pass


class PushService(ThreadingHTTPServer):
    def __init__(self, tls):
        super().__init__(("127.0.0.1", 0), Handler)
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        context.load_cert_chain(tls.certificate, tls.key)
        self.socket = context.wrap_socket(self.socket, server_side=True)
        self.host = f"127.0.0.1:{self.server_port}"
        self.settings = {"services": [self.host]}
        self.devices = {}
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def device(self):
        path = f"/push/{len(self.devices)}"
        self.devices[path] = Device(f"https://{self.host}{path}")
        return self.devices[path]

    def close(self):
        for device in self.devices.values():
            device.answering.set()
        self.shutdown()
        self.server_close()
