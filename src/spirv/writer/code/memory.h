// Writes pointers, handles, loads and stores, and moves whole arrays and structs between layouts.
#ifndef TINCTURE_SPIRV_WRITER_CODE_MEMORY_H_
#define TINCTURE_SPIRV_WRITER_CODE_MEMORY_H_

#include <cstdint>
#include <vector>

#include "base/hash_map.h"
#include "spirv/writer/code/code.h"

namespace tincture::spirv::writer {

class Memory {
 public:
  struct Pointer {
    uint32_t id;
    ir::TypeId type;
    ir::Space space;
    Layout layout;
    bool is_divergent = false;  // It is into an array of resources, where invocations may pick different ones.
    bool is_physical = false;   // It is made from a buffer address.
  };

  explicit Memory(Code& code) : code_(code), module_(code.module) {}

  // A chain of steps becomes one access chain, where it is used.
  // `access_flags` are those of a Load or Store.
  Pointer Address(ir::ValueId pointer, uint32_t access_flags = 0);
  uint32_t EmitLoad(const ir::Inst& inst);
  void EmitStore(const ir::Inst& inst);
  uint32_t EmitArrayLength(const ir::Inst& inst);
  uint32_t EmitInterpolation(const ir::Inst& inst);
  // These load handles. `sampler` may be a combined image sampler, which is then the image too.
  uint32_t Image(ir::ValueId image);
  uint32_t SampledImage(ir::ValueId image, ir::ValueId sampler);
  // Call it after all other functions are written.
  void EmitCopyFunctions();

 private:
  // A function that changes a value's layout.
  struct Copy {
    uint32_t id;
    ir::TypeId type;
    Layout from;
    Layout to;
  };

  Pointer FromAddress(const ir::Inst& at, bool is_coherent);
  void PushMemoryOperands(const Pointer& pointer, uint32_t access_flags);
  bool IsDivergent(ir::ValueId pointer) const;
  ir::ValueId IndexedArray(ir::ValueId pointer) const;
  void RequireUniformIndexing(const ir::Inst& array);
  void RequireDivergentIndexing(const ir::Inst& array);
  // Decorates `id` if any of the handles that it comes from is divergent.
  uint32_t MarkDivergent(uint32_t id, ir::ValueId handle, ir::ValueId other = {});
  uint32_t LoadHandle(ir::ValueId handle);
  uint32_t ChangeLayout(uint32_t id, ir::TypeId type, Layout from, Layout to);
  void EmitCopyFunction(Copy copy);
  uint32_t CopyByParts(const Copy& copy, uint32_t source);
  uint32_t CopyByLoop(const Copy& copy, uint32_t source, uint32_t entry_label);

  Code& code_;
  const ir::Module& module_;
  NumberMap copy_ids_;
  std::vector<Copy> wanted_copies_;
};

}  // namespace tincture::spirv::writer

#endif  // TINCTURE_SPIRV_WRITER_CODE_MEMORY_H_
