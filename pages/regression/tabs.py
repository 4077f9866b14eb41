"""The page's tabs, in order. A new tab needs its own file and a place here."""

from pages.regression import by_hand, data, degree, descent, model
from pages.workspace.scene import Scene

TABS = (model.TAB, by_hand.TAB, descent.TAB, degree.TAB)


def with_drawing_on_show(scene: Scene, key: str) -> Scene:
    """Open one of this page's drawings, on a tab that can show it."""
    scene, has_classes = data.with_drawing_on_board(scene, key)
    if has_classes:
        return scene.with_settings({"regression.tab": descent.TAB.title, descent.KIND: "logistic"})
    return scene.with_settings({descent.KIND: "linear"})
