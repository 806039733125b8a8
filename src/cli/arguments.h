// Splits a command line into flags and operands, given which flags exist. It knows nothing of their meaning.
#ifndef TINCTURE_CLI_ARGUMENTS_H_
#define TINCTURE_CLI_ARGUMENTS_H_

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tincture::cli {

struct FlagSyntax {
  std::string_view name;        // Written after two dashes.
  std::string_view short_name;  // Written after one, and may have several letters, as Google's Tint's do.
  bool is_switch = false;       // Stands alone, or is followed by `true` or `false`.
};

struct Flag {
  std::string name;
  std::string value;  // A bare switch has "true".
};

struct Arguments {
  std::vector<Flag> flags;  // In the order given.
  std::vector<std::string> operands;
  std::string error;
};

Arguments SplitArguments(std::span<const std::string> words, std::span<const FlagSyntax> syntax);

}  // namespace tincture::cli

#endif  // TINCTURE_CLI_ARGUMENTS_H_
