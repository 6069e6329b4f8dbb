# Slimming to several budgets. The paper's figures are from its own data set: compare steps, not levels.
cfg: od-training.yaml
title: "OD Table 2: speed-up"
x_label: times fewer FLOPs
variants:
  - name: unpruned
    settings: {model: od-yolov7-tiny}
    x: 1
    paper: {map50: 71.2, map50_95: 32.8, precision: 78.4, recall: 65.4, parameters_m: 5.5, gflops: 10.7, ms_batch_32: 1.31}
  - name: speed-up 2
    x: 2
    command: prune
    start_from: unpruned
    settings: {method: slim, speedup: 2}
    paper: {map50: 64.6, map50_95: 28.0, precision: 73.3, recall: 58.5, parameters_m: 2.8, gflops: 5.3, ms_batch_32: 0.78}
  - name: speed-up 3
    x: 3
    command: prune
    start_from: unpruned
    settings: {method: slim, speedup: 3}
    paper: {map50: 39.2, precision: 50.6, ms_batch_32: 0.61}
