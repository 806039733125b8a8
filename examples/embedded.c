// Prints WGSL that was made during the build: this program needs no library, and reads no file.
#include <stdio.h>

#include "triangle.wgsl.h"

int main(void) { return fputs(triangle_wgsl, stdout) < 0; }
