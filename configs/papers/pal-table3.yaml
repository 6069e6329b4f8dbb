# The length of CAA's strip kernels in block j, after pruning.
cfg: pal-training.yaml
title: "PAL Table 3: strip kernels"
variants:
  - name: fixed unpruned
    hidden: true
    settings: {model: pal-yolov8, loss: {box: siou, focaler: true}}
  - name: growing unpruned
    hidden: true
    settings: {model: pal-yolov8, loss: {box: siou, focaler: true}, architecture: {strip_growth: 2}}
  - name: k = 11
    command: prune
    start_from: fixed unpruned
    settings: {method: lamp, speedup: 1.7, loss: {box: siou, focaler: true}}
    paper: {map50: 95.0, map50_95: 64.5}
  - name: k = 11 + 2j
    command: prune
    start_from: growing unpruned
    settings: {method: lamp, speedup: 1.7, loss: {box: siou, focaler: true}}
    paper: {map50: 94.4, map50_95: 63.9}
