# Train, prune and distil PAL-YOLOv8 on drawn insulators, in a few minutes on two cores.
data: synthetic
model: pal-yolov8
loss: {box: siou, focaler: true}
train: {epochs: 6}
prune: {method: lamp, speedup: 1.7, epochs: 3}
distill: {epochs: 2}
