# How the OD paper trains. docs/papers.md lists where this departs from it.
epochs: 300
batch_size: 16
image_size: 640
zoom: 0
nms_iou: 0.65
vote: false
optimizer: {name: adam, lr: 0.001, momentum: 0.937, weight_decay: 0.000125, warmup: 0.04, schedule: cosine, clip: 1000}
loss: {assigner: simota, scale: 16, overlap_power: 6}
augment:
  {crop_share: 0, focus: 0, mosaic: 1, mixup: 0.05, scale: 0.5, aspect: 0, flip_vertical: 0, quarter_turn: 0,
   saturation: 0.7, value: 0.4, ignore_below: 0, final_share: 0}
