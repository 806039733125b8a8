// Hands out legal names. None equals another that is in scope, so nothing is ever shadowed, and the cost stays linear
// however many wishes are equal.
#ifndef TINCTURE_WGSL_WRITER_NAMES_NAMES_H_
#define TINCTURE_WGSL_WRITER_NAMES_NAMES_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "base/id.h"
#include "base/table_storage.h"
#include "wgsl/writer/output.h"

namespace tincture::wgsl {

using Name = Id<struct OutputNameTag>;

enum class Scope : uint8_t {
  kModule,  // It may be claimed at any time, even amid a function.
  kLocal,   // Until the innermost open scope closes.
  kMember,  // Until the next BeginStruct.
};

enum class NameStyle : uint8_t {
  kKept,
  kByRole,    // Wishes are ignored.
  kShortest,  // So are roles.
};

// What a name like `t0`, `v1`, `c2`, `p3` or `i4` is for.
enum class Numbered : uint8_t { kTemporary, kVariable, kCondition, kParameter, kCounter };

class Names {
 public:
  // `values` is the size of the module, which sizes the tables.
  Names(NameStyle style, size_t values, Pool* pool = nullptr);

  // `wish` is as raw as the input had it. If nothing is left of it, the name is made from `role`.
  Name Claim(std::string_view wish, std::string_view role, Scope scope);
  // Follows the wish in any style.
  Name ClaimAsWished(std::string_view wish, std::string_view role, Scope scope);
  // Gives none unless the style follows wishes and something is left of this one.
  Name ClaimIfWished(std::string_view wish, Scope scope);
  // A local name that is a letter and a number that counts through the function.
  Name ClaimNumbered(Numbered kind);
  // Not a name of its own: `a.b`.
  Name Path(Name a, Name b);
  bool IsFree(std::string_view name);

  void BeginFunction();
  void BeginStruct();
  // A scope's mark goes back to CloseScope.
  uint32_t OpenScope() const { return static_cast<uint32_t>(locals_.size()); }
  void CloseScope(uint32_t mark);

  // Lasts until the next name is made.
  std::string_view Text(Name name) const {
    const Entry& entry = entries_[name];
    return text_.Piece(entry.offset, entry.size);
  }

 private:
  // One for each spelling that was ever asked for.
  struct Entry {
    uint32_t offset = 0;
    uint32_t suffix = 0;  // The last one tried.
    uint32_t suffix_owner = 0;
    uint32_t member_of = 0;
    uint16_t size = 0;
    uint8_t reserved = 0;  // A Reserved.
    bool taken : 1 = false;
    bool crowded : 1 = false;  // Its suffixes often collide, so they never start again from 1.
  };

  struct Slot {
    Name name;
    uint32_t hash = 0;
  };

  Name AddEntry(size_t start);
  Name Intern(std::string_view text);
  Name InternNumbered(size_t letter, uint32_t number);
  Name InternIfNumbered(std::string_view text);
  bool IsReserved(Name name, Scope scope) const;
  Name Vary(Name name, Scope scope);
  void Rehash();
  bool Take(Name name, Scope scope);
  Name Unique(std::string_view base, Scope scope);
  Name Shortest(Scope scope);

  NameStyle style_;
  uint64_t seed_;
  Output text_;
  Table<Name, Entry> entries_;
  TableStorage<Slot> slots_;
  // Most names are numbered, and these are found by number and letter, with no hashing.
  TableStorage<Name> numbered_;
  size_t max_listed_number_;
  TableStorage<Name> locals_;
  std::string scratch_;
  uint32_t interned_ = 0;
  uint32_t serial_ = 0;  // Counts functions and structs.
  uint32_t function_ = 0;
  uint32_t struct_ = 0;
  uint32_t number_ = 0;
  uint32_t module_count_ = 0;
  uint32_t member_count_ = 0;
};

}  // namespace tincture::wgsl

#endif  // TINCTURE_WGSL_WRITER_NAMES_NAMES_H_
