// Inverses of matrices, by their cofactors. T is the matrix.
#include "polyfill/numbers.h"

namespace tincture::polyfill {

constexpr Library kMatrices("matrices", R"ir(
fn @inverse2x2<T>(%m: T) -> T {
  %adjugate = T(vec2<scalar<T>>(%m[1].y, -%m[0].y), vec2<scalar<T>>(-%m[1].x, %m[0].x))
  return Scale(%adjugate, 1 / Determinant(%m))
}

fn @inverse3x3<T>(%m: T) -> T {
  return Scale(Transpose(T(Cross(%m[1], %m[2]), Cross(%m[2], %m[0]), Cross(%m[0], %m[1]))), 1 / Determinant(%m))
}

// Each pair of columns spans a plane, whose six 2x2 minors are a cross product and a weighted difference. A row of
// cofactors is one column wedged with the plane of the other pair.
fn @inverse4x4<T>(%m: T) -> T {
  %a = %m[0].xyz
  %b = %m[1].xyz
  %c = %m[2].xyz
  %d = %m[3].xyz
  %cd_normal = Cross(%c, %d)
  %cd_moment = Scale(%c, %m[3].w) - Scale(%d, %m[2].w)
  %ab_normal = Cross(%a, %b)
  %ab_moment = Scale(%a, %m[1].w) - Scale(%b, %m[0].w)
  %rows = T(vec4<scalar<T>>(Cross(%b, %cd_moment) + Scale(%cd_normal, %m[1].w), -Dot(%b, %cd_normal)),
            -vec4<scalar<T>>(Cross(%a, %cd_moment) + Scale(%cd_normal, %m[0].w), -Dot(%a, %cd_normal)),
            vec4<scalar<T>>(Cross(%d, %ab_moment) + Scale(%ab_normal, %m[3].w), -Dot(%d, %ab_normal)),
            -vec4<scalar<T>>(Cross(%c, %ab_moment) + Scale(%ab_normal, %m[2].w), -Dot(%c, %ab_normal)))
  return Scale(Transpose(%rows), 1 / Determinant(%m))
}
)ir");

}  // namespace tincture::polyfill
