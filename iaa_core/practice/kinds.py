"""The kinds of problem. Their keys and seeds appear in addresses, so they never change.

To add a kind, write a `CourseProblem` and list it under its topic. A change to how problems are drawn needs a new key.
So does a new slip, because the slips decide which problems are set as homework. If rounding on the way can move an
answer out of its tolerance or towards a slip, give its `Number` the results of `rounding.on_paper`.
"""

from __future__ import annotations

import zlib

from numpy.random import RandomState

from iaa_core.errors import DataError
from iaa_core.practice.backpropagation import BackpropagationProblem
from iaa_core.practice.bayes import NaiveProblem, TheoremProblem
from iaa_core.practice.cross_validation import CrossValidationProblem
from iaa_core.practice.forward import ForwardProblem
from iaa_core.practice.gain_ratio import GainRatioProblem
from iaa_core.practice.gaussian import GaussianProblem
from iaa_core.practice.hinge import HingeProblem
from iaa_core.practice.logistic import LogisticProblem
from iaa_core.practice.m_estimate import MEstimateProblem
from iaa_core.practice.margin import MarginProblem
from iaa_core.practice.metrics import MetricsProblem
from iaa_core.practice.perceptron import PerceptronProblem
from iaa_core.practice.problem import CourseProblem
from iaa_core.practice.pruning import PruningProblem
from iaa_core.practice.regression import DescentStepProblem, LeastSquaresProblem
from iaa_core.practice.threshold import ThresholdProblem
from iaa_core.practice.tracing import TraceProblem
from iaa_core.practice.trees import ImpurityProblem, SplitProblem

TOPICS: dict[str, dict[str, type[CourseProblem]]] = {
    "Trees": {
        "impurity": ImpurityProblem,
        "split": SplitProblem,
        "gain-ratio": GainRatioProblem,
        "threshold": ThresholdProblem,
        "trace": TraceProblem,
        "pruning": PruningProblem,
    },
    "Bayes": {
        "theorem": TheoremProblem,
        "bayes": NaiveProblem,
        "gaussian": GaussianProblem,
        "m-estimate": MEstimateProblem,
    },
    "Regression": {"least-squares": LeastSquaresProblem, "descent-step": DescentStepProblem},
    "Linear models": {"margin": MarginProblem, "logistic": LogisticProblem, "hinge": HingeProblem},
    "Neural networks": {
        "perceptron": PerceptronProblem,
        "forward": ForwardProblem,
        "backpropagation": BackpropagationProblem,
    },
    "Evaluation": {"metrics": MetricsProblem, "cross-validation": CrossValidationProblem},
}
KINDS = {key: kind for kinds in TOPICS.values() for key, kind in kinds.items()}
LAST_SEED = 999_999_999


def make_problem(kind: str, seed: int) -> CourseProblem:
    return KINDS[kind].make(RandomState([zlib.crc32(kind.encode()), seed]))


def checked_kind(given: object) -> str:
    if isinstance(given, str) and given in KINDS:
        return given
    raise DataError(f"There is no kind of problem called “{str(given)[:40]}”.")


def checked_seed(given: object) -> int:
    text = str(given)
    if text.isascii() and text.isdigit() and len(text) <= len(str(LAST_SEED)):
        return int(text)
    raise DataError(f"A problem's number is a whole number from 0 to {LAST_SEED:,}, not “{text[:40]}”.")
