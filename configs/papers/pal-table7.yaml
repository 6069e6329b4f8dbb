# The rows that insulite's models can fill.
cfg: pal-training.yaml
title: "PAL Table 7: other detectors"
variants:
  - name: YOLOv7-tiny
    settings: {model: yolov7-tiny}
    paper: {map50: 91.9, map50_95: 58.1}
  - name: YOLOv8n
    settings: {model: yolov8n}
    paper: {map50: 89.5, map50_95: 59.9}
  - name: YOLOv8s
    settings: {model: yolov8s}
    paper: {map50: 90.7, map50_95: 61.8}
  - name: unpruned
    hidden: true
    settings: {model: pal-yolov8, loss: {box: siou, focaler: true}}
  - name: PAL-YOLOv8
    command: prune
    start_from: unpruned
    settings: {method: lamp, speedup: 1.7, loss: {box: siou, focaler: true}}
    paper: {map50: 95.0, map50_95: 64.5}
