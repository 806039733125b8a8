#version 450
layout(binding = 0) buffer Data { float data[]; };
#define A(i) data[i] = sin(data[i + 1]) * data[i + 2];
#define B(i) A(i) A(i + 1) A(i + 2) A(i + 3) A(i + 4) A(i + 5) A(i + 6) A(i + 7)
#define C(i) B(i) B(i + 8) B(i + 16) B(i + 24) B(i + 32) B(i + 40) B(i + 48) B(i + 56)
#define D(i) C(i) C(i + 64) C(i + 128) C(i + 192) C(i + 256) C(i + 320) C(i + 384) C(i + 448)

void main() { D(0) D(512) D(1024) D(1536) D(2048) D(2560) D(3072) D(3584) }
