# Pruning criteria beside random cuts, and distillation methods beside an equally long run without a teacher:
# insulite sweep --cfg compression --weights MODEL --teacher MODEL --data DATA
title: Pruning criteria and distillation methods at half the FLOPs
variants:
  - {name: lamp, command: prune, settings: {method: lamp}}
  - {name: slim, command: prune, settings: {method: slim}}
  - {name: l1, command: prune, settings: {method: l1}}
  - {name: random, command: prune, settings: {method: random}}
  - {name: no teacher, start_from: lamp, settings: {epochs: 30}}
  - name: cd and gkd
    command: distill
    start_from: lamp
    settings: {distillation: {cd: 0.3, gkd: 1, correlation: 0, sides: 0}}
  - name: plain kd
    command: distill
    start_from: lamp
    settings: {distillation: {gkd: 0, kd: 1, correlation: 0, sides: 0}}
  - name: correlation and sides
    command: distill
    start_from: lamp
    settings: {distillation: {cd: 0, gkd: 1, correlation: 0.5, sides: 0.25}}
