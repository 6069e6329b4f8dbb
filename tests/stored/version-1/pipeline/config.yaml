minutes: null
stages:
- train
- prune
- distill
train:
  data: /stored/toy/data.yaml
  image_size: 64
  device: cpu
  epochs: 2.0
  batch_size: 4
  precision: fp32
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
train_teacher: {}
prune:
  data: /stored/toy/data.yaml
  image_size: 64
  device: cpu
  epochs: 2.0
  batch_size: 4
  precision: fp32
  speedup: 1.1
  multiple: 2
distill:
  data: /stored/toy/data.yaml
  image_size: 64
  device: cpu
  epochs: 2.0
  batch_size: 4
  precision: fp32
export: {}
