// The file that describes a device.
#include "cli/target_file.h"

#include <gtest/gtest.h>

namespace tincture::cli {
namespace {

FeatureLevel LevelOfFile(std::string_view text) {
  Target target;
  EXPECT_EQ(ParseTarget(text, target), "");
  return target.level;
}

TEST(TargetFile, ALimitBelowCoreShowsACompatibilityDevice) {
  EXPECT_EQ(LevelOfFile("{}"), FeatureLevel::kCore);
  EXPECT_EQ(LevelOfFile(R"({"limits": {"maxStorageBuffersInVertexStage": 8}})"), FeatureLevel::kCore);
  EXPECT_EQ(LevelOfFile(R"({"limits": {"maxStorageBuffersInVertexStage": 0}})"), FeatureLevel::kCompatibility);
  EXPECT_EQ(LevelOfFile(R"({"featureLevel": "core", "limits": {"maxStorageBuffersInVertexStage": 0}})"),
            FeatureLevel::kCore);
}

TEST(TargetFile, MayHaveComments) {
  EXPECT_EQ(LevelOfFile("// An old phone.\n{\"featureLevel\": \"compatibility\"}"), FeatureLevel::kCompatibility);
}

TEST(TargetFile, AnEmptyOneIsNamed) {
  Target target;
  EXPECT_EQ(ParseTarget("\r\n", target), "it is empty");
}

}  // namespace
}  // namespace tincture::cli
