// Implements cli/settings.h. The flags here steer the command; all others go to the library's option table.
#include "cli/settings.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "absl/strings/str_join.h"
#include "api/option_table.h"
#include "api/passes.h"
#include "base/text.h"
#include "cli/arguments.h"
#include "cli/c_header.h"
#include "cli/files.h"
#include "cli/target_file.h"

namespace tincture::cli {
namespace {

constexpr std::string_view kHelp = R"(Translates SPIR-V to WGSL, or to SPIR-V that is safe to give to a driver.

usage: tint [options] INPUT [-o OUTPUT]
       tint [options] --link INPUT [INPUT] [-o OUTPUT]
       tint [options] FILE_OR_FOLDER... --output-dir FOLDER

INPUT is a binary, assembly or a hexadecimal C array; - is standard input.

Output
  -f, --format FORMAT          wgsl, spirv, spvasm, ir or none (default: by OUTPUT's extension, else wgsl)
  -o, --output-name FILE       default: standard output
  --output-dir FOLDER          translate many inputs; -j, --jobs N sets the number of threads
  --reflect FILE               write bindings, inputs, outputs and overrides as JSON (a folder with --output-dir)
  --source-map FILE            write a source map from the WGSL to the shader's source (a folder with --output-dir)
  --c-header                   write the output as an array in a C header (default: if OUTPUT ends in .h)
  --c-name NAME                of that array (default: from OUTPUT, so blur.wgsl.h holds blur_wgsl)
  --minify, --rename-all       WGSL without spaces; with short names
  --spirv-version 1.3|1.4      of SPIR-V output
  --disable-robustness         SPIR-V output without bounds checks
  --disable-workgroup-init     SPIR-V output that does not zero workgroup memory
  --interface webgpu|native    SPIR-V output with the bindings and features of the WGSL, or of the input
  --trust-addresses            native SPIR-V output keeps buffer addresses, with no checks
  --depth-range-offset N       SPIR-V output clamps depth to two floats at this byte of the push constants
  --workaround NAME,...|all    SPIR-V output avoids these bugs of drivers

Translation
  -if, --input-format FORMAT   spirv or spvasm (default: by content)
  -ep, --entry-point NAME      translate only this one
  --allow NAME,...|all         permit the approximations that refusals name
  --overrides NAME|ID=VALUE,...  fix specialization constants
  --flip-y                     negate clip-space y
  --varying LOCATION=flat:centroid:4,...  declare a location as the other stage does
  --allow-non-uniform-derivatives false   refuse derivatives in divergent code
  --limit NAME=N,...           change a limit that a refusal names

The device and the pipeline
  --target core|compat|FILE.json   what the device has: work round what it lacks, or refuse
  --target-features NAME,..., --target-limits NAME=N,..., --target-language-features NAME,...   add to the target
  --link                       the inputs are the stages of one pipeline: write one module, and "pipeline" in the JSON
  --color-targets FORMAT,...   the colour attachments; an empty entry is an unused slot
  --depth-format FORMAT|none   the depth attachment
  --sample-count 1|4           the samples of the attachments, for a shader that uses its sample's position
  --points-as-quads            draw each point as four vertices, for an exact size and gl_PointCoord
  --vertex-entry-point NAME, --fragment-entry-point NAME   where the inputs have several

Bindings (RESOURCE is SET:BINDING or a name; each takes a list with commas)
  --remap RESOURCE=GROUP:BINDING          move a resource
  --remap-sampler RESOURCE=GROUP:BINDING  move the sampler of a combined image sampler
  --sampler-mapping "2,0:2,1 ..."         the same, as Google's Tint spells it
  --sampler-scheme offset|texture-first|sampler-first   n and n+offset, 2n and 2n+1, or 2n+1 and 2n
  --sampler-offset N                      default: 500
  --push-constants uniform|storage|immediate
  --push-constant-slot GROUP:BINDING      default: 0:999
  --heap-slot GROUP:BINDING               for what buffer addresses point into (default: 0:998)
  --heaps N                               how many buffers that is (default: 1)
  --array-length RESOURCE=N               for an unsized array of resources
  --array-binding-stride N                between the elements of such arrays (default: 30)
  --texture-layers RESOURCE               an array of textures becomes one array texture
  --image-buffer RESOURCE                 keep a storage image in a storage buffer
  --storage-format RESOURCE=FORMAT        for a storage image or texel buffer
  --unfilterable RESOURCE, --depth RESOURCE   what the host will bind to a texture
  --read-write RESOURCE                   a storage buffer is read_write even if it is only read
  --compat tint                           bindings and entry point names as Google's Tint gives them

Checks and messages
  --validate                   also run SPIRV-Tools' validator on SPIR-V input and output
  --parse-only                 read and check the input, and write nothing
  --dump-ir                    print the IR as it was read
  --dump-ir-after PASS|all     print the IR after this pass, or after each that changes it
  --dump-cfg                   print the structured control-flow graph of each function
  --dump-inspector-bindings    print each entry point's bindings
  --diagnostics-format plain|json
  --color [true|false]         default: on a terminal, unless NO_COLOR is set
  -v, --verbose                quote the instruction behind each message, and name each input
  -q, --quiet                  no warnings, progress or summary
  -h, --help; --version

A switch may be followed by true or false. The exit status is 0, or 1 if anything was refused.
)";

constexpr auto kSwitches = std::to_array<std::pair<std::string_view, bool Settings::*>>({
    {"c-header", &Settings::c_header},
    {"link", &Settings::link},
    {"validate", &Settings::validate},
    {"parse-only", &Settings::parse_only},
    {"dump-ir", &Settings::dump_ir},
    {"dump-cfg", &Settings::dump_cfg},
    {"dump-inspector-bindings", &Settings::dump_bindings},
    {"verbose", &Settings::verbose},
    {"quiet", &Settings::quiet},
    {"help", &Settings::help},
    {"version", &Settings::version},
});

constexpr std::array<std::string_view, 2> kBooleans = {"true", "false"};
constexpr std::array<std::string_view, 5> kColors = {"true", "false", "off", "dark", "light"};

constexpr auto kCommandFlags = std::to_array<FlagSyntax>({
    {"format", "f", {}},
    {"output-name", "o", {}},
    {"input-format", "if", {}},
    {"entry-point", "ep", {}},
    {"output-dir", "", {}},
    {"jobs", "j", {}},
    {"reflect", "", {}},
    {"source-map", "", {}},
    {"c-header", "", kBooleans},
    {"c-name", "", {}},
    {"diagnostics-format", "", {}},
    {"color", "col", kColors},
    {"disable-unreachable-code-warning", "", kBooleans},
    {"link", "", kBooleans},
    {"validate", "", kBooleans},
    {"parse-only", "", kBooleans},
    {"dump-ir", "emit-ir", kBooleans},
    {"dump-ir-after", "", {}},
    {"dump-cfg", "", kBooleans},
    {"dump-inspector-bindings", "emit-inspector-bindings", kBooleans},
    {"verbose", "v", kBooleans},
    {"quiet", "q", kBooleans},
    {"help", "h", kBooleans},
    {"version", "", kBooleans},
});

std::vector<FlagSyntax> AllFlags() {
  std::vector<FlagSyntax> flags(kCommandFlags.begin(), kCommandFlags.end());
  for (const OptionSpec& spec : OptionSpecs()) {
    if (std::ranges::find(kCommandFlags, spec.name, &FlagSyntax::name) == kCommandFlags.end()) {
      flags.push_back({spec.name, "", std::span(kBooleans).first(spec.syntax.empty() ? kBooleans.size() : 0)});
    }
  }
  return flags;
}

std::string WrongValue(const Flag& flag, std::string_view syntax) {
  return WrongOptionValue(flag.name, syntax, flag.value);
}

std::string SetFormat(const std::string& name, Settings& settings) {
  constexpr std::array<std::string_view, 5> kNames = {"wgsl", "spirv", "spvasm", "ir", "none"};
  constexpr std::array<std::string_view, 5> kOtherLanguages = {"msl", "metal", "hlsl", "hlsl-fxc", "glsl"};
  if (std::ranges::find(kOtherLanguages, name) != kOtherLanguages.end()) {
    return StrCat({"this command does not write ", name, ": it writes WGSL and SPIR-V, from which SPIRV-Cross can"});
  }
  const auto index = static_cast<size_t>(std::ranges::find(kNames, name) - kNames.begin());
  if (index == kNames.size()) return WrongValue({"format", name}, "wgsl|spirv|spvasm|ir|none");
  settings.format = static_cast<OutputFormat>(index);
  return {};
}

std::string FormatOfFile(std::string_view path) {
  if (path.ends_with(".h")) path.remove_suffix(2);
  if (path.ends_with(".spv")) return "spirv";
  for (const std::string_view extension : {".spvasm", ".ir", ".msl", ".metal", ".hlsl", ".glsl"}) {
    if (path.ends_with(extension)) return std::string(extension.substr(1));
  }
  return "wgsl";
}

std::string SetInputFormat(const Flag& flag, Settings& settings) {
  if (flag.value == "wgsl") return "this command does not read WGSL: its input is SPIR-V";
  const bool is_assembly = flag.value == "spvasm";
  settings.input_format = is_assembly ? InputFormat::kSpvasm : InputFormat::kSpirv;
  return is_assembly || flag.value == "spirv" ? "" : WrongValue(flag, "spirv|spvasm");
}

std::string SetJobs(const Flag& flag, Settings& settings) {
  const char* const end = flag.value.data() + flag.value.size();
  const auto [stop, error] = std::from_chars(flag.value.data(), end, settings.jobs);
  return error == std::errc() && stop == end ? "" : WrongValue(flag, "a number of threads");
}

std::string SetPath(const Flag& flag, std::string& path) {
  path = flag.value;
  return path.empty() ? WrongValue(flag, "a path") : "";
}

std::string SetTarget(const Flag& flag, Settings& settings) {
  constexpr size_t kLongestFile = 1 << 20;
  if (flag.value == "core" || flag.value == "compat") return SetOption(settings.options, flag.name, flag.value);
  std::string text;
  std::string problem = ReadFile(flag.value, kLongestFile, text);
  const bool names_file = flag.value.find_first_of("./") != std::string::npos;
  if (!problem.empty() && !names_file) return WrongValue(flag, "core|compat|FILE.json");
  if (problem.starts_with("this is a folder")) problem = "it is a folder";
  if (text.size() > kLongestFile) problem = "it is larger than 1 MiB";
  std::optional<Target>& target = settings.options.target;
  if (problem.empty()) problem = ParseTarget(text, target ? *target : target.emplace());
  settings.option_files.push_back(flag.value);
  return problem.empty() ? "" : StrCat({"the target ", flag.value, " is of no use: ", problem});
}

std::string SetSwitch(const Flag& flag, bool& value) {
  value = flag.value == "true";
  return value || flag.value == "false" ? "" : WrongValue(flag, "true|false");
}

std::string SetDumpedPass(const Flag& flag, Settings& settings) {
  std::vector<std::string_view> names = {"all"};
  for (const Pass& pass : Passes()) names.push_back(pass.name);
  if (std::ranges::find(names, flag.value) == names.end()) {
    return StrCat({WrongOptionValue(flag.name, "PASS|all", flag.value, names), " (the passes, in order: ",
                   absl::StrJoin(std::vector<std::string>(names.begin() + 1, names.end()), ", "), ")"});
  }
  settings.dump_ir_after = flag.value;
  return {};
}

std::string SetFlag(const Flag& flag, Settings& settings) {
  for (const auto& [name, field] : kSwitches) {
    if (flag.name == name) return SetSwitch(flag, settings.*field);
  }
  if (flag.name == "color") {
    settings.color = flag.value != "false" && flag.value != "off";
    return std::ranges::count(kColors, flag.value) != 0 ? "" : WrongValue(flag, "true|false|off|dark|light");
  }
  if (flag.name == "format") return SetFormat(flag.value, settings);
  if (flag.name == "input-format") return SetInputFormat(flag, settings);
  if (flag.name == "output-name") return SetPath(flag, settings.output);
  if (flag.name == "output-dir") return SetPath(flag, settings.output_dir);
  if (flag.name == "reflect") return SetPath(flag, settings.reflection);
  if (flag.name == "source-map") return SetPath(flag, settings.source_map);
  if (flag.name == "dump-ir-after") return SetDumpedPass(flag, settings);
  if (flag.name == "c-name") {
    settings.c_name = flag.value;
    settings.c_header = true;
    return IsCIdentifier(flag.value) ? "" : WrongValue(flag, "a name that is free in C and C++");
  }
  if (flag.name == "target") return SetTarget(flag, settings);
  if (flag.name == "jobs") return SetJobs(flag, settings);
  if (flag.name == "diagnostics-format") {
    settings.json_diagnostics = flag.value == "json";
    return settings.json_diagnostics || flag.value == "plain" ? "" : WrongValue(flag, "plain|json");
  }
  // The output never has unreachable code, so there is no warning to disable.
  if (bool ignored = false; flag.name == "disable-unreachable-code-warning") return SetSwitch(flag, ignored);
  return SetOption(settings.options, flag.name, flag.value);
}

Format LibraryFormat(OutputFormat format) {
  if (format == OutputFormat::kIr) return Format::kIr;
  return format == OutputFormat::kSpirv || format == OutputFormat::kSpvasm ? Format::kSpirv : Format::kWgsl;
}

std::string CheckPaths(const Settings& settings) {
  if (settings.options.source_map && settings.options.format != Format::kWgsl) return "only WGSL has a source map";
  if (settings.link && !settings.output_dir.empty()) return "--link writes one module: give -o, not --output-dir";
  if (settings.link)
    return settings.inputs.size() > 2 ? "--link takes the stages of one pipeline: one input or two" : "";
  if (settings.output_dir.empty()) {
    return settings.inputs.size() > 1 ? "several inputs need --output-dir, or --link if they are one pipeline" : "";
  }
  if (settings.reflection == "-" || settings.source_map == "-" || settings.output_dir == "-") {
    const std::string_view flag = settings.reflection == "-" ? "--reflect" : "--source-map";
    return StrCat({"a batch writes a file for each input, so ", settings.output_dir == "-" ? "--output-dir" : flag,
                   " needs a folder, and `-` is standard output"});
  }
  if (!settings.c_name.empty()) return "--c-name names one array: with --output-dir, give --c-header";
  if (settings.output != "-") return "give -o or --output-dir, not both";
  return settings.inputs.empty() ? "--output-dir needs files or folders to translate" : "";
}

}  // namespace

std::string ParseSettings(std::span<const std::string> words, Settings& settings) {
  Arguments arguments = SplitArguments(words, AllFlags());
  std::string error = std::move(arguments.error);
  // Flags after a wrong one still count, since they may say how to report it.
  for (const Flag& flag : arguments.flags) {
    std::string flag_error = SetFlag(flag, settings);
    if (error.empty()) error = std::move(flag_error);
  }
  const auto is_given = [&](std::string_view name) {
    return std::ranges::find(arguments.flags, name, &Flag::name) != arguments.flags.end();
  };
  if (error.empty() && !is_given("format")) error = SetFormat(FormatOfFile(settings.output), settings);
  if (!is_given("c-header") && settings.output.ends_with(".h")) settings.c_header = true;
  settings.inputs = std::move(arguments.operands);
  settings.options.format = LibraryFormat(settings.format);
  settings.options.reflect = !settings.reflection.empty() || settings.dump_bindings;
  settings.options.source_map = !settings.source_map.empty();
  return error.empty() ? CheckPaths(settings) : error;
}

std::string_view HelpText() { return kHelp; }

}  // namespace tincture::cli
