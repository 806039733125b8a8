// Translates a SPIR-V file through the C++ API, and prints the WGSL and its bindings. usage: translate_cpp FILE.spv
#include <tincture/tincture.h>

#include <fstream>
#include <iostream>
#include <vector>

int main(int argc, char** argv) {
  std::ifstream file(argc == 2 ? argv[1] : "", std::ios::binary);
  if (!file) {
    std::cerr << "usage: translate_cpp FILE.spv\n";
    return 1;
  }
  std::vector<uint32_t> spirv;
  for (uint32_t word = 0; file.read(reinterpret_cast<char*>(&word), sizeof word);) spirv.push_back(word);

  tincture::Options options;
  options.push_constant_slot = {1, 0};
  options.reflect = true;
  const tincture::Result result = tincture::Translate(spirv, options);
  for (const tincture::Diagnostic& diagnostic : result.diagnostics) std::cerr << diagnostic.message << '\n';
  if (!result.ok) return 1;
  std::cout << result.text;

  for (const auto& entry_point : result.reflection.entry_points) {
    for (const auto& resource : entry_point.resources) {
      std::cout << "// " << entry_point.name << " needs a " << resource.layout.kind << " at " << resource.slot.group
                << ':' << resource.slot.binding << '\n';
    }
  }
  return 0;
}
