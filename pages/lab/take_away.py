"""Step 6: everything that the lab has found, gathered for the report, the notebook and the single files."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

from iaa_core.data.builtin import CREDITS
from iaa_core.data.phrases import counted, listed, quoted
from iaa_core.evaluation.metrics import confusion_matrix, wilson_interval
from iaa_core.jobs import Job, part_of
from iaa_core.views.exhibit import Exhibit, Section
from iaa_core.views.frame import Frame
from pages.evaluate.sweep import FAIR_SCORE
from pages.lab import logbook, rows, testing, tuning
from pages.lab.exhibits import exhibits_for
from pages.lab.fitting import Tested
from pages.lab.search import Searched, search
from pages.lab.search_views import search_exhibit
from pages.lab.split import split_exhibit
from pages.lab.training import caption, chosen_trial, own_view, scores_exhibit
from pages.lessons.tab import Tab
from pages.live.stage import Sheet, Work
from pages.workspace.scene import Scene


@dataclass(frozen=True, eq=False)
class Finished:
    """A finished lab. The `scene` has this test among its runs."""

    scene: Scene
    tested: Tested
    searched: Searched | None

    @property
    def warning(self) -> str:
        return logbook.reuse_warning(self.tested.scored.trial.training, self.tested.test, self.scene.settings)

    @cached_property
    def sections(self) -> list[Section]:
        return [self._data(), self._model(), self._tuning(), self._test()]

    def _data(self) -> Section:
        scene, training, test = self.scene, self.tested.scored.trial.training, self.tested.test
        table, file = rows.table_of(scene), rows.file_for_test(scene)
        credit, noun = CREDITS.get(scene.lab_table, ""), training.kind.noun
        words = [f"The table is {quoted(table.name)}, and its {noun} is the column {quoted(training.target)}. {credit}"]
        if file:
            words.append(f"It gives the training rows, and the test rows come from {quoted(file.name)}.")
        else:
            share = rows.SHARE.text(rows.SHARE.value(scene.settings))
            words.append(f"A {training.kind.drawn} share of {share} of its rows was drawn. These are the test rows.")
        return Section("The data", [*words, *table.dataset.notes, *test.notes], [split_exhibit(training, test)])

    def _model(self) -> Section:
        scored = self.tested.scored
        trial, columns = scored.trial, scored.trained.study.columns
        words = [
            f"{trial.setup.algorithm.name}. {trial.summary}.",
            f"It learns from {counted(len(columns), 'column')}: {listed(columns, 40)}.",
        ]
        scores = _titled(scores_exhibit(scored), "Cross-validation")
        return Section("The model", [*words, *scored.notes], [scores, *own_view(scored)])

    def _tuning(self) -> Section:
        trial = self.tested.scored.trial
        tried = logbook.runs_on(trial.training, self.scene.settings)
        record = logbook.runs_exhibit(tried, trial.training, trial.identity)
        if self.searched is None:
            return Section("Tuning", ["No search was made with this algorithm on these training rows."], [record])
        grid, found, best = self.searched.grid, self.searched.found, self.searched.best
        chosen, measure = grid.trial.with_setup(grid.setup(best)), grid.study.measure
        words = [
            f"A search tried {counted(len(found.stops), 'setting')}, each by cross-validation on the training rows.",
            f"The best was {grid.words(best)}, with an {measure.name} of {measure.with_sd(*self.searched.best_score)}.",
            "That is the model that was tested."
            if chosen.identity == trial.identity
            else f"The tested model is another one. The search's best had these settings: {chosen.summary}, "
            f"with {counted(len(chosen.whole.columns), 'column')}.",
            f"The fair score of the search is {measure.with_sd(*self.searched.fair_score)}. {FAIR_SCORE}",
            *grid.trial.sampling_notes(grid.study, of_model=False),
            *found.notes,
        ]
        return Section("Tuning", words, [search_exhibit(self.searched), record])

    def _test(self) -> Section:
        tested, settings = self.tested, self.scene.settings
        section = exhibits_for(tested.test).test_section(tested, settings)
        return section._replace(exhibits=[testing.headline(tested, settings), *section.exhibits])


def _titled(exhibit: Exhibit, title: str) -> Exhibit:
    return replace(exhibit, panel=replace(exhibit.panel, title=title))


def _view(scene: Scene) -> Work:
    trial = chosen_trial(scene)
    test = rows.rows_for_test(scene, trial.whole.columns)
    if not testing.is_asked_for(scene, trial, test):
        return testing.invitation(scene, trial, test, "The report needs a test of this model.")
    last = tuning.last_search(scene, trial)

    def job() -> Job[Sheet]:
        tested = yield from part_of(testing.run_test(trial, test), 0, 0.3 if last else 1)
        searched = (yield from part_of(search(*last, []), 0.3, 1)) if last else None
        stores = testing.recorded(scene, tested)
        finished = Finished(scene.with_settings(stores), tested, searched)
        frame = Frame(panels=[_titled(testing.headline(tested, stores), "").panel])
        return Sheet(lambda values: frame, stores=stores, result=finished)

    return Work("Gathering the results", job(), caption(scene, trial))


TAB = Tab(
    "6. Take it away",
    "lab.take",
    "The **report** is one file that opens in any browser, also without the internet. The **notebook** repeats your "
    "lab in Python, with pandas and scikit-learn.",
    _view,
    code=[confusion_matrix, wilson_interval],
)
