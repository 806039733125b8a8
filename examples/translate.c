// Translates a SPIR-V file through the C API, and prints the WGSL. usage: translate_c FILE.spv
#include <stdio.h>
#include <stdlib.h>
#include <tincture/tincture_c.h>

// The caller frees the bytes. NULL if the file cannot be read.
static void* read_file(const char* path, size_t* size) {
  FILE* file = fopen(path, "rb");
  if (!file) return NULL;
  const long length = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
  void* bytes = length >= 0 && fseek(file, 0, SEEK_SET) == 0 ? malloc((size_t)length + 1) : NULL;
  if (bytes) *size = fread(bytes, 1, (size_t)length, file);
  (void)fclose(file);
  return bytes;
}

int main(int argc, char** argv) {
  size_t size = 0;
  void* bytes = argc == 2 ? read_file(argv[1], &size) : NULL;
  if (!bytes) {
    (void)fputs("usage: translate_c FILE.spv\n", stderr);
    return 1;
  }

  TinctureOptions* options = tincture_options_create();
  const char* error = tincture_options_set(options, "push-constant-slot", "1:0");
  if (error) (void)fprintf(stderr, "%s\n", error);
  TinctureResult* result = tincture_translate_bytes(bytes, size, options);
  tincture_options_destroy(options);
  free(bytes);

  for (size_t i = 0; i < tincture_result_diagnostic_count(result); ++i) {
    (void)fprintf(stderr, "%s: %s\n", tincture_result_diagnostic_text(result, i, TINCTURE_DIAGNOSTIC_SEVERITY),
                  tincture_result_diagnostic_text(result, i, TINCTURE_DIAGNOSTIC_MESSAGE));
  }
  const int ok = tincture_result_ok(result);
  if (ok) printf("%s", tincture_result_text(result, NULL));
  tincture_result_destroy(result);
  return ok ? 0 : 1;
}
