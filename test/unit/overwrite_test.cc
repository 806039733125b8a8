// The command never replaces an input, a source or its own other output.
#include <map>

#include "unit/command_fixture.h"

namespace tincture {
namespace {

class Overwrite : public Command {
 protected:
  void SetUp() override {
    Command::SetUp();
    Succeeds("spirv-as blur.spvasm -o x.spv && spirv-as points.spvasm -o other.spv");
  }

  // `script` must fail and leave every file, link and folder as `preparation` left it.
  void Refuses(const std::string& preparation, const std::string& script, std::string_view phrase) {
    Succeeds(preparation);
    const std::map<std::string, std::string> before = Snapshot();
    Fails(script, phrase);
    EXPECT_TRUE(Snapshot() == before) << script;
  }

  std::map<std::string, std::string> Snapshot() const {
    std::map<std::string, std::string> contents;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
      const std::string name = entry.path().lexically_relative(folder).string();
      if (name == ".out" || name == ".err") continue;
      contents[name] = entry.is_symlink() ? fs::read_symlink(entry).string() : "";
      if (entry.is_regular_file()) contents[name] += Read(name);
    }
    return contents;
  }
};

TEST_F(Overwrite, KeepsTheInput) {
  constexpr std::string_view kPhrase = "would replace an input";
  Refuses("true", "tint x.spv -f wgsl -o x.spv", kPhrase);
  Refuses("true", "tint x.spv -o new.wgsl --reflect x.spv", kPhrase);
  Refuses("mkdir d", "tint x.spv -o $PWD/d/../x.spv", kPhrase);
  Refuses("ln -s x.spv soft", "tint x.spv -o soft", kPhrase);
  Refuses("true", "tint soft -o x.spv", kPhrase);
  Refuses("ln x.spv hard", "tint x.spv -o hard", kPhrase);
  Refuses("ln -s . here", "tint x.spv -o here/x.spv", kPhrase);
  Refuses("true", "tint -o x.spv <x.spv", kPhrase);
  Refuses("true", "tint /dev/stdin -o x.spv <x.spv", kPhrase);
  Refuses("true", "tint x.spv >>x.spv", kPhrase);
  Refuses("true", "tint x.spv -o /dev/stdout >>x.spv", kPhrase);
  Refuses("tint x.spv -o ours.spv", "tint ours.spv -o ours.spv", kPhrase);
}

TEST_F(Overwrite, KeepsOutputsApart) {
  constexpr std::string_view kPhrase = "same place";
  Refuses("true", "tint x.spv -o out --reflect ./out", kPhrase);
  Refuses("ln -s out dangling", "tint x.spv -o dangling --reflect out", kPhrase);
  Refuses("ln -s . here", "tint x.spv -o here/out --reflect out", kPhrase);
  Refuses("touch out", "tint x.spv -o dangling --reflect out", kPhrase);
  Refuses("true", "tint x.spv --reflect out >>out", kPhrase);
  Refuses("true", "tint x.spv -o out --dump-ir >>out", kPhrase);
  Refuses("true", "tint x.spv --reflect /dev/stdout", kPhrase);
  Refuses("true", "tint x.spv --reflect - >/dev/null", kPhrase);
}

TEST_F(Overwrite, KeepsSources) {
  Write("blur.frag", "\xEF\xBB\xBF#version 450\r\nvoid main() {}\r\n");
  Write("blur.hlsl", "float4 main() : SV_Target { return 0; }");
  Write("x.wgsl", "// Written by hand.\n@compute @workgroup_size(1) fn main() {}");
  Write("app.h", "int main(void);");
  Write("wide.spvasm", std::string_view("\xFF\xFEO\0p\0M\0e\0m\0o\0r\0y\0M\0o\0d\0e\0l\0 \0", 30));
  for (const std::string name :
       {"blur.frag", "blur.hlsl", "x.wgsl", "app.h", "wide.spvasm", "blur.spvasm", "other.spv"}) {
    Refuses("true", "tint x.spv -f wgsl -o " + name, name + " is in the way");
    Refuses("true", "tint x.spv --reflect " + name, name + " is in the way");
  }
}

TEST_F(Overwrite, BatchKeepsInputsAndSources) {
  Refuses("mkdir p && cp x.spv p/s.spv && cp points.spvasm p/s.spvasm", "tint p --output-dir p -f spvasm",
          "p/s.spvasm is in the way");
  Refuses("true", "tint p --output-dir p/new/.. -f spvasm", "p/s.spvasm is in the way");
  Refuses("true", "tint p/s.spvasm --output-dir p -f spirv", "p/s.spv is in the way");
  Refuses("mkdir -p n/sub && cp x.spv n/s.spv && cp other.spv n/sub/s.spv", "tint n --output-dir n/sub -f spirv",
          "n/sub/s.spv is in the way");
  Refuses("echo notes >p/s.spvasm", "tint p --output-dir p -f spvasm", "p/s.spvasm is in the way");
  Refuses("echo 'fn helper() {}' >p/s.wgsl", "tint p --output-dir p", "p/s.wgsl is in the way");
  Refuses("echo '{\"blend\": true}' >p/s.json", "tint p --output-dir new --reflect p", "p/s.json is in the way");
  Refuses("mkdir links real && tint x.spv -o real/s.spv && ln -s ../real/s.spv links",
          "tint links --output-dir real -f spirv", "would replace an input, links/s.spv");
  Refuses("true", "tint real --output-dir links -f spirv", "would replace an input, real/s.spv");
  Refuses("mkdir json && ln -s ../real/s.spv json/s.json", "tint real --output-dir fresh --reflect json",
          "would replace an input");
  Refuses("mkdir both && ln -s s.wgsl both/s.json", "tint real --output-dir both --reflect both", "same place");
}

TEST_F(Overwrite, BatchKeepsOneInputFromTheOutputOfAnother) {
  Succeeds("mkdir -p in/sub && cp x.spv in/a.spv && tint x.spv -o in/sub/a.spv && cp in/sub/a.spv copy");
  Fails("tint in/a.spv in/sub/a.spv --output-dir in/sub -f spirv", "1 translated (0 with warnings), 1 failed");
  EXPECT_EQ(Read("in/sub/a.spv"), Read("copy"));
}

TEST_F(Overwrite, ReplacesWhatItWroteEarlier) {
  Succeeds("mkdir p && cp x.spv p && touch empty.spv && ln -s made link");
  for (int run = 0; run < 2; ++run) {
    for (const std::string name :
         {"a.wgsl", "a.spv", "a.spvasm", "a.ir", "a.h", "a.spv.h", "a.frag", "empty.spv", "link"}) {
      Succeeds("tint x.spv --reflect a.json -o " + name);
    }
    Succeeds("for f in wgsl spvasm; do tint p --output-dir p --reflect p -f $f || exit; done");
    Succeeds("tint p --output-dir p/sub -f spirv && sed -i 's/$/\\r/' a.spvasm");
  }
  Succeeds("test -L link && cmp made a.wgsl");
  Succeeds("tint x.spv -o /dev/null --reflect /dev/null && tint x.spv --parse-only -o x.spv");
}

}  // namespace
}  // namespace tincture
