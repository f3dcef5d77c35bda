"""`rankandfile serve`, which is also what `rankandfile` alone does."""

from typing import Annotated

import typer

from rankandfile.cli.options import CampaignFile, open_campaign

USUAL_PORT = 8765


def serve(
    campaign: CampaignFile = None,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help=f"Left out, {USUAL_PORT}, or any free one if that is taken.")
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the address.")] = False,
) -> None:
    """Open the GM screen in a browser."""
    import signal
    import webbrowser
    from contextlib import suppress

    from rankandfile.analysis.advice import warm_up
    from rankandfile.errors import Invalid, Refusal
    from rankandfile.games import GAME_IDS
    from rankandfile.web.app import create_app
    from rankandfile.web.desk import Desk
    from rankandfile.web.listener import Listener

    try:
        desk = Desk(open_campaign(campaign))
    except Refusal:
        if campaign and campaign.exists():
            raise
        # The screen then starts at the list of campaigns, which makes the file or says what is wrong.
        desk = Desk()
        desk.new_file = campaign
    app = create_app(desk)
    try:
        listener = Listener(app, port=USUAL_PORT if port is None else port)
    except Invalid:
        if port is not None:
            raise
        listener = Listener(app)
    typer.echo(f"The GM screen is at {listener.address}/ (Ctrl+C stops it; everything is already saved).")
    if not no_browser:
        webbrowser.open(listener.address)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the workers are closed down too
    with suppress(KeyboardInterrupt):
        desk.pool.submit(warm_up, *([desk.campaign.game.id] if desk.campaign else GAME_IDS))
        listener.wait()
    desk.closing.set()
    listener.stop()
