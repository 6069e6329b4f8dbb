# The OD paper's teacher, with YOLOv7's own settings.
model: yolov7
optimizer: {final_lr: 0.1}
loss: {objectness_gain: 0.7, class_gain: 0.3}
augment: {translate: 0.2, scale: 0.9, mixup: 0.15}
