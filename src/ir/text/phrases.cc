// The pieces of messages that ir/text/print.h declares.
#include "base/text.h"
#include "ir/text/print.h"
#include "ir/text/spelling.h"

namespace tincture::ir {
namespace {

constexpr size_t kMaxPlainLength = 48;
constexpr size_t kMaxQuotedLength = 200;

// The part of a name that can stand in the text without quotes.
std::string PlainName(const Module& module, NameId name) {
  std::string text(module.Text(name).substr(0, kMaxPlainLength));
  for (char& c : text) c = ir::text::IsWordCharacter(c) ? c : '_';
  return text;
}

std::string TextureText(const Module& module, const Type& type) {
  const Texture& texture = type.texture;
  std::string text = StrCat({"texture_", texture.is_storage() ? "storage_" : "", texture.depth ? "depth_" : "",
                             texture.multisampled ? "multisampled_" : "", ir::text::WordFor(texture.dim),
                             texture.arrayed ? "_array" : ""});
  if (texture.depth) return text;
  if (!texture.is_storage()) return StrCat({text, "<", TypeText(module, type.element), ">"});
  return StrCat({text, "<", Info(texture.format).name, ", ", ir::text::WordFor(texture.access), ">"});
}

}  // namespace

std::string_view SpaceName(Space space) { return text::WordFor(space); }

std::string_view StageName(Stage stage) { return text::WordFor(stage); }

std::string QuotedName(const Module& module, NameId name) {
  if (!name) return "(unnamed)";
  static constexpr std::string_view kDigits = "0123456789abcdef";
  std::string text = "'";
  for (const char c : module.Text(name).substr(0, kMaxQuotedLength)) {
    const auto byte = static_cast<uint8_t>(c);
    if (byte >= ' ' && byte != 0x7F) {
      text += c;
    } else {
      text += {'\\', 'x', kDigits[byte >> 4], kDigits[byte & 15]};
    }
  }
  return text + "'";
}

std::string QuotedVariable(const Module& module, const Origin& origin) {
  if (origin.name) return QuotedName(module, origin.name);
  if (origin.role == Role::kPushConstants) return "the push constant block";
  return StrCat({"%", origin.variable & ~Origin::kOfSecondStage, " (set ", origin.slot.group, ", binding ",
                 origin.slot.binding, ")"});
}

std::string QuotedVariable(const Module& module, ValueId global) {
  const Origin& origin = module.GlobalOf(global).origin;
  if (!origin.name && module[global].name) return QuotedName(module, module[global].name);
  return module[global].space == Space::kWorkgroup ? "workgroup memory" : QuotedVariable(module, origin);
}

std::string TypeText(const Module& module, TypeId type) {
  const Type& info = module.types[type];
  const std::string_view scalar = ScalarName(type);
  switch (info.kind) {
    case TypeKind::kNone: return "nothing";
    case TypeKind::kScalar: return std::string(scalar);
    case TypeKind::kVector: return StrCat({"vec", info.count, "<", scalar, ">"});
    case TypeKind::kMatrix: return StrCat({"mat", info.count, "x", Lanes(info.element), "<", scalar, ">"});
    case TypeKind::kAtomic:
      return type == kAtomicI32 ? "atomic<i32>" : type == kAtomicU32 ? "atomic<u32>" : "atomic<vec2<u32>>";
    case TypeKind::kSampler: return type == kPlainSampler ? "sampler" : "sampler_comparison";
    case TypeKind::kTexture: return TextureText(module, info);
    case TypeKind::kStruct: return StrCat({info.name ? PlainName(module, info.name) : "struct", ".", type.index});
    case TypeKind::kArray: break;
  }
  std::string text = "array<" + TypeText(module, info.element);
  if (info.count != 0) return StrCat({text, ", ", info.count, ">"});
  return text + (info.length ? ", override>" : ">");
}

std::string TypeText(const Module& module, const Inst& inst) {
  std::string text = TypeText(module, inst.type);
  return IsPointer(inst.space) ? StrCat({"ptr<", SpaceName(inst.space), ", ", text, ">"}) : text;
}

}  // namespace tincture::ir
