// A request or a reply of the worker: JSON, in which {"$bytes": [offset, size]} stands for a part of `bytes`.
// message.mjs is the other end.
#ifndef TINCTURE_TEST_DIFFERENTIAL_VULKAN_MESSAGE_H_
#define TINCTURE_TEST_DIFFERENTIAL_VULKAN_MESSAGE_H_

#include <cstdint>
#include <cstring>
#include <nlohmann/json.hpp>
#include <span>
#include <vector>

namespace tincture::differential {

using Json = nlohmann::json;
using Bytes = std::span<const uint8_t>;

struct Message {
  Json body = Json::object();
  std::vector<uint8_t> bytes;

  Bytes View(const Json& reference) const {
    const Json& range = reference.at("$bytes");
    return Bytes(bytes).subspan(range.at(0).get<size_t>(), range.at(1).get<size_t>());
  }

  std::vector<uint32_t> Words(const Json& reference) const {
    const Bytes view = View(reference);
    std::vector<uint32_t> words(view.size() / 4);
    std::memcpy(words.data(), view.data(), words.size() * 4);
    return words;
  }

  Json Add(Bytes data) {
    Json reference = {{"$bytes", {bytes.size(), data.size()}}};
    bytes.insert(bytes.end(), data.begin(), data.end());
    bytes.resize((bytes.size() + 7) / 8 * 8);
    return reference;
  }
};

}  // namespace tincture::differential

#endif  // TINCTURE_TEST_DIFFERENTIAL_VULKAN_MESSAGE_H_
