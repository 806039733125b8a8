// Linking and the reflection's structures, through the C API.
#include <gtest/gtest.h>

#include <memory>
#include <string>
#include <vector>

#include "tincture/reflection_c.h"
#include "unit/command_fixture.h"

namespace tincture {
namespace {

class CReflection : public Command {
 protected:
  std::string Compile(const std::string& name) {
    Succeeds("glslangValidator -V " TINCTURE_TEST_DIR "/../examples/shaders/" + name + " -o a.spv");
    return Read("a.spv");
  }
  const TinctureResult* Keep(TinctureResult* result) {
    return results.emplace_back(result, tincture_result_destroy).get();
  }
  void Set(const char* name, const char* value) {
    EXPECT_EQ(tincture_options_set(options.get(), name, value), nullptr);
  }

  std::shared_ptr<TinctureOptions> options = {tincture_options_create(), tincture_options_destroy};
  std::vector<std::shared_ptr<TinctureResult>> results;
};

TEST_F(CReflection, GivesStructuresOnlyWithAReflection) {
  const std::string bytes = Compile("powers.comp");
  EXPECT_EQ(tincture_result_reflection_structures(Keep(tincture_translate_bytes(bytes.data(), bytes.size(), nullptr))),
            nullptr);
  Set("reflect", "true");
  EXPECT_EQ(tincture_result_reflection_structures(Keep(tincture_translate_bytes("x", 1, options.get()))), nullptr);
}

TEST_F(CReflection, DescribesAModule) {
  const std::string bytes = Compile("powers.comp");
  Set("reflect", "true");
  Set("overrides", "kTerms=5");
  const TinctureResult* result = Keep(tincture_translate_bytes(bytes.data(), bytes.size(), options.get()));
  const TinctureReflection* reflection = tincture_result_reflection_structures(result);
  ASSERT_NE(reflection, nullptr);
  EXPECT_EQ(tincture_result_reflection_structures(result), reflection);
  EXPECT_TRUE(TINCTURE_HAS_FIELD(reflection, TinctureReflection, pipeline));
  EXPECT_EQ(reflection->pipeline, nullptr);
  ASSERT_EQ(reflection->frozen_constant_count, 1U);
  EXPECT_EQ(reflection->frozen_constants[0]->value, 5);

  ASSERT_EQ(reflection->entry_point_count, 1U);
  const TinctureEntryPoint& entry = *reflection->entry_points[0];
  EXPECT_STREQ(entry.stage, "compute");
  EXPECT_EQ(entry.workgroup_size[0], 8U);
  ASSERT_EQ(entry.input_count, 1U);
  EXPECT_STREQ(entry.inputs[0]->builtin, "global_invocation_id");
  EXPECT_EQ(entry.inputs[0]->location, TINCTURE_NONE);
  EXPECT_NE(entry.outputs, nullptr);
  ASSERT_EQ(entry.resource_count, 2U);
  EXPECT_STREQ(entry.resources[0]->layout->type, "storage");
  EXPECT_EQ(entry.resources[0]->layout->visibility, 4U);
  EXPECT_EQ(entry.resources[0]->origin->members[0]->array_stride, 4U);
  EXPECT_EQ(entry.resources[1]->binding, 999U);
  EXPECT_STREQ(entry.resources[1]->origin->members[0]->name, "factor");
}

TEST_F(CReflection, LinksAndDescribesThePipeline) {
  const std::string vertex = Compile("triangle.vert");
  const std::string fragment = Compile("triangle.frag");
  Set("reflect", "true");
  Set("color-targets", "bgra8unorm,,r8unorm");
  const std::shared_ptr<TinctureOptions> copy(tincture_options_copy(options.get()), tincture_options_destroy);
  Set("color-targets", "r8unorm");
  const TinctureReflection* reflection = tincture_result_reflection_structures(
      Keep(tincture_link_bytes(fragment.data(), fragment.size(), vertex.data(), vertex.size(), copy.get())));
  ASSERT_NE(reflection, nullptr);
  const TincturePipeline& pipeline = *reflection->pipeline;
  EXPECT_STRNE(pipeline.vertex_entry_point, pipeline.fragment_entry_point);
  EXPECT_STREQ(pipeline.compute_entry_point, "");
  ASSERT_EQ(pipeline.bind_group_layout_count, 2U);
  EXPECT_EQ(pipeline.bind_group_layouts[0]->entries[0]->visibility, 3U);
  ASSERT_EQ(pipeline.bind_group_layouts[1]->entry_count, 2U);
  EXPECT_STREQ(pipeline.bind_group_layouts[1]->entries[1]->kind, "sampler");
  ASSERT_EQ(pipeline.color_target_count, 3U);
  EXPECT_STREQ(pipeline.color_targets[0]->format, "bgra8unorm");
  EXPECT_STREQ(pipeline.color_targets[1]->format, "");
  EXPECT_EQ(pipeline.color_targets[2]->is_written, 0);

  EXPECT_EQ(tincture_result_ok(Keep(tincture_link_bytes(vertex.data(), vertex.size(), nullptr, 0, nullptr))), 1);
  const TinctureResult* refused = Keep(tincture_link_bytes(vertex.data(), vertex.size(), "", 0, nullptr));
  EXPECT_EQ(tincture_result_ok(refused), 0);
  EXPECT_EQ(tincture_result_diagnostic_number(refused, 0, TINCTURE_DIAGNOSTIC_INPUT), 1U);
}

TEST_F(CReflection, GivesASourceMapOnlyIfAsked) {
  Succeeds("glslangValidator -V -g " TINCTURE_TEST_DIR "/source_maps/shade.vert -o a.spv");
  const std::string bytes = Read("a.spv");
  const auto map = [&] {
    return std::string(
        tincture_result_source_map(Keep(tincture_translate_bytes(bytes.data(), bytes.size(), options.get()))));
  };
  EXPECT_EQ(map(), "");
  Set("source-map", "true");
  Succeeds("tint a.spv -f none --source-map -");
  EXPECT_TRUE(Has(out, "shade.vert"));
  EXPECT_EQ(map(), out);
}

}  // namespace
}  // namespace tincture
