"""A slide's text is shown, and never run."""

import re
import threading
from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

from iaa_core.errors import DataError
from pages.lectures.slides import library, pictures
from pages.lectures.slides.formulas import MOST_PARTS, formula_html
from pages.lectures.slides.words import faults_in, plain_words, words_html
from pages.lessons.terms import mark_terms
from tests.pages.lectures.test_pictures import picture_file

TAGS = {"p", "br", "em", "strong", "code", "ul", "ol", "li", "blockquote", "table", "thead", "tbody", "tr", "th", "td"}
TAGS |= {"span", "a", "img", "math", "mi", "mn", "mo", "mrow", "mtext", "mspace", "mfrac", "msub", "msup", "msubsup"}
TAGS |= {"mtable", "mtr", "mtd"}
ATTRIBUTES = {"class", "start", "title", "target", "rel", "data-picture", "width", "height", "alt", "display"}
ATTRIBUTES |= {"stretchy", "lspace", "rspace", "displaystyle", "scriptlevel", "mathvariant", "form"}
HARMLESS = {"style": r"(text-align|--shape|justify-items)[\w\s:;.-]+", "href": r"https://[^/@]+(/.*)?"}
PICTURES = {"dot": pictures.from_file("dot.png", picture_file("PNG"))[1]}
RISKY = [
    "<script>alert(1)</script>", "<img src=x onerror=alert(1)>", "![a](http://127.0.0.1:9/a.png)",
    "[a](javascript:alert(1))", "<http://127.0.0.1:9>", "[a]: http://127.0.0.1:9", r"\href{javascript:1}{a}",
    r"\text{<img src=x>}", '" onclick="', "&lt;", "$$a$$ (<b>)", "![a](https://127.0.0.1:9/a.png)",
    '![" onload="a](dot)', '[a](https://127.0.0.1:9/"onclick="a)', "![a](data:image/png;base64,AA)", "[a](dot)",
    "[a](//127.0.0.1:9)", "[a](https://one@127.0.0.1:9)",
]  # fmt: skip
PIECES = [*RISKY, "$", "$$", "\n", "\n\n", "{", "}", "^", "_", r"\frac", "\\", "**", "`", "- ", "> ", "|a|\n|-:|\n"]


class Parsed(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(str(markup))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes |= {name for name, value in attributes if not re.fullmatch(HARMLESS.get(name, "(?!)"), value)}

    def handle_data(self, data):
        self.text += data


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_no_text_gives_a_tag_that_could_run_or_load_anything(text):
    for wrapped in (text, f"${text}$", f"$${text}$$"):
        parsed = Parsed(words_html(wrapped, PICTURES))
        assert parsed.tags <= TAGS
        assert parsed.attributes <= ATTRIBUTES


@pytest.mark.parametrize(
    "text",
    [
        *RISKY[:6],
        RISKY[11],
        *RISKY[14:],
        "From $5 to $10",
        "See data.py or example.org, or write to a@example.org",
        "class <=50K, R&D",
        "max_depth and min_leaf",
    ],
)
def test_other_markup_is_shown_as_it_was_typed(text):
    assert Parsed(words_html(text)).text.strip() == text
    assert "](" in text or not faults_in(text, {})


@pytest.mark.parametrize(
    "text", ["https://example.org/a_b", "<https://example.org/a_b>", "See [the *data*](https://example.org/a_b)."]
)
def test_an_https_address_is_a_link_that_tells_its_site_nothing(text):
    assert 'href="https://example.org/a_b"' in words_html(text)
    assert 'target="_blank" rel="noopener noreferrer"' in words_html(text)
    assert faults_in(text, {}) == []


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        (r"\begin{pmatrix}1&2\\3&4\end{pmatrix}", "<mtr><mtd><mn>3</mn></mtd><mtd><mn>4</mn></mtd></mtr>"),
        (r"\begin{cases}1&x>0\\0&\text{else}\end{cases}", "<mtext>else</mtext>"),
        (r"\mathbb{R}^n", "<msup><mi>ℝ</mi><mi>n</mi></msup>"),
        (r"\text{a < b}", "&lt;"),
        (r"50% + 7", "<mn>7</mn>"),
        (r"\text{max_depth & 5% #1}", "max_depth\xa0&amp;\xa05%\xa0#1"),
        (r"1 \\ 2", "</mtr><mtr>"),
        (r"\overline{ab}", "iaa-long-bar"),
        (r"\mathrm{Information gain}", "Information\xa0gain"),
        (r"\operatorname{F1-score}", "F1-score"),
        (r"\mathrm{max_depth} \texttt{a_b} \mbox{c}", "max_depth"),
        (r"\mathrm{x_i}", "<msub>"),
        (r"\text{R^2}", "Rˆ2"),
        (r"\begin{bmatrix}1\end{bmatrix} \\ 2", "</mtr><mtr><mtd><mn>2</mn>"),
        (r"a &= 1 \\ &= 2", "</mtr><mtr>"),
        (r"\begin{split}a &= 1\end{split}", "<mtable"),
    ],
)
def test_a_formula(source, shown):
    assert shown in formula_html(source)


@pytest.mark.parametrize("formula", ["P(y|x)", r"P(y\|x)", "|S|"])
def test_a_bar_in_a_formula_does_not_end_a_tables_cell(formula):
    html = words_html(f"| a | b | c |\n|-|-|-|\n| ${formula}$ | $5 | $10 |")
    assert re.findall("<td>(<span|.*?(?=</td>))", str(html)) == ["<span", "$5", "$10"]


@pytest.mark.parametrize("text", [r"\(x^2\)", r"\[x^2\]", "$ x+1 $", r"2$\times$2", r"\frac{1}{2}"])
def test_a_formula_that_is_not_marked_as_one_is_named(text):
    [fault] = faults_in(text, {})
    assert "is not read as a formula" in fault


VERSION_1 = r"""alpha beta gamma delta epsilon zeta eta theta kappa lambda mu nu xi pi rho sigma tau phi chi psi omega
Alpha Beta Gamma Delta Epsilon Zeta Eta Theta Kappa Lambda Mu Nu Xi Pi Rho Sigma Tau Phi Chi Psi Omega sum prod partial
nabla infty top dots ldots cdots cdot times div pm le leq ge geq ne neq approx propto in cap cup to rightarrow leftarrow
Rightarrow mid | lVert rVert , ; quad qquad { } % $ _ & # log ln exp max min arg sign tanh left(1\right) frac12 sqrt2
hat{y} bar{x} text{a} mathbf{w} mathrm{d} operatorname{f}"""


def test_every_command_of_version_1_is_drawn():
    assert [fault for name in VERSION_1.split() for fault in faults_in(f"$$a \\{name} b$$", {})] == []


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (r"$1 + \unknown{1}$", r"The formula “1 + \unknown{1}” cannot be drawn. Unknown command"),
        (r"$$\begin{pmatrix}1$$", r"The formula “\begin{pmatrix}1” cannot be drawn."),
        (r"$\def\a#1{#1#1}\a{\a{x}}$", "cannot define commands"),
        (f"${'{' * 1_000}$", "too long"),
        ("![A cat](cat)", "no picture called “cat”"),
        ("![A cat](cat.png)", "“cat.png” is not a picture"),
        ("[here](http://example.org)", "starts with https://"),
    ],
)
def test_what_cannot_be_drawn_is_named_and_stays_in_sight(text, named):
    [fault] = faults_in(text, PICTURES)
    assert named in fault
    assert text.strip("$") in Parsed(words_html(text, PICTURES)).text


@pytest.mark.parametrize("opening", ["{", "x^{", "^", r"\sqrt", r"\left(", "\\\\", r"\frac", r"\text{", r"\hat"])
def test_the_deepest_formula_fits_the_stack_of_a_thread_on_windows(opening):
    outcomes = []

    def draw():
        try:
            outcomes.append(formula_html(opening * (MOST_PARTS // (1 + ("{" in opening[1:])))))
        except DataError as error:
            outcomes.append(error)

    usual = threading.stack_size(2**20)
    try:
        (thread := threading.Thread(target=draw)).start()
    finally:
        threading.stack_size(usual)
    thread.join()
    assert "too long" not in str(outcomes[0])


def test_plain_words_keep_the_meaning_of_a_formula():
    assert plain_words(r"Is **this** $\frac{1}{2} < x^2$? ![A cat](dot)") == r"Is this \frac{1}{2} < x^2? A cat"


def test_a_greek_letter_in_a_formula_explains_itself():
    marked = mark_terms(words_html(r"$\lambda + \lambda$"), "regression")
    assert re.findall(r'<mi class="iaa-term"[^>]*data-term="(.)"', str(marked)) == ["λ"]


@pytest.mark.parametrize("key", library.supplied())
def test_all_of_a_supplied_lecture_can_be_drawn(key):
    assert library.slides_with_faults(library.lecture_of(library.supplied()[key])) == []
