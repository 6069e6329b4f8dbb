# Each row adds to the one before.
cfg: pal-training.yaml
title: "PAL Table 2: ablation"
variants:
  - name: YOLOv8n
    settings: {model: yolov8n}
    paper: {map50: 89.5, map50_95: 59.9, precision: 92.2, recall: 85.6, parameters_m: 3.01, gflops: 8.1, megabytes: 6.0, fps: 303}
  - name: with C2f-PKI
    settings: {model: yolov8n-pki}
    paper: {map50: 92.9, map50_95: 62.5, precision: 93.5, recall: 89.1, parameters_m: 2.73, gflops: 7.6, megabytes: 5.6, fps: 246}
  - name: with ADown
    settings: {model: pal-yolov8}
    paper: {map50: 94.1, map50_95: 64.1, precision: 94.7, recall: 90.6, parameters_m: 2.31, gflops: 6.9, megabytes: 4.8, fps: 233}
  - name: with Focaler-SIoU
    settings: {model: pal-yolov8, loss: {box: siou, focaler: true}}
    paper: {map50: 94.4, map50_95: 64.2, precision: 94.9, recall: 91.6, parameters_m: 2.31, gflops: 6.9, megabytes: 4.8, fps: 230}
  - name: with LAMP
    command: prune
    start_from: with Focaler-SIoU
    settings: {method: lamp, speedup: 1.7, loss: {box: siou, focaler: true}}
    paper: {map50: 95.0, map50_95: 64.5, precision: 94.6, recall: 92.4, parameters_m: 1.24, gflops: 3.9, megabytes: 2.7, fps: 257}
