// Mutates a SPIR-V module by instruction. Byte mutations seldom get past the decoder; these keep the
// chain of lengths, give new results new ids, and mostly replace an id with one of the same kind or type.
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#define SPV_ENABLE_UTILITY_CODE
#include <spirv/unified1/spirv.hpp>

#include "input/words.h"
#include "mutate.h"

namespace tincture::fuzz {
namespace {

constexpr size_t kBoundWord = 3;
constexpr uint32_t kLastCoreOpcode = spv::OpPtrDiff;
constexpr std::array<uint32_t, 24> kEdgeValues = {
    0,          1,          2,          3,          4,          7,          8,          12,
    16,         31,         32,         64,         128,        255,        65535,      65536,
    0x3F800000, 0xBF800000, 0x7F7FFFFF, 0x7F800000, 0x7FC00000, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF};
constexpr std::array<uint32_t, 5> kStorageClasses = {spv::StorageClassStorageBuffer, spv::StorageClassUniform,
                                                     spv::StorageClassPushConstant, spv::StorageClassWorkgroup,
                                                     spv::StorageClassPrivate};
constexpr std::array<uint32_t, 3> kModels = {spv::ExecutionModelVertex, spv::ExecutionModelFragment,
                                             spv::ExecutionModelGLCompute};
constexpr auto kModes = std::to_array<uint32_t>({
#define MODE(enumerator, name, number) number,
#include "ir/modes.def"
#undef MODE
});

struct Instruction {
  uint32_t opcode = 0;
  std::vector<uint32_t> operands;
  size_t first_input = 0;  // After the type and the result.

  bool has_result() const { return first_input != 0; }
  uint32_t result() const { return has_result() ? operands[first_input - 1] : 0; }
  uint32_t type() const { return first_input == 2 ? operands[0] : 0; }
  std::span<uint32_t> inputs() { return std::span(operands).subspan(first_input); }

  void FindResult() {
    bool result = false;
    bool type = false;
    spv::HasResultAndType(static_cast<spv::Op>(opcode), &result, &type);
    first_input = std::min(operands.size(), (result ? size_t{1} : 0) + (type ? 1 : 0));
  }
};

class Mutator {
 public:
  Mutator(const Words& words, Random& random) : random_(random) {
    if (words.size() <= header_.size()) return;
    std::copy_n(words.begin(), header_.size(), header_.begin());
    for (std::span rest = std::span(words).subspan(header_.size()); !rest.empty();) {
      const size_t length = rest[0] >> 16;
      if (length == 0 || length > rest.size()) break;
      code_.push_back({rest[0] & 0xFFFF, {rest.data() + 1, rest.data() + length}});
      code_.back().FindResult();
      rest = rest.subspan(length);
    }
  }

  bool usable() const { return header_[0] == input::kMagic && code_.size() > 1; }

  void Mutate() {
    const size_t at = Below(code_.size());
    switch (Below(16)) {
      case 0: ChangeDeclaration(); break;
      case 1: Remove(at); break;
      case 2: Move(at); break;
      case 3:
      case 4: Insert(code_[at], at + 1); break;
      case 5:
      case 6: ChangeOpcode(code_[at]); break;
      case 7: Below(2) == 0 ? Resize(code_[at]) : AddImageOperand(at); break;
      case 8: Decorate(at); break;
      case 9:
      case 10: ChangeLiteral(code_[at]); break;
      case 11: ChangeByte(code_[at]); break;
      default: ChangeId(at);
    }
  }

  // Takes one of the other's instructions, with ids of the same kinds here, and puts it at a like place.
  void Graft(Mutator& other) {
    const size_t from = Below(other.code_.size());
    const size_t at = from * code_.size() / other.code_.size();
    Instruction copy = other.code_[from];
    for (uint32_t& operand : copy.operands) {
      if (const Instruction* model = other.Definition(operand)) {
        operand = PickId(at, operand, [&](const Instruction& each) { return each.opcode == model->opcode; });
      }
    }
    Insert(std::move(copy), at);
  }

  Words Write() const {
    Words words(header_.begin(), header_.end());
    for (const Instruction& inst : code_) {
      words.push_back((static_cast<uint32_t>(inst.operands.size() + 1) << 16) | inst.opcode);
      words.insert(words.end(), inst.operands.begin(), inst.operands.end());
    }
    return words;
  }

 private:
  size_t Below(size_t bound) { return random_.Below(bound); }

  const Instruction* Definition(uint32_t id) const {
    const auto found = std::ranges::find(code_, id, &Instruction::result);
    return id == 0 || found == code_.end() ? nullptr : &*found;
  }

  // The result of an instruction before `end` that suits, more often a near one.
  template <class Suits>
  uint32_t PickId(size_t end, uint32_t otherwise, const Suits& suits) {
    for (size_t i = end; i-- > 0;) {
      if (!code_[i].has_result() || !suits(code_[i])) continue;
      otherwise = code_[i].result();
      if (Below(4) == 0) break;
    }
    return otherwise;
  }

  uint32_t PickLike(const Instruction& model, size_t end) {
    const size_t likeness = Below(8);
    if (model.opcode == spv::OpLabel || model.opcode == spv::OpFunction) end = std::min(code_.size(), end + Below(64));
    return PickId(end, model.result(), [&](const Instruction& each) {
      if (&each == &model) return false;
      if (likeness == 0) return true;
      return model.type() != 0 && likeness > 1 ? each.type() == model.type() : each.opcode == model.opcode;
    });
  }

  void ChangeId(size_t at) {
    Instruction& inst = code_[at];
    if (inst.operands.empty()) return;
    uint32_t& operand = inst.operands[Below(inst.operands.size())];
    if (const Instruction* model = Definition(operand); model != nullptr && model != &inst)
      operand = PickLike(*model, at);
  }

  void ChangeLiteral(Instruction& inst) {
    const std::span<uint32_t> inputs = inst.inputs();
    if (inputs.empty()) return;
    uint32_t& word = Below(2) == 0 ? inputs.back() : inputs[Below(inputs.size())];
    switch (Below(4)) {
      case 0: word = static_cast<uint32_t>(Below(82)); break;  // As many as GLSL.std.450 has instructions.
      case 1: word ^= 1U << Below(8); break;
      default: word = kEdgeValues[Below(kEdgeValues.size())];
    }
  }

  void ChangeByte(Instruction& inst) {
    const std::span<uint32_t> inputs = inst.inputs();
    if (inputs.empty()) return;
    const uint32_t bits = random_.Below(256);
    const uint32_t shift = 8 * random_.Below(4);
    random_.Among(inputs) ^= bits << shift;
  }

  void ChangeDeclaration() {
    const auto entry = std::ranges::find(code_, spv::OpEntryPoint, &Instruction::opcode);
    const uint32_t choice = random_.Below(entry == code_.end() || entry->operands.size() < 2 ? 2 : 4);
    if (choice == 0) return ChangeWidth();
    if (choice == 1) return ChangeStorageClass();
    if (choice == 2) {
      entry->operands[0] = random_.Among(kModels);
    } else {
      code_.insert(entry + 1, {spv::OpExecutionMode, {entry->operands[1], random_.Among(kModes), 16U << Below(3)}});
    }
  }

  // To the next lookup or load.
  void AddImageOperand(size_t at) {
    const auto reads_image = [&] {
      return code_[at].opcode >= spv::OpImageSampleImplicitLod && code_[at].opcode <= spv::OpImageRead;
    };
    while (at < code_.size() && !reads_image()) ++at;
    if (at == code_.size()) return;
    std::vector<uint32_t>& operands = code_[at].operands;
    const size_t mask = 4 + Below(2);  // A reference or a component may come first.
    operands.resize(std::max(operands.size(), mask + 1));
    operands[mask] |= 1U << Below(8);
    const uint32_t opcode = Below(2) == 0 ? spv::OpConstant : spv::OpConstantComposite;
    operands.push_back(PickId(at, 0, [&](const Instruction& each) { return each.opcode == opcode; }));
  }

  // Of a scalar type, with its constants. So a shader of 32-bit numbers comes to meet the passes for the others.
  void ChangeWidth() {
    const Instruction* const found = Definition(PickId(code_.size(), 0, [](const Instruction& each) {
      return (each.opcode == spv::OpTypeInt || each.opcode == spv::OpTypeFloat) && each.operands.size() > 1;
    }));
    if (found == nullptr) return;
    const uint32_t type = found->result();
    const uint32_t width = 8U << Below(4);
    for (Instruction& each : code_) {
      if (&each == found && each.operands.size() > 1) each.operands[1] = width;
      if (each.type() == type && (each.opcode == spv::OpConstant || each.opcode == spv::OpSpecConstant)) {
        each.operands.resize(width == 64 ? 4 : 3);
        if (width < 32) each.operands[2] &= (1U << (width - 1)) - 1;
      }
    }
  }

  // Of all the pointers and variables that have one class.
  void ChangeStorageClass() {
    const uint32_t from = random_.Among(kStorageClasses);
    const uint32_t to = random_.Among(kStorageClasses);
    for (Instruction& each : code_) {
      const bool has_class = each.opcode == spv::OpTypePointer || each.opcode == spv::OpVariable;
      if (has_class && !each.inputs().empty() && each.inputs()[0] == from) each.inputs()[0] = to;
    }
  }

  // Neighbouring opcodes tend to take the same operands.
  void ChangeOpcode(Instruction& inst) {
    inst.opcode =
        static_cast<uint32_t>(Below(4) == 0 ? Below(kLastCoreOpcode + 1) : inst.opcode + Below(17) - 8) & 0xFFFF;
    inst.FindResult();
  }

  void Resize(Instruction& inst) {
    if (inst.inputs().empty() || Below(2) == 0) {
      inst.operands.push_back(Below(2) == 0 ? code_[Below(code_.size())].result() : 1U << Below(8));
    } else {
      inst.operands.pop_back();
    }
  }

  void Decorate(size_t at) {
    const auto first_type = std::ranges::find_if(code_, [](const Instruction& each) {
      return each.opcode >= spv::OpTypeVoid && each.opcode <= spv::OpTypeFunction;
    });
    Instruction decoration{spv::OpDecorate, {code_[at].result()}};
    if (code_[at].opcode == spv::OpTypeStruct)
      decoration = {spv::OpMemberDecorate, {code_[at].result(), static_cast<uint32_t>(Below(3))}};
    decoration.operands.push_back(static_cast<uint32_t>(Below(spv::DecorationAlignment)));
    decoration.operands.push_back(static_cast<uint32_t>(Below(44)));
    code_.insert(first_type, std::move(decoration));
  }

  // What used its result uses something like it.
  void Remove(size_t at) {
    if (code_[at].type() != 0) Redirect(at + 1, code_[at].result(), PickLike(code_[at], at));
    if (code_.size() > 2) code_.erase(code_.begin() + static_cast<ptrdiff_t>(at));
  }

  void Move(size_t at) {
    std::swap(code_[at], code_[std::min(code_.size() - 1, at + 1 + Below(Below(2) == 0 ? 1 : 16))]);
  }

  // Its result is new, and takes over the later uses of an earlier one of its type.
  void Insert(Instruction inst, size_t at) {
    if (inst.has_result()) {
      const uint32_t id = header_[kBoundWord]++;
      const auto is_alike = [&](const Instruction& each) { return inst.type() != 0 && each.type() == inst.type(); };
      Redirect(at, PickId(at, 0, is_alike), id);
      inst.operands[inst.first_input - 1] = id;
    }
    code_.insert(code_.begin() + static_cast<ptrdiff_t>(at), std::move(inst));
    if (Below(2) == 0) ChangeId(at);
    if (Below(4) == 0) ChangeOpcode(code_[at]);
  }

  void Redirect(size_t first, uint32_t from, uint32_t to) {
    for (size_t i = first; i < code_.size() && from != 0; ++i) std::ranges::replace(code_[i].inputs(), from, to);
  }

  Random& random_;
  std::array<uint32_t, input::kHeaderWords> header_{};
  std::vector<Instruction> code_;
};

}  // namespace

bool MutateModule(Words& words, Random& random) {
  Mutator mutator(words, random);
  if (!mutator.usable()) return false;
  mutator.Mutate();
  words = mutator.Write();
  return true;
}

void GraftInstruction(Words& words, const Words& other, Random& random) {
  Mutator mutator(words, random);
  Mutator donor(other, random);
  if (!mutator.usable() || !donor.usable()) return;
  mutator.Graft(donor);
  words = mutator.Write();
}

}  // namespace tincture::fuzz
