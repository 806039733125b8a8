// Implements cli/inspector.h.
#include "cli/inspector.h"

#include "absl/strings/ascii.h"
#include "base/text.h"
#include "cli/report.h"

namespace tincture::cli {
namespace {

using Layout = Reflection::Layout;

// A capital starts each word and follows each number: "cube-array" is CubeArray, and "rgb10a2uint" Rgb10A2Uint.
std::string Capitalized(std::string_view name) {
  std::string words;
  bool starts_word = true;
  for (const char c : name) {
    const auto letter = static_cast<unsigned char>(c);
    if (c != '-') words += starts_word ? absl::ascii_toupper(letter) : c;
    starts_word = !absl::ascii_isalpha(letter);
  }
  return words;
}

std::string InspectedType(const Layout& layout) {
  if (layout.kind == "buffer") return Capitalized(layout.type) + "Buffer";
  if (layout.kind == "storageTexture") return Capitalized(layout.type) + "StorageTexture";
  if (layout.kind == "sampler") return layout.type == "comparison" ? "ComparisonSampler" : "Sampler";
  if (layout.type == "depth") return layout.multisampled ? "DepthMultisampledTexture" : "DepthTexture";
  return layout.multisampled ? "MultisampledTexture" : "SampledTexture";
}

std::string InspectedDimension(const std::string& dimension) {
  if (dimension.empty()) return "None";
  if (dimension == "2d-array") return "2dArray";
  return dimension.starts_with("cube") ? Capitalized(dimension) : dimension;
}

std::string_view InspectedKind(const Layout& layout) {
  if (layout.view_dimension.empty() || layout.type == "depth") return "Unknown";
  const std::string& type = layout.format.empty() ? layout.type : layout.format;
  if (type.ends_with("uint")) return "UInt";
  return type.ends_with("sint") ? "SInt" : "Float";
}

}  // namespace

std::string InspectorBindings(const Reflection& reflection) {
  const std::string rule = std::string(80, '-') + "\n";
  std::string text = rule;
  for (const Reflection::EntryPoint& entry_point : reflection.entry_points) {
    text += StrCat({"Entry Point = ", Printable(entry_point.name), "\n"});
    for (const Reflection::Resource& resource : entry_point.resources) {
      const Layout& layout = resource.layout;
      const auto add_field = [&](std::string_view name, std::string_view value) {
        text += StrCat({"\t\t ", name, " = ", value, "\n"});
      };
      text += StrCat({"\t[", resource.slot.group, "][", resource.slot.binding, "]:\n"});
      add_field("resource_type", InspectedType(layout));
      add_field("dim", InspectedDimension(layout.view_dimension));
      add_field("sampled_kind", InspectedKind(layout));
      add_field("image_format", layout.format.empty() ? "None" : Capitalized(layout.format));
      text += '\n';
    }
  }
  return text + rule;
}

}  // namespace tincture::cli
