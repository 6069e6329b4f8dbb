# Box losses on the unpruned model.
cfg: pal-training.yaml
title: "PAL Table 4: box losses"
model: pal-yolov8
variants:
  - name: CIoU
    settings: {loss: {box: ciou}}
    paper: {map50: 94.1, map50_95: 64.1}
  - name: EIoU
    settings: {loss: {box: eiou}}
    paper: {map50: 93.5, map50_95: 63.2}
  - name: SIoU
    settings: {loss: {box: siou}}
    paper: {map50: 93.9, map50_95: 63.4}
  - name: MPDIoU
    settings: {loss: {box: mpdiou}}
    paper: {map50: 94.3, map50_95: 63.9}
  - name: PIoUv2
    settings: {loss: {box: piou2}}
    paper: {map50: 92.5, map50_95: 61.9}
  - name: Focaler-CIoU
    settings: {loss: {box: ciou, focaler: true}}
    paper: {map50: 93.0, map50_95: 62.8}
  - name: Focaler-EIoU
    settings: {loss: {box: eiou, focaler: true}}
    paper: {map50: 92.7, map50_95: 61.8}
  - name: Focaler-SIoU
    settings: {loss: {box: siou, focaler: true}}
    paper: {map50: 94.4, map50_95: 64.2}
