"""The cells that cross-validate, train, test and predict. Each prints the page's figure beside its own."""

from __future__ import annotations

from iaa_core.counterparts.cells import Cell, bracketed, bullets, code, literal, markdown
from iaa_core.counterparts.facts import Facts, training_parts
from iaa_core.counterparts.translation import Translation
from iaa_core.formatting import percent
from pages.lab.notebook.plan import Plan
from pages.lab.notebook.repairs import cells_of
from pages.lab.notebook.split import fold_cells

_CROSS_VALIDATION = """\
fold_accuracies = cross_val_score(
    model, X.loc[fold.index, COLUMNS], y.loc[fold.index], cv=PredefinedSplit(fold)
)"""
_FOLD_BY_FOLD = """\
fold_accuracies = np.zeros(fold.nunique())
for i in range(fold.nunique()):
    kept, held_out = fold.index[fold != i], fold.index[fold == i]
    # Rows of one class teach nothing, so the page then always answers that class.
    learner = clone(model) if y.loc[kept].nunique() > 1 else DummyClassifier()
    learner.fit(X.loc[kept, COLUMNS], y.loc[kept])
    fold_accuracies[i] = learner.score(X.loc[held_out, COLUMNS], y.loc[held_out])"""
_BASELINE = """\
baseline = DummyClassifier().fit(X_train, y_train).score(X_test, y_test)
print(f"Baseline: {baseline:.1%}")"""
_MATRIX = """\
labels = list(range(len(CLASSES)))
matrix = confusion_matrix(y_test, predicted, labels=labels)
pd.DataFrame(matrix, CLASSES, CLASSES).rename_axis(index="true", columns="predicted")"""
_REPORT = """\
report = classification_report(
    y_test, predicted, labels=labels, target_names=CLASSES, digits=3, zero_division=0
)
print(report)"""
_PROBABILITIES = "scores = model.predict_proba(X_test)"
_MARGINS = """\
scores = model.decision_function(X_test)
if scores.ndim == 1:  # with two classes, there is only the score of the second
    scores = np.column_stack([-scores, scores])"""
_ROC = """\
roc_areas = {}
for label, score in zip(model.classes_, scores.T):
    if (y_test == label).nunique() == 2:  # it needs test rows in and out of the class
        roc_areas[CLASSES[label]] = roc_auc_score(y_test == label, score)"""
_WRONG = """\
answers = X_test.copy()
answers["true class"] = [CLASSES[label] for label in y_test]
answers["predicted class"] = [CLASSES[label] for label in predicted]
wrong_rows = answers[y_test != predicted]
print(len(wrong_rows), "of the", len(answers), "test rows are wrong.")
wrong_rows.head(10)"""
_MEASURES = (
    "**Precision**: of the rows that the model gave this class, the share that really have it.",
    "**Recall**: of the rows that really have this class, the share that the model found.",
    "**F1** combines the two. It is high only if both are high.",
    "**Support** is the number of test rows that have this class.",
)
_WITHOUT_PROBABILITIES = ("SVC", "SampledSVC", "LinearSVC", "PagePerceptron")


def validation_cells(plan: Plan, facts: Facts) -> list[Cell]:
    marks, making = fold_cells("FOLDS", "fold", plan.folds, len(plan.table.frame))
    has_one_class = any(facts.classes_in(rows) == 1 for rows in training_parts(plan.folds))
    return [
        markdown(
            f"`FOLDS` says which of the page's {len(plan.folds)} folds each row is in, counting from 0. "
            + "A row marked `-` is not in any fold. " * ("-" in marks.source)
            + "For each fold, a new copy of the model learns from the other folds, and is then scored on this one."
        ),
        marks,
        code(
            making,
            _FOLD_BY_FOLD if has_one_class else _CROSS_VALIDATION,
            "validation_accuracy = fold_accuracies.mean()",
            'print("Each fold:", fold_accuracies.round(3))',
            _beside("Cross-validation accuracy", "validation_accuracy", plan.validation_score),
        ),
    ]


def training_cells(plan: Plan) -> list[Cell]:
    return [
        markdown(
            "The model now learns from all the training rows, and is scored on the same rows. It has seen them, so "
            "this score is usually higher than it would be on new rows."
        ),
        code(
            "X_train, y_train = X.loc[training_rows, COLUMNS], y.loc[training_rows]",
            "model.fit(X_train, y_train)",
            "training_accuracy = model.score(X_train, y_train)",
            _beside("Training accuracy", "training_accuracy", plan.training_score),
        ),
    ]


def testing_cells(plan: Plan, translation: Translation) -> list[Cell]:
    rows = "X_test, y_test = X.loc[test_rows, COLUMNS], y.loc[test_rows]"
    if plan.second:
        rows = (
            "X_test = test_table.loc[test_rows, COLUMNS]\ny_test = test_table.loc[test_rows, TARGET].map(CLASSES.index)"
        )
    scores = _MARGINS if translation.estimator in _WITHOUT_PROBABILITIES else _PROBABILITIES
    return [
        markdown(
            "The model has not seen the test rows. Compare its accuracy with the **baseline**, which always answers "
            "the most common class of the training rows."
        ),
        code(
            rows,
            "predicted = model.predict(X_test)",
            "test_accuracy = accuracy_score(y_test, predicted)",
            _beside("Test accuracy", "test_accuracy", plan.test_score),
            _BASELINE,
        ),
        markdown("The **confusion matrix** counts the test rows by their true class and their predicted class."),
        code(_MATRIX),
        *_page_matrix(plan),
        markdown(bullets(_MEASURES)),
        code(_REPORT),
        markdown(
            "The model gives each row a score for each class. Take one row of a class and one row of another class, at "
            "random. The **ROC area** is the probability that the first row has the higher score for its class. "
            "Guessing gives 0.5, and a perfect model gives 1."
        ),
        code(scores, _ROC, _shown_areas(plan)),
        markdown("These are the first test rows that the model gets wrong. pandas counts rows from 0."),
        code(_WRONG),
    ]


def predicting_cells(plan: Plan) -> list[Cell]:
    example = plan.table.frame.iloc[plan.training[:1]]
    cells = [f"{literal(name)}: {literal(cells_of(example[name])[0])}" for name in plan.columns]
    answers = "model.predict(new_rows[COLUMNS])"
    return [
        markdown(
            "This is a copy of a training row. Change its values, or add more rows. Write `None` for a missing value."
        ),
        code(
            bracketed("new_rows = pd.DataFrame([", [bracketed("{", cells, "}", packed=True)], "])"),
            f"[CLASSES[label] for label in {answers}]" if plan.classes else answers,
        ),
    ]


def _beside(words: str, variable: str, on_page: float | None) -> str:
    page = "" if on_page is None else f" here, and {percent(on_page)} on the page"
    return f'print(f"{words}: {{{variable}:.1%}}{page}")'


def _page_matrix(plan: Plan) -> list[Cell]:
    if plan.test is None or plan.test_predictions is None:
        return []
    classes = all_classes(plan)
    truth = (plan.second or plan.table).frame[plan.target].iloc[plan.test].tolist()
    counts = [[0] * len(classes) for _ in classes]
    for label, answer in zip(truth, plan.test_predictions, strict=True):
        counts[classes.index(label)][answer] += 1
    matrix = bracketed("on_page = [", list(map(literal, counts)), "]")
    return [
        markdown("For comparison, this is the page's confusion matrix."),
        code(matrix, _MATRIX.splitlines()[-1].replace("matrix", "on_page")),
    ]


def _shown_areas(plan: Plan) -> str:
    if not plan.roc_areas:
        return 'pd.DataFrame({"ROC area": roc_areas}).round(3)'
    areas = [f"{literal(name)}: {literal(round(area, 3))}" for name, area in plan.roc_areas.items()]
    return bracketed("on_page = {", areas, "}") + '\npd.DataFrame({"here": roc_areas, "on the page": on_page}).round(3)'


def all_classes(plan: Plan) -> list[str]:
    """The plan's classes, and then any that only test rows have."""
    tested = [] if plan.test is None else (plan.second or plan.table).frame[plan.target].iloc[plan.test].unique()
    return list(dict.fromkeys([*plan.classes, *tested]))
