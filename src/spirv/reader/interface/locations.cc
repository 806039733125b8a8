// Spreads Input and Output variables over locations, and gathers the components of each location into one global.
#include <algorithm>
#include <string>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "spirv/reader/constants/constants.h"
#include "spirv/reader/interface/io.h"
#include "spirv/reader/memory/cursor.h"
#include "spirv/reader/memory/memory.h"
#include "spirv/reader/memory/variables.h"

namespace tincture::spirv {
namespace {

constexpr uint32_t kMaxLocations = 256;

// What decorations have said so far about a variable or a part of one.
struct Qualifiers {
  std::optional<uint32_t> location;
  uint32_t component = 0;
  uint32_t index = 0;
  ir::Io io;
};

// A scalar or vector at a location.
struct Leaf {
  ShapeId shape;
  ir::NameId name;
  bool is_output = false;
  uint32_t component = 0;
  uint32_t index = 0;
  ir::Io io;

  uint64_t slot() const { return (PairKey(is_output ? 1 : 0, io.location) << 1) | index; }
};

class IoDeclarer {
 public:
  IoDeclarer(Reader& reader, ir::EntryPoint& entry_point) : r(reader), entry_(entry_point) {}

  void Run(std::span<const uint32_t> interface) {
    entry_.inputs.reserve(interface.size());
    entry_.outputs.reserve(interface.size());
    for (const uint32_t id : interface) {
      const Def& def = r.binary[id];
      const uint32_t storage = r.binary.At(def.offset)[3];
      if (def.op != SpvOpVariable || (storage != SpvStorageClassInput && storage != SpvStorageClassOutput)) continue;
      variable_ = id;
      is_output_ = storage == SpvStorageClassOutput;
      r.b.SetSource(def.offset);
      if (r.memory.variables.Known(id)) {
        ListAgain(r.memory.variables.RootOf(id).shape);
        continue;
      }
      r.memory.variables.SetRoot(id, {{}, r.errors.OnBehalfOf(id, [&] { return Variable(id); })});
    }
    DeclareLeaves();
  }

 private:
  bool IsVarying() const { return (entry_.stage == ir::Stage::kVertex) == is_output_; }

  template <class Lookup>
  static void Qualify(Qualifiers& qualifiers, Lookup decoration) {
    if (const std::optional<uint32_t> location = decoration(SpvDecorationLocation)) qualifiers.location = location;
    qualifiers.component = decoration(SpvDecorationComponent).value_or(0);
    qualifiers.index = std::min(decoration(SpvDecorationIndex).value_or(qualifiers.index), 1U);
    if (decoration(SpvDecorationNoPerspective)) qualifiers.io.interpolation = ir::Interpolation::kLinear;
    if (decoration(SpvDecorationFlat)) qualifiers.io.interpolation = ir::Interpolation::kFlat;
    if (decoration(SpvDecorationCentroid)) qualifiers.io.sampling = ir::Sampling::kCentroid;
    if (decoration(SpvDecorationSample)) qualifiers.io.sampling = ir::Sampling::kSample;
  }

  ShapeId Variable(uint32_t id) {
    const uint32_t type = r.binary.Pointee(r.binary.TypeOf(id));
    const auto decoration = [&](uint32_t which) { return r.binary.Decoration(id, which); };
    if (const std::optional<uint32_t> builtin = decoration(SpvDecorationBuiltIn)) {
      return Builtin(*builtin, type, r.binary.Name(id), decoration(SpvDecorationInvariant).has_value());
    }
    if (decoration(SpvDecorationPerVertexKHR)) return Builtin(kPerVertexInput, type, r.binary.Name(id), false);
    Qualifiers qualifiers;
    Qualify(qualifiers, decoration);
    return Spread(type, r.binary.Name(id), qualifiers);
  }

  ShapeId Builtin(uint32_t builtin, uint32_t type, std::string_view name, bool invariant) {
    Shape shape;
    shape.kind = ShapeKind::kBuiltin;
    shape.is_output = is_output_;
    shape.invariant = invariant;
    shape.spirv_type = type;
    shape.number = builtin;
    shape.name = name;
    return r.shapes.Add(shape);
  }

  // Advances `qualifiers.location` past the type.
  ShapeId Spread(uint32_t type, std::string_view name, Qualifiers& qualifiers) {
    const Instruction inst = r.binary.Inst(type);
    if (++parts_ > 4 * kMaxLocations) r.errors.Unsupported({"room for more than ", kMaxLocations, " locations"});
    if (r.diagnostics.failed()) return {};
    if (inst.op() == SpvOpTypeStruct) return Members(inst, qualifiers);
    if (inst.op() != SpvOpTypeArray && inst.op() != SpvOpTypeMatrix) return AddLeaf(type, name, qualifiers);
    const uint32_t count = inst.op() == SpvOpTypeArray ? ArrayLength(r, type) : inst[3];
    std::vector<ShapePart> parts;
    for (uint32_t i = 0; i < count && !r.diagnostics.failed(); ++i) {
      parts.push_back({Spread(inst[2], name.empty() ? "" : StrCat({name, "_", i}), qualifiers), 0});
    }
    return Scattered(type, parts);
  }

  ShapeId Members(Instruction inst, Qualifiers& outer) {
    std::vector<ShapePart> parts;
    parts.reserve(inst.size());
    for (const uint32_t type : inst.From(2)) {
      const auto index = static_cast<uint32_t>(parts.size());
      const auto decoration = [&](uint32_t which) { return r.binary.MemberDecoration(inst[1], index, which); };
      const std::string_view name = r.binary.MemberName(inst[1], index);
      if (const std::optional<uint32_t> builtin = decoration(SpvDecorationBuiltIn)) {
        const bool invariant =
            decoration(SpvDecorationInvariant) || r.binary.Decoration(variable_, SpvDecorationInvariant);
        parts.push_back({Builtin(*builtin, type, name, invariant), 0});
        continue;
      }
      Qualifiers qualifiers = outer;
      Qualify(qualifiers, decoration);
      parts.push_back({Spread(type, name, qualifiers), 0});
      outer.location = qualifiers.location;
    }
    return Scattered(inst[1], parts);
  }

  ShapeId Scattered(uint32_t type, const std::vector<ShapePart>& parts) {
    Shape shape;
    shape.kind = ShapeKind::kScattered;
    shape.spirv_type = type;
    shape.number = static_cast<uint32_t>(parts.size());
    shape.first_part = static_cast<uint32_t>(r.shape_parts.size());
    r.shape_parts.insert(r.shape_parts.end(), parts.begin(), parts.end());
    return r.shapes.Add(shape);
  }

  ShapeId AddLeaf(uint32_t type, std::string_view name, Qualifiers& qualifiers) {
    const Numeric numeric = r.binary.NumericType(type);
    if (entry_.stage == ir::Stage::kCompute) {
      r.errors.Invalid({r.binary.Quote(variable_), " is at a location, but a compute shader has no location ",
                        is_output_ ? "outputs" : "inputs"});
    } else if (!qualifiers.location) {
      r.errors.Invalid({r.binary.Quote(variable_), " has neither a location nor a built-in"});
    } else if (numeric.bits == 64 && !is_output_) {
      *qualifiers.location += numeric.lanes > 2 ? 2 : 1;
      return Builtin(kWideInput, type, r.binary.Name(variable_), false);
    } else if (numeric.bits == 64) {
      r.errors.Unsupported({"64-bit shader outputs"});
    } else if (numeric.bits == 0 || qualifiers.component > 4U - numeric.lanes) {
      r.errors.Invalid({r.binary.Quote(variable_), " is not made of numbers that fit their location"});
    }
    if (r.diagnostics.failed()) return {};
    Shape shape;
    shape.kind = ShapeKind::kVariable;
    shape.value = r.types.Of(type);
    Leaf leaf = {r.shapes.Add(shape), r.module.AddName(name), is_output_, qualifiers.component, qualifiers.index, {}};
    if (IsVarying()) leaf.io = qualifiers.io;
    if (IsVarying() && numeric.kind == Numeric::kInt) leaf.io.interpolation = ir::Interpolation::kFlat;
    leaf.io.location = qualifiers.location.value_or(0);
    qualifiers.location = leaf.io.location + 1;
    leaves_.push_back(leaf);
    return leaf.shape;
  }

  void DeclareLeaves() {
    const auto order = [](const Leaf& leaf) {
      return std::pair(leaf.slot(), PairKey(leaf.component, leaf.shape.index));
    };
    std::ranges::sort(leaves_, {}, order);
    const bool dual_source = std::ranges::any_of(leaves_, [](const Leaf& leaf) { return leaf.index != 0; });
    for (size_t first = 0, end = 0; first < leaves_.size(); first = end) {
      while (end < leaves_.size() && leaves_[end].slot() == leaves_[first].slot()) ++end;
      if (dual_source && leaves_[first].is_output) leaves_[first].io.blend_source = leaves_[first].index;
      DeclareLocation({&leaves_[first], end - first});
    }
  }

  void DeclareLocation(std::span<const Leaf> leaves) {
    const Leaf& first = leaves.front();
    is_output_ = first.is_output;
    const TypeId scalar = ir::ScalarOf(r.shapes[first.shape].value);
    uint32_t width = 0;
    for (const Leaf& leaf : leaves) {
      const TypeId type = r.shapes[leaf.shape].value;
      const bool same_kind = ir::ScalarOf(type) == scalar || (ir::IsInteger(type) && ir::IsInteger(scalar));
      if (leaf.component < width || !same_kind) {
        r.errors.Invalid({"two ", is_output_ ? "outputs" : "inputs", " clash at location ", first.io.location});
      }
      width = leaf.component + ir::Lanes(type);
    }
    // WebGPU wants as many lanes as the colour target has channels, and three channels are stored as four.
    if (is_output_ && !IsVarying() && width == 3) width = 4;
    ir::Io io = first.io;
    if (IsVarying()) ApplyVaryingOptions(io, width, ir::IsInteger(scalar));
    if (io.interpolation == ir::Interpolation::kFlat) io.sampling = ir::Sampling::kCenter;
    const ValueId global =
        r.b.AddGlobal(is_output_ ? ir::Space::kOutput : ir::Space::kInput, ir::VectorOf(scalar, width), first.name);
    r.module.GlobalOf(global).io = io;
    (is_output_ ? entry_.outputs : entry_.inputs).push_back(global);
    for (const Leaf& leaf : leaves) Attach(leaf, global);
  }

  void ApplyVaryingOptions(ir::Io& io, uint32_t& width, bool is_integer) const {
    for (const Varying& varying : r.options.varyings) {
      if (varying.location != io.location) continue;
      if (varying.interpolation == "perspective" && !is_integer) io.interpolation = ir::Interpolation::kPerspective;
      if (varying.interpolation == "linear" && !is_integer) io.interpolation = ir::Interpolation::kLinear;
      if (varying.interpolation == "flat") io.interpolation = ir::Interpolation::kFlat;
      if (varying.sampling == "center") io.sampling = ir::Sampling::kCenter;
      if (varying.sampling == "centroid") io.sampling = ir::Sampling::kCentroid;
      if (varying.sampling == "sample") io.sampling = ir::Sampling::kSample;
      if (varying.components != 0 && varying.components <= 4) width = varying.components;
    }
  }

  void Attach(const Leaf& leaf, ValueId global) {
    Shape shape = r.shapes[leaf.shape];
    shape.variable = global;
    shape.number = leaf.component;
    if (shape.value != r.b.TypeOf(global)) shape.kind = ShapeKind::kLanes;
    const bool cut_short = leaf.component + ir::Lanes(shape.value) > ir::Lanes(r.b.TypeOf(global));
    r.shapes[leaf.shape] = cut_short ? CutShort(shape) : shape;
  }

  // The caller asked for fewer lanes than the shader has. The others become private variables.
  Shape CutShort(const Shape& whole) {
    std::vector<ShapePart> parts;
    for (uint32_t i = 0; i < ir::Lanes(whole.value); ++i) {
      Shape lane = whole;
      lane.kind = ShapeKind::kLanes;
      lane.value = ir::ScalarOf(whole.value);
      lane.number += i;
      if (lane.number >= ir::Lanes(r.b.TypeOf(whole.variable))) {
        lane.kind = ShapeKind::kVariable;
        lane.variable = r.b.AddGlobal(ir::Space::kPrivate, lane.value, r.module.AddName("unused_lane"));
      }
      parts.push_back({r.shapes.Add(lane), 0});
    }
    if (parts.size() == 1) return r.shapes[parts[0].shape];
    Shape scattered = r.shapes[Scattered(0, parts)];
    scattered.value = whole.value;
    return scattered;
  }

  // For a variable that an earlier entry point declared.
  void ListAgain(ShapeId id) {
    const Shape& shape = r.shapes[id];
    if (shape.kind == ShapeKind::kScattered) {
      for (uint32_t i = 0; i < shape.number; ++i) ListAgain(r.shape_parts[shape.first_part + i].shape);
    }
    if (!shape.variable || r.module[shape.variable].space == ir::Space::kPrivate) return;
    std::vector<ValueId>& list = is_output_ ? entry_.outputs : entry_.inputs;
    if (std::ranges::find(list, shape.variable) == list.end()) list.push_back(shape.variable);
  }

  Reader& r;
  ir::EntryPoint& entry_;
  absl::InlinedVector<Leaf, 16> leaves_;
  uint32_t variable_ = 0;
  uint32_t parts_ = 0;
  bool is_output_ = false;
};

bool IsAllZero(const ir::Module& module, ValueId value) {
  const ir::Inst& inst = module[value];
  const auto is_zero = [&](ValueId part) {
    return ir::IsConstant(module[part].op) && module[part].op != Op::Composite && module[part].imm == 0;
  };
  return is_zero(value) || (inst.op == Op::Composite && std::ranges::all_of(module.Args(inst), is_zero));
}

}  // namespace

void DeclareIo(Reader& r, std::span<const uint32_t> interface, ir::EntryPoint& entry_point) {
  IoDeclarer(r, entry_point).Run(interface);
}

// Outputs start as zero, and storing a zero in a block would touch built-ins that the shader only declares.
void InitializeOutputs(Reader& r, std::span<const uint32_t> interface) {
  for (const uint32_t id : interface) {
    const Instruction variable = r.binary.Inst(id);
    if (variable.op() != SpvOpVariable || variable[3] != SpvStorageClassOutput || variable[4] == 0) continue;
    r.b.SetSource(r.binary[id].offset);
    const ValueId value = r.values.Of(variable[4]);
    const PlaceId place = PlaceOf(r, id);
    const ir::Type type = r.module.types[r.b.TypeOf(value)];
    if (type.kind != ir::TypeKind::kStruct) {
      const bool is_point_size = r.binary.Decoration(id, SpvDecorationBuiltIn) == SpvBuiltInPointSize;
      if (!is_point_size || !IsAllZero(r.module, value)) r.memory.StoreAt(place, value, 0);
      continue;
    }
    for (uint32_t i = 0; i < type.count; ++i) {
      const ValueId member = r.b.Part(value, i);
      if (IsAllZero(r.module, member)) continue;
      r.memory.StoreAt(AddPlace(r, {PlaceKind::kStep, 0, place, {}, {0, r.b.U32(i)}}), member, 0);
    }
  }
}

}  // namespace tincture::spirv
