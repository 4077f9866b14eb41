"""A slide's text is shown, and never run."""

from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pages.lectures.slides.formulas import formula_html
from pages.lectures.slides.words import words_html

TAGS = {"p", "br", "em", "strong", "code", "ul", "ol", "li", "blockquote", "table", "thead", "tbody", "tr", "th", "td"}
TAGS |= {"span", "div", "var", "sub", "sup", "b", "i"}
RISKY = [
    "<script>alert(1)</script>", "<img src=x onerror=alert(1)>", "![a](http://127.0.0.1:9/a.png)",
    "[a](javascript:alert(1))", "<http://127.0.0.1:9>", "[a]: http://127.0.0.1:9", r"\href{javascript:1}{a}",
    r"\text{<img src=x>}", '" onclick="', "&lt;", "$$a$$ (<b>)",
]  # fmt: skip
PIECES = [*RISKY, "$", "$$", "\n", "\n\n", "{", "}", "^", "_", r"\frac", "\\", "**", "`", "- ", "> ", "|a|\n|-:|\n"]


class Parsed(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(str(markup))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes |= {name for name, value in attributes if not str(value).startswith("text-align:")}

    def handle_data(self, data):
        self.text += data


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_no_text_gives_a_tag_that_could_run_or_load_anything(text):
    for wrapped in (text, f"${text}$", f"$${text}$$"):
        parsed = Parsed(words_html(wrapped))
        assert parsed.tags <= TAGS
        assert parsed.attributes <= {"class", "start"}


@pytest.mark.parametrize("text", [*RISKY[:6], "From $5 to $10", "class <=50K, R&D", "max_depth and min_leaf"])
def test_other_markup_is_shown_as_it_was_typed(text):
    assert Parsed(words_html(text)).text.strip() == text


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        (r"\theta^T x - \lambda", "θ<sup><var>T</var></sup> <var>x</var> − λ"),
        (r"\Sigma^{\log 2}_{1}", 'Σ<span class="iaa-indices"><sub>1</sub><sup>log 2</sup></span>'),
        (r"\frac 1{2^3}", '<span class="iaa-fraction"><span>1</span><i>/</i><span>2<sup>3</sup></span></span>'),
        (r"\text{a < b} \le \|1\|", "a &lt; b ≤ ‖1‖"),
        (r"\unknown{1", r"\unknown1"),
    ],
)
def test_a_formula(source, shown):
    assert formula_html(source) == shown


def test_a_formula_of_any_depth_is_shown():
    assert Parsed(formula_html("{^" * 1_000 + "7")).text.endswith("7")
