// Google Benchmark by stage, and for the whole call in each format.
// usage: tincture_bench [--benchmark_...] [FILE_OR_FOLDER...], by default the examples and the assembly in test/run
//
// One iteration takes every module that translates through the stage. A stage that changes its module is given a fresh
// copy, outside the measured time. That is processor time, which other work on the machine does not add to.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <ctime>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "cli/files.h"
#include "cli/spirv_tools.h"
#include "input/decode.h"
#include "ir/verify/verify.h"
#include "lower/uniformity/make_uniform.h"
#include "opt/optimize.h"
#include "reflect/reflect.h"
#include "spirv/reader/read.h"
#include "spirv/writer/write.h"
#include "tincture/tincture.h"
#include "wgsl/writer/write.h"

namespace tincture {
namespace {

namespace fs = std::filesystem;

// A module as each stage finds it.
struct Sample {
  std::vector<uint32_t> words;
  ir::Module read;
  ir::Module tidied;
  ir::Module uniform;
};

std::optional<Sample> Load(const fs::path& path) {
  std::string bytes;
  if (!cli::ReadFile(path.string(), size_t{1} << 30, bytes).empty()) return std::nullopt;
  input::Decoded decoded = input::Decode(bytes);
  if (Diagnostic ignored; decoded.form == input::Form::kAssembly) {
    decoded.words = cli::Assemble(decoded.assembly, ignored).value_or(std::vector<uint32_t>());
  }
  if (!Translate(decoded.words).ok) return std::nullopt;
  Diagnostics diagnostics;
  Sample sample;
  sample.words = std::move(decoded.words);
  sample.read = spirv::Read(sample.words, {}, diagnostics);
  sample.tidied = sample.read;
  opt::Optimize(sample.tidied, diagnostics);
  sample.uniform = sample.tidied;
  lower::MakeUniform(sample.uniform, {}, diagnostics);
  return sample;
}

std::vector<Sample> LoadAll(const std::vector<std::string>& roots) {
  std::vector<fs::path> paths;
  for (const std::string& root : roots) {
    std::error_code not_a_folder;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root, not_a_folder)) {
      if (entry.path().extension() == ".spv" || entry.path().extension() == ".spvasm") paths.push_back(entry.path());
    }
    if (not_a_folder) paths.emplace_back(root);
  }
  std::ranges::sort(paths);
  std::vector<Sample> samples;
  for (const fs::path& path : paths) {
    if (std::optional<Sample> sample = Load(path)) samples.push_back(std::move(*sample));
  }
  return samples;
}

using StageFunction = void (*)(const Sample& sample, ir::Module& module, Diagnostics& diagnostics);

// `start` is the module to copy for the stage, if it takes one.
void Measure(benchmark::State& state, const std::vector<Sample>* samples, ir::Module Sample::* start,
             StageFunction stage) {
  int64_t bytes = 0;
  while (state.KeepRunning()) {
    std::clock_t elapsed = 0;
    for (const Sample& sample : *samples) {
      ir::Module module = start == nullptr ? ir::Module() : sample.*start;
      Diagnostics diagnostics;
      const std::clock_t before = std::clock();
      stage(sample, module, diagnostics);
      elapsed += std::clock() - before;
      bytes += static_cast<int64_t>(sample.words.size() * 4);
    }
    state.SetIterationTime(static_cast<double>(elapsed) / CLOCKS_PER_SEC);
  }
  state.SetBytesProcessed(bytes);
  state.counters["modules"] = static_cast<double>(samples->size());
}

template <Format OutputFormat>
void TranslateWhole(const Sample& sample, ir::Module& /*module*/, Diagnostics& /*diagnostics*/) {
  Options options;
  options.format = OutputFormat;
  benchmark::DoNotOptimize(Translate(sample.words, options));
}

void Register(const std::vector<Sample>& samples) {
  const auto add = [&](const char* name, ir::Module Sample::* start, StageFunction stage) {
    benchmark::RegisterBenchmark(name, Measure, &samples, start, stage)->UseManualTime()->Unit(benchmark::kMillisecond);
  };
  add("read", nullptr, [](const Sample& s, ir::Module& m, Diagnostics& d) { m = spirv::Read(s.words, {}, d); });
  add("verify", &Sample::read, [](const Sample&, ir::Module& m, Diagnostics& d) { ir::Verify(m, d); });
  add("optimize", &Sample::read, [](const Sample&, ir::Module& m, Diagnostics& d) { opt::Optimize(m, d); });
  add("uniformity", &Sample::tidied,
      [](const Sample&, ir::Module& m, Diagnostics& d) { lower::MakeUniform(m, {}, d); });
  add("limits", &Sample::uniform, [](const Sample&, ir::Module& m, Diagnostics& d) { reflect::Describe(m, {}, d); });
  add("write_wgsl", &Sample::uniform, [](const Sample& s, ir::Module& m, Diagnostics& d) {
    benchmark::DoNotOptimize(wgsl::Write(std::move(m), {}, d, nullptr));
  });
  add("write_spirv", &Sample::tidied, [](const Sample&, ir::Module& m, Diagnostics& d) {
    spirv::AssignSpecIds(m);
    benchmark::DoNotOptimize(spirv::Write(std::move(m), {}, d, nullptr));
  });
  add("whole_wgsl", nullptr, TranslateWhole<Format::kWgsl>);
  add("whole_spirv", nullptr, TranslateWhole<Format::kSpirv>);
}

}  // namespace
}  // namespace tincture

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  std::vector<std::string> roots(argv + 1, argv + argc);
  if (roots.empty()) roots = {TINCTURE_SOURCE_DIR "/examples/shaders", TINCTURE_SOURCE_DIR "/test/run"};
  const std::vector<tincture::Sample> samples = tincture::LoadAll(roots);
  if (samples.empty()) {
    tincture::cli::Print(stderr, "no module translates\n");
    return 1;
  }
  tincture::Register(samples);
  benchmark::RunSpecifiedBenchmarks();
  return 0;
}
