// what: an index passes the end of its array, and lands on the next member.
// verdict: inconclusive unstable
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { float first[2]; float second[2]; uint index; float result; };
void main() { result = first[2u + index % 2u]; }
