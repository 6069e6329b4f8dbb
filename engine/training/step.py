"""One update: augmentation, forward, loss, backward, clipping, the optimiser and the running average."""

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
from insulite.engine.training.flat_buffer import Flat
from insulite.engine.training.objective import Objective
from insulite.engine.training.optim import Optimizer

MAX_ENTRIES = 16
LOSS_SCALE_GROWTH = 2 ** (1 / 500)


class TrainStep:
    """The only implementation of a step, eager or captured.

    To stay capturable it reads nothing on the host, and all that outlives it is in `state()` and changed in place.
    """

    def __init__(self, objective: Objective, settings: OptimizerSettings, pixels: Tensor) -> None:
        self.objective, self.pixels, self.device = objective.to(pixels.device).train(), pixels, pixels.device
        for term in objective.terms:
            term.to(memory_format=torch.channels_last)
        self.optimizer = Optimizer(objective, settings)
        self.weights = self.optimizer.weights
        buffers = objective.model.named_buffers("model")
        self.statistics = Flat({name: buffer for name, buffer in buffers if ".running_" in name})
        self.average_weights, self.average_statistics = self.weights.values.clone(), self.statistics.values.clone()
        self.controls = torch.zeros(len(Controls._fields), device=self.device)
        self.loss_scale = torch.full((), 1024.0 if objective.precision == "fp16" else 1.0, device=self.device)
        self.failures = torch.zeros((), device=self.device)  # steps skipped in a row
        self.totals = torch.zeros(1 + MAX_ENTRIES, device=self.device)  # good steps, then each entry's sum over them
        self.names: list[str] = []
        self.render = render
        self.forward: nn.Module = objective
        if distributed.world() > 1:
            self.forward = nn.parallel.DistributedDataParallel(objective)

    def __call__(self, batch: Batch) -> None:
        batch, controls = batch.to(self.device), Controls(*self.controls)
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
            self.optimizer.step(gradient.mul_(factor).nan_to_num_(0, 0, 0), controls.rate, active)
            # Early on the statistics move as fast as the average; at BN's own pace a short run would end stale.
            pace = (controls.averaging / BATCH_NORM["momentum"]).clamp(min=1)
            statistics.copy_(torch.where(good, torch.lerp(before, statistics, pace), before))
            taken = controls._replace(rate=controls.rate * active, advance=controls.advance * active)
            for term in self.objective.terms:
                term.after_update(self.objective.model, taken)
            self.average_weights.lerp_(self.weights.values, controls.averaging * active)
            self.average_statistics.lerp_(statistics, controls.averaging * active)
            self.totals[: 1 + len(entries)] += torch.cat([active[None], torch.where(good, entries, 0)])
            self.failures.add_(1).mul_(1 - active)
            if self.objective.precision == "fp16":
                self.loss_scale.mul_(0.5 + (LOSS_SCALE_GROWTH - 0.5) * active)

    def control(self, rate: float, progress: float, advance: float, averaging: float) -> None:
        self.controls.copy_(torch.tensor([rate, progress, advance, averaging]))

    def mean_losses(self) -> dict[str, float]:
        """Since `totals` was last zeroed. This waits for the device."""
        count, *sums = self.totals.tolist()
        return {name: total / count for name, total in zip(self.names, sums, strict=False) if count}

    def state(self) -> dict[str, Tensor]:
        own = ("average_weights", "average_statistics", "loss_scale", "failures", "totals")
        current = {"weights": self.weights.values, "statistics": self.statistics.values}
        return current | {name: getattr(self, name) for name in own} | self.optimizer.state()

    def restore(self, state: Mapping[str, Tensor]) -> None:
        for name, tensor in self.state().items():
            tensor.copy_(state[name])
        for parameter in self.weights.tensors.values():
            parameter.grad = None

    def averages_in(self, state: Mapping[str, Tensor]) -> dict[str, Tensor]:
        """The model's averaged tensors by name, as views of `state`."""
        tensors = self.weights.views(state["average_weights"]) | self.statistics.views(state["average_statistics"])
        averages = {name.removeprefix("model."): x for name, x in tensors.items() if name.startswith("model.")}
        # The counters mean nothing to an average, and would tell a resumed run from a whole one.
        counters = [name for name, _ in self.objective.model.named_buffers() if name.endswith("_tracked")]
        return averages | dict.fromkeys(counters, torch.tensor(0))

    def averaged(self) -> Detector:
        """A copy of the model with the running average of its weights."""
        return with_tensors(self.objective.model, self.averages_in(self.state())).eval()
