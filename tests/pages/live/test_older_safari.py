"""Our styles and scripts keep to what Safari 16.4 has. The versions are from MDN's browser-compat-data."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[3]

# Each entry is the pattern of a feature that came later or never, and a use of it that the pattern must find.
STYLES = {
    r"light-dark\(": "color: light-dark(#fff, #000);",
    r"\b(rgb|hsl|hwb|lab|lch|oklab|oklch|color)a?\(from\b|contrast-color\(": "color: rgb(from red r g b / 50%);",
    r"@(scope|starting-style|view-transition|position-try|function|counter-style)\b": "@scope (.a) {}",
    r"@container[^{]*(style|scroll-state)\(": "@container style(--on: yes) {}",
    r":(popover-open|open\b|state\(|details-content|target-text)": ".a:popover-open {}",
    r"(?<![\w-])(text-wrap[\w-]*|white-space-collapse|text-box[\w-]*|field-sizing|content-visibility|interpolate-size"
    r"|contain-intrinsic-[\w-]+|scrollbar-(width|color|gutter)|anchor-name|position-(anchor|area)|transition-behavior"
    r"|view-transition-name|animation-timeline):": "text-wrap: balance;",
    r"(?<!-webkit-)(?<![\w-])(user-select|backdrop-filter|hyphens|line-clamp):": "user-select: none;",
    r"text-decoration: ?[\w-]+ [^;\"]": "text-decoration: underline dotted;",
    r"(align|justify|place)-\w+: ?safe\b": "justify-content: safe center;",
    r"\d(cap|rcap|rch|rex|ric)\b": "height: 1cap;",
    r"\b(popover|popovertarget|closedby|commandfor)=": '<div popover="auto">',
}
SCRIPTS = {
    r"\b(show|hide|toggle)Popover\b|[.\s]popover\s*[=:]|\bclosedby\b|\bCloseWatcher\b": "box.showPopover()",
    r"\b(Object|Map)\.groupBy\b|\bPromise\.(withResolvers|try)\b|\bRegExp\.escape\b": "Object.groupBy(rows, f)",
    r"\bURL\.(parse|canParse)\b|\bAbortSignal\.any\b|\bResponse\.json\(|\bIterator\.": "URL.canParse(text)",
    r"\brequestIdleCallback\b|\bscheduler\.(yield|postTask)\b|\bnavigation\.\w+\(": "requestIdleCallback(work)",
    r"\.(union|intersection|difference|symmetricDifference|is(Subset|Superset)Of|isDisjointFrom)\(": "a.union(b)",
    r"\.(keys|values|entries)\(\)\.(map|filter|find|some|every|reduce|forEach|flatMap|take|drop|toArray)\(": (
        "views.values().map(f)"
    ),
    r"\.(checkVisibility|startViewTransition|setHTMLUnsafe|moveBefore|getCoalescedEvents)\(": "box.checkVisibility()",
    r"\.(toBase64|fromBase64|toHex|fromHex|getOrInsert)\(|\.bytes\(\)|\bFloat16Array\b": "array.toBase64()",
    r"\bstorage\.estimate\(|\bshow(Save|Open)FilePicker\b|\"scrollend\"": "navigator.storage.estimate()",
    r"\.requestFullscreen\(": "box.requestFullscreen()",  # an iPhone has none, so call it with `?.`
    r"/[dgimsy]*v[dgimsy]*[.,;)]|RegExp\(.*, \"\w*v\w*\"\)|\(\?[ims-]+:": "/[a&&b]/v.test(text)",
    r"\bimport\b.* with \{|^\s*(await )?using \w+ =": 'import a from "./a.json" with { type: "json" };',
}
_PREFIXED_TWIN = re.compile(r"-webkit-([\w-]+):([^;]+);\s*\1:\2;")
_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)


def sources(*suffixes):
    paths = [path for folder in ("pages", "iaa_core") for path in (ROOT / folder).rglob("*") if path.suffix in suffixes]
    assert paths
    return {str(path.relative_to(ROOT)): path.read_text("utf-8") for path in paths}


def uses(patterns, text):
    text = _PREFIXED_TWIN.sub("", text)
    return [found[0] for pattern in patterns for found in re.finditer(pattern, text, re.MULTILINE)]


def nested_rules(sheet):
    """What is opened inside a style rule. Only an at-rule may hold other rules."""
    opened, nested = [], []
    for before, brace in re.findall(r"([^{};]*)([{}])", _COMMENT.sub("", sheet)):
        if brace == "}":
            opened.pop()
            continue
        if opened and not opened[-1].startswith("@"):
            nested.append(before.strip())
        opened.append(before.strip())
    return nested


@pytest.mark.parametrize(
    ("patterns", "suffixes"), [(STYLES, (".css", ".svg", ".py", ".js")), (SCRIPTS, (".js",))], ids=["styles", "scripts"]
)
def test_no_newer_feature_is_used(patterns, suffixes):
    assert all(uses([pattern], example) for pattern, example in patterns.items())
    assert {name: found for name, text in sources(*suffixes).items() if (found := uses(patterns, text))} == {}


def test_no_rule_is_nested():
    assert nested_rules("@media print { a { top: 0; & b { top: 0 } } i { top: 0 } }") == ["& b"]
    assert {name: found for name, text in sources(".css").items() if (found := nested_rules(text))} == {}
