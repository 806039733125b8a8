// Implements cli/arguments.h. The only file that includes CLI11, which is slow to compile.
#include "cli/arguments.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <map>

#include "base/nearest_name.h"

namespace tincture::cli {
namespace {

const FlagSyntax* FindFlag(std::span<const FlagSyntax> syntax, std::string_view word) {
  if (!word.starts_with('-')) return nullptr;
  word.remove_prefix(word.starts_with("--") ? 2 : 1);
  for (const FlagSyntax& flag : syntax) {
    if (!word.empty() && (word == flag.name || word == flag.short_name)) return &flag;
  }
  return nullptr;
}

std::string NoSuchFlag(const std::string& word, std::span<const FlagSyntax> syntax) {
  NearestName nearest(word.substr(0, word.find('=')));
  for (const FlagSyntax& flag : syntax) nearest.Consider("--" + std::string(flag.name));
  return "there is no option '" + word + (nearest.name().empty() ? "'" : "'; " + nearest.Suggestion());
}

// Gives every flag its long name and a value, since CLI11 has neither short names of several letters nor values
// that are taken only if they are in a list.
std::vector<std::string> Normalize(std::span<const std::string> words, std::span<const FlagSyntax> syntax) {
  std::vector<std::string> normal;
  size_t i = 0;
  for (; i < words.size() && words[i] != "--"; ++i) {
    const size_t equals = words[i].find('=');
    const FlagSyntax* const flag = FindFlag(syntax, std::string_view(words[i]).substr(0, equals));
    normal.push_back(flag == nullptr ? words[i] : "--" + std::string(flag->name));
    if (flag == nullptr) continue;
    const bool has_next = i + 1 < words.size();
    const bool is_switch = !flag->switch_values.empty();
    if (equals != std::string::npos) {
      normal.push_back(words[i].substr(equals + 1));
    } else if (has_next && (!is_switch || std::ranges::count(flag->switch_values, words[i + 1]) != 0)) {
      normal.push_back(words[++i]);
    } else if (is_switch) {
      normal.emplace_back("true");
    }
  }
  normal.insert(normal.end(), words.begin() + static_cast<ptrdiff_t>(i), words.end());
  return normal;
}

}  // namespace

Arguments SplitArguments(std::span<const std::string> words, std::span<const FlagSyntax> syntax) {
  Arguments arguments;
  std::vector<std::string> normal = Normalize(words, syntax);
  try {
    CLI::App app;
    app.set_help_flag();
    app.allow_extras();
    app.allow_windows_style_options(false);
    for (const FlagSyntax& flag : syntax) {
      std::string names = "--" + std::string(flag.name);
      // CLI11 compares each new flag with all the others, so it only hears of those that can occur.
      if (flag.short_name.size() == 1) {
        names.append(",-").append(flag.short_name);
      } else if (std::ranges::find(normal, names) == normal.end()) {
        continue;
      }
      app.add_option(names)->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    }
    std::ranges::reverse(normal);
    app.parse(normal);

    std::map<const CLI::Option*, size_t> taken;
    for (const CLI::Option* option : app.parse_order()) {
      arguments.flags.push_back({option->get_lnames().front(), option->results().at(taken[option]++)});
    }
    bool flags_ended = false;
    for (const std::string& word : app.remaining()) {
      if (!flags_ended && word == "--") {
        flags_ended = true;
      } else if (!flags_ended && word.size() > 1 && word[0] == '-') {
        if (arguments.error.empty()) arguments.error = NoSuchFlag(word, syntax);
      } else {
        arguments.operands.push_back(word);
      }
    }
  } catch (const CLI::ArgumentMismatch&) {
    arguments.error = "option '" + words.back() + "' needs a value";
  } catch (const CLI::Error& error) {
    arguments.error = error.what();
  }
  return arguments;
}

}  // namespace tincture::cli
