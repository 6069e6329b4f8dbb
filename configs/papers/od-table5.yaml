# Distillation, with the two controls that the paper lacks.
# The paper's figures are from its own data set: compare steps, not levels.
cfg: od-training.yaml
title: "OD Table 5: distillation"
variants:
  - name: unpruned
    settings: {model: od-yolov7-tiny}
    paper: {map50: 71.2, map50_95: 32.8, precision: 78.4, recall: 65.4, parameters_m: 5.5, gflops: 10.7, ms_batch_32: 1.31}
  - name: teacher
    settings: {cfg: od-teacher}
  - name: slimmed
    command: prune
    start_from: unpruned
    settings: {method: slim, speedup: 2}
    paper: {map50: 64.6, map50_95: 28.0, precision: 73.3, recall: 58.5, parameters_m: 2.8, gflops: 5.3, ms_batch_32: 0.78}
  - name: no teacher
    start_from: slimmed
  - name: plain KD
    command: distill
    start_from: slimmed
    taught_by: teacher
    settings: {distillation: {cd: 0, gkd: 0, kd: 1, correlation: 0, sides: 0}}
  - name: CD and GKD
    command: distill
    start_from: slimmed
    taught_by: teacher
    settings: {distillation: {cd: 0.3, gkd: 1, correlation: 0, sides: 0}}
    paper: {map50: 66.3, map50_95: 28.4, precision: 75.5, recall: 61.3, parameters_m: 2.8, gflops: 5.3, ms_batch_32: 0.78}
