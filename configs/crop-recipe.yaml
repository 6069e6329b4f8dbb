# Put after a paper's config, this keeps its models and box losses but trains them the default way.
batch_size: null
image_size: null
nms_iou: null
vote: null
optimizer: null
augment: null
loss: {assigner: null, scale: null, class_gain: null, objectness_gain: null, widen: null, overlap_power: null}
