// Gives types and values their ids. Types, constants and variables are declared when they are first asked for, so
// nothing dead is written. It never adds to Output::body, so it may be asked amid an instruction.
#ifndef TINCTURE_SPIRV_WRITER_DECLARATIONS_DECLARATIONS_H_
#define TINCTURE_SPIRV_WRITER_DECLARATIONS_DECLARATIONS_H_

#include <array>
#include <cstdint>
#include <span>

#include "base/diagnostics.h"
#include "base/hash_map.h"
#include "ir/module.h"
#include "ir/narrow_kinds.h"
#include "spirv/writer/output.h"

namespace tincture::spirv::writer {

// Vulkan wants offsets and strides on the arrays and structs of a buffer and forbids them elsewhere, so one IR type
// can be up to three SPIR-V types. Values are always plain.
enum class Layout : uint8_t {
  kPlain,
  kExplicit,
  kBlock,  // A whole buffer. What is not a struct is wrapped in one.
};

spv::StorageClass StorageClassOf(ir::Space space);
// The kinds that need no capability to compute with them, as the module only converts them as it loads and stores them.
ir::NarrowKinds KindsOnlyStored(const ir::Module& module, const ir::NarrowKindTable& kinds);

class Declarations {
 public:
  Declarations(const ir::Module& module, Output& out, Diagnostics& diagnostics)
      : module_(module),
        out_(out),
        diagnostics_(diagnostics),
        ids_(module.insts.size()),
        types_(module.types.size()),
        narrow_(module),
        only_stored_(KindsOnlyStored(module, narrow_)) {}

  // types.cc
  uint32_t Type(ir::TypeId type) {
    const uint32_t known = types_[type].by_layout[0];
    return known != 0 ? known : Type(type, Layout::kPlain);
  }
  uint32_t Type(ir::TypeId type, Layout layout);
  // Of a texture, without the sampler that it may come with.
  uint32_t ImageType(ir::TypeId type);
  uint32_t PointerType(ir::TypeId pointee, ir::Space space);
  // What an address converts to: a pointer to a block whose one member has this type.
  uint32_t AddressType(ir::TypeId pointee, bool is_coherent);
  // Declares it once, however often it is asked for.
  uint32_t UniqueType(spv::Op op, std::span<const Word> operands);
  uint32_t UniqueType(spv::Op op, Words operands) { return UniqueType(op, {operands.begin(), operands.size()}); }

  // constants.cc
  uint32_t Constant(ir::TypeId scalar, uint64_t bits);
  uint32_t U32(Word value) { return Constant(ir::kU32, value.value); }
  uint32_t Zero(ir::TypeId type);
  uint32_t One(ir::TypeId type);
  uint32_t NewConstant(spv::Op op, ir::TypeId type, Words operands);
  // An integer or bool Constant or Override as another such type, in a form that can be specialized.
  uint32_t SpecConvert(ir::ValueId value, ir::TypeId to);

  // variables.cc
  uint32_t Id(ir::ValueId value) { return ids_[value] != 0 ? ids_[value] : DeclareValue(value); }
  // Zero if it has none yet.
  uint32_t KnownId(ir::ValueId value) const { return ids_[value]; }
  // Names it too. An id of zero is for an instruction without a result.
  void SetId(ir::ValueId value, uint32_t id) {
    ids_[value] = id;
    const ir::Inst& inst = module_[value];
    if (!inst.name || id == 0) return;
    // The validator counts a name among the uses of a number that may only be converted and stored.
    if (inst.space != ir::Space::kValue || (narrow_[inst.type] & only_stored_) == 0)
      out_.Name(id, module_.Text(inst.name));
  }

 private:
  struct TypeIds {
    std::array<uint32_t, 3> by_layout{};
    std::array<uint32_t, static_cast<size_t>(ir::Space::kOutput) + 1> pointers{};
    uint32_t zero = 0;
    std::array<uint32_t, 2> addresses{};
  };

  uint32_t DeclareType(ir::TypeId type);
  uint32_t DeclareScalar(ir::TypeId type);
  uint32_t DeclareArray(ir::TypeId type, Layout layout);
  uint32_t NewArray(uint32_t element, const ir::Type& array);
  uint32_t DeclareStruct(std::span<const ir::Member> members, ir::NameId name, Layout layout);
  uint32_t NewType(spv::Op op, Words operands);

  uint32_t NewScalar(spv::Op op, ir::TypeId scalar, uint64_t bits);
  uint32_t DeclareComposite(ir::ValueId value);
  void DeclareSpecTree(ir::ValueId root);
  uint32_t DeclareOverride(const ir::Inst& inst);
  uint32_t DeclareSpecOp(const ir::Inst& inst);

  uint32_t DeclareValue(ir::ValueId value);
  uint32_t DeclareGlobal(ir::ValueId value);
  void RequireStorage(ir::TypeId type, ir::Space space);
  void DecorateResource(uint32_t id, const ir::Inst& inst, const ir::Global& global);

  const ir::Module& module_;
  Output& out_;
  Diagnostics& diagnostics_;
  Table<ir::ValueId, uint32_t> ids_;
  Table<ir::TypeId, TypeIds> types_;
  std::array<uint32_t, 32> small_integers_{};  // The first 16 of i32 and of u32.
  NumberMap constants_;
  NumberMap unique_types_;  // A trie over the words of a type.
  uint32_t prefix_count_ = 0;
  ir::NarrowKindTable narrow_;
  ir::NarrowKinds only_stored_;
};

}  // namespace tincture::spirv::writer

#endif  // TINCTURE_SPIRV_WRITER_DECLARATIONS_DECLARATIONS_H_
