// Google Benchmark for the reader, the verifier, each pass that runs, the writers, and the whole call in each format.
// usage: tincture_bench [--benchmark_...] [FILE_OR_FOLDER...], by default the examples and the assembly in test/run
//
// One iteration takes every module that translates through the stage. Each is brought to the stage outside the measured
// time. That is processor time, which other work on the machine does not add to.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <ctime>
#include <filesystem>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "api/passes.h"
#include "cli/files.h"
#include "input/decode.h"
#include "ir/verify/verify.h"
#include "reflect/reflect.h"
#include "spirv/reader/read.h"
#include "spirv/writer/write.h"
#include "spirv_tools/spirv_tools.h"
#include "tincture/tincture.h"
#include "wgsl/writer/write.h"

namespace tincture {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<uint32_t>;

Words Load(const fs::path& path) {
  std::string bytes;
  if (!cli::ReadFile(path.string(), size_t{1} << 30, bytes).empty()) return {};
  input::Decoded decoded = input::Decode(bytes);
  if (decoded.form != input::Form::kAssembly) return decoded.words;
  return spirv_tools::Assemble(decoded.assembly, decoded.error).value_or(Words());
}

Options OptionsFor(Format format) {
  Options options;
  options.format = format;
  return options;
}

std::vector<Words> LoadAll(const std::vector<std::string>& roots) {
  std::vector<fs::path> paths;
  for (const std::string& root : roots) {
    std::error_code not_a_folder;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root, not_a_folder)) {
      if (entry.path().extension() == ".spv" || entry.path().extension() == ".spvasm") paths.push_back(entry.path());
    }
    if (not_a_folder) paths.emplace_back(root);
  }
  std::ranges::sort(paths);
  std::vector<Words> samples;
  for (const fs::path& path : paths) {
    Words words = Load(path);
    if (Translate(words).ok && Translate(words, OptionsFor(Format::kSpirv)).ok) samples.push_back(std::move(words));
  }
  return samples;
}

struct Step {
  std::string name;
  Format format;
  size_t passes_before;  // How much of the list runs first.
  std::function<void(const Words&, ir::Module&, const Options&, Diagnostics&)> run;
};

void Measure(benchmark::State& state, const std::vector<Words>* samples, const Step& step) {
  const Options options = OptionsFor(step.format);
  std::vector<ir::Module> modules;
  for (const Words& words : *samples) {
    Diagnostics diagnostics;
    modules.push_back(spirv::Read(words, {}, diagnostics));
    RunPasses(Passes().first(step.passes_before), modules.back(), options, diagnostics);
  }
  int64_t bytes = 0;
  while (state.KeepRunning()) {
    std::vector<ir::Module> copies = modules;
    const std::clock_t before = std::clock();
    for (size_t i = 0; i < copies.size(); ++i) {
      Diagnostics diagnostics;
      step.run((*samples)[i], copies[i], options, diagnostics);
      bytes += static_cast<int64_t>((*samples)[i].size() * 4);
    }
    state.SetIterationTime(static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC);
  }
  state.SetBytesProcessed(bytes);
  state.counters["modules"] = static_cast<double>(samples->size());
}

std::vector<Step> Steps() {
  using enum Format;
  using In = const Words&;
  using Chosen = const Options&;
  std::vector<Step> steps = {
      {"read", kWgsl, 0, [](In in, ir::Module& m, Chosen, Diagnostics& d) { m = spirv::Read(in, {}, d); }},
      {"verify", kWgsl, 0, [](In, ir::Module& m, Chosen, Diagnostics& d) { ir::Verify(m, d); }}};
  for (size_t i = 0; i < Passes().size(); ++i) {
    const Pass& pass = Passes()[i];
    if (pass.when == Pass::When::kLinked) continue;
    steps.push_back({StrCat({"pass/", pass.name}), pass.when == Pass::When::kSpirv ? kSpirv : kWgsl, i,
                     [&pass](In, ir::Module& m, Chosen o, Diagnostics& d) { pass.run(m, o, d); }});
  }
  const size_t all = Passes().size();
  const auto whole = [](In in, ir::Module&, Chosen o, Diagnostics&) { benchmark::DoNotOptimize(Translate(in, o)); };
  steps.insert(
      steps.end(),
      {{"limits", kWgsl, all, [](In, ir::Module& m, Chosen o, Diagnostics& d) { reflect::Describe(m, o, d); }},
       {"write_wgsl", kWgsl, all, [](In, ir::Module& m, Chosen o, Diagnostics& d) { wgsl::Write(m, o, d, nullptr); }},
       {"write_spirv", kSpirv, all,
        [](In, ir::Module& m, Chosen o, Diagnostics& d) { spirv::Write(m, o, d, nullptr); }},
       {"whole_wgsl", kWgsl, 0, whole},
       {"whole_spirv", kSpirv, 0, whole}});
  return steps;
}

}  // namespace
}  // namespace tincture

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  std::vector<std::string> roots(argv + 1, argv + argc);
  if (roots.empty()) roots = {TINCTURE_SOURCE_DIR "/examples/shaders", TINCTURE_SOURCE_DIR "/test/run"};
  const std::vector<tincture::Words> samples = tincture::LoadAll(roots);
  if (samples.empty()) {
    tincture::cli::Print(stderr, "no module translates\n");
    return 1;
  }
  // Most passes take next to no time, so a count that filled the usual half second would copy modules for hours.
  constexpr int kIterations = 20;
  for (const tincture::Step& step : tincture::Steps()) {
    benchmark::RegisterBenchmark(step.name.c_str(), tincture::Measure, &samples, step)
        ->UseManualTime()
        ->Iterations(kIterations)
        ->Unit(benchmark::kMicrosecond);
  }
  benchmark::RunSpecifiedBenchmarks();
  return 0;
}
