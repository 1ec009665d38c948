"""What users stored with an earlier release still opens, and means the same."""

import json
import shutil

import pytest
from helpers import ROOT, close

import ludograph as lg

FIRST = ROOT / "tests" / "data" / "format-1"


def figures(study):
    comparisons = [each["comparison"] for each in study["experiments"]]
    results = [result for each in comparisons for result in (each["base"], *(v["result"] for v in each["variants"]))]
    return {(at, name): figure["value"] for at, each in enumerate(results) for name, figure in each["metrics"].items()}


@pytest.mark.parametrize("with_batches", [True, False])
def test_a_study_gives_what_it_gave(with_batches, tmp_path):
    """If a correction makes this fail without the batches, add it to rules/corrections.py."""
    if with_batches:
        shutil.copytree(FIRST / "results", tmp_path, dirs_exist_ok=True)
    found = lg.study(FIRST / "study.toml", output=tmp_path)
    then, now = figures(json.loads((FIRST / "results" / "results.json").read_text("utf-8"))), figures(found.to_dict())
    assert {key: now[key] for key in then} == close(then)
    if with_batches:
        batches = [
            {path.name: path.read_bytes() for path in folder.glob("batches/*")}
            for folder in (FIRST / "results", tmp_path)
        ]
        assert batches[0] == batches[1]


def test_a_log_opens():
    assert lg.deduce(FIRST / "log.toml").to_dict()["deals"] == 45


def test_batches_that_a_correction_touches_are_played_again(tmp_path):
    shutil.copytree(ROOT / "tests" / "data" / "before-corrections", tmp_path, dirs_exist_ok=True)
    found = lg.study(tmp_path / "study.toml", output=tmp_path)
    assert found.comparisons[0].base.metrics["length.mean"].value == 2
    assert found.reused == 4  # the variant's, of eight
