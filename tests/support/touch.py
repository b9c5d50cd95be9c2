"""The touch board as tests use it: its link, its routes over HTTP, and its page in Chromium."""

import socket
from contextlib import asynccontextmanager

import aiohttp
from playwright.async_api import async_playwright, expect

from rules import Draw
from tests.support.browser import CHROMIUM, PATIENCE, QUIET, SCREEN

MOST_WAYS = 8


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def link_on(message):
    (url,) = [button.url for button in message.buttons if button.url]
    return url


class Tab:
    """Sends what a page would, and keeps the latest screen."""

    def __init__(self, http, link, name="tab"):
        self.http, self.name, self.screen = http, name, None
        self.origin, _, fragment = link.partition("/#")
        game, self.key = fragment.split("/")
        self.game = int(game)

    async def post(self, route, **fields):
        """Gives the status and the answer."""
        body, headers = (
            {"game": self.game, "tab": self.name, **fields},
            {"Authorization": f"Bearer {self.key}"},
        )
        async with self.http.post(f"{self.origin}/api/{route}", json=body, headers=headers) as response:
            return response.status, await response.json()

    async def ask(self, route, **fields):
        status, answer = await self.post(route, **fields)
        assert status == 200, answer
        return answer

    async def look(self, **fields):
        self.screen = await self.ask("look", **fields)
        return self.screen

    async def act(self, action, **fields):
        stamp = {name: self.screen[name] for name in ("round", "revision")}
        self.screen = await self.ask("act", action=action, **stamp | fields)
        return self.screen

    @property
    def tiles(self):
        return {space: tile for space, (tile, *_) in self.screen["board"]["tiles"].items()}

    def next_move(self, source):
        """Notation for a move that brings the turn nearer its end, or None once it may end."""
        if self.screen["mayEnd"]:
            return None
        if owed := [choice for choice in self.screen["choices"] if not choice["title"]]:
            return source.choice(owed[0]["options"])["move"]
        pieces = [piece for piece in self.screen["pieces"] if piece["fits"] and piece["group"] != "special"]
        space, ways = source.choice(sorted(pieces[0]["fits"].items()))
        return f"{space} {ways[0]}"


def http_client():
    return aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))


@asynccontextmanager
async def chromium():
    async with async_playwright() as playwright:
        expect.set_options(timeout=PATIENCE)
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        yield browser
        await browser.close()


class TouchPage:
    """The page on a phone. It taps where things are, and never scrolls."""

    def __init__(self, page):
        self.page, self.touches, self.errors = page, 0, []
        self.status = page.locator("#status")
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda said: "Content Security" in said.text and self.errors.append(said.text))

    @classmethod
    async def open(cls, browser, link, *, viewport=SCREEN, touch=True, scale=1):
        phone = cls(await browser.new_page(viewport=viewport, has_touch=touch, device_scale_factor=scale))
        await phone.page.goto(link)
        await phone.page.locator("#game:visible, #cover p:not(:empty)").wait_for()
        return phone

    def space(self, name):
        return self.page.locator(f'#board [data-space="{name}"]')

    def piece(self, face):
        return self.page.locator(f'#tray .piece[data-face="{face}"]:not(.spent)').first

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    async def middle(self, target):
        box = await target.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    async def touch(self, target):
        self.touches += 1
        target = self.button(target) if isinstance(target, str) else target
        await expect(target).to_be_enabled()
        await self.page.touchscreen.tap(*await self.middle(target))

    async def tap(self, *targets):
        """Touches each, and waits until all is saved."""
        for target in targets:
            await self.touch(target)
        await self.saved()

    async def saved(self):
        await self.page.locator('#saving[data-state="saved"]').wait_for()

    async def drag(self, source, target):
        session = await self.page.context.new_cdp_session(self.page)
        (x, y), (to_x, to_y) = await self.middle(source), await self.middle(target)
        for kind, share in (("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)):
            point = {"x": x + (to_x - x) * share, "y": y + (to_y - y) * share}
            await session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        await session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        await self.saved()

    async def play(self, move):
        """Makes a move. Gives the touches that it took, besides those that turned its tile."""
        before = self.touches
        if not isinstance(move, Draw):
            option = self.page.locator(f'[data-move="{move}"]:visible')
            if not await option.count():
                await self.touch(self.page.locator("#dice .menu"))
            await self.tap(option)
            return self.touches - before
        space = self.space(move.space)
        await self.tap(self.piece(move.tile.face), space)
        touches = self.touches - before
        for _way in range(MOST_WAYS):
            if await space.get_attribute("data-tile") == str(move.tile):
                return touches
            await self.tap(space)
        raise AssertionError(f"Turning never gave {move}: {await self.status.inner_text()}")

    async def tiles(self):
        script = "all => Object.fromEntries(all.map(({dataset}) => [dataset.space, dataset.tile]))"
        return await self.page.locator("#board .space.drawn").evaluate_all(script)

    async def overflows(self):
        """The ids of the parts that lie outside the screen, or hold more than they show."""
        return await self.page.locator("#game > :visible, #dice:visible").evaluate_all(
            """all => all.filter(part => {
                const box = part.getBoundingClientRect();
                return box.bottom > innerHeight + 1 || box.right > innerWidth + 1
                    || part.scrollHeight > part.clientHeight + 5 || part.scrollWidth > part.clientWidth + 1;
            }).map(part => part.id || part.tagName)"""
        )
