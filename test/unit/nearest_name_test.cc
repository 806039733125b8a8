// Suggestions for mistyped names.
#include "base/nearest_name.h"

#include <gtest/gtest.h>

#include <array>

namespace tincture {
namespace {

constexpr std::array<std::string_view, 4> kNames = {"rgba8snorm", "rgba8unorm", "point-size", "albedo_sampler"};

TEST(NearestName, FindsTheNameBehindASlip) {
  EXPECT_EQ(DidYouMean("rgba8unrom", kNames), "did you mean 'rgba8unorm'?");
  EXPECT_EQ(DidYouMean("POINT_SIZE", kNames), "did you mean 'point-size'?");
  EXPECT_EQ(DidYouMean("albedo", kNames), "did you mean 'albedo_sampler'?");
}

TEST(NearestName, PrefersTheFirstOfEquals) { EXPECT_EQ(DidYouMean("rgba8norm", kNames), "did you mean 'rgba8snorm'?"); }

TEST(NearestName, SuggestsNothingThatIsFar) {
  for (const char* typed : {"", "a", "doubles"}) EXPECT_EQ(DidYouMean(typed, kNames), "") << typed;
  const std::string huge(1 << 20, 'a');
  EXPECT_EQ(DidYouMean(huge, std::array{huge + "b"}), "");
}

}  // namespace
}  // namespace tincture
