// Implements ir/text/print.h. The text is linear in the module's size: large constants are named, not repeated.
#include "ir/text/print.h"

#include <array>
#include <bit>
#include <charconv>
#include <utility>
#include <vector>

#include "base/half.h"
#include "base/text.h"

namespace tincture::ir {
namespace {

constexpr size_t kMaxQuotedLength = 48;

bool IsWordCharacter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9'); }

// The part of a name that can stand in the text without quotes.
std::string PlainName(const Module& module, NameId name) {
  std::string text(module.Text(name).substr(0, kMaxQuotedLength));
  for (char& c : text) c = IsWordCharacter(c) ? c : '_';
  return text;
}

std::string TextureText(const Module& module, const Type& type) {
  static constexpr std::array<std::string_view, 4> kDims = {"1d", "2d", "3d", "cube"};
  static constexpr std::array<std::string_view, 3> kAccesses = {"read", "write", "read_write"};
  const Texture& texture = type.texture;
  std::string text = StrCat({"texture_", texture.is_storage() ? "storage_" : "", texture.depth ? "depth_" : "",
                             texture.multisampled ? "multisampled_" : "", kDims[static_cast<size_t>(texture.dim)],
                             texture.arrayed ? "_array" : ""});
  if (texture.depth) return text;
  if (!texture.is_storage()) return StrCat({text, "<", TypeText(module, type.element), ">"});
  return StrCat({text, "<", Info(texture.format).name, ", ", kAccesses[static_cast<size_t>(texture.access)], ">"});
}

std::string ScalarText(const Inst& constant) {
  if (constant.type == kBool) return constant.imm != 0 ? "true" : "false";
  if (constant.type == kI32) return StrCat({static_cast<int32_t>(constant.imm), "i"});
  if (!IsFloat(constant.type)) return StrCat({constant.imm, constant.type == kU32 ? "u" : "?"});
  const float value = constant.type == kF16 ? HalfToFloat(constant.imm) : std::bit_cast<float>(constant.imm);
  if ((std::bit_cast<uint32_t>(value) & 0x7F800000U) == 0x7F800000U) return StrCat({"bits(", constant.imm, ")"});
  std::array<char, 32> digits{};
  const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr;
  return StrCat({std::string_view(digits.data(), end), constant.type == kF16 ? "h" : "f"});
}

class Printer {
 public:
  explicit Printer(const Module& module)
      : module_(module), numbers_(module.insts.size()), type_seen_(module.types.size()) {}

  std::string Run() {
    for (const FunctionId function : module_.CalleesFirst()) PrintFunction(function);
    for (const EntryPoint& entry_point : module_.entry_points) PrintEntryPoint(entry_point);
    const std::string functions = std::exchange(out_, {});
    // Each of these may name more of them.
    for (size_t done = 0; done < unlisted_.size();) PrintUnlisted(unlisted_[done++]);
    const std::string unlisted = std::exchange(out_, {});
    for (size_t done = 0; done < structs_.size();) PrintStruct(structs_[done++]);
    return out_ + unlisted + functions;
  }

 private:
  void Put(Pieces pieces) { out_ += StrCat(pieces); }
  void Indent(uint32_t depth) { out_.append(size_t{depth} * 2, ' '); }

  void PutType(TypeId type) {
    NoteType(type);
    out_ += TypeText(module_, type);
  }

  void NoteType(TypeId type) {
    while (module_.types[type].kind == TypeKind::kArray) type = module_.types[type].element;
    if (module_.types[type].kind != TypeKind::kStruct || type_seen_[type.index]) return;
    type_seen_[type.index] = true;
    structs_.push_back(type);
  }

  void PutLabel(ValueId value) {
    if (numbers_[value] == 0) numbers_[value] = ++last_number_;
    const NameId name = module_[value].name;
    Put({"%", PlainName(module_, name), name ? "." : "", numbers_[value]});
  }

  void PutDeclaration(ValueId value) {
    PutLabel(value);
    NoteType(module_.TypeOf(value));
    Put({": ", TypeText(module_, module_[value])});
  }

  void PutOperand(ValueId value) {
    const Inst& inst = module_[value];
    if (!value) return Put({"none"});
    if (inst.op == Op::Constant) return Put({ScalarText(inst)});
    if (inst.op == Op::Zero) {
      PutType(inst.type);
      return Put({"()"});
    }
    if (inst.op == Op::Composite && IsVectorOfConstants(inst)) {
      PutType(inst.type);
      Put({"("});
      PutOperands(inst);
      return Put({")"});
    }
    if (numbers_[value] == 0) unlisted_.push_back(value);
    PutLabel(value);
  }

  bool IsVectorOfConstants(const Inst& inst) const {
    for (const ValueId part : module_.Args(inst)) {
      if (module_[part].op != Op::Constant) return false;
    }
    return IsVector(inst.type) && inst.arg_count <= 4;
  }

  void PutOperands(const Inst& inst) {
    for (uint32_t i = 0; i < inst.arg_count; ++i) {
      if (i != 0) Put({", "});
      PutOperand(module_.Arg(inst, i));
    }
  }

  void PutFunctionName(FunctionId function) {
    Put({"@", PlainName(module_, module_.functions[function].name), ".", function.index});
  }

  void PutOperation(const Inst& inst) {
    Put({Info(inst.op).name});
    if (inst.op == Op::Call) {
      Put({" "});
      PutFunctionName(FunctionId{inst.imm});
    }
    if (inst.arg_count != 0) Put({" "});
    PutOperands(inst);
    if (inst.op == Op::Member || inst.op == Op::Fence) Put({" #", inst.imm});
    if ((inst.op == Op::Load || inst.op == Op::Store) && inst.imm == kVolatile) Put({" volatile"});
    if (inst.op != Op::Swizzle) return;
    Put({" ."});
    for (uint32_t i = 0; i < Lanes(inst.type); ++i) out_ += "xyzw"[(inst.imm >> (2 * i)) & 3];
  }

  void PrintUnlisted(ValueId value) {
    const Inst& inst = module_[value];
    PutDeclaration(value);
    Put({" = "});
    PutOperation(inst);
    ValueId initializer;
    if (inst.op == Op::Global) {
      PutAttributes(module_.GlobalOf(value));
      initializer = module_.GlobalOf(value).initializer;
    } else if (inst.op == Op::Override) {
      const Override& info = module_.overrides[OverrideId{inst.imm}];
      if (info.spec_id) Put({" @id(", *info.spec_id, ")"});
      initializer = info.initializer;
    }
    if (initializer) {
      Put({" "});
      PutOperand(initializer);
    }
    Put({"\n"});
  }

  void PutAttributes(const Global& global) {
    const Space space = module_[global.value].space;
    if (space == Space::kHandle || space == Space::kUniform || space == Space::kStorage) {
      Put({" @slot(", global.slot.group, ", ", global.slot.binding, ")"});
    }
    if (space == Space::kStorage && global.access != Access::kRead) Put({" read_write"});
    if (space != Space::kInput && space != Space::kOutput) return;
    if (global.io.builtin != Builtin::kNone) return Put({" @builtin(", BuiltinName(global.io.builtin), ")"});
    Put({" @location(", global.io.location, ")"});
    if (global.io.blend_source) Put({" @blend_src(", *global.io.blend_source, ")"});
    if (global.io.interpolation == Interpolation::kFlat) Put({" flat"});
    if (global.io.interpolation == Interpolation::kLinear) Put({" linear"});
    if (global.io.sampling != Sampling::kCenter)
      Put({global.io.sampling == Sampling::kSample ? " sample" : " centroid"});
  }

  void PrintStruct(TypeId type) {
    Put({"struct ", TypeText(module_, type), " size ", module_.types[type].size, " {\n"});
    for (const Member& member : module_.types.Members(type)) {
      Put({"  ", member.offset, " ", PlainName(module_, member.name), ": "});
      PutType(member.type);
      Put({"\n"});
    }
    Put({"}\n"});
  }

  void PrintFunction(FunctionId id) {
    const Function& function = module_.functions[id];
    Put({"\nfn "});
    PutFunctionName(id);
    Put({"("});
    for (size_t i = 0; i < function.params.size(); ++i) {
      if (i != 0) Put({", "});
      PutDeclaration(function.params[i]);
    }
    Put({function.result ? ") -> " : ")"});
    if (function.result) PutType(function.result);
    Put({" {\n"});
    for (const ValueId local : function.locals) {
      Put({"  var "});
      PutDeclaration(local);
      Put({"\n"});
    }
    PrintBlock(function.body, 1);
    Put({"}\n"});
  }

  void PrintBlock(BlockId block, uint32_t depth) {
    for (const ValueId value : module_.Insts(block)) {
      const Inst& inst = module_[value];
      PutInst(value, depth);
      if (HasBlocks(inst.op)) {
        for (BlockId inner = Module::FirstBlock(inst); inner; inner = module_.blocks[inner].next) {
          if (PutBlockHead(inst, inner)) PrintBlock(inner, depth + 1);
        }
        out_ += '}';
      }
      out_ += '\n';
    }
    Indent(depth - 1);
  }

  // These two are kept out of PrintBlock, whose frame is on the stack once for each level.
  void PutInst(ValueId value, uint32_t depth) {
    Indent(depth);
    if (module_.TypeOf(value)) {
      PutDeclaration(value);
      Put({" = "});
    }
    PutOperation(module_[value]);
  }

  // False for a block that is not worth showing.
  bool PutBlockHead(const Inst& owner, BlockId block) {
    const bool first = block == Module::FirstBlock(owner);
    if (owner.op == Op::Switch) {
      Put({first ? " case" : "} case"});
      for (const uint32_t selector : module_.Selectors(block)) Put({" ", selector});
      if (module_.blocks[block].is_default) Put({" default"});
    } else if (!first) {
      if (module_.blocks[block].count == 0) return false;
      Put({owner.op == Op::If ? "} else" : "} continuing"});
    }
    Put({" {\n"});
    return true;
  }

  void PutList(std::string_view title, std::span<const ValueId> values) {
    if (values.empty() || !values[0]) return;
    Put({"  ", title});
    for (const ValueId value : values) {
      Put({" "});
      PutOperand(value);
    }
    Put({"\n"});
  }

  void PrintEntryPoint(const EntryPoint& entry_point) {
    Put({"\n", StageName(entry_point.stage), " ", QuotedName(module_, entry_point.name), " = "});
    PutFunctionName(entry_point.function);
    Put({"\n"});
    PutList("workgroup_size", entry_point.workgroup_size);
    PutList("inputs", entry_point.inputs);
    PutList("outputs", entry_point.outputs);
  }

  const Module& module_;
  std::string out_;
  Table<ValueId, uint32_t> numbers_;
  uint32_t last_number_ = 0;
  std::vector<ValueId> unlisted_;  // Used, and defined in no function.
  std::vector<TypeId> structs_;
  std::vector<bool> type_seen_;
};

}  // namespace

std::string_view SpaceName(Space space) {
  static constexpr std::array<std::string_view, 10> kNames = {"value",   "handle",  "function",  "private", "workgroup",
                                                              "uniform", "storage", "immediate", "input",   "output"};
  return kNames[static_cast<size_t>(space)];
}

std::string_view StageName(Stage stage) {
  static constexpr std::array<std::string_view, 3> kNames = {"vertex", "fragment", "compute"};
  return kNames[static_cast<size_t>(stage)];
}

std::string QuotedName(const Module& module, NameId name) {
  if (!name) return "(unnamed)";
  static constexpr std::string_view kDigits = "0123456789abcdef";
  std::string text = "'";
  for (const char c : module.Text(name).substr(0, kMaxQuotedLength)) {
    const auto byte = static_cast<uint8_t>(c);
    if (byte >= ' ' && byte <= '~') {
      text += c;
    } else {
      text += {'\\', 'x', kDigits[byte >> 4], kDigits[byte & 15]};
    }
  }
  return text + "'";
}

std::string TypeText(const Module& module, TypeId type) {
  const Type& info = module.types[type];
  const std::string_view scalar = ScalarName(type);
  switch (info.kind) {
    case TypeKind::kNone: return "nothing";
    case TypeKind::kScalar: return std::string(scalar);
    case TypeKind::kVector: return StrCat({"vec", info.count, "<", scalar, ">"});
    case TypeKind::kMatrix: return StrCat({"mat", info.count, "x", Lanes(info.element), "<", scalar, ">"});
    case TypeKind::kAtomic: return type == kAtomicI32 ? "atomic<i32>" : "atomic<u32>";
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

std::string Print(const Module& module) { return Printer(module).Run(); }

}  // namespace tincture::ir
