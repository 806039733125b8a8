// The fields of the IR's records, for both the printer and the parser. A new field is one line here.
//
// A record is written {name: value, ...}, without the fields that have their default; a true flag is its name alone.
// A field may be a bool, an integer, a double, an enum (see kWords), a NameId, TypeId, ValueId or FunctionId, a
// string_view, another record, or an optional, array or vector of those.
#ifndef TINCTURE_IR_TEXT_FIELDS_H_
#define TINCTURE_IR_TEXT_FIELDS_H_

#include <string_view>
#include <type_traits>

#include "ir/module.h"

namespace tincture::ir::text {

// Each calls `field(name, pointer to member)`. What a declaration's own syntax says is not listed.
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type.
#define TINCTURE_RECORD(Record)            \
  template <class Field, class R = Record> \
  constexpr void Describe(std::type_identity<Record>, [[maybe_unused]] Field&& field)
// NOLINTEND(bugprone-macro-parentheses)
#define TINCTURE_FIELD(name) field(std::string_view(#name), &R::name)

// clang-format off
TINCTURE_RECORD(Slot) {
  TINCTURE_FIELD(group);
  TINCTURE_FIELD(binding);
}

TINCTURE_RECORD(Texture) {
  TINCTURE_FIELD(dim);
  TINCTURE_FIELD(arrayed);
  TINCTURE_FIELD(multisampled);
  TINCTURE_FIELD(depth);
  TINCTURE_FIELD(format);
  TINCTURE_FIELD(access);
  TINCTURE_FIELD(formatless);
  TINCTURE_FIELD(combined);
}

TINCTURE_RECORD(Member) {
  TINCTURE_FIELD(offset);
}

TINCTURE_RECORD(Io) {
  TINCTURE_FIELD(builtin);
  TINCTURE_FIELD(invariant);
  TINCTURE_FIELD(interpolation);
  TINCTURE_FIELD(sampling);
  TINCTURE_FIELD(any_vertex);
  TINCTURE_FIELD(per_vertex);
  TINCTURE_FIELD(location);
  TINCTURE_FIELD(component);
  TINCTURE_FIELD(blend_source);
}

TINCTURE_RECORD(HostMember) {
  TINCTURE_FIELD(name);
  TINCTURE_FIELD(type);
  TINCTURE_FIELD(offset);
  TINCTURE_FIELD(size);
  TINCTURE_FIELD(array_stride);
  TINCTURE_FIELD(matrix_stride);
  TINCTURE_FIELD(row_major);
  TINCTURE_FIELD(members);
}

TINCTURE_RECORD(Origin) {
  TINCTURE_FIELD(role);
  TINCTURE_FIELD(name);
  TINCTURE_FIELD(block_name);
  TINCTURE_FIELD(variable);
  TINCTURE_FIELD(slot);
  TINCTURE_FIELD(uses);
  TINCTURE_FIELD(combined);
  TINCTURE_FIELD(storage);
  TINCTURE_FIELD(is_mentioned);
  TINCTURE_FIELD(is_view);
  TINCTURE_FIELD(array_length);
  TINCTURE_FIELD(element);
  TINCTURE_FIELD(as_layers);
  TINCTURE_FIELD(comparison_copy);
  TINCTURE_FIELD(nearest_copy);
  TINCTURE_FIELD(was_1d);
  TINCTURE_FIELD(was_cube);
  TINCTURE_FIELD(hint);
  TINCTURE_FIELD(texel_format);
  TINCTURE_FIELD(attachment_index);
  TINCTURE_FIELD(alias);
  TINCTURE_FIELD(users);
  TINCTURE_FIELD(members);
}

TINCTURE_RECORD(Global) {
  TINCTURE_FIELD(initializer);
  TINCTURE_FIELD(access);
  TINCTURE_FIELD(coherent);
  TINCTURE_FIELD(is_volatile);
  TINCTURE_FIELD(aliased);
  TINCTURE_FIELD(may_be_used);
  TINCTURE_FIELD(least_size);
  TINCTURE_FIELD(is_resource_array);
  TINCTURE_FIELD(io);
  TINCTURE_FIELD(slot);
  TINCTURE_FIELD(origin);
}

TINCTURE_RECORD(Override) {
  TINCTURE_FIELD(initializer);
  TINCTURE_FIELD(spec_id);
  TINCTURE_FIELD(stands_for);
  TINCTURE_FIELD(set_by);
  TINCTURE_FIELD(is_fixed);
  TINCTURE_FIELD(is_id_disputed);
}

TINCTURE_RECORD(FrozenConstant) {
  TINCTURE_FIELD(name);
  TINCTURE_FIELD(spec_id);
  TINCTURE_FIELD(value);
  TINCTURE_FIELD(given);
  TINCTURE_FIELD(type);
}

TINCTURE_RECORD(Function) {
}

TINCTURE_RECORD(Mode) {
  TINCTURE_FIELD(kind);
  TINCTURE_FIELD(bits);
  TINCTURE_FIELD(fast_math);
  TINCTURE_FIELD(is_nvidias);
}

TINCTURE_RECORD(EntryPoint) {
  TINCTURE_FIELD(workgroup_size);
  TINCTURE_FIELD(inputs);
  TINCTURE_FIELD(outputs);
  TINCTURE_FIELD(modes);
  TINCTURE_FIELD(dispatched_size);
}

TINCTURE_RECORD(Module) {
  TINCTURE_FIELD(unused_resources);
  TINCTURE_FIELD(frozen_constants);
}
// clang-format on

#undef TINCTURE_FIELD
#undef TINCTURE_RECORD

template <class T>
concept IsOptional = requires(T value) { value.has_value(); };
template <class T>
concept IsList = requires(T list) { list.begin(); };

}  // namespace tincture::ir::text

#endif  // TINCTURE_IR_TEXT_FIELDS_H_
