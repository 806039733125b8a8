// Rounds sizes and offsets up.
#ifndef TINCTURE_BASE_ROUND_UP_H_
#define TINCTURE_BASE_ROUND_UP_H_

namespace tincture {

// A multiple of zero leaves the value as it is.
template <class T>
constexpr T RoundUp(T value, T multiple) {
  return multiple == 0 ? value : (value + multiple - 1) / multiple * multiple;
}

}  // namespace tincture

#endif  // TINCTURE_BASE_ROUND_UP_H_
