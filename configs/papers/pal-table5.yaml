# Focaler's d at u = 0.95, then its u at d = 0.
cfg: pal-training.yaml
title: "PAL Table 5: Focaler's interval"
model: pal-yolov8
loss: {box: siou, focaler: true}
x_label: u − d
variants:
  - name: d = 0
    x: 0.95
    settings: {loss: {focaler_low: 0}}
    paper: {map50: 94.4}
  - name: d = 0.01
    x: 0.94
    settings: {loss: {focaler_low: 0.01}}
    paper: {map50: 93.7}
  - name: d = 0.02
    x: 0.93
    settings: {loss: {focaler_low: 0.02}}
    paper: {map50: 94.1}
  - name: d = 0.03
    x: 0.92
    settings: {loss: {focaler_low: 0.03}}
    paper: {map50: 93.7}
  - name: d = 0.04
    x: 0.91
    settings: {loss: {focaler_low: 0.04}}
    paper: {map50: 93.1}
  - name: d = 0.05
    x: 0.9
    settings: {loss: {focaler_low: 0.05}}
    paper: {map50: 93.2}
  - name: u = 0.92
    x: 0.92
    settings: {loss: {focaler_high: 0.92}}
    paper: {map50: 93.7}
  - name: u = 0.93
    x: 0.93
    settings: {loss: {focaler_high: 0.93}}
    paper: {map50: 93.4}
  - name: u = 0.94
    x: 0.94
    settings: {loss: {focaler_high: 0.94}}
    paper: {map50: 92.3}
  - name: u = 0.96
    x: 0.96
    settings: {loss: {focaler_high: 0.96}}
    paper: {map50: 92.9}
  - name: u = 0.97
    x: 0.97
    settings: {loss: {focaler_high: 0.97}}
    paper: {map50: 93.5}
  - name: u = 0.98
    x: 0.98
    settings: {loss: {focaler_high: 0.98}}
    paper: {map50: 93.2}
