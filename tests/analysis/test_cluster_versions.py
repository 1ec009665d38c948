"""What a cluster's scheduler and workers need to have."""

import shutil
import subprocess
import sys
from functools import partial

import cloudpickle
import pytest
from helpers import ROOT

from ludograph.analysis.running import cluster, jobs, version
from ludograph.rules.jit import cache


def test_a_scheduler_needs_no_ludograph():
    """It unpickles each job, and runs none."""
    script = "import pickle, sys; sys.modules['ludograph'] = None; pickle.load(sys.stdin.buffer)"
    job = cluster._sealed(partial(jobs.digest, 1))
    subprocess.run([sys.executable, "-c", script], input=cloudpickle.dumps(job), check=True)
    assert job() == jobs.digest(1)


def test_a_worker_of_another_version_refuses(monkeypatch):
    job = cluster._sealed(partial(jobs.digest, 1))
    monkeypatch.setattr(version, "VERSION", "a later release")
    with pytest.raises(jobs.Outage, match="a worker runs another version of Ludograph"):
        job()


def test_the_top_floor_counts_for_a_cluster_but_not_for_compiled_code(tmp_path, monkeypatch):
    def digests():
        found = {"__file__": str(tmp_path / "rules" / "jit" / "cache.py")}
        exec((ROOT / "rules" / "jit" / "cache.py").read_text("utf-8"), found)
        for name in ("SOURCE", "source_digest"):
            monkeypatch.setattr(cache, name, found[name])
        exec((ROOT / "analysis" / "running" / "version.py").read_text("utf-8"), found)
        return found["SOURCE"], found["VERSION"]

    (tmp_path / "design").mkdir()
    before = digests()
    shutil.copy(ROOT / "design" / "tune.py", tmp_path / "design")
    assert [old == new for old, new in zip(before, digests(), strict=True)] == [True, False]
