// Times the whole public call from SPIR-V to WGSL, with default options. usage: tincture_timing [--warm] FILE.spv...
// Each call starts from nothing, unless --warm has one Translator make them all.
// For each module that translates it prints, between tabs: the path, the best time in microseconds, and the bytes of
// input and of output.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <span>
#include <string>
#include <string_view>

#include "cli/files.h"
#include "input/decode.h"
#include "tincture/tincture.h"

namespace {

using Clock = std::chrono::steady_clock;

constexpr int kMaxRuns = 200;
constexpr auto kTimePerModule = std::chrono::milliseconds(20);

void Time(const char* path, tincture::Translator* warm) {
  std::string bytes;
  if (const std::string error = tincture::cli::ReadFile(path, size_t{1} << 30, bytes); !error.empty()) {
    (void)std::fprintf(stderr, "%s: %s\n", path, error.c_str());
    return;
  }
  const std::vector<uint32_t> words = tincture::input::Decode(bytes).words;
  Clock::duration best = Clock::duration::max();
  size_t output_bytes = 0;
  const Clock::time_point start = Clock::now();
  for (int run = 0; run == 0 || (run < kMaxRuns && Clock::now() - start < kTimePerModule); ++run) {
    const Clock::time_point before = Clock::now();
    const tincture::Result result = warm != nullptr ? warm->Translate(words) : tincture::Translate(words);
    best = std::min(best, Clock::now() - before);
    if (!result.ok) return;
    output_bytes = result.text.size();
  }
  const double microseconds = std::chrono::duration<double, std::micro>(best).count();
  std::printf("%s\t%.1f\t%zu\t%zu\n", path, microseconds, bytes.size(), output_bytes);
}

}  // namespace

int main(int argc, char** argv) {
  const bool is_warm = argc > 1 && std::string_view(argv[1]) == "--warm";
  tincture::Translator translator;
  for (const char* path : std::span(argv + (is_warm ? 2 : 1), argv + argc)) Time(path, is_warm ? &translator : nullptr);
  return 0;
}
