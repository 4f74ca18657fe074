"""What the server does besides running the page: it serves the stage's files, and warms up."""

import asyncio
import gc
import hashlib
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.resources import files
from pathlib import Path

from starlette.routing import BaseRoute, Mount
from starlette.staticfiles import StaticFiles

from ann.run import Run

BROWSER = Path(__file__).parent / "stage/browser"
PLOTLY = files("plotly") / "package_data"
COLLECT_EVERY_SECONDS = 60
LONGEST_DELIVERY_SECONDS = 5

# Browsers keep these files, so the address changes whenever they do.
_digest = hashlib.sha256(b"".join(file.read_bytes() for file in sorted(BROWSER.glob("*.*"))))
ADDRESS = f"/stage/{_digest.hexdigest()[:10]}"

ROUTES: list[BaseRoute] = [
    Mount(f"{ADDRESS}/plotly", StaticFiles(directory=str(PLOTLY))),
    Mount(ADDRESS, StaticFiles(directory=BROWSER)),
]

engine_is_ready = threading.Event()
_loops: list[asyncio.AbstractEventLoop] = []  # the server's own, while it runs


def loader(module: str) -> str:
    """Return a component's code. It goes with every reply, so it only fetches the rest."""
    fetched = f'(await import(location.origin + "{ADDRESS}/{module}"))'
    return f"export default async (component) =>\n  {fetched}.default(component)"


def wait_until_delivered() -> None:
    """Hold a run of the page open until the server has taken all that it drew.

    If a request of the stage finds the run over, Streamlit drops whatever is still on its way.
    """
    for loop in _loops:
        taken = threading.Event()
        loop.call_soon_threadsafe(taken.set)
        taken.wait(LONGEST_DELIVERY_SECONDS)


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    threading.Thread(target=_warm_up, daemon=True).start()
    collector = asyncio.create_task(_collect_garbage())
    _loops.append(asyncio.get_running_loop())
    yield
    _loops.clear()
    collector.cancel()


def _warm_up() -> None:
    """Compile the engine, or load it from disk, while the browser is still opening."""
    try:
        run = Run()
        run.step()
        run.survey()
        gc.freeze()  # what is loaded by now stays, so collections need not look at it
    finally:
        engine_is_ready.set()


async def _collect_garbage() -> None:
    """Free closed sessions. Streamlit would collect after every reply, which halves the frames."""
    while True:
        await asyncio.sleep(COLLECT_EVERY_SECONDS)
        gc.collect()
