# The models at an equal budget, all trained the default way: insulite sweep --cfg models --data DATA --minutes 30
title: Models at an equal budget
runtime: onnx
minutes: 5
variants:
  - {name: lite, settings: {model: lite}}
  - {name: YOLOv8n, settings: {model: yolov8n}}
  - {name: PAL-YOLOv8, settings: {model: pal-yolov8, loss: {box: siou, focaler: true}}}
  - {name: OD-YOLOv7-tiny, settings: {model: od-yolov7-tiny}}
