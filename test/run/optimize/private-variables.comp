// what: A private variable keeps its value from call to call, and a constant table can be indexed.
// storage 0:0 i32 2
// storage 0:1 i32 77*3
// expect 0:1 i32 3 6 42

#version 450
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) buffer Src { int src[]; };
layout(set = 0, binding = 1) buffer Dst { int dst[]; };

int calls = 0;
int scale = 3;
const int primes[4] = int[](2, 3, 5, 7);

int count() { return ++calls; }

void main() {
  dst[0] = count() + count();
  dst[1] = scale * src[0];
  dst[2] = primes[src[0] + 1] * primes[src[0] - 1] * primes[src[0] - 2];
}
