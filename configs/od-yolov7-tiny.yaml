# The OD paper from end to end: train, sparsity, slim to half the FLOPs, fine-tune, distil from YOLOv7.
cfg: papers/od-training.yaml
model: od-yolov7-tiny
stages: [train, train_teacher, prune, distill, export]
train_teacher:
  model: yolov7
  optimizer: {final_lr: 0.1}
  loss: {objectness_gain: 0.7, class_gain: 0.3}
  augment: {translate: 0.2, scale: 0.9, mixup: 0.15}
prune: {method: slim, speedup: 2}
distill:
  distillation: {cd: 0.3, cd_at: backbone, gkd: 1, correlation: 0, sides: 0}
