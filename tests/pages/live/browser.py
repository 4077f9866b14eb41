"""The browser's half of the conversation with a live view, without a browser."""

from pages.live.protocol import Conversation, Pace
from pages.playground.stage import playground_stage
from pages.workspace.scene import Scene

UNHURRIED = Pace(ahead=600, costly=600, between_reports=600, before_pause=600, whole=600, epochs=600, folds=600)
"""Whatever the machine's speed, no request runs out of time."""


class Browser:
    def __init__(self, stage_of=playground_stage, scene=None, pace=UNHURRIED, on_show=lambda scene: scene):
        self.stage_of, self.scene, self.on_show = stage_of, scene or Scene(), on_show
        self.conversation = Conversation(pace)
        self.last = self.run({})

    @classmethod
    def on(cls, tab, scene=None, **more):
        return cls(tab.stage, scene, on_show=tab.on_show, **more)

    def run(self, asked):
        self.scene = self.on_show(self.conversation.applied(self.scene, self.stage_of, asked))
        self.stage, self.last = self.conversation.reply(self.scene, self.stage_of, asked)
        self.scene = self.scene.with_settings(self.stage.stores) if self.stage.stores else self.scene
        return self.last

    def ask(self, **request):
        known = {"revision": self.last["revision"], "digest": self.last.get("digest")}
        return self.run(known | request)

    @property
    def frame(self):
        return self.last["frame"]

    @property
    def labels(self):
        return [control["label"] for control in self.last["controls"]]

    def control(self, label):
        return self.last["controls"][self.labels.index(label)]

    def value(self, label):
        return self.last["values"][self.control(label)["key"]]

    def set(self, label, value):
        return self.ask(set={self.control(label)["key"]: value}, need=True)

    def press(self, label):
        return self.set(label, self.control(label)["press"])
