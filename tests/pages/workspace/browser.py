"""A stand-in for a tab and its session, which keeps a scene as browser-storage.js does, through JSON."""

import json
from dataclasses import replace

from pages.workspace.formats.storage import Storage
from pages.workspace.scene import Scene
from pages.workspace.workspace import Workspace


def restored(storage, records):
    """The workspace that a new session gets from these records, and how many of them it cannot read."""
    news = [(number, key, record) for number, (key, record) in enumerate(records.items(), 1)]
    return storage.with_news(news, Workspace()), len(storage.unreadable)


class Tab:
    def __init__(self):
        self.records, self.parts, self.storage, self.scene = {}, {}, Storage(), Scene()

    def change_table(self, change):
        scene = self.scene
        self.show(scene.with_changed_table(scene.source, change(scene.own_table)))

    def show(self, scene):
        """Run a page with this scene, and go on until the two sides have nothing more to say."""
        needed, workspace = scene.tables_in_use, scene.workspace
        while True:
            message = json.loads(json.dumps(self.storage.message(workspace, needed)))
            workspace = self.storage.lightened(workspace, needed)
            if not (message["changes"] or message["keep"] or message["want"]):
                self.scene = replace(scene, workspace=workspace)
                return
            workspace = self.storage.take(self._report(message), workspace)

    def reload(self):
        self.storage = Storage()
        workspace, unreadable = restored(self.storage, self.records)
        assert unreadable == 0
        self.show(Scene(json.loads(json.dumps(self.scene.settings)), workspace))
        return self.scene

    def _report(self, message):
        self.records |= {change["key"]: change["record"] for change in message["changes"]}
        self.records = {key: record for key, record in self.records.items() if record}
        if message["keep"]:
            self.parts[message["keep"]["name"]] = message["keep"]["text"]
        needed = [name for record in self.records.values() for name in record.get("parts", ())]
        return {
            "ack": max((change["seq"] for change in message["changes"]), default=0),
            "lacking": [name for name in needed if name not in self.parts],
            "part": message["want"] and {"name": message["want"], "text": self.parts.get(message["want"])},
        }
