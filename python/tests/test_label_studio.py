import json
from pathlib import Path

import pytest

import latens

CASE = Path(__file__).resolve().parents[2] / "testing/cases/review/label-studio"
QUICK = {"method": "ridge", "encoder": "none", "quiet": True}


@pytest.mark.filterwarnings("ignore:with only 43 rows")
def test_an_export_gives_tasks_and_the_next_one_checks(tmp_path):
    checked = json.loads((CASE / "tickets-narrow.json").read_bytes())

    result = latens.clean(CASE / "tickets.json", verified=checked, **QUICK)

    judged = result.review.dropna(subset="verdict")
    assert {*zip(judged["id"], judged["label"], judged["verdict"], strict=True)} == {
        ("25", "login", "yes"),
        ("2", "billing", "yes"),
        ("2", "login", "no"),
    }
    assert result.corrected.set_index("id").loc["2", "topic"] == "billing"
    assert {task["id"] for task in result.tasks[:2]} == {14, 31}
    result.save_tasks(tmp_path / "tasks.json")
    assert json.loads((tmp_path / "tasks.json").read_bytes()) == result.tasks
