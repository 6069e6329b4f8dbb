import torch
from hypothesis import given
from hypothesis import strategies as st
from support import CLASSES

from detectors.detector import build
from engine import winograd

SIDES = st.integers(1, 13)


@given(st.integers(1, 3), st.integers(1, 9), st.integers(1, 9), SIDES, SIDES, st.booleans())
def test_values_and_gradients_are_those_of_the_direct_convolution(batch, inputs, outputs, height, width, last):
    x, weight = torch.randn(batch, inputs, height, width), torch.randn(outputs, inputs, 3, 3, requires_grad=True)
    x = x.contiguous(memory_format=torch.channels_last if last else torch.contiguous_format).requires_grad_()
    ours, exact = winograd.Convolution.apply(x, weight), torch.conv2d(x.double(), weight.double(), padding=1).float()
    direction = torch.randn_like(exact)
    found, wanted = ((y, *torch.autograd.grad(y, (x, weight), direction)) for y in (ours, exact))
    torch.testing.assert_close(found, wanted, rtol=1e-4, atol=3e-4)


def test_a_model_takes_it_and_keeps_its_gradient(monkeypatch):
    model, images, calls = build("lite", CLASSES), torch.rand(4, 3, 128, 160), []
    result = winograd._result
    monkeypatch.setattr(winograd, "_result", lambda *arguments: calls.append(0) or result(*arguments))

    def gradient():
        predictions = model(images)
        loss = predictions.boxes.mean() + predictions.logits.square().mean()
        return torch.cat([part.flatten() for part in torch.autograd.grad(loss, list(model.parameters()))])

    direct = gradient()
    with winograd.WhereFaster():
        fast = gradient()
    assert calls
    assert (fast - direct).norm() < 2e-3 * direct.norm()
