"""The manifest by which a browser installs the page. Its addresses count from its own."""

import msgspec
from aiohttp import web

_ICONS = [
    {
        "src": f"page/icons/{size}.png",
        "sizes": f"{size}x{size}",
        "type": "image/png",
        "purpose": use,
    }
    for size in (192, 512)
    for use in ("any", "maskable")
]


def manifest(server_name: str) -> web.Response:
    data = {
        "name": server_name,
        "description": "Brettspiele mit Freunden oder gegen Bots",
        "lang": "de",
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "theme_color": "#2e1c0e",
        "background_color": "#2e1c0e",
        "icons": _ICONS,
    }
    return web.Response(body=msgspec.json.encode(data), content_type="application/manifest+json")
