// A module with one entry point whose body is open, for tests that build IR by hand.
#ifndef TINCTURE_TEST_UNIT_IR_FIXTURE_H_
#define TINCTURE_TEST_UNIT_IR_FIXTURE_H_

#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostics.h"
#include "ir/builder.h"
#include "ir/verify/verify.h"

namespace tincture::ir {

inline constexpr TypeId kVec2F = VectorOf(kF32, 2), kVec3F = VectorOf(kF32, 3), kVec4F = VectorOf(kF32, 4);

class Shader : public Builder {
 public:
  explicit Shader(Module& target, Stage stage = Stage::kCompute) : Builder(target) { Begin(stage); }

  // Ends the open entry point, if any, and starts another.
  void Begin(Stage stage) {
    End();
    EntryPoint entry_point;
    entry_point.name = module().AddName(module().entry_points.empty() ? "main" : "other");
    entry_point.stage = stage;
    entry_point.function = AddFunction(entry_point.name, {});
    if (stage == Stage::kCompute) entry_point.workgroup_size.fill(U32(1));
    module().entry_points.push_back(entry_point);
    if (stage == Stage::kVertex) AddIo(Space::kOutput, kVec4F, Builtin::kPosition);
    SetFunction(entry_point.function);
    Open();
  }

  void End() {
    if (!open_block()) return;
    const BlockId body = Close();
    module().functions[function()].body = body;
  }

  ValueId AddIo(Space space, TypeId type, Builtin builtin, uint32_t location = 0) {
    const ValueId variable = AddGlobal(space, type, module().AddName("io"));
    module().GlobalOf(variable).io.builtin = builtin;
    module().GlobalOf(variable).io.location = location;
    EntryPoint& entry_point = module().entry_points.back();
    (space == Space::kInput ? entry_point.inputs : entry_point.outputs).push_back(variable);
    return variable;
  }

  // At a slot of its own.
  ValueId Variable(Space space, TypeId type, Access access = Access::kRead) {
    const ValueId variable = AddGlobal(space, type, module().AddName("v"));
    module().GlobalOf(variable).slot.binding = variable.index;
    module().GlobalOf(variable).access = access;
    return variable;
  }

  // A value that is not a constant.
  ValueId Some(TypeId type) { return Load(Variable(Space::kPrivate, type)); }

  TypeId StructOf(std::initializer_list<TypeId> types) const {
    std::vector<Member> members;
    for (const TypeId type : types) members.push_back({{}, type, 0});
    return module().types.Struct({}, members);
  }

  // The code and message of the verifier's first diagnostic, or "ok".
  std::string Verdict() {
    End();
    Diagnostics diagnostics;
    const bool ok = Verify(module(), diagnostics);
    const std::vector<Diagnostic> list = diagnostics.Take();
    if (ok != list.empty()) return "the result and the diagnostics disagree";
    return ok ? "ok" : list[0].code + ": " + list[0].message;
  }
};

}  // namespace tincture::ir

#endif  // TINCTURE_TEST_UNIT_IR_FIXTURE_H_
