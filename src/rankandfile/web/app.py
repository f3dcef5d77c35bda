"""The GM's side, put together."""

import asyncio
import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from rankandfile.web import campaigns, prepare
from rankandfile.web.api import routes, schema
from rankandfile.web.desk import Desk
from rankandfile.web.fights import ending, listing, odds, past, screen, showing
from rankandfile.web.guard import OwnPagesOnly, SafeHeaders
from rankandfile.web.pages import STATIC
from rankandfile.web.refusals import explain_refusals


def create_app(desk: Desk) -> FastAPI:
    """The GM screen and the JSON API over one desk, which is closed when the app stops."""

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        # What is loaded by now stays. A full collection that went through it would hold up an entry for 0.2 s.
        gc.freeze()
        yield
        gc.unfreeze()
        # Forecasts under way end at their next figures, and need the workers until then.
        desk.closing.set()
        await asyncio.get_running_loop().shutdown_default_executor()
        desk.close()

    app = FastAPI(lifespan=lifespan, openapi_url=None)
    app.state.desk = desk
    app.add_middleware(OwnPagesOnly)
    app.add_middleware(SafeHeaders)
    explain_refusals(app)
    app.mount("/static", StaticFiles(directory=STATIC))
    for part in (screen, odds, past, ending, showing, listing, campaigns, prepare, routes, schema):
        app.include_router(part.router)
    return app
