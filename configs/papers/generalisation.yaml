# PAL's Table 8 and OD's PCB trial, on any second data set. The papers' own sets differ, so none of their figures
# stand here.
cfg: pal-training.yaml
title: "Generalisation"
variants:
  - name: YOLOv8n
    settings: {model: yolov8n}
  - name: unpruned PAL
    hidden: true
    settings: {model: pal-yolov8, loss: {box: siou, focaler: true}}
  - name: PAL-YOLOv8
    command: prune
    start_from: unpruned PAL
    settings: {method: lamp, speedup: 1.7, loss: {box: siou, focaler: true}}
  - name: YOLOv7-tiny
    settings: {model: yolov7-tiny}
  - name: OD-YOLOv7-tiny
    settings: {model: od-yolov7-tiny}
