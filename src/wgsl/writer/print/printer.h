// Prints a planned module. Functions come first, since they show which types, helpers and directives are needed, and
// Finish puts the declarations in front of them. The methods are in the files of this folder, as grouped below.
#ifndef TINCTURE_WGSL_WRITER_PRINT_PRINTER_H_
#define TINCTURE_WGSL_WRITER_PRINT_PRINTER_H_

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "base/diagnostics.h"
#include "ir/output_names.h"
#include "tincture/options.h"
#include "wgsl/writer/marks.h"
#include "wgsl/writer/names/names.h"
#include "wgsl/writer/output.h"
#include "wgsl/writer/plan/plan.h"

namespace tincture::wgsl {

class Printer {
 public:
  // Names what is at module scope. `marks` is null unless there is to be a source map.
  Printer(const Module& module, Plan& plan, const Options& options, Diagnostics& diagnostics, Marks* marks);

  ir::OutputNames HostNames() const;

  // It must be the function that was scheduled last.
  void Function(FunctionId function);
  std::string Finish();

 private:
  // How loosely an expression binds, and so the loosest that a place takes without parentheses.
  enum class Level : uint8_t {
    kPrimary,
    kUnary,
    kMultiplicative,
    kAdditive,
    kShift,
    kRelational,
    kLoose,     // Bitwise and logical operators, which mix with no other.
    kListItem,  // Anything that could not start a template list with the next item.
    kAny,
  };
  enum Extension : uint8_t {
    kF16 = 1,
    kClipDistances = 2,
    kDualSourceBlending = 4,
    kPrimitiveIndex = 8,
    kSubgroups = 16,
    kAtomicPairs = 32,
  };
  enum class Literal : uint8_t {
    kPlain,     // An i32 or f32 has no suffix: it is what an abstract number becomes.
    kSuffixed,  // In a const-expression, which abstract numbers would evaluate differently.
    kTyped,     // Its place gives it its type.
    kMask,
  };
  struct TypeNames {
    Name name;
    uint32_t first_member = 0;
    bool is_wrapper = false;  // A struct that is printed as its only member.
  };

  // expressions.cc
  struct Infix;
  static constexpr Infix InfixOf(Op op);
  void Value(ValueId value, Level limit = Level::kAny, Literal literal = Literal::kPlain) {
    if (plan_[value].inlined) return Expression(value, limit);
    if (module_[value].op > Op::Override) return Put(plan_[value].name);
    ConstantValue(value, limit, literal);
  }
  void ConstantValue(ValueId value, Level limit, Literal literal);
  void Expression(ValueId value, Level limit);
  void MarkedExpression(ValueId value, Level limit);
  void Operand(ValueId user, uint32_t index, Level limit, Literal literal = Literal::kPlain);
  void Condition(ValueId value, bool negate, Level limit);
  void Unary(ValueId value, Level limit);
  void Binary(ValueId value, Op op, Level limit);
  void IfExpression(ValueId branch, Level limit);
  void ShortCircuit(const Conditional& logical, Level limit);
  void Bitwise(ValueId value, Infix infix, Level limit);
  void BinaryOperand(ValueId user, uint32_t index, Level limit);
  bool SplatOperand(ValueId user, uint32_t index, Level limit);
  uint32_t LaneBits(ValueId constant, uint32_t lane) const;
  bool IsSplat(ValueId value) const;
  void Call(ValueId value);
  void OtherExpression(ValueId value, Level limit);
  void Arguments(ValueId value);
  void Construct(ValueId value, Level limit);
  bool Unwrap(ValueId value, Level limit);
  void Lane(const Inst& inst);
  void Part(ValueId value, Level limit);
  void Reference(ValueId pointer, Level limit);
  void WholeOfPart(ValueId pointer);
  void Dereference(ValueId pointer, Level limit);
  void Address(ValueId pointer);

  // constants.cc
  void Scalar(TypeId type, uint32_t bits, Level limit, Literal literal);
  void SpecialFloat(TypeId type, uint32_t bits);
  void Composite(ValueId value);
  void Zero(TypeId type);
  void Constructor(TypeId type);
  void OverrideUse(ValueId value);
  void ConstantUse(ValueId value);
  void DeclareOverrides();
  void DeclareTables();
  void DeclareHelpers();

  // statements.cc
  void Line() { out_.Spaces(indent_); }
  uint32_t OpenBrace();
  void CloseBrace(uint32_t scope);
  void Braced(BlockId block);
  void BracedBreak();
  void Statements(BlockId block, uint32_t skip = 0);
  void DeclareUpTo(BlockId block, Time time);
  void Statement(ValueId value);
  void Let(ValueId value);
  void Assignment(ValueId store);
  bool CompoundAssignment(ValueId pointer, ValueId value);
  bool IsSame(ValueId a, ValueId b) const;
  void If(ValueId value);
  ValueId LoneIf(BlockId block) const;
  void Switch(ValueId value);
  void Loop(ValueId value);
  void LoopHeader(const LoopPlan& loop);
  void Return(ValueId result);

  // types.cc
  void FindWrappers();
  void Type(TypeId type);
  void MadeType(TypeId type);
  void TextureType(const ir::Type& type);
  const TypeNames& StructNames(TypeId type, std::string_view role = "Struct");
  void NameStructsIn(TypeId type, std::string_view role = "Struct");
  Name MemberName(TypeId type, uint32_t index);
  void DeclareStruct(TypeId type);

  // interface.cc
  void EntryPointHead(const ir::EntryPoint& entry_point, Name name);
  void OutputStruct(const ir::EntryPoint& entry_point);
  void WorkgroupSize(const ir::EntryPoint& entry_point);
  void IoAttributes(ValueId global, bool is_varying);
  void EntryPointPrologue(const ir::EntryPoint& entry_point);
  void EntryPointResult(const ir::EntryPoint& entry_point);
  void RenameHere(ValueId global, Name name);
  void DeclareGlobal(const ir::Global& global);

  // naming.cc
  void NameModuleScope();
  bool IsAnonymous(ValueId global) const;
  void NameGlobal(const ir::Global& global);
  Name ClaimForIo(ValueId global, Scope scope);
  Name ClaimWithNumber(std::string_view stem, uint32_t number, Scope scope);
  std::string_view IoWish(ValueId global) const;
  std::string_view SourceMemberName(ValueId value) const;
  Name NameByRole(ValueId value);
  void NameLocal(ValueId value);

  // printer.cc
  void Parameters(const ir::Function& function);
  void Directives();
  bool IsOverLimit() { return out_.size() > options_.limits.max_output_bytes && ReportOverLimit(); }
  bool ReportOverLimit();
  // What is printed next comes from this place in the input.
  void From(uint32_t source) {
    if (marks_ != nullptr) marks_->Add(out_.size(), source);
  }
  void Put(Name name) { out_.Copy(names_.Text(name)); }
  std::string_view Wish(ValueId value) const { return module_.Text(module_[value].name); }

  const Module& module_;
  Plan& plan_;
  const Options& options_;
  Diagnostics& diagnostics_;
  Marks* marks_;
  Output out_;
  Names names_;

  Table<TypeId, TypeNames> types_;
  absl::InlinedVector<Name, 64> members_;
  Name from_bits_;
  std::vector<ValueId> late_initialized_;  // Private variables whose initializer is no const-expression.
  uint8_t extensions_ = 0;

  // Of the function being printed.
  FunctionId function_;
  uint32_t indent_ = 0;
  Name output_struct_;
  Name output_variable_;
  // The globals that go by another name here, each with its name at module scope.
  struct Renaming {
    ValueId global;
    Name module_name;
  };
  absl::InlinedVector<Renaming, 16> renamed_;
};

}  // namespace tincture::wgsl

#endif  // TINCTURE_WGSL_WRITER_PRINT_PRINTER_H_
