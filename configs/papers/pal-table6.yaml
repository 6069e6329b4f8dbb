# A rate r is 1 / (1 − r) times fewer FLOPs.
cfg: pal-training.yaml
title: "PAL Table 6: pruning rate"
model: pal-yolov8
method: lamp
loss: {box: siou, focaler: true}
x_label: pruning rate (%)
variants:
  - name: rate 0
    x: 0
    paper: {map50: 94.4, map50_95: 64.2, parameters_m: 2.31, gflops: 6.9}
  - name: rate 17
    x: 17
    command: prune
    start_from: rate 0
    settings: {speedup: 1.2}
    paper: {map50: 93.6, map50_95: 63.4, parameters_m: 1.88, gflops: 5.7}
  - name: rate 33
    x: 33
    command: prune
    start_from: rate 0
    settings: {speedup: 1.5}
    paper: {map50: 95, map50_95: 64.3, parameters_m: 1.42, gflops: 4.4}
  - name: rate 41
    x: 41
    command: prune
    start_from: rate 0
    settings: {speedup: 1.7}
    paper: {map50: 95, map50_95: 64.5, parameters_m: 1.24, gflops: 3.9}
  - name: rate 50
    x: 50
    command: prune
    start_from: rate 0
    settings: {speedup: 2}
    paper: {map50: 94.1, map50_95: 64, parameters_m: 1.03, gflops: 3.4}
  - name: rate 60
    x: 60
    command: prune
    start_from: rate 0
    settings: {speedup: 2.5}
    paper: {map50: 93, map50_95: 62.9, parameters_m: 0.8, gflops: 2.7}
  - name: rate 67
    x: 67
    command: prune
    start_from: rate 0
    settings: {speedup: 3}
    paper: {map50: 93.1, map50_95: 64.1, parameters_m: 0.63, gflops: 2.2}
  - name: rate 75
    x: 75
    command: prune
    start_from: rate 0
    settings: {speedup: 4}
    paper: {map50: 92.2, map50_95: 61.6, parameters_m: 0.45, gflops: 1.6}
