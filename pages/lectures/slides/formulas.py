"""A LaTeX formula as MathML, which the browser draws in the font data/fonts/math.woff2."""

from __future__ import annotations

import re

from math_core import LatexError, LatexToMathML

from iaa_core.errors import DataError
from iaa_core.views.markup import Html

MOST_PARTS = 300
"""Commands, groups and indices. Each may take the converter one call deeper, and 600 calls can overflow its stack."""
_PART = re.compile(r"\\[A-Za-z]+|[{\[^_]")
_CONVERTER = LatexToMathML(
    macros={"sign": r"\operatorname{sign}", "mbox": r"\text{#1}"},
    fancy_error=False,
    allow_unreliable_rendering=True,
    id_prefix="iaa-formula-",
)
_DEFINITION = re.compile(r"\\(?:[gex]?def|let|futurelet|(?:renew|new|provide)command|DeclareMathOperator)(?![A-Za-z])")
_TEXT = re.compile(r"(\\(?:text(?:tt|bf|it|rm|sf)?|mbox)\{)([^{}]*)(?=\})")
_NAME_IN_WORDS = re.compile(r"\\(?:mathrm|operatorname)\{([^\W_]+(?:[ _-][^\W_]{2,})+)\}")  # as \mathrm{max_depth}


def formula_html(source: str, *, is_block: bool = False) -> Html:
    """Raises DataError, with the cause, if it cannot be drawn."""
    if len(_PART.findall(source)) > MOST_PARTS:
        raise DataError("It is too long. Write it as several formulas.")
    if _DEFINITION.search(source):  # a few lines of them can unfold into gigabytes
        raise DataError("A formula cannot define commands.")
    try:
        mathml = _CONVERTER.convert_with_local_state(_as_meant(source), displaystyle=is_block)
    except LatexError as error:
        raise DataError(str(error).partition(": ")[2]) from error
    mathml = re.sub("<mo>(?=[′″‴]</mo>)", '<mo class="iaa-prime">', mathml)
    # Chromium does not stretch the line of \overline, so the style sheet draws it.
    return Html(mathml.replace('<mo stretchy="true">\u0332</mo>', '<mspace class="iaa-long-bar"></mspace>'))


def _as_meant(source: str) -> str:
    """Read a formula as its author meant it, where LaTeX would refuse it or silently show something else."""
    source = re.sub(r"\\.|[%#]", lambda found: found[0] if len(found[0]) > 1 else f"\\{found[0]}", source)
    source = _NAME_IN_WORDS.sub(r"\\text{\1}", source).replace("{split}", "{aligned}")
    source = _TEXT.sub(lambda found: found[1] + _literal(found[2]), source)
    signs = _signs_outside_tables(source)
    table = "aligned" if "&" in signs else "gathered" if "\\\\" in signs else ""
    return rf"\begin{{{table}}}{source}\end{{{table}}}" if table else source


def _literal(words: str) -> str:
    return re.sub(r"(?<!\\)[_& ]", r"\\\g<0>", words).replace("^", r"\textasciicircum{}")


def _signs_outside_tables(source: str) -> set[str]:
    depth, signs = 0, set()
    for sign in re.findall(r"\\begin\b|\\end\b|\\.|&", source):
        depth += {r"\begin": 1, r"\end": -1}.get(sign, 0)
        signs |= {sign} if depth == 0 else set()
    return signs
