// Checks that the IR of each shader is the same when it is printed and parsed: as it was read, and after each pass
// that changes it, for each kind of output. usage: round_trip FILE_OR_FOLDER...
#include "api/check_options.h"
#include "api/passes.h"
#include "api/steps.h"
#include "file_tests.h"
#include "input/decode.h"
#include "input/words.h"
#include "ir/text/parse.h"
#include "ir/text/print.h"
#include "ir/verify/verify.h"
#include "spirv/reader/read.h"
#include "spirv_tools/spirv_tools.h"

namespace tincture::test {
namespace {

bool IsSameTree(const ir::Module& a, ir::BlockId x, const ir::Module& b, ir::BlockId y) {
  return std::ranges::equal(a.Insts(x), b.Insts(y), [&](ir::ValueId v, ir::ValueId w) {
    const ir::Inst& i = a[v];
    const ir::Inst& j = b[w];
    if (i.op != j.op || i.space != j.space || i.arg_count != j.arg_count || a.Text(i.name) != b.Text(j.name))
      return false;
    if (a.types[i.type].kind != b.types[j.type].kind || a.types[i.type].size != b.types[j.type].size) return false;
    if (!ir::HasBlocks(i.op)) return i.op == ir::Op::Call || i.imm == j.imm;
    ir::BlockId p = ir::Module::FirstBlock(i);
    ir::BlockId q = ir::Module::FirstBlock(j);
    for (; p && q && IsSameTree(a, p, b, q); p = a.blocks[p].next) q = b.blocks[q].next;
    return !p && !q;
  });
}

// Equal text would not show what the printer drops or reorders, so the entry points are compared as trees too.
std::string CheckText(const ir::Module& module, const std::string& text) {
  ir::Module parsed;
  if (const std::string error = ir::Parse(text, parsed); !error.empty()) return error + "\n";
  if (const std::string again = ir::Print(parsed); again != text) return Difference(text, again);
  Diagnostics diagnostics;
  if (!ir::Verify(parsed, diagnostics)) return diagnostics.Take().front().message + "\n";
  const bool is_same = std::ranges::equal(module.entry_points, parsed.entry_points, [&](const auto& a, const auto& b) {
    return IsSameTree(module, module.functions[a.function].body, parsed, parsed.functions[b.function].body);
  });
  return is_same ? "" : "the text is the same, but the instructions are not\n";
}

// Between them they reach the passes of each kind of output.
std::vector<Options> OptionsToTry() {
  std::vector<Options> all(4);
  all[1].format = all[2].format = Format::kSpirv;
  all[2].spirv_interface = SpirvInterface::kNative;
  all[3].target.emplace().level = FeatureLevel::kCompatibility;
  for (Options& options : all) {
    options.reflect = true;
    options.allow = {"all"};
  }
  return all;
}

// Counts the different texts, which are none if the reader refuses the shader.
std::string CheckShader(std::span<const uint32_t> words, size_t& checked) {
  std::vector<size_t> seen;  // Hashes of texts.
  std::string error;
  for (const Options& options : OptionsToTry()) {
    Diagnostics diagnostics;
    CheckOptions(options, diagnostics);
    ir::Module module = EmptyModule(words.size(), options);
    spirv::ReadInto(module, input::WithoutPadding(words), spirv::ReadOptions(options), diagnostics);
    if (diagnostics.failed() || !ir::Verify(module, diagnostics)) continue;
    const auto check = [&](std::string_view step) {
      const std::string text = ir::Print(module);
      const size_t hash = std::hash<std::string>()(text);
      if (std::ranges::count(seen, hash) != 0) return true;
      seen.push_back(hash);
      ++checked;
      error = CheckText(module, text);
      if (!error.empty()) error = StrCat({"after ", step, ": ", error});
      return error.empty();
    };
    if (check("read"))
      RunPasses(Passes(), module, options, diagnostics, [&](const Pass& pass) { return check(pass.name); });
    if (!error.empty()) break;
  }
  return error;
}

int Main(const std::vector<std::string>& roots) {
  size_t checked = 0;
  size_t refused = 0;
  const auto test = [&](const TestFile& file, std::string&) -> std::string {
    input::Decoded decoded = input::Decode(file.text);
    if (decoded.form == input::Form::kAssembly)
      decoded.words = spirv_tools::Assemble(decoded.assembly, decoded.error).value_or(decoded.words);
    if (decoded.words.empty() && !file.must_fail) return "it is no module: " + decoded.error.message + "\n";
    const size_t before = checked;
    std::string error = CheckShader(decoded.words, checked);
    refused += checked == before ? 1 : 0;
    return error;
  };
  const bool passed = RunFiles("round trip", FindFiles(roots, {".spv", ".spvasm"}), /*bless=*/false, test);
  std::cout << checked << " different texts; the reader refused " << refused << " of the files\n";
  return passed && checked != 0 ? 0 : 1;
}

}  // namespace
}  // namespace tincture::test

int main(int argc, char** argv) { return tincture::test::Main({argv + 1, argv + argc}); }
