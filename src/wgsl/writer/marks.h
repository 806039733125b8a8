// For a source map: which instruction of the input each piece of the WGSL comes from.
#ifndef TINCTURE_WGSL_WRITER_MARKS_H_
#define TINCTURE_WGSL_WRITER_MARKS_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace tincture::wgsl {

// It holds for the text up to the next mark.
struct Mark {
  uint32_t offset = 0;
  uint32_t source = 0;       // A word offset in the input, or zero for none.
  bool starts_line = false;  // Of the text as it is before minifying. Every line that is not blank has such a mark.
};

class Marks {
 public:
  // While the text is printed. Offsets must not decrease.
  void Add(size_t offset, uint32_t source);
  uint32_t last_source() const { return printed_.empty() ? 0 : printed_.back().source; }

  // For each piece of what was printed, in the order in which they make up the whole text.
  void Append(size_t begin, std::string_view piece);
  // After that, if the whole text was minified.
  void FollowMinifying(std::string_view whole, std::string_view minified);

  // In order. Each is at the start of a token. Of several at one place, the last is the innermost.
  std::span<const Mark> placed() const { return placed_; }

 private:
  std::vector<Mark> printed_;
  std::vector<Mark> placed_;
  uint32_t size_ = 0;  // Of the pieces so far.
};

}  // namespace tincture::wgsl

#endif  // TINCTURE_WGSL_WRITER_MARKS_H_
