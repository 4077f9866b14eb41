"""Step 6: everything that the lab has found, gathered for the report, the notebook and the single files."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

from iaa_core.data.builtin import CREDITS
from iaa_core.data.phrases import counted, listed, quoted
from iaa_core.evaluation.metrics import confusion_matrix, wilson_interval
from iaa_core.formatting import percent
from iaa_core.jobs import Job, part_of
from iaa_core.views.exhibit import Exhibit, Section
from iaa_core.views.frame import Frame
from pages.evaluate.comparison import Comparison
from pages.evaluate.sweep import FAIR_SCORE
from pages.lab import logbook, rows, testing, tuning
from pages.lab.exhibits import exhibits_for
from pages.lab.fitting import Tested, run_test
from pages.lab.runs_compared import comparison_exhibit, comparison_of
from pages.lab.search import Searched
from pages.lab.search_views import search_exhibit
from pages.lab.split import split_exhibit, split_notes
from pages.lab.training import caption, chosen_trial, scores_exhibit, working
from pages.lessons.tab import Focus, Tab
from pages.live.stage import Sheet, Work
from pages.workspace.scene import Scene


@dataclass(frozen=True, eq=False)
class Finished:
    """A finished lab. The `scene` has this test among its runs."""

    scene: Scene
    tested: Tested
    searched: Searched | None
    compared: Comparison[int]

    @property
    def table_name(self) -> str:
        return rows.table_of(self.scene).name

    @property
    def exhibits(self) -> list[Exhibit]:
        return [exhibit for section in self.sections for exhibit in section.exhibits]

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
            share = percent(len(test) / (len(test) + len(training)), 0)
            drawn = f" They are a {training.kind.drawn} sample." * (training.marks is None)
            words.append(f"The test rows are {share} of its rows.{drawn}")
        words += split_notes(scene, training)
        return Section("The data", [*words, *table.dataset.notes, *test.notes], [split_exhibit(training, test)])

    def _model(self) -> Section:
        scored = self.tested.scored
        trial, columns = scored.trial, scored.trial.whole.columns
        words = [
            f"{trial.setup.algorithm.name}. {trial.summary}.",
            f"It learns from {counted(trial.n_learnt, 'row')} and {counted(len(columns), 'column')}:",
            f"{listed(columns, 40)}.",
        ]
        scores = _titled(scores_exhibit(scored), "Cross-validation")
        return Section("The model", [*words, *scored.notes], [scores, *self.tested.exhibits])

    def _tuning(self) -> Section:
        trial = self.tested.scored.trial
        tried = logbook.runs_on(trial.training, self.scene.settings)
        record = [logbook.runs_exhibit(tried, trial.training, trial.identity)]
        record += [comparison_exhibit(self.compared)] if len(self.compared.entrants) > 1 else []
        if self.searched is None:
            return Section(
                "Tuning",
                ["No search was made with this algorithm on these training rows.", *self.compared.notes],
                record,
            )
        grid, found, best = self.searched.grid, self.searched.found, self.searched.best
        chosen, measure = grid.trial.with_setup(grid.setup(best)), grid.trial.measure
        fair = self.searched.fair
        words = [
            f"A search tried {counted(len(found.stops), 'setting')}, each by cross-validation on the training rows.",
            f"The best was {grid.words(best)}. Its {measure.name} was {measure.with_sd(*self.searched.best_score)}.",
            "That is the model that was tested."
            if chosen.identity == trial.identity
            else f"The tested model is another one. The search's best had these settings: {chosen.summary}, "
            f"with {counted(len(chosen.whole.columns), 'column')}.",
            f"The fair score of the search is {measure.with_sd(fair.mean, fair.sd)}. {FAIR_SCORE}",
            *grid.notes,
            *found.notes,
            *self.compared.notes,
        ]
        return Section("Tuning", words, [search_exhibit(self.searched), *record])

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
        tested = yield from part_of(run_test(trial, test), 0, 0.4)
        searched = (yield from part_of(tuning.searching(scene, *last, []), 0.4, 0.8)) if last else None
        stores = testing.recorded(scene, tested)
        recorded = scene.with_settings(stores)
        comparison = comparison_of(trial, logbook.runs_on(trial.training, recorded.settings))
        finished = Finished(recorded, tested, searched, (yield from part_of(comparison.job(), 0.8, 1)))
        frame = Frame(panels=[_titled(testing.headline(tested, stores), "").panel])
        return Sheet(lambda values: frame, stores=stores, result=finished)

    return working("Gathering the results", job(), caption(scene, trial))


TAB = Tab(
    "6. Take it away",
    "lab.take",
    "Write your name and conclusions. The **report** opens in any browser, also without the internet. The **notebook** "
    "teaches the same steps in Python, with pandas and scikit-learn.",
    _view,
    code=[confusion_matrix, wilson_interval],
    focus=Focus(("ready", "scores", "accuracy", "errors"), (".test-it",)),
)
