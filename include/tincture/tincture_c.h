// The C API. Objects are opaque and options are set by name, so that later releases add to it without breaking its ABI.
// Calls share no state: any number may run at once, and one options object may serve many translations at once.
#ifndef TINCTURE_TINCTURE_C_H_
#define TINCTURE_TINCTURE_C_H_

#include <stddef.h>
#include <stdint.h>

#include "tincture/export.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct TinctureOptions TinctureOptions;
typedef struct TinctureResult TinctureResult;
typedef struct TinctureTranslator TinctureTranslator;

// The library's release, such as "0.1.0".
TINCTURE_API const char* tincture_version(void);

// Options at their defaults.
TINCTURE_API TinctureOptions* tincture_options_create(void);
// Takes NULL too, for the defaults.
TINCTURE_API TinctureOptions* tincture_options_copy(const TinctureOptions* options);
// Takes NULL too.
TINCTURE_API void tincture_options_destroy(TinctureOptions* options);

// The options, for a program that offers them to its user. The syntax is as in docs/options.md, such as "RESOURCE=N",
// and empty for a switch. Both are "" if there is no such index.
TINCTURE_API size_t tincture_option_count(void);
TINCTURE_API const char* tincture_option_name(size_t index);
TINCTURE_API const char* tincture_option_syntax(size_t index);

// Sets an option as the command's flag of that name does: ("allow", "doubles"), ("minify", "true"). docs/options.md
// lists them. Returns NULL, or a message that lasts until the next call on `options`, which is then unchanged.
TINCTURE_API const char* tincture_options_set(TinctureOptions* options, const char* name, const char* value);

// Translates a module of SPIR-V 1.0 to 1.6 in either byte order. `options` may be NULL. There is always a result,
// which refers to neither argument.
TINCTURE_API TinctureResult* tincture_translate(const uint32_t* words, size_t word_count,
                                                const TinctureOptions* options);
// The same for the contents of a file, at any alignment: a binary, or a hexadecimal C array. For any other file the
// error says what it is.
TINCTURE_API TinctureResult* tincture_translate_bytes(const void* bytes, size_t size, const TinctureOptions* options);

// Writes the stages of one pipeline as one WGSL module, as tincture::Link does: a vertex and a fragment shader in
// either order, or one compute or vertex shader. `second` is NULL if `first` holds them all.
TINCTURE_API TinctureResult* tincture_link(const uint32_t* first, size_t first_count, const uint32_t* second,
                                           size_t second_count, const TinctureOptions* options);
TINCTURE_API TinctureResult* tincture_link_bytes(const void* first, size_t first_size, const void* second,
                                                 size_t second_size, const TinctureOptions* options);

// For a caller with many shaders: it keeps its scratch memory from one call to the next, as tincture::Translator does.
// It serves one thread at a time. Results do not refer to it, and are those of the four calls above, which a NULL
// translator also gives.
TINCTURE_API TinctureTranslator* tincture_translator_create(void);
// Takes NULL too.
TINCTURE_API void tincture_translator_destroy(TinctureTranslator* translator);
TINCTURE_API TinctureResult* tincture_translator_translate(TinctureTranslator* translator, const uint32_t* words,
                                                           size_t word_count, const TinctureOptions* options);
TINCTURE_API TinctureResult* tincture_translator_translate_bytes(TinctureTranslator* translator, const void* bytes,
                                                                 size_t size, const TinctureOptions* options);
TINCTURE_API TinctureResult* tincture_translator_link(TinctureTranslator* translator, const uint32_t* first,
                                                      size_t first_count, const uint32_t* second, size_t second_count,
                                                      const TinctureOptions* options);
TINCTURE_API TinctureResult* tincture_translator_link_bytes(TinctureTranslator* translator, const void* first,
                                                            size_t first_size, const void* second, size_t second_size,
                                                            const TinctureOptions* options);
// The memory that it keeps, and a call that frees it. The translator stays usable.
TINCTURE_API size_t tincture_translator_held_bytes(const TinctureTranslator* translator);
TINCTURE_API void tincture_translator_release(TinctureTranslator* translator);

// Translates nothing, so it works for a module that is refused. `bytes` are as for tincture_translate_bytes. The
// result's reflection has only the original name and the stage of each vertex, fragment and compute entry point.
TINCTURE_API TinctureResult* tincture_list_entry_points(const void* bytes, size_t size);

// Takes NULL too. Every pointer that came from the result ends with it.
TINCTURE_API void tincture_result_destroy(TinctureResult* result);

// 1 if there is output, and 0 if the diagnostics hold an error.
TINCTURE_API int tincture_result_ok(const TinctureResult* result);
// The WGSL or IR, or "". It ends with a zero byte, which `*size` does not count. `size` may be NULL.
TINCTURE_API const char* tincture_result_text(const TinctureResult* result, size_t* size);
// The SPIR-V, if that was the format. Otherwise `*word_count` is zero.
TINCTURE_API const uint32_t* tincture_result_words(const TinctureResult* result, size_t* word_count);
// JSON as in docs/reflection.md if the option "reflect" was set and there is output, or "".
// tincture/reflection_c.h gives the same as structures.
TINCTURE_API const char* tincture_result_reflection(const TinctureResult* result);
// JSON as in docs/source-maps.md if the option "source-map" was set and there is WGSL, or "".
TINCTURE_API const char* tincture_result_source_map(const TinctureResult* result);

// The fields of a diagnostic, as in tincture/diagnostic.h. Later releases may add to both lists.
enum {
  TINCTURE_DIAGNOSTIC_SEVERITY = 0,  // "error" or "warning".
  TINCTURE_DIAGNOSTIC_CODE = 1,
  TINCTURE_DIAGNOSTIC_MESSAGE = 2,
  TINCTURE_DIAGNOSTIC_HELP = 3,
  TINCTURE_DIAGNOSTIC_FUNCTION = 4,
  TINCTURE_DIAGNOSTIC_INSTRUCTION = 5,
  TINCTURE_DIAGNOSTIC_FILE = 6,
  TINCTURE_DIAGNOSTIC_SOURCE_LINE = 7
};
enum {
  TINCTURE_DIAGNOSTIC_WORD_OFFSET = 100,
  TINCTURE_DIAGNOSTIC_LINE = 101,
  TINCTURE_DIAGNOSTIC_COLUMN = 102,
  TINCTURE_DIAGNOSTIC_INPUT = 103  // Which of two linked modules it is about: 0 or 1.
};

TINCTURE_API size_t tincture_result_diagnostic_count(const TinctureResult* result);
// These give "" or 0 where a field is unknown, or there is no such index or field. Text may quote the module, so it
// may hold control characters and need not be UTF-8.
TINCTURE_API const char* tincture_result_diagnostic_text(const TinctureResult* result, size_t index, int field);
TINCTURE_API uint32_t tincture_result_diagnostic_number(const TinctureResult* result, size_t index, int field);

#ifdef __cplusplus
}
#endif

#endif  // TINCTURE_TINCTURE_C_H_
