// Implements wgsl/writer/names.h.
#include "wgsl/writer/names.h"

#include <bit>
#include <cstring>
#include <utility>

#include "wgsl/writer/identifiers.h"

namespace tincture::wgsl {
namespace {

constexpr uint64_t kMultiplier = 0x9E3779B97F4A7C15;
constexpr uint32_t kCrowdedTries = 8;

uint32_t HashText(std::string_view text, uint64_t seed) {
  uint64_t hash = seed + text.size();
  const auto mix = [&](uint64_t word) {
    hash = (hash ^ word) * kMultiplier;
    hash = (hash ^ (hash >> 32)) * kMultiplier;
  };
  uint64_t word = 0;
  for (; text.size() >= sizeof word; text.remove_prefix(sizeof word)) {
    std::memcpy(&word, text.data(), sizeof word);
    mix(word);
  }
  word = 0;
  for (const char c : text) word = (word << 8) | static_cast<uint8_t>(c);
  mix(word);
  return static_cast<uint32_t>(hash >> 32);
}

}  // namespace

// The seed is an address, so that a module cannot be made to flood the table. It never affects the output.
Names::Names(NameStyle style, size_t expected)
    : style_(style),
      seed_(std::bit_cast<uintptr_t>(this) * kMultiplier),
      text_(expected * 12),
      entries_(1, expected),
      slots_(std::bit_ceil(expected * 2)) {}

// Takes the spelling that has just been added to the text.
Name Names::Intern(size_t start) {
  const std::string_view text = text_.View(start, text_.size());
  const uint32_t hash = HashText(text, seed_);
  size_t slot = hash & (slots_.size() - 1);
  for (; slots_[slot]; slot = (slot + 1) & (slots_.size() - 1)) {
    if (entries_[slots_[slot]].hash == hash && Text(slots_[slot]) == text) {
      text_.Truncate(start);
      return slots_[slot];
    }
  }
  Entry entry;
  entry.offset = static_cast<uint32_t>(start);
  entry.hash = hash;
  entry.size = static_cast<uint16_t>(text.size());
  entry.reserved = static_cast<uint8_t>(HowReserved(text));
  const Name name = slots_[slot] = entries_.Add(entry);
  if (size_t{++interned_} * 2 > slots_.size()) Rehash();
  return name;
}

void Names::Rehash() {
  for (const Name name : std::exchange(slots_, SmallVector<Name>(slots_.size() * 4))) {
    if (!name) continue;
    size_t slot = entries_[name].hash & (slots_.size() - 1);
    while (slots_[slot]) slot = (slot + 1) & (slots_.size() - 1);
    slots_[slot] = name;
  }
}

bool Names::Take(Name name, Scope scope) {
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

Name Names::Unique(std::string_view base, Scope scope) {
  size_t start = text_.size();
  text_ << base;
  Name name = Intern(start);
  if (static_cast<Reserved>(entries_[name].reserved) >
      (scope == Scope::kMember ? Reserved::kPredeclared : Reserved::kNo)) {
    start = text_.size();
    text_ << base << '_';
    name = Intern(start);
  }
  if (Take(name, scope)) return name;

  const uint32_t owner = scope == Scope::kMember ? struct_ : function_;
  if (entries_[name].suffix_owner != owner && !entries_[name].crowded) entries_[name].suffix = 0;
  entries_[name].suffix_owner = owner;
  for (uint32_t tries = 1;; ++tries) {
    entries_[name].crowded |= tries > kCrowdedTries;
    start = text_.size();
    text_ << base << '_' << ++entries_[name].suffix;
    const Name candidate = Intern(start);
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

Name Names::ClaimNumbered(char prefix) {
  if (style_ == NameStyle::kShortest) return Shortest(Scope::kLocal);
  const size_t start = text_.size();
  text_ << prefix << number_++;
  const Name name = Intern(start);
  if (Take(name, Scope::kLocal)) return name;
  scratch_ = Text(name);
  return Unique(scratch_, Scope::kLocal);
}

Name Names::Path(Name a, Name b) {
  Entry entry;
  entry.offset = static_cast<uint32_t>(text_.size());
  entry.size = static_cast<uint16_t>(entries_[a].size + 1 + entries_[b].size);
  text_.Reserve(entry.size);
  text_ << Text(a) << '.' << Text(b);
  return entries_.Add(entry);
}

bool Names::IsFree(std::string_view name) {
  const size_t start = text_.size();
  text_ << name;
  return !entries_[Intern(start)].taken;
}

void Names::BeginFunction() {
  function_ = ++serial_;
  number_ = 0;
}

void Names::BeginStruct() {
  struct_ = ++serial_;
  member_count_ = 0;
}

void Names::CloseScope(uint32_t mark) {
  for (; locals_.size() > mark; locals_.pop_back()) entries_[locals_.back()].taken = false;
}

}  // namespace tincture::wgsl
