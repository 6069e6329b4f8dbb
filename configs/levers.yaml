# Ten levers in twelve runs (a Plackett-Burman design): insulite sweep --cfg levers --weights MODEL --data DATA
# Each lever has either value in six runs, balanced against every other, so its effect is the difference of two means.
title: Levers of the recipe
seeds: [1]
timing: false
epochs: 1.4
batch_size: 2
optimizer: {warmup: 0.02}
augment: {final_share: 0.3}
variants:
  - name: run 1
    settings:
      loss: {overlap_power: 3, class_gain: 4}
      augment: {ignore_below: 0.5, crop_rotation: 0, crop_share: 0.45, mixup: 0, mosaic: 0.5,
        saturation: 0.7, value: 0.4, crop_size: 128, crop_scale: [0.8, 1.25]}
  - name: run 2
    settings:
      loss: {overlap_power: 6, class_gain: 2}
      augment: {ignore_below: 0.5, crop_rotation: 0, crop_share: 0.45, mixup: 0.3, mosaic: 0,
        saturation: 0.7, value: 0.4, crop_size: 128, crop_scale: [0.6, 1.5]}
  - name: run 3
    settings:
      loss: {overlap_power: 3, class_gain: 4}
      augment: {ignore_below: 0, crop_rotation: 15, crop_share: 0.45, mixup: 0.3, mosaic: 0.5,
        saturation: 0.3, value: 0.2, crop_size: 128, crop_scale: [0.6, 1.5]}
  - name: run 4
    settings:
      loss: {overlap_power: 6, class_gain: 4}
      augment: {ignore_below: 0.5, crop_rotation: 0, crop_share: 0.65, mixup: 0.3, mosaic: 0.5,
        saturation: 0.3, value: 0.2, crop_size: 96, crop_scale: [0.6, 1.5]}
  - name: run 5
    settings:
      loss: {overlap_power: 6, class_gain: 2}
      augment: {ignore_below: 0, crop_rotation: 0, crop_share: 0.45, mixup: 0, mosaic: 0.5,
        saturation: 0.3, value: 0.2, crop_size: 96, crop_scale: [0.8, 1.25]}
  - name: run 6
    settings:
      loss: {overlap_power: 6, class_gain: 4}
      augment: {ignore_below: 0, crop_rotation: 15, crop_share: 0.45, mixup: 0.3, mosaic: 0,
        saturation: 0.7, value: 0.4, crop_size: 96, crop_scale: [0.8, 1.25]}
  - name: run 7
    settings:
      loss: {overlap_power: 3, class_gain: 2}
      augment: {ignore_below: 0, crop_rotation: 0, crop_share: 0.65, mixup: 0.3, mosaic: 0,
        saturation: 0.3, value: 0.2, crop_size: 128, crop_scale: [0.8, 1.25]}
  - name: run 8
    settings:
      loss: {overlap_power: 3, class_gain: 2}
      augment: {ignore_below: 0.5, crop_rotation: 15, crop_share: 0.45, mixup: 0, mosaic: 0,
        saturation: 0.3, value: 0.2, crop_size: 96, crop_scale: [0.6, 1.5]}
  - name: run 9
    settings:
      loss: {overlap_power: 3, class_gain: 2}
      augment: {ignore_below: 0.5, crop_rotation: 15, crop_share: 0.65, mixup: 0.3, mosaic: 0.5,
        saturation: 0.7, value: 0.4, crop_size: 96, crop_scale: [0.8, 1.25]}
  - name: run 10
    settings:
      loss: {overlap_power: 6, class_gain: 4}
      augment: {ignore_below: 0.5, crop_rotation: 15, crop_share: 0.65, mixup: 0, mosaic: 0,
        saturation: 0.3, value: 0.2, crop_size: 128, crop_scale: [0.8, 1.25]}
  - name: run 11
    settings:
      loss: {overlap_power: 3, class_gain: 4}
      augment: {ignore_below: 0, crop_rotation: 0, crop_share: 0.65, mixup: 0, mosaic: 0,
        saturation: 0.7, value: 0.4, crop_size: 96, crop_scale: [0.6, 1.5]}
  - name: run 12
    settings:
      loss: {overlap_power: 6, class_gain: 2}
      augment: {ignore_below: 0, crop_rotation: 15, crop_share: 0.65, mixup: 0, mosaic: 0.5,
        saturation: 0.7, value: 0.4, crop_size: 128, crop_scale: [0.6, 1.5]}
