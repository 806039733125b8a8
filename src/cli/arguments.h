// Splits a command line into flags and operands, given which flags exist. It knows nothing of their meaning.
#ifndef TINCTURE_CLI_ARGUMENTS_H_
#define TINCTURE_CLI_ARGUMENTS_H_

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tincture::cli {

// As in Google's Tint, either name follows one dash or two, and a short name may have several letters.
struct FlagSyntax {
  std::string_view name;
  std::string_view short_name;
  // If there are any, the flag is a switch: it stands alone, or is followed by one of these.
  std::span<const std::string_view> switch_values;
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
