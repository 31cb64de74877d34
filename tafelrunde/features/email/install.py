"""What mails add to the server."""

from tafelrunde.config.schema import Mail
from tafelrunde.features.email import commands, queries  # noqa: F401 - registers the commands
from tafelrunde.features.email.composer import MailComposer
from tafelrunde.features.email.reminders import MailReminders
from tafelrunde.features.email.sender import MailSender
from tafelrunde.features.email.service import MailCodes
from tafelrunde.features.email.transport import Transport
from tafelrunde.house.runtime.wiring import Parts
from tafelrunde.house.sessions.hooks import Hooks


def install(parts: Parts, hooks: Hooks) -> None:
    parts.add(MailComposer)
    sender = parts.add(MailSender, new_transport=_relay)
    mail_codes, reminders = parts.add(MailCodes), parts.add(MailReminders)
    for hook in (hooks.start, hooks.reload):
        hook += sender.configure, reminders.configure
    hooks.stop.append(reminders.close)
    hooks.status.append(sender.status)
    hooks.greeting.append(mail_codes.greeting)
    hooks.export.append(queries.export)
    hooks.delete.append(queries.delete)
    hooks.revoke_access.append(queries.delete)
    hooks.new_password.append(queries.end_codes)
    hooks.key_added.append(mail_codes.tell_of_key)
    hooks.ways_in.append(mail_codes.ways_in)


def _relay(settings: Mail) -> Transport:
    from tafelrunde.features.email.smtp import Relay  # a server without mail need not load it

    return Relay(settings)
