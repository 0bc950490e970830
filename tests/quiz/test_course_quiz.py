"""The course's own quiz questions, each answered again from its printed text."""

import ast
import itertools
import re
import shutil
from collections import Counter

import pytest

from autograder.building.assignment import load_assignment
from autograder.building.kinds.code import CodeQuestion
from autograder.building.source.course import Course
from autograder.quiz import FindTheSlip
from autograder.quiz.drawn_variants import Use, draw_pools
from autograder.quiz.quiz_files import quiz_questions
from autograder.quiz.quiz_proof import prove_quiz
from autograder.quiz.typesetting import block_html, line_html
from tests import toy
from tests.quiz.solving import right_options


@pytest.fixture(scope="module")
def assignments():
    course = Course.find()
    return {name: load_assignment(course, name) for name in course.names()}


@pytest.fixture(scope="module")
def questions(assignments):
    return quiz_questions(list(assignments.values()))


def test_every_assignment_has_some_and_the_homework_two_an_exercise(assignments, questions):
    assert len(questions) >= 30 and len({type(one.declared) for one in questions}) == 4
    assert all(quiz_questions([one]) for one in assignments.values())
    homework = assignments["homework"]
    counts = Counter(one.about.name for one in quiz_questions([homework]))
    assert all(counts[one.name] >= 2 for one in homework.asked if isinstance(one, CodeQuestion))


def causes_shown(question, variant):
    """For each option, whether the printed code is that of the mistake which it describes."""
    [shown] = ast.parse(variant.stem.split("```")[1].removeprefix("python")).body
    mistakes = {text: name for name, text in question.declared.causes.items()}
    nodes = (question.source.definition(mistakes[one.text]) for one in variant.options)
    return [list(map(ast.dump, one.body)) == list(map(ast.dump, shown.body)) for one in nodes]


def check(question, variant):
    solve = causes_shown if isinstance(question.declared, FindTheSlip) else right_options
    marked = [one.is_right for one in variant.options]
    assert solve(question, variant) == marked and sum(marked) == 1, variant
    assert len({one.text for one in variant.options}) == len(marked)
    assert all(one.feedback for one in variant.options)
    about_code = rf"docstring|[Yy]our (code|`{question.called.name}`)|You return"
    assert not any(re.search(about_code, one.feedback) for one in variant.options), variant


@pytest.mark.parametrize("use", Use)
def test_each_question_has_the_one_answer_that_its_text_leads_to(questions, use):
    for question, pool in draw_pools(questions, use, "test", 12).items():
        assert len(pool) >= (5 if isinstance(question.declared, FindTheSlip) else 12), question.id
        for variant in pool:
            check(question, variant)
        drawn = [block_html(pool[0].stem), *(line_html(one.text) for one in pool[0].options)]
        assert not any("\\" in one or "$" in one for one in drawn), question.id


@pytest.mark.sweep
def test_a_thousand_variants_of_each_are_sound_and_a_guesser_gains_little(questions):
    for question in questions:
        variants = []
        for seed, use in itertools.product(range(200), Use):
            if len(variants) < 1000:
                variants += draw_pools([question], use, str(seed), 100).get(question, [])
        assert len(variants) >= 1000
        for variant in variants:
            check(question, variant)
        chance = 1 / len(variants[0].options)
        for order in (list, reversed):
            for pick in (lambda some: next(iter(some)), shortest, longest):
                hits = sum(pick(order(one.options)).is_right for one in variants)
                assert hits / len(variants) < chance + 0.2, question.id


def shortest(options):
    return min(options, key=lambda one: len(one.text))


def longest(options):
    return max(options, key=lambda one: len(one.text))


def test_the_manuals_examples_are_sound(tmp_path):
    course = Course(shutil.copytree(Course.find().folder, tmp_path / "course"))
    manual = (toy.ROOT / "docs" / "quizzes.md").read_text("utf-8")
    examples = re.findall(r"(?s)```python\n(.*?)```", manual)
    (course.folder / "weight_decay" / "quiz.py").write_text("\n".join(examples), "utf-8")
    assert prove_quiz([load_assignment(course, "weight_decay")]) == 4
