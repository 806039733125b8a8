// Turns a hardened module (see spirv/writer/harden.h) into words, in one sweep. Types, constants, variables and
// functions are declared when they are first used, so nothing dead is written.
//
// Most methods may hand out ids. To keep the output the same with every compiler, nest two calls only in braces.
#ifndef TINCTURE_SPIRV_WRITER_EMITTER_H_
#define TINCTURE_SPIRV_WRITER_EMITTER_H_

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/diagnostics.h"
#include "base/hash_map.h"
#include "ir/module.h"
#include "ir/output_names.h"
#include "spirv/writer/section.h"
#include "tincture/options.h"

namespace tincture::spirv::writer {

// Vulkan wants offsets and strides on the arrays and structs of a buffer and forbids them elsewhere, so one IR type
// can be up to three SPIR-V types. Values are always plain.
enum class Layout : uint8_t {
  kPlain,
  kExplicit,
  kBlock,  // A whole buffer. What is not a struct is wrapped in one.
};

// The SPIR-V column of ir/ops.def.
struct Encoding {
  bool is_glsl = false;
  std::array<uint16_t, 4> codes{};  // For float, signed, unsigned and bool operands. Zero for none.

  uint16_t For(ir::TypeId operand) const;
};
const Encoding& EncodingOf(ir::Op op);

class Emitter {
 public:
  Emitter(const ir::Module& module, const Options& options, Diagnostics& diagnostics);

  std::vector<uint32_t> Run();
  // After Run. It tells of the first `global_count` globals.
  ir::OutputNames Names(uint32_t global_count) const;

 private:
  struct TypeIds {
    std::array<uint32_t, 3> by_layout{};
    std::array<uint32_t, static_cast<size_t>(ir::Space::kOutput) + 1> pointers{};
    uint32_t zero = 0;
  };
  struct Pointer {
    uint32_t id;
    ir::Space space;
    Layout layout;
  };
  // A function that changes a value's layout.
  struct Copy {
    uint32_t id;
    ir::TypeId type;
    Layout from;
    Layout to;
  };
  // Where a Break or Continue goes.
  struct Target {
    uint32_t label = 0;
    bool is_reached = false;
  };
  struct TextureOperands;

  // emitter.cc: the module as a whole.
  uint32_t NewId() { return next_id_++; }
  void Require(spv::Capability capability);
  void Name(uint32_t id, ir::NameId name);
  void Decorate(uint32_t id, spv::Decoration decoration, Words operands = {});
  size_t Bytes() const;
  bool IsFull() const { return Bytes() > options_.limits.max_output_bytes; }
  std::vector<uint32_t> Assemble();
  std::string NameOf(ir::ValueId value) const;
  uint32_t Id(ir::ValueId value) { return ids_[value] != 0 ? ids_[value] : DeclareValue(value); }
  uint32_t DeclareValue(ir::ValueId value);

  // emit_types.cc: types and constants.
  uint32_t Type(ir::TypeId type) {
    const uint32_t known = types_[type].by_layout[0];
    return known != 0 ? known : Type(type, Layout::kPlain);
  }
  uint32_t Type(ir::TypeId type, Layout layout);
  uint32_t DeclareType(ir::TypeId type);
  uint32_t DeclareArray(ir::TypeId type, Layout layout);
  uint32_t DeclareStruct(std::span<const ir::Member> members, ir::NameId name, Layout layout);
  uint32_t DeclareImage(ir::TypeId type);
  uint32_t NewType(spv::Op op, Words operands);
  // Declares it once, however often it is asked for.
  uint32_t UniqueType(spv::Op op, std::span<const Word> operands);
  uint32_t UniqueType(spv::Op op, Words operands) { return UniqueType(op, {operands.begin(), operands.size()}); }
  uint32_t PointerType(ir::TypeId pointee, ir::Space space);
  uint32_t NewConstant(spv::Op op, ir::TypeId type, Words operands);
  uint32_t Constant(ir::TypeId scalar, uint32_t bits);
  uint32_t U32(Word value) { return Constant(ir::kU32, value.value); }
  uint32_t Zero(ir::TypeId type);
  uint32_t One(ir::TypeId type);
  uint32_t DeclareComposite(const ir::Inst& inst);

  // emit_interface.cc: variables, overrides and entry points.
  uint32_t DeclareGlobal(ir::ValueId value);
  void DecorateResource(uint32_t id, const ir::Inst& inst, const ir::Global& global);
  void DecorateIo(ir::ValueId value, ir::Stage stage);
  uint32_t PointSize();
  void DeclareSpecTree(ir::ValueId root);
  uint32_t DeclareOverride(const ir::Inst& inst);
  uint32_t DeclareSpecOp(const ir::Inst& inst);
  uint32_t SpecConvert(ir::ValueId value, ir::TypeId to);
  void EmitEntryPoints();
  void EmitEntryPoint(const ir::EntryPoint& entry, std::span<const ir::ValueId> globals);
  void EmitExecutionModes();
  void EmitWorkgroupSize(const ir::EntryPoint& entry, bool is_shared, bool is_first);

  // emit_control.cc: functions and control flow.
  uint32_t FunctionId(ir::FunctionId function);
  uint32_t ParamType(ir::ValueId param);
  void EmitFunction(ir::FunctionId id, bool is_vertex_entry);
  void EndFunction();
  void EmitBlock(ir::BlockId block);
  void EmitIf(const ir::Inst& inst);
  void EmitLoop(const ir::Inst& inst);
  void EmitSwitch(const ir::Inst& inst);
  uint32_t BeginSwitch(const ir::Inst& inst, uint32_t merge);
  void EmitArm(uint32_t label, ir::BlockId block, Target& next);
  void EmitJump(const ir::Inst& inst);
  void Label(uint32_t label);
  void Merge(const Target& merge);
  void Terminate(spv::Op op, Words operands);
  void Branch(Target& target);

  // emit_values.cc: all other instructions. Each gives the id of the result, or zero.
  void EmitInst(ir::ValueId value);
  uint32_t EmitSpecial(const ir::Inst& inst);
  uint32_t Result(spv::Op op, uint32_t type, Words operands);
  uint32_t Result(spv::Op op, ir::TypeId type, Words operands) { return Result(op, Type(type), operands); }
  uint32_t Arg(const ir::Inst& inst, uint32_t index) { return Id(module_.Arg(inst, index)); }
  ir::TypeId ArgType(const ir::Inst& inst, uint32_t index) const { return module_.TypeOf(module_.Arg(inst, index)); }
  uint32_t WithArgs(spv::Op op, const ir::Inst& inst, Words leading = {});
  uint32_t GlslSet();
  uint32_t Splat(ir::TypeId type, uint32_t scalar);
  uint32_t Convert(uint32_t id, ir::TypeId from, ir::TypeId to);
  uint32_t EmitIndex(const ir::Inst& inst);
  uint32_t EmitSwizzle(const ir::Inst& inst);
  uint32_t EmitSelect(const ir::Inst& inst);
  uint32_t EmitProduct(const ir::Inst& inst);
  uint32_t EmitSplit(const ir::Inst& inst);
  uint32_t EmitSubgroup(const ir::Inst& inst);

  // emit_memory.cc
  Pointer Address(ir::ValueId pointer);
  uint32_t EmitLoad(const ir::Inst& inst);
  void EmitStore(const ir::Inst& inst);
  uint32_t EmitArrayLength(const ir::Inst& inst);
  uint32_t EmitAtomic(const ir::Inst& inst);
  void EmitBarrier(ir::Op op, uint32_t imm);
  uint32_t EmitUniformLoad(const ir::Inst& inst);
  uint32_t ChangeLayout(uint32_t id, ir::TypeId type, Layout from, Layout to);
  void EmitCopyFunction(Copy copy);
  uint32_t CopyByParts(const Copy& copy, uint32_t source);
  uint32_t CopyByLoop(const Copy& copy, uint32_t source, uint32_t entry_label);

  // emit_textures.cc
  uint32_t EmitTexture(const ir::Inst& inst);
  uint32_t Handle(ir::ValueId value);
  uint32_t Coordinates(TextureOperands& operands);
  uint32_t EmitSample(const ir::Inst& inst, TextureOperands& operands);
  uint32_t EmitTexelAccess(const ir::Inst& inst, TextureOperands& operands);
  uint32_t EmitSizeQuery(const ir::Inst& inst, TextureOperands& operands);

  const ir::Module& module_;
  const Options& options_;
  Diagnostics& diagnostics_;

  Section entry_points_;  // With their execution modes.
  Section names_;
  Section decorations_;
  Section declarations_;
  Section functions_;  // Up to the last variable of the current function.
  Section body_;       // The rest of the current function.
  std::vector<spv::Capability> capabilities_;

  uint32_t next_id_ = 1;
  Table<ir::ValueId, uint32_t> ids_;
  Table<ir::TypeId, TypeIds> types_;
  Table<ir::FunctionId, uint32_t> function_ids_;
  std::array<uint32_t, 32> small_integers_{};  // The first 16 of i32 and of u32.
  NumberMap interned_;
  uint32_t interned_prefixes_ = 0;
  uint32_t glsl_set_ = 0;
  uint32_t point_size_ = 0;

  std::vector<ir::FunctionId> wanted_functions_;
  std::vector<Copy> wanted_copies_;
  std::vector<Word> scratch_;

  bool is_open_ = false;  // Whether the current block still needs its terminator.
  Target break_;
  Target continue_;
  uint32_t header_ = 0;  // Of the loop whose continuing block is being written, or zero outside all of them.
};

constexpr bool IsBuffer(ir::Space space) {
  return space == ir::Space::kUniform || space == ir::Space::kStorage || space == ir::Space::kImmediate;
}
spv::StorageClass StorageClassOf(ir::Space space);

}  // namespace tincture::spirv::writer

#endif  // TINCTURE_SPIRV_WRITER_EMITTER_H_
