// what: Precise arithmetic is neither reordered nor fused, so a compensated sum keeps its compensation.
// storage 0:0 f32 16777216 1 1 1 1 hex 3f800800 3f801000
// storage 0:1 u32 77*4
// expect 0:1 hex 4b800002 0 3f800000 0

#version 450
layout(local_size_x = 1) in;
layout(binding = 0) readonly buffer In { float terms[5]; float factor; float rounded_square; };
layout(binding = 1) buffer Out { float total; float absorbed; float lost; float fused; };

void main() {
  precise float sum = 0, compensation = 0;
  for (int i = 0; i < 5; ++i) {
    precise float term = terms[i] - compensation;
    precise float next = sum + term;
    compensation = (next - sum) - term;
    sum = next;
  }
  total = sum;
  precise float kept = (terms[0] + terms[1]) - terms[0];
  absorbed = kept;
  precise float error = terms[1] - kept;
  lost = error;
  precise float difference = factor * factor - rounded_square;
  fused = difference;
}
