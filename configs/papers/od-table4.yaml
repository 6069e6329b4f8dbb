# The rows that insulite's models can fill. The paper's figures are from its own data set: compare steps, not levels.
cfg: od-training.yaml
title: "OD Table 4: other detectors"
variants:
  - name: YOLOv8n
    settings: {model: yolov8n}
    paper: {map50: 69.2, map50_95: 28.1}
  - name: YOLOv7-tiny
    settings: {model: yolov7-tiny}
    paper: {map50: 62.4, map50_95: 28.1}
  - name: unpruned
    settings: {model: od-yolov7-tiny}
    paper: {map50: 71.2, map50_95: 32.8, precision: 78.4, recall: 65.4, parameters_m: 5.5, gflops: 10.7, ms_batch_32: 1.31}
  - name: slimmed
    hidden: true
    command: prune
    start_from: unpruned
    settings: {method: slim, speedup: 2}
  - name: teacher
    settings: {cfg: od-teacher}
    hidden: true
  - name: slimmed and distilled
    command: distill
    start_from: slimmed
    taught_by: teacher
    settings: {distillation: {cd: 0.3, gkd: 1, correlation: 0, sides: 0}}
    paper: {map50: 66.3, map50_95: 28.4, precision: 75.5, recall: 61.3, parameters_m: 2.8, gflops: 5.3, ms_batch_32: 0.78}
