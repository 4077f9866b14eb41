"""Plans for any model, with the scores that the app's own models get."""

import numpy as np
import pandas as pd

from iaa_core.evaluation.cross_validation import fit_parts
from iaa_core.evaluation.folds import make_folds
from iaa_core.evaluation.split import rows_alone, split_rows
from pages.lab.notebook.plan import Plan, ReadTable, Search, Tried
from pages.workspace.second_table import read_like
from pages.workspace.table import OwnTable


def course_files(folder):
    return [path for path in sorted(folder.iterdir()) if path.is_file() and path.stem not in ("README", "MANIFEST")]


def opened(path, **meaning):
    table = OwnTable.of_file(path.name, path.read_bytes())
    return table.with_meaning(**meaning) if meaning else table


def read_table(own):
    frame, target = pd.DataFrame(own.reading.values.columns), own.reading.target
    frame[target] = pd.Series(own.dataset.y.astype(str).to_numpy(), frame.index[frame[target].notna()], dtype="str")
    return ReadTable(own.name, frame, own, {name: j for j, name in enumerate(own.cells.names)})


def plan_of(own, model, *, columns=None, second=None, seed=0, k=3, sample=None, tried=(), searched_columns=None):
    table, target = read_table(own), own.reading.target
    columns = list(columns or own.dataset.X.columns)
    classes = list(dict.fromkeys(table.frame[target].dropna()))  # not sorted, so that their order is tested
    labels = pd.Index(classes).get_indexer(table.frame[target])
    training = np.flatnonzero(labels >= 0)
    if second:
        like = read_like(own, second)
        tested = ReadTable(second.name, like.frame, second, like.positions)
        test = np.flatnonzero(like.frame[target].notna())
    else:
        tested, (training, test) = table, (training[rows] for rows in split_rows(labels[training], 0.25, seed))
    if sample:
        training = np.sort(np.random.RandomState(seed).choice(training, sample, replace=False))
    folds = [training[rows] for rows in make_folds(labels[training], k, seed).held_out] if k else []

    def answers(model, columns, learnt, frame):
        X = rows_alone(table.frame[columns], learnt)
        (fitted,) = fit_parts(model, X, labels[learnt], [np.arange(len(learnt))])
        return fitted.predict(frame[columns])

    def validation(model, columns):
        scores = [
            (answers(model, columns, np.setdiff1d(training, rows), table.frame.iloc[rows]) == labels[rows]).mean()
            for rows in folds
        ]
        return float(np.mean(scores))

    both = pd.concat([table.frame[columns].iloc[training], tested.frame[columns].iloc[test]])
    on_training, on_test = np.split(answers(model, columns, training, both), [len(training)])
    searched = list(searched_columns or columns)
    settings = [Tried(repr(other), other, validation(other, searched)) for other in tried]
    return Plan(
        type(model).__name__, model, table, target, classes, columns, training,
        float((on_training == labels[training]).mean()),
        folds, validation(model, columns) if folds else None,
        test, float((on_test == pd.Index(classes).get_indexer(tested.frame[target].iloc[test])).mean()),
        tested if second else None,
        Search(searched, folds, settings) if tried else None,
        test_predictions=on_test,
    )  # fmt: skip


def page_scores(plan):
    scores = {"training": plan.training_score, "validation": plan.validation_score, "test": plan.test_score}
    return {name: score for name, score in scores.items() if score is not None}
