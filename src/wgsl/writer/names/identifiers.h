// What WGSL accepts as an identifier, and how the names that compilers put in SPIR-V become one.
#ifndef TINCTURE_WGSL_WRITER_NAMES_IDENTIFIERS_H_
#define TINCTURE_WGSL_WRITER_NAMES_IDENTIFIERS_H_

#include <cstdint>
#include <string>
#include <string_view>

namespace tincture::wgsl {

enum class Reserved : uint8_t {
  kNo,
  kPredeclared,  // Legal, but it would hide a type, function or enumerant. A struct member may have it.
  kKeyword,      // Or reserved for the future.
};
Reserved HowReserved(std::string_view word);

// Whether CleanName keeps it and it is not reserved.
bool IsIdentifier(std::string_view name);

// Keeps a name that has the form of an identifier. From any other it removes mangling, and replaces what is left
// that WGSL does not allow. The result may be empty, and may live in `scratch`.
std::string_view CleanName(std::string_view raw, std::string& scratch);

}  // namespace tincture::wgsl

#endif  // TINCTURE_WGSL_WRITER_NAMES_IDENTIFIERS_H_
