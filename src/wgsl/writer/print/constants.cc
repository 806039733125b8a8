// Prints literals, constant composites and overrides, and the helper that makes a float with no literal.
#include <bit>

#include "base/half.h"
#include "wgsl/writer/print/printer.h"

namespace tincture::wgsl {
namespace {

constexpr size_t kLineWidth = 100;

// An override cannot default to a value that has no literal. It defaults to this one, which no host is likely to
// choose, and each use maps it back.
constexpr uint32_t StandInBits(TypeId type) { return type == ir::kF16 ? 0xFBFB : 0xFF7FF7FB; }

float FloatOf(TypeId type, uint32_t bits) { return type == ir::kF16 ? HalfToFloat(bits) : std::bit_cast<float>(bits); }

}  // namespace

void Printer::Scalar(TypeId type, uint32_t bits, Level limit, Literal literal) {
  if (type == ir::kBool) {
    out_ << std::string_view(bits != 0 ? "true" : "false");
    return;
  }
  if (!HasLiteral(type, bits)) return SpecialFloat(type, bits);
  if (type == ir::kU32) {
    if (literal == Literal::kMask ? bits > 9 : bits > 0xFFFFFF) {
      out_.Hex(bits);
    } else {
      out_ << bits;
    }
    if (literal != Literal::kTyped) out_ << 'u';
    return;
  }
  if (type == ir::kI32 && bits == 0x80000000U) {
    out_ << "i32(-2147483648)";
    return;
  }
  const bool negative = (bits >> (type == ir::kF16 ? 15 : 31)) != 0;
  const bool wrap = negative && limit < Level::kUnary;
  if (wrap) out_ << '(';
  if (type == ir::kI32) {
    if (negative) out_ << '-';
    out_ << (negative ? 0U - bits : bits);
    if (literal == Literal::kSuffixed) out_ << 'i';
  } else if (type == ir::kF32) {
    out_.Float(FloatOf(type, bits), literal != Literal::kTyped);
    if (literal == Literal::kSuffixed) out_ << 'f';
  } else {
    extensions_ |= kF16;
    out_.Float(FloatOf(type, bits), !options_.minify);
    out_ << 'h';
  }
  if (wrap) out_ << ')';
}

void Printer::SpecialFloat(TypeId type, uint32_t bits) {
  if (!from_bits_) from_bits_ = names_.Claim({}, "f32_from_bits", Scope::kModule);
  if (type == ir::kF16) Constructor(type);
  Put(from_bits_);
  out_ << '(';
  out_.Hex(type == ir::kF16 ? std::bit_cast<uint32_t>(HalfToFloat(bits)) : bits);
  out_ << "u)";
  if (type == ir::kF16) out_ << ')';
}

// Up to the opening parenthesis.
void Printer::Constructor(TypeId type) {
  const ir::Type& info = module_.types[type];
  // Elements other than bare literals say what the type is.
  if (info.kind == ir::TypeKind::kArray && !IsScalar(info.element)) {
    out_ << "array";
  } else {
    Type(type);
  }
  out_ << '(';
}

void Printer::Zero(TypeId type) {
  Type(type);
  out_ << '(';
  if (IsVector(type) && !options_.minify) Scalar(ScalarOf(type), 0, Level::kAny, Literal::kPlain);
  out_ << ')';
}

void Printer::Composite(ValueId value) {
  const Inst& inst = module_[value];
  if (Unwrap(value, Level::kPrimary)) return;
  const bool splat = IsSplat(value);
  if (splat && LaneBits(value, 0) == 0) return Zero(inst.type);
  const Literal literal = options_.minify ? Literal::kTyped : Literal::kPlain;
  const bool wraps = plan_[value].name && inst.arg_count > 4;
  Constructor(inst.type);
  size_t line_start = 0;
  for (uint32_t i = 0; i < (splat ? 1U : inst.arg_count); ++i) {
    if (i != 0) out_ << ',';
    if (wraps && (i == 0 || out_.size() - line_start > kLineWidth)) {
      out_ << "\n  ";
      line_start = out_.size();
    } else if (i != 0) {
      out_ << ' ';
    }
    Value(module_.Arg(inst, i), Level::kAny, literal);
  }
  if (wraps) out_ << ",\n";
  out_ << ')';
}

void Printer::OverrideUse(ValueId value) {
  const Name name = plan_[value].name;
  if (plan_[value].constant || !function_) return Put(name);
  const TypeId type = module_.TypeOf(value);
  out_ << "select(";
  Put(name);
  out_ << ", ";
  Value(module_.overrides[ir::OverrideId{module_[value].imm}].initializer);
  out_ << ", ";
  Put(name);
  out_ << " == ";
  Scalar(type, StandInBits(type), Level::kAny, Literal::kPlain);
  out_ << ')';
}

// Of anything but a scalar literal.
void Printer::ConstantUse(ValueId value) {
  const ValuePlan& plan = plan_[value];
  if (module_[value].op == Op::Zero) return Zero(module_.TypeOf(value));
  if (module_[value].op == Op::Override) return OverrideUse(value);
  if (!plan.name) return Composite(value);
  Put(plan.name);
  if (!plan.constant) out_ << "()";
}

void Printer::DeclareOverrides() {
  for (const ir::Override& item : module_.overrides) {
    const ValuePlan& plan = plan_[item.value];
    if (!plan.name) continue;
    const TypeId type = module_.TypeOf(item.value);
    From(module_[item.value].source);
    if (item.keeps_id()) out_ << "@id(" << *item.spec_id << ") ";
    out_ << "override ";
    Put(plan.name);
    out_ << ": ";
    Type(type);
    if (item.initializer) out_ << " = ";
    if (!plan.constant) {
      Scalar(type, StandInBits(type), Level::kAny, Literal::kPlain);
    } else if (item.initializer) {
      Value(item.initializer);
    }
    out_ << ";\n";
  }
}

void Printer::DeclareTables() {
  for (const ValueId table : plan_.tables) {
    const ValuePlan& plan = plan_[table];
    if (!plan.name || IsOverLimit()) continue;
    out_ << std::string_view(plan.constant ? "const " : "fn ");
    Put(plan.name);
    if (plan.constant) {
      out_ << " = ";
    } else {
      out_ << "() -> ";
      Type(module_.TypeOf(table));
      out_ << " { return ";
    }
    Composite(table);
    out_ << std::string_view(plan.constant ? ";\n" : "; }\n");
  }
}

void Printer::DeclareHelpers() {
  if (!from_bits_) return;
  out_ << "fn ";
  Put(from_bits_);
  out_ << "(x: u32) -> f32 { return bitcast<f32>(x); }\n";
}

}  // namespace tincture::wgsl
