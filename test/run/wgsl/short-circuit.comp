// what: The right side of && and || runs only when it must, with or without side effects.
// storage 0:0 i32 0 1 5
// storage 0:1 i32 77*10
// expect 0:1 i32 0 1 1 3 1 1 1 0 4 6

#version 450
layout(local_size_x = 1) in;
layout(set = 0, binding = 0) buffer Src { int src[]; };
layout(set = 0, binding = 1) buffer Dst { int dst[]; };

int calls = 0;
bool counted(bool result) { calls++; return result; }

void main() {
  int no = src[0], yes = src[1], five = src[2];
  dst[0] = int(no != 0 && counted(true));
  dst[1] = int(yes != 0 || counted(false));
  dst[2] = int(counted(yes != 0) && counted(no != 0) || counted(five > 4));
  dst[3] = calls;
  dst[4] = int(!(no < five) || src[yes] + src[no] == 1 && !(src[2] > 5));
  dst[5] = int(five < 6 && (src[0] > 0 || src[1] > 0) && src[2] >= five);
  bool kept = yes != 0;
  if (no != 0) kept = !kept;
  dst[6] = int(kept);
  if (kept) kept = kept && no != 0;
  dst[7] = int(kept);
  dst[8] = counted(true) ? calls : -calls;
  dst[9] = no != 0 ? five / no : five + yes;
}
