"""The links and headings of a Markdown page."""

import re


def read(page):
    return page.read_text(encoding="utf-8")


def links(markdown):
    """The text and target of each link to a local file or heading, outside code."""
    without_blocks = re.sub(r"```.*?```", "", markdown, flags=re.DOTALL)
    code_or_link = r"`[^`\n]*`|\[((?:`[^`\n]*`|[^\[\]`])*)\]\((?!http)([^)\s]+)\)"
    return [(text, target) for text, target in re.findall(code_or_link, without_blocks) if target]


def anchors(page, level="#+"):
    """The anchors that GitHub gives to the headings."""
    headings = re.findall(rf"^{level} (.*)", read(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}
