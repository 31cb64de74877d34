"""Handing a mail to the operator's SMTP server. Imported only when one is configured."""

import ssl
from contextlib import suppress
from email.message import EmailMessage
from email.utils import formatdate, make_msgid
from pathlib import Path

from aiosmtplib import SMTP, SMTPException

from tafelrunde.config.schema import Mail
from tafelrunde.config.sender import parse_sender
from tafelrunde.features.email.smtp_errors import undelivered
from tafelrunde.features.email.transport import MailText, Undelivered
from tafelrunde.game.textfile import BadFile, read_text

IMPLICIT_TLS_PORT = 465
_TIMEOUT_SECONDS = 60
_QUIT_SECONDS = 0.3
"""Less than a stop waits, so that a mail that is taken is also noted as sent."""


class Relay:
    """Sends mail through the SMTP server. Make it in a thread, since that reads files."""

    def __init__(self, settings: Mail) -> None:
        self._settings = settings
        self._sender = parse_sender(settings.sender or "")
        self._password = _password(settings.password_file) if settings.password_file else None
        self._implicit = settings.port == IMPLICIT_TLS_PORT
        if self._password or self._implicit:
            self._tls = ssl.create_default_context()
        else:
            # Where plain text would do, any encryption will. Local relays sign their own.
            self._tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
            self._tls.check_hostname = False
            self._tls.verify_mode = ssl.CERT_NONE

    async def send(self, address: str, mail_text: MailText) -> None:
        settings = self._settings
        # No `async with`, which on cancellation waits for the answer to QUIT and so delays a stop.
        client = SMTP(
            hostname=settings.host,
            port=settings.port,
            username=settings.user,
            password=self._password,
            use_tls=self._implicit,
            start_tls=not self._implicit and (True if self._password else None),
            tls_context=self._tls,
            timeout=_TIMEOUT_SECONDS,
        )
        message = self._message(address, mail_text)
        try:
            await client.connect()
            await client.send_message(message, sender=self._sender.addr_spec, recipients=[address])
        except (SMTPException, OSError) as error:
            raise undelivered(error, address) from None
        else:
            with suppress(SMTPException, OSError):  # the mail is taken, whatever happens now
                await client.quit(timeout=_QUIT_SECONDS)
        finally:
            client.close()

    def _message(self, address: str, mail_text: MailText) -> EmailMessage:
        message = EmailMessage()
        message["From"] = self._sender
        message["To"] = address
        message["Subject"] = mail_text.subject
        message["Date"] = formatdate(localtime=True)
        message["Message-ID"] = make_msgid(domain=self._sender.domain)
        message["Auto-Submitted"] = "auto-generated"  # RFC 3834: no out-of-office replies
        message.set_content(mail_text.text, cte="quoted-printable")
        return message


def _password(file: str) -> str:
    try:
        password = read_text(Path(file)).strip("\r\n")
    except BadFile as error:
        raise Undelivered(f"mail.password_file {error}") from None
    if len(password.splitlines()) != 1:
        raise Undelivered(f"mail.password_file {file} must hold the password as its only line")
    return password
