"""Doing a lab without a browser. Each step starts from the scene that the one before has left."""

import html
import re

from pages.lab import opening, rows
from pages.lessons.contents import LESSONS
from pages.workspace.scene import Scene
from pages.workspace.table import OwnTable
from tests.pages.live.browser import Browser

STEPS = dict(zip(["split", "train", "tune", "test", "predict", "take"], LESSONS["Lab"], strict=True))


def file_of(path):
    return OwnTable.of_file(path.name, path.read_bytes())


def csv_of(frame, name="table.csv"):
    return OwnTable.of_file(name, frame.to_csv(index=False).encode())


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


class Lab:
    def __init__(self, table=None, test_file=None, scene=None, **settings):
        scene = opening.with_table_in_use(Scene().with_table(table)) if table else scene or Scene()
        scene = opening.with_test_file(scene, test_file) if test_file else scene
        self.step = Browser.on(STEPS["split"], scene.with_settings({f"lab.{k}": v for k, v in settings.items()}))

    @property
    def scene(self):
        return self.step.scene

    def go(self, step, settings=None, **more):
        self.step = Browser.on(STEPS[step], self.scene.with_settings(settings or {}), **more)
        return self.step

    def open_to_predict(self, file):
        self.step.scene = opening.with_file_to_predict(self.scene, file)
        return self.go("predict")

    def test(self):
        if "Test this model" in self.go("test").labels:
            self.step.press("Test this model")
        return self.panel("accuracy" if rows.table_of(self.scene).task == "classification" else "errors")

    def finished(self):
        self.test()
        return self.go("take").stage.result

    def panel(self, name):
        frame = self.step.stage.frame()
        assert frame.hint == ""
        (panel,) = (panel for panel in frame.panels if panel.name == name)
        return words(panel.content)

    @property
    def notes(self):
        return " ".join(self.step.stage.frame().notes)
