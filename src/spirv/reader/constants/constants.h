// Constants and specialization constants. A scalar with a SpecId becomes an override, unless the caller gave its
// value or it sizes what WGSL cannot size late: then it is frozen (kFrozen). What is derived from overrides is
// computed in function bodies, unless it sizes a workgroup or a workgroup array (kSizes): then it is an override too.
#ifndef TINCTURE_SPIRV_READER_CONSTANTS_CONSTANTS_H_
#define TINCTURE_SPIRV_READER_CONSTANTS_CONSTANTS_H_

#include <cstdint>
#include <optional>
#include <string_view>

#include "spirv/reader/reader.h"

namespace tincture::spirv {

// Before anything is emitted: decides what each specialization constant becomes, and declares the overrides.
void PlanSpecialization(Reader& r);

// The override for a scalar specialization constant that is not frozen.
ValueId DeclareOverride(Reader& r, uint32_t id);

// A scalar of a SPIR-V type, from its bits.
ValueId ScalarConstant(Reader& r, uint32_t type, uint64_t bits);
// The bits of a scalar constant, or of a specialization constant with the values that it has at translation.
std::optional<uint64_t> CurrentBits(const Reader& r, uint32_t id);
// Works out an OpSpecConstantOp on integers and bools from the CurrentBits of its operands.
std::optional<uint64_t> Evaluate(const Reader& r, Instruction inst);

// The override that sizes an array type, if it is still to be set.
ValueId LateLength(Reader& r, uint32_t array_type);
// The length of an OpTypeArray. Zero after an error.
uint32_t ArrayLength(Reader& r, uint32_t array_type);

// The value that the caller gave for the specialization constant with this name or id.
std::optional<double> GivenValue(const Options& options, std::string_view name, std::optional<uint32_t> spec_id);

constexpr bool IsSpecConstant(uint32_t op) {
  return (op >= SpvOpSpecConstantTrue && op <= SpvOpSpecConstantOp) || op == kOpSpecConstantCompositeReplicate;
}

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_CONSTANTS_CONSTANTS_H_
