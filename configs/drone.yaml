# The cheapest way to run a model well, for evaluate, predict and export: a small first pass that only has to find the
# parts, and one magnified pass. A model without parts runs as it always does.
zoom: 1
zoom_canvas: 0.7
