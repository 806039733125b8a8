// The command's flags, streams, messages and batch mode.
#include "api/option_table.h"
#include "base/text.h"
#include "cli/inspector.h"
#include "unit/command_fixture.h"

namespace tincture {
namespace {

TEST_F(Command, TranslatesFilesAndStreamsAlike) {
  Succeeds("tint blur.spvasm");
  const std::string wgsl = out;
  EXPECT_TRUE(Has(wgsl, "@fragment"));
  EXPECT_EQ(err, "");
  for (const char* script : {"tint <blur.spvasm", "cat blur.spvasm | tint - -o -", "tint -fwgsl -- blur.spvasm",
                             "tint blur.spvasm --output-name=a && cat a", "sed 's/$/\r/' blur.spvasm | tint"}) {
    Succeeds(script);
    EXPECT_EQ(out, wgsl) << script;
  }
}

TEST_F(Command, InfersTheFormatFromTheOutputName) {
  Succeeds("tint blur.spvasm -o a.spv --validate && tint blur.spvasm -o a.spvasm && tint a.spv -f spirv -o b.wgsl");
  EXPECT_TRUE(Read("a.spv").starts_with("\x03\x02\x23\x07"));
  EXPECT_TRUE(Has(Read("a.spvasm"), "OpEntryPoint Fragment"));
  EXPECT_TRUE(Read("b.wgsl").starts_with("\x03\x02\x23\x07"));
}

TEST_F(Command, TakesTheFlagsOfGooglesTint) {
  Succeeds(
      "tint -if spvasm -ep main --allow-non-uniform-derivatives true --disable-unreachable-code-warning "
      "--rename-all false --sampler-mapping '0,0:2,1' --validate --color off --ep main blur.spvasm");
  EXPECT_TRUE(Has(out, "@group(2) @binding(1)"));
  Succeeds(
      "tint --minify blur.spvasm >a && tint --minify true blur.spvasm | cmp - a && ! tint --minify=false blur.spvasm | "
      "cmp - a");
  Succeeds("tint --parse-only blur.spvasm -o none.wgsl && test ! -e none.wgsl");
  Succeeds("tint --dump-ir --parse-only blur.spvasm");
  EXPECT_TRUE(Has(out, "main"));
}

TEST_F(Command, DumpsTheCfgAndTheIrAfterAnyPass) {
  Succeeds("tint --dump-cfg --parse-only blur.spvasm");
  EXPECT_TRUE(Has(out, "back"));
  Succeeds("tint --dump-ir-after samplers -f none blur.spvasm");
  EXPECT_TRUE(Has(out, "// --- after samplers\n") && Has(out, "role: combined_sampler") && !Has(out, "TextureSample"));
  Succeeds("tint --dump-ir-after all -f spirv -o blur.spv blur.spvasm");
  EXPECT_TRUE(Has(out, "// --- after reading\n") && Has(out, "// --- after harden-overflow\n"));
  Succeeds("tint --dump-ir-after harden-loops -f none blur.spvasm");
  EXPECT_TRUE(Has(out, "does not run"));
  Fails("tint --dump-ir-after optimise blur.spvasm", "did you mean 'optimize'");
  Fails("tint --dump-ir-after list blur.spvasm", "flip-y, stage-rules");
  Fails("tint --heap-slot 4294967295:0 blur.spvasm", "can be at most 2147483647");
}

TEST_F(Command, SaysWhatIsWrongWithACommandLine) {
  Fails("tint --frobnicate blur.spvasm", "there is no option '--frobnicate'");
  Fails("tint blur.spvasm -o", "needs a value");
  Fails("tint blur.spvasm -f msl", "does not write msl");
  Fails("tint blur.spvasm -o a.hlsl", "does not write hlsl");
  Fails("tint -if wgsl a.wgsl", "does not read WGSL");
  Fails("tint -if spirv blur.spvasm", "this is assembly");
  Fails("tint --sampler-offset x blur.spvasm", "takes N, not 'x'");
  Fails("tint blur.spvasm points.spvasm", "need --output-dir");
  Fails("tint blur.spvasm -o a --reflect a", "same place");
  Fails("tint .", "this is a folder");
  Fails("tint missing.spv", "missing.spv: error: cannot read it");
  Fails("tint --limit max_input_bytes=100 blur.spvasm", "max_input_bytes");
}

TEST_F(Command, SuggestsWhatASlipMeant) {
  Fails("tint blur.spvasm --minfy", "there is no option '--minfy'; did you mean '--minify'?");
  Fails("tint blur.spvasm --flipy=true", "did you mean '--flip-y'?");
  Fails("tint blur.spvasm -f wsgl", "not 'wsgl'; did you mean 'wgsl'?");
  Fails("tint blur.spvasm -if spvams", "did you mean 'spvasm'?");
  Fails("tint blur.spvasm --diagnostics-format jsno", "did you mean 'json'?");
  Fails("tint blur.spvasm --storage-format rgba8unrom", "not 'rgba8unrom'; did you mean 'rgba8unorm'?");
  Fails("tint blur.spvasm --storage-format image=rgba8unrom", "help: did you mean 'rgba8unorm'?");
}

TEST_F(Command, DumpsBindingsAsGooglesTintDoes) {
  Succeeds("tint --dump-inspector-bindings blur.spvasm -o a.wgsl");
  const std::string rule = std::string(80, '-') + "\n";
  const auto binding = [](const char* slot, const char* type, const char* dim, const char* kind) {
    return StrCat({"\t", slot, ":\n\t\t resource_type = ", type, "\n\t\t dim = ", dim, "\n\t\t sampled_kind = ", kind,
                   "\n\t\t image_format = None\n\n"});
  };
  EXPECT_EQ(out, rule + "Entry Point = main\n" + binding("[0][0]", "SampledTexture", "2d", "Float") +
                     binding("[0][500]", "Sampler", "None", "Unknown") +
                     binding("[0][999]", "UniformBuffer", "None", "Unknown") + rule);
}

TEST_F(Command, DumpsEachKindOfBindingInTheWordsOfGooglesTint) {
  const auto dump = [](const char* kind, const char* type, const char* dimension, const char* format, bool samples) {
    Reflection reflection;
    Reflection::Layout& layout = reflection.entry_points.emplace_back().resources.emplace_back().layout;
    layout.kind = kind;
    layout.type = type;
    layout.view_dimension = dimension;
    layout.format = format;
    layout.multisampled = samples;
    std::istringstream lines(cli::InspectorBindings(reflection));
    std::string values;
    for (std::string line; std::getline(lines, line);) {
      if (line.starts_with("\t\t")) values += line.substr(line.find('=') + 1);
    }
    return values;
  };
  EXPECT_EQ(dump("buffer", "read-only-storage", "", "", false), " ReadOnlyStorageBuffer None Unknown None");
  EXPECT_EQ(dump("sampler", "comparison", "", "", false), " ComparisonSampler None Unknown None");
  EXPECT_EQ(dump("texture", "depth", "cube-array", "", false), " DepthTexture CubeArray Unknown None");
  EXPECT_EQ(dump("texture", "sint", "2d", "", true), " MultisampledTexture 2d SInt None");
  EXPECT_EQ(dump("storageTexture", "read-write", "2d-array", "rgb10a2uint", false),
            " ReadWriteStorageTexture 2dArray UInt Rgb10A2Uint");
}

TEST_F(Command, WritesHeadersThatHoldTheSameBytes) {
  Write("print.c", R"(#include <stdio.h>
#include "2d-blur.wgsl.h"
#include "out/blur.spv.h"
#include "named"
int main(void) {
  fputs(shader_2d_blur_wgsl, stdout);
  fwrite(blur_spv, 1, sizeof blur_spv, stdout);
  fwrite(kBlur, 1, sizeof kBlur - 1, stdout);
  return 0;
})");
  Succeeds("sed 's/\"strength\"/\"st\xc3\xa4rke\"/' blur.spvasm >a && mv a blur.spvasm");
  for (int run = 0; run < 2; ++run) {
    Succeeds("tint blur.spvasm -o 2d-blur.wgsl.h && tint blur.spvasm -f spirv --output-dir out --c-header");
  }
  Succeeds("tint blur.spvasm -f spvasm --c-name kBlur >named && tint out/blur.spv.h");
  Succeeds("for f in wgsl spirv spvasm; do tint blur.spvasm -f $f; done >expected");
  for (const std::string compiler : {"cc -std=c99", "c++ -x c++"}) {
    Succeeds(compiler + " -Wall -Wextra -Wpedantic -Werror print.c -o print && ./print | cmp - expected");
  }
  Fails("tint blur.spvasm --c-name 'a; b'", "not 'a; b'");
  Succeeds("tint blur.spvasm -o int.h && grep -q shader_int int.h");
  Succeeds("tint blur.spvasm -o plain.h --c-header=false && tint blur.spvasm | cmp - plain.h");
}

TEST_F(Command, ReadsATargetFromAFile) {
  Write("small.json", "\xEF\xBB\xBF{\r\n\"limits\": {\"maxBindGroups\": 1, \"maxNews\": \"many\"}, \"later\": []}\r\n");
  Write("large.json", R"({"features": ["shader-f16", "new"], "limits": {"maxBindGroups": 8.0}})");
  Succeeds("tint blur.spvasm --target small.json");
  Fails("tint blur.spvasm --target core --push-constant-slot 7:0", "maxBindGroups");
  Succeeds("tint blur.spvasm --target large.json --push-constant-slot 7:0");
  Fails("tint blur.spvasm --target large.json --reflect ./large.json", "would replace an input");
  Fails("tint blur.spvasm --target croe", "did you mean 'core'?");
  Fails("tint blur.spvasm --target missing.json", "cannot read it");
  const auto fails = [&](std::string_view text, std::string_view phrase) {
    Write("bad.json", text);
    Fails("tint blur.spvasm --target bad.json", phrase);
  };
  fails("{\n'features'", "line 2");
  fails("\xFF\xFE{", "UTF-16");
  fails(std::string(100000, '[') + std::string(100000, ']'), "not an object");
  fails(R"({"features": {}})", "not a list of names");
  fails(R"({"limits": {"maxBindGroups": "8"}})", "maxBindGroups");
  fails(R"({"featureLevel": 1})", "featureLevel");
}

TEST_F(Command, LinksAPairAndNamesTheInputAtFault) {
  Succeeds("glslangValidator -V " TINCTURE_TEST_DIR "/../examples/shaders/triangle.vert -o v.spv");
  Succeeds("tint --link blur.spvasm v.spv --reflect pair.json");
  EXPECT_TRUE(Has(out, "@vertex"));
  EXPECT_TRUE(Has(out, "@fragment"));
  EXPECT_TRUE(Has(Read("pair.json"), "bindGroupLayouts"));
  Write("notes.txt", "words");
  Fails("tint --link blur.spvasm points.spvasm", "points.spvasm: error");
  Fails("tint --link blur.spvasm notes.txt", "notes.txt: error");
  Fails("tint --link blur.spvasm missing.spv", "missing.spv: error");
  Fails("tint --link blur.spvasm v.spv -o v.spv -f wgsl", "would replace an input");
  Fails("tint --link blur.spvasm v.spv v.spv", "one input or two");
  Fails("tint --link v.spv --output-dir out", "give -o");
}

TEST_F(Command, PointsAtAMistakeInAssembly) {
  Write("bad.spvasm", "OpCapability Shader\nOpMemoryModel Logical Oops\n");
  Fails("tint bad.spvasm", "--> bad.spvasm:2:23\n  2 | OpMemoryModel Logical Oops\n");
}

TEST_F(Command, RefusesAnApproximationUntilItIsAllowed) {
  Fails("tint points.spvasm", "--allow=point-size");
  EXPECT_EQ(out, "");
  Succeeds("tint points.spvasm --allow=point-size");
  EXPECT_TRUE(Has(err, "points.spvasm: warning: "));
  Succeeds("tint points.spvasm --allow all --quiet");
  EXPECT_EQ(err, "");
  Fails("tint points.spvasm --diagnostics-format json", R"("code": "point-size")");
  Fails("tint points.spvasm --color", "\x1b[");
  Fails("tint points.spvasm --verbose", "OpStore %");
}

TEST_F(Command, LeavesOldFilesAloneOnFailure) {
  Write("out/a.wgsl", "old");
  Fails("tint points.spvasm -o out/a.wgsl", "error");
  Fails("tint blur.spvasm -o out/a.wgsl --reflect missing/a.json", "cannot write missing/a.json");
  Succeeds("ls out && cat out/a.wgsl");
  EXPECT_EQ(out, "a.wgsl\nold");
}

TEST_F(Command, WritesThroughLinksAndPipes) {
  Succeeds("touch real && chmod 600 real && ln -s real link && tint blur.spvasm -o link && test -L link");
  EXPECT_TRUE(Has(Read("real"), "@fragment"));
  EXPECT_EQ(fs::status(folder / "real").permissions(), fs::perms::owner_read | fs::perms::owner_write);
  Succeeds("mkfifo pipe && { tint blur.spvasm -o pipe & cmp pipe real; } && test -p pipe");
}

TEST_F(Command, BatchCarriesOnAndIsTheSameOnAnyNumberOfThreads) {
  for (int i = 0; i < 20; ++i) {
    Write("in/" + std::to_string(i % 3) + "/" + std::to_string(i) + ".frag.spvasm",
          i % 4 == 1 ? kRefused : Read("blur.spvasm"));
  }
  Write("in/notes.txt", "not a shader");
  Fails("tint in --output-dir one --reflect one -j1", "15 translated (0 with warnings), 5 failed");
  const std::string messages = err;
  Fails("tint in --output-dir four --reflect four -j 4", messages);
  Succeeds("diff -r one four && tint blur.spvasm | cmp - one/0/3.frag.wgsl && test ! -e one/1/1.frag.wgsl");
  EXPECT_TRUE(Has(Read("one/0/3.frag.json"), "entryPoints"));
}

TEST_F(Command, BatchKeepsOutputsApart) {
  Succeeds("mkdir a b empty && cp blur.spvasm a && cp blur.spvasm b && tint a b/blur.spvasm --output-dir out");
  Succeeds("test -s out/a/blur.wgsl && test -s out/b/blur.wgsl");
  Fails("cp blur.spvasm a/blur && tint a/blur a/blur.spvasm --output-dir out", "is also that of a/blur");
  Fails("tint b --output-dir b -f spvasm", "would replace an input");
  Fails("tint empty --output-dir out", "holds no .spv");
  Succeeds("tint b --output-dir b/out -f spirv && tint b --output-dir b/out -f spirv && test ! -e b/out/out");
}

TEST_F(Command, BatchRefusesStandardOutputAsAFolder) {
  Fails("tint blur.spvasm --output-dir out --reflect -", "--reflect needs a folder");
  Fails("tint blur.spvasm --output-dir out --source-map -", "--source-map needs a folder");
  Fails("tint blur.spvasm --output-dir -", "--output-dir needs a folder");
  Succeeds(
      "test ! -e ./- && test ! -e out && tint blur.spvasm --output-dir out --reflect ./- && test -s ./-/blur.json");
}

TEST_F(Command, DescribesEveryOption) {
  Succeeds("tint --version");
  EXPECT_TRUE(out.starts_with("tint (Tincture) "));
  Succeeds("tint -h");
  const std::string manual = Read(TINCTURE_TEST_DIR "/../docs/options.md");
  for (const OptionSpec& spec : OptionSpecs()) {
    EXPECT_TRUE(Has(out, "--" + std::string(spec.name)));
    EXPECT_TRUE(Has(manual, "`--" + std::string(spec.name)));
  }
}

}  // namespace
}  // namespace tincture
