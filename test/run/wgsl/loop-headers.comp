// what: Loops keep their meaning as for and while: counters that outlive them, updates that are skipped or come early.
// storage 0:0 i32 5 2
// storage 0:1 i32 77*8
// expect 0:1 i32 606 15 35 28 4 15 2 -1

#version 450
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) buffer Src { int src[]; };
layout(set = 0, binding = 1) buffer Dst { int dst[]; };

void main() {
  int n = src[0], sum = 0, i = 0;
  for (; i < n; i += 2) sum += i;
  dst[0] = sum * 100 + i;
  int k = 0, seen = 0;
  while (k < n) { k++; seen += k; }
  dst[1] = seen;
  int skips = 0, m = 0;
  while (m < n) { if (m == 1 && skips < 3) { skips++; continue; } m++; }
  dst[2] = skips * 10 + m;
  int pairs = 0;
  for (int a = 0, b = n; a < b; a++, b--) { if (a == 1) continue; pairs += a * 10 + b; }
  dst[3] = pairs;
  int grown = 0, p = 1;
  while (p < 40) { int step = p * src[1]; grown++; p += step; }
  dst[4] = grown;
  int early = 0, start = early + 1, q = 0;
  int before = q;
  while (q < n) { early += q + before + start; q++; }
  dst[5] = early;
  int rounds = 0;
  do { rounds++; if (rounds == 2) break; } while (rounds < n);
  dst[6] = rounds;
  int r = n;
  while (!(r <= 0)) r -= 2;
  dst[7] = r;
}
