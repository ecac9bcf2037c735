"""The training loop, with checkpoints that survive a kill."""

from __future__ import annotations

import math
import shutil
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from kiosk.domain.errors import InputError
from kiosk.training.batches import Batch, Batches
from kiosk.training.network import SpoofNetwork
from kiosk.training.recipe import Recipe
from kiosk.training.refit import refit
from kiosk.training.teacher import Imitation, Teacher

CHECKPOINT_STEPS = 50
WORTH_COMPILING_STEPS = 300
WARM_UP_SHARE = 0.04
NEW_LAYER_SPEED = 4
LABEL_SMOOTHING = 0.04
STEPS_PER_REFIT_BATCH = 60


def _pace(recipe: Recipe, step: int) -> float:
    if not recipe.one_cycle:
        return 1.0
    warm_up = max(recipe.steps * WARM_UP_SHARE, min(recipe.steps / 5, 30))
    return min((step + 1) / warm_up, (1 + math.cos(math.pi * step / recipe.steps)) / 2)


def _has_bfloat16(device: torch.device) -> bool:
    """Three times faster where the hardware has it, and far slower where it is emulated."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return device.type == "cpu" and bool(torch.cpu._is_avx512_bf16_supported())


class Trainer:
    def __init__(self, recipe: Recipe, batches: Batches, checkpoint: Path, identity: str) -> None:
        """Resumes from `checkpoint` if it is there. `identity` names the data and the recipe."""
        self.checkpoint, self.identity = checkpoint, identity
        torch.manual_seed(recipe.seed)
        self.recipe, self.batches, self.step = recipe, batches, 0
        self.device = torch.accelerator.current_accelerator(check_available=True) or torch.device(
            "cpu"
        )
        self.network = SpoofNetwork(recipe)
        self.imitation = Imitation(self.network.channels)
        self.learners = nn.ModuleList([self.network, self.imitation])
        self.learners.to(self.device, memory_format=torch.channels_last)  # type: ignore[call-overload]
        self.forward: Callable[[Tensor], tuple[Tensor, Tensor]] = self.network
        if recipe.steps >= WORTH_COMPILING_STEPS and shutil.which("g++"):
            self.forward = torch.compile(self.network)
        with torch.no_grad():
            blank = torch.zeros(1, recipe.side, recipe.side, 3, device=self.device)
            self.grid = self.network.eval()(blank)[0].shape[2:]
        self.lessons: dict[int, list[Tensor]] = {}
        self.teacher = None
        if recipe.distil:
            self.teacher = Teacher(pretrained=recipe.pretrained).to(self.device)
            if _has_bfloat16(self.device):
                self.teacher.model.bfloat16()
        trunk = [*self.network.early.parameters(), *self.network.late.parameters()]
        fresh = [*self.network.head.parameters(), *self.imitation.parameters()]
        self.optimiser = torch.optim.AdamW(
            [
                {"params": [p for p in trunk if p.requires_grad], "speed": 1},
                {"params": fresh, "speed": NEW_LAYER_SPEED if recipe.one_cycle else 1},
            ],
            weight_decay=recipe.weight_decay,
            fused=True,
        )
        if checkpoint.exists():
            self._resume(checkpoint)

    def steps(self) -> Iterator[dict[str, float]]:
        """Trains up to the recipe's last step, and gives each step's losses."""
        self.learners.train()
        with ThreadPoolExecutor(1, "batches") as drawing:
            coming = drawing.submit(self._draw, self.step)
            while self.step < self.recipe.steps:
                batch = coming.result()
                if self.step + 1 < self.recipe.steps:
                    coming = drawing.submit(self._draw, self.step + 1)
                losses = self._learn(batch)
                self.step += 1
                if self.step % CHECKPOINT_STEPS == 0 or self.step == self.recipe.steps:
                    self._save()
                yield losses

    def finish(self) -> SpoofNetwork:
        """The trained network, on the CPU. The checkpoint is left as it is."""
        recipe, pooled, live = self.recipe, [], []
        self.network.eval()
        for step in range(recipe.steps // STEPS_PER_REFIT_BATCH if recipe.augment else 0):
            batch = self.batches.batch(recipe.steps + step)
            displays = self.batches.flawless_displays(step, math.ceil(recipe.batch / 3))
            pixels = torch.from_numpy(np.concatenate([batch.views, displays])).to(self.device)
            with torch.no_grad(), self._fast_arithmetic():
                pooled.append(self.network(pixels)[0].float().mean((2, 3)).cpu())
            live += [*batch.labels, *[0] * len(displays)]
        network = self.network.cpu()
        if pooled:
            refit(network.head, torch.cat(pooled), torch.tensor(live).float(), LABEL_SMOOTHING)
        return network

    def _draw(self, step: int) -> Batch:
        """A batch, which the teacher has looked at while the step before it was learned."""
        batch = self.batches.batch(step)
        if self.teacher and batch.scene not in self.lessons:
            with self._fast_arithmetic():
                lesson = self.teacher(torch.from_numpy(batch.clean).to(self.device), self.grid)
            self.lessons[batch.scene] = [part.cpu() for part in lesson]
        return batch

    def _fast_arithmetic(self) -> torch.autocast:
        return torch.autocast(self.device.type, torch.bfloat16, enabled=_has_bfloat16(self.device))

    def _learn(self, batch: Batch) -> dict[str, float]:
        pixels, labels = (torch.from_numpy(a).to(self.device) for a in (batch.views, batch.labels))
        for group in self.optimiser.param_groups:
            group["lr"] = self.recipe.learning_rate * group["speed"] * _pace(self.recipe, self.step)
        with self._fast_arithmetic():
            features, _ = self.forward(pixels)
            logits = self.network.classify(features).float()
            smoothing = LABEL_SMOOTHING if self.recipe.augment else 0
            loss = nn.functional.cross_entropy(logits, labels, label_smoothing=smoothing)
            losses = {"loss": loss.item()}
            if self.teacher:
                distance = self.imitation(features, *self._lesson(batch))
                loss = loss + self.recipe.distil * distance
                losses["teacher_distance"] = distance.item()
        self.optimiser.zero_grad()
        loss.backward()
        self.optimiser.step()
        return losses

    def _lesson(self, batch: Batch) -> tuple[Tensor, Tensor]:
        summary, patches = (part.to(self.device) for part in self.lessons[batch.scene])
        return summary, patches.flip(3) if batch.mirrored else patches

    def _save(self) -> None:
        state = {
            "identity": self.identity,
            "step": self.step,
            "weights": self.learners.state_dict(),
            "optimiser": self.optimiser.state_dict(),
        }
        partial = self.checkpoint.with_suffix(".partial")
        torch.save(state, partial)
        partial.replace(self.checkpoint)

    def _resume(self, checkpoint: Path) -> None:
        try:
            state = torch.load(checkpoint, map_location=self.device, weights_only=True)
            same_run = state["identity"] == self.identity
        except Exception as error:  # unpickling raises many unrelated types
            raise InputError(f"{checkpoint} is not a checkpoint. Remove it to start.") from error
        if not same_run:
            raise InputError(
                f"{checkpoint} belongs to a run with other data or another recipe. "
                "Remove it, or choose another work folder."
            )
        self.step = state["step"]
        self.learners.load_state_dict(state["weights"])
        self.optimiser.load_state_dict(state["optimiser"])
