// The loop steps by 2, so it never ends if the goal is odd. The test gives an even one, to see where it was stopped.
#version 450
layout(binding = 0) buffer Data { uint reached; uint goal; };

void main() {
  while (reached != goal) reached += 2;
}
