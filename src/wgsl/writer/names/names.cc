// Implements wgsl/writer/names/names.h.
#include "wgsl/writer/names/names.h"

#include <bit>
#include <charconv>
#include <cstring>
#include <span>
#include <utility>

#include "base/hash_map.h"
#include "base/text.h"
#include "wgsl/writer/names/identifiers.h"

namespace tincture::wgsl {
namespace {

constexpr uint64_t kMultiplier = 0x9E3779B97F4A7C15;
constexpr uint32_t kCrowdedTries = 8;

template <class Number>
Number Peek(const char* bytes) {
  Number number = 0;
  std::memcpy(&number, bytes, sizeof number);
  return number;
}

// The pieces that it reads may overlap. `text` is not empty.
uint32_t HashText(std::string_view text, uint64_t seed) {
  uint64_t hash = seed + text.size();
  const auto mix = [&](uint64_t word) {
    hash = (hash ^ word) * kMultiplier;
    hash = (hash ^ (hash >> 32)) * kMultiplier;
  };
  const char* const start = &text.front();
  const char* const end = start + text.size();
  if (text.size() >= 8) {
    for (const char* at = start; end - at > 8; at += 8) mix(Peek<uint64_t>(at));
    mix(Peek<uint64_t>(end - 8));
  } else if (text.size() >= 4) {
    mix(PairKey(Peek<uint32_t>(start), Peek<uint32_t>(end - 4)));
  } else {
    const auto byte = [&](size_t at) { return uint64_t{static_cast<uint8_t>(text[at])}; };
    mix((byte(0) << 16) | (byte(text.size() / 2) << 8) | byte(text.size() - 1));
  }
  return static_cast<uint32_t>(hash >> 32);
}

constexpr std::string_view kNumberedLetters = "tvcpi";  // By Numbered.
constexpr size_t kMaxDigits = 9;

constexpr bool IsDigit(char c) { return c >= '0' && c <= '9'; }

}  // namespace

// The seed is an address, so that a module cannot be made to flood the table. It never affects the output.
Names::Names(NameStyle style, size_t values, Pool* pool)
    : style_(style),
      seed_(std::bit_cast<uintptr_t>(this) * kMultiplier),
      text_(values * 2, pool),
      entries_(pool, 1, values / 4),
      slots_(pool),
      numbered_(pool),
      max_listed_number_(values),
      locals_(pool) {
  slots_.resize(std::bit_ceil(56 + (values / 4)));
}

// For the spelling at the end of the text.
inline Name Names::AddEntry(size_t start) {
  return entries_.Add({.offset = static_cast<uint32_t>(start), .size = static_cast<uint16_t>(text_.size() - start)});
}

Name Names::InternNumbered(size_t letter, uint32_t number) {
  const size_t at = (size_t{number} * kNumberedLetters.size()) + letter;
  if (at >= numbered_.size()) numbered_.resize(at + 64);
  if (numbered_[at]) return numbered_[at];
  const size_t start = text_.size();
  text_ << kNumberedLetters[letter] << number;
  const Name name = numbered_[at] = AddEntry(start);
  // Such as `i32`.
  if (kNumberedLetters[letter] == 'i') entries_[name].reserved = static_cast<uint8_t>(HowReserved(Text(name)));
  return name;
}

// Gives none unless `numbered_` is the place for it.
Name Names::InternIfNumbered(std::string_view text) {
  const size_t letter = kNumberedLetters.find(text[0]);
  const std::string_view digits = text.substr(1);
  if (letter == std::string_view::npos || digits.size() > kMaxDigits || (digits.size() > 1 && digits[0] == '0'))
    return {};
  uint32_t number = 0;
  for (const char digit : digits) {
    if (!IsDigit(digit)) return {};
    number = (number * 10) + (digit - '0');
  }
  return number <= max_listed_number_ ? InternNumbered(letter, number) : Name{};
}

// `text` is not empty, and is not in `text_`.
Name Names::Intern(std::string_view text) {
  if (text.size() > 1 && IsDigit(text[1])) {
    if (const Name name = InternIfNumbered(text)) return name;
  }
  const uint32_t hash = HashText(text, seed_);
  size_t slot = hash & (slots_.size() - 1);
  for (; slots_[slot].name; slot = (slot + 1) & (slots_.size() - 1)) {
    if (slots_[slot].hash == hash && Text(slots_[slot].name) == text) return slots_[slot].name;
  }
  const size_t start = text_.size();
  text_ << text;
  const Name name = AddEntry(start);
  entries_[name].reserved = static_cast<uint8_t>(HowReserved(text));
  slots_[slot] = {name, hash};
  if (size_t{++interned_} * 2 > slots_.size()) Rehash();
  return name;
}

void Names::Rehash() {
  const TableStorage<Slot> crowded = std::exchange(slots_, {});
  slots_.resize(crowded.size() * 4);
  for (const Slot old : std::span(crowded.data(), crowded.size())) {
    if (!old.name) continue;
    size_t slot = old.hash & (slots_.size() - 1);
    while (slots_[slot].name) slot = (slot + 1) & (slots_.size() - 1);
    slots_[slot] = old;
  }
}

inline bool Names::Take(Name name, Scope scope) {
  Entry& entry = entries_[name];
  if (scope == Scope::kMember) {
    if (entry.member_of == struct_) return false;
    entry.member_of = struct_;
    return true;
  }
  if (entry.taken) return false;
  entry.taken = true;
  if (scope == Scope::kLocal) locals_.push_back(name);
  return true;
}

bool Names::IsReserved(Name name, Scope scope) const {
  return static_cast<Reserved>(entries_[name].reserved) >
         (scope == Scope::kMember ? Reserved::kPredeclared : Reserved::kNo);
}

inline Name Names::Unique(std::string_view base, Scope scope) {
  const Name name = Intern(base);
  return !IsReserved(name, scope) && Take(name, scope) ? name : Vary(name, scope);
}

// For a name that is reserved or taken.
Name Names::Vary(Name name, Scope scope) {
  const std::string_view base = Text(name);
  SmallVector<char, 64> spelling(base.begin(), base.end());
  spelling.push_back('_');
  const size_t stem = spelling.size();
  if (IsReserved(name, scope)) {
    name = Intern({spelling.data(), stem});
    if (Take(name, scope)) return name;
  }
  const uint32_t owner = scope == Scope::kMember ? struct_ : function_;
  if (entries_[name].suffix_owner != owner && !entries_[name].crowded) entries_[name].suffix = 0;
  entries_[name].suffix_owner = owner;
  spelling.resize(stem + kMaxDigits + 1);
  for (uint32_t tries = 1;; ++tries) {
    entries_[name].crowded |= tries > kCrowdedTries;
    const char* end =
        std::to_chars(spelling.data() + stem, spelling.data() + spelling.size(), ++entries_[name].suffix).ptr;
    const Name candidate = Intern({spelling.data(), end});
    if (Take(candidate, scope)) return candidate;
  }
}

// Module-scope names start with a capital, so that they do not use up the short local ones.
Name Names::Shortest(Scope scope) {
  constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  uint32_t number = OpenScope();
  if (scope != Scope::kLocal) number = scope == Scope::kModule ? module_count_++ : member_count_++;
  scratch_.assign(1, kLetters[(number % 26) + (scope == Scope::kModule ? 26 : 0)]);
  for (number /= 26; number != 0; number /= kLetters.size()) scratch_.push_back(kLetters[--number % kLetters.size()]);
  return Unique(scratch_, scope);
}

Name Names::ClaimAsWished(std::string_view wish, std::string_view role, Scope scope) {
  const std::string_view clean = CleanName(wish, scratch_);
  return Unique(clean.empty() ? role : clean, scope);
}

Name Names::Claim(std::string_view wish, std::string_view role, Scope scope) {
  if (style_ == NameStyle::kKept) return ClaimAsWished(wish, role, scope);
  return style_ == NameStyle::kByRole ? Unique(role, scope) : Shortest(scope);
}

Name Names::ClaimIfWished(std::string_view wish, Scope scope) {
  if (wish.empty() || style_ != NameStyle::kKept) return {};
  const std::string_view clean = CleanName(wish, scratch_);
  return clean.empty() ? Name{} : Unique(clean, scope);
}

Name Names::ClaimNumbered(Numbered kind) {
  if (style_ == NameStyle::kShortest) return Shortest(Scope::kLocal);
  const auto letter = static_cast<size_t>(kind);
  const uint32_t number = number_++;
  const Name name = number <= max_listed_number_ ? InternNumbered(letter, number)
                                                 : Intern(StrCat({kNumberedLetters.substr(letter, 1), number}));
  return !IsReserved(name, Scope::kLocal) && Take(name, Scope::kLocal) ? name : Vary(name, Scope::kLocal);
}

Name Names::Path(Name a, Name b) {
  const size_t start = text_.size();
  text_.Reserve(entries_[a].size + 1 + entries_[b].size);
  text_ << Text(a) << '.' << Text(b);
  return AddEntry(start);
}

bool Names::IsFree(std::string_view name) { return !entries_[Intern(name)].taken; }

void Names::BeginFunction() {
  function_ = ++serial_;
  number_ = 0;
}

void Names::BeginStruct() {
  struct_ = ++serial_;
  member_count_ = 0;
}

void Names::CloseScope(uint32_t mark) {
  while (locals_.size() > mark) entries_[locals_.pop_back()].taken = false;
}

}  // namespace tincture::wgsl
