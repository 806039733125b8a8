// Prints functions, and puts the module together.
#include "wgsl/writer/print/printer.h"

#include <array>

#include "ir/text/print.h"

namespace tincture::wgsl {
namespace {

NameStyle StyleOf(const Options& options) {
  if (options.minify) return NameStyle::kShortest;
  return options.rename_all ? NameStyle::kByRole : NameStyle::kKept;
}

}  // namespace

Printer::Printer(const Module& module, Plan& plan, const Options& options, Diagnostics& diagnostics, Marks* marks)
    : module_(module),
      plan_(plan),
      options_(options),
      diagnostics_(diagnostics),
      marks_(marks),
      out_(size_t{module.insts.size()} * 14, module.pool),
      names_(StyleOf(options), module.insts.size(), module.pool),
      types_(module.types.size()) {
  FindWrappers();
  NameModuleScope();
}

bool Printer::ReportOverLimit() {
  diagnostics_.OverLimit(0, "the size of the output", "max_output_bytes", options_.limits.max_output_bytes);
  return true;
}

void Printer::Parameters(const ir::Function& function) {
  out_ << '(';
  for (const ValueId param : function.params) {
    const Inst& inst = module_[param];
    if (param != function.params[0]) out_ << ", ";
    NameLocal(param);
    Put(plan_[param].name);
    out_ << ": ";
    if (IsPointer(inst.space)) out_ << "ptr<" << ir::SpaceName(inst.space) << ", ";
    Type(inst.type);
    if (inst.space == Space::kStorage && module_.AccessOf(param) != ir::Access::kRead) out_ << ", read_write";
    if (IsPointer(inst.space)) out_ << '>';
  }
  out_ << ')';
  if (!function.result) return;
  out_ << " -> ";
  Type(function.result);
}

void Printer::Function(FunctionId function) {
  const ir::Function& source = module_.functions[function];
  const ir::EntryPoint* entry_point = plan_.functions[function].entry_point;
  function_ = function;
  names_.BeginFunction();
  const uint32_t scope = names_.OpenScope();
  if (out_.size() != 0) out_ << '\n';
  if (entry_point != nullptr) {
    EntryPointHead(*entry_point, plan_.functions[function].name);
  } else {
    From(source.source);
    out_ << "fn ";
    Put(plan_.functions[function].name);
    Parameters(source);
  }
  OpenBrace();
  if (entry_point != nullptr) EntryPointPrologue(*entry_point);
  Statements(source.body);
  const bool has_result = source.result || (entry_point != nullptr && !entry_point->outputs.empty());
  if (has_result && plan_.blocks[source.body].completes) {
    From(source.source);
    Return({});
  }
  CloseBrace(scope);
  out_ << '\n';
  for (const auto& [global, name] : renamed_) plan_[global].name = name;
  renamed_.clear();
  function_ = {};
}

void Printer::Directives() {
  constexpr std::array<std::string_view, 6> kNames = {
      "f16", "clip_distances", "dual_source_blending", "primitive_index", "subgroups", "atomic_vec2u_min_max"};
  for (size_t i = 0; i < kNames.size(); ++i) {
    if (((extensions_ >> i) & 1) != 0) out_ << "enable " << kNames[i] << ";\n";
  }
  if (module_.MayHave(ir::Feature::kDivergentDerivatives)) out_ << "diagnostic(off, derivative_uniformity);\n";
  if (module_.MayHave(ir::Feature::kDivergentSubgroups) && (extensions_ & kSubgroups) != 0)
    out_ << "diagnostic(off, subgroup_uniformity);\n";
}

std::string Printer::Finish() {
  // Each section may call for what is in the later ones, but the text has them in another order.
  enum Section : uint8_t { kDirectives, kOverrides, kStructs, kTables, kGlobals, kHelpers, kFunctions, kCount };
  std::array<std::pair<size_t, size_t>, kCount> ranges;
  size_t start = 0;
  const auto end_section = [&](Section section) {
    if (section != kFunctions && section != kStructs && out_.size() != start) out_ << '\n';
    ranges[section] = {start, out_.size()};
    start = out_.size();
  };
  end_section(kFunctions);
  for (const ir::Global& global : module_.globals) {
    if (plan_[global.value].name && !IsOverLimit()) DeclareGlobal(global);
  }
  end_section(kGlobals);
  DeclareTables();
  end_section(kTables);
  for (TypeId type{ir::kComparisonSampler.index + 1}; type.index < types_.size(); ++type.index) {
    if (types_[type].name && !IsOverLimit()) DeclareStruct(type);
  }
  end_section(kStructs);
  DeclareOverrides();
  end_section(kOverrides);
  DeclareHelpers();
  end_section(kHelpers);
  Directives();
  end_section(kDirectives);

  std::string text;
  if (IsOverLimit() || diagnostics_.failed()) return text;
  text.reserve(out_.size());
  for (const auto& [begin, end] : ranges) {
    if (begin == end) continue;
    text.append(out_.View(begin, end));
    if (marks_ != nullptr) marks_->Append(begin, out_.View(begin, end));
  }
  if (options_.minify) {
    const std::string whole = marks_ != nullptr ? text : std::string();
    Minify(text);
    if (marks_ != nullptr) marks_->FollowMinifying(whole, text);
  }
  return text;
}

}  // namespace tincture::wgsl
