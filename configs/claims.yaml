# The papers' claims, with every model trained the default way in one pass: insulite sweep --cfg claims --data DATA
# On 1,091 images an epoch is 364 steps. Each control has had as many steps as the row that it is compared with.
title: The papers' claims
seeds: [0]
batch_size: 3
zoom: 0
validate_every: 0
runtime: onnx
variants:
  - {name: YOLOv8n, settings: {model: yolov8n, epochs: 11}}
  - {name: PAL, settings: {model: pal-yolov8, loss: {box: siou, focaler: true}, epochs: 11}}
  - {name: OD, settings: {model: od-yolov7-tiny, epochs: 11}}
  - name: PAL cut by LAMP
    command: prune
    start_from: PAL
    settings: {method: lamp, speedup: 1.7, loss: {box: siou, focaler: true}, epochs: 10}
  - {name: OD slimmed, command: prune, start_from: OD, settings: {method: slim, speedup: 2, sparsity_epochs: 5, epochs: 5}}
  - {name: OD cut at random, command: prune, start_from: OD, settings: {method: random, speedup: 2, epochs: 10}}
  - {name: OD slimmed and trained on, start_from: OD slimmed, settings: {epochs: 10}}
  - name: OD slimmed and distilled
    command: distill
    start_from: OD slimmed
    taught_by: OD
    settings: {distillation: {cd: 0.3, gkd: 1, correlation: 0, sides: 0}, epochs: 10}
  - name: OD cut at random and distilled
    command: distill
    start_from: OD cut at random
    taught_by: OD
    settings: {distillation: {cd: 0.3, gkd: 1, correlation: 0, sides: 0}, epochs: 10}
