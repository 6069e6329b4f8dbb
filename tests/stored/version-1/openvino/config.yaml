weights: /stored/finished/model.safetensors
format: openvino
data: null
classes:
  keep: []
  rename: {}
image_size: null
batch_size: 1
dynamic: false
nms: false
int8: false
max_drop: 0.015
seed: 0
