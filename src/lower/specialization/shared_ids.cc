// Gives each specialization id to one override, as WGSL demands. glslang shares one between `local_size_x_id` and a
// `constant_id`, and the two keep their own defaults until the host sets it.
// Before: overrides may share an id.
// After:  one has it, and the others follow from that. Where their defaults differ, its own is 0, which stands for
//         "not set": one of them is a size, so the host cannot mean it. Failing that, they are all fixed.
#include <algorithm>
#include <vector>

#include "lower/specialization/overrides.h"
#include "lower/specialization/passes.h"

namespace tincture::lower {
namespace {

using ir::Op;
using ir::ValueId;

class IdSharers {
 public:
  IdSharers(ir::Module& module, Diagnostics& diagnostics)
      : module_(module), b_(module), diagnostics_(diagnostics), is_size_(module.overrides.size()) {
    for (ir::TypeId type{1}; type.index < module.types.size(); ++type.index) NoteSize(module.types[type].length);
    for (const ir::EntryPoint& entry_point : module.entry_points) {
      for (const ValueId size : entry_point.workgroup_size) NoteSize(size);
    }
  }

  void Merge(std::span<const ValueId> sharers) {
    const auto is_word = [&](ValueId each) { return ir::IsInteger32(module_.TypeOf(each)); };
    const auto is_fixed = [&](ValueId each) { return OverrideOf(module_, each).is_fixed; };
    const auto is_size = [&](ValueId each) { return is_size_[ir::OverrideId{module_[each].imm}]; };
    const auto has_first_default = [&](ValueId each) { return DefaultOf(each) == DefaultOf(sharers[0]); };
    const bool are_words = std::ranges::all_of(sharers, is_word) && std::ranges::none_of(sharers, is_fixed);
    if (are_words && std::ranges::all_of(sharers, has_first_default)) {
      for (const ValueId each : sharers.subspan(1)) Follow(each, sharers[0], b_.Convert(sharers[0], b_.TypeOf(each)));
    } else if (are_words && std::ranges::any_of(sharers, is_size)) {
      AddCarrier(sharers);
    } else {
      for (const ValueId each : sharers) {
        FixAtDefault(module_, OverrideOf(module_, each), "it shares its id with one that has another type or default",
                     diagnostics_);
      }
    }
  }

 private:
  void NoteSize(ValueId size) {
    if (module_[size].op == Op::Override) is_size_[ir::OverrideId{module_[size].imm}] = true;
  }
  uint32_t DefaultOf(ValueId each) const { return module_[OverrideOf(module_, each).initializer].imm; }

  void Follow(ValueId follower, ValueId carrier, ValueId initializer) {
    ir::Override& override = OverrideOf(module_, follower);
    override.spec_id.reset();
    override.initializer = initializer;
    override.set_by = carrier;
  }

  // It takes the type and the name that the author gave.
  void AddCarrier(std::span<const ValueId> sharers) {
    const auto named = std::ranges::find_if(sharers, [&](ValueId each) { return module_[each].name.index != 0; });
    const ir::Inst model = module_[named == sharers.end() ? sharers[0] : *named];
    b_.SetSource(model.source);
    const ValueId carrier = b_.AddOverride(model.type, model.name, b_.Zero(model.type));
    OverrideOf(module_, carrier).spec_id = OverrideOf(module_, sharers[0]).spec_id;
    for (const ValueId each : sharers) {
      const ValueId own_default = OverrideOf(module_, each).initializer;
      Follow(each, carrier,
             b_.Emit(Op::Select, {b_.Convert(carrier, b_.TypeOf(each)), own_default,
                                  b_.Emit(Op::Equal, {carrier, b_.Zero(model.type)})}));
      const std::string_view name = module_.Text(module_[each].name);
      module_[each].name = module_.AddName(name.empty() ? "size" : StrCat({name, "_or_default"}));
    }
  }

  ir::Module& module_;
  ir::Builder b_;
  Diagnostics& diagnostics_;
  Table<ir::OverrideId, bool> is_size_;
};

}  // namespace

void MergeSharedIds(ir::Module& module, Diagnostics& diagnostics) {
  absl::InlinedVector<uint64_t, 32> keys;
  for (const ir::Override& override : module.overrides) {
    if (override.spec_id && !override.is_id_disputed)
      keys.push_back(PairKey(*override.spec_id, module[override.value].imm));
  }
  std::ranges::sort(keys);
  const auto id_of = [](uint64_t key) { return key >> 32; };
  if (std::ranges::adjacent_find(keys, {}, id_of) == keys.end()) return;

  IdSharers merger(module, diagnostics);
  for (size_t i = 0; i < keys.size();) {
    ir::ValueList sharers;
    for (const uint64_t id = id_of(keys[i]); i < keys.size() && id_of(keys[i]) == id; ++i) {
      sharers.push_back(module.overrides[ir::OverrideId{static_cast<uint32_t>(keys[i])}].value);
    }
    if (sharers.size() > 1) merger.Merge(sharers);
  }
  // A carrier must precede its followers, and one with an id follows nothing.
  std::vector<ir::Override> ordered;
  for (const bool has_id : {true, false}) {
    for (const ir::Override& override : module.overrides) {
      if (override.spec_id.has_value() == has_id) ordered.push_back(override);
    }
  }
  SetOverrides(module, ordered);
}

}  // namespace tincture::lower
