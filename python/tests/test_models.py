import pytest

import latens


def test_the_models_are_listed_with_their_folders(tmp_path, monkeypatch):
    monkeypatch.setenv("LATENS_MODELS", str(tmp_path / "my models"))
    found = latens.models().set_index("name").loc["dinov2-small"]
    assert (found["input"], found["megabytes"], found["state"]) == ("pictures", 88, "absent")
    assert found["folder"] == str(tmp_path / "my models/dinov2-small")


def test_a_model_that_cannot_be_fetched_says_why(tmp_path, monkeypatch):
    monkeypatch.setenv("LATENS_MODELS", str(tmp_path))
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    with pytest.raises(RuntimeError, match="HF_HUB_OFFLINE is set"):
        latens.get_model("dinov2-small")
