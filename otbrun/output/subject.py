"""An evaluation as its figures and its report show it."""

from dataclasses import dataclass
from functools import cached_property

from otbrun.metrics.curves import Curve
from otbrun.metrics.definitions import SPEED, Metric
from otbrun.output.looks import Look, looks_for
from otbrun.output.style import Style
from otbrun.scoring.evaluation import Evaluation
from otbrun.scoring.scores import ALL, Group, TrackerScores


@dataclass(frozen=True)
class Subject:
    """Use it within `figures.settings`, on which the looks depend."""

    evaluation: Evaluation
    style: Style

    @cached_property
    def trackers(self) -> list[TrackerScores]:
        """In the style's order, and else best first."""
        by_name = {tracker.name: tracker for tracker in self.evaluation.trackers}
        return [by_name[name] for name in self.style.ordered(by_name)]

    @cached_property
    def looks(self) -> dict[str, Look]:
        return looks_for(self.style, [tracker.name for tracker in self.trackers])

    @property
    def ranking(self) -> Metric:
        return self.evaluation.usual_metrics[0]

    @property
    def speed(self) -> Metric | None:
        return next((metric for metric in self.evaluation.dataset.metrics if metric.source == SPEED), None)

    @cached_property
    def curves(self) -> dict[Curve, Metric]:
        """The curves of the usual metrics, each with the first of those that it shows.

        A measure's mean is the area under its curve, so GOT-10k's success plot is ranked by AO.
        """
        usual = self.evaluation.usual_metrics
        return {
            curve: next(metric for metric in usual if metric.source in (curve, curve.measure))
            for curve in (metric.source for metric in usual)
            if isinstance(curve, Curve)
        }

    def group(self, attribute: str | None) -> Group:
        return self.evaluation.coverage.attributes[attribute] if attribute else ALL

    def attribute_name(self, code: str) -> str:
        name = self.evaluation.dataset.attribute_names[code]
        return name[:1].upper() + name[1:]

    def best(self, scores: dict[str, float], top: int | None) -> list[str]:
        """Name the `top` of some scores. A highlighted tracker takes the place of a better one."""
        ranked = sorted(scores, key=lambda name: -scores[name])
        kept = set(sorted(ranked, key=lambda name: not self.style.is_highlighted(name))[:top])
        return self.style.ordered(name for name in ranked if name in kept)


def legend_title(metric: Metric) -> str:
    """As in "AUC" or "Precision at 20 px"."""
    return f"{metric.title} {metric.meaning}" if metric.meaning.startswith("at ") else metric.title
