// Every field of Options under one name with a text value. The command, the tests, the C API and JavaScript all set
// options through this table, so they cannot drift apart. docs/options.md describes the same names.
#ifndef TINCTURE_API_OPTION_TABLE_H_
#define TINCTURE_API_OPTION_TABLE_H_

#include <span>
#include <string>
#include <string_view>

#include "tincture/options.h"

namespace tincture {

struct OptionSpec {
  std::string_view name;
  std::string_view syntax;  // Empty for a switch, whose value is "true" or "false".
  bool is_list;             // Takes items between commas, and adds to what earlier values gave.
  bool (*set)(Options& options, std::string_view value);
  std::span<const std::string_view> words = {};  // What a value may hold that `syntax` does not spell out.
};

std::span<const OptionSpec> OptionSpecs();

// Returns what is wrong with the name or the value, or nothing. `options` changes only on success.
std::string SetOption(Options& options, std::string_view name, std::string_view value);

// Quotes `value` back. If a part of it is a slip for one of `words`, or for a choice that `syntax` has between bars,
// the message ends with that.
std::string WrongOptionValue(std::string_view name, std::string_view syntax, std::string_view value,
                             std::span<const std::string_view> words = {});

}  // namespace tincture

#endif  // TINCTURE_API_OPTION_TABLE_H_
