# Each row adds to the one before. The paper's figures are from its own data set: compare steps, not levels.
cfg: od-training.yaml
title: "OD Table 1: ablation"
variants:
  - name: YOLOv7-tiny
    settings: {model: yolov7-tiny}
    paper: {map50: 62.4, map50_95: 28.1, precision: 71.6, recall: 56.0, parameters_m: 6.1, gflops: 13.0, ms_batch_32: 1.25}
  - name: with FasterNet
    settings: {model: yolov7-tiny-fasternet}
    paper: {map50: 63.4, map50_95: 28.4, precision: 71.1, recall: 60.5, parameters_m: 4.1, gflops: 8.5, ms_batch_32: 1.16}
  - name: with OD-SlimNeck
    settings: {model: yolov7-tiny-slimneck}
    paper: {map50: 68.2, map50_95: 30.3, precision: 74.5, recall: 63.1, parameters_m: 3.9, gflops: 7.7, ms_batch_32: 1.14}
  - name: with decoupled head
    settings: {model: od-yolov7-tiny}
    paper: {map50: 71.2, map50_95: 32.8, precision: 78.4, recall: 65.4, parameters_m: 5.5, gflops: 10.7, ms_batch_32: 1.31}
