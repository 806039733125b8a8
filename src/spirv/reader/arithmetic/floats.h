// Float and matrix instructions that WGSL lacks, or gives a looser meaning.
#ifndef TINCTURE_SPIRV_READER_ARITHMETIC_FLOATS_H_
#define TINCTURE_SPIRV_READER_ARITHMETIC_FLOATS_H_

#include "spirv/reader/arithmetic/calculator.h"

namespace tincture::spirv {

ValueId FloorMod(Reader& r, ValueId a, ValueId b);
// False if either is NaN.
ValueId OrderedNotEqual(Reader& r, ValueId a, ValueId b);
ValueId TestNan(Reader& r, ValueId x);
ValueId TestInfinity(Reader& r, ValueId x);
ValueId QuantizeToHalf(Reader& r, ValueId x);

// Min or Max, and Clamp, where a number wins over a NaN.
ValueId PickNumber(Reader& r, Op op, ValueId a, ValueId b);
ValueId ClampNumber(Reader& r, ValueId x, ValueId low, ValueId high);

ValueId Transposed(Reader& r, ValueId matrix);
ValueId OuterProduct(Reader& r, TypeId result, ValueId column, ValueId row);
ValueId InverseMatrix(Reader& r, ValueId matrix);

}  // namespace tincture::spirv

#endif  // TINCTURE_SPIRV_READER_ARITHMETIC_FLOATS_H_
