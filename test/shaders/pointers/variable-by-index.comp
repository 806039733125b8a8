// what: the twin of variable.spvasm, with a flag and an index for each pointer
#version 450
layout(local_size_x = 4) in;
struct Item { uint key; uint unused; vec2 value; };
layout(binding = 0) buffer Left { Item left[20]; };
layout(binding = 1) buffer Right { Item right[20]; };
layout(binding = 2) buffer Out { uvec4 results[4]; };
Item itemAt(bool is_left, uint i) {
  if (is_left) return left[i];
  return right[i];
}
void main() {
  uint id = gl_LocalInvocationIndex, first = id * 4, best = first;
  bool is_left = left[first].key > right[first].key;
  for (uint i = first; i < first + 4; i++) {
    if (itemAt(is_left, i).key > itemAt(is_left, best).key) best = i;
  }
  Item item = itemAt(is_left, best);
  if (is_left) left[first].value.y = item.value.x;
  else right[first].value.y = item.value.x;
  results[id] = uvec4(best - first - 4, best == first, item.key, id);
}
