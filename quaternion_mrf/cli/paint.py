"""``qmrf paint``: serve the page on which to brush over an object and remove it."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from quaternion_mrf.cli.output import say


def paint(
    image: Annotated[
        Path | None, Argument(metavar="[IMAGE]", readable=False, help="The photo. Default: a demo photo.")
    ] = None,
    output: Annotated[
        str | None,
        Option(
            "--output", "-o", metavar="PATH", help="A file or a folder. Default: NAME.filled.png beside it."
        ),
    ] = None,
    force: Annotated[bool, Option("--force", help="Let Save replace the output file.")] = False,
    strip_metadata: Annotated[
        bool, Option("--strip-metadata", help="Keep no metadata but the colour profile.")
    ] = False,
    port: Annotated[
        int, Option(metavar="N", min=0, max=65535, help="Default: any free port.", show_default=False)
    ] = 0,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the page's address.")] = False,
) -> None:
    """Brush over an object in your browser, and see it go."""
    import time
    import webbrowser
    from threading import Thread

    from quaternion_mrf.demo import CREDIT, PHOTO
    from quaternion_mrf.files.writing import make_folder
    from quaternion_mrf.paint.document import Document
    from quaternion_mrf.paint.editor import Editor
    from quaternion_mrf.paint.server import Server

    if output and output.endswith(("/", os.sep)):
        make_folder(Path(output))
    # The demo photo lies in the package, so its results go to the current folder.
    destination = Path(output or ".") if output or not image else None
    credit = "" if image else CREDIT
    document = Document(
        image or PHOTO, destination, force=force, strip_metadata=strip_metadata, credit=credit
    )
    editor = Editor(document, report=say)
    with Server(editor, port) as server, suppress(KeyboardInterrupt):
        say(f"Painting {document.name} at {server.url}")
        say("Save on the page, then press Ctrl-C here to stop.")
        if not no_browser:  # in a thread, since opening some browsers blocks until they close
            Thread(target=webbrowser.open, args=(server.url,), daemon=True).start()
        while True:
            time.sleep(1)
    say("Stopped. The last changes were not saved." if editor.is_unsaved else "Stopped.")
