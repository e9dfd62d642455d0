"""``qmrf paint``: a local page on which to mark an object and see it removed.

The page (``page/``) sends each stroke as a list of points and shows the tiles that it gets back. The pixels,
the marks and the undo history all stay in Python. From the bottom up:

- ``rect``, ``marks`` and ``fills``: which pixels a stroke covers, and which pixels a fill changed.
- ``history``: the steps that undo and redo move between.
- ``document``: the picture's file, and where results are saved.
- ``editor``: what the user can do.
- ``display``: the tiles that the page shows.
- ``routes`` and ``server``: the HTTP interface, and who may use it.
"""
