// Carries each use of a pointer or handle back to the variables that it may come from. An id passes a bit on only
// when it first gets it, so the work is linear.
#include "spirv/reader/memory/variable_uses.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace tincture::spirv {
namespace {

class UsageAnalysis {
 public:
  UsageAnalysis(const Binary& binary, IdTable<uint16_t>& usage) : binary_(binary), usage_(usage) {}

  void Run() {
    for (const uint32_t offset : binary_.uses) Use(binary_.At(offset));
  }

 private:
  void Use(Instruction inst) {
    switch (inst.op()) {
      case SpvOpStore:
      case SpvOpCopyMemory:
      case SpvOpImageWrite: return Mark(inst[1], kWritten);
      case SpvOpExtInst: return Mark(inst[6], kWritten);
      case SpvOpAtomicStore: return Mark(inst[1], kWritten | kAtomic);
      case SpvOpImageRead:
      case SpvOpImageSparseRead: return Mark(inst[3], kImageRead);
      case SpvOpImageSampleImplicitLod:
      case SpvOpImageSampleProjImplicitLod:
      case SpvOpImageSparseSampleImplicitLod:
      case SpvOpImageSampleExplicitLod:
      case SpvOpImageSampleProjExplicitLod:
      case SpvOpImageSparseSampleExplicitLod:
      case SpvOpImageGather:
      case SpvOpImageSparseGather: return Mark(inst[3], kSampled);
      case SpvOpImageSampleDrefImplicitLod:
      case SpvOpImageSampleDrefExplicitLod:
      case SpvOpImageSampleProjDrefImplicitLod:
      case SpvOpImageSampleProjDrefExplicitLod:
      case SpvOpImageSparseSampleDrefImplicitLod:
      case SpvOpImageSparseSampleDrefExplicitLod:
      case SpvOpImageDrefGather:
      case SpvOpImageSparseDrefGather: return Mark(inst[3], kCompared);
      default:
        if (Describe(inst.op()).group == Group::Atomic) Mark(inst[3], kWritten | kAtomic);
    }
  }

  void Mark(uint32_t id, uint16_t bits) {
    while (true) {
      const Def& def = binary_[id];
      uint16_t& usage = usage_[id];
      id = 0;
      if (def.offset != 0 && def.type != 0 && (usage & bits) != bits) {
        usage |= bits;
        id = Sources(def);
      }
      if (id != 0) continue;
      if (work_.empty()) return;
      id = work_.back();
      work_.pop_back();
    }
  }

  // Returns one id that the value comes from, and queues the others.
  uint32_t Sources(const Def& def) {
    const Instruction inst = binary_.At(def.offset);
    switch (def.op) {
      case SpvOpAccessChain:
      case SpvOpInBoundsAccessChain:
      case SpvOpPtrAccessChain:
      case SpvOpLoad:
      case SpvOpCopyObject:
      case SpvOpCompositeExtract:
      case SpvOpImage:
      case SpvOpImageTexelPointer: return inst[3];
      case SpvOpSampledImage: work_.push_back(inst[4]); return inst[3];
      case SpvOpSelect: work_.push_back(inst[5]); return inst[4];
      case SpvOpPhi:
        for (uint32_t i = 3; i < inst.size(); i += 2) work_.push_back(inst[i]);
        return 0;
      case SpvOpFunctionParameter: QueueArguments(def.ordinal); return 0;
      default: return 0;
    }
  }

  void QueueArguments(uint32_t param) {
    const auto owner = std::ranges::upper_bound(binary_.functions, param, {}, &FunctionDef::first_param) - 1;
    ForEachCallOf(*owner, [&](const CallSite& call) {
      work_.push_back(binary_.At(call.offset)[4 + param - owner->first_param]);
    });
  }

  template <class Visit>
  void ForEachCallOf(const FunctionDef& function, Visit visit) {
    if (first_call_.empty()) {
      first_call_.resize(binary_.functions.size());
      next_call_.resize(binary_.calls.size() + 1);
      for (uint32_t i = 0; i < binary_.calls.size(); ++i) {
        const Instruction call = binary_.At(binary_.calls[i].offset);
        const Def& callee = binary_[call[3]];
        if (callee.op != SpvOpFunction || call.size() != 4 + binary_.functions[callee.ordinal].param_count) continue;
        next_call_[i + 1] = std::exchange(first_call_[callee.ordinal], i + 1);
      }
    }
    for (uint32_t at = first_call_[binary_[function.id].ordinal]; at != 0; at = next_call_[at]) {
      visit(binary_.calls[at - 1]);
    }
  }

  const Binary& binary_;
  IdTable<uint16_t>& usage_;
  std::vector<uint32_t> work_;
  std::vector<uint32_t> first_call_;  // By function; with `next_call_`, lists of call numbers from 1.
  std::vector<uint32_t> next_call_;
};

}  // namespace

VariableUses::VariableUses(const Binary& binary) : usage_(binary) { UsageAnalysis(binary, usage_).Run(); }

}  // namespace tincture::spirv
