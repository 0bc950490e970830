"""What a TA does at the command line, for the journeys."""

import csv
import tempfile
from pathlib import Path

from autograder.cli import main
from autograder.marking.app import make_app
from autograder.marking.publisher import Publisher
from autograder.reports.publish import publish
from autograder.store.opening import open_store


def run(*arguments):
    main(list(map(str, arguments)))


def edit_marks(file, scores):
    """Type `scores`, by student and question, into a marks file."""
    with file.open(encoding="utf-8-sig", newline="") as stream:
        rows = list(csv.DictReader(stream))
    assert scores.keys() <= {(row["student"], row["question"]) for row in rows}
    with file.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.DictWriter(stream, rows[0])
        writer.writeheader()
        for row in rows:
            writer.writerow(
                row | {"score": scores.get((row["student"], row["question"]), row["score"])}
            )


def mark(folder, scores):
    """By way of a marks file."""
    with tempfile.TemporaryDirectory() as temporary:
        file = Path(temporary) / "marks.csv"
        run("marks", folder, "--export", file)
        edit_marks(file, scores)
        run("marks", folder, "--import", file)


def on_the_page(folder, route, body=None, question=None, students=(), **mark):
    """One request to the marking page's server. With `question`, it saves `mark`."""

    headers = {"Authorization": "token open"}
    with open_store(folder) as store:
        client = make_app(store, Publisher(lambda: None), "open", "ann").test_client()
        if question is not None:
            view = client.get(
                "/api/view", query_string={"question": question}, headers=headers
            ).json
            ids = [view["question"]["rubric"][at]["id"] for at in mark.pop("places", [])]
            answers = [one for one in view["answers"] if one["student"] in students]
            body = {"marks": [_mark(question, one, ids, mark) for one in answers]}
        response = client.post(f"/api/{route}", json=body, headers=headers)
        assert response.status_code == 200, response.text
        publish(store)


def _mark(question, answer, items, fields):
    earlier = [*answer["mark"]["replaces"], answer["mark"]["id"]] if answer["mark"] else []
    group = answer["slip"] if answer["kind"] in ("wrong", "held") and "reason" not in fields else ""
    place = {"student": answer["student"], "question": question, "basis": answer["basis"]}
    return (
        place
        | {"items": items, "group": group, "id": f"f{len(earlier)}", "replaces": earlier}
        | fields
    )


def mark_on_the_page(folder, question, *students, **mark):
    on_the_page(folder, "changes", None, question, students, **mark)
