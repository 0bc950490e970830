"""Apply Otter's `points_possible` and `score_threshold` to the coded questions as a whole."""

from autograder.edition import CodedTotal, Question
from autograder.records.grade_records import Score
from autograder.scoring.mark_rules import add_up
from autograder.wording import number


def possible_in_all(questions: list[Question], rule: CodedTotal) -> float:
    written = add_up(one.points for one in questions if one.written)
    coded = add_up(one.points for one in questions if not one.written)
    return add_up([written, rule.out_of if coded and rule.out_of else coded])


def earned_in_all(questions: list[Question], scores: dict[str, Score], rule: CodedTotal) -> float:
    coded = [one for one in questions if not one.written and one.points]
    if rule == CodedTotal() or not coded:
        return add_up(score.score or 0.0 for score in scores.values())
    share = sum(_unrounded(scores[one.name]) for one in coded) / sum(one.points for one in coded)
    if rule.threshold is not None:
        share = float(share + 1e-9 >= rule.threshold)
    written = [scores[one.name].score or 0.0 for one in questions if one.written]
    return add_up([*written, round(share * possible_in_all(coded, rule) + 1e-9, 2)])


def _unrounded(score: Score) -> float:
    """Rounding must not move a student across the threshold, or be scaled up."""
    if score.result and not score.is_marked:
        return score.result.credit * score.possible
    return score.score or 0.0


def about_the_total(rule: CodedTotal) -> list[str]:
    """For students and the TA, who would otherwise find that the scores do not add up."""
    lines = []
    if rule.out_of:
        lines.append(f"The coded questions together are scaled to {number(rule.out_of)} points.")
    if rule.threshold is not None:
        lines.append(
            f"The coded questions earn all their points with {number(100 * rule.threshold)}% or "
            "more, and none with less."
        )
    return lines
