"""Classifiers that apply Bayes' theorem. They differ in how they estimate P(x | class)."""

from iaa_core.bayes.full_covariance import GaussianBayes
from iaa_core.bayes.model import NaiveBayes
from iaa_core.bayes.network import BeliefNetwork

__all__ = ["BeliefNetwork", "GaussianBayes", "NaiveBayes"]
