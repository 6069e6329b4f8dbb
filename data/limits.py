"""Bounds on input, set above real use so that a damaged file is refused at once instead of exhausting memory."""

MAX_PIXELS = 250_000_000
MAX_IMAGE_BYTES = 1 << 30
MAX_BOXES_PER_IMAGE = 10_000
MAX_TEXT_BYTES = 64 << 20  # YOLO labels, lists and XML
MAX_YAML_BYTES = 1 << 20
MAX_ALIASED_CHARACTERS = 100_000  # that the aliases of one YAML file stand for
MAX_JSON_BYTES = 1 << 30  # COCO's own training file has 0.44 GiB
MAX_NESTING = 32  # folders, XML elements and YAML collections
