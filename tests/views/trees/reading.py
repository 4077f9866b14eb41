import html
import re


def read(markup):
    """Markup as the text that a visitor would read, with a bar between cells."""
    return " ".join(html.unescape(re.sub(r"<[^>]+>", "", re.sub(r"</t[dh]>", "|", str(markup)))).split())
