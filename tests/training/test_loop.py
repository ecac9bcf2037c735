import copy
from dataclasses import replace
from itertools import islice

import pytest
import torch

from kiosk.domain.errors import InputError
from kiosk.training import loop
from kiosk.training.batches import Batches
from kiosk.training.loop import Trainer
from kiosk.training.recipe import Recipe
from kiosk.training.refit import refit

RECIPE = Recipe(pretrained=False, side=64, steps=3, laps=2, batch=2)


def test_a_killed_run_ends_as_an_unbroken_one_and_no_other_run_takes_it_up(
    faces, tmp_path, monkeypatch
):
    def trainer(identity="ours"):
        return Trainer(RECIPE, Batches(RECIPE, faces, ()), tmp_path / "checkpoint.pt", identity)

    monkeypatch.setattr(loop, "CHECKPOINT_STEPS", 2)
    unbroken = trainer()
    steps = unbroken.steps()
    list(islice(steps, 2))
    resumed = trainer()
    assert resumed.step == 2
    assert list(resumed.steps()) == list(steps)
    torch.testing.assert_close(resumed.network.state_dict(), unbroken.network.state_dict())
    with pytest.raises(InputError, match="other data or another recipe"):
        trainer("theirs")


def test_a_refit_learns_attacks_that_the_last_layer_overlooked():
    torch.manual_seed(0)
    head, pooled = torch.nn.Linear(4, 2), torch.randn(300, 4) / 10
    pooled[:100, 0] -= 4
    pooled[100:200, 1] += 4
    with torch.no_grad():
        head.weight.copy_(torch.tensor([[0.0, 0, 0, 0], [1, 0, 0, 0]]))
        head.bias.copy_(torch.tensor([0.0, 1]))
    live = torch.arange(300) >= 200
    assert head(pooled)[100:200].argmax(1).all()
    refit(head, pooled, live.float(), smoothing=0.04)
    assert not head(pooled)[:200].argmax(1).any()
    margins = head(pooled).diff()[:, 0]
    assert margins[live].min() > margins[~live].max()


def test_finishing_changes_only_the_last_layer(faces, tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "STEPS_PER_REFIT_BATCH", 1)
    recipe = replace(RECIPE, distil=0)
    trainer = Trainer(recipe, Batches(recipe, faces, ()), tmp_path / "checkpoint.pt", "ours")
    before = copy.deepcopy(trainer.network.state_dict())
    after = trainer.finish().state_dict()
    changed = {name for name in before if not torch.equal(before[name], after[name])}
    assert changed == {"head.weight", "head.bias"}
