data: /stored/toy/data.yaml
classes:
  keep: []
  rename: {}
image_size: 64
tile: 0
nms_iou: 0.5
vote: true
device: cpu
epochs: 2.0
minutes: null
batch_size: 4
seed: 0
allow_leaks: false
cache_gb: 4.0
precision: fp32
capture: true
compile: auto
validate_every: null
pick: last
optimizer:
  name: muon
  lr: 0.003
  momentum: 0.9
  weight_decay: 0.05
  warmup: 0.05
  schedule: linear
  final_lr: 0.01
  clip: 10.0
  ema_span: 0.05
loss:
  box: ciou
  focaler: false
  focaler_low: 0.0
  focaler_high: 0.95
  box_gain: null
  class_gain: null
  dfl_gain: 1.5
  objectness_gain: 1.0
  widen: 16.0
  overlap_power: 3
  scale: 1.0
augment:
  crop_share: 0.0
  crop_size: 96
  crop_scale:
  - 0.6
  - 1.5
  crop_rotation: 15.0
  focus: 0.7
  mosaic: 0.5
  mixup: 0.0
  scale: 0.35
  translate: 0.1
  rotation: 0.0
  quarter_turn: 0.4
  aspect: 0.2
  flip_horizontal: 0.5
  flip_vertical: 0.5
  hue: 0.015
  saturation: 0.5
  value: 0.3
  ignore_below: 0.5
  final_share: 0.15
  photometric: []
model: lite
weights: null
pretrained: null
architecture:
  widths:
  - 8
  - 8
  - 8
  - 8
  - 8
  depths:
  - 0
  - 1
  - 0
  - 0
  - 0
  - 0
  - 0
  - 0
  head_width: 8
