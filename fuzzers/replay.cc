// Works on the fuzzers' inputs without libFuzzer, so with any compiler.
// usage: fuzz_replay FILE_OR_FOLDER...                         run every fuzzer's checks
//        fuzz_replay --wgsl FOLDER FILE_OR_FOLDER...           save the WGSL of each input that is accepted
//        fuzz_replay --mutants COUNT FOLDER FILE_OR_FOLDER...  save mutants of each input, the same ones every time
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <functional>
#include <iterator>
#include <span>
#include <string>
#include <string_view>

#include "checks.h"
#include "mutate.h"

namespace {

namespace fs = std::filesystem;
namespace fuzz = tincture::fuzz;

void Check(const fs::path& path, const fuzz::Bytes& input) {
  (void)std::fprintf(stderr, "%s\n", path.c_str());
  fuzz::CheckWgsl(input);
  fuzz::CheckSpirv(input);
  fuzz::CheckText(input);
}

void SaveWgsl(const fs::path& folder, const fs::path& path, const fuzz::Bytes& input) {
  const std::string wgsl = fuzz::CheckWgsl(input);
  if (!wgsl.empty()) std::ofstream(folder / (path.filename().string() + ".wgsl"), std::ios::binary) << wgsl;
}

void SaveMutants(int count, const fs::path& folder, const fs::path& path, const fuzz::Bytes& input) {
  uint32_t seed = 0;
  for (const uint8_t byte : input) seed = (seed * 31) + byte;
  fuzz::Random random(seed);
  for (int i = 0; i < count; ++i) {
    const fuzz::Bytes mutant = Mutate(input, random);
    std::ofstream(folder / (std::to_string(i) + "-" + path.filename().string()), std::ios::binary)
        << std::string(mutant.begin(), mutant.end());
  }
}

fuzz::Bytes Read(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

}  // namespace

int main(int argc, char** argv) {
  std::span<char*> args = std::span(argv, argc).subspan(1);
  std::function<void(const fs::path&, const fuzz::Bytes&)> action = Check;
  if (args.size() >= 2 && std::string_view(args[0]) == "--wgsl") {
    action = std::bind_front(SaveWgsl, fs::path(args[1]));
    args = args.subspan(2);
  } else if (args.size() >= 3 && std::string_view(args[0]) == "--mutants") {
    action = std::bind_front(SaveMutants, std::stoi(args[1]), fs::path(args[2]));
    args = args.subspan(3);
  }
  for (const char* arg : args) {
    if (fs::is_regular_file(arg)) {
      action(arg, Read(arg));
      continue;
    }
    for (const fs::directory_entry& entry : fs::directory_iterator(arg)) action(entry.path(), Read(entry.path()));
  }
  return args.empty() ? 1 : 0;
}
