// Finds the name that a mistyped one was meant to be, for "did you mean" in messages.
#ifndef TINCTURE_BASE_NEAREST_NAME_H_
#define TINCTURE_BASE_NEAREST_NAME_H_

#include <cstddef>
#include <string>
#include <string_view>

namespace tincture {

// Names are compared by edits, ignoring case and the difference between '-' and '_'; swapping two neighbours is one
// edit. A name is near if a third of it or less must change, or if one of the two holds the other. Of equally near
// names the first wins. The work for each name is bounded, however long it is.
class NearestName {
 public:
  explicit NearestName(std::string_view typed) : typed_(typed) {}

  void Consider(std::string_view name);

  // Empty if no name was near.
  const std::string& name() const { return name_; }
  // "did you mean 'NAME'?", or empty if no name was near.
  std::string Suggestion() const;

 private:
  std::string typed_;
  std::string name_;
  size_t distance_ = 0;
};

// The suggestion among a range of names.
template <class Names>
std::string DidYouMean(std::string_view typed, const Names& names) {
  NearestName nearest(typed);
  for (const auto& name : names) nearest.Consider(name);
  return nearest.Suggestion();
}

}  // namespace tincture

#endif  // TINCTURE_BASE_NEAREST_NAME_H_
