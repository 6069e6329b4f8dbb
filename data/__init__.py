"""Data sets: reading YOLO, VOC, COCO and LabelMe labels, splitting without leaks, and augmented batches."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
