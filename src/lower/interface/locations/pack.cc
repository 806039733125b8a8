// Gives each location one variable, as wide and as interpolated as WebGPU needs it.
// Before: variables may share a location, each from its component on.
// After:  a location has one variable, at component 0. A colour has not three lanes but four, since base WebGPU has no
//         target of three channels; linking fits it later. A varying is declared as Options::varyings says. Lanes that
//         an input lacks read as zero.
#include <algorithm>
#include <array>
#include <vector>

#include "ir/entry_edits.h"
#include "lower/interface/passes.h"
#include "lower/interface/variables.h"

namespace tincture::lower {
namespace {

using ir::ValueId;

// What shares one location of an entry point, and the variable that it calls for.
struct Location {
  ir::EntryPoint* entry_point;
  ir::Space space;
  absl::InlinedVector<ValueId, 4> members;  // By component.
  ir::Io io;
  ir::TypeId scalar;
  uint32_t width = 0;
};

class LocationPacker {
 public:
  LocationPacker(ir::Module& module, std::span<const Varying> varyings)
      : module_(module), b_(module), varyings_(varyings) {}

  void Run() {
    for (ir::EntryPoint& entry_point : module_.entry_points) {
      Gather(entry_point, ir::Space::kInput);
      Gather(entry_point, ir::Space::kOutput);
    }
    if (IsLinked()) AgreeOnSigns();
    ir::ValueList misfits;
    for (const Location& location : locations_) {
      const ValueId first = location.members[0];
      if (IoOf(first).component == 0 && location.members.size() == 1 && LanesOf(first) == location.width) continue;
      misfits.insert(misfits.end(), location.members.begin(), location.members.end());
    }
    const PrivateTwins twins(b_, misfits);
    // A variable that is a misfit for one entry point is copied by all.
    std::erase_if(locations_, [&](const Location& location) {
      if (twins.Of(location.members[0])) return false;
      IoOf(location.members[0]) = location.io;
      return true;
    });
    for (size_t first = 0, end = 0; first < locations_.size(); first = end) {
      const auto site = [&](size_t i) { return std::pair(locations_[i].entry_point, locations_[i].space); };
      while (end < locations_.size() && site(end) == site(first)) ++end;
      Pack({&locations_[first], end - first}, twins);
    }
  }

 private:
  ir::Io& IoOf(ValueId variable) { return module_.GlobalOf(variable).io; }
  uint32_t LanesOf(ValueId variable) const { return ir::Lanes(module_.TypeOf(variable)); }
  ir::TypeId ScalarOf(ValueId variable) const { return ir::ScalarOf(module_.TypeOf(variable)); }
  bool IsLinked() const { return module_.MayHave(ir::Feature::kLinked); }
  static PoolVector<ValueId>& ListOf(ir::EntryPoint& entry_point, ir::Space space) {
    return space == ir::Space::kInput ? entry_point.inputs : entry_point.outputs;
  }

  void Gather(ir::EntryPoint& entry_point, ir::Space space) {
    const auto order = [&](ValueId variable) {
      const ir::Io& io = IoOf(variable);
      return PairKey(io.location, (io.blend_source.value_or(0) << 2) | io.component);
    };
    PoolVector<ValueId> variables = ListOf(entry_point, space);
    std::erase_if(variables, [&](ValueId variable) { return IoOf(variable).builtin != ir::Builtin::kNone; });
    std::ranges::sort(variables, {}, order);
    for (size_t i = 0; i < variables.size();) {
      Location location = {&entry_point, space, {}, IoOf(variables[i]), ScalarOf(variables[i])};
      for (const uint64_t key = order(variables[i]) >> 2; i < variables.size() && order(variables[i]) >> 2 == key;
           ++i) {
        location.members.push_back(variables[i]);
        location.width = IoOf(variables[i]).component + LanesOf(variables[i]);
        location.io.invariant |= IoOf(variables[i]).invariant;
      }
      location.io.component = 0;
      const ir::Sites site = ir::SiteOf(entry_point.stage, space);
      if (site == ir::kFragmentOut && location.width == 3 && !IsLinked()) location.width = 4;
      if (site == ir::kVertexOut || site == ir::kFragmentIn) FollowVaryings(location);
      locations_.push_back(std::move(location));
    }
  }

  // A varying that has components of both signs takes the sign that the other stage has at its location.
  void AgreeOnSigns() {
    const auto site_of = [](const Location& each) { return ir::SiteOf(each.entry_point->stage, each.space); };
    NumberMap outputs;  // By location: the index, plus one.
    for (uint32_t i = 0; i < locations_.size(); ++i) {
      if (site_of(locations_[i]) == ir::kVertexOut) outputs[locations_[i].io.location] = i + 1;
    }
    for (Location& input : locations_) {
      const uint32_t found = site_of(input) == ir::kFragmentIn ? outputs.Find(input.io.location) : 0;
      if (found == 0) continue;
      FollowSign(input, locations_[found - 1].scalar);
      FollowSign(locations_[found - 1], input.scalar);
    }
  }

  void FollowSign(Location& location, ir::TypeId other) const {
    const auto has_it = [&](ValueId member) { return ScalarOf(member) == other; };
    if (std::ranges::any_of(location.members, has_it)) location.scalar = other;
  }

  void FollowVaryings(Location& location) const {
    ir::Io& io = location.io;
    const bool is_integer = ir::IsInteger(module_.TypeOf(location.members[0]));
    for (const Varying& varying : varyings_) {
      if (varying.location != io.location) continue;
      if (varying.interpolation == "perspective" && !is_integer) io.interpolation = ir::Interpolation::kPerspective;
      if (varying.interpolation == "linear" && !is_integer) io.interpolation = ir::Interpolation::kLinear;
      if (varying.interpolation == "flat") io.interpolation = ir::Interpolation::kFlat;
      if (varying.sampling == "center") io.sampling = ir::Sampling::kCenter;
      if (varying.sampling == "centroid") io.sampling = ir::Sampling::kCentroid;
      if (varying.sampling == "sample") io.sampling = ir::Sampling::kSample;
      if (varying.components != 0 && varying.components <= 4) location.width = varying.components;
    }
    if (io.interpolation == ir::Interpolation::kFlat) io.sampling = ir::Sampling::kCenter;
  }

  // The locations are those of one entry point and space.
  void Pack(std::span<const Location> locations, const PrivateTwins& twins) {
    ir::EntryPoint& entry_point = *locations[0].entry_point;
    const ir::Space space = locations[0].space;
    ir::ValueList wholes;
    for (const Location& location : locations) wholes.push_back(Declare(location));
    const auto copy = [&] {
      for (size_t i = 0; i < locations.size(); ++i) {
        space == ir::Space::kInput ? CopyIn(locations[i], wholes[i], twins) : CopyOut(locations[i], wholes[i], twins);
      }
    };
    space == ir::Space::kInput ? ir::AtEntry(b_, entry_point, copy) : ir::AtExits(b_, entry_point, copy);
  }

  // Lists the location's variable in the place of its members.
  ValueId Declare(const Location& location) {
    const ir::Inst first = module_[location.members[0]];
    b_.SetSource(first.source);
    const ValueId whole = b_.AddGlobal(location.space, ir::VectorOf(location.scalar, location.width), first.name);
    IoOf(whole) = location.io;
    PoolVector<ValueId>& listed = ListOf(*location.entry_point, location.space);
    std::ranges::replace(listed, location.members[0], whole);
    for (const ValueId member : location.members) std::erase(listed, member);
    return whole;
  }

  void CopyIn(const Location& location, ValueId whole, const PrivateTwins& twins) {
    for (const ValueId member : location.members) {
      const uint32_t first = IoOf(member).component;
      if (first >= location.width) continue;
      const uint32_t count = std::min(LanesOf(member), location.width - first);
      const ir::TypeId scalar = ir::ScalarOf(module_.TypeOf(member));
      ir::ValueList parts = {b_.Convert(b_.Slice(b_.Load(whole, twins.LoadFlags(member)), first, count), scalar)};
      for (uint32_t i = count; i < LanesOf(member); ++i) parts.push_back(b_.Zero(scalar));
      b_.Store(twins.Of(member), b_.Construct(module_.TypeOf(member), parts));
    }
  }

  void CopyOut(const Location& location, ValueId whole, const PrivateTwins& twins) {
    const ir::TypeId scalar = ir::ScalarOf(module_.TypeOf(whole));
    ir::ValueList parts;
    uint32_t lane = 0;
    for (const ValueId member : location.members) {
      if (IoOf(member).component >= location.width) break;
      for (; lane < IoOf(member).component; ++lane) parts.push_back(b_.Zero(scalar));
      const uint32_t count = std::min(LanesOf(member), location.width - lane);
      parts.push_back(b_.Convert(b_.Slice(b_.Load(twins.Of(member)), 0, count), scalar));
      lane += count;
    }
    for (; lane < location.width; ++lane) parts.push_back(b_.Zero(scalar));
    b_.Store(whole, b_.Construct(module_.TypeOf(whole), parts));
  }

  ir::Module& module_;
  ir::Builder b_;
  std::span<const Varying> varyings_;
  std::vector<Location> locations_;
};

bool HasColourOfThreeLanes(const ir::Module& module, const ir::EntryPoint& entry_point) {
  return entry_point.stage == ir::Stage::kFragment &&
         std::ranges::any_of(entry_point.outputs, [&](ValueId each) { return ir::Lanes(module.TypeOf(each)) == 3; });
}

}  // namespace

void PackLocations(ir::Module& module, const Options& options) {
  const auto has_component = [](const ir::Global& global) { return global.io.component != 0; };
  const auto is_narrow = [&](const ir::EntryPoint& entry_point) { return HasColourOfThreeLanes(module, entry_point); };
  if (options.varyings.empty() && std::ranges::none_of(module.globals, has_component) &&
      std::ranges::none_of(module.entry_points, is_narrow)) {
    return;
  }
  LocationPacker(module, options.varyings).Run();
}

}  // namespace tincture::lower
