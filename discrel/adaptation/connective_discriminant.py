"""ConnectiveDiscriminant (this study): a classifier from explicit examples and their connectives."""

import numpy as np
import pandas as pd
from scipy.special import softmax

from discrel.adaptation.base import Combination
from discrel.adaptation.target_space import Floats, TargetSpace
from discrel.adaptation.training_set import TrainingSet
from discrel.errors import SettingError
from discrel.models.linear import LinearScores, as_blocks
from discrel.protocols import Predictor


class ConnectiveDiscriminant(Combination):
    """A linear classifier from artificial and unlabelled rows. It reads no natural row's label.

    1. The teacher is a linear discriminant of the artificial rows, along the main axes of the unlabelled
       ones. Its classes are each relation's common connectives, since a cause that had "and" looks unlike one
       that had "because". A relation's probability is the sum over its classes. The relations weigh the same.
    2. The teacher labels the unlabelled rows softly. The result is a linear discriminant of those labels.

    X is a matrix, or a table of blocks with `features` and optionally `position`. Without `unlabelled` rows,
    the artificial ones stand in for them. The defaults were chosen on the dev set of the benchmark gum7.

    Parameters
    ----------
    fewest : int
        The rows that a relation's connective needs for a class of its own. Its rarer ones share a class.
    shrinkage : float
        The ridge on each covariance, as a share of the features' total variance.

    Examples
    --------
    >>> X, y = np.array([[-1, 0.1], [1, 0.2], [-0.8, 0.2], [0.8, 0.1]] * 5), ["result", "contrast"] * 10
    >>> model = ConnectiveDiscriminant().fit(X, y, origin=["artificial"] * 20)
    >>> model.predict(X[:2]).tolist()
    ['result', 'contrast']
    """

    def __init__(self, fewest: int = 25, shrinkage: float = 1 / 2000) -> None:
        self.fewest = fewest
        self.shrinkage = shrinkage

    def _combine(self, natural: TrainingSet, artificial: TrainingSet) -> Predictor:
        if len(artificial.classes) < 2:
            raise SettingError("ConnectiveDiscriminant needs artificial rows of two classes or more.")
        unlabelled = natural.unlabelled or artificial
        space = unlabelled.derive("space", lambda: TargetSpace(as_blocks(unlabelled.features())))
        soft_labels = self.teacher_probabilities(space, artificial, space.places)
        student = self._discriminant(space, space.places, soft_labels)
        centred = space.scorer(space.axes @ student.weights, artificial.classes)
        return LinearScores(artificial.classes, centred.weights, centred.offsets + student.offsets)

    def teacher_probabilities(self, space: TargetSpace, artificial: TrainingSet, places: Floats) -> Floats:
        """Fit the teacher, and return its probability of each relation for the rows at these places."""
        is_in_class = self._classes(artificial)
        teacher = self._discriminant(space, self._places(space, artificial), is_in_class)
        # The rows of each class that have each relation. A class has only one.
        counts = is_in_class.T @ np.eye(len(artificial.classes))[artificial.codes]
        share_of_relation = (counts / counts.sum(axis=0)).sum(axis=1)
        by_class = softmax(teacher.class_scores(places) + np.log(share_of_relation), axis=1)
        return by_class @ (counts > 0)

    def _places(self, space: TargetSpace, artificial: TrainingSet) -> Floats:
        """Return the artificial rows' places. Centring them on their own would assume the target's shares."""
        return space.centred(as_blocks(artificial.features())) @ space.axes

    def _classes(self, artificial: TrainingSet) -> Floats:
        """Return an indicator of each row's class: its relation and, if that is common, its connective."""
        connectives = "" if artificial.connectives is None else artificial.connectives[artificial.rows]
        rows = pd.DataFrame({"relation": artificial.codes, "connective": connectives})
        is_rare = rows.groupby(["relation", "connective"]).transform("size") < self.fewest
        rows.loc[is_rare, "connective"] = ""
        return pd.get_dummies(rows.groupby(["relation", "connective"]).ngroup()).to_numpy(float)

    def _discriminant(self, space: TargetSpace, places: Floats, shares: Floats) -> LinearScores:
        """Fit equally likely Gaussian classes with one covariance, given each row's share in each class."""
        # The teacher may give a relation no share at all.
        sizes = shares.sum(axis=0) + 1e-9
        means = places.T @ shares / sizes
        covariance = (places.T @ places - (means * sizes) @ means.T) / len(places)
        ridge = self.shrinkage * space.total_variance * np.eye(len(covariance))
        weights = np.linalg.solve(covariance + ridge, means)
        return LinearScores(np.arange(len(sizes)), weights, -(means * weights).sum(axis=0) / 2)
