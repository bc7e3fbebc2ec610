"""The names of release dee4740 that have moved or been replaced, under their released import paths.

Importing `discrel` installs the finder at the end of this file. The stand-ins reach the package through
`new`, which imports a module only when it is used.
"""

import sys
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cache, wraps
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from inspect import signature
from types import ModuleType
from typing import Any, TypeVar

Table = Any
Named = TypeVar("Named", bound=Callable)

# A released module, and the modules that now hold its names.
MOVED = {
    "datasets.artificial": [],
    "datasets.natural": [],
    "encoders.lessons": [],
    "evaluation.agreement": ["studies.agreement"],
    "evaluation.audit": ["studies.audit"],
    "evaluation.blocks": ["studies.encoders"],
    "evaluation.braud_denis": ["studies.braud_denis"],
    "evaluation.causes": ["studies.causes"],
    "evaluation.choices": ["studies.braud_denis"],
    "evaluation.counts": ["studies.filtered_selection"],
    "evaluation.encoded": ["studies.encoders"],
    "evaluation.filters": ["studies.later_methods"],
    "evaluation.gains": ["studies.gain_audit"],
    "evaluation.greedy": ["studies.feature_selection"],
    "evaluation.nested": ["evaluation.engine"],
    "evaluation.selections": ["studies.feature_selection", "studies.filtered_selection"],
    "evaluation.shifts": ["studies.shifts"],
    "evaluation.sporleder": ["studies.sporleder", "studies.filtered_selection"],
    "features.connectives": [],
    "report.mining": ["studies.mining"],
}
# By module and name: what makes each stand-in, and what wraps a function that lost a released use.
STAND_INS: dict[str, dict[str, Callable[[], Any]]] = {}
WRAPPERS: dict[str, dict[str, Callable[[Any], Any]]] = {}


def released(*modules: str) -> Callable[[Named], Named]:
    def register(value: Named) -> Named:
        for module in modules:
            STAND_INS.setdefault(module, {})[value.__name__] = lambda: value
        return value

    return register


def made_on_use(module: str, name: str) -> Callable[[Callable[[], Any]], Any]:
    return lambda make: STAND_INS.setdefault(module, {}).setdefault(name, cache(make))


def new(module: str) -> Any:
    return import_module(f"discrel.{module}")


# A profile carried the size, the corpus and the user's files.


@dataclass(frozen=True)
class OwnData:
    natural: str = ""
    raw: str = ""
    artificial: str = ""
    mapping: str = ""

    def __bool__(self) -> bool:
        return any(vars(self).values())


@dataclass(frozen=True)
class Profile:
    name: str
    repeats: int
    grid: str
    repeated_grid: str
    encoded: int
    raw_sources: dict[str, tuple[str, ...]]
    mined: dict[str, int]
    encoders: dict[str, str]
    larger_encoders: dict[str, str]
    own: OwnData = field(default_factory=OwnData)

    @property
    def is_sample(self) -> bool:
        return self.name == "sample"

    def corpora(self, language: str, *, raw: bool = True) -> list[str]:
        corpus, pool = _data(language, self)
        needed = [*corpus.sources, corpus.language.word_classes, *(pool.sources if raw else ())]
        return [name for name in needed if name in new("corpora.sources").SOURCES]


@released("profiles")
def get_profile(profile: Any, **own: str) -> Profile:
    if not isinstance(profile, Profile):
        name, profiles = getattr(profile, "name", profile), new("profiles").PROFILES
        new("errors").require_choice("profile", name, profiles)
        sizes = {code: _language(code).study["profiles"][name] for code in ("en", "fr")}
        text, mined, encoders, larger = (
            {code: size[key] for code, size in sizes.items() if key in size}
            for key in ("text", "mined", "encoder", "larger")
        )
        profile = Profile(
            **profiles[name]._asdict(),
            raw_sources={code: (*own,) for code, own in text.items()},
            mined=mined,
            encoders=encoders,
            larger_encoders=larger,
        )
    profile = replace(profile, own=replace(profile.own, **own))
    new("datasets").choose_data("en", profile.name, **vars(profile.own))
    return profile


def _language(code: str) -> Any:
    return new("languages").get_language(code)


def _data(language: str, profile: Any, variant: str = "default", labels: str = "default") -> tuple[Any, Any]:
    profile = get_profile(profile)
    corpus, pool = new("datasets").choose_data(language, profile.name, variant, labels, **vars(profile.own))
    return corpus, replace(
        pool, size=profile.mined[language], sources=pool.sources and profile.raw_sources[language]
    )


@released("datasets", "datasets.natural")
def natural_examples(language: str, profile: Any, variant: str = "default", labels: str = "default") -> Table:
    return _data(language, profile, variant, labels)[0].examples()


@released("datasets", "datasets.natural")
def label_blind(examples: Table, language: str, profile: Any) -> Table:
    return _data(language, profile)[0].label_blind(examples)


@released("datasets", "datasets.artificial")
def artificial_examples(language: str, profile: Any, labels: str = "default") -> Table:
    corpus, pool = _data(language, profile, labels=labels)
    return pool.examples(corpus)


@released("datasets", "datasets.artificial")
def mining_yield(language: str, profile: Any, labels: str = "default") -> Table:
    corpus, pool = _data(language, profile, labels=labels)
    return pool.candidates(corpus)


@released("datasets.artificial")
def mining_coverage(language: str, profile: Any, labels: str = "default") -> Any:
    corpus, pool = _data(language, profile, labels=labels)
    return pool.coverage(corpus)


@released("datasets")
def explicit_examples(
    language: str, profile: Any, variant: str = "default", labels: str = "default"
) -> Table:
    return new("studies.causes").corpus_explicit(*_data(language, get_profile(profile).name, variant, labels))


@released("datasets")
def short_examples(language: str, profile: Any, size: int, *, blind: bool = False) -> Table:
    short = new("studies.encoders").short_mined(artificial_examples(language, profile), size)
    return label_blind(short, language, profile) if blind else short


@released("datasets", "datasets.study")
def study_examples(
    language: str,
    profile: Any,
    seed: int = 0,
    variant: str = "default",
    labels: str = "default",
    *,
    mined: bool = True,
) -> Table:
    corpus, pool = _data(language, profile, variant, labels)
    return new("datasets").experiment_examples(corpus, pool if mined else None, seed)


@released("datasets.own")
def unminable(own: OwnData, language: str, labels: str = "default") -> list[str]:
    corpus, pool = _data(language, get_profile("sample", **vars(own)), labels=labels)
    return pool.lacks(corpus)


@made_on_use("datasets.natural", "VARIANTS")
def _variants() -> dict[str, tuple[str, ...]]:
    return {code: _data(code, "full")[0].variants for code in ("fr", "en")}


@released("features.connectives")
def connective_features(examples: Table, language: str, profile: Any) -> Table:
    return _data(language, profile)[0].remaining_forms(examples)


def _taking_a_profile(features: Any) -> Any:
    def sporleder_features(examples: Table, language: Any, profile: Any = None) -> Table:
        return features(examples, language if profile is None else _data(language, profile)[0].language)

    sporleder_features.__doc__ = features.__doc__
    return sporleder_features


WRAPPERS["features"] = {"sporleder_features": _taking_a_profile}


# The two engines.


@released("evaluation")
def cross_fit(system: Any, X: Any, examples: Table, folds: Sequence[Any]) -> list[Any]:
    """As released, each fold has a seed of its own, and a model's `selected_` counts within its fold."""
    import numpy as np
    from sklearn.base import clone

    def fit(fold: Any) -> Any:
        model, rows = clone(system), examples.iloc[fold.train]
        if (seed := model.get_params(deep=False).get("seed")) is not None:
            model.set_params(seed=int(np.random.default_rng([seed, fold.repeat, fold.fold]).integers(2**32)))
        takes = new("models.any_classifier").takes
        known = {
            name: rows[name].to_numpy(str)
            for name in rows.filter(["origin", "connective"])
            if takes(model, name)
        }
        return model.fit(new("models.matrices").take(X, fold.train), rows["relation"].to_numpy(str), **known)

    return list(new("parallel").spread_folds(fit, folds, "Folds"))


@released("evaluation")
def fit_once(system: Any, X: Any, examples: Table) -> Any:
    from sklearn.frozen import FrozenEstimator

    rows = new("evaluation").rows_of(examples, "train")
    return FrozenEstimator(*cross_fit(system, X, examples, [new("evaluation").Fold(0, 0, rows, rows[:0])]))


@released("evaluation")
def cross_predict(systems: Mapping[str, Any], X: Any, examples: Table, folds: Sequence[Any]) -> Table:
    from sklearn.frozen import FrozenEstimator

    def fitted(system: Any) -> list[Any]:
        if isinstance(system, FrozenEstimator):
            return [system] * len(folds)
        return system if isinstance(system, list) else cross_fit(system, X, examples, folds)

    predict = new("evaluation").predict_folds
    return _joined(predict(name, fitted(system), X, examples, folds) for name, system in systems.items())


def _joined(tables: Iterable[Table]) -> Table:
    return import_module("pandas").concat(tables, ignore_index=True)


@released("evaluation", "evaluation.nested")
class NestedCV:
    """`evaluate` on the folds of `splits`, or on `outer`. A model's labels are positions in `relations`."""

    def __init__(self, X: Any, examples: Table, splits: Any, outer: Sequence[Any] = ()) -> None:
        import numpy as np

        self.X, self.splits, self.inner = X, splits, splits.inner
        self.examples = examples.filter(["id", "doc", "relation", "part", "connective"]).reset_index(
            drop=True
        )
        codes, self.relations = self.examples["relation"].factorize(sort=True)
        self._coded = new("evaluation.engine").Experiment(X, self.examples.assign(relation=codes))
        self.artificial = self._coded.artificial(new("evaluation").rows_of(self.examples, "train"))
        self.folds = [
            fold._replace(train=fold.train[self._coded.is_natural[fold.train]])
            for fold in outer or splits.split(self.examples)
        ]
        self._whole = lambda fold: fold._replace(train=np.r_[fold.train, self.artificial.rows])

    def split(self, _: Table) -> list[Any]:
        return [*map(self._whole, self.folds)]

    def training_set(self, rows: Any, *, balance: bool = False) -> Any:
        make, coded = new("adaptation.training_set").TrainingSet, self._coded
        return make(self.X, rows, coded.y[rows], balance=balance, connectives=coded.connectives)

    def inner_folds(self, outer: Any) -> list[Any]:
        return new("evaluation.splits").inner_folds(outer, outer.train, self.examples, self.inner)

    def run(self, name: str, system: Any, grid: Mapping[str, Any]) -> Any:
        return self.evaluate({name: system}, _shared_out({name: system}, grid))

    def run_together(self, systems: Mapping[str, Any]) -> Table:
        return self.evaluate(systems).predictions

    def evaluate(self, systems: Mapping[str, Any], grids: Any = None) -> Any:
        return new("evaluation").evaluate(systems, self.X, self.examples, self, grids)

    def fitted(self, system: Any) -> list[Any]:
        return [self._coded.fit(system, False, fold) for fold in self.split(None)]

    def tune(self, system: Any, settings: list[dict[str, Any]], outer: Any) -> tuple[Any, Table]:
        _, trials = self._coded.test({"": (system, settings, False)}, self.inner, self._whole(outer))[""]
        best = next(
            (at * len(settings) // len(trials) for at, each in enumerate(trials) if each["chosen"]), 0
        )
        model = self._coded.fit(system, False, self._whole(outer), settings[best])
        return model, import_module("pandas").DataFrame(trials)


def _shared_out(systems: Mapping[str, Any], grid: Mapping[str, Any]) -> dict[str, Any]:
    """Each system's part of one grid. Only the paper's parameters may go unused, and none is a user's."""
    paper, paths = new("studies.braud_denis"), new("evaluation.grids").parameter_paths
    if any(grid is each for each in paper.GRIDS.values()):
        return paper.grids_for(systems, grid)
    known = {*paper.GRIDS["paper"], *(name for system in systems.values() for name in paths(system))}
    return {
        label: {name: values for name, values in grid.items() if name in paths(system) or name not in known}
        for label, system in systems.items()
    }


@released("evaluation", "evaluation.nested")
def nested_cv(
    system: Any,
    X: Any,
    examples: Table,
    grid: Mapping[str, Any],
    per_relation: int | None = 70,
    seed: int = 0,
) -> Any:
    name, folds = type(system).__name__, new("evaluation").NaturalFolds(per_relation, seed=seed)
    return NestedCV(X, examples, folds).evaluate({name: system}, {name: grid})


# Braud and Denis's chapters.


@released("evaluation.braud_denis")
class Comparison:
    def __init__(
        self,
        profile: Any,
        seed: int = 0,
        language: str = "fr",
        variant: str = "default",
        labels: str = "default",
        per_relation: int | None = 70,
        penalty: float = 1.0,
        solver: str = "preconditioned",
        grid: str = "default",
    ) -> None:
        self.profile, self.seed, self.per_relation = get_profile(profile), seed, per_relation
        self.examples = study_examples(language, profile, seed, variant, labels)
        features = new("features").braud_denis_features(self.examples, language)
        self.X, self.feature_names = new("models").indicator_matrix(features)
        self.model = new("models").MaxEnt(penalty, solver=solver)
        self.grids = new("studies.braud_denis").values(self.profile, grid)
        self.protocols = {
            "one draw": self.draws(1, grouped=False),
            "repeated": self.draws(self.profile.repeats),
        }

    def draws(self, repeats: int, *, grouped: bool = True) -> NestedCV:
        splits = new("evaluation").NaturalFolds(
            self.per_relation, repeats=repeats, grouped=grouped, seed=self.seed
        )
        return NestedCV(self.X, self.examples, splits)

    def systems(self, *, shuffled: bool = False) -> dict[str, Any]:
        return new("studies.braud_denis").systems(self.model, self.seed, shuffled=shuffled)

    def run(self, systems: Mapping[str, Any], *, tune: bool = True) -> dict[str, Any]:
        return {
            name: self.search(systems, cv, self.grids[name] if tune else {})
            for name, cv in self.protocols.items()
        }

    def search(self, systems: Mapping[str, Any], cv: NestedCV, grid: Mapping[str, Any]) -> Any:
        grids = _shared_out(systems, grid)
        for name, system in systems.items():
            _refuse_overwriting(name, system, grids[name])
        return cv.evaluate({"NatOnly": new("adaptation").NatOnly(self.model), **systems}, grids)


def _refuse_overwriting(name: str, method: Any, grid: Mapping[str, Any]) -> None:
    for parameter, declared in signature(type(method)).parameters.items():
        if parameter in grid and getattr(method, parameter) != declared.default:
            message = f"The grid would replace the {parameter} of {name}. Run it with tune=False."
            raise new("errors").DiscrelError(message)
    if hasattr(method, "method"):
        _refuse_overwriting(name, method.method, grid)


@made_on_use("evaluation.braud_denis", "VARIATIONS")
def _variations() -> dict[str, Any]:
    by_corpus, corpora = new("studies.gain_audit").VARIATIONS, {"own": "own", "fr": "annodis", "en": "gum"}
    return {
        key: {"all, unbalanced": {"per_relation": None}} | by_corpus[name] for key, name in corpora.items()
    }


@released("evaluation.choices")
def selected_sizes(cv: NestedCV, method: Any, thresholds: Sequence[float]) -> Table:
    return new("studies.braud_denis").selected_sizes(method, cv.X, cv.examples, thresholds)


@released("evaluation.choices")
def added_weights(cv: NestedCV, system: Any) -> Table:
    fitted = new("evaluation").fit_folds(system, cv.X, cv.examples, cv)
    return new("studies.braud_denis").added_weights(fitted, cv.splits.n_folds)


@released("evaluation.filters")
def kept_shares(cv: NestedCV, model: Any) -> Table:
    return new("studies.later_methods").kept_shares(model, cv.X, cv.examples, cv)


@released("report.comparison")
def record_outcomes(page: Any, outcomes: Mapping[str, Any]) -> None:
    page.record_each(new("studies.braud_denis").summaries(outcomes))


@released("report.comparison")
def record_curve(page: Any, outcomes: Mapping[str, Any], system: str, parameter: str) -> Table:
    return page.record("inner folds", new("studies.braud_denis").inner_curves(outcomes, system, parameter))


@released("report.comparison")
def record_difference(page: Any, outcomes: Mapping[str, Any], claim: str, part: str) -> None:
    page.record_claim(claim, part, *new("studies.braud_denis").differences(outcomes, *part.split()[::2]))


# Sporleder's chapters.

MANUAL_SAMPLE = {"contrast": 252, "result": 252, "explanation": 252, "continuation": 251, "summary": 44}
made_on_use("evaluation.sporleder", "MANUAL_SAMPLE")(lambda: MANUAL_SAMPLE)
made_on_use("evaluation.sporleder", "MANUAL_SAMPLES")(
    lambda: {code: _language(code).study["draw"] for code in ("en", "fr")}
)


@released("evaluation.sporleder")
def encoded_features(examples: Table, profile: Any, ngram: int, language: str = "en") -> Any:
    return new("studies.sporleder").encoded_features(examples, _data(language, profile)[0].language, ngram)


@released("evaluation.sporleder")
def halves(examples: Table, seed: int, times: int = 1, sample: Any = MANUAL_SAMPLE) -> list[Any]:
    return new("evaluation").NaturalFolds(sample, 2, times, redraw=False, seed=seed).split(examples)


@released("evaluation.sporleder")
def repeated_halves(examples: Table, profile: Any, seed: int, sample: Any = MANUAL_SAMPLE) -> list[Any]:
    repeats = get_profile(profile).repeats
    return new("evaluation").NaturalFolds(sample, 2, repeats, grouped=True, seed=seed).split(examples)


@released("evaluation.sporleder")
def checks(examples: Table, profile: Any, seed: int, language: str = "en") -> dict[str, Any]:
    return new("studies.sporleder").checks(examples, _data(language, profile)[0], seed)


@released("adaptation", "adaptation.greedy_selection")
class SubsetModels:
    """One estimator on one training set, its classes weighed equally, fitted once per set of columns."""

    def __init__(self, estimator: Any, X: Any, y: Any) -> None:
        self.estimator, self.X, self.y = estimator, X, import_module("numpy").asarray(y)
        self.fitted: dict[tuple[str, ...], Any] = {}
        self._rows = new("adaptation.training_set").TrainingSet(X, range(len(y)), self.y, balance=True)

    def __getitem__(self, columns: Collection[str]) -> Any:
        key = tuple(name for name in self.X.columns if name in columns)
        model = new("models").OnColumns(self.estimator, key)
        self.fitted[key] = self._rows.derive(key, lambda: model.fit(self.X, self.y, self._rows.weights))
        return self.fitted[key]

    # To `GreedySelection` it is a classifier, whose copies look their fits up.

    def __sklearn_clone__(self) -> "SubsetModels":
        return copy(self)

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> "SubsetModels":
        if not import_module("numpy").array_equal(self.y, y):
            raise ValueError("The shared SubsetModels were made for other artificial rows.")
        self._model = self[X.columns].estimator_
        return self

    def __getattr__(self, name: str) -> Any:
        if "_model" not in vars(self):
            raise AttributeError(name)
        return getattr(self._model, name)


sys.modules["discrel"].HOMES["SubsetModels"] = "discrel.adaptation"


@released("evaluation.greedy")
class GreedyExperiment:
    def __init__(self, estimator: Any, X: Any, examples: Table) -> None:
        rows, self.X = new("evaluation").rows_of(examples, "train"), X
        taken = new("models.matrices").take(X, rows)
        self.models = SubsetModels(estimator, taken, examples["relation"].iloc[rows])

    def run(self, examples: Table, splits: Any) -> Any:
        return new("studies.feature_selection").select_features(
            self.models.estimator, self.X, examples, splits
        )


# A curve's numbers were read from its systems' names. Results of that release have no other.


@released("evaluation.curves")
def with_setting(results: Table) -> Table:
    number = r"-?\d*\.?\d+(?:[eE][-+]?\d+)?"
    names = results["system"].str.extract(rf"(?P<series>.*), (?P<setting>\D*?(?P<x>{number}).*)")
    return results.assign(**names.astype({"x": float}))


def _placing_by_name(show: Any) -> Any:
    @wraps(show)
    def placed(results: Table, *arguments: Any, **named: Any) -> Any:
        is_placed = "x" in results and results["x"].notna().all()
        return show(results if is_placed else with_setting(results), *arguments, **named)

    return placed


WRAPPERS["report.plots"], WRAPPERS["report.tables"] = (
    {"curves": _placing_by_name},
    {"curve": _placing_by_name},
)


@released("evaluation.curves")
def predict_by_rounds(
    name: str, system: Any, X: Any, examples: Table, folds: Sequence[Any], rounds: Collection[int]
) -> Table:
    curve = new("evaluation").Curve("{} rounds")
    return new("studies.sporleder").predict_by_rounds({name: system}, X, examples, folds, rounds, curve)


@released("evaluation.curves")
def simplest_within_one_error(accuracies: Table) -> Any:
    return new("studies.sporleder").simplest_within_one_error(with_setting(accuracies))


# The chapters on the data.


@released("evaluation.shifts")
def span_measures(examples: Table, language: str) -> Table:
    return new("studies.shifts").span_measures(examples, _language(language))


@released("evaluation.agreement")
def corpus_agreement(language: str) -> Table:
    return new("studies.agreement").corpus_agreement(_data(language, "full")[0])


made_on_use("report", "mining")(lambda: new("report.mining"))


@released("report.mining")
def illustrate_patterns(language: str, labels: str) -> Table:
    return new("studies.mining").illustrate_patterns(_language(language), labels)


@released("report.mining")
def connective_counts(language: str, found: Table) -> Table:
    return new("studies.mining").connective_counts(_language(language), found)


@released("report.mining")
def excluded_connectives(language: str) -> Table:
    return import_module("pandas").DataFrame(_language(language).excluded.items(), columns=["form", "reason"])


@released("report.mining")
def largest_connectives(yields: Table, top: int) -> Table:
    largest = yields.groupby("relation").head(top)
    worded = largest["system"] + (largest["value"] / largest["n"]).map(" {:.0%}".format)
    return worded.groupby(largest["relation"]).agg(", ".join).reset_index(name="connectives")


@released("report.mining")
def describe_shortfall(pool: Table, language: str, profile: Any) -> str:
    aim, relations = get_profile(profile).mined[language], _language(language).relations
    even, counts = aim // len(relations), pool["relation"].value_counts().reindex(relations, fill_value=0)
    short = ", ".join(f"{relation} by {even - count:,}" for relation, count in counts.items() if count < even)
    outcome = f"Supply falls short of that for {short}." if short else "No relation falls short of that."
    return (
        f"The pool has {len(pool):,} examples. The aim was {aim:,}, or {even:,} for each relation. {outcome}"
    )


# The later studies.


@made_on_use("evaluation.causes", "Causes")
def _causes() -> type:
    causes = new("studies.causes")

    class Causes(causes.TrainingDraws):  # type: ignore[name-defined]
        def __init__(
            self, profile: Any, seed: int, language: str, variant: str, labels: str, per_relation: int
        ) -> None:
            corpus, pool = _data(language, profile, variant, labels)
            corpus = corpus.choose(corpus.strictest) if variant == "default" else corpus
            examples, features = causes.three_kinds(corpus, pool, seed)
            self.X, _ = new("models").indicator_matrix(features)
            self.X_unflagged, _ = new("models").indicator_matrix(features.drop(columns="inter_sentential"))
            repeats = get_profile(profile).repeats
            super().__init__(
                examples, new("evaluation").NaturalFolds(per_relation, 5, repeats, True, seed=seed)
            )

    return Causes


made_on_use("encoders.lessons", "Lesson")(lambda: new("encoders.tuning_task").TuningTask)


@made_on_use("evaluation.encoded", "Encoded")
def _encoded() -> type:
    base = new("studies.encoders").EncodedExamples

    class Encoded(base):  # type: ignore[valid-type, misc]
        filtered_lessons, in_her_proportions = base.filtered_tasks, base.in_sample_proportions

        def __init__(
            self,
            profile: Any,
            seed: int,
            language: str,
            encoder: str = "default",
            encoded: int = 0,
            *,
            training_only: bool = False,
        ) -> None:
            self.profile, self.language = get_profile(profile), language
            encoder = self.profile.encoders[language] if encoder == "default" else encoder
            super().__init__(
                *_data(language, profile), self.profile, seed, encoder, encoded, training_only=training_only
            )

        def tune(self, lessons: Mapping[str, Any]) -> Table:
            return super().tune(lessons)

        def protocol(self, X: Any, examples: Table, repeats: int | None = None) -> NestedCV:
            evaluation, repeats = new("evaluation"), repeats or self.profile.repeats
            n_folds = 5 if len(self.held_out) else _language(self.language).study["folds"]
            splits = evaluation.NaturalFolds(self.sample, n_folds, repeats, grouped=True, seed=self.seed)
            half = {relation: count // 2 for relation, count in self.sample.items()}
            held_out = evaluation.HeldOutSplit(self.held_out, half, repeats, self.seed)
            return NestedCV(X, examples, splits, held_out.split(examples) if len(self.held_out) else ())

        def probe_protocol(self) -> NestedCV:
            return self.protocol(new("encoders.features").block_table(self.blocks), self.natural)

    return Encoded


@released("evaluation.blocks")
def probe(*blocks: str) -> Any:
    return new("adaptation").NatOnly(new("models").Probe(dict.fromkeys(blocks, 1.0)))


@released("evaluation.blocks")
def probes(candidates: Iterable[Sequence[str]], known: Iterable[str]) -> dict[str, Any]:
    return {" + ".join(blocks): probe(*blocks) for blocks in candidates if {*blocks} <= {*known}}


@released("evaluation.blocks")
def choose_probe(cv: NestedCV, name: str, candidates: Iterable[Sequence[str]]) -> Any:
    usable = probes(candidates, cv.X.columns.unique(0).tolist()).values()
    return cv.run(name, probe(), {"estimator__blocks": [each.estimator.blocks for each in usable]})


@released("evaluation.blocks")
def chosen_shares(outcome: Any) -> Table:
    return new("studies.encoders").chosen_shares(outcome, "estimator__blocks")


@made_on_use("report", "Page")
def _page() -> type:
    class Page(new("report").ChapterPage):  # type: ignore[misc]
        def __init__(self, notebook: str, only_language: str = "", /, **parameters: Any) -> None:
            self.__dict__.update(vars(new("runner.page").open_page(notebook, parameters, only_language)))
            self.profile = get_profile(
                parameters["profile"], **{key: self.data[key] for key in vars(OwnData()) if key in self.data}
            )

    return Page


class _Finder:
    """Makes the modules that are gone, and adds the released names to those that remain."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, _: ModuleType | None = None
    ) -> ModuleSpec | None:
        short = name.removeprefix("discrel.")
        if short == name or short not in {*MOVED, *STAND_INS, *WRAPPERS}:
            return None
        spec = PathFinder.find_spec(name, path) or ModuleSpec(name, None)
        spec.loader = _Loader(spec.loader, short)  # type: ignore[assignment]
        return spec


@dataclass
class _Loader:
    real: Any
    module: str

    def __getattr__(self, name: str) -> Any:
        return getattr(self.real, name)

    def create_module(self, _: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        if self.real:
            self.real.exec_module(module)
        for name, wrap in WRAPPERS.get(self.module, {}).items():
            setattr(module, name, wrap(getattr(module, name)))
        vars(module)["__getattr__"] = self.find
        if hasattr(module, "__all__"):
            vars(module)["__all__"] += STAND_INS.get(self.module, ())

    def find(self, name: str) -> Any:
        if make := STAND_INS.get(self.module, {}).get(name):
            return make()
        for home in map(new, () if name.startswith("_") else MOVED.get(self.module, ())):
            if hasattr(home, name):
                return getattr(home, name)
        raise AttributeError(f"module 'discrel.{self.module}' has no attribute {name!r}")


sys.meta_path.insert(0, _Finder())
