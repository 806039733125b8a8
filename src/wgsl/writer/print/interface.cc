// Prints module-scope variables and the signatures of entry points. Inputs are parameters, each on its own, so that a
// uniform one stays uniform. Outputs are the result. One that another function uses also has a private variable.
#include <algorithm>
#include <array>

#include "wgsl/writer/print/printer.h"

namespace tincture::wgsl {
namespace {

using ir::Builtin;
using ir::Stage;

std::string_view SpaceTemplate(Space space, ir::Access access) {
  switch (space) {
    case Space::kHandle: return "";
    case Space::kWorkgroup: return "<workgroup>";
    case Space::kUniform: return "<uniform>";
    case Space::kStorage: return access == ir::Access::kRead ? "<storage>" : "<storage, read_write>";
    case Space::kImmediate: return "<immediate>";
    default: return "<private>";
  }
}

}  // namespace

void Printer::DeclareGlobal(const ir::Global& global) {
  const Inst& inst = module_[global.value];
  From(inst.source);
  if (HasSlot(inst.space)) {
    out_ << "@group(" << global.slot.group << ") @binding(" << global.slot.binding << ") ";
  }
  out_ << "var" << SpaceTemplate(inst.space, global.access) << ' ';
  Put(plan_[global.value].name);
  if (global.initializer && module_[global.initializer].op != Op::Zero && plan_[global.initializer].constant) {
    out_ << " = ";
    Value(global.initializer);
  } else {
    out_ << ": ";
    Type(inst.type);
  }
  out_ << ";\n";
}

void Printer::IoAttributes(ValueId global, bool is_varying) {
  const ir::Io& io = module_.GlobalOf(global).io;
  if (io.builtin != Builtin::kNone) {
    if (io.builtin == Builtin::kClipDistances) extensions_ |= kClipDistances;
    if (io.builtin == Builtin::kPrimitiveIndex) extensions_ |= kPrimitiveIndex;
    if (io.builtin >= Builtin::kSubgroupInvocationId) extensions_ |= kSubgroups;
    out_ << "@builtin(" << BuiltinName(io.builtin) << ") ";
    if (io.invariant && io.builtin == Builtin::kPosition) out_ << "@invariant ";
    return;
  }
  out_ << "@location(" << io.location << ") ";
  if (io.blend_source) {
    extensions_ |= kDualSourceBlending;
    out_ << "@blend_src(" << uint32_t{*io.blend_source} << ") ";
  }
  if (!is_varying) return;
  if (io.interpolation == ir::Interpolation::kFlat || IsInteger(module_.TypeOf(global))) {
    out_ << std::string_view(io.any_vertex ? "@interpolate(flat, either) " : "@interpolate(flat) ");
  } else if (io.interpolation == ir::Interpolation::kLinear || io.sampling != ir::Sampling::kCenter) {
    constexpr std::array<std::string_view, 3> kSamplings = {"", ", centroid", ", sample"};
    out_ << "@interpolate("
         << std::string_view(io.interpolation == ir::Interpolation::kLinear ? "linear" : "perspective")
         << kSamplings[static_cast<size_t>(io.sampling)] << ") ";
  }
}

void Printer::RenameHere(ValueId global, Name name) {
  renamed_.push_back({global, plan_[global].name});
  plan_[global].name = name;
}

void Printer::OutputStruct(const ir::EntryPoint& entry_point) {
  const bool is_vertex = entry_point.stage == Stage::kVertex;
  output_struct_ = names_.Claim({}, is_vertex ? "VertexOutput" : "FragmentOutput", Scope::kModule);
  if (std::ranges::none_of(entry_point.outputs, [&](ValueId output) { return plan_[output].escapes; })) {
    output_variable_ = names_.Claim({}, "out", Scope::kLocal);
  }
  out_ << "struct ";
  Put(output_struct_);
  out_ << " {\n";
  names_.BeginStruct();
  for (const ValueId output : entry_point.outputs) {
    const Name member = ClaimForIo(output, Scope::kMember);
    if (output_variable_) RenameHere(output, names_.Path(output_variable_, member));
    From(module_[output].source);
    out_ << "  ";
    IoAttributes(output, is_vertex);
    Put(member);
    out_ << ": ";
    Type(module_.TypeOf(output));
    out_ << ",\n";
  }
  out_ << "}\n\n";
}

void Printer::WorkgroupSize(const ir::EntryPoint& entry_point) {
  std::span<const ValueId> sizes = entry_point.workgroup_size;
  while (sizes.size() > 1 && module_[sizes.back()].op == Op::Constant && module_[sizes.back()].imm == 1) {
    sizes = sizes.first(sizes.size() - 1);
  }
  const auto is_override = [&](ValueId size, TypeId type) {
    return module_[size].op == Op::Override && module_.TypeOf(size) == type;
  };
  const bool is_unsigned = std::ranges::any_of(sizes, [&](ValueId size) { return is_override(size, ir::kU32); });
  out_ << "@compute @workgroup_size(";
  for (size_t i = 0; i < sizes.size(); ++i) {
    const bool cast = is_unsigned && is_override(sizes[i], ir::kI32);
    if (i != 0) out_ << ", ";
    if (cast) out_ << "u32(";
    Value(sizes[i], Level::kAny, Literal::kTyped);
    if (cast) out_ << ')';
  }
  out_ << ')';
}

void Printer::EntryPointHead(const ir::EntryPoint& entry_point, Name name) {
  const ValueId only_output = OnlyOutput(module_, entry_point);
  output_struct_ = output_variable_ = {};
  if (!entry_point.outputs.empty() && !only_output) OutputStruct(entry_point);
  const uint32_t source = module_.functions[entry_point.function].source;
  From(source);
  if (entry_point.stage == Stage::kCompute) {
    WorkgroupSize(entry_point);
  } else {
    out_ << std::string_view(entry_point.stage == Stage::kVertex ? "@vertex" : "@fragment");
  }
  out_ << '\n';
  From(source);
  out_ << "fn ";
  Put(name);
  out_ << '(';
  const auto count = std::ranges::count_if(entry_point.inputs, [&](ValueId input) { return plan_[input].uses != 0; });
  for (const ValueId input : entry_point.inputs) {
    if (plan_[input].uses == 0) continue;
    const bool has_copy = plan_[input].escapes;
    RenameHere(input, has_copy ? names_.Claim({}, StrCat({names_.Text(plan_[input].name), "_in"}), Scope::kLocal)
                               : ClaimForIo(input, Scope::kLocal));
    if (count > 1) out_ << "\n  ";
    From(module_[input].source);
    IoAttributes(input, entry_point.stage == Stage::kFragment);
    Put(plan_[input].name);
    out_ << ": ";
    Type(module_.TypeOf(input));
    if (count > 1) out_ << ',';
  }
  if (count > 1) out_ << '\n';
  out_ << ')';
  if (only_output) {
    out_ << " -> ";
    IoAttributes(only_output, false);
    Type(module_.TypeOf(only_output));
  } else if (output_struct_) {
    out_ << " -> ";
    Put(output_struct_);
  }
}

void Printer::EntryPointPrologue(const ir::EntryPoint& entry_point) {
  for (const auto& [global, copy] : renamed_) {
    if (module_[global].space != Space::kInput || !copy) continue;
    From(module_.functions[entry_point.function].source);
    Line();
    Put(copy);
    out_ << " = ";
    Put(plan_[global].name);
    out_ << ";\n";
  }
  for (const ValueId global : late_initialized_) {
    if (IsOverLimit()) return;
    From(module_[global].source);
    Line();
    Put(plan_[global].name);
    out_ << " = ";
    Value(module_.GlobalOf(global).initializer);
    out_ << ";\n";
  }
  // It gets a name in this function if it is declared here.
  if (const ValueId output = OnlyOutput(module_, entry_point)) RenameHere(output, plan_[output].name);
  if (!output_variable_) return;
  Line();
  out_ << "var ";
  Put(output_variable_);
  out_ << ": ";
  Put(output_struct_);
  out_ << ";\n";
}

void Printer::EntryPointResult(const ir::EntryPoint& entry_point) {
  if (output_variable_) return Put(output_variable_);
  if (!output_struct_) return Put(plan_[entry_point.outputs[0]].name);
  Put(output_struct_);
  out_ << '(';
  for (const ValueId output : entry_point.outputs) {
    if (output != entry_point.outputs[0]) out_ << ", ";
    Put(plan_[output].name);
  }
  out_ << ')';
}

}  // namespace tincture::wgsl
