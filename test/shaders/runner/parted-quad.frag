// what: the translation changes only a derivative that half of each quad skips, which has no value in Vulkan.
// verdict: inconclusive derivatives in part of a quad
// options: --overrides 0=3
#version 450
layout(constant_id = 0) const float offset = 2.0;
layout(location = 0) in float given;
layout(location = 0) out float result;
void main() {
  result = 0.0;
  // The runner's own value for the constant is lower. Both sides take that one, so such a run must write nothing.
  if (int(gl_FragCoord.x) % 2 == 1 && offset >= 2.0) result = dFdy(given) + offset;
}
