"""What the server holds for as long as it runs: the open campaign, the workers, and any sharing."""

from concurrent.futures import Executor
from hashlib import blake2b
from pathlib import Path
from threading import Event
from typing import Annotated

from fastapi import Depends, Request

from rankandfile.analysis import crew
from rankandfile.campaign.campaign import Campaign
from rankandfile.campaign.fights import SavedFight
from rankandfile.errors import Refusal, Stale
from rankandfile.web.sharing import Sharing


class NoCampaign(Refusal):
    """No campaign has been opened yet."""


class Desk:
    """One GM's screen. Every tab shows the same campaign.

    `players_host` is where sharing listens. Left out, it is this machine's address on the local network.
    """

    def __init__(self, campaign: Campaign | None = None, *, players_host: str | None = None) -> None:
        self.campaign = campaign
        self.new_file: Path | None = None
        """A file that the GM has named and that does not exist yet. The next campaign is made there."""
        self.workers = crew.cores()
        self.pool: Executor = crew.worker_pool(self.workers)
        """Advice and forecasts are worked out here, so that no entry waits. Its processes start on first use."""
        self.sharing = Sharing(players_host)
        self.closing = Event()
        """Set before the server stops, so that the streams to open tabs end."""
        self._opened = [campaign] if campaign else []
        self._shared: tuple[str, int] | None = None

    @property
    def mark(self) -> str:
        """Tells this campaign's pages from those of another, which may still be open in a tab."""
        path = self.campaign.path.resolve() if self.campaign and self.campaign.path else ""
        return blake2b(bytes(Path(path)), digest_size=6).hexdigest()

    def open(self, path: Path, game: str | None = None, name: str = "") -> Campaign:
        """Switch to a campaign, which is created if a `game` is given. The last stays open for requests in hand."""
        self.campaign = Campaign(path, game, name)
        self.new_file = None
        self._opened.append(self.campaign)
        return self.campaign

    def share(self, fight: SavedFight) -> None:
        """Show a fight of the open campaign to the players' phones."""
        self.sharing.show(fight)
        self._shared = (self.mark, fight.id)

    def is_shared(self, fight: SavedFight) -> bool:
        """Whether the players' link now leads to this fight."""
        return bool(self.sharing.link) and self._shared == (self.mark, fight.id)

    def close(self) -> None:
        """Stop sharing and the workers, and close the files."""
        self.sharing.stop()
        # The few short jobs in the queue are finished: a forecast that waits on a cancelled one would never wake.
        self.pool.shutdown()
        for campaign in self._opened:
            campaign.close()


async def _desk(request: Request) -> Desk:
    desk: Desk = request.app.state.desk
    return desk


TheDesk = Annotated[Desk, Depends(_desk)]


async def _open_campaign(request: Request, desk: TheDesk) -> Campaign:
    if desk.campaign is None:
        raise NoCampaign("no campaign is open. Open or start one on the GM screen.")
    if request.headers.get("x-campaign", desk.mark) != desk.mark:
        raise Stale("another campaign has been opened since this page was. Reload it.")
    return desk.campaign


OpenCampaign = Annotated[Campaign, Depends(_open_campaign)]
"""The campaign that a route works on. With none open, the browser is sent to choose one."""
