"""The part of LaTeX that the course's formulas need, as HTML that looks like the arithmetic in the panels.

A command that is not known stays on the slide as it was typed.
"""

from __future__ import annotations

import re
import unicodedata
from collections import deque

from iaa_core.views.markup import Html, fraction, join

_GREEK = "alpha beta gamma delta epsilon zeta eta theta kappa lambda mu nu xi pi rho sigma tau phi chi psi omega"
_SYMBOLS = {
    spelt: unicodedata.lookup(f"GREEK {case} LETTER {name.replace('lambda', 'lamda')}")
    for name in _GREEK.split()
    for spelt, case in ((name, "SMALL"), (name.title(), "CAPITAL"))
} | {
    "sum": "Σ", "prod": "Π", "partial": "∂", "nabla": "∇", "infty": "∞", "top": "T", "dots": "…", "ldots": "…",
    "cdots": "⋯", "cdot": "·", "times": "×", "div": "÷", "pm": "±", "le": "≤", "leq": "≤", "ge": "≥", "geq": "≥",
    "ne": "≠", "neq": "≠", "approx": "≈", "propto": "∝", "in": "∈", "cap": "∩", "cup": "∪", "to": "→",
    "rightarrow": "→", "leftarrow": "←", "Rightarrow": "⇒", "mid": "|", "|": "‖", "lVert": "‖", "rVert": "‖",
    "left": "", "right": "", ",": "\u202f", ";": " ", " ": " ", "quad": "\u2003", "qquad": "\u2003\u2003",
    "{": "{", "}": "}", "%": "%", "$": "$", "_": "_", "&": "&", "#": "#",
    **{name: name for name in ("log", "ln", "exp", "max", "min", "arg", "sign", "tanh")},
}  # fmt: skip
_AROUND_ONE_PART = {
    "_": Html("<sub>{}</sub>"),
    "^": Html("<sup>{}</sup>"),
    r"\sqrt": Html('√<span class="iaa-overline">{}</span>'),
    r"\bar": Html('<span class="iaa-overline">{}</span>'),
    r"\hat": Html('<span class="iaa-hat">{}</span>'),
    r"\mathbf": Html("<b>{}</b>"),
}
_OTHER_INDEX = {"_": "^", "^": "_"}
_STACKED = Html('<span class="iaa-indices"><sub>{}</sub><sup>{}</sup></span>')
_TOKEN = re.compile(r"\\(?:text|mathrm|operatorname)\{[^{}]*\}|\\[A-Za-z]+|\\.|.", re.DOTALL)
_DEEPEST = 30


def formula_html(source: str) -> Html:
    tokens = deque(_TOKEN.findall(source.strip()))
    parts = []
    while tokens:
        parts.append(_part(tokens, 0))
    return join(*parts)


def _part(tokens: deque[str], depth: int) -> Html:
    """Take one symbol, one command with its arguments, or one group in braces."""
    token = tokens.popleft() if tokens else ""
    if depth > _DEEPEST:
        return Html.escape(token)
    if token == "{":
        parts = []
        while tokens and tokens[0] != "}":
            parts.append(_part(tokens, depth + 1))
        if tokens:
            tokens.popleft()
        return join(*parts)
    if token == r"\frac":
        return fraction(_argument(tokens, depth), _argument(tokens, depth))
    if token in _OTHER_INDEX:
        indices = {token: _argument(tokens, depth)}
        if tokens and tokens[0] == _OTHER_INDEX[token]:
            other = tokens.popleft()
            indices[other] = _argument(tokens, depth)
            return _STACKED.format(indices["_"], indices["^"])
        return _AROUND_ONE_PART[token].format(indices[token])
    if token in _AROUND_ONE_PART:
        return _AROUND_ONE_PART[token].format(_argument(tokens, depth))
    return _symbol(token)


def _argument(tokens: deque[str], depth: int) -> Html:
    while tokens and tokens[0].isspace():
        tokens.popleft()
    return _part(tokens, depth + 1)


def _symbol(token: str) -> Html:
    if token == "\\\\":
        return Html("<br>")
    if text := re.fullmatch(r"\\\w+\{(.*)\}", token, re.DOTALL):
        return Html.escape(text[1])
    if token.startswith("\\"):
        return Html.escape(_SYMBOLS.get(token[1:], token))
    if token.isascii() and token.isalpha():
        return Html("<var>{}</var>").format(token)
    return Html.escape({"-": "−", "~": "\xa0", "'": "′"}.get(token, token))
