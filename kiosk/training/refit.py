"""Fits the last layer again, with flawless displays among the attacks.

Most attacks in training also show a hand, glare or a colour cast, and it would lean on those.
"""

from __future__ import annotations

import torch
from torch import Tensor, nn

from kiosk.training.network import ATTACK, LIVE

STIFFNESS = 0.5
"""What it costs to leave the trained layer."""


def refit(head: nn.Linear, pooled: Tensor, live: Tensor, smoothing: float) -> None:
    """Changes `head` in place. `pooled` holds a row of features for each label in `live`."""
    with torch.no_grad():
        logits = head(pooled)
    before, middle = logits[:, LIVE] - logits[:, ATTACK], pooled.mean(0)
    spread = (pooled - middle).std().clamp_min(1e-6)
    features, wanted = (pooled - middle) / spread, live * (1 - smoothing) + smoothing / 2
    change, shift = (torch.zeros(size, requires_grad=True) for size in (len(middle), 1))
    optimiser = torch.optim.LBFGS([change, shift], max_iter=200, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        optimiser.zero_grad()
        after = before + features @ change + shift
        total = nn.functional.binary_cross_entropy_with_logits(after, wanted)
        total = total + STIFFNESS * change.square().sum()
        total.backward()
        return total

    optimiser.step(loss)
    with torch.no_grad():
        head.weight[LIVE] += change / spread
        head.bias[LIVE] += shift[0] - middle @ change / spread
