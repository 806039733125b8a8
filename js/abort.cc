// The C++ runtime prints a message before it aborts, which would link all of stdio. The only cause left in this library
// is a failed allocation, and the JavaScript side turns the trap into a diagnostic.
#include <__verbose_abort>

// NOLINTBEGIN: the names and signatures are the runtime's.
void std::__libcpp_verbose_abort(const char* /*format*/, ...) { __builtin_trap(); }
extern "C" [[noreturn]] void abort_message(const char* /*format*/, ...) { __builtin_trap(); }
// NOLINTEND
