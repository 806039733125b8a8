// what: a variable that is stored before a loop, read in it and stored again later in it has a new value in each turn.
// storage 0:0 u32 3 0 0 0
// expect 0:0 u32 3 1 10 11
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint turns; uint seen[]; };
shared uint turn;
void main() {
  // A name that compilers give their temporaries, so that nothing keeps the variable for its name's sake.
  uint temp = 1u;
  for (turn = 0u; turn < turns; turn++) {
    seen[turn] = temp;
    temp = turn + 10u;
  }
}
