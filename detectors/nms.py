"""Non-maximum suppression (NMS) and box voting, for a whole batch on the device that holds it."""

import torch
from torch import Tensor

from insulite.detectors.boxes import iou
from insulite.detectors.structures import Detections

LEAST_SCORE, MAX_DETECTIONS = 0.001, 300  # what scoring keeps of a photo
CANDIDATES_A_DETECTION = 10
LEAST_VOTE = 0.1  # of the winner's score, so that a box does not depend on the threshold
BLOCK = 192  # candidates of each image that are decided at once


def non_max_suppression(
    boxes: Tensor, scores: Tensor, threshold: float, iou_threshold: float, vote: bool = False, limit: int | None = None
) -> list[Detections]:
    """Per-class greedy NMS of xyxy `boxes` [B, A, 4] with `scores` [B, A, C]. Returns each image's result on the CPU.

    A box may stand under several classes. All that score `threshold` or more are kept, unless `limit` caps an image's
    count. With `vote`, a winner becomes the mean of itself and the boxes that it suppresses, weighted by squared score.
    """
    count, _, classes = scores.shape
    places = (scores >= threshold * (LEAST_VOTE if vote else 1)).nonzero()
    if len(places) == 0:
        return [Detections(torch.zeros(0, 4), torch.zeros(0), torch.zeros(0, dtype=torch.long)) for _ in range(count)]
    places = places[scores[places.unbind(1)].argsort(descending=True, stable=True)]
    if count > 1:
        places = places[places[:, 0].argsort(stable=True)]
    if limit is not None:
        places = places[_ranks(places[:, 0]) < CANDIDATES_A_DETECTION * limit]
    images, cells, labels = places.unbind(1)
    boxes, scores = boxes[images, cells], scores[images, cells, labels]
    neighbours = _Neighbours(boxes, images * classes + labels, iou_threshold)
    kept, winners, losers = _greedy(neighbours, images, count, scores >= threshold, limit)
    if vote:
        boxes = voted(boxes, scores, winners, boxes[losers], scores[losers])
    rows = torch.cat([boxes, torch.stack([scores, labels, images], 1)], 1)[kept].cpu()
    parts = rows.split(rows[:, 6].long().bincount(minlength=count).tolist())
    return [Detections(part[:limit, :4].clone(), part[:limit, 4].clone(), part[:limit, 5].long()) for part in parts]


def voted(boxes: Tensor, scores: Tensor, winners: Tensor, voters: Tensor, voter_scores: Tensor) -> Tensor:
    """`boxes` [N, 4] with `scores` [N] after box voting, in which each of `voters` [P, 4] pulls at its of `winners`."""
    shares = voter_scores / scores[winners].clamp(min=1e-30)
    weights = (shares * shares * (shares >= LEAST_VOTE))[:, None]
    # As offsets from the winner, so that one without voters stays exactly where it is.
    pulls = torch.cat([(voters - boxes[winners]) * weights, weights], 1)
    sums = torch.zeros_like(scores)[:, None].repeat(1, 5).scatter_add(0, winners[:, None].expand_as(pulls), pulls)
    return boxes + sums[:, :4] / (1 + sums[:, 4:])


def _ranks(images: Tensor) -> Tensor:
    """Each entry's place among those of its image, for sorted `images`."""
    images = images.contiguous()
    return torch.arange(len(images), device=images.device) - torch.searchsorted(images, images)


class _Neighbours:
    """Finds the boxes of one group whose IoU with a box is above the threshold, without trying all.

    Their centres lie within (1 − t) / 2t of that box's width, so they are a run of the boxes sorted by centre.
    """

    def __init__(self, boxes: Tensor, groups: Tensor, iou_threshold: float) -> None:
        self.columns, self.iou_threshold = boxes.T.contiguous(), iou_threshold  # a row for each coordinate vectorises
        centres, widths = (self.columns[0] + self.columns[2]) / 2, self.columns[2] - self.columns[0]
        reach = widths.abs() * ((1 - iou_threshold) / (2 * iou_threshold)) + 1
        places = torch.stack([centres, centres - reach, centres + reach]).clamp(-(2**30), 2**30).floor().long()
        keys, self._least, self._most = (groups << 32) + places
        self._keys, self._order = keys.sort()

    def weaker_than(self, chosen: Tensor) -> tuple[Tensor, Tensor]:
        """All pairs of one of `chosen` and a neighbour that comes after it, as indices."""
        starts = torch.searchsorted(self._keys, self._least[chosen])
        counts = torch.searchsorted(self._keys, self._most[chosen], right=True) - starts
        owners = torch.repeat_interleave(counts)
        places = torch.arange(len(owners), device=owners.device) + (starts + counts - counts.cumsum(0)).take(owners)
        first, second = chosen.take(owners), self._order.take(places)
        overlaps = iou(*(self.columns.gather(1, index.expand(4, -1)).T for index in (first, second)))
        found = ((overlaps > self.iou_threshold) & (second > first)).nonzero()[:, 0]
        return first.take(found), second.take(found)


def _greedy(
    neighbours: _Neighbours, images: Tensor, count: int, passed: Tensor, limit: int | None
) -> tuple[Tensor, ...]:
    """Which candidates stay, and the pairs of a winner and a box that it overlaps. Each image's are sorted best first.

    Greedy NMS keeps a box unless it keeps a stronger neighbour. Here that rule acts on a block until it settles.
    """
    kept, undecided, pairs = torch.zeros_like(passed), passed, [images.new_zeros(2, 0)]
    while len(left := undecided.nonzero()[:, 0]):
        block = left[_ranks(images[left]) < BLOCK]
        stronger, weaker = neighbours.weaker_than(block)
        winning = in_block = torch.zeros_like(passed).index_fill(0, block, True)
        while True:
            is_free = torch.zeros_like(images).scatter_add_(0, weaker, winning.take(stronger).long()) == 0
            winning, before = in_block & is_free, winning
            if torch.equal(winning, before):
                break
        kept, undecided = kept | winning, undecided & ~in_block & is_free
        pairs.append(torch.stack([stronger, weaker])[:, winning.take(stronger)])
        if limit is not None:
            undecided &= (images.new_zeros(count).scatter_add_(0, images, kept.long()) < limit)[images]
    return kept, *torch.cat(pairs, 1)
