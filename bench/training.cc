// Translates shaders for the profile of a profile-guided build. usage: tincture_training RUNS FILE.spv...
// Each becomes WGSL that many times, and hardened SPIR-V once.
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <span>
#include <vector>

#include "tincture/tincture.h"

int main(int argc, char** argv) {
  if (argc < 2) return 1;
  const long runs = std::strtol(argv[1], nullptr, 10);
  tincture::Options hardened;
  hardened.format = tincture::Format::kSpirv;
  hardened.reflect = true;
  for (const char* path : std::span(argv + 2, argv + argc)) {
    std::vector<uint32_t> words(std::filesystem::file_size(path) / sizeof(uint32_t));
    std::ifstream(path, std::ios::binary)
        .read(reinterpret_cast<char*>(words.data()), static_cast<std::streamsize>(words.size() * sizeof(uint32_t)));
    for (long run = 0; run < runs; ++run) static_cast<void>(tincture::Translate(words));
    static_cast<void>(tincture::Translate(words, hardened));
  }
  return 0;
}
