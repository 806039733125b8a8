// What a command line asks for.
#ifndef TINCTURE_CLI_SETTINGS_H_
#define TINCTURE_CLI_SETTINGS_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tincture/options.h"

namespace tincture::cli {

enum class OutputFormat : uint8_t { kWgsl, kSpirv, kSpvasm, kIr, kNone };
enum class InputFormat : uint8_t { kDetect, kSpirv, kSpvasm };

struct Settings {
  Options options;
  OutputFormat format = OutputFormat::kWgsl;
  InputFormat input_format = InputFormat::kDetect;

  std::vector<std::string> inputs;
  std::vector<std::string> option_files;  // Other files that the run reads, and so must not replace.
  std::string output = "-";
  std::string output_dir;  // Selects batch mode.
  std::string reflection;  // A file, or in batch mode a folder.
  std::string source_map;  // Likewise.
  unsigned jobs = 0;       // Zero is one for each core.
  bool c_header = false;
  std::string c_name;  // Of the array in a C header. If empty, it follows the name of the file.

  bool link = false;
  bool validate = false;
  bool parse_only = false;
  bool dump_ir = false;
  bool dump_cfg = false;
  std::string dump_ir_after;  // A pass, "all", or empty.
  bool dump_bindings = false;

  bool json_diagnostics = false;
  std::optional<bool> color;
  bool verbose = false;
  bool quiet = false;
  bool help = false;
  bool version = false;
};

// Returns the first thing that is wrong with `words`, which lack the program's name, or nothing.
std::string ParseSettings(std::span<const std::string> words, Settings& settings);

std::string_view HelpText();

}  // namespace tincture::cli

#endif  // TINCTURE_CLI_SETTINGS_H_
