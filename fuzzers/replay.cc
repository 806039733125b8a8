// Runs every fuzzer's checks on files, without libFuzzer, so with any compiler.
// usage: fuzz_replay [--wgsl FOLDER] FILE_OR_FOLDER...
// With --wgsl it only translates to WGSL, and saves in FOLDER what is accepted.
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "checks.h"

namespace {

namespace fs = std::filesystem;

void Replay(const fs::path& path, const fs::path& wgsl_folder) {
  std::ifstream file(path, std::ios::binary);
  const std::vector<uint8_t> input(std::istreambuf_iterator<char>(file), {});
  if (wgsl_folder.empty()) (void)std::fprintf(stderr, "%s\n", path.c_str());
  const std::string wgsl = tincture::fuzz::CheckWgsl(input);
  if (wgsl_folder.empty()) {
    tincture::fuzz::CheckSpirv(input);
    tincture::fuzz::CheckText(input);
  } else if (!wgsl.empty()) {
    std::ofstream(wgsl_folder / (path.filename().string() + ".wgsl"), std::ios::binary) << wgsl;
  }
}

}  // namespace

int main(int argc, char** argv) {
  std::span<char*> args = std::span(argv, argc).subspan(1);
  fs::path wgsl_folder;
  if (args.size() >= 2 && std::string_view(args[0]) == "--wgsl") {
    wgsl_folder = args[1];
    args = args.subspan(2);
  }
  for (const char* arg : args) {
    if (fs::is_regular_file(arg)) {
      Replay(arg, wgsl_folder);
      continue;
    }
    for (const fs::directory_entry& entry : fs::directory_iterator(arg)) Replay(entry.path(), wgsl_folder);
  }
  return args.empty() ? 1 : 0;
}
