"""Reading an SMTP failure: whose fault it is, and what to tell the operator."""

import re
import ssl

from aiosmtplib import SMTPDataError, SMTPRecipientsRefused, SMTPResponseException

from tafelrunde.features.email.transport import Fault, Undelivered

_LONGEST_CAUSE = 200
_STATUS = re.compile(r"[45]\.\d{1,3}\.\d{1,3}\b")
# The enhanced status codes that blame the recipient (RFC 3463, and RFC 7505 for 5.1.10).
_BAD_ADDRESS = re.compile(r"5\.(1\.(1|2|3|4|6|10)|2\.1)")
_BAD_MAILBOX = re.compile(r"[45]\.(1\.(1|2|4)|2\.[012])")
_UNKNOWN_USER = re.compile(
    r"(no such|unknown) (user|recipient|mailbox)|(user|recipient|mailbox) unknown"
    r"|unroute?able address"
)
_STRICT_X509 = (85, 86, 89, 92)
"""OpenSSL's codes for a missing key identifier or key usage, and for lax basic constraints."""
_STRICT_X509_ADVICE = (
    "Python 3.13 and newer need more of a private authority: issue its certificate again with "
    "'keyUsage=critical,keyCertSign', 'basicConstraints=critical,CA:true' and key identifiers"
)


def undelivered(error: Exception, address: str) -> Undelivered:
    """The `Undelivered` for an error of aiosmtplib or of the socket."""
    if isinstance(error, SMTPRecipientsRefused):
        return _refusal(error.recipients[0], address)
    if isinstance(error, SMTPDataError):
        return _refusal(error, address)
    cause = _without(address, str(error)) or type(error).__name__
    for link in (error, error.__cause__):
        if isinstance(link, ssl.SSLCertVerificationError) and link.verify_code in _STRICT_X509:
            cause = f"the certificate is refused ({link.verify_message}). {_STRICT_X509_ADVICE}"
    return Undelivered(cause)


def _refusal(reply: SMTPResponseException, address: str) -> Undelivered:
    status = found[0] if (found := _STATUS.match(reply.message)) else ""
    words = _without(address, reply.message)
    fault = _fault(reply.code, status, words.lower())
    # A reply to the text may quote it, and so a code. One about the recipient may quote a name.
    if fault != "unclear" or isinstance(reply, SMTPDataError):
        words = status
    return Undelivered(f"the mail server refuses it: {reply.code} {words}".rstrip(), fault)


def _fault(code: int, status: str, words: str) -> Fault:
    if "sender" in words:  # many servers check the sender only once they have the recipient
        return "unclear"
    if _BAD_ADDRESS.fullmatch(status) or (not status and _UNKNOWN_USER.search(words)):
        return "address" if code >= 500 else "mailbox"
    return "mailbox" if _BAD_MAILBOX.fullmatch(status) else "unclear"


def _without(address: str, text: str) -> str:
    """A server's words as one short, printable line that names no part of the address."""
    parts = "|".join(map(re.escape, (address, *address.rsplit("@", 1))))
    text = re.sub(rf"(?<![\w.@-])({parts})(?![\w@-]|\.\w)", "...", text, flags=re.IGNORECASE)
    return "".join(filter(str.isprintable, " ".join(text.split())))[:_LONGEST_CAUSE]
