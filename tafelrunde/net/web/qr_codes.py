"""A link as a QR code. It comes in a form, since a URL's query would put a room's key in logs."""

import asyncio

from aiohttp import web

from tafelrunde.house.refusals import Code, Refused
from tafelrunde.net.web.forms import fields_of
from tafelrunde.net.web.replies import as_json

LONGEST_LINK = 300


async def answer(request: web.BaseRequest) -> web.Response:
    link = (await fields_of(request)).get("link", "").encode()
    if not 0 < len(link) <= LONGEST_LINK:
        raise Refused(Code.BAD_ARGUMENT, f"Ein Link hat 1 bis {LONGEST_LINK} Zeichen.")
    return as_json({"image": await asyncio.to_thread(_data_url, link)})


def _data_url(link: bytes) -> str:
    import segno  # loaded on first use, to keep the start quick

    return segno.make_qr(link).svg_data_uri(border=4, light="#fff", omitsize=True)
