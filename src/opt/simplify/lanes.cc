// Implements opt/simplify/lanes.h.
#include "opt/simplify/lanes.h"

#include <algorithm>

#include "ir/analysis/effects.h"

namespace tincture::opt {
namespace {

bool IsSamePointer(const Module& module, ValueId left, ValueId right) {
  for (; left != right; left = module.Arg(left, 0), right = module.Arg(right, 0)) {
    const Inst& x = module[left];
    const Inst& y = module[right];
    if (!IsStep(x.op) || x.op != y.op) return false;
    const uint32_t part = ConstantPart(module, x);
    if (part != ConstantPart(module, y) || (part == ir::kUnknownPart && module.Arg(x, 1) != module.Arg(y, 1)))
      return false;
  }
  return true;
}

}  // namespace

void LaneMerger::BeforeStore(ValueId store) {
  const Module& module = b_.module();
  const Inst& pointer = module[module[store].first()];
  const bool is_own = pointer.space <= Space::kPrivate || pointer.space == Space::kOutput;
  if (pointer.op != Op::Member || !is_own || module[store].imm != 0) return Flush();
  const ValueId vector = pointer.first();
  const uint32_t lane = pointer.imm;
  if (!IsVector(module.TypeOf(vector))) return Flush();
  if (!vector_ || stores_[lane] || !IsSamePointer(module, vector, vector_)) {
    Flush();
    vector_ = vector;
    root_ = module.Root(vector);
  }
  stores_[lane] = store;
}

// If it sets every lane, or takes two lanes from one vector.
bool LaneMerger::IsWorthMerging() const {
  const Module& module = b_.module();
  bool is_complete = true;
  ValueId source;
  for (uint32_t lane = 0; lane < Lanes(module.TypeOf(vector_)); ++lane) {
    if (!stores_[lane]) {
      is_complete = false;
    } else if (const Inst& stored = module[module.Arg(stores_[lane], 1)]; stored.op == Op::Member) {
      if (source == module.Arg(stored, 0) && IsVector(module.TypeOf(source))) return true;
      source = module.Arg(stored, 0);
    }
  }
  return is_complete;
}

void LaneMerger::UnlistStores() {
  ir::ValueList between;
  for (auto left = std::ranges::count_if(stores_, [](ValueId store) { return store.index != 0; }); left != 0;) {
    const ValueId last = b_.Pending().back();
    b_.DropLast();
    if (std::ranges::count(stores_, last) != 0) {
      --left;
    } else {
      between.push_back(last);
    }
  }
  for (size_t i = between.size(); i-- > 0;) b_.Keep(between[i]);
}

void LaneMerger::EndRun() {
  const Module& module = b_.module();
  if (IsWorthMerging()) {
    UnlistStores();
    const TypeId type = module.TypeOf(vector_);
    std::array<ValueId, 4> lanes;
    ValueId old;
    for (uint32_t lane = 0; lane < Lanes(type); ++lane) {
      if (stores_[lane]) {
        lanes[lane] = module.Arg(stores_[lane], 1);
        continue;
      }
      if (!old) old = b_.Load(vector_);
      lanes[lane] = b_.Part(old, lane);
    }
    b_.Store(vector_, b_.Construct(type, {lanes.data(), Lanes(type)}));
  }
  vector_ = root_ = {};
  stores_ = {};
}

}  // namespace tincture::opt
