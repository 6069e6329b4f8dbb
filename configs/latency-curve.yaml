# How small can it be? insulite sweep --cfg latency-curve --weights MODEL --data DATA
# Each cut has a control: its shape, trained from scratch for as many steps as the cut model has had in all.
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
  - {name: scratch 1.5, start_from: cut 1.5, x: 1.5, settings: {reset: true}}
  - {name: scratch 2, start_from: cut 2, x: 2, settings: {reset: true}}
  - {name: scratch 3, start_from: cut 3, x: 3, settings: {reset: true}}
  - {name: scratch 5, start_from: cut 5, x: 5, settings: {reset: true}}
