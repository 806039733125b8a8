// Replaces the parts of the C and C++ runtimes that would add much to the WebAssembly and do little for it.
#include <__verbose_abort>

// NOLINTBEGIN: the names and signatures are the runtimes'.

// These print before they abort, which links all of stdio. The only cause in this library is a failed allocation, and
// the JavaScript side turns the trap into a diagnostic.
void std::__libcpp_verbose_abort(const char* /*format*/, ...) { __builtin_trap(); }
extern "C" [[noreturn]] void abort_message(const char* /*format*/, ...) { __builtin_trap(); }

// strtod brings 128-bit floats with it. JavaScript's Number rounds the same way, and the option table passes
// only whole decimal numerals.
extern "C" __attribute__((import_module("env"), import_name("parse_number"))) double parse_number(const char* text);
extern "C" double __wrap_strtod(const char* text, char** end) {
  if (end != nullptr) __builtin_trap();
  return parse_number(text);
}

// NOLINTEND
