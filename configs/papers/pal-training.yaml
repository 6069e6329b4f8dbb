# How the PAL paper trains. docs/papers.md lists where this departs from it.
epochs: 500
batch_size: 32
image_size: 640
zoom: 0
nms_iou: 0.7
vote: false
# Its decay of 0.0005 assumes an update every 64 images.
optimizer: {name: sgd, lr: 0.01, momentum: 0.937, weight_decay: 0.00025, warmup: 0.006}
loss: {scale: 32, class_gain: 0.5, widen: 0, overlap_power: 6}
augment:
  {crop_share: 0, focus: 0, mosaic: 1, scale: 0.5, rotation: 10, aspect: 0, flip_vertical: 0, quarter_turn: 0,
   saturation: 0.7, value: 0.4, ignore_below: 0, final_share: 0.02}
