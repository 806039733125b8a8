// Shows that cost is linear: translates each shape at a tenth of its largest size and at all of it, and prints the
// ratios of time and of peak heap. It fails if one is over 13. Time is the least processor time of several runs.
// usage: tincture_scaling [PART_OF_A_NAME]
//        tincture_scaling --write FOLDER    saves each shape at its largest, and one tiny module, for large.mjs
#include <malloc.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <new>
#include <string>
#include <string_view>
#include <vector>

#include "spirv_tools/spirv_tools.h"
#include "tincture/tincture.h"
#include "unit/shapes.h"

namespace {

constexpr double kMaxRatio = 13;
constexpr int kRuns = 25;

struct Heap {
  size_t now = 0;
  size_t peak = 0;
};
Heap& TheHeap() {
  static Heap heap;
  return heap;
}

struct Cost {
  double milliseconds = 1e9;
  double megabytes = 0;
  bool ok = true;
};

void Measure(const std::vector<uint32_t>& words, const tincture::Options& options, Cost& cost) {
  Heap& heap = TheHeap();
  const size_t before = heap.peak = heap.now;
  const std::clock_t start = std::clock();
  cost.ok &= tincture::Translate(words, options).ok;
  cost.milliseconds = std::min(cost.milliseconds, 1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  cost.megabytes = static_cast<double>(heap.peak - before) / 1e6;
}

bool Report(const tincture::shapes::Shape& shape) {
  tincture::Diagnostic error;
  const auto small_words = tincture::spirv_tools::Assemble(shape.make(shape.largest / 10), error);
  const auto large_words = tincture::spirv_tools::Assemble(shape.make(shape.largest), error);
  if (!small_words || !large_words) return false;
  bool all_linear = true;
  for (const tincture::Format format : {tincture::Format::kWgsl, tincture::Format::kSpirv}) {
    tincture::Options options;
    options.format = format;
    Cost small;
    Cost large;
    for (int run = 0; run < kRuns; ++run) {
      Measure(*small_words, options, small);
      Measure(*large_words, options, large);
    }
    const double time = large.milliseconds / small.milliseconds;
    const double memory = large.megabytes / small.megabytes;
    const bool linear = small.ok && large.ok && time <= kMaxRatio && memory <= kMaxRatio;
    std::printf("%-24s %-6s %7u %8.2f %5.1fx %8.1f %5.1fx%s\n", std::string(shape.name).c_str(),
                format == tincture::Format::kWgsl ? "wgsl" : "spirv", shape.largest, large.milliseconds, time,
                large.megabytes, memory, linear ? "" : "  FAILED");
    all_linear &= linear;
  }
  return all_linear;
}

bool Save(const std::string& assembly, const std::string& path) {
  tincture::Diagnostic error;
  const auto words = tincture::spirv_tools::Assemble(assembly, error);
  if (!words) return false;
  std::ofstream file(path, std::ios::binary);
  file.write(reinterpret_cast<const char*>(words->data()), static_cast<std::streamsize>(4 * words->size()));
  return file.flush().good();
}

bool SaveShapes(const std::string& folder) {
  return Save(tincture::shapes::kShapes[0].make(1), folder + "/tiny.spv") &&
         std::ranges::all_of(tincture::shapes::kShapes, [&](const tincture::shapes::Shape& shape) {
           return Save(shape.make(shape.largest), folder + "/" + std::string(shape.name) + ".spv");
         });
}

}  // namespace

// NOLINTBEGIN(*-no-malloc, *-owning-memory): these count what the library allocates.
void* operator new(size_t size) {
  void* block = std::malloc(std::max<size_t>(size, 1));
  if (block == nullptr) std::abort();
  Heap& heap = TheHeap();
  heap.now += malloc_usable_size(block);
  heap.peak = std::max(heap.peak, heap.now);
  return block;
}
void operator delete(void* block) noexcept {
  TheHeap().now -= malloc_usable_size(block);
  std::free(block);
}
// NOLINTEND(*-no-malloc, *-owning-memory)
void operator delete(void* block, size_t /*size*/) noexcept { operator delete(block); }

int main(int argc, char** argv) {
  // Otherwise only the large size pays for fresh pages from the kernel on each run.
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, -1);
  const std::string_view filter = argc > 1 ? argv[1] : "";
  if (filter == "--write") return argc == 3 && SaveShapes(argv[2]) ? 0 : 1;
  std::printf("%-24s %-6s %7s %8s %6s %8s %6s\n", "shape", "format", "size", "ms", "ratio", "MB", "ratio");
  bool ok = true;
  for (const tincture::shapes::Shape& shape : tincture::shapes::kShapes) {
    if (shape.name.find(filter) != std::string_view::npos) ok = Report(shape) && ok;
  }
  return ok ? 0 : 1;
}
