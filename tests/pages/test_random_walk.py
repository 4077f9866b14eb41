"""Every tab on many kinds of data, with its controls thrown about at random. No exception may reach the screen.

WALK_SEED and WALK_STEPS give another or a longer walk.
"""

import html
import io
import os
import random
import re

import numpy as np
import pytest

from iaa_core import read_dataset
from iaa_core.data.points import Points
from iaa_core.terms import FEATURES
from pages.lectures import player
from pages.lectures.slides import library
from pages.lessons.contents import entries
from pages.live.protocol import Pace
from pages.shell import live_view
from pages.workspace.formats.document import PAGES
from pages.workspace.formats.links import open_file, scene_file
from pages.workspace.formats.points import points_json
from pages.workspace.scene import SOURCES, Scene
from pages.workspace.table import OwnTable
from tests.pages.apps import app_at, mounted, post, replies, visitor_of

SEED, STEPS = int(os.environ.get("WALK_SEED", "0")), int(os.environ.get("WALK_STEPS", "12"))
TABLES = [
    'R&D,"size 6""",a\\b,$x$,y\n'
    + "".join(f"{i % 7},{i * 1.5},<i>{i % 2},{i % 3}e7,{['<=50K', '<b>', '*a*', '=1+1'][i % 4]}\n" for i in range(20)),
    "u,v,y\n" + "".join(f"{i // 2}.5,{i % 2}.5,c{i // 2}\n" for i in range(24)),
    "pain,region,y\nNone,NA,a\nMild,EU,b\n",
    "u,v,w,y\n1.5,,p,a\n,2.5,,a\n1.5,2.5,q,a\n1.5,,q,a\n,,p,b\n",
    "u,y\n1e-9,a\n2e-9,a\n3e-9,b\n4e-9,b\n",
]
DRAWINGS = [[], [(0, 0, 0)], [(0, 0, 0), (1, 1, 0)], [(1, 1, 0), (1, 1, 1)], [(0, 0, 0), (1, 2, 1)]]
DRAWINGS.append([(0, 0, 0), (1, 0, 2), (2, 0, 0), (3, 0, 2), (4, 0, 1)])
MORE = {"Practice": [{"practice.tab": name} for name in ("round", "record", "homework")]}


def drawn(rows):
    table = np.array(rows, dtype=float).reshape(-1, 3)
    return Points(table[:, :2], table[:, 2].astype(np.intp), ("A", "B", "C"))


def other_data(scene, rng):
    kind = rng.choice(["source", "table", "drawing"])
    if kind == "table":
        scene = scene.with_table(OwnTable.of_dataset(read_dataset(io.BytesIO(rng.choice(TABLES).encode()), target="y")))
    elif kind == "drawing":
        scene = scene.with_settings({"source": "blank"}).with_drawing("blank", drawn(rng.choice(DRAWINGS)))
    else:
        scene = scene.with_settings({"source": rng.choice(SOURCES), "size": rng.choice([10, 50])})
    return scene


class Walk:
    def __init__(self, page, rng, caplog):
        self.rng, self.trail, self.caplog, self.views = rng, [], caplog, []
        self.app = app_at(page, Scene({"size": 50}), Pace(between_reports=3, before_pause=3))  # finish, or pause
        self.visitor = visitor_of(self.app)

    def run(self, step):
        self.trail.append(step)
        self.views = replies(self.app.run())
        self.check(self.views)

    def check(self, views):
        failures = ["\n".join([e.message, *e.stack_trace[-4:]]) for e in self.app.exception]
        failures += [self.caplog.text for record in self.caplog.records if record.exc_info]
        assert not failures, f"{failures[0]}\n{self.trail}\n{self.visitor.scene.settings}"
        shown = [e.proto.body for e in self.app.get("html")]
        shown += [panel["html"] for view in views for panel in view.get("frame", {}).get("panels", ())]
        assert not re.search(r"<i>[01]|>-?nan\b", " ".join(shown)), self.trail

    def ask_player(self, place, request=None):
        """As web/deck.js does. Returns the reply of that step's live view."""
        (data,) = mounted(self.app, "player")
        asked = {"edition": data["edition"], "jump": data["jump"]["id"], "place": place, "about": place}
        self.trail.append((place, request))
        reply = post(self.app, player.ENDPOINT, asked | ({"request": request} if request else {}))["reply"]
        self.check([reply])
        return reply

    def moves(self):
        """Everything that a visitor could do next, as (description, action)."""
        rng, app = self.rng, self.app
        for view in (view for view in self.views if "page" in view):
            for request in self.requests_for(view):
                yield request, lambda view=view, request=request: self.send(view, request)
        for menu in [*app.selectbox, *app.radio, *app.get("button_group")]:
            if menu.options and not menu.disabled:
                yield menu.label, lambda menu=menu: menu.set_value(self.raw(menu, rng.choice(menu.options)))
        for field in (field for field in app.number_input if not field.disabled):
            yield field.label, lambda field=field: field.set_value(self.number(field))
        for field in app.text_input:
            yield field.label, lambda field=field: field.set_value(rng.choice(["", "0,5", "1/0", "<i>0", "1e999"]))
        for switch in (switch for switch in [*app.toggle, *app.checkbox] if not switch.disabled):
            yield switch.label, lambda switch=switch: switch.set_value(not switch.value)
        for button in (button for button in app.button if not button.disabled):
            yield button.label, button.click

    def requests_for(self, view):
        rng = self.rng
        for control in view["controls"]:
            last = len(control.get("texts", ())) - 1
            options = {
                "slider": [0, last, rng.randint(0, max(last, 0))],
                "choice": [value for value, _ in control.get("options", ())],
                "switch": [True, False],
                "handle": [[0, 0], [rng.uniform(-5, 5), rng.uniform(-5, 5)]],
                "picked": ["", "stale 99"],
                "text": ["", "0,5", "1/0", "<i>0", "1e999"],
                "checklist": [[], [0], list(range(99))],
                "toggles": [[], rng.sample(FEATURES, 2), list(FEATURES), ["unknown"]],
                "button": [control.get("press")],
            }[control["kind"]]
            yield {"set": {control["key"]: rng.choice(options[:1] if control["key"] == "size" else options)}}
        markup = "".join(panel["html"] for panel in view.get("frame", {}).get("panels", ()))
        if clicks := re.findall(r'data-(?:choose|toggle)="([^"]*)" data-value="([^"]*)"', markup):
            yield {"set": dict([map(html.unescape, rng.choice(clicks))])}
        if view["options"]["editable"]:
            yield {
                "edits": {view["drawing"]: points_json(drawn(rng.choice(DRAWINGS)))},
                "stroke": rng.random(),
            }

    def send(self, view, request):
        self.check([post(self.app, live_view.ENDPOINT, request, view["options"]["key"])])

    def number(self, field):
        ends = [end for end in (field.min, field.max) if end is not None and abs(end) < 1e15]
        return type(field.value if field.value is not None else field.step)(self.rng.choice([*ends, field.value or 0]))

    @staticmethod
    def raw(menu, shown):
        """The option that a menu shows as this text."""
        metadata = menu.root.session_state._state._get_widget_metadata(menu.id)
        return metadata.deserializer([shown] if menu.type == "button_group" else shown)


@pytest.mark.parametrize("page", PAGES)
def test_no_exception_reaches_the_screen(page, caplog):
    rng = random.Random(f"{SEED} {page}")
    walk = Walk(page, rng, caplog)
    walk.run("open")
    for settings in [entry.settings for entry in entries() if entry.page == page] or [{}] * 3 + MORE.get(page, []):
        walk.visitor.scene = walk.visitor.scene.with_settings(settings)
        if page in MORE:
            walk.app.query_params.clear()
        walk.run(settings)
        for step in range(STEPS):
            if step % 4 == 3:
                walk.visitor.scene = other_data(walk.visitor.scene, rng)
                walk.run(f"data: {walk.visitor.scene.source}")
            else:
                description, act = rng.choice(list(walk.moves()))
                act()
                walk.run(description)
        reopened = open_file(scene_file(walk.visitor.scene, page)).scene
        assert reopened.points.digest == walk.visitor.scene.points.digest


@pytest.mark.parametrize("key", library.supplied())
def test_no_exception_reaches_a_slide(key, caplog):
    rng = random.Random(f"{SEED} lecture {key}")
    walk, slides = Walk("Lectures", rng, caplog), library.lecture_of(library.supplied()[key]).slides
    walk.app.query_params["lecture"] = key
    walk.run("open")
    for slide in rng.sample(range(len(slides)), min(STEPS, len(slides))):
        place = {"slide": slide, "step": rng.randrange(len(slides[slide].steps))}
        view = walk.ask_player(place)
        for _ in range(3):
            if requests := list(walk.requests_for(view)):
                view = walk.ask_player(place, rng.choice(requests))
                assert not re.search(r"<i>[01]|>-?nan\b", str(view.get("frame", {}).get("panels"))), walk.trail


def test_no_exception_reaches_the_editor(caplog):
    rng = random.Random(f"{SEED} editor")
    walk = Walk("Lectures", rng, caplog)
    walk.run("open")
    next(button for button in walk.app.button if button.label == "Edit a copy").click()
    walk.run("edit")
    for _ in range(2 * STEPS):
        description, act = rng.choice(list(walk.moves()))
        act()
        walk.run(description)
    assert all(map(library.lecture_of, walk.visitor.scene.workspace.lectures.values()))
