// A short list of names for a message.
#ifndef TINCTURE_REFLECT_NAME_LIST_H_
#define TINCTURE_REFLECT_NAME_LIST_H_

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "base/text.h"

namespace tincture::reflect {

class NameList {
 public:
  void Add(std::string name) {
    const auto known = std::ranges::find(names_, name, &Entry::name);
    if (known != names_.end()) {
      ++known->count;
    } else if (names_.size() < kMaxNames) {
      names_.push_back({std::move(name), 1});
    } else {
      ++others_;
    }
  }
  bool empty() const { return names_.empty(); }

  // "'a', 'b' (12 times) and 3 more"
  std::string Text() const {
    std::string text;
    for (const Entry& entry : names_) {
      text += StrCat({text.empty() ? "" : ", ", entry.name});
      if (entry.count > 1) text += StrCat({" (", entry.count, " times)"});
    }
    return others_ == 0 ? text : StrCat({text, " and ", others_, " more"});
  }

 private:
  static constexpr size_t kMaxNames = 20;
  struct Entry {
    std::string name;
    size_t count;
  };

  std::vector<Entry> names_;
  size_t others_ = 0;
};

}  // namespace tincture::reflect

#endif  // TINCTURE_REFLECT_NAME_LIST_H_
