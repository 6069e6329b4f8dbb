# The PAL paper's model and recipe. The paper ends with pruning; the pipeline goes on to distil and export.
cfg: papers/pal-training.yaml
model: pal-yolov8
loss: {box: siou, focaler: true}
prune: {method: lamp, speedup: 1.7}
distill: {epochs: 100}
