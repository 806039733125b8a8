// Implements spirv/reader/interface/locations.h.
#include "spirv/reader/interface/locations.h"

#include <algorithm>
#include <string>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "ir/io.h"
#include "spirv/reader/interface/builtins.h"
#include "spirv/unified1/GLSL.std.450.h"

namespace tincture::spirv {
namespace {

constexpr uint32_t kMaxLocations = 256;

// What decorations have said so far about a variable or a part of one.
struct Qualifiers {
  std::optional<uint32_t> location;
  uint32_t component = 0;
  bool is_second_source = false;
  ir::Io io;
};

class IoDeclarer {
 public:
  IoDeclarer(Context& context, Shapes& shapes, Variables& variables, ir::EntryPoint& entry_point)
      : r(context), shapes_(shapes), variables_(variables), entry_(entry_point) {}

  void Run(std::span<const uint32_t> interface) {
    for (PoolVector<ValueId>* const list : {&entry_.inputs, &entry_.outputs}) {
      *list = PoolVector<ValueId>(r.module.pool);
      list->reserve(interface.size());
    }
    for (const uint32_t id : interface) {
      const Def& def = r.binary[id];
      const uint32_t storage = r.binary.At(def.offset)[3];
      if (def.op != SpvOpVariable || (storage != SpvStorageClassInput && storage != SpvStorageClassOutput)) continue;
      if (def.offset >= r.binary.first_function || r.errors.Exhausted()) continue;
      variable_ = id;
      is_output_ = storage == SpvStorageClassOutput;
      r.b.SetSource(def.offset);
      if (variables_.Known(id)) {
        const Root root = variables_.RootOf(id);
        if (root.pointer) Listed().push_back(root.pointer);
        ListAgain(root.shape);
      } else {
        variables_.SetRoot(id, r.errors.OnBehalfOf(id, [&] { return Variable(id); }));
      }
    }
    Order(entry_.inputs);
    Order(entry_.outputs);
    if (std::ranges::any_of(entry_.outputs, [&](ValueId output) { return IoOf(output).blend_source.has_value(); })) {
      for (const ValueId output : entry_.outputs) IoOf(output).blend_source = IoOf(output).blend_source.value_or(0);
    }
  }

 private:
  ir::Io& IoOf(ValueId variable) { return r.module.GlobalOf(variable).io; }
  PoolVector<ValueId>& Listed() { return is_output_ ? entry_.outputs : entry_.inputs; }

  // Old versions of SPIR-V let an interface repeat a variable.
  void Order(PoolVector<ValueId>& listed) {
    if (listed.size() < 2) return;
    std::ranges::sort(listed, {}, [&](ValueId variable) {
      const ir::Io& io = IoOf(variable);
      return std::pair(PairKey(io.location, (io.blend_source.value_or(0) << 2) | io.component), variable.index);
    });
    listed.erase(std::ranges::unique(listed).begin(), listed.end());
  }

  template <class Lookup>
  static void Qualify(Qualifiers& qualifiers, Lookup decoration) {
    if (const std::optional<uint32_t> location = decoration(SpvDecorationLocation)) qualifiers.location = location;
    qualifiers.component = decoration(SpvDecorationComponent).value_or(0);
    qualifiers.is_second_source |= decoration(SpvDecorationIndex).value_or(0) != 0;
    qualifiers.io.invariant |= decoration(SpvDecorationInvariant).has_value();
    if (decoration(SpvDecorationNoPerspective)) qualifiers.io.interpolation = ir::Interpolation::kLinear;
    if (decoration(SpvDecorationFlat)) qualifiers.io.interpolation = ir::Interpolation::kFlat;
    if (decoration(SpvDecorationCentroid)) qualifiers.io.sampling = ir::Sampling::kCentroid;
    if (decoration(SpvDecorationSample)) qualifiers.io.sampling = ir::Sampling::kSample;
  }

  Root Variable(uint32_t id) {
    const uint32_t type = r.binary.Pointee(r.binary.TypeOf(id));
    const std::string_view name = r.binary.Name(id);
    const auto decoration = [&](uint32_t which) { return r.binary.Decoration(id, which); };
    if (const std::optional<uint32_t> builtin = decoration(SpvDecorationBuiltIn)) {
      const bool is_barycentric = *builtin == SpvBuiltInBaryCoordKHR || *builtin == SpvBuiltInBaryCoordNoPerspKHR;
      if (is_barycentric && (decoration(SpvDecorationCentroid) || decoration(SpvDecorationSample))) {
        r.errors.Unsupported({"barycentric coordinates of the centroid or of a sample"});
      }
      return {{}, Builtin(*builtin, type, name, decoration(SpvDecorationInvariant).has_value())};
    }
    Qualifiers qualifiers;
    Qualify(qualifiers, decoration);
    if (decoration(SpvDecorationPerVertexKHR)) return PerVertex(type, name, qualifiers);
    if (r.binary[type].op > SpvOpTypeVector) return {{}, Spread(type, name, qualifiers)};
    const ValueId variable = Leaf(type, name, qualifiers);
    return {variable, {}, !is_output_ && ir::IsPerSample(IoOf(variable)) ? ir::kVolatile : 0};
  }

  Root PerVertex(uint32_t type, std::string_view name, Qualifiers& qualifiers) {
    const Instruction array = r.binary.Inst(type);
    if (array.op() != SpvOpTypeArray || r.binary[array[2]].op > SpvOpTypeVector) {
      return {{}, Builtin(kPerVertexInput, type, name, false)};
    }
    const TypeId whole = r.types.Of(type);
    const ValueId variable = Leaf(array[2], name, qualifiers);
    if (!variable) return {};
    r.module[variable].type = whole;
    IoOf(variable).per_vertex = true;
    return {variable, {}};
  }

  ShapeId Builtin(uint32_t builtin, uint32_t type, std::string_view name, bool invariant) {
    Shape shape;
    shape.kind = ShapeKind::kBuiltin;
    shape.is_output = is_output_;
    shape.invariant = invariant;
    shape.spirv_type = type;
    shape.number = builtin;
    shape.name = name;
    return shapes_.Add(shape);
  }

  // Advances `qualifiers.location` past the type.
  ShapeId Spread(uint32_t type, std::string_view name, Qualifiers& qualifiers) {
    const Instruction inst = r.binary.Inst(type);
    if (++parts_ > 4 * kMaxLocations) r.errors.Unsupported({"room for more than ", kMaxLocations, " locations"});
    if (r.errors.failed()) return {};
    if (inst.op() == SpvOpTypeStruct) return Members(inst, qualifiers);
    if (inst.op() != SpvOpTypeArray && inst.op() != SpvOpTypeMatrix) {
      Shape shape;
      shape.kind = ShapeKind::kVariable;
      shape.variable = Leaf(type, name, qualifiers);
      shape.value = r.b.TypeOf(shape.variable);
      return shapes_.Add(shape);
    }
    const uint32_t count = inst.op() == SpvOpTypeArray ? r.constants.ArrayLength(type) : inst[3];
    SmallVector<ShapePart, 8> parts(r.module.pool);
    for (uint32_t i = 0; i < count && !r.errors.failed(); ++i) {
      parts.push_back({Spread(inst[2], name.empty() ? "" : StrCat({name, "_", i}), qualifiers), 0});
    }
    return Scattered(type, parts);
  }

  ShapeId Members(Instruction inst, Qualifiers& outer) {
    SmallVector<ShapePart, 8> parts(r.module.pool);
    for (const uint32_t type : inst.From(2)) {
      const auto index = static_cast<uint32_t>(parts.size());
      const auto decoration = [&](uint32_t which) { return r.binary.MemberDecoration(inst[1], index, which); };
      const std::string_view name = r.binary.MemberName(inst[1], index);
      if (const std::optional<uint32_t> builtin = decoration(SpvDecorationBuiltIn)) {
        parts.push_back({Builtin(*builtin, type, name, outer.io.invariant || decoration(SpvDecorationInvariant)), 0});
        continue;
      }
      Qualifiers qualifiers = outer;
      Qualify(qualifiers, decoration);
      parts.push_back({Spread(type, name, qualifiers), 0});
      outer.location = qualifiers.location;
    }
    return Scattered(inst[1], parts);
  }

  ShapeId Scattered(uint32_t type, std::span<const ShapePart> parts) {
    Shape shape;
    shape.kind = ShapeKind::kScattered;
    shape.spirv_type = type;
    shape.number = static_cast<uint32_t>(parts.size());
    shape.first_part = shapes_.AddParts(parts);
    return shapes_.Add(shape);
  }

  // A scalar or vector at a location.
  ValueId Leaf(uint32_t type, std::string_view name, Qualifiers& qualifiers) {
    const Numeric numeric = r.binary.NumericType(type);
    if (entry_.stage == ir::Stage::kCompute) {
      r.errors.Invalid({r.binary.Quote(variable_), " is at a location, but a compute shader has no location ",
                        is_output_ ? "outputs" : "inputs"});
    } else if (!qualifiers.location) {
      r.errors.Invalid({r.binary.Quote(variable_), " has neither a location nor a built-in"});
    } else if (numeric.bits == 0 || qualifiers.component > 4U - numeric.lanes) {
      r.errors.Invalid({r.binary.Quote(variable_), " is not made of numbers that fit their location"});
    }
    if (r.errors.failed()) return {};
    const ValueId variable =
        r.b.AddGlobal(is_output_ ? ir::Space::kOutput : ir::Space::kInput, r.types.Of(type), r.module.AddName(name));
    IoOf(variable) = IoOfLeaf(qualifiers, numeric);
    qualifiers.location = qualifiers.location.value_or(0) + (numeric.bits == 64 && numeric.lanes > 2 ? 2 : 1);
    Listed().push_back(variable);
    return variable;
  }

  // Leaves out the decorations that mean nothing where they are.
  ir::Io IoOfLeaf(const Qualifiers& qualifiers, Numeric numeric) const {
    ir::Io io;
    if ((entry_.stage == ir::Stage::kVertex) == is_output_) {
      io.interpolation =
          numeric.kind == Numeric::kInt || numeric.bits == 64 ? ir::Interpolation::kFlat : qualifiers.io.interpolation;
      if (io.interpolation != ir::Interpolation::kFlat) io.sampling = qualifiers.io.sampling;
    }
    io.invariant = qualifiers.io.invariant && is_output_;
    io.location = qualifiers.location.value_or(0);
    io.component = static_cast<uint8_t>(qualifiers.component);
    if (qualifiers.is_second_source && is_output_) io.blend_source = 1;
    return io;
  }

  // For a variable that has been declared before.
  void ListAgain(ShapeId id) {
    const Shape& shape = shapes_[id];
    if (++parts_ > 4 * kMaxLocations) r.errors.Unsupported({"room for more than ", kMaxLocations, " locations"});
    if (shape.kind == ShapeKind::kVariable) Listed().push_back(shape.variable);
    for (uint32_t i = 0; shape.kind == ShapeKind::kScattered && i < shape.number && !r.errors.failed(); ++i) {
      ListAgain(shapes_.Part(shape, i).shape);
    }
  }

  Context& r;
  Shapes& shapes_;
  Variables& variables_;
  ir::EntryPoint& entry_;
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

void DeclareIo(Context& r, Shapes& shapes, Variables& variables, std::span<const uint32_t> interface,
               ir::EntryPoint& entry_point) {
  IoDeclarer(r, shapes, variables, entry_point).Run(interface);
}

// Outputs start as zero, and storing a zero in a block would touch built-ins that the shader only declares.
void InitializeOutputs(Context& r, Memory& memory, std::span<const uint32_t> interface) {
  for (const uint32_t id : interface) {
    const Instruction variable = r.binary.Inst(id);
    if (variable.op() != SpvOpVariable || variable[3] != SpvStorageClassOutput || variable[4] == 0) continue;
    r.b.SetSource(r.binary[id].offset);
    const ValueId value = r.values.Of(variable[4]);
    const PlaceId place = memory.places.Of(id);
    const ir::Type type = r.module.types[r.b.TypeOf(value)];
    if (type.kind != ir::TypeKind::kStruct) {
      const bool is_point_size = r.binary.Decoration(id, SpvDecorationBuiltIn) == SpvBuiltInPointSize;
      if (!is_point_size || !IsAllZero(r.module, value)) memory.StoreAt(place, value);
      continue;
    }
    for (uint32_t i = 0; i < type.count; ++i) {
      const ValueId member = r.b.Part(value, i);
      if (IsAllZero(r.module, member)) continue;
      memory.StoreAt(memory.places.Step(place, {0, r.b.U32(i)}), member);
    }
  }
}

ValueId EmitInterpolateAt(Context& r, Memory& memory, Instruction inst) {
  const TypeId type = r.types.Of(inst[1]);
  ValueId where;
  if (inst[4] != GLSLstd450InterpolateAtCentroid) {
    where = r.b.Convert(r.values.Of(inst[6]), inst[4] == GLSLstd450InterpolateAtSample ? ir::kU32 : ir::kF32);
  }
  return memory.At(memory.places.Of(inst[5]), type, [&](const Cursor& cursor) {
    if (cursor.shape || r.module[cursor.pointer].space != ir::Space::kInput) {
      return r.errors.Invalid({"what is interpolated is not an input"});
    }
    return where ? r.b.Emit(Op::InterpolateAt, type, {cursor.pointer, where})
                 : r.b.Emit(Op::InterpolateAt, type, {cursor.pointer});
  });
}

}  // namespace tincture::spirv
