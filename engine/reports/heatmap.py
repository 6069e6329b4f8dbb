"""Where a model looks: each place's positive contribution, activation times gradient, to its detections."""

import matplotlib
import numpy as np
import torch
from PIL import Image
from torch.nn.functional import interpolate

from insulite.data.views import cut_views, first_views
from insulite.detectors.detector import Detector


def heat(model: Detector, pixels: np.ndarray) -> np.ndarray:
    """[H, W] in 0..1 for canvas `pixels` [H, W, 3], from the backbone's three maps. Each class counts equally."""
    images = (torch.from_numpy(pixels).to(model.device).permute(2, 0, 1)[None] / 255).requires_grad_()
    predictions = model.eval()(images)
    scores, maps = predictions.scores()[0], predictions.features[:3]
    total = torch.zeros(pixels.shape[:2], device=model.device)
    for class_scores in scores.T:
        strongest = class_scores.max().detach()
        gradients = torch.autograd.grad((class_scores * (class_scores >= strongest / 2)).sum(), maps, retain_graph=True)
        levels = [
            (gradient * x.detach()).relu().sum(1, keepdim=True) for gradient, x in zip(gradients, maps, strict=True)
        ]
        joined = torch.cat([interpolate(level, pixels.shape[:2], mode="bilinear")[0] for level in levels]).sum(0)
        total = total.maximum(strongest * joined / joined.max().clamp(min=1e-30))
    return (total / total.max().clamp(min=1e-30)).cpu().numpy()


def heat_picture(model: Detector, picture: Image.Image) -> Image.Image:
    """`picture` at the input size, with its heat map laid over it."""
    whole = first_views(picture.size, model.card)[0]
    pixels = cut_views(np.asarray(picture), [whole])[0]
    values = heat(model, pixels)[..., None]
    colours = matplotlib.colormaps["inferno"](values[..., 0] ** 0.7)[..., :3] * 255
    blended = 0.4 * pixels + 0.6 * colours
    return Image.fromarray(blended.astype(np.uint8)).crop((0, 0, *whole.scaled))
