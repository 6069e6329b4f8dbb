# Accuracy against measured latency: insulite sweep --cfg latency-curve --weights MODEL --data DATA
title: Accuracy against latency
runtime: onnx
seeds: [0]
x_label: times fewer FLOPs
variants:
  - {name: uncut, command: prune, x: 1, settings: {speedup: 1}}
  - {name: cut 1.5, command: prune, x: 1.5, settings: {speedup: 1.5}}
  - {name: cut 2, command: prune, x: 2, settings: {speedup: 2}}
  - {name: cut 3, command: prune, x: 3, settings: {speedup: 3}}
  - {name: cut 5, command: prune, x: 5, settings: {speedup: 5}}
