"""Many visitors at once, and one visitor's slowest work beside another's reruns.

Visitors speak Streamlit's websocket protocol directly, as twenty browsers would take the
processor from the server. An argument gives the number of reruns.
"""

import asyncio
import random
import sys
import time
from itertools import chain
from statistics import median, quantiles
from typing import Any
from urllib.parse import quote

import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol

from benchmarks.measuring import Targets
from tests import serving

VISITORS = 20
PAUSE = 2.0
DIALS = {
    "attack_defense": ("attack_sides", 2, 30),
    "dice": ("threshold", 3, 18),
    "duel": ("a_health", 10, 80),
    "risk": ("attackers", 2, 60),
    "chess": ("rating", 800, 2600),
    "chess_match": ("games", 1, 40),
    "playtest_plan": ("suspected_percent", 30, 70),
    "board_game": ("players", 2, 8),
    "chess_event": ("k", 10, 40),
    "battle": ("retreat_at", 0, 5),
}
SLOW_FORMULAS = [
    "1000d100",
    "300d100kh150",
    "1000d{0:7, 1:3, 5, 9:2, 11}",
    "(100d6)d20",
    "p = 9d12; count(p, == highest(p))",
    "beats(40d20, 40d20)",
    "20d100 * 20d100",
    "400d6!",
    "150d20ro1kh75",
]


class Visitor:
    def __init__(self, socket: ClientConnection, page: str, query: str = "") -> None:
        self.socket, self.page, self.query = socket, page, query
        self.widgets: dict[str, tuple[str, str]] = {}
        self.page_hash = ""
        self.errors: list[str] = []

    async def rerun(self, dial: str = "", value: int = 0) -> float:
        request = BackMsg()
        rerun = request.rerun_script
        rerun.page_name, rerun.page_script_hash = self.page, self.page_hash
        rerun.query_string = self.query
        if self.page == "battle":  # its dial is in the folded part
            for name, (_, widget_id) in self.widgets.items():
                if name == "advanced":
                    rerun.widget_states.widgets.add(id=widget_id, bool_value=True)
        if dial:
            kind, widget_id = self.widgets[dial]
            state = rerun.widget_states.widgets.add(id=widget_id)
            if kind == "slider":
                state.double_array_value.data.append(value)
            else:
                state.double_value = value
        start = time.monotonic()
        await self.socket.send(request.SerializeToString())
        while True:
            data = await asyncio.wait_for(self.socket.recv(decode=False), 60)
            message = ForwardMsg.FromString(data)
            if message.HasField("script_finished"):
                return time.monotonic() - start
            self._note(message)

    def _note(self, message: Any) -> None:
        self.page_hash = message.navigation.page_script_hash or self.page_hash
        element = message.delta.new_element
        kind = element.WhichOneof("type")
        if kind == "exception" or element.alert.format == element.alert.ERROR:
            self.errors.append(f"{self.page}: {element.alert.body or 'an exception'}")
        widget = (
            getattr(element, kind)
            if kind in ("slider", "number_input")
            else message.delta.add_block.expandable
        )
        if ":" in widget.id:
            self.widgets[widget.id.split(":")[1]] = (kind, widget.id)


def socket_to(url: str) -> connect:
    address = url.replace("http", "ws") + "/_stcore/stream"
    return connect(address, subprotocols=[Subprotocol("streamlit")], max_size=None, proxy=None)


async def crowd(server: serving.Server, reruns: int, targets: Targets) -> None:
    times: list[float] = []
    memory: list[float] = []
    process = psutil.Process(server.pid)

    async def visit(number: int) -> list[str]:
        dice, page = random.Random(number), list(DIALS)[number % len(DIALS)]
        dial, low, high = DIALS[page]
        await asyncio.sleep(PAUSE * number / VISITORS)
        async with socket_to(server.url) as socket:
            visitor = Visitor(socket, page)
            await visitor.rerun()
            await visitor.rerun()
            await asyncio.sleep(dice.random() * PAUSE)
            while len(times) < reruns:
                times.append(took := await visitor.rerun(dial, dice.randint(low, high)))
                memory.append(process.memory_info().rss / 1e6)
                await asyncio.sleep(max(0, PAUSE - took))
            return visitor.errors

    errors = list(chain(*await asyncio.gather(*map(visit, range(VISITORS)))))
    for error in set(errors):
        print(error)
    targets.under(f"Errors in {len(times):,} reruns", len(errors), 1, "")
    what = f"95% of reruns (the median is {median(times) * 1e3:.0f} ms)"
    targets.under(what, quantiles(times, n=20)[-1], 1, "s")
    targets.under("The server's highest memory", max(memory), 400, "MB")
    fifth = len(memory) // 5
    growth = median(memory[-fifth:]) - median(memory[-2 * fifth : -fifth])
    targets.under("Its growth over the last fifth", growth, 10, "MB")


async def neighbor(server: serving.Server, targets: Targets) -> None:
    worst: dict[str, float] = {}
    async with socket_to(server.url) as socket:
        light = Visitor(socket, "attack_defense")
        await light.rerun()
        for formula in SLOW_FORMULAS:
            async with socket_to(server.url) as other:
                heavy = asyncio.create_task(
                    Visitor(other, "dice", f"formula={quote(formula)}").rerun()
                )
                while not heavy.done():
                    took = await light.rerun("attack_sides", random.randint(2, 20))
                    worst[formula] = max(worst.get(formula, 0), took)
                    await asyncio.sleep(0.05)
                print(
                    f"       {formula}: {await heavy:.1f} s, "
                    f"beside reruns of up to {worst[formula]:.2f} s"
                )
    targets.under("The longest rerun beside a slow formula", max(worst.values()), 1, "s")


def main() -> None:
    targets = Targets()
    with serving.app() as server:
        asyncio.run(crowd(server, int(sys.argv[1]) if sys.argv[1:] else 5_000, targets))
        asyncio.run(neighbor(server, targets))
    targets.finish()


if __name__ == "__main__":
    main()
