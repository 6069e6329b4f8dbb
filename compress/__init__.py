"""Channel pruning for any module, and sparsity training and distillation for detectors.

The public names are listed in __init__.pyi. They are imported on first use, so that settings load without torch.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
