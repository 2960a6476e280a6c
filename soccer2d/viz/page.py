"""The frame that our reports and tables share."""

from html import escape

STYLE = """
body { font: 16px/1.45 system-ui, sans-serif; max-width: 72em; margin: 2em auto; padding: 0 1em; }
table { border-collapse: collapse; margin: 0.6em 0 1.2em; }
td, th { padding: 0.3em 0.8em; border-bottom: 1px solid #ccc; text-align: right; }
td:first-child, th:first-child, .words td, .words th { text-align: left; }
.games td:nth-child(2) { white-space: nowrap; }
pre { background: #f4f4f4; padding: 0.7em; white-space: pre-wrap; overflow-wrap: anywhere; }
figure { display: inline-block; margin: 0 0 1em; }
img { max-width: 100%; }
"""


def web_page(title: str, body: str) -> str:
    """`body` is HTML, and `title` is text."""
    head = f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{escape(title)}</title>'
    return f"{head}<style>{STYLE}</style>{body}</html>\n"
