// Passes 64-bit numbers between stages, and from vertex buffers, as the words that they are made of.
// Before: a variable at a location may hold 64-bit numbers. With three or four it takes two locations.
// After:  each of its locations has a flat vector of u32 with the same bytes. A colour of 64 bits is refused.
#include <algorithm>
#include <array>
#include <vector>

#include "ir/entry_edits.h"
#include "lower/interface/passes.h"
#include "lower/interface/variables.h"

namespace tincture::lower {
namespace {

using ir::ValueId;

bool IsWideVariable(const ir::Module& module, ValueId variable) {
  return module[variable].space >= ir::Space::kInput && ir::BitWidth(module.TypeOf(variable)) == 64;
}

// Calls `visit(words, first lane, count of lanes)` for each location of a wide variable, and lists the words.
template <class Visit>
void SplitWideVariable(ir::Builder& b, ValueId wide, PoolVector<ValueId>& listed, Visit visit) {
  ir::Module& module = b.module();
  const ir::Inst old = module[wide];
  ir::Io io = module.GlobalOf(wide).io;
  auto position = listed.erase(std::ranges::find(listed, wide));
  for (uint32_t first = 0; first < ir::Lanes(old.type); first += 2, ++io.location) {
    const uint32_t count = std::min(ir::Lanes(old.type) - first, 2U);
    const ValueId words = b.AddGlobal(old.space, ir::VectorOf(ir::kU32, 2 * count), old.name);
    module.GlobalOf(words).io = io;
    position = listed.insert(position, words) + 1;
    visit(words, first, count);
  }
}

struct WidePiece {
  ValueId twin;
  ValueId words;
  uint32_t first;
  uint32_t count;
};

std::vector<WidePiece> SplitWideVariables(ir::Builder& b, PoolVector<ValueId>& listed, const PrivateTwins& twins) {
  std::vector<WidePiece> pieces;
  for (const ValueId variable : ir::CopyOf(listed)) {
    if (!twins.Of(variable)) continue;
    b.SetSource(b.module()[variable].source);
    SplitWideVariable(b, variable, listed, [&](ValueId words, uint32_t first, uint32_t count) {
      pieces.push_back({twins.Of(variable), words, first, count});
    });
  }
  return pieces;
}

// The twin itself if it is a scalar.
ValueId LaneOfTwin(ir::Builder& b, const WidePiece& piece, uint32_t lane) {
  return ir::IsScalar(b.TypeOf(piece.twin)) ? piece.twin : b.Part(piece.twin, piece.first + lane);
}

void CopyWordsIn(ir::Builder& b, const WidePiece& piece) {
  const ValueId words = b.Load(piece.words);
  for (uint32_t lane = 0; lane < piece.count; ++lane) {
    const ValueId number = b.Bitcast(b.Slice(words, 2 * lane, 2), ir::ScalarOf(b.TypeOf(piece.twin)));
    b.Store(LaneOfTwin(b, piece, lane), number);
  }
}

void CopyWordsOut(ir::Builder& b, const WidePiece& piece) {
  std::array<ValueId, 2> pairs;
  for (uint32_t lane = 0; lane < piece.count; ++lane) {
    pairs[lane] = b.Bitcast(b.Load(LaneOfTwin(b, piece, lane)), ir::VectorOf(ir::kU32, 2));
  }
  b.Store(piece.words, b.Construct(b.TypeOf(piece.words), {pairs.data(), piece.count}));
}

}  // namespace

void SplitWideLocations(ir::Module& module, Diagnostics& diagnostics) {
  if (!module.MayHave(ir::kHasInteger64, ir::kHasF64)) return;
  ir::ValueList wide;
  for (const ir::Global& global : module.globals) {
    if (IsWideVariable(module, global.value)) wide.push_back(global.value);
  }
  if (wide.empty()) return;
  ir::Builder b(module);
  const PrivateTwins twins(b, wide);
  for (ir::EntryPoint& entry_point : module.entry_points) {
    const std::vector<WidePiece> inputs = SplitWideVariables(b, entry_point.inputs, twins);
    const std::vector<WidePiece> outputs = SplitWideVariables(b, entry_point.outputs, twins);
    if (entry_point.stage == ir::Stage::kFragment && !outputs.empty()) {
      diagnostics.Unsupported(module[outputs[0].words].source, {"WebGPU has no colour targets of 64-bit numbers"});
    }
    ir::AtEntry(b, entry_point, [&] {
      for (const WidePiece& piece : inputs) CopyWordsIn(b, piece);
    });
    ir::AtExits(b, entry_point, [&] {
      for (const WidePiece& piece : outputs) CopyWordsOut(b, piece);
    });
  }
}

}  // namespace tincture::lower
