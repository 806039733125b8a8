// Arithmetic on specialization constants sizes arrays. Each result counts the elements that indices can reach.
#version 450
layout(constant_id = 0) const int A = 4;
layout(constant_id = 1) const int B = 1;
layout(binding = 0) buffer Data { int tries; int results[4]; };
shared int quotient[A / B];
shared int shifted[1 << B];
shared int remainder[(A - 9) % B + 3];
shared int plain[B];

#define COUNT(array, result) \
  for (int i = 0; i < tries; ++i) { result += 1 - array[i]; array[i] = 1; }

void main() {
  COUNT(quotient, results[0])
  COUNT(shifted, results[1])
  COUNT(remainder, results[2])
  COUNT(plain, results[3])
}
