# The default model and recipe, which stay within 1.24 M parameters and 4.9 GFLOPs for a 16:9 close-up.
# Ten minutes are meant for a GPU; on a CPU, give it more with --minutes.
model: lite
minutes: 10
stages: [train, export]
