// what: an ordinary SPIR-V 1.6 shader lists resources in its interface, indexes a constant table, selects a vector and discards; a right translation treats it like its 1.0 equivalent.
// target: vulkan1.3
#version 450
layout(set = 0, binding = 0) uniform texture2D mask;
layout(set = 0, binding = 1) uniform sampler edge;
layout(location = 0) in vec2 uv;
layout(location = 1) flat in int kind;
layout(location = 0) out vec4 pixel;
const float cut[3] = float[](0.1, 0.4, 0.8);
void main() {
    vec4 m = texture(sampler2D(mask, edge), uv);
    if (m.a < cut[kind]) discard;
    pixel = kind == 0 ? m : vec4(1.0);
}
