#!/usr/bin/env bash
# The command's main uses. Run it in an empty folder, with tint and glslangValidator on PATH.
set -euo pipefail
sources=$(dirname "${BASH_SOURCE[0]}")/shaders
glslangValidator --quiet -V "$sources/blur.frag" -o shader.spv
mkdir -p shaders
for stage in vert frag; do glslangValidator --quiet -V "$sources/triangle.$stage" -o "shaders/$stage.spv"; done

tint shader.spv -o shader.wgsl --reflect shader.json             # WGSL, and how to bind it
tint --link shaders/{vert,frag}.spv --target core -o pair.wgsl   # one pipeline, for a device
tint shader.spv -o safe.spv                                      # SPIR-V with WebGPU's guarantees
tint shaders/ --output-dir wgsl/                                 # a whole folder, on every core
