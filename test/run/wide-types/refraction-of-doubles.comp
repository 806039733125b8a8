// what: A ray of doubles bends by Snell's law, and is zero where it is wholly reflected.
// storage 0:0 f32 0.6 -0.8 0.5 2 9*4
// expect 0:0 f32 _*4 0.3 -0.953939 0 0

#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { vec2 incident; float into_glass, out_of_glass; vec2 bent, reflected; };

void main() {
  bent = vec2(refract(dvec2(incident), dvec2(0, 1), double(into_glass)));
  reflected = vec2(refract(dvec2(incident), dvec2(0, 1), double(out_of_glass)));
}
