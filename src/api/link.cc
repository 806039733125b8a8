// Link(): picks the stages from the inputs, reads them into one module, and hands that to the stages that follow
// reading. The fitting is done by the passes in src/lower/link.
#include "api/link.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include "api/check_options.h"
#include "api/link_options.h"
#include "api/shown_names.h"
#include "api/steps.h"
#include "base/diagnostics.h"
#include "ir/text/print.h"
#include "lower/resources/globals.h"
#include "spirv/binary/entry_point_list.h"
#include "spirv/binary/locate.h"
#include "spirv/reader/read.h"
#include "tincture/tincture.h"

namespace tincture {
namespace {

// An entry point of one of the inputs.
struct Candidate {
  uint32_t input = 0;
  ir::Stage stage = ir::Stage::kCompute;
  std::string_view name;
};

std::string Describe(const Candidate& candidate) {
  constexpr size_t kLongestName = 100;
  return StrCat({"the ", ir::StageName(candidate.stage), " shader '", candidate.name.substr(0, kLongestName),
                 "' of the ", candidate.input == 0 ? "first" : "second", " input"});
}

class Linker {
 public:
  Linker(std::span<const uint32_t> first, std::span<const uint32_t> second, const Options& options, Pool* pool,
         Diagnostics& diagnostics)
      : options_(options),
        pool_(pool),
        diagnostics_(diagnostics),
        input_count_(second.empty() ? 1 : 2),
        words_{first, second} {}

  ir::Module ReadStages() {
    CheckOptions(options_, diagnostics_);
    CheckLinkOptions(options_, diagnostics_);
    for (uint32_t input = 0; input < input_count_ && !diagnostics_.failed(); ++input) Survey(input);
    if (!diagnostics_.failed()) Choose();
    ir::Module module = EmptyModule(words_[0].size() + words_[1].size(), options_, pool_);
    module.contents.Add(ir::Feature::kLinked);
    for (const Candidate& stage : stages_) {
      if (!diagnostics_.stopped()) Read(stage, module);
    }
    if (stages_.size() == 2) TellStagesApart(module);
    return module;
  }

  Result Run() {
    ir::Module module = ReadStages();
    Result result;
    RunStepsAfterRead(Step::kWrite, module, words_, options_, diagnostics_, result);
    if (diagnostics_.failed()) result = {};
    result.ok = !diagnostics_.failed();
    Collect(0);
    for (uint32_t input = 0; input < input_count_; ++input) {
      spirv::Locate(words_[input], reports_[input]);
      std::ranges::move(reports_[input], std::back_inserter(result.diagnostics));
    }
    return result;
  }

 private:
  // In the linked module, the sources of the second input follow those of the first.
  uint32_t FirstSource(uint32_t input) const { return input == 0 ? 0 : static_cast<uint32_t>(words_[0].size()); }

  // Sorts what has been reported by input. It is all about `input`, or else has sources of the linked module.
  void Collect(uint32_t input) {
    for (Diagnostic& diagnostic : diagnostics_.Take()) {
      diagnostic.input = input;
      if (input == 0 && input_count_ == 2 && diagnostic.word_offset > FirstSource(1)) {
        diagnostic.input = 1;
        diagnostic.word_offset -= FirstSource(1);
      }
      std::vector<Diagnostic>& reports = reports_[diagnostic.input];
      if (std::ranges::find(reports, diagnostic.message, &Diagnostic::message) == reports.end()) {
        reports.push_back(std::move(diagnostic));
      }
    }
  }

  void Survey(uint32_t input) {
    words_[input] = InHostOrder(words_[input], options_.limits, swapped_[input], diagnostics_);
    const size_t count_before = candidates_.size();
    for (const auto [model, name] : spirv::ListEntryPoints(words_[input])) {
      if (model == SpvExecutionModelVertex) candidates_.push_back({input, ir::Stage::kVertex, name});
      if (model == SpvExecutionModelFragment) candidates_.push_back({input, ir::Stage::kFragment, name});
      if (model == SpvExecutionModelGLCompute) candidates_.push_back({input, ir::Stage::kCompute, name});
    }
    if (candidates_.size() == count_before && !diagnostics_.failed()) {
      spirv::Read(words_[input], spirv::ReadOptions(options_), diagnostics_);  // It says what the input is.
      if (!diagnostics_.failed()) diagnostics_.Invalid(0, {"the module has no entry point"});
    }
    Collect(input);
  }

  std::string_view WantedName(ir::Stage stage) const {
    const LinkOptions& link = options_.link;
    if (stage == ir::Stage::kVertex && !link.vertex_entry_point.empty()) return link.vertex_entry_point;
    if (stage == ir::Stage::kFragment && !link.fragment_entry_point.empty()) return link.fragment_entry_point;
    return options_.entry_point;
  }

  void RefuseName(std::string_view stage, std::string_view name) {
    constexpr size_t kLongestList = 400;
    std::string known;
    for (const Candidate& candidate : candidates_) {
      if (known.size() < kLongestList) known += StrCat({known.empty() ? "" : ", ", Describe(candidate)});
    }
    diagnostics_.BadOption(0, {"there is no ", stage, "entry point '", name, "'"}, {"there is ", known});
  }

  void RefuseRivals(const Candidate& one, const Candidate& other) {
    const std::string_view stage = ir::StageName(one.stage);
    std::string help = "give a vertex and a fragment shader, or one compute shader";
    if (one.input == other.input) {
      help = one.stage == ir::Stage::kCompute ? "choose with --entry-point NAME"
                                              : StrCat({"choose with --", stage, "-entry-point NAME"});
    }
    diagnostics_.Mismatch(
        0, {"a pipeline has one ", stage, " shader, and there are two: ", Describe(one), " and ", Describe(other)},
        {help});
  }

  // Fills `stages_`, with the vertex stage first, or leaves it empty and says why.
  void Choose() {
    std::array<std::vector<Candidate>, 3> by_stage;
    for (const Candidate& candidate : candidates_) {
      const std::string_view wanted = WantedName(candidate.stage);
      if (wanted.empty() || wanted == candidate.name)
        by_stage[static_cast<size_t>(candidate.stage)].push_back(candidate);
    }
    auto& [vertex, fragment, compute] = by_stage;
    const LinkOptions& link = options_.link;
    if (vertex.empty() && !link.vertex_entry_point.empty()) return RefuseName("vertex ", link.vertex_entry_point);
    if (fragment.empty() && !link.fragment_entry_point.empty())
      return RefuseName("fragment ", link.fragment_entry_point);
    const bool names_stage = !link.vertex_entry_point.empty() || !link.fragment_entry_point.empty();
    if (names_stage || (!vertex.empty() && !fragment.empty())) compute.clear();
    // Of two modules that each hold both stages, the first gives the vertex shader.
    if (vertex.size() > 1 && fragment.size() > 1 && vertex.front().input != vertex.back().input &&
        fragment.front().input != fragment.back().input) {
      std::erase_if(vertex, [](const Candidate& candidate) { return candidate.input == 1; });
      std::erase_if(fragment, [](const Candidate& candidate) { return candidate.input == 0; });
    }
    // Where one input alone has a stage, the other gives the other stage.
    const auto yield = [&](const std::vector<Candidate>& sole, std::vector<Candidate>& others) {
      if (sole.empty() || others.empty() || others.front().input == others.back().input) return;
      std::erase_if(others, [&](const Candidate& candidate) { return candidate.input == sole.front().input; });
    };
    yield(vertex, fragment);
    yield(fragment, vertex);

    std::vector<Candidate> chosen;
    for (const std::vector<Candidate>& rivals : by_stage) {
      if (rivals.size() > 1) return RefuseRivals(rivals[0], rivals[1]);
      chosen.insert(chosen.end(), rivals.begin(), rivals.end());
    }
    if (Accept(chosen)) stages_ = std::move(chosen);
  }

  bool Accept(std::span<const Candidate> chosen) {
    if (chosen.empty()) {
      RefuseName("", options_.entry_point);
    } else if (chosen.size() > 1 && chosen.back().stage == ir::Stage::kCompute) {
      diagnostics_.Mismatch(0, {"no pipeline has both ", Describe(chosen[0]), " and ", Describe(chosen[1])},
                            {"link the compute shader alone"});
    } else if (input_count_ == 2 && chosen.front().input == chosen.back().input) {
      diagnostics_.Mismatch(
          0,
          {"the ", chosen[0].input == 0 ? "second" : "first", " input has no stage to go with ", Describe(chosen[0])},
          {"name the stages with --vertex-entry-point NAME and --fragment-entry-point NAME"});
    } else if (chosen[0].stage == ir::Stage::kFragment) {
      diagnostics_.Mismatch(0, {Describe(chosen[0]), " has no vertex shader to go with it"},
                            {"give the vertex shader too, or leave out --link"});
    } else {
      CheckLinkOptionsSuit(options_.link, chosen.back().stage, diagnostics_);
    }
    return !diagnostics_.failed();
  }

  // The reader sees a module with no entry point and no helper, so that it touches nothing of the other stage.
  void Read(const Candidate& stage, ir::Module& module) {
    Options options = options_;
    options.entry_point = stage.name;
    PoolVector<ir::EntryPoint> earlier = std::exchange(module.entry_points, PoolVector<ir::EntryPoint>(module.pool));
    const uint32_t first_inst = module.insts.size();
    const uint32_t first_global = module.globals.size();
    const size_t first_unused = module.unused_resources.size();
    const uint32_t first_function = module.functions.size();
    spirv::ReadInto(module, words_[stage.input], spirv::ReadOptions(options), diagnostics_);
    Collect(stage.input);

    const auto rebase = [&](uint32_t& source) { source += source == 0 ? 0 : FirstSource(stage.input); };
    for (ir::ValueId id{first_inst}; id.index < module.insts.size(); ++id.index) rebase(module[id].source);
    for (ir::FunctionId id{first_function}; id.index < module.functions.size(); ++id.index) {
      rebase(module.functions[id].source);
    }
    // The ids of the second stage's variables must not meet those of the first.
    const auto set_apart = [&](ir::Origin& origin) {
      if (!earlier.empty() && origin.variable != 0) origin.variable |= ir::Origin::kOfSecondStage;
    };
    for (ir::GlobalId id{first_global}; id.index < module.globals.size(); ++id.index)
      set_apart(module.globals[id].origin);
    for (ir::Origin& origin : std::span(module.unused_resources).subspan(first_unused)) set_apart(origin);
    for (ir::EntryPoint& entry_point : module.entry_points) {
      for (ir::Mode& mode : entry_point.modes) rebase(mode.source);
    }
    // Stages of one input may share a name.
    const auto found = std::ranges::find(module.entry_points, stage.stage, &ir::EntryPoint::stage);
    if (found != module.entry_points.end()) earlier.push_back(std::move(*found));
    module.entry_points = std::move(earlier);
    module.helpers = {};
  }

  // The passes take the resources of one binding for those of one shader, so that one form serves both stages. That
  // would make the vertex stage's storage image writable, and Google's Tint would move one buffer for the other.
  void TellStagesApart(ir::Module& module) const {
    NumberMap has_storage_image;
    for (const ir::Global& global : module.globals) {
      if (global.origin.storage) has_storage_image[lower::KeyOf(global.origin.slot)] = 1;
    }
    lower::ForEachOrigin(module, [&](ir::Origin& origin, ir::ValueId global) {
      const bool tint_counts_it = global || origin.is_view || origin.is_mentioned || !origin.users.empty();
      if (options_.compat_tint ? tint_counts_it : has_storage_image.Find(lower::KeyOf(origin.slot)) != 0) {
        origin.users.assign(1, origin.variable < ir::Origin::kOfSecondStage ? 0U : 1U);
      }
    });
  }

  const Options& options_;
  Pool* pool_;
  Diagnostics& diagnostics_;
  uint32_t input_count_;
  std::array<std::span<const uint32_t>, 2> words_;
  std::array<std::vector<uint32_t>, 2> swapped_;
  std::vector<Candidate> candidates_;
  std::vector<Candidate> stages_;
  std::array<std::vector<Diagnostic>, 2> reports_;
};

}  // namespace

ir::Module ReadLinked(std::span<const uint32_t> first, std::span<const uint32_t> second, const Options& options,
                      Diagnostics& diagnostics) {
  return Linker(first, second, options, nullptr, diagnostics).ReadStages();
}

Result LinkIn(Pool* pool, std::span<const uint32_t> first, std::span<const uint32_t> second, const Options& options) {
  return WithShownNames(options, [&](const Options& each) {
    Diagnostics diagnostics;
    return Linker(first, second, each, pool, diagnostics).Run();
  });
}

Result Link(std::span<const uint32_t> first, std::span<const uint32_t> second, const Options& options) {
  Pool pool(ExpectedWorkingBytes(first) + ExpectedWorkingBytes(second));
  return LinkIn(&pool, first, second, options);
}

}  // namespace tincture
