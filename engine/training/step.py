"""One update: augmentation, forward, loss, backward, clipping, the optimiser and the EMA of the weights."""

from collections.abc import Mapping

import torch
from torch import Tensor, nn

from insulite.data.render import Batch, render
from insulite.detectors.blocks.conv import BATCH_NORM
from insulite.detectors.detector import Detector
from insulite.detectors.resize import with_tensors
from insulite.detectors.terms import Controls
from insulite.engine import distributed
from insulite.engine.config.training import OptimizerSettings
from insulite.engine.training.flat_buffer import FlatBuffer
from insulite.engine.training.objective import Objective
from insulite.engine.training.optim import Optimizer

MAX_LOSSES = 16
FIRST_LOSS_SCALE, LOSS_SCALE_GROWTH = 1024.0, 2 ** (1 / 500)


class TrainStep:
    """The only implementation of a step, eager or captured. `pixels` is the loader's pool, on the training device.

    To stay capturable it reads nothing on the host, and all that outlives it is in `state()` and changed in place.
    """

    def __init__(self, objective: Objective, settings: OptimizerSettings, pixels: Tensor) -> None:
        self.objective, self.pixels, self.device = objective.to(pixels.device).train(), pixels, pixels.device
        for term in objective.terms:
            term.to(memory_format=torch.channels_last)
        self.optimizer = Optimizer(objective, settings, objective.precision)
        self.weights = self.optimizer.weights
        buffers = objective.model.named_buffers("model")
        self.statistics = FlatBuffer({name: buffer for name, buffer in buffers if ".running_" in name})
        self.ema_weights, self.ema_statistics = self.weights.values.clone(), self.statistics.values.clone()
        self.loss_scale = torch.full((), FIRST_LOSS_SCALE if objective.precision == "fp16" else 1.0, device=self.device)
        self.failures = torch.zeros((), device=self.device)  # steps skipped in a row
        self.totals = torch.zeros(1 + MAX_LOSSES, device=self.device)  # good steps, then each loss's sum over them
        self.names: list[str] = []
        self.render = render
        self.forward: nn.Module = objective
        if distributed.world() > 1:
            self.forward = nn.parallel.DistributedDataParallel(objective)

    def __call__(self, batch: Batch, controls: Controls) -> None:
        """Both are on the device. A step whose loss or gradient is not finite changes nothing but `failures`."""
        statistics = self.statistics.values
        before = statistics.clone()
        losses = self.forward(self.render(self.pixels, batch.views, batch.shape), batch.targets, controls)
        self.names = list(losses)
        entries = torch.stack([loss.float() for loss in losses.values()])
        (entries.sum() * (self.objective.settings.scale * self.loss_scale)).backward()
        with torch.no_grad():
            gradient = self.weights.take_gradient()
            distributed.average(statistics)
            distributed.average(entries := entries.detach().clone())
            norm = torch.linalg.vector_norm(gradient) / self.loss_scale
            good = (norm + entries.sum() + statistics.sum()).isfinite()
            active = good.float()
            factor = (self.optimizer.settings.clip / (norm + 1e-6)).clamp(max=1) / self.loss_scale
            self.optimizer.step(gradient.mul_(factor).nan_to_num_(0, 0, 0), controls.lr, active)
            # Early on the statistics move as fast as the EMA; at BN's own pace a short run would end stale.
            pace = (controls.ema_rate / BATCH_NORM["momentum"]).clamp(min=1)
            statistics.copy_(torch.where(good, torch.lerp(before, statistics, pace), before))
            taken = controls._replace(lr=controls.lr * active, advance=controls.advance * active)
            for term in self.objective.terms:
                term.after_update(self.objective.model, taken)
            self.ema_weights.lerp_(self.weights.values, controls.ema_rate * active)
            self.ema_statistics.lerp_(statistics, controls.ema_rate * active)
            self.totals[: 1 + len(entries)] += torch.cat([active[None], torch.where(good, entries, 0)])
            self.failures.add_(1).mul_(1 - active)
            if self.objective.precision == "fp16":
                self.loss_scale.mul_(0.5 + (LOSS_SCALE_GROWTH - 0.5) * active)

    def mean_losses(self) -> dict[str, float]:
        """Since `totals` was last zeroed. This waits for the device."""
        count, *sums = self.totals.tolist()
        return {name: total / count for name, total in zip(self.names, sums, strict=False) if count}

    def state(self) -> dict[str, Tensor]:
        """The live tensors, by the names that they have in a checkpoint."""
        return {
            "weights": self.weights.values,
            "statistics": self.statistics.values,
            "average_weights": self.ema_weights,
            "average_statistics": self.ema_statistics,
            "loss_scale": self.loss_scale,
            "failures": self.failures,
            "totals": self.totals,
        } | self.optimizer.state()

    def restore(self, state: Mapping[str, Tensor]) -> None:
        """Goes back to a copy of `state()`."""
        for name, tensor in self.state().items():
            tensor.copy_(state[name])
        for parameter in self.weights.tensors.values():
            parameter.grad = None

    def stored_places(self, name: str) -> Tensor | None:
        """Which numbers of a tensor of `state()` a checkpoint holds, as it has no gaps. None for all."""
        if name in ("loss_scale", "failures", "totals", "updates"):
            return None
        return (self.statistics if name.endswith("statistics") else self.weights).used(len(self.state()[name]))

    def ema_in(self, state: Mapping[str, Tensor]) -> dict[str, Tensor]:
        """The EMA of the model's tensors by name, as views of `state`."""
        tensors = self.weights.views(state["average_weights"]) | self.statistics.views(state["average_statistics"])
        averages = {name.removeprefix("model."): x for name, x in tensors.items() if name.startswith("model.")}
        # The counters mean nothing to an average, and would tell a resumed run from a whole one.
        counters = [name for name, _ in self.objective.model.named_buffers() if name.endswith("_tracked")]
        return averages | dict.fromkeys(counters, torch.tensor(0))

    def ema_model(self) -> Detector:
        """A copy of the model with the EMA of its weights."""
        return with_tensors(self.objective.model, self.ema_in(self.state())).eval()
