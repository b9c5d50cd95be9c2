"""Checks that PUBLIC_URL leads to the touch board."""

import aiohttp

from bot.doctor.report import Doubt, Fault
from bot.web.routes import HEADERS

PATIENCE = 10
_POLICY = "Content-Security-Policy"


async def check_touch_board(public_url: str, port: int) -> str:
    """Fetches the page as a player would, and then posts to it with no key, which must be refused."""
    route = f"Have your host or proxy send {public_url} to port {port} of the bot."
    try:
        async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(PATIENCE)) as session:
            async with session.get(public_url, allow_redirects=False) as page:
                status, policy = page.status, page.headers.getall(_POLICY, [])
            if status in (502, 503, 504):
                raise Doubt(f"{public_url} answers {status}. Start the bot if it is not running. {route}")
            if status != 200 or HEADERS[_POLICY] not in policy:
                raise Fault(f"{public_url} answers {status}, but not with this bot's page. {route}")
            async with session.post(f"{public_url}/api/look", json={}, allow_redirects=False) as move:
                if move.status != 401:
                    raise Fault(f"The page loads, but a move gets {move.status}. Let POST /api/ through too.")
    except aiohttp.ClientSSLError as error:
        raise Fault(f"Browsers will refuse the certificate of {public_url}: {error}") from None
    except (aiohttp.ClientError, TimeoutError):
        raise Doubt(f"Nothing answers at {public_url}. Start the bot if it is not running. {route}") from None
    return f"{public_url} serves the page, and refuses a move that has no key."
