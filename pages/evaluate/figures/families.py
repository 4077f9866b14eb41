"""Several families of classifier, each on the same points."""

from __future__ import annotations

from iaa_core.cache import cached
from iaa_core.catalog import ALGORITHMS
from iaa_core.controls import Choice, Control, Slider, Values, steps
from iaa_core.data.generators import GENERATORS, generate
from iaa_core.evaluation.cross_validation import fit_parts
from iaa_core.views.frame import Frame, Panel
from iaa_core.views.markup import Html
from iaa_core.views.thumbnails import thumbnail
from pages.evaluate.held_out import THUMBNAIL, boundary
from pages.evaluate.study import study_of_points
from pages.lessons.tab import Tab
from pages.live.stage import Sheet

_TITLES = {"tree": "Decision tree", "bayes": "Naive Bayes", "network": "Neural network", "svm": "Linear SVM"}
_SETTINGS = {"max_depth": 5, "min_samples_leaf": 3, "ccp_alpha": 0.015, "standardise": True}
_SHAPES = ("moons", "blobs", "circles", "diagonal", "xor")
CONTROLS: tuple[Control, ...] = (
    Choice("shape", "Points", "moons", {key: GENERATORS[key] for key in _SHAPES}),
    Slider("noise", "Noise", 0.2, steps(0, 0.6, 0.1)),
)


@cached
def _picture(key: str, shape: str, noise: float) -> Html:
    points = generate(shape, 150, noise)
    return thumbnail(points, boundary(study_of_points(points), ALGORITHMS[key].build(_SETTINGS), size=THUMBNAIL))


def families_frame(values: Values) -> Frame:
    return Frame(
        panels=[Panel(_picture(key, values["shape"], values["noise"]), title, key) for key, title in _TITLES.items()]
    )


TAB = Tab(
    "The families side by side",
    "figures.families",
    "Each classifier learns from the same points, and draws its own kind of boundary. **Change the points.**",
    Sheet(families_frame, CONTROLS),
    code=[fit_parts],
)
