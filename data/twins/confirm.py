"""Whether two thumbnails show the same photo: laid over each other, they must agree everywhere.

Being alike on the whole is not enough, since two boards of one design differ only in their defects.
"""

import cv2
import numpy as np

from insulite.data.twins.thumbnails import SIDE, shrink

_SQUARE = np.ones((3, 3), np.uint8)
_MIN_DETAIL_CORRELATION = 0.8
_MAX_MISMATCH = 1.0
_MIN_OVERLAP = 0.45


def same_in_place(first: np.ndarray, second: np.ndarray) -> bool:
    """Whether two thumbnails show the same picture without moving either."""
    return _agree(first, second, np.ones((SIDE, SIDE), np.uint8))


def same_when_aligned(source: np.ndarray, view: np.ndarray, guess: np.ndarray) -> bool:
    """Whether `view` is a crop or small rotation of `source`, given a rough warp from the one to the other."""
    warp = _align(_grey(source), _grey(view), guess)
    if warp is None:
        return False
    matrix = _in_pixels(warp, SIDE)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    warped = cv2.warpAffine(source, matrix, (SIDE, SIDE), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    inside = cv2.warpAffine(np.ones((SIDE, SIDE), np.uint8), matrix, (SIDE, SIDE), flags=flags)
    inside = cv2.erode(
        inside, _SQUARE, iterations=3, borderValue=(0,)
    )  # the edge of a rotated photo blends with the fill
    if inside.mean() * min(1, abs(np.linalg.det(warp[:, :2]))) < _MIN_OVERLAP:
        return False
    return _agree(warped, view, inside) and _intricate(warped, view, inside)


def _intricate(first: np.ndarray, second: np.ndarray, inside: np.ndarray) -> bool:
    """Whether the pictures share more than a plain shape or two, which could be laid over each other by chance."""
    contrast = cv2.copyTo(_shared_contrast(_blur(first), _blur(second), _SQUARE).max(axis=2), inside)
    edges = (contrast > max(6, 0.15 * contrast.max())).astype(np.uint8)
    areas = cv2.connectedComponentsWithStats(edges)[2][1:, cv2.CC_STAT_AREA]
    return bool((areas >= 6).sum() >= 4 or edges.sum() > 0.15 * inside.sum())


def _shared_contrast(first: np.ndarray, second: np.ndarray, neighbourhood: np.ndarray) -> np.ndarray:
    return cv2.min(*(cv2.morphologyEx(pixels, cv2.MORPH_GRADIENT, neighbourhood) for pixels in (first, second)))


def _grey(pixels: np.ndarray) -> np.ndarray:
    return cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY)


def _blur(pixels: np.ndarray) -> np.ndarray:
    return cv2.GaussianBlur(pixels, (5, 5), 1)


def _in_pixels(warp: np.ndarray, side: int) -> np.ndarray:
    centre = np.full(2, (side - 1) / 2)
    return np.column_stack([warp[:, :2], centre + side * warp[:, 2] - warp[:, :2] @ centre]).astype(np.float32)


def _align(source: np.ndarray, view: np.ndarray, warp: np.ndarray) -> np.ndarray | None:
    """Refine `warp` from coarse to fine by maximising the correlation (Evangelidis and Psarakis, 2008)."""
    for side, steps, needed in ((32, 12, 0.8), (64, 10, 0.94), (SIDE, 3, 0.94)):
        mask = np.pad(np.ones((side - 6, side - 6), np.uint8), 3)
        stop = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, steps, 3e-4)
        try:
            correlation, matrix = cv2.findTransformECC(
                shrink(view, side),
                shrink(source, side),
                _in_pixels(warp, side),
                cv2.MOTION_AFFINE,
                stop,
                mask,
                3,
            )
        except cv2.error:  # how OpenCV says that the pictures have nothing in common
            return None
        if not correlation >= needed:  # also when it is NaN
            return None
        centre = np.full(2, (side - 1) / 2)
        warp = np.column_stack([matrix[:, :2], (matrix[:, 2] + matrix[:, :2] @ centre - centre) / side])
    return warp


def _agree(first: np.ndarray, second: np.ndarray, inside: np.ndarray) -> bool:
    first, second = _blur(first), _blur(second)
    # Clipped highlights or shadows cannot be brought back, so each picture gets a turn at being mapped to the other.
    for one, other in ((first, second), (second, first)):
        toned = _match_tones(one, other, inside)
        if (
            toned is not None
            and _mismatch(toned, other, inside) <= _MAX_MISMATCH
            and _detail_correlation(toned, other, inside) >= _MIN_DETAIL_CORRELATION
        ):
            return True
    return False


def _match_tones(one: np.ndarray, other: np.ndarray, inside: np.ndarray) -> np.ndarray | None:
    """`one` with the brightness, contrast and gamma of `other`. The curve is too stiff to paint an object out."""
    chosen = np.flatnonzero(inside)[::19]  # a sample is plenty for three numbers
    x, y = (pixels.reshape(-1, 3).take(chosen, axis=0).ravel() / 255 for pixels in (one, other))
    weights = np.where((y > 0.02) & (y < 0.97), 1, 0.001)
    terms = np.stack([np.ones_like(x), x, x * x])
    stiffness = np.diag([1e-9, 1e-9, 1e-5]) * weights.sum()
    offset, slope, bend = np.linalg.solve((terms * weights) @ terms.T + stiffness, terms @ (weights * y))
    if not 0.25 < slope + 2 * bend * x.mean() < 4:
        return None
    levels = np.arange(256) / 255
    curve = np.maximum.accumulate(offset + slope * levels + bend * levels**2)
    return cv2.LUT(one, np.rint(curve.clip(0, 1) * 255).astype(np.uint8))


def _mismatch(one: np.ndarray, other: np.ndarray, inside: np.ndarray) -> float:
    """The worst local difference, in units of what compression and resampling explain at that place."""
    difference = cv2.absdiff(_muted(one), _muted(other))
    # Compression spreads its error over the picture, while a defect leaves the rest of it untouched.
    counts = cv2.calcHist([difference], [1], inside, [256], [0, 256]).cumsum()
    noise = int(np.searchsorted(counts, 0.8 * counts[-1]))
    contrast = _shared_contrast(one, other, np.ones((5, 5), np.uint8))
    allowed = cv2.convertScaleAbs(contrast, alpha=0.4, beta=min(20 + 4 * noise, 50))
    return int(cv2.copyTo(cv2.divide(difference, allowed, scale=50), inside).max()) / 50


def _muted(pixels: np.ndarray) -> np.ndarray:
    """JPEG keeps colour far less faithfully than brightness, so colour counts for less."""
    return cv2.addWeighted(pixels, 0.5, cv2.cvtColor(_grey(pixels), cv2.COLOR_GRAY2BGR), 0.5, 0)


def _detail_correlation(one: np.ndarray, other: np.ndarray, inside: np.ndarray) -> float:
    """Zero for pictures without detail, such as plain gradients."""
    greys = (shrink(_grey(pixels).astype(np.float32), SIDE // 2) for pixels in (one, other))
    chosen = cv2.erode(inside[::2, ::2], _SQUARE, borderValue=(0,)) > 0
    first, second = (cv2.Laplacian(grey, cv2.CV_32F)[chosen] for grey in greys)
    return float(first @ second / np.sqrt((first @ first + 0.2 * first.size) * (second @ second + 0.2 * first.size)))
